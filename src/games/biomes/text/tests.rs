use proptest::prelude::*;

use super::cell::CellGrammar;
use super::explain::Words;
use super::hints::{ONE_SHOT_EXAMPLES, examples};
use super::memory::{Lexicon, Slot};
use crate::games::biomes::cards::{Ability, Kind};
use crate::games::tests::assert_none;
use crate::input::Card;
use crate::language::{Meaning, TextError, read as read_text};

const SLOTS: [Slot; 5] = [Slot::Event, Slot::Wing, Slot::Claw, Slot::Scales, Slot::Biome];

fn types() -> Vec<String> {
    ["deep sea", "jungle", "lava", "ocean"].map(String::from).into()
}

fn read(name: &str, text: &str, home: Slot, types: &[String]) -> (Meaning<Ability>, Vec<TextError>) {
    let card = Card { namesakes: vec!["Hound".into()], ..Card::invent(name, &[]) };
    read_text(text, &card, &CellGrammar { home, lexicon: &Lexicon::new(&card, &card, types) })
}

fn parse(text: &str, slot: Slot, types: &[String]) -> Meaning<Ability> {
    read("Zed", text, slot, types).0
}

fn said_back(abilities: &[Ability], slot: Slot, with_labels: bool) -> String {
    let lines = Words::new(&types(), slot.kind()).lines(abilities).into_iter();
    lines.map(|(label, line)| if with_labels { format!("{label}: {line}") } else { line }).collect::<Vec<_>>().join(" ")
}

fn explained(text: &str, slot: Slot) -> String {
    said_back(&parse(text, slot, &types()).unwrap_or_else(|errors| panic!("{text}: {errors:?}")), slot, false)
}

/// Whether the text parses, and what `check` says of it parses to the same tree.
fn round_trip(text: &str, slot: Slot) -> Result<(), String> {
    let tree = parse(text, slot, &types()).map_err(|errors| format!("{text}\n   {}", errors[0].message))?;
    let said = said_back(&tree, slot, true);
    let home = if slot.kind() == Kind::Alien { Slot::Wing } else { slot };
    match parse(&said, home, &types()) {
        Ok(again) if again == tree => Ok(()),
        _ if tree.is_empty() => Ok(()),
        Ok(again) => Err(format!("{text}\n   said: {said}\n   then: {}", said_back(&again, slot, true))),
        Err(errors) => {
            Err(format!("{text}\n   said: {said}\n   {} at `{}`", errors[0].message, &said[errors[0].span.clone()]))
        }
    }
}

fn refusal(text: &str, slot: Slot) -> (&str, String) {
    let error = parse(text, slot, &types()).expect_err(text).remove(0);
    (&text[error.span], format!("{} {}", error.message, error.help.unwrap_or_default()))
}

#[test]
fn every_suggested_sentence_parses_and_means_what_its_explanation_means() {
    let one_shots = ONE_SHOT_EXAMPLES.iter().map(|text| (*text, Slot::Event));
    let all = one_shots.chain(SLOTS.iter().flat_map(|&slot| examples(slot).iter().map(move |text| (*text, slot))));
    assert_none(all.filter_map(|(text, slot)| round_trip(text, slot).err()));
}

