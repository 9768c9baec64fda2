//! What users stored with each release. These files are never made again: later versions must open them as they are.

use std::path::Path;

use crate::desk::{Desk, TESTS, assert_holds, number, row, rows};

fn desk() -> Desk {
    let desk = Desk::new();
    desk.copy(&Path::new(TESTS).join("fixtures/format-1"), "old");
    desk
}

#[test]
fn a_report_opens_as_a_baseline_and_replays() {
    let desk = desk();
    let summary = desk.json("compare old/report plain --games 200");
    let stored = serde_json::from_str(&desk.read("old/report/summary.json")).unwrap();
    let score = number(&row(&stored, "decks", &[("deck", "ember")])["score"]);
    assert_eq!(row(&summary, "compare", &[("subject", "ember")])["before"], score);
    assert_eq!(desk.ok("replay old/report --game ember:tide:3"), desk.read("old/biomes.txt"));
}

#[test]
fn a_report_of_skirmish_keeps_the_terrain_rule_that_it_was_played_by() {
    let desk = desk();
    assert_eq!(desk.ok("replay old/skirmish-report --game legion:sappers:1"), desk.read("old/skirmish-report.txt"));
    let same = desk.json("compare old/skirmish-report --games 40");
    assert!(rows(&same, "differences").is_empty() && rows(&same, "compare").iter().all(|row| row["change"] == 0.0));
    let today = desk.json("compare old/skirmish-report skirmish --games 4");
    assert_eq!(row(&today, "differences", &[("key", "terrain_clearance"), ("before", "30")])["after"], "88");
    desk.ok("run old/skirmish-report/inputs --decks legion,sappers --games 40 --out again");
    assert_eq!(desk.read("again/matchups.csv"), desk.read("old/skirmish-report/matchups.csv"));
}

#[test]
fn shards_merge_to_what_their_release_made_of_them() {
    let desk = desk();
    desk.ok("merge old/shard-1 old/shard-2 --out merged");
    assert_eq!(desk.read("merged/matchups.csv"), desk.read("old/shards.csv"));
    assert_holds(&desk.ok("replay merged --game hunters:raiders:12"), &["cut off, unfinished"]);
}

#[test]
fn a_checkpoint_of_skirmish_resumes_to_what_its_release_would_have_played() {
    for set in ["skirmish", "mine"] {
        let desk = desk();
        desk.copy(&desk.path("old/sets/skirmish"), "mine");
        desk.edit("mine/rules.toml", "terrain_clearance = 30", "");
        let resume = format!("run {set} --decks risen,temple --out old/skirmish-checkpoint --resume");
        desk.refuses(&format!("{resume} --with terrain_clearance=88"), &["cannot resume"]);
        assert_holds(&desk.expect(0, &resume).err, &["Played 431 games"]);
        assert_eq!(desk.read("old/skirmish-checkpoint/matchups.csv"), desk.read("old/skirmish-checkpoint.csv"));
    }
}

#[test]
fn a_checkpoint_goes_on_with_its_own_set_if_the_files_are_now_read_otherwise() {
    let (desk, run) = (desk(), "run plain --bot random --games 60000 --json");
    let whole = desk.ok(run);
    desk.write("plain/third.cod", "<cockatrice_deck><card name='Reef'/></cockatrice_deck>");
    let said = desk.expect(0, &format!("{run} --out old/checkpoint --resume"));
    assert!(said.out == whole && said.err.contains("its own copy of the set"), "{}", said.err);
}

#[test]
fn a_checkpoint_resumes() {
    let (desk, run) = (desk(), "run plain --bot random --games 60000 --json");
    let resume = format!("{run} --out old/checkpoint --resume");
    desk.refuses(&format!("{resume} --with Reef.resources=5"), &["cannot resume"]);
    let said = desk.expect(0, &resume);
    assert!(said.out == desk.ok(run) && !said.err.contains("Played 60,000"), "{}", said.err);
}

#[test]
fn saved_replays_open() {
    let desk = desk();
    for game in ["biomes", "skirmish"] {
        assert_eq!(desk.ok(&format!("replay old/{game}.jsonl")), desk.read(&format!("old/{game}.txt")));
        assert_holds(&desk.ok(&format!("replay old/{game}.jsonl --format html")), &["<html"]);
    }
}

#[test]
fn a_bot_and_a_patch_open() {
    let summary = desk().json("compare plain --bot old/bot.toml --with @old/patch.toml --games 2");
    assert_eq!(summary["differences"].as_array().unwrap().len(), 4);
}

#[test]
fn rulings_go_on_with_the_readings_that_their_release_knew() {
    let desk = desk();
    let flags = "--decks legion,raiders --bot random --games 6 --shard 2/2 --out old/rulings-2 --resume";
    desk.expect(0, &format!("rulings skirmish {flags}"));
    let merged = desk.json("merge old/rulings-1 old/rulings-2");
    let stored = serde_json::from_str(&desk.read("old/rulings.json")).unwrap();
    let changes =
        |summary| rows(summary, "rulings").iter().map(|row| [&row["key"], &row["change"]]).collect::<Vec<_>>();
    assert_eq!(changes(&merged), changes(&stored));
}
