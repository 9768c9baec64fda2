//! First drafts, with text that is not understood.

use std::path::Path;

use serde_json::Value;

use crate::sandbox::{Sandbox, TESTS, assert_holds, number, row, rows};

const UNREAD: &str = "Whenever a moon rises, howl.";

/// `set` is a clean set but for Comb Matron, of which `hive` has 3 in 20. The drafts are beside it, and some of their
/// cards howl too.
fn sandbox() -> Sandbox {
    let (sandbox, cases) = (Sandbox::new(), Path::new(TESTS).join("cases"));
    sandbox.copy(&cases.join("drafts"), "draft");
    sandbox.edit("draft/biomes/cards.csv", "Taunt", "Howl at dusk. Taunt");
    sandbox.edit("draft/biomes/cards.csv", "Draw ", "Howl ");
    sandbox.edit("draft/skirmish/cards.csv", "he survives", "he howls");
    sandbox.copy(&cases.join("files/base"), "set");
    sandbox.edit("set/cards.csv", "+1 attack.,,,", &format!("+1 attack.,\"{UNREAD}\",,"));
    sandbox
}

#[test]
fn both_drafts_are_understood_as_typed_and_every_bot_plays_them() {
    let sandbox = Sandbox::new();
    sandbox.copy(&Path::new(TESTS).join("cases/drafts"), "draft");
    for (game, flags) in [("biomes", ""), ("skirmish", "--decks dojo,pirate-ship --with max_turns=20")] {
        assert!(sandbox.json(&format!("check draft/{game}"))["unread"].is_null());
        for bot in ["random", "greedy", "mcts:iterations=4"] {
            let summary = sandbox.json(&format!("run draft/{game} --games 2 --bot {bot} {flags} --out {game} --force"));
            let id = rows(&summary, "endings")[0]["example_game"].as_str().unwrap();
            assert_holds(&sandbox.ok(&format!("replay {game} --game {id}")), &["Turn 2"]);
        }
    }
}

#[test]
fn no_fewer_cards_of_the_model_written_first_drafts_are_understood() {
    let (sandbox, folder) = (Sandbox::new(), Path::new(TESTS).join("cases/first-drafts"));
    for line in std::fs::read_to_string(folder.join("understood.txt")).unwrap().lines() {
        let (name, least) = line.split_once(' ').unwrap();
        sandbox.write("set/cards.csv", std::fs::read(folder.join(format!("{name}.csv"))).unwrap());
        sandbox.write("set/rules.toml", format!("game = '{}'", name.split_once('-').unwrap().0));
        let summary = sandbox.json("check set --skip-unread");
        let understood = rows(&summary, "cards").iter().filter(|card| card["unread"].is_null()).count();
        assert!(understood >= least.parse().unwrap(), "{name}: {understood}");
    }
}

#[test]
fn odds_name_the_text_that_they_leave_out() {
    let sandbox = Sandbox::new();
    let summary = sandbox.json(
        "odds skirmish --decks legion,raiders --with 'Pike Line.text=Wins ties.' --with 'Drummer.text=Ignores walls.'",
    );
    for fight in rows(&summary, "odds") {
        let is_theirs = fight["figure_a"] == "Pike Line" || fight["figure_b"] == "Pike Line";
        assert_eq!(fight["text_left_out"], if is_theirs { "Pike Line" } else { "" });
    }
    assert_eq!(rows(&summary, "findings")[0]["kind"], "text_left_out");
}

#[test]
fn a_power_that_is_never_used_is_reported() {
    let text = "--with 'Pike Line.text=Wins ties. +1 combat against a figure with combat 99 or more.'";
    let dead = Sandbox::new().json(&format!("run skirmish --decks legion,raiders --games 10 {text}"))["dead_content"]
        .to_string();
    assert!(dead.contains("combat 99") && !dead.contains("wins ties"), "{dead}");
}