#[test]
fn natural_variations_are_understood() {
    let one_shots = [
        ("Each player draws 1 card and gains 2 energy.", "Each player draws 1 card, then each player gains 2 energy."),
        (
            "If you have 0 cards in your hand, draw twelve cards.",
            "If you have exactly 0 cards in hand, you draw 12 cards.",
        ),
        (
            "Roll a die: on 4+, draw 1 card. Then discard 1 card.",
            "Roll a die: on 4 or more, you draw 1 card. You discard 1 card.",
        ),
        ("Search your deck for a biome and put it into your hand.", "Search your deck for 1 biome."),
        ("Return target alien from your grave to your hand.", "Return 1 alien from your grave to your hand."),
        (
            "If the opponent has an alien in their front zone, draw 1 card.",
            "If the opponent has 1 or more aliens in the front zone, you draw 1 card.",
        ),
        ("draw a card; gain two energy", "You draw 1 card. You gain 2 energy."),
        ("Target enemy alien can’t attack next turn", "Target enemy alien can't attack next turn."),
        ("Enemy aliens get −1 attack this turn.", "Each enemy alien gets -1 attack this turn."),
        ("Gain 1 energy for each of your Deep Sea biomes.", "You gain 1 energy for each friendly deep sea biome."),
        ("Destroy all aliens with attack 2 or less.", "Destroy each alien with 2 or less attack."),
        ("Deal 2 damage to the opponent and draw 1 card.", "Deal 2 damage to the opponent, then you draw 1 card."),
        ("Draw 1 card if you have no aliens.", "If you have exactly 0 aliens, you draw 1 card."),
        ("Roll a die: on a 6, mill 2 cards from your deck.", "Roll a die: on exactly 6, you mill 2 cards."),
        (
            "Deal 1 damage to target alien. It can't attack next turn.",
            "Deal 1 damage to target alien. That alien can't attack next turn.",
        ),
        (
            "If the opponent has more cards in hand than you, each player draws 1 card.",
            "If the opponent has more cards in hand than you, each player draws 1 card.",
        ),
        (
            "Heal all damage from each alien in your back zone.",
            "Heal all damage from each friendly alien in the back zone.",
        ),
    ];
    for (text, slot, meaning) in [
        (
            "This can't attack while it is in the back zone.",
            Slot::Wing,
            "This alien can't attack while this is in the back zone.",
        ),
        ("The lava alien here has +2 health.", Slot::Biome, "Each lava alien in this stack has +2 health."),
        (
            "When a lava alien migrates here, draw 1 card.",
            Slot::Biome,
            "When a lava alien migrates here, you draw 1 card.",
        ),
        ("At the end of each turn, gain 1 energy.", Slot::Wing, "At the end of each player's turn, you gain 1 energy."),
    ] {
        assert_eq!(parse(text, slot, &types()), Ok(parse(meaning, slot, &types()).unwrap()), "{text}");
    }
    for (text, meaning) in one_shots {
        assert_eq!(explained(text, Slot::Event), explained(meaning, Slot::Event));
    }
    assert_eq!(
        explained("When this dies, draw 1 card. Lose 1 energy.", Slot::Wing),
        "When this alien dies, you draw 1 card. Then you lose 1 energy."
    );
    assert_eq!(
        explained("While this is in the front zone, this has +1 attack and +2 health.", Slot::Wing),
        "This alien has +1 attack and has +2 health while this alien is in the front zone."
    );
}

#[test]
fn an_error_points_at_the_word_and_suggests_a_sentence() {
    let (word, advice) = refusal("Draw 1 card. Deal 3 damage to target enemy alein.", Slot::Event);
    assert_eq!(word, "alein");
    assert!(
        advice.contains("did you mean `alien`?") && advice.contains("\"Deal 3 damage to target enemy alien.\""),
        "{advice}"
    );
    assert!(refusal("Your other lvaa aliens have +1 attack.", Slot::Wing).1.contains("did you mean `lava`?"));
    assert!(refusal("Deal 2 damage to", Slot::Event).1.contains("ends too soon"));
}

