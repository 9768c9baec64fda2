//! What holds of every generated text, and of every example that a designer is shown.

use super::generator::{understood, writer};
use crate::games::skirmish::text::{BASE_EXAMPLES, FIGURE_EXAMPLES, lines_of};
use crate::games::tests::{assert_none, examples_in, idle_words};

/// Each with its kind of card.
fn texts(count: usize) -> impl Iterator<Item = (&'static str, String)> {
    let mut writer = writer(1);
    ["figure", "base"].into_iter().cycle().take(count).map(move |kind| (kind, writer.expand(&format!("{{{kind}}}"))))
}

fn fault_in_saying_back(kind: &str, text: &str) -> Option<String> {
    let tree = understood(kind, text).ok()?;
    let said = lines_of(&tree, kind == "base").join(" ");
    match understood(kind, &said) {
        Ok(again) if again == tree => None,
        Ok(again) => Some(format!("{text}\n    said {said}\n    then {}", lines_of(&again, kind == "base").join(" "))),
        Err(error) => Some(format!("{text}\n    said {said}\n    {error}")),
    }
}

/// The grammar of the generator knows nothing of sense, so it also writes what is rightly refused.
#[test]
fn most_generated_text_is_understood() {
    let refusals: Vec<String> = texts(1000)
        .filter_map(|(kind, text)| Some(format!("{text}\n    {}", understood(kind, &text).err()?)))
        .collect();
    let is_too_many = refusals.len() > 1000 / 40;
    assert_none(refusals.into_iter().filter(|_| is_too_many));
}

#[test]
fn what_check_says_back_parses_to_the_same_tree() {
    assert_none(texts(1000).filter_map(|(kind, text)| fault_in_saying_back(kind, &text)));
}

#[test]
fn the_same_holds_for_first_drafts() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/first-drafts")).unwrap();
    let drafts = folder.map(|entry| entry.unwrap().path()).filter(|path| path.to_string_lossy().contains("skirmish-"));
    let rows = drafts.flat_map(|path| csv::Reader::from_path(path).unwrap().into_records().map(Result::unwrap));
    assert_none(rows.filter_map(|row| fault_in_saying_back(&row[1], &row[6].replace(&row[0], "Zed"))));
}

#[test]
fn every_word_changes_the_tree_or_is_known_decoration() {
    let idle = |(kind, text): (&str, String)| {
        idle_words(&text, include_str!("decoration.txt"), |text| understood(kind, text).ok())
    };
    assert_none(texts(150).flat_map(idle));
}

#[test]
fn every_example_in_the_manual_and_in_a_hint_is_understood() {
    let mut examples = examples_in(include_str!("../../../../docs/skirmish-text.md"));
    assert!(examples.len() > 50);
    examples.extend(
        FIGURE_EXAMPLES.map(|text| ("figure", text)).into_iter().chain(BASE_EXAMPLES.map(|text| ("base", text))),
    );
    assert_none(examples.into_iter().filter_map(|(kind, text)| {
        let text = if kind == "base" { format!("{text} Survive 99 turns.") } else { text.into() };
        understood(kind, &text)
            .err()
            .map(|error| format!("{text}: {error}"))
            .or_else(|| fault_in_saying_back(kind, &text))
    }));
}

#[test]
fn the_ways_to_win_of_format_1_keep_their_spellings_and_their_quick_checks() {
    use crate::games::skirmish::cards::Goal;
    for (text, goal) in [
        ("start your turn with a figure touching the enemy base", Goal::Reach { figures: 1, cards: 0 }),
        (
            "Start one turn in a row with the only figure within 2 cards of the center.",
            Goal::Hold { turns: 1, cards: 2 },
        ),
        ("To win, redeploy twice.", Goal::Redeploy(2)),
        ("Touch all your flags at once", Goal::Flags),
        ("You win if you KO 1 enemy figures!", Goal::KnockOut(1)),
        ("Win a fight with each of your figure cards.", Goal::WinWithEach),
        ("Survive 10000 turns.", Goal::Survive(10_000)),
    ] {
        assert_eq!(understood("base", text).map(|text| Goal::of(&text)), Ok(goal), "{text}");
    }
}

