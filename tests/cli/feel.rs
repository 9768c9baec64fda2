//! How a game feels.

use serde_json::Value;

use crate::sandbox::{Sandbox, assert_holds, number, row, rows};

fn figure<'a>(summary: &'a Value, metric: &str) -> &'a Value {
    row(summary, "feel", &[("metric", metric), ("subject", "all")])
}

fn holds(figure: &Value, truth: f64) -> bool {
    (number(&figure["low"])..=number(&figure["high"])).contains(&truth)
}

/// One deck of ten copies of an event and forty blanks.
fn write_events(sandbox: &Sandbox, effect: &str, rules: &str) {
    sandbox.write("set/cards.csv", format!("name,kind,effect\nBolt,event,{effect}\nBlank,event,No effect.\n"));
    sandbox.write("set/a.txt", "10 Bolt\n40 Blank");
    sandbox.write("set/rules.toml", format!("game = 'biomes'\nmax_copies = 50\n{rules}"));
}

#[test]
fn the_opening_hands_decide_all_if_nothing_is_drawn_and_nothing_if_there_are_none() {
    let decides = |rules| {
        let sandbox = Sandbox::new();
        write_events(&sandbox, "The opponent loses 30 energy.", rules);
        sandbox.json("run set --games 2000 --bot greedy --feel")
    };
    let dealt = decides("draws_per_turn = 0\nmax_turns = 6");
    assert!(number(&figure(&dealt, "opening_decides")["low"]) > 0.98, "{}", dealt["feel"]);
    let drawn = decides("start_hand = 0");
    let found = figure(&drawn, "opening_decides");
    assert!(holds(found, 0.0) && number(&found["high"]) < 0.1, "{found}");
}

#[test]
fn idle_turns_choices_and_lengths_are_those_that_the_rules_give() {
    let sandbox = Sandbox::new();
    // No alien can be played without a biome, so each turn has the one choice of ending it.
    sandbox.write("set/cards.csv", "name,kind,type,consumption,health,attack\nImp,alien,lava,1,1,1\n");
    sandbox.write("set/a.txt", "50 Imp");
    sandbox.write("set/rules.toml", "game = 'biomes'\nmax_copies = 50");
    let summary = sandbox.json("run set --games 100 --bot random --feel");
    let values =
        ["idle_turns", "choices", "length_spread", "lead_changes"].map(|it| number(&figure(&summary, it)["value"]));
    assert_eq!(values, [1.0, 1.0, 0.0, 0.0]);
}

#[test]
fn the_samples_comebacks_are_the_runs_and_each_matchup_has_its_figures() {
    let sandbox = Sandbox::new();
    let summary = sandbox.json("run biomes --decks blitz,bloom,tide --games 200 --out out");
    assert!(
        (number(&figure(&summary, "comebacks")["value"]) - number(&summary["overall"][0]["comebacks"]["value"])).abs()
            < 0.002
    );
    assert_eq!(rows(&summary, "feel").len(), 7 * 4);
    assert!(rows(&summary, "feel").iter().all(|row| holds(row, number(&row["value"]))), "{}", summary["feel"]);
    assert_holds(
        &sandbox.read("out/feel.csv"),
        &["metric,subject,value,low,high,games,bot", "settled_turn,blitz:tide,"],
    );
    // What is costly is left out where a bot is named.
    let quick = sandbox.json("run plain --games 3000 --bot random");
    assert!(figure(&quick, "opening_decides")["value"].is_null() && figure(&quick, "lead_changes")["games"] == 1000);
}

#[test]
fn the_feel_can_be_compared_swept_and_required() {
    let sandbox = Sandbox::new();
    let compare = "compare plain --bot random --games 2000 --with start_energy=15";
    let is_feel = |row: &Value| row["metric"] == "settled_turn";
    assert!(!rows(&sandbox.json(compare), "compare").iter().any(is_feel));
    let shorter = sandbox.json(&format!("{compare} --feel"));
    let settled = row(&shorter, "compare", &[("metric", "settled_turn")]);
    assert!(settled["verdict"] == "changed" && number(&settled["high"]) < 0.0, "{settled}");
    sandbox.expect(0, "compare plain --bot random --games 200 --feel");

    let swept = sandbox.ok("sweep plain --bot random --games 300 --vary start_hand=3,10 --feel");
    assert_holds(&swept, &["The feel at each value", "the share of idle turns rises"]);

    let run = "run plain --bot random --games 500 --require";
    sandbox.expect(0, &format!("{run} lead_changes=0.1..20 --require comebacks:tide:ember=..60%"));
    assert_holds(&sandbox.expect(1, &format!("{run} choices=..1.5")).out, &["the number of choices in a turn is"]);
    sandbox.refuses("run skirmish --require opening_decides=..50%", &["not measured in this game"]);
    sandbox.ok("run plain --bot random --games 10 --out stored");
    sandbox.refuses("compare stored --feel", &["stored report keeps too little"]);
}
