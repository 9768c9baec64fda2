//! What a report and a replay hold.

use crate::sandbox::{Sandbox, assert_holds, number, row, rows};

#[test]
fn a_report_has_its_files_and_columns() {
    let sandbox = Sandbox::new();
    for (command, file, columns) in [
        (
            "run plain",
            "matchups.csv",
            "deck_a,deck_b,games,wins_a,wins_b,draws,unfinished,score_a,low,high,first_player_wins,mean_turns,mean_decisions",
        ),
        ("run plain", "decks.csv", "deck,games,score,low,high,rating,equilibrium_share"),
        ("run plain", "endings.csv", "deck_a,deck_b,ending,winner,games,example_game"),
        ("run plain", "card_stats.csv", "deck,card,copies,impact,low,high,verdict"),
        ("run skirmish --with players=4 --bot random", "seats.csv", "deck,seat,games,score,low,high"),
        ("cards plain", "card_values.csv", "deck,card,value,low,high"),
        ("ladder plain --bots random,greedy", "ladder.csv", "bot_a,bot_b,games,score_a,low,high"),
        ("rulings plain", "rulings.csv", "key,value,metric,subject,before,after,change,low,high,verdict"),
    ] {
        let printed = sandbox.ok(&format!("{command} --games 8 --out out --force --json"));
        assert_eq!(printed, sandbox.read("out/summary.json"));
        assert!(sandbox.read(&format!("out/{file}")).starts_with(columns), "{file}");
        assert!(
            ["manifest.json", "report.html", "inputs/rules.toml"]
                .iter()
                .all(|file| sandbox.path("out").join(file).exists())
        );
    }
    sandbox.ok("run plain --games 8 --with mode=coop --out coop");
    assert_holds(&sandbox.read("coop/matchups.csv"), &["shared_wins"]);
    assert_holds(&sandbox.ok("run biomes --games 1e6 --dry-run"), &["15,000,000 games"]);
}

#[test]
fn a_hostile_name_stays_text() {
    let sandbox = Sandbox::new();
    for file in ["plain/cards.csv", "plain/ember.txt"] {
        sandbox.edit(file, "Caldera", "<img src=x></script>");
        sandbox.edit(file, "Slag Hound", "=1+1");
        sandbox.edit(file, "Soot Moth", "Red\u{1b}[31m");
    }
    std::fs::rename(sandbox.path("plain/tide.txt"), sandbox.path("plain/@SUM(1).txt")).unwrap();
    let said = sandbox.expect(0, "run plain --games 3000 --bot random --out out");
    sandbox.ok("replay out --game @SUM(1):ember:0 --out game.html");
    for page in ["out/report.html", "game.html"].map(|page| sandbox.read(page)) {
        assert!(page.contains("img src=x") && !page.contains("<img") && !page.contains("x></script>"));
    }
    let cards = sandbox.read("out/card_stats.csv");
    assert!(
        cards.contains(",'=1+1,") && cards.contains("\n'@SUM(1),") && !cards.contains(",=") && !cards.contains("\n@")
    );
    for text in [said.out, said.err, sandbox.ok("check plain"), sandbox.ok("replay out --game @SUM(1):ember:0")] {
        assert!(!text.contains('\u{1b}'));
    }
}

#[test]
fn each_example_game_replays_to_the_ending_that_it_stands_for() {
    let sandbox = Sandbox::new();
    for run in [
        "biomes --decks bloom,quake",
        "skirmish --decks legion,sappers",
        "skirmish --with players=3 --decks legion,risen,temple",
    ] {
        let summary = sandbox.json(&format!("run {run} --bot greedy --games 12 --out out --force"));
        for ending in rows(&summary, "endings") {
            let text = sandbox.ok(&format!("replay out --game {}", ending["example_game"].as_str().unwrap()));
            let result = text.lines().last().unwrap();
            assert_holds(result, &[ending["ending"].as_str().unwrap()]);
            assert!(ending["result"] != "a" || result.starts_with(ending["deck_a"].as_str().unwrap()), "{result}");
        }
    }
}

