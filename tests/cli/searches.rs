//! `tune` and `balance`.

use crate::sandbox::{Sandbox, assert_holds, number, row, rows};

#[test]
fn a_tuned_deck_keeps_its_limits_and_gains_what_it_says() {
    let sandbox = Sandbox::new();
    let summary = sandbox.json(
        "tune plain --deck tide --against ember --bot random --budget 30k --max-swaps 6 --keep 'Calm Night' --out out",
    );
    let gained = |swap: &serde_json::Value| (number(&swap["after"]) - number(&swap["before"])).max(0.0);
    assert!((1.0..=6.0).contains(&rows(&summary, "swaps").iter().map(gained).sum::<f64>()));
    assert!(summary["improved"] == true && number(&summary["games"]) <= 30_000.0);
    assert_holds(&sandbox.read("out/tide.txt"), &["Calm Night"]);

    sandbox.write("plain/tide.txt", sandbox.read("out/tide.txt"));
    let fresh = sandbox.json("run plain --bot random --games 10k --seed 2");
    assert!(
        (number(&row(&fresh, "decks", &[("deck", "tide")])["score"]) - number(&summary["after"]["value"])).abs() < 0.04
    );
}

#[test]
fn tuning_among_identical_cards_reports_no_gain() {
    let sandbox = Sandbox::new();
    sandbox.write_identical_cards("same");
    sandbox.write("same/cards.csv", sandbox.read("same/cards.csv").replace("alien,lava,,3,4,2", "biome,lava,3,,,"));
    let tune = |seed| {
        sandbox
            .json(&format!("tune same --deck a --against b --bot random --budget 1500 --seed {seed} --out out --force"))
    };
    let runs: Vec<_> = (1..=40).map(tune).collect();
    assert!(runs.iter().filter(|run| run["improved"] == true).count() <= 2);
    let mean = |figure: &str| runs.iter().map(|run| number(&run[figure]["value"])).sum::<f64>() / 40.0;
    assert!(mean("gain").abs() < 0.01 && (mean("after") - 0.5).abs() < 0.02, "{} and {}", mean("gain"), mean("after"));
}

#[test]
fn a_hunt_from_nothing_finds_legal_decks_that_beat_the_field() {
    let sandbox = Sandbox::new();
    let summary = sandbox.json("tune plain --deck hunt --starts 2 --bot random --budget 20k --out out");
    assert!(number(&summary["found"][0]["low"]) > 0.6, "{}", summary["found"]);
    sandbox.write("plain/hunt.txt", sandbox.read("out/hunt.txt"));
    sandbox.ok("check plain");
}

#[test]
fn in_a_small_pool_tuning_finds_a_team_as_good_as_the_best() {
    let (sandbox, figures) = (Sandbox::new(), ["Iron Marshal", "Drummer", "Oracle", "Siege Ogre", "Gutter Rats"]);
    sandbox.ok("init skirmish all");
    let masks = (0..32_u32).filter(|mask| mask.count_ones() == 3);
    let lists = masks
        .map(|mask| (0..5).filter(|at| mask >> at & 1 == 1).map(|at| format!("{}\n", figures[at])).collect::<String>());
    lists.enumerate().for_each(|(index, list)| sandbox.write(&format!("all/t{index}.txt"), list + "War Camp"));
    sandbox.ok(&format!(
        "tune skirmish --deck found --against hunters --bot random --budget 8000 --pool '{},War Camp' --out out",
        figures.join(",")
    ));
    sandbox.write("all/found.txt", sandbox.read("out/found.txt"));
    let summary =
        sandbox.json("run all --decks found,t0,t1,t2,t3,t4,t5,t6,t7,t8,t9 --against hunters --bot random --games 1500");
    let teams = rows(&summary, "decks").iter().filter(|row| row["deck"] != "hunters");
    let best = teams.map(|row| number(&row["low"])).fold(0.0, f64::max);
    assert!(number(&row(&summary, "decks", &[("deck", "found")])["high"]) >= best, "{}", summary["decks"]);
}

