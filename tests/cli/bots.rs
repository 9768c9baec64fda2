//! The default bot, training, and second opinions.

use crate::expected::cases_in;
use crate::sandbox::{Sandbox, TESTS, assert_holds, number, row, rows};

#[test]
fn the_default_bot_makes_none_of_the_known_blunders() {
    let missed = cases_in("cases/bots", 16).map(|(name, sandbox, expected)| (name, expected.misses(&sandbox)));
    let missed: Vec<_> = missed.filter(|(_, figures)| !figures.is_empty()).collect();
    assert!(missed.is_empty(), "{missed:?}");
}

#[test]
fn the_planner_beats_greedy_on_cards_that_it_never_saw() {
    let sandbox = Sandbox::new();
    sandbox.copy(&std::path::Path::new(TESTS).join("cases/drafts"), "drafts");
    let ladder = sandbox.json("ladder drafts/biomes --bots planner,greedy --games 400");
    assert!(number(&ladder["ladder"][0]["low"]) > 0.56, "{}", ladder["ladder"]);
}

#[test]
fn partners_keep_level_and_win_together() {
    let summary = Sandbox::new().json("run biomes --with mode=coop --games 10 --bot planner");
    assert!(rows(&summary, "matchups").iter().map(|row| number(&row["shared_wins"])).sum::<f64>() > 0.95 * 150.0);
}

#[test]
fn training_teaches_a_blank_bot_which_then_plays_anywhere() {
    let sandbox = Sandbox::new();
    let printed = sandbox.ok("train biomes --decks blitz,bloom --bot planner:network=0 --budget 16k --out taught");
    assert_holds(&printed, &["is stronger than planner:network=0", "--bot taught/trained.toml"]);
    assert_eq!(sandbox.read("taught/curve.csv").lines().count(), 9);
    assert_holds(&sandbox.read("taught/report.html"), &["Learning curve", "<svg"]);

    let play = "run biomes --decks blitz,bloom --games 20 --bot taught/trained.toml";
    assert!(!sandbox.expect(0, &format!("{play} --out played")).err.contains("trained on"));
    let changed = sandbox.expect(0, &format!("{play} --with start_energy=40"));
    assert_holds(&changed.err, &["was trained on", "games of biomes with the decks blitz, bloom"]);
    sandbox.ok("run biomes --decks blitz,bloom --games 2 --bot taught/trained.toml:policy=expert");
    sandbox.refuses("run skirmish --bot taught/trained.toml", &["for another game"]);

    // A report keeps the weights that played it.
    let weights = sandbox.read("taught/trained.toml");
    std::fs::remove_dir_all(sandbox.path("taught")).unwrap();
    sandbox.ok("replay played --game blitz:bloom:3");

    let middle = weights.len() / 2;
    let other = if weights.as_bytes()[middle] == b'A' { "B" } else { "A" };
    for damaged in [other, ""].map(|put| format!("{}{put}{}", &weights[..middle], &weights[middle + 1..])) {
        sandbox.write("damaged.toml", damaged);
        sandbox.refuses("run biomes --bot damaged.toml", &["damaged.toml", "weights are damaged", "train again"]);
    }
}

#[test]
fn training_that_gains_nothing_says_so() {
    let sandbox = Sandbox::new();
    sandbox.copy(&std::path::Path::new(TESTS).join("cases/bots/harmful-biome"), "solved");
    let summary = sandbox.json("train solved --budget 2000");
    assert_eq!((&summary["is_better"], &summary["findings"][0]["kind"]), (&false.into(), &"no_gain".into()));
    sandbox.refuses("train biomes --budget 100", &["too few games"]);
    sandbox.refuses("train biomes --bot greedy", &["starts from a planner"]);
}

#[test]
fn a_second_opinion_marks_each_finding_and_changes_no_figure() {
    let sandbox = Sandbox::new();
    let run = "run plain --games 2000 --with Emberling.attack=9";
    let (asked, alone) = (sandbox.json(run), sandbox.json(&format!("{run} --second-opinion none")));
    assert_eq!((&asked["matchups"], &asked["second_opinion"]["bot"]), (&alone["matchups"], &"greedy".into()));
    assert!(rows(&asked, "findings").iter().all(|finding| finding["holds"].is_string()));
    assert_eq!(row(&asked, "findings", &[("kind", "strong_deck")])["holds"], "for_all_bots");
    for summary in [alone, sandbox.json(&format!("{run} --bot planner"))] {
        assert!(summary["second_opinion"].is_null() && summary["findings"][0]["holds"].is_null());
    }

    // Only the planner sees the win in this set.
    sandbox.copy(&std::path::Path::new(TESTS).join("cases/bots/win-in-hand-missed"), "sharp");
    let sharp = sandbox.json("run sharp --games 200");
    assert_eq!(row(&sharp, "findings", &[("kind", "strong_deck")])["holds"], "depends_on_bot");
    sandbox.refuses("run plain --bots greedy,random --second-opinion mcts", &["several bots"]);
}

#[test]
fn a_card_that_the_bot_keeps_in_hand_is_seldom_played_and_not_weak() {
    let run = "run biomes --decks blitz,bloom --games 6000 --bot greedy --with 'Frenzy.effect=You lose 9 energy.'";
    let summary = Sandbox::new().json(run);
    assert_eq!(row(&summary, "card_stats", &[("card", "Frenzy")])["verdict"], "seldom_played");
    assert_holds(&row(&summary, "findings", &[("kind", "seldom_played")])["text"].to_string(), &["Frenzy"]);
}

#[test]
fn a_planner_that_looks_further_plays_better() {
    let sandbox = Sandbox::new();
    for ladder in [
        "biomes --games 300 --bots planner:plays_out=all,planner:plays_out=none",
        "skirmish --games 64 --bots planner,planner:turns=0:breadth=3",
    ] {
        let summary = sandbox.json(&format!("ladder {ladder}"));
        assert!(number(&summary["ladder"][0]["low"]) > 0.5, "{ladder}: {}", summary["ladder"]);
    }
}
