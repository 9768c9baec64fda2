//! Decklists, as people type them.

use std::collections::HashMap;
use std::sync::Arc;

use super::names::{key, tidy};
use super::{Card, Origin, Problems, limits, text};

const SIDEBOARDS: [&str; 4] = ["sideboard", "side", "sidedeck", "maybeboard"];
const HEADINGS: [&str; 16] = [
    "deck",
    "decklist",
    "main",
    "maindeck",
    "mainboard",
    "card",
    "total",
    "totalcard",
    "team",
    "alien",
    "biome",
    "event",
    "figure",
    "base",
    "creature",
    "other",
];

/// Cards by the [`key`] of their names.
pub(super) type CardIndex<'a> = HashMap<String, &'a Arc<Card>>;

pub(super) fn index(cards: &[Arc<Card>]) -> CardIndex<'_> {
    cards.iter().map(|card| (key(&card.name), card)).collect()
}

/// One card for each copy. `None` if any line was refused.
pub(crate) fn read_decklist(
    bytes: &[u8],
    origin: &Origin,
    cards: &[Arc<Card>],
    problems: &mut Problems,
) -> Option<Vec<Arc<Card>>> {
    read_indexed(bytes, origin, cards, &index(cards), problems)
}

pub(super) fn read_indexed(
    bytes: &[u8],
    origin: &Origin,
    cards: &[Arc<Card>],
    index: &CardIndex,
    problems: &mut Problems,
) -> Option<Vec<Arc<Card>>> {
    let text = text::decode(bytes, origin, problems)?;
    let before = problems.errors();
    let (mut slots, mut in_sideboard, mut left_out, mut stated) = (Vec::new(), false, None, None);
    for (number, line) in (1..).zip(text.split('\n')) {
        if number > limits::ROWS || line.len() > limits::CELL_CHARACTERS {
            let message =
                format!("a decklist is limited to {} lines of {} characters", limits::ROWS, limits::CELL_CHARACTERS);
            problems.error(&Origin { line: number, ..origin.clone() }, message);
            break;
        }
        let line = tidy(line);
        let origin = Origin::line(&origin.file, number, &line);
        match understand(&line, index) {
            Line::Blank => {}
            Line::Heading { word, count } => {
                let is_kind = !["deck", "decklist", "main", "maindeck", "mainboard"].contains(&word.as_str());
                in_sideboard = SIDEBOARDS.contains(&word.as_str()) || (in_sideboard && is_kind);
                stated = count
                    .filter(|_| word.starts_with("total") && !in_sideboard)
                    .map(|count| (count, origin))
                    .or(stated);
            }
            _ if in_sideboard || line.to_lowercase().starts_with("sb:") => left_out = left_out.or(Some(origin)),
            Line::Cards(count, _) if count > limits::COPIES || slots.len() + count > limits::DECK_CARDS => {
                problems.error(
                    &origin,
                    format!(
                        "a decklist is limited to {} copies a line and {} cards",
                        limits::COPIES,
                        limits::DECK_CARDS
                    ),
                );
                break;
            }
            Line::Cards(count, card) => slots.extend(std::iter::repeat_n(card.clone(), count)),
            Line::Ambiguous(whole, count, other) => {
                let message = format!("this could be the card `{}`, or {count} of `{}`", whole.name, other.name);
                problems
                    .error(&origin, message)
                    .help(format!("write `1x {}` or `{count}x {}`", whole.name, other.name));
            }
            Line::Unknown(name) => {
                let start = line.find(name).unwrap_or(0);
                let origin = origin.within(&line, start..start + name.len());
                problems.unknown(&origin, "card", name, cards.iter().map(|card| card.name.as_str()));
            }
        }
    }
    if let Some(origin) = left_out {
        problems.warn(&origin, "the sideboard is left out of the deck");
    }
    let clean = problems.errors() == before;
    if let Some((count, origin)) = stated.filter(|(count, _)| clean && *count != slots.len()) {
        problems.warn(&origin, format!("this says {count} cards, but the list has {}", slots.len()));
    }
    clean.then_some(slots)
}

