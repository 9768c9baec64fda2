//! One line of a decklist, as people type it and as programs export it.

use std::sync::Arc;

use super::pool::Pool;
use crate::input::card::Card;
use crate::input::names::key;

const SIDEBOARDS: [&str; 5] = ["sideboard", "side", "sidedeck", "maybeboard", "sb"];
const MAIN_DECKS: [&str; 5] = ["deck", "decklist", "main", "maindeck", "mainboard"];
const GROUPS: [&str; 13] = [
    "card", "team", "alien", "biome", "event", "figure", "base", "creature", "other", "pokémon", "pokemon", "trainer",
    "energy",
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Heading {
    MainDeck,
    Sideboard,
    /// Of a part of whichever of those it stands in.
    Group,
    Total(Option<usize>),
}

pub(super) enum Line<'a> {
    Blank,
    Comment,
    Heading(Heading),
    Cards(usize, &'a Arc<Card>),
    /// A card whose name starts with a number, or that many of another.
    Ambiguous(&'a Arc<Card>, usize, &'a Arc<Card>),
    Unknown(&'a str),
}

fn letters(text: &str) -> String {
    let word: String = key(text).chars().filter(|c| c.is_alphabetic()).collect();
    word.strip_suffix('s').unwrap_or(&word).to_owned()
}

/// Where the line's comment starts, or else its end.
fn comment_start(line: &str) -> usize {
    [line.find('#'), line.find("//")].into_iter().flatten().min().unwrap_or(line.len())
}

pub(super) fn understand<'a>(line: &'a str, pool: &Pool<'a>) -> Line<'a> {
    let bare = line[..comment_start(line)].trim();
    // A name may itself hold `#` or `//`, so the longest reading that names a card wins.
    let cuts = line.rmatch_indices(['#', '/']).map(|(at, _)| at).filter(|&at| comment_start(&line[at..]) == 0);
    let cuts =
        std::iter::once(line.len()).chain(cuts.take(8)).chain([comment_start(line)]).filter(|_| !bare.is_empty());
    let mut readings = cuts.flat_map(|cut| readings(line[..cut].trim()));
    if let Some(cards) = readings.find_map(|text| cards(&text, pool)) {
        return cards;
    }
    let word = letters(if bare.is_empty() { line } else { bare });
    let is = |words: &[&str]| words.contains(&word.as_str());
    match bare {
        _ if is(&SIDEBOARDS) => Line::Heading(Heading::Sideboard),
        "" if line.is_empty() => Line::Blank,
        "" => Line::Comment,
        _ if is(&MAIN_DECKS) => Line::Heading(Heading::MainDeck),
        _ if is(&["total", "totalcard"]) || (word.starts_with("total") && bare.ends_with(':')) => {
            Line::Heading(Heading::Total(bare.chars().filter(char::is_ascii_digit).collect::<String>().parse().ok()))
        }
        _ if is(&GROUPS) || bare.ends_with(':') => Line::Heading(Heading::Group),
        _ if bare.chars().all(|c| matches!(c, '-' | '=' | '_' | '*')) => Line::Blank,
        _ => {
            let text = std::iter::successors(Some(bare), |text| without_last_mark(text))
                .take(MOST_MARKS)
                .last()
                .unwrap_or(bare);
            Line::Unknown(counts(text).into_iter().flatten().next().map_or(text, |(_, name)| name))
        }
    }
}

pub(crate) fn is_sideboard(name: &str) -> bool {
    SIDEBOARDS.contains(&letters(name).as_str())
}

impl Pool<'_> {
    /// The card that this would be, as a line of a decklist.
    pub fn card_on_line(&self, line: &str) -> Option<Arc<Card>> {
        match understand(line, self) {
            Line::Cards(_, card) => Some(card.clone()),
            _ => commented_card(line).and_then(|(_, name)| self.find(name)).cloned(),
        }
    }
}

/// Whether a comment could be the heading of a group, as `// Events (6)` is.
pub(super) fn names_a_group(comment: &str) -> bool {
    GROUPS.contains(&letters(comment).as_str())
}

/// Whether the line says of itself that it is not in the deck: `SB: 2 Reef`, `2 Reef [Maybeboard{noDeck}]`.
pub(super) fn is_tagged_out(line: &str, card: Option<&Card>) -> bool {
    let lower = line.to_lowercase();
    // Brackets in the card's own name are no tags.
    let rest = card.map_or(lower.clone(), |card| lower.replacen(&card.name.to_lowercase(), "", 1));
    let tags = rest[..comment_start(&rest)].split(['[', '(']).skip(1).filter_map(|part| part.split_once([']', ')']));
    let comment = &rest[comment_start(&rest)..];
    let mut tags = tags.flat_map(|(tags, _)| tags.split([',', '{', '}'])).chain([comment]).map(letters);
    lower.starts_with("sb:") || tags.any(|tag| is_sideboard(&tag) || tag == "nodeck")
}

/// The count and the name in Hearthstone's `# 2x (3) Name`, whose 3 is a cost.
pub(super) fn commented_card(line: &str) -> Option<(usize, &str)> {
    let (copies, rest) = line.strip_prefix('#')?.trim_start().split_once(" (")?;
    let (_, name) = rest.split_once(") ").filter(|(cost, _)| count(cost).is_some())?;
    Some((marked_count(copies)?, name))
}

fn cards<'a>(text: &str, pool: &Pool<'a>) -> Option<Line<'a>> {
    let find = |name: &str| pool.find(name).or_else(|| pool.find(name.trim_matches(['"', '“', '”'])));
    let counted = counts(text).into_iter().flatten().find_map(|(count, name)| Some((count, find(name)?)));
    match (find(text), counted) {
        (Some(whole), Some((count, other))) if text.starts_with(|c: char| c.is_ascii_digit()) => {
            Some(Line::Ambiguous(whole, count, other))
        }
        (Some(card), _) => Some(Line::Cards(1, card)),
        (None, counted) => counted.map(|(count, card)| Line::Cards(count, card)),
    }
}