#[test]
fn text_that_cannot_work_where_it_stands_is_refused() {
    let cases = [
        ("Prevent 1 damage.", Slot::Claw, "only scales"),
        ("Deal 1 damage to the attacker.", Slot::Event, "only text about an attack"),
        ("Draw 1 card.", Slot::Wing, "say when"),
        ("Heal 1 damage from this.", Slot::Event, "only on aliens and biomes"),
        ("Your aliens have +1 attack.", Slot::Event, "only a wing or a biome lasts"),
        ("This has +1 resources.", Slot::Wing, "a bonus goes to"),
        ("Draw 1000 cards.", Slot::Event, "at most 999"),
        ("Destroy enemy alien.", Slot::Event, "which is meant"),
        ("Roll a die: on 7 or more, draw 1 card.", Slot::Event, "1 to 6"),
        ("The opponent draws 1 card and gain 2 energy.", Slot::Event, "say who"),
        ("Destroy each other alien.", Slot::Event, "other than"),
        ("When an alien migrates here, draw 1 card.", Slot::Wing, "on a biome"),
        ("This has +1 attack for each alien in your hand.", Slot::Wing, "hidden"),
        ("When this dies, heal 1 damage from it.", Slot::Wing, "in the grave"),
        ("Enemy aliens in this stack have -2 attack.", Slot::Biome, "no enemy can ever"),
        ("If the opponent has 2 or more cards in your grave, gain 5 energy.", Slot::Event, "two different owners"),
        ("Draw a card and gain 2 energy if you have no aliens.", Slot::Event, "the last effect or all"),
        ("Return target alien to your hand.", Slot::Event, "its owner's"),
        ("Gain control of target enemy alien.", Slot::Event, "change sides"),
        ("Adjacent aliens have +1 attack.", Slot::Wing, "no neighbours"),
        ("Choose one - Draw a card.", Slot::Event, "two choices"),
        ("...", Slot::Event, "no sentence"),
    ];
    assert_none(cases.into_iter().filter_map(|(text, slot, reason)| match parse(text, slot, &types()) {
        Ok(tree) => Some(format!("{text} => {}", said_back(&tree, slot, true))),
        Err(_) => (!refusal(text, slot).1.contains(reason)).then(|| format!("{text}: {:?}", refusal(text, slot))),
    }));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::with_cases(2000) })]

    #[test]
    fn any_text_parses_or_gets_an_error_within_it(
        noise in "\\PC{0,40}",
        example in 0..ONE_SHOT_EXAMPLES.len(),
        cut in 0..60_usize,
        slot in 0..SLOTS.len(),
    ) {
        let start = ONE_SHOT_EXAMPLES[example];
        let cut = start.floor_char_boundary(cut);
        for text in [noise.clone(), format!("{}{noise}", &start[..cut.min(start.len())]), start[..cut.min(start.len())].into()] {
            match parse(&text, SLOTS[slot], &types()) {
                Ok(sentences) => prop_assert!(sentences.is_empty() || explained(&text, SLOTS[slot]).ends_with('.')),
                Err(errors) => prop_assert!(errors.iter().all(|error| text.get(error.span.clone()).is_some())),
            }
        }
    }
}

#[test]
fn decorated_text_means_what_plain_text_does() {
    use Slot::*;
    let cases = [
        ("Zed", Wing, "Ambush — When this is played, draw 1 card.", "When this is played, draw 1 card."),
        ("Zed", Wing, "**Venom Bite:** Claw: Gain 1 energy.", "When this attacks, gain 1 energy."),
        ("Zed", Wing, "Scales - Hard Shell - Prevent 1 damage", "When this is attacked, prevent 1 damage."),
        ("Zed", Wing, "Landfall — Whenever you play a biome, gain {E}.", "When you play a biome, gain 1 energy."),
        (
            "Zed",
            Wing,
            "Claw: Gain 1 energy\nThis alien has +1 attack",
            "Claw: Gain 1 energy. Wing: This has +1 attack.",
        ),
        ("Zed", Wing, "When it dies, draw 1 card.\n\"We go on.\" — Elder Moss", "When this dies, draw 1 card."),
        (
            "Zed",
            Wing,
            "When ~ is attacked, it deals 2 damage to the attacker.",
            "Scales: Deal 2 damage to the attacker.",
        ),
        ("Zed", Wing, "CARDNAME can't attack.", "This can't attack."),
        ("Zed", Wing, "[Claw] Gain {E} {E} &amp; draw a card.", "Claw: Gain 2 energy and draw 1 card."),
        ("Zed", Wing, "Whenever Zed enters play, draw a card.", "When this enters play, draw 1 card."),
        ("Zed", Wing, "When ~ enters the battlefield, draw two cards.", "When this enters play, draw 2 cards."),
        ("Zed", Wing, "When this alien is summoned, draw a card.", "When this enters play, draw 1 card."),
        ("Zed", Wing, "When this is Knocked Out, draw a card.", "When this dies, draw 1 card."),
        (
            "Zed",
            Wing,
            "Whenever another alien you control is destroyed, gain 1 energy.",
            "When a friendly alien dies, gain 1 energy.",
        ),
        ("Zed", Wing, "When an enemy alien is knocked out, draw a card.", "When an enemy alien dies, draw 1 card."),
        ("Zed", Wing, "Other aliens you control get +2/+1.", "Your other aliens have +2 attack and +1 health."),
        ("Zed", Biome, "The alien here has +2 HP.", "The alien here has +2 health."),
        ("Zed", Event, "Until end of turn, an alien gets −1/−0.", "Target alien gets -1 attack this turn."),
        (
            "Zed",
            Event,
            "Give an alien you control +0/+3 until end of turn.",
            "Target friendly alien gets +3 health this turn.",
        ),
        (
            "Zed",
            Event,
            "Destroy an enemy alien with 3 or less HP.",
            "Destroy target enemy alien with 3 or less health.",
        ),
        (
            "Zed",
            Event,
            "Return an alien from your discard pile to your hand.",
            "Return 1 alien from your grave to your hand.",
        ),
        ("Zed", Event, "Draw a card for each alien in your discard pile.", "Draw 1 card for each alien in your grave."),
        ("Dr. Zap", Wing, "When Dr. Zap dies, draw 1 card.", "When this dies, draw 1 card."),
        (
            "Korr, the Unbound",
            Wing,
            "Korr has +1 attack. When the Unbound dies, draw 1 card.",
            "This has +1 attack. When this dies, draw 1 card.",
        ),
        (
            "Lava Pup",
            Wing,
            "Pup has +1 attack for each other Lava alien.",
            "This has +1 attack for each other lava alien.",
        ),
        (
            "Ocean",
            Biome,
            "When Ocean is played, draw 1 card for each Ocean biome.",
            "When this is played, draw 1 card for each ocean biome.",
        ),
        ("Zed", Biome, "When this biome is played,\ndraw 1\ncard", "When this is played, draw 1 card."),
        ("Mill", Event, "Mill 2 cards from your deck.", "You mill 2 cards."),
        ("Meteor", Event, "Meteor deals (3) damage to target alien.", "Deal 3 damage to target alien."),
        (
            "Zed",
            Event,
            "Draw 1 card\nIf you have no aliens\ngain 1 energy",
            "Draw 1 card. If you have no aliens, gain 1 energy.",
        ),
        (
            "Zed",
            Event,
            "Gain 1 energy\nFor each of your aliens, draw a card",
            "Gain 1 energy. For each friendly alien, draw a card.",
        ),
        ("Zed", Event, "\"Draw 1 card.\"", "Draw 1 card."),
    ];
    assert_none(cases.into_iter().filter_map(|(name, home, typed, plain)| {
        let ((found, doubts), expected) = (read(name, typed, home, &types()), parse(plain, home, &types()));
        let said = found.as_ref().map(|tree| said_back(tree, home, true));
        (expected.is_err() || found != expected || !doubts.is_empty())
            .then(|| format!("{typed} => {said:?} {doubts:?}"))
    }));
}

