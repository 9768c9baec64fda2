//! What a report and a replay hold.

use crate::desk::{Desk, assert_holds, number, row, rows};

#[test]
fn a_report_has_its_files_and_columns() {
    let desk = Desk::new();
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
        let printed = desk.ok(&format!("{command} --games 8 --out out --force --json"));
        assert_eq!(printed, desk.read("out/summary.json"));
        assert!(desk.read(&format!("out/{file}")).starts_with(columns), "{file}");
        assert!(
            ["manifest.json", "report.html", "inputs/rules.toml"]
                .iter()
                .all(|file| desk.path("out").join(file).exists())
        );
    }
    desk.ok("run plain --games 8 --with mode=coop --out coop");
    assert_holds(&desk.read("coop/matchups.csv"), &["shared_wins"]);
    assert_holds(&desk.ok("run biomes --games 1e6 --dry-run"), &["15,000,000 games"]);
}

#[test]
fn a_hostile_name_stays_text() {
    let desk = Desk::new();
    for file in ["plain/cards.csv", "plain/ember.txt"] {
        desk.edit(file, "Caldera", "<img src=x></script>");
        desk.edit(file, "Slag Hound", "=1+1");
        desk.edit(file, "Soot Moth", "Red\u{1b}[31m");
    }
    std::fs::rename(desk.path("plain/tide.txt"), desk.path("plain/@SUM(1).txt")).unwrap();
    let said = desk.expect(0, "run plain --games 3000 --bot random --out out");
    desk.ok("replay out --game @SUM(1):ember:0 --out game.html");
    for page in ["out/report.html", "game.html"].map(|page| desk.read(page)) {
        assert!(page.contains("img src=x") && !page.contains("<img") && !page.contains("x></script>"));
    }
    let cards = desk.read("out/card_stats.csv");
    assert!(
        cards.contains(",'=1+1,") && cards.contains("\n'@SUM(1),") && !cards.contains(",=") && !cards.contains("\n@")
    );
    for text in [said.out, said.err, desk.ok("check plain"), desk.ok("replay out --game @SUM(1):ember:0")] {
        assert!(!text.contains('\u{1b}'));
    }
}

#[test]
fn each_example_game_replays_to_the_ending_that_it_stands_for() {
    let desk = Desk::new();
    for run in [
        "biomes --decks bloom,quake",
        "skirmish --decks legion,sappers",
        "skirmish --with players=3 --decks legion,risen,temple",
    ] {
        let summary = desk.json(&format!("run {run} --games 12 --out out --force"));
        for ending in rows(&summary, "endings") {
            let text = desk.ok(&format!("replay out --game {}", ending["example_game"].as_str().unwrap()));
            assert_holds(text.lines().last().unwrap(), &[ending["ending"].as_str().unwrap()]);
        }
    }
}

#[test]
fn a_saved_replay_opens_without_its_report() {
    let desk = Desk::new();
    desk.ok("run biomes --games 3 --out out");
    let text = desk.ok("replay out --game blitz:tide:2");
    desk.ok("replay out --game blitz:tide:2 --out game.jsonl");
    desk.refuses("replay out --game blitz:tyde:2", &["blitz:tide"]);
    std::fs::remove_dir_all(desk.path("out")).unwrap();
    assert!(desk.read("game.jsonl").lines().all(|line| serde_json::from_str::<serde_json::Value>(line).is_ok()));
    assert_eq!(desk.ok("replay game.jsonl"), text);
}

#[test]
fn dead_content_and_a_dominated_deck_are_reported() {
    let desk = Desk::new();
    desk.edit("plain/cards.csv", "No effect.", "\"If you have 999 or more energy, draw 1 card.\"");
    desk.edit("plain/cards.csv", "Crust Titan,alien,lava,,7", "Crust Titan,alien,lava,,200");
    desk.write("plain/weak.txt", "20 Calm Night\n30 Ash Flat");
    let summary = desk.json("run plain --bot random --games 1500 --with max_copies=50 --with material_goal=999");
    assert_holds(&summary["dead_content"].to_string(), &["Crust Titan", "Calm Night", "material"]);
    assert_eq!(row(&summary, "decks", &[("deck", "weak")])["equilibrium_share"], 0.0);
    assert_holds(&summary["findings"].to_string(), &["There is no reason to play weak"]);
}

#[test]
fn a_run_under_two_bots_says_which_findings_hold_for_both() {
    let summary = Desk::new().json("run plain --bots random,greedy --games 2000 --with Emberling.attack=7");
    assert_holds(
        row(&summary, "findings", &[("subject", "ember")])["text"].as_str().unwrap(),
        &["Holds for every bot"],
    );
}

#[test]
fn a_run_to_a_precision_reaches_it_and_stops() {
    let summary = Desk::new().json("run plain --bot random --precision 1%");
    let matchup = &summary["matchups"][0];
    assert!(number(&matchup["high"]) - number(&matchup["low"]) <= 0.02 && number(&matchup["games"]) < 15_000.0);
}

#[test]
fn bench_measures_each_game_and_bot() {
    let printed = Desk::new().ok("bench --seconds 0.01 --threads 1 --json");
    assert_holds(&printed, &["biomes", "skirmish", "random", "greedy", "mcts", "decisions", "simulations"]);
}

#[test]
fn the_most_games_that_a_precision_may_take_is_true() {
    let desk = Desk::new();
    // Unfinished games add no precision, so these take more than a coin would.
    for command in
        ["run plain --precision 5% --with max_turns=22", "run plain --precision 20%", "cards plain --precision 15%"]
    {
        let plan = desk.json(&format!("{command} --bot random --dry-run"));
        let said = desk.expect(0, &format!("{command} --bot random --json"));
        let played = number(&serde_json::from_str::<serde_json::Value>(&said.out).unwrap()["games"]);
        assert!(played <= number(&plan["games"]) && said.err.contains("at most"), "{command}: {played} and {plan}");
    }
}

#[test]
fn partners_have_no_first_players_score() {
    let desk = Desk::new();
    for command in [
        "run plain --with mode=coop",
        "sweep plain --vary mode=duel,coop",
        "compare plain --with mode=coop",
        "rulings plain --with mode=coop",
    ] {
        desk.run(&format!("{command} --bot random --games 100 --out out --force"));
        assert!(!desk.read("out/report.html").contains("first player"), "{command}");
    }
    desk.refuses("run plain --with mode=coop --require first_player=45%..55%", &["partners"]);
}