#[test]
fn words_that_point_back_mean_what_a_player_takes_them_to() {
    for (kind, text, meaning) in [
        (
            "figure",
            "When this wins a fight, push the loser back 1 card.",
            "When this wins a fight, push its foe back 1 card.",
        ),
        (
            "figure",
            "When this wins a fight, return the winner to your base.",
            "When this wins a fight, return this to your base.",
        ),
        (
            "figure",
            "When this attacks an enemy, it gets -1 combat.",
            "When this attacks an enemy, its foe gets -1 combat.",
        ),
        ("figure", "Enemies get -3 combat when fighting her.", "Enemies get -3 combat when fighting this."),
        (
            "figure",
            "At the start of your turn, redeploy this.",
            "At the start of your turn, redeploy each knocked-out figure of this squad.",
        ),
        ("figure", "Before the cards are drawn, flip a coin.", "When this fights, flip a coin."),
        (
            "figure",
            "When this wins a fight, knock out another enemy.",
            "When this wins a fight, knock out an enemy that is other than its foe.",
        ),
        ("base", "Touch all three flags at once.", "Touch all of your flags at once."),
        (
            "base",
            "Win if you have a figure at the centre, and no enemy does, at the start of your turn.",
            "Start your turn with the only figures at the centre.",
        ),
        (
            "base",
            "Start your turn with a figure at the centre and a figure touching a flag.",
            "Win if at the start of your turn, you have a figure at the centre and you have a figure touching a flag.",
        ),
        (
            "figure",
            "+2 combat against enemies touching their base.",
            "+2 combat against enemies touching an enemy base.",
        ),
        (
            "base",
            "Win if you control the centre for a total of 5 turns.",
            "Win if you control the centre at the start of 5 of your turns.",
        ),
        (
            "figure",
            "When she attacks an enemy, she gets -1 combat.",
            "When this attacks an enemy, this gets -1 combat.",
        ),
        (
            "figure",
            "When an enemy moves within 1 card of her, she may move.",
            "When an enemy moves within 1 card of this, this may move.",
        ),
        (
            "figure",
            "When a friend touching her would be knocked out, knock her out instead.",
            "When a friend touching this would be knocked out, knock this out instead.",
        ),
        (
            "figure",
            "Instead of moving, return this squad to your base.",
            "Instead of moving, return each figure from this squad to your base.",
        ),
        (
            "figure",
            "When one of these wins a fight, they get +1 combat this turn.",
            "When this wins a fight, this squad gets +1 combat this turn.",
        ),
        ("figure", "Touching cover: +1 combat.", "+1 combat while touching cover."),
        (
            "figure",
            "Enemies get -1 combat while touching their base.",
            "Enemies get -1 combat while touching an enemy base.",
        ),
        (
            "figure",
            "May attack a figure within 1 card. If it loses that combat, it isn't knocked out.",
            "May attack a figure within 1 card. This can't be knocked out while attacking from a distance.",
        ),
        (
            "base",
            "You win if you control the centre at the start of your 15th turn.",
            "At the start of your 15th turn, if you control the centre, you win.",
        ),
    ] {
        assert_eq!(understood(kind, text), Ok(understood(kind, meaning).unwrap()), "{text}");
    }
}

#[test]
fn text_that_is_unclear_or_can_never_work_is_refused_with_the_reason() {
    let cases = [
        ("base", "Survive 0 turns.", "out of range"),
        ("base", "Survive 99999999999999999999 turns.", "out of range"),
        ("base", "Your figures win ties.", "no way to win"),
        ("base", "You win if you have 3 ore counters.", "never take effect"),
        ("base", "You win if you control the centre and you survive 5 turns or you redeploy twice.", "could mean"),
        (
            "base",
            "You win if you control the centre or you redeploy twice at the start of your turn.",
            "the last way or of all",
        ),
        ("figure", "You win if you control the centre.", "only a base"),
        ("figure", "When this wins a fight against an enemy, it ignores walls this turn.", "either figure"),
        ("figure", "When this wins a fight, it gets +1 combat.", "how long"),
        ("figure", "When this wins a fight, it gets +1 combat for this fight.", "never take effect"),
        ("figure", "This card gets +2 roll.", "could mean the roll"),
        ("figure", "When this moves, move it again. This does not start a fight.", "not understood"),
        ("figure", "Enemies within 1 card have -1 combat. They can't attack.", "sentence before"),
        ("figure", "Enemies touching this have -1 combat, and they lose ties.", "ends too soon"),
        ("figure", "When this wins a fight, you may move it again. It can't attack.", "how long"),
        ("figure", "Instead of moving, pull an enemy within 2 cards into contact. It has -1 combat.", "how long"),
        ("figure", "When this attacks an enemy, it gets +2 combat and -1 to its roll.", "either figure"),
        ("figure", "When this knocks out an enemy, it is knocked out too.", "either figure"),
        ("figure", "+2 combat against an enemy if it is touching cover.", "either figure"),
        ("figure", "While an enemy is within 1 card, it can't move.", "either figure"),
        ("figure", "While another friendly figure is within 1 card, that figure has +1 combat.", ""),
        ("base", "Win if you have a figure at the centre and another touching a flag.", "not understood"),
        (
            "figure",
            "When this wins a fight, gain a soul token. Spend 2 soul tokens to take another turn.",
            "does not say when",
        ),
        ("figure", "Each figure of this squad may redraw once per game.", "whole card"),
        ("figure", "If this wins a fight, take another turn. Otherwise, skip your next turn.", "just one"),
        (
            "figure",
            "When this fights, roll a die. On a 1, it loses ties. On a 6, it wins ties. Otherwise, it gets +1 combat.",
            "just one",
        ),
        ("figure", "Knocked-out figures have +1 combat.", "never take effect"),
        ("figure", "When this moves, knock out its foe.", "no fight"),
        ("figure", "Knock out an enemy figure.", "when, or how often"),
        ("figure", "When this wins a fight, deal 2 damage.", "no health"),
    ];
    assert_none(cases.into_iter().filter_map(|(kind, text, reason)| match understood(kind, text) {
        Err(error) if error.contains(reason) => None,
        other => Some(format!("{text}: {other:?}")),
    }));
}