enum Line<'a> {
    Blank,
    Heading {
        word: String,
        count: Option<usize>,
    },
    Cards(usize, &'a Arc<Card>),
    /// A card whose name starts with a number, or that many of another.
    Ambiguous(&'a Arc<Card>, usize, &'a Arc<Card>),
    Unknown(&'a str),
}

fn understand<'a>(line: &'a str, index: &CardIndex<'a>) -> Line<'a> {
    let comment = [line.find('#'), line.find("//")].into_iter().flatten().min();
    let bare = line[..comment.unwrap_or(line.len())].trim();
    // A name may itself hold `#` or `//`, so the longest reading that names a card wins.
    let cuts = line
        .rmatch_indices(['#', '/'])
        .map(|(at, _)| at)
        .filter(|&at| line[at..].starts_with("//") || line[at..].starts_with('#'));
    let cuts = std::iter::once(line.len()).chain(cuts.take(8)).chain(comment).filter(|_| !bare.is_empty());
    for text in cuts.flat_map(|cut| [line[..cut].trim(), without_printing(line[..cut].trim())]) {
        let text = text
            .strip_prefix("- ")
            .or_else(|| text.strip_prefix("• "))
            .or_else(|| text.strip_prefix("* "))
            .unwrap_or(text);
        let find =
            |name: &str| index.get(&key(name)).or_else(|| index.get(&key(name.trim_matches(['"', '“', '”'])))).copied();
        let counted = counts(text).into_iter().flatten().find_map(|(count, name)| Some((count, find(name)?)));
        match (find(text), counted) {
            (Some(whole), Some((count, other))) if text.starts_with(|c: char| c.is_ascii_digit()) => {
                return Line::Ambiguous(whole, count, other);
            }
            (Some(card), _) => return Line::Cards(1, card),
            (None, Some((count, card))) => return Line::Cards(count, card),
            (None, None) => {}
        }
    }
    let letters = |text: &str| key(text).chars().filter(|c| c.is_alphabetic()).collect::<String>();
    let word = letters(if bare.is_empty() { line } else { bare });
    let word = word.strip_suffix('s').unwrap_or(&word).to_owned();
    if SIDEBOARDS.contains(&word.as_str())
        || (!bare.is_empty() && (HEADINGS.contains(&word.as_str()) || bare.ends_with(':')))
    {
        let count = bare.chars().filter(char::is_ascii_digit).collect::<String>().parse().ok();
        Line::Heading { word, count }
    } else if bare.chars().all(|c| matches!(c, '-' | '=' | '_' | '*')) {
        Line::Blank
    } else {
        let text = without_printing(bare);
        Line::Unknown(counts(text).into_iter().flatten().next().map_or(text, |(_, name)| name))
    }
}

/// Without the set code and number of `4 Reef (CORE) 12`.
fn without_printing(text: &str) -> &str {
    let Some((before, after)) = text.rsplit_once(" (").or_else(|| text.rsplit_once(" [")) else { return text };
    match after.split_once([')', ']']) {
        // `Reef (4)` and `Reef (x4)` may be counts, and must not pass for one copy.
        Some((code, number))
            if !code.contains(' ')
                && !number.trim().contains(' ')
                && [code, number.trim()].iter().all(|part| marked_count(part).is_none())
                && count(code).is_none() =>
        {
            before.trim()
        }
        _ => text,
    }
}

fn count(digits: &str) -> Option<usize> {
    (!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()))
        .then(|| digits.parse().unwrap_or(usize::MAX / 2))
}

/// `x4` or `4x`.
fn marked_count(word: &str) -> Option<usize> {
    count(word.strip_prefix(['x', 'X', '×']).or_else(|| word.strip_suffix(['x', 'X', '×']))?)
}

