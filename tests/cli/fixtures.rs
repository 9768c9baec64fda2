//! What users stored with each release. These files are never made again: later versions must open them as they are.

use std::path::Path;

use crate::desk::{Desk, TESTS, assert_holds, number, row};

fn desk() -> Desk {
    let desk = Desk::new();
    desk.copy(&Path::new(TESTS).join("fixtures/format-1"), "old");
    desk
}

/// Games of another engine cannot be played again, and that is all that may be refused.
fn is_same_engine(desk: &Desk) -> bool {
    desk.json("odds skirmish")["engine"] == 1
}

#[test]
fn a_report_opens_as_a_baseline_and_replays() {
    let desk = desk();
    let summary = desk.json("compare old/report plain --games 200");
    let stored = serde_json::from_str(&desk.read("old/report/summary.json")).unwrap();
    let score = number(&row(&stored, "decks", &[("deck", "ember")])["score"]);
    assert_eq!(row(&summary, "compare", &[("subject", "ember")])["before"], score);
    if is_same_engine(&desk) {
        assert_eq!(desk.ok("replay old/report --game ember:tide:3"), desk.read("old/biomes.txt"));
    } else {
        desk.refuses("replay old/report --game ember:tide:3", &["engine"]);
    }
}

#[test]
fn a_checkpoint_resumes() {
    let (desk, run) = (desk(), "run plain --bot random --games 60000 --json");
    let resume = format!("{run} --out old/checkpoint --resume");
    if is_same_engine(&desk) {
        let said = desk.expect(0, &resume);
        assert!(said.out == desk.ok(run) && !said.err.contains("Played 60,000"), "{}", said.err);
    } else {
        desk.refuses(&resume, &["engine"]);
    }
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
