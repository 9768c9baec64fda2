//! `compare`, gates, `sweep` and `rulings`.

use crate::sandbox::{Sandbox, assert_holds, number, row, rows};

#[test]
fn a_known_change_is_found_and_its_first_game_replays_differently() {
    let sandbox = Sandbox::new();
    sandbox.expect(1, "compare plain --bot random --with first_draw_skipped_by=both --games 30k --out out");
    let summary = serde_json::from_str(&sandbox.read("out/summary.json")).unwrap();
    let first = row(&summary, "compare", &[("metric", "first_player")]);
    assert_eq!(first["verdict"], "changed");
    assert!((number(&first["before"]) - 0.478).abs() < 0.01 && (number(&first["after"]) - 0.545).abs() < 0.01);
    let replay = |side| {
        sandbox.ok(&format!("replay out --game {} --side {side}", summary["first_different_game"].as_str().unwrap()))
    };
    assert_ne!(replay("old"), replay("new"));
    assert_holds(&sandbox.read("out/summary.md"), &["first player", "changed"]);
    assert!(sandbox.read("out/compare.csv").starts_with("metric,subject,before,after,change,low,high,verdict"));
}

#[test]
fn a_set_compared_with_itself_stops_at_the_first_look() {
    let sandbox = Sandbox::new();
    for (command, most) in [("compare plain plain", 1_000.0), ("compare skirmish --bot random", 4_000.0)] {
        let summary = sandbox.json(command);
        assert!(summary["outcome"] == "passed" && number(&summary["games"]) <= most, "{}", summary["games"]);
    }
}

#[test]
fn the_interval_of_a_change_holds_when_most_games_are_unfinished() {
    let sandbox = Sandbox::new();
    let compare = |flags: String| {
        let summary = sandbox
            .json(&format!("compare plain --bot random --with-both max_turns=33 --with start_energy=35 {flags}"));
        row(&summary, "compare", &[("subject", "ember")]).clone()
    };
    let truth = number(&compare("--games 40k --seed 99".into())["change"]);
    let covers = |row: &serde_json::Value| number(&row["low"]) < truth && truth < number(&row["high"]);
    assert!((1..=20).map(|seed| compare(format!("--games 1000 --seed {seed}"))).filter(covers).count() >= 19);
}

#[test]
fn a_deck_that_always_wins_gets_finite_intervals_and_a_verdict() {
    let sandbox = Sandbox::new();
    sandbox.write("plain/tide.txt", "50 Calm Night");
    sandbox.write("plain/rules.toml", "game = 'biomes'\nmax_copies = 50");
    let summary = sandbox.json("compare plain --with 'Soot Moth.health=3' --bot random --games 20k");
    let score = row(&summary, "compare", &[("metric", "matchup_score")]);
    assert!(score["after"] == 1.0 && score["verdict"] == "same", "{score}");
    assert!(number(&score["low"]) < 0.0 && number(&score["high"]) > 0.0 && number(&summary["games"]) < 40_000.0);
}

#[test]
fn the_old_side_may_be_a_commit_or_a_report_and_may_lack_decks() {
    let sandbox = Sandbox::new();
    sandbox.ok("run plain --bot random --games 3000 --seed 9 --out before");
    for step in ["init -q", "add plain", "-c user.name=Test -c user.email=test@example.com commit -qm Start"] {
        assert!(
            std::process::Command::new("git")
                .args(step.split(' '))
                .current_dir(sandbox.path(""))
                .status()
                .unwrap()
                .success()
        );
    }
    sandbox.edit("plain/cards.csv", "Emberling,alien,lava,,2,3,2", "Emberling,alien,lava,,2,3,6");
    sandbox.write("plain/third.txt", sandbox.read("plain/tide.txt"));
    for old in ["git:HEAD:plain", "before"] {
        let said = sandbox.expect(1, &format!("compare {old} plain --bot random --games 3000"));
        assert_holds(&said.out, &["Emberling.attack", "third", "Changed: ember's score rises"]);
    }
    let gated = sandbox.expect(3, "compare git:HEAD:plain plain --bot random --games 500 --require deck_score=1%..99%");
    assert_holds(&gated.out, &["only the new side has it: third"]);
    sandbox.refuses("compare git:nowhere:plain plain", &["nowhere"]);
}