#[test]
fn a_saved_replay_opens_without_its_report() {
    let sandbox = Sandbox::new();
    sandbox.ok("run biomes --games 3 --out out");
    let text = sandbox.ok("replay out --game blitz:tide:2");
    sandbox.ok("replay out --game blitz:tide:2 --out game.jsonl");
    sandbox.refuses("replay out --game blitz:tyde:2", &["blitz:tide"]);
    std::fs::remove_dir_all(sandbox.path("out")).unwrap();
    assert!(sandbox.read("game.jsonl").lines().all(|line| serde_json::from_str::<serde_json::Value>(line).is_ok()));
    assert_eq!(sandbox.ok("replay game.jsonl"), text);
}

#[test]
fn dead_content_and_a_dominated_deck_are_reported() {
    let sandbox = Sandbox::new();
    sandbox.edit("plain/cards.csv", "No effect.", "\"If you have 999 or more energy, draw 1 card.\"");
    sandbox.edit("plain/cards.csv", "Crust Titan,alien,lava,,7", "Crust Titan,alien,lava,,200");
    sandbox.write("plain/weak.txt", "20 Calm Night\n30 Ash Flat");
    let summary = sandbox.json("run plain --bot random --games 1500 --with max_copies=50 --with material_goal=999");
    assert_holds(&summary["dead_content"].to_string(), &["Crust Titan", "Calm Night", "material"]);
    assert_eq!(row(&summary, "decks", &[("deck", "weak")])["equilibrium_share"], 0.0);
    assert_holds(&summary["findings"].to_string(), &["There is no reason to play weak"]);
}

#[test]
fn a_run_under_two_bots_says_which_findings_hold_for_both() {
    let summary = Sandbox::new().json("run plain --bots random,greedy --games 2000 --with Emberling.attack=7");
    assert_holds(
        row(&summary, "findings", &[("subject", "ember")])["text"].as_str().unwrap(),
        &["Holds for every bot"],
    );
}

#[test]
fn a_run_to_a_precision_reaches_it_and_stops() {
    let summary = Sandbox::new().json("run plain --bot random --precision 1%");
    let matchup = &summary["matchups"][0];
    assert!(number(&matchup["high"]) - number(&matchup["low"]) <= 0.02 && number(&matchup["games"]) < 15_000.0);
}

#[test]
fn bench_measures_each_game_and_bot() {
    let printed = Sandbox::new().ok("bench --seconds 0.01 --threads 1 --json");
    let measured = serde_json::from_str(&printed).unwrap();
    assert_eq!(rows(&measured, "results").len(), 14);
    for (game, bot) in
        ["biomes", "skirmish"].into_iter().flat_map(|game| ["random", "greedy", "mcts"].map(|bot| (game, bot)))
    {
        let rate = |what: &str| {
            number(&row(&measured, "results", &[("game", game), ("bot", bot)])[format!("{what}_per_second")])
        };
        assert!(0.0 < rate("games") && rate("games") < rate("decisions"), "{game} by {bot}");
        assert_eq!(rate("simulations") > 0.0, bot == "mcts");
    }
}

#[test]
fn the_most_games_that_a_precision_may_take_is_true() {
    let sandbox = Sandbox::new();
    // Unfinished games add no precision, so these take more than a coin would.
    for command in
        ["run plain --precision 5% --with max_turns=22", "run plain --precision 20%", "cards plain --precision 15%"]
    {
        let plan = sandbox.json(&format!("{command} --bot random --dry-run"));
        let said = sandbox.expect(0, &format!("{command} --bot random --json"));
        let played = number(&serde_json::from_str::<serde_json::Value>(&said.out).unwrap()["games"]);
        assert!(played <= number(&plan["games"]) && said.err.contains("at most"), "{command}: {played} and {plan}");
        assert!(!command.contains("max_turns") || played > number(&plan["likely_games"]), "{played} and {plan}");
    }
}

#[test]
fn partners_have_no_first_players_score() {
    let sandbox = Sandbox::new();
    for command in [
        "run plain --with mode=coop",
        "sweep plain --vary mode=duel,coop",
        "compare plain --with mode=coop",
        "rulings plain --with mode=coop",
    ] {
        let said = sandbox.run(&format!("{command} --bot random --games 100 --out out --force"));
        assert_holds(&said.err, &["Report: out"]);
        assert!(!sandbox.read("out/report.html").contains("first player"), "{command}");
    }
    sandbox.refuses("run plain --with mode=coop --require first_player=45%..55%", &["partners"]);
}