/// A line has at most a printing, a finish and a few tags.
const MOST_MARKS: usize = 8;

/// The text, and then the text with less and less of what programs add to a card's name.
fn readings(text: &str) -> Vec<String> {
    let text =
        ["- ", "• ", "* ", "SB:", "sb:"].iter().find_map(|bullet| text.strip_prefix(bullet)).unwrap_or(text).trim();
    let mut readings = Vec::new();
    for text in std::iter::successors(Some(text), |text| without_last_mark(text)).take(MOST_MARKS) {
        readings.push(text.to_owned());
        readings.extend(without_leading_code(text));
        readings.extend(without_bare_printing(text).map(String::from));
    }
    // `4 Reef:` is four cards, and `Reef:` may be a heading.
    readings
        .extend(text.strip_suffix(':').filter(|text| text.starts_with(|c: char| c.is_ascii_digit())).map(String::from));
    readings
}

/// Without a last `*F*`, `^label^`, `|CORE`, `[Tag]` or `(CORE) 12`.
fn without_last_mark(text: &str) -> Option<&str> {
    let between = |mark: char| Some(text.strip_suffix(mark)?.rsplit_once(mark)?.0);
    let before_bar = || {
        text.rsplit_once('|')
            .filter(|(name, code)| name.contains(char::is_alphabetic) && !code.trim().contains(' '))
            .map(|(name, _)| name.trim_end_matches('+'))
    };
    let tag = || {
        let (before, tag) = text.strip_suffix(']')?.rsplit_once('[')?;
        (!may_be_a_count(tag)).then_some(before)
    };
    let rest = between('*')
        .or_else(|| between('^'))
        .or_else(before_bar)
        .or_else(tag)
        .unwrap_or_else(|| without_printing(text));
    Some(rest.trim()).filter(|rest| !rest.is_empty() && rest.len() < text.len())
}

/// `Reef (4)` and `Reef (x4)` may be counts, and must not pass for one copy.
fn may_be_a_count(word: &str) -> bool {
    count(word).or_else(|| marked_count(word)).is_some()
}

/// Without the set code and number of `4 Reef (CORE) 12`.
fn without_printing(text: &str) -> &str {
    let Some((before, after)) = text.rsplit_once(" (").or_else(|| text.rsplit_once(" [")) else { return text };
    let is_printing = |(code, number): (&str, &str)| {
        let has_count = number.trim().is_empty() || counts(before)[0].is_none();
        let is_a_count = marked_count(number.trim()).is_some() || (has_count && may_be_a_count(code));
        !code.contains(' ') && !number.trim().contains(' ') && !is_a_count
    };
    if after.split_once([')', ']']).is_some_and(is_printing) { before.trim() } else { text }
}

/// `4 Reef`, from `4 [CORE] Reef`.
fn without_leading_code(text: &str) -> Option<String> {
    let (copies, rest) = text.split_once('[')?;
    let (code, name) = rest.split_once(']')?;
    let is_printing = if copies.is_empty() { !may_be_a_count(code) } else { may_be_a_count(copies.trim()) };
    is_printing.then(|| format!("{} {}", copies.trim(), name.trim()).trim().into())
}

/// `4 Reef`, from `4 Reef SVI 196`. The last words of `4 Reef Queen 2` are no printing.
fn without_bare_printing(text: &str) -> Option<&str> {
    let (rest, number) = text.rsplit_once(' ')?;
    let (name, code) = rest.rsplit_once(' ')?;
    let is_token = |word: &str| word.len() <= 10 && word.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
    let has_digit = |word: &str| word.contains(|c: char| c.is_ascii_digit());
    let is_in_capitals = |word: &str| !word.contains(char::is_lowercase);
    let is_lower_among_capitals =
        !code.contains(char::is_uppercase) && code.len() <= 5 && name.contains(char::is_uppercase);
    let is_code =
        code.len() > 1 && is_token(code) && (is_in_capitals(code) || has_digit(code) || is_lower_among_capitals);
    let is_number = is_token(number) && (has_digit(number) || is_in_capitals(number)) && marked_count(number).is_none();
    (is_code && is_number && counts(name)[0].is_some()).then_some(name)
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