#[test]
fn what_only_looks_like_decoration_is_not_dropped() {
    use Slot::*;
    let cases = [
        ("Zed", Event, "Combo: Draw 1 card."),
        ("Zed", Event, "Claw: Draw 1 card."),
        ("Zed", Event, "Draw 1 card (if you have no aliens)."),
        ("Zed", Event, "Deal 1 damage to target alien. (It can't attack next turn.)"),
        ("Zed", Event, "Draw 1 card. \"Gain 1 energy.\""),
        ("Zed", Event, "Draw 1 card. \"Hello.\" - Bo. Gain 1 energy."),
        ("Zed", Event, "Draw 1 card. <s>Gain 1 energy.</s>"),
        ("Zed", Wing, "Front zone: This has +2 attack."),
        ("Zed", Wing, "Lava: This has +2 attack."),
        ("Zed", Wing, "Ambush — (It strikes at once.)"),
        ("Zed", Wing, "When this dies, draw 1 card. Venom Bite: Gain 1 energy."),
        ("Zed", Wing, "Claw: This has +1 attack."),
        ("Zed", Wing, "Claw: It can't attack next turn."),
        ("Zed", Wing, "When this biome is played, draw 1 card."),
        ("Zed", Wing, "When an enemy alien dies, heal 1 damage from it."),
        ("Slag Hound", Wing, "When Hound dies, draw 1 card."),
        ("Hive Defender", Wing, "Claw: Deal 1 damage to Defender."),
        ("Zed", Event, "Both players: Draw 1 card."),
        ("Zed", Event, "Draw 1 card. Upgraded: Draw 2 cards."),
        ("Zed", Wing, "Night: This has +2 attack."),
        ("Zed", Wing, "An alien has +1 attack."),
    ];
    assert_none(cases.into_iter().filter_map(|(name, home, typed)| {
        Some(format!("{typed} => {}", said_back(&read(name, typed, home, &types()).0.ok()?, home, true)))
    }));
    for typed in [
        "Draw 1 card for each of your biomes (the more the better).",
        "Destroy each alien (friendly).",
        "Draw a card. (Repeat.)",
    ] {
        let (meaning, doubts) = read("Zed", typed, Event, &types());
        assert!(meaning.is_ok() && doubts[0].message.contains("taken for a reminder"), "{typed}");
    }
}