#[test]
fn a_patch_can_add_a_card() {
    let sandbox = Sandbox::new();
    let card = "[cards.Drizzle]\nkind = 'event'\ntext = 'Gain 2 energy.'\n";
    sandbox.write("patch.toml", format!("{card}[decks.ember]\nDrizzle = 3\n"));
    let summary = sandbox.json("run plain --with @patch.toml --bot random --games 50 --out out");
    assert!(number(&row(&summary, "card_stats", &[("card", "Drizzle")])["play_rate"]) > 0.0);
    assert_holds(&sandbox.ok("check out/inputs"), &["Drizzle", "gain 2 energy"]);
    sandbox.run("balance plain --with @patch.toml --bot random --budget 2000 --out balanced");
    assert_holds(&sandbox.ok("check balanced/set"), &["Drizzle", "gain 2 energy"]);
}

#[test]
fn both_drafts_play_and_say_first_what_was_skipped() {
    let sandbox = sandbox();
    for (game, deck, card) in [("biomes", "green-red", "Barkbelly"), ("skirmish", "dojo", "Lucky Duck")] {
        sandbox.refuses(&format!("run draft/{game}"), &["--skip-unread", card]);
        let printed = sandbox.ok(&format!("run draft/{game} --skip-unread --bot greedy --games 6 --out {game}"));
        let summary: Value = serde_json::from_str(&sandbox.read(&format!("{game}/summary.json"))).unwrap();
        let share = number(&row(&summary["unread"], "decks", &[("deck", deck)])["share"]);
        let said = [format!("skipped on {} card", summary["unread"]["count"]), format!("{:.1}% of", 100.0 * share)];
        assert!(printed.starts_with("Unread text") && summary.as_object().unwrap().keys().next().unwrap() == "unread");
        let page = sandbox.read(&format!("{game}/report.html"));
        for top in [printed.split("\n\n").next().unwrap(), page.split("<main>").next().unwrap()] {
            assert_holds(top, &[&said[0], &said[1], deck]);
        }
        assert_holds(&page, &[card]);
        let id = rows(&summary, "endings")[0]["example_game"].as_str().unwrap();
        assert_holds(&sandbox.expect(0, &format!("replay {game} --game {id}")).err, &["Unread text"]);
    }
}

#[test]
fn an_unread_card_plays_without_any_of_its_text_and_gets_no_verdict() {
    let (sandbox, run) = (sandbox(), "run set --bot random --games 3000 --with 'Comb Matron.attack=30'");
    let skipped = sandbox.json(&format!("{run} --skip-unread"));
    let vanilla = sandbox.json(&format!("{run} --with 'Comb Matron.wing=' --with 'Comb Matron.claw='"));
    assert_eq!(skipped["counts"], vanilla["counts"]);
    assert_eq!(row(&skipped["unread"], "decks", &[("deck", "hive")])["share"], 0.15);
    let matron = |summary: &Value| row(summary, "card_stats", &[("card", "Comb Matron")]).clone();
    assert_eq!(matron(&vanilla)["verdict"], "strong");
    assert!(
        matron(&skipped)["verdict"].is_null()
            && matron(&skipped)["impact"].is_null()
            && matron(&skipped)["unread"] == true
    );
    assert!(!skipped["findings"].to_string().contains("Comb Matron") && vanilla.get("unread").is_none());

    sandbox.write("set/rules.toml", sandbox.read("set/rules.toml") + "skip_unread = true");
    assert_eq!(sandbox.json(run), skipped);
}

