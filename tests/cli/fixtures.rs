//! What users stored with each release. These files are never made again: later versions must open them as they are.

use std::path::Path;

use crate::sandbox::{Sandbox, TESTS, assert_holds, number, row, rows};

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy(&Path::new(TESTS).join("fixtures/format-1"), "old");
    sandbox
}

/// A summary without what needs tallies that format 1 did not keep.
fn as_in_format_1(summary: &str) -> serde_json::Value {
    let mut summary: serde_json::Value = serde_json::from_str(summary).unwrap();
    for later in ["headlines", "card_pairs", "feel"] {
        summary[later].take();
    }
    summary
}

#[test]
fn a_report_opens_as_a_baseline_and_replays() {
    let sandbox = sandbox();
    let summary = sandbox.json("compare old/report plain --games 200");
    let stored = serde_json::from_str(&sandbox.read("old/report/summary.json")).unwrap();
    let score = number(&row(&stored, "decks", &[("deck", "ember")])["score"]);
    assert_eq!(row(&summary, "compare", &[("subject", "ember")])["before"], score);
    assert_eq!(sandbox.ok("replay old/report --game ember:tide:3"), sandbox.read("old/biomes.txt"));
}

#[test]
fn a_report_of_skirmish_keeps_the_terrain_rule_that_it_was_played_by() {
    let sandbox = sandbox();
    assert_eq!(
        sandbox.ok("replay old/skirmish-report --game legion:sappers:1"),
        sandbox.read("old/skirmish-report.txt")
    );
    let same = sandbox.json("compare old/skirmish-report --games 40");
    assert!(rows(&same, "differences").is_empty() && rows(&same, "compare").iter().all(|row| row["change"] == 0.0));
    let today = sandbox.json("compare old/skirmish-report skirmish --games 4");
    assert_eq!(row(&today, "differences", &[("key", "terrain_clearance"), ("before", "30")])["after"], "88");
    sandbox.ok("run old/skirmish-report/inputs --decks legion,sappers --games 40 --bot greedy --out again");
    assert_eq!(sandbox.read("again/matchups.csv"), sandbox.read("old/skirmish-report/matchups.csv"));
}

#[test]
fn shards_merge_to_what_their_release_made_of_them() {
    let sandbox = sandbox();
    sandbox.ok("merge old/shard-1 old/shard-2 --out merged");
    assert_eq!(sandbox.read("merged/matchups.csv"), sandbox.read("old/shards.csv"));
    let counted = ["hunters,Cave Bear,1,,,,,30,104,51,55,0,", "hunters,Hunting Lodge,1,,,,,30,0,0,0,7,"];
    assert_holds(&sandbox.read("merged/card_stats.csv"), &counted);
    assert_holds(&sandbox.ok("replay merged --game hunters:raiders:12"), &["cut off, unfinished"]);
}

#[test]
fn a_checkpoint_of_skirmish_resumes_to_what_its_release_would_have_played() {
    for set in ["skirmish", "mine"] {
        let sandbox = sandbox();
        sandbox.copy(&sandbox.path("old/sets/skirmish"), "mine");
        sandbox.edit("mine/rules.toml", "terrain_clearance = 30", "");
        let resume = format!("run {set} --decks risen,temple --out old/skirmish-checkpoint --resume");
        sandbox.refuses(&format!("{resume} --with terrain_clearance=88"), &["cannot resume"]);
        assert_holds(&sandbox.expect(0, &resume).err, &["Played 431 games"]);
        assert_eq!(sandbox.read("old/skirmish-checkpoint/matchups.csv"), sandbox.read("old/skirmish-checkpoint.csv"));
    }
}

#[test]
fn a_checkpoint_goes_on_with_its_own_set_if_the_files_are_now_read_otherwise() {
    let (sandbox, run) = (sandbox(), "run plain --bot random --games 60000 --json");
    let whole = sandbox.ok(run);
    sandbox.write("plain/third.cod", "<cockatrice_deck><card name='Reef'/></cockatrice_deck>");
    let said = sandbox.expect(0, &format!("{run} --out old/checkpoint --resume"));
    assert!(as_in_format_1(&said.out) == as_in_format_1(&whole));
    assert_holds(&said.err, &["its own copy of the set"]);
}

#[test]
fn a_checkpoint_resumes() {
    let (sandbox, run) = (sandbox(), "run plain --bot random --games 60000 --json");
    let resume = format!("{run} --out old/checkpoint --resume");
    sandbox.refuses(&format!("{resume} --with Reef.resources=5"), &["cannot resume"]);
    let said = sandbox.expect(0, &resume);
    assert!(
        as_in_format_1(&said.out) == as_in_format_1(&sandbox.ok(run)) && !said.err.contains("Played 60,000"),
        "{}",
        said.err
    );
}

#[test]
fn saved_replays_open() {
    let sandbox = sandbox();
    for game in ["biomes", "skirmish"] {
        assert_eq!(sandbox.ok(&format!("replay old/{game}.jsonl")), sandbox.read(&format!("old/{game}.txt")));
        assert_holds(&sandbox.ok(&format!("replay old/{game}.jsonl --format html")), &["<html"]);
    }
}

#[test]
fn a_bot_and_a_patch_open() {
    let summary = sandbox().json("compare plain --bot old/bot.toml --with @old/patch.toml --games 2");
    assert_eq!(summary["differences"].as_array().unwrap().len(), 4);
}

#[test]
fn rulings_go_on_with_the_readings_that_their_release_knew() {
    let sandbox = sandbox();
    let flags = "--decks legion,raiders --bot random --games 6 --shard 2/2 --out old/rulings-2 --resume";
    sandbox.expect(0, &format!("rulings skirmish {flags}"));
    let merged = sandbox.json("merge old/rulings-1 old/rulings-2");
    let stored = serde_json::from_str(&sandbox.read("old/rulings.json")).unwrap();
    let changes =
        |summary| rows(summary, "rulings").iter().map(|row| [&row["key"], &row["change"]]).collect::<Vec<_>>();
    assert_eq!(changes(&merged), changes(&stored));
}