#[test]
fn gates_alone_set_the_exit_code() {
    let sandbox = Sandbox::new();
    let run = "run plain --bot random --games 2000 --require";
    sandbox.expect(0, &format!("{run} deck_score=40%..60% --require mean_turns=40..60"));
    sandbox.expect(1, &format!("{run} deck_score:ember=60%..70% --require first_player=47.8%..47.9%"));
    sandbox.expect(3, &format!("{run} deck_score:ember=52.7%..70%"));
    sandbox.expect(0, "compare plain --bot random --games 2000 --with start_energy=20 --require deck_score=30%..70%");
    sandbox.refuses(&format!("{run} deck_score:embre=40%..60%"), &["did you mean `ember`"]);
}

#[test]
fn a_failed_gate_names_its_bot_and_a_mirror_is_pointed_out() {
    let sandbox = Sandbox::new();
    let said = sandbox.expect(1, "run plain --bots random,greedy --games 200 --require deck_score:ember=99%..");
    assert_holds(&said.out, &["[random] A gate fails", "[greedy] A gate fails"]);
    let said =
        sandbox.expect(0, "run plain --decks ember --bot random --games 500 --require deck_score=40%..60% --out out");
    assert_holds(&said.err, &["ember plays only itself"]);
    sandbox.refuses("replay out --game ember:ember:0 --with start_energy=3", &["no such game"]);
}

#[test]
fn untouched_matchups_add_nothing_to_the_games_saved() {
    let sandbox = Sandbox::new();
    assert!(sandbox.json("compare plain plain --bot random")["games_saved"].is_null());
    sandbox.write("plain/third.txt", sandbox.read("plain/tide.txt"));
    let fixed = |decks: &str| {
        let command = format!("compare plain --bot random --games 100 --with Emberling.attack=6 {decks}");
        sandbox.expect(1, &format!("{command} --out out --force"));
        number(
            &serde_json::from_str::<serde_json::Value>(&sandbox.read("out/summary.json")).unwrap()["fixed_unpaired_games"],
        )
    };
    assert!(fixed("") < 2.0 * fixed("--decks ember --against third,tide"));
}

#[test]
fn a_sweep_finds_where_the_decks_are_even() {
    let sandbox = Sandbox::new();
    let summary = sandbox.json("sweep plain --bot random --vary start_energy=20..60:20 --games 4000");
    let crossing = row(&summary, "findings", &[("kind", "crossing")]);
    assert!((30.0..45.0).contains(&number(&crossing["size"])) && crossing["low"] == 20.0, "{crossing}");
    sandbox.ok(
        "sweep plain --bot random --vary Emberling.attack=1,2 --vary 'ember/Calm Night=2..4' --games 50 --out grid",
    );
    assert!(
        sandbox.read("grid/sweep.csv").starts_with("key,value,metric,subject,before,after,change,low,high,verdict")
    );
    assert_eq!(sandbox.read("grid/sweep.csv").matches(",first_player,").count(), 6);
    sandbox.ok("sweep skirmish --bot random --vary Oracle.roll=1,9 --games 10");
}

#[test]
fn the_ruling_that_matters_most_comes_first() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.json("rulings plain --bot random --games 2000")["rulings"][0]["key"], "biome_toughness");
    let skirmish = sandbox.json("rulings skirmish --bot random --games 20 --decks legion,risen");
    for ruling in [
        "table_radius",
        "base_distance",
        "friends_block_card",
        "may_pass",
        "squad_redeploy",
        "combat_cards",
        "eliminated",
    ] {
        assert!(rows(&skirmish, "rulings").iter().any(|row| row["key"] == ruling), "{ruling}");
    }
}