#[test]
fn balance_mends_a_broken_alien_and_leaves_the_designers_files_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("plain/rules.toml", "game = 'biomes'\nstart_energy = 37\nignore_columns = ['art']");
    sandbox.edit("plain/cards.csv", "Slag Hound,alien,lava,,3,4,2", "Slag Hound,alien,lava,,3,6,4");
    let sheet: String = sandbox
        .read("plain/cards.csv")
        .lines()
        .enumerate()
        .map(|(line, text)| if line == 0 { format!("{text},art\n") } else { format!("{text},picture{line}.png\n") })
        .collect();
    sandbox.write("plain/cards.csv", &sheet);

    let summary = sandbox.json("balance plain --bot random --budget 250k --lock 'Slag Hound.health' --out out");
    assert!(summary["reached"] == true && (1..=4).contains(&rows(&summary, "edits").len()), "{summary}");
    assert!(
        number(&summary["scores"][0]["before"]) > 0.6
            && rows(&summary, "edits").iter().all(|edit| edit["key"] != "Slag Hound.health")
    );
    assert_eq!(sandbox.read("plain/cards.csv"), sheet);
    assert_holds(&sandbox.read("out/set/cards.csv"), &["picture23.png"]);
    let patched = sandbox.json("run plain --with @out/patch.toml --bot random --games 20k --seed 5");
    assert!((0.48..0.52).contains(&number(&patched["decks"][0]["score"])));
    assert_eq!(patched, sandbox.json("run out/set --bot random --games 20k --seed 5"));
}

#[test]
fn a_slight_tilt_gets_a_slight_patch() {
    let summary = Sandbox::new().json("balance plain --bot random --budget 200k");
    assert!(summary["reached"] == true && (1..=2).contains(&rows(&summary, "edits").len()), "{summary}");
}

#[test]
fn balance_exits_1_when_it_misses() {
    let sandbox = Sandbox::new();
    sandbox.write("plain/tide.txt", "50 Calm Night");
    let said = sandbox.expect(1, "balance plain --with max_copies=50 --bot random --budget 5000 --out out");
    assert_holds(&said.out, &["the target is not reached"]);
    assert!(
        sandbox.read("out/patch.toml").starts_with("# The patch goes on top of the changes of --with: max_copies=50.")
    );
}

/// `plain`, with an event in each deck in place of Calm Night.
fn with_event(effect: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.edit("plain/cards.csv", "No effect.", effect);
    sandbox
}

#[test]
fn balance_changes_a_number_in_a_text_unless_text_is_locked() {
    let sandbox = with_event("The opponent loses 6 energy.");
    let balance = "balance plain --bot random --lock '*.attack,*.health,*.consumption,*.resources' --target 47%..53%";
    sandbox.edit("plain/ember.txt", "2 Calm Night", "2 Trench");
    let summary = sandbox.json(&format!("{balance} --budget 40k --out out"));
    let edit = &summary["edits"][0];
    assert!(edit["key"] == "Calm Night.effect" && edit["after"] != edit["before"], "{summary}");
    assert_holds(&sandbox.read("out/set/cards.csv"), &[edit["after"].as_str().unwrap()]);
    assert!(rows(&sandbox.json(&format!("{balance} --budget 8k --lock '*.text'")), "edits").is_empty());
    sandbox.refuses("balance plain --lock '*.helth'", &["health"]);
}

#[test]
fn balance_for_one_card_changes_only_that_card_and_says_what_is_left() {
    let sandbox = with_event("The opponent loses 16 energy.");
    let summary = sandbox.json("balance plain --bot random --card 'calm night' --budget 160k --out out");
    let (score, edits) = (&summary["scores"][0], rows(&summary, "edits"));
    assert!(edits.len() == 1 && edits[0]["key"] == "Calm Night.effect", "{summary}");
    assert!(score["metric"] == "card_impact" && number(&score["before_low"]) > 0.02, "{score}");
    assert!(number(&score["after"]).abs() < 0.02, "{score}");
    assert_eq!(summary["second_opinion"]["bot"], "planner");
    assert!(number(&summary["retuned"]["low"]) > 0.5 && number(&summary["games"]) <= 160_000.0, "{summary}");
    sandbox.refuses("balance biomes --card Terraform", &["has no number to change"]);
    sandbox.refuses("balance biomes --card 'Vent Oracle'", &["none of these decks holds"]);
}

#[test]
fn balance_makes_no_card_strictly_better_than_its_twin() {
    let sandbox = Sandbox::new();
    sandbox.edit("plain/cards.csv", "Slag Hound,alien,lava,,3,4,2", "Slag Hound,alien,lava,,3,6,4");
    let balance = "balance plain --bot random --card 'Slag Hound' --budget 30k --second-opinion none";
    assert!(!rows(&sandbox.json(balance), "edits").is_empty());
    sandbox.write("plain/cards.csv", sandbox.read("plain/cards.csv") + "Twin,alien,lava,,3,6,4,,,ocean 2,,\n");
    assert!(rows(&sandbox.json(balance), "edits").is_empty());
}
