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

#[test]
fn words_that_point_back_mean_what_a_player_takes_them_to() {
    let cases = [
        (
            "alien",
            "When an enemy alien enters play, this deals 2 damage to it.",
            "When an enemy alien enters play, deal 2 damage to that alien.",
        ),
        (
            "alien",
            "When this attacks an alien, this deals 1 damage to itself.",
            "When this attacks an alien, deal 1 damage to this.",
        ),
        (
            "event",
            "Destroy target alien. That player loses 2 energy.",
            "Destroy target alien. Its owner loses 2 energy.",
        ),
        (
            "alien",
            "When this attacks a biome, that player loses 1 energy.",
            "When this attacks a biome, that biome's owner loses 1 energy.",
        ),
        (
            "event",
            "Target alien gets +2/+2 this turn. If it is a lava alien, it gets +4/+4 instead.",
            "Target alien gets +2/+2 this turn. If it is a lava alien, it gets +4/+4 this turn instead.",
        ),
    ];
    for (kind, text, meaning) in cases {
        assert_eq!(understood(kind, text), Ok(understood(kind, meaning).unwrap()), "{text}");
    }
}

#[test]
fn text_that_is_unclear_is_refused_with_the_reason() {
    let cases = [
        ("alien", "Battlecry: Create a 3/3 Wall. It can't attack.", "how long"),
        (
            "alien",
            "Whenever you play another alien, this gets +1 attack permanently and it gains haste.",
            "either card",
        ),
        ("event", "Freeze an enemy alien. If it's already frozen, deal 4 damage to it.", "no longer known"),
        ("event", "Heal 3 damage from target alien. If it was damaged, draw a card.", "no longer known"),
        (
            "event",
            "Draw a card. You lose 1 energy. If you control an ocean biome, draw 2 cards instead.",
            "takes the place of",
        ),
        ("event", "Draw a card and gain 2 energy. If you have no aliens, draw 2 cards instead.", "takes the place of"),
        (
            "event",
            "Search your deck for a biome. If you have no aliens, put it into play instead.",
            "takes the place of",
        ),
        ("event", "Flip a coin. Success: Draw 2 cards. Failure: Discard a card.", "not understood"),
        ("event", "Deal 3 damage to target alien. Kill: Draw a card.", ""),
        ("alien", "Starving: This has +2 attack.", ""),
        ("event", "Each player discards their hand, then draws that many cards.", "each player"),
        ("event", "Each player sacrifices an alien and loses energy equal to its attack.", "each player"),
        (
            "event",
            "Destroy target enemy alien and target friendly alien. Gain energy equal to their attack.",
            "several targets",
        ),
    ];
    assert_none(cases.into_iter().filter_map(|(kind, text, reason)| match understood(kind, text) {
        Err(error) if error.contains(reason) => None,
        other => Some(format!("{text}: {:?}", other.map(|_| "accepted"))),
    }));
}