#[test]
fn every_command_that_reads_a_set_can_skip_unread_text() {
    let sandbox = sandbox();
    for command in [
        "check set",
        "cards set --games 10",
        "cards set --decks random:3 --games 10 --with min_deck=12",
        "odds draft/skirmish",
        "ladder set --bots random,greedy --games 4",
        "compare set --with start_energy=24 --games 10",
        "sweep set --vary start_energy=20,30 --games 10",
        "rulings set --games 2",
        "tune set --deck hive --budget 300",
        "balance set --budget 300",
    ] {
        sandbox.refuses(command, &["--skip-unread"]);
        let summary = sandbox.json(&format!("{command} --skip-unread"));
        assert!(number(&summary["unread"]["count"]) > 0.0, "{command}");
        assert!(!summary["card_values"].to_string().contains("Comb Matron"));
    }
    sandbox.ok("init biomes mine --from draft/biomes/cards.csv --skip-unread");
    assert_holds(&sandbox.ok("check mine"), &["Unread text", "unread, so it has no text: `howl` is not understood"]);
}

#[test]
fn searches_leave_an_unread_card_alone() {
    let (sandbox, flags) = (sandbox(), "--skip-unread --bot random --budget 30k");
    for attack in [0, 30] {
        let with = format!("--with 'Comb Matron.attack={attack}'");
        for (deck, copies) in [("hive", Value::from(3)), ("anvil", Value::Null)] {
            let tuned = sandbox.json(&format!("tune set --deck {deck} {flags} {with}"));
            assert!(tuned["found"][0]["cards"]["Comb Matron"] == copies && !rows(&tuned, "swaps").is_empty());
        }
    }
    let balanced = sandbox.json(&format!(
        "balance set {flags} --with 'Comb Matron.attack=5' --with 'Comb Matron.consumption=3' --out out"
    ));
    assert!(!rows(&balanced, "edits").is_empty() && !balanced["edits"].to_string().contains("Comb Matron"));
    assert!(sandbox.read("out/set/cards.csv").contains(UNREAD) && sandbox.ok("check out/set").starts_with("Unread"));
    sandbox.refuses("sweep set --skip-unread --vary 'Quench.effect=Howl.'", &["`howl` is not understood"]);
}

#[test]
fn a_report_keeps_a_card_without_its_text_once_that_text_is_understood() {
    let sandbox = sandbox();
    let skipped = sandbox.json("run set --skip-unread --games 50 --out out");
    sandbox.copy(&sandbox.path("out/inputs"), "later");
    sandbox.edit("later/cards.csv", UNREAD, "Gain 9 energy.");
    assert_eq!(sandbox.json("run later --games 50")["counts"], skipped["counts"]);
    let mended = sandbox.json("compare out --games 50 --with 'Comb Matron.claw=Gain 9 energy.'");
    assert_eq!([&mended["unread"]["count"], &mended["unread"]["before"]["count"]], [0, 1]);
}

#[test]
fn text_is_a_note_on_a_card_with_text_in_another_column() {
    let sandbox = sandbox();
    let said = sandbox.expect(0, "check set --with 'Comb Matron.claw=' --with 'Quench.text=Draw 9 cards.' --with 'Wax Gallery.text=When ~ is played, draw 8 cards.'");
    assert!(said.out.contains("draw 8 cards") && !said.out.contains("draw 9"));
    assert_holds(&said.err, &["only a note", "Quench"]);
}

#[test]
fn many_errors_begin_with_their_count_and_the_commonest_cause() {
    let sandbox = sandbox();
    sandbox.edit("draft/biomes/cards.csv", "Cinder Flats,biome,red,3", "Cinder Flats,biome,red,three");
    sandbox.edit("draft/biomes/cards.csv", "Ashen Waste,biome,red,4", "Ashen Waste,biome,red,lots");
    sandbox.edit("draft/biomes/blue-purple.txt", "Slippy", "Slipy");
    let errors = sandbox.expect(2, "check draft/biomes").err;
    assert!(errors.starts_with(&format!("{} errors, from 3 causes", errors.matches("\nerror: ").count())), "{errors}");
    let places = ["`howl`", "`three`", "`lots`", "`Slipy`"]
        .map(|word| errors.to_lowercase().find(&word.to_lowercase()).unwrap());
    assert!(places[..3].is_sorted() && errors.rfind("`Slipy`").unwrap() > places[2], "{errors}");
}
