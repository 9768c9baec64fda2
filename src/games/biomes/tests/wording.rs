//! What holds of every generated text.

use super::generator::{Generator, read, types, understood};
use crate::input::Problems;

/// Each with its kind of card.
fn texts(count: usize) -> impl Iterator<Item = (&'static str, String)> {
    let mut generator = Generator::new(1);
    ["alien", "biome", "event"].into_iter().cycle().take(count).map(move |kind| (kind, generator.text(kind)))
}

#[track_caller]
fn assert_none(faults: impl Iterator<Item = String>) {
    let mut faults: Vec<String> = faults.collect();
    faults.sort_by_key(String::len);
    faults.dedup();
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults[..faults.len().min(90)].join("\n"));
}

/// The grammar of the generator knows nothing of sense, so it also writes what is rightly refused.
#[test]
fn most_generated_text_is_understood() {
    let refusals: Vec<String> = texts(1500)
        .filter_map(|(kind, text)| Some(format!("{kind}: {text}\n    {}", understood(kind, &text).err()?)))
        .collect();
    let is_too_many = refusals.len() > 1500 / 20;
    assert_none(refusals.into_iter().filter(|_| is_too_many));
}

#[test]
fn what_check_says_back_parses_to_the_same_tree() {
    assert_none(texts(1500).filter_map(|(kind, text)| {
        let tree = understood(kind, &text).ok()?;
        let said = |text: &str| read(kind, text, &mut Problems::default()).texts(&types()).join(" ");
        match understood(kind, &said(&text)) {
            Ok(again) if again == tree => None,
            Ok(_) => Some(format!("{text}\n    said {}\n    then {}", said(&text), said(&said(&text)))),
            Err(error) => Some(format!("{text}\n    said {}\n    {error}", said(&text))),
        }
    }));
}

/// Words that may go, or change places with a neighbour, and leave the meaning as it was.
const DECORATION: &str = include_str!("decoration.txt");

fn is_decoration(word: &str) -> bool {
    let word = word.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase();
    word.is_empty()
        || DECORATION
            .lines()
            .filter_map(|line| line.split_once(':'))
            .any(|(words, _)| words.split(' ').any(|known| known == word))
}

#[test]
fn every_word_changes_the_tree_or_is_known_decoration() {
    let mut idle = std::collections::BTreeMap::new();
    for (kind, text) in texts(300) {
        let (Ok(tree), words) = (understood(kind, &text), text.split(' ').collect::<Vec<_>>()) else { continue };
        for index in (0..words.len()).filter(|&index| !is_decoration(words[index])) {
            let (mut without, mut swapped) = (words.clone(), words.clone());
            without.remove(index);
            swapped[index] = "blorp";
            for changed in [without, swapped].map(|words| words.join(" ")) {
                if understood(kind, &changed).is_ok_and(|other| other == tree) {
                    idle.insert(words[index].to_lowercase(), format!("{text} => {changed}"));
                }
            }
        }
    }
    assert_none(idle.into_iter().map(|(word, example)| format!("{word}: {example}")));
}

#[test]
fn every_example_in_the_manual_is_understood() {
    let examples = crate::games::tests::examples_in(include_str!("../../../../docs/card-text.md"));
    assert!(examples.len() > 80);
    // The generated sets have only two types.
    let refusal = |(kind, text): (&str, &str)| {
        Some(format!("{text}: {}", understood(kind, &text.replace("jungle", "lava")).err()?))
    };
    assert_none(examples.into_iter().filter_map(refusal));
}
