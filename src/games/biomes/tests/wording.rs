//! What holds of every generated text.

use super::generator::{Generator, read, types, understood};
use crate::games::tests::{assert_none, examples_in, idle_words};
use crate::input::Problems;

/// Each with its kind of card.
fn texts(count: usize) -> impl Iterator<Item = (&'static str, String)> {
    let mut generator = Generator::new(1);
    ["alien", "biome", "event"].into_iter().cycle().take(count).map(move |kind| (kind, generator.text(kind)))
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

#[test]
fn every_word_changes_the_tree_or_is_known_decoration() {
    let idle = |(kind, text): (&str, String)| {
        idle_words(&text, include_str!("decoration.txt"), |text| understood(kind, text).ok())
    };
    assert_none(texts(150).flat_map(idle));
}

#[test]
fn every_example_in_the_manual_is_understood() {
    let examples = examples_in(include_str!("../../../../docs/card-text.md"));
    assert!(examples.len() > 80);
    // The generated sets have only two types.
    let refusal = |(kind, text): (&str, &str)| {
        Some(format!("{text}: {}", understood(kind, &text.replace("jungle", "lava")).err()?))
    };
    assert_none(examples.into_iter().filter_map(refusal));
}