/// The ways to read the text as a count and a name.
fn counts(text: &str) -> [Option<(usize, &str)>; 6] {
    let (first, last) = (text.split_once(' '), text.rsplit_once(' '));
    let is_times = |word: &str| matches!(word, "x" | "X" | "×");
    [
        first.and_then(|(word, name)| Some((count(word).or_else(|| marked_count(word))?, name))),
        first.and_then(|(word, rest)| {
            Some((count(word)?, rest.split_once(' ').filter(|(times, _)| is_times(times))?.1))
        }),
        text.split_once([',', ';']).and_then(|(word, name)| Some((count(word)?, name.trim()))),
        last.and_then(|(name, word)| Some((marked_count(word.trim_matches(['(', ')']))?, without_printing(name)))),
        last.and_then(|(rest, word)| {
            Some((count(word)?, rest.rsplit_once(' ').filter(|(_, times)| is_times(times))?.0))
        }),
        text.rsplit_once([':', ',', ';']).and_then(|(name, word)| Some((count(word.trim())?, name))),
    ]
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn read(text: &[u8]) -> (Option<Vec<String>>, String) {
        let names = ["Reef", "Brine Eel", "3 Moons", "7 Seas", "Seas", "Unit #9", "X Ray"];
        let cards = names.map(|name| Arc::new(Card::invent(name, &[])));
        let mut problems = Problems::default();
        let slots = read_decklist(text, &Origin::file("deck.txt"), &cards, &mut problems);
        (slots.map(|slots| slots.iter().map(|card| card.name.clone()).collect()), problems.render(false))
    }

    #[test]
    fn every_way_to_write_four_copies() {
        for line in [
            "4 Reef",
            "4x Reef",
            "x4 Reef",
            "Reef x4",
            "4\tReef",
            "4 Reef (CORE) 12",
            "4 x reef # why",
            "Reef × 4",
            "4 REEF // why",
            "Reef: 4",
            "2 Reef\n\n2 Reef",
            "Deck\nAliens: 20\n4 Reef\nTotal Cards: 4",
            "\u{feff}4 Reef\r\n",
            "Reef (CORE) x4",
        ] {
            assert_eq!(read(line.as_bytes()), (Some(vec!["Reef".to_owned(); 4]), String::new()), "{line}");
        }
    }

    #[test]
    fn a_line_without_a_count_keeps_its_first_word() {
        let read = read(b"Brine Eel\n3 Moons\n2 3 Moons\n1 Unit #9 # note\n1 X Ray").0.unwrap();
        assert_eq!(read, ["Brine Eel", "3 Moons", "3 Moons", "3 Moons", "Unit #9", "X Ray"]);
    }

    #[test]
    fn a_sideboard_is_left_out_with_a_note() {
        let (cards, notes) = read(b"1 Reef\nSideboard (3)\nAliens: 3\n3 Brine Eel");
        assert_eq!(cards.unwrap(), ["Reef"]);
        assert!(notes.contains("deck.txt:4: the sideboard is left out"), "{notes}");
    }

    #[test]
    fn doubtful_lines_are_all_refused() {
        let (cards, errors) = read(b"7 Seas\n2 Brine Ele\nReef (4)\n-1 Reef\nReeff: 4");
        assert_eq!(cards, None);
        assert_eq!(errors.matches("error:").count(), 5, "{errors}");
        assert!(errors.contains("write `1x 7 Seas` or `7x Seas`") && errors.contains("did you mean `Brine Eel`?"));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::with_cases(2000) })]

        #[test]
        fn any_input_gives_a_deck_or_an_error(
            text in "((Reef|7|Seas|x|×|#|//|\\(|\\)|:|,| |\n|Sideboard|99999999999999999999|\\PC)){0,30}",
            bytes in any::<Vec<u8>>(),
        ) {
            for input in [text.as_bytes(), &bytes] {
                let (cards, errors) = read(input);
                prop_assert!(cards.is_some() || errors.contains("error:"));
            }
        }
    }
}
