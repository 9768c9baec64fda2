//! `tune` and `balance`.

use crate::desk::{Desk, assert_holds, number, row, rows};

#[test]
fn a_tuned_deck_keeps_its_limits_and_gains_what_it_says() {
    let desk = Desk::new();
    let summary = desk.json(
        "tune plain --deck tide --against ember --bot random --budget 30k --max-swaps 6 --keep 'Calm Night' --out out",
    );
    let gained = |swap: &serde_json::Value| (number(&swap["after"]) - number(&swap["before"])).max(0.0);
    assert!((1.0..=6.0).contains(&rows(&summary, "swaps").iter().map(gained).sum::<f64>()));
    assert!(summary["improved"] == true && number(&summary["games"]) <= 30_000.0);
    assert_holds(&desk.read("out/tide.txt"), &["Calm Night"]);

    desk.write("plain/tide.txt", desk.read("out/tide.txt"));
    let fresh = desk.json("run plain --bot random --games 10k --seed 2");
    assert!(
        (number(&row(&fresh, "decks", &[("deck", "tide")])["score"]) - number(&summary["after"]["value"])).abs() < 0.04
    );
}

#[test]
fn tuning_among_identical_cards_reports_no_gain() {
    let desk = Desk::new();
    desk.write_identical_cards("same");
    desk.write("same/cards.csv", desk.read("same/cards.csv").replace("alien,lava,,3,4,2", "biome,lava,3,,,"));
    let tune = |seed| {
        desk.json(&format!("tune same --deck a --against b --bot random --budget 1500 --seed {seed} --out out --force"))
    };
    let runs: Vec<_> = (1..=40).map(tune).collect();
    assert!(runs.iter().filter(|run| run["improved"] == true).count() <= 2);
    let mean = |figure: &str| runs.iter().map(|run| number(&run[figure]["value"])).sum::<f64>() / 40.0;
    assert!(mean("gain").abs() < 0.01 && (mean("after") - 0.5).abs() < 0.02, "{} and {}", mean("gain"), mean("after"));
}

#[test]
fn a_hunt_from_nothing_finds_legal_decks_that_beat_the_field() {
    let desk = Desk::new();
    let summary = desk.json("tune plain --deck hunt --starts 2 --bot random --budget 20k --out out");
    assert!(number(&summary["found"][0]["low"]) > 0.6, "{}", summary["found"]);
    desk.write("plain/hunt.txt", desk.read("out/hunt.txt"));
    desk.ok("check plain");
}

#[test]
fn in_a_small_pool_tuning_finds_a_team_as_good_as_the_best() {
    let (desk, figures) = (Desk::new(), ["Iron Marshal", "Drummer", "Oracle", "Siege Ogre", "Gutter Rats"]);
    desk.ok("init skirmish all");
    let masks = (0..32_u32).filter(|mask| mask.count_ones() == 3);
    let lists = masks
        .map(|mask| (0..5).filter(|at| mask >> at & 1 == 1).map(|at| format!("{}\n", figures[at])).collect::<String>());
    lists.enumerate().for_each(|(index, list)| desk.write(&format!("all/t{index}.txt"), list + "War Camp"));
    desk.ok(&format!(
        "tune skirmish --deck found --against hunters --bot random --budget 8000 --pool '{},War Camp' --out out",
        figures.join(",")
    ));
    desk.write("all/found.txt", desk.read("out/found.txt"));
    let summary =
        desk.json("run all --decks found,t0,t1,t2,t3,t4,t5,t6,t7,t8,t9 --against hunters --bot random --games 1500");
    let teams = rows(&summary, "decks").iter().filter(|row| row["deck"] != "hunters");
    let best = teams.map(|row| number(&row["low"])).fold(0.0, f64::max);
    assert!(number(&row(&summary, "decks", &[("deck", "found")])["high"]) >= best, "{}", summary["decks"]);
}

#[test]
fn balance_mends_a_broken_alien_and_leaves_the_designers_files_alone() {
    let desk = Desk::new();
    desk.write("plain/rules.toml", "game = 'biomes'\nstart_energy = 37\nignore_columns = ['art']");
    desk.edit("plain/cards.csv", "Slag Hound,alien,lava,,3,4,2", "Slag Hound,alien,lava,,3,6,4");
    let sheet: String = desk
        .read("plain/cards.csv")
        .lines()
        .enumerate()
        .map(|(line, text)| if line == 0 { format!("{text},art\n") } else { format!("{text},picture{line}.png\n") })
        .collect();
    desk.write("plain/cards.csv", &sheet);

    let summary = desk.json("balance plain --bot random --budget 250k --lock 'Slag Hound.health' --out out");
    assert!(summary["reached"] == true && (1..=4).contains(&rows(&summary, "edits").len()), "{summary}");
    assert!(
        number(&summary["scores"][0]["before"]) > 0.6
            && rows(&summary, "edits").iter().all(|edit| edit["key"] != "Slag Hound.health")
    );
    assert_eq!(desk.read("plain/cards.csv"), sheet);
    assert_holds(&desk.read("out/set/cards.csv"), &["picture23.png"]);
    let patched = desk.json("run plain --with @out/patch.toml --bot random --games 20k --seed 5");
    assert!((0.48..0.52).contains(&number(&patched["decks"][0]["score"])));
    assert_eq!(patched, desk.json("run out/set --bot random --games 20k --seed 5"));
}

#[test]
fn a_slight_tilt_gets_a_slight_patch() {
    let summary = Desk::new().json("balance plain --bot random --budget 200k");
    assert!(summary["reached"] == true && (1..=2).contains(&rows(&summary, "edits").len()), "{summary}");
}

#[test]
fn balance_exits_1_when_it_misses() {
    let desk = Desk::new();
    desk.write("plain/tide.txt", "50 Calm Night");
    let said = desk.expect(1, "balance plain --with max_copies=50 --bot random --budget 5000 --out out");
    assert_holds(&said.out, &["the target is not reached"]);
    assert!(
        desk.read("out/patch.toml").starts_with("# The patch goes on top of the changes of --with: max_copies=50.")
    );
}
