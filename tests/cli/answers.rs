//! Results that are known from elsewhere, or promised.

use sha2::{Digest, Sha256};

use crate::sandbox::{Sandbox, TESTS, number, row, rows};

#[test]
fn random_play_agrees_with_two_other_models_of_the_rules() {
    const GAMES: f64 = 30_000.0;
    let (sandbox, inverse_size) = (Sandbox::new(), 1.0 / GAMES + 1e-6);
    let expected = std::fs::read_to_string(format!("{TESTS}/cases/plain-expected.csv")).unwrap();
    assert_eq!(expected.lines().count(), 13);
    for line in expected.lines().skip(1) {
        let (options, figures) = line.split_once(',').unwrap();
        let figures: Vec<f64> = figures.split(',').map(|figure| figure.parse().unwrap()).collect();
        let with: String = options.split_whitespace().map(|option| format!(" --with {option}")).collect();
        let summary = sandbox.json(&format!("run plain --bot random --games {GAMES}{with}"));
        let (matchup, endings) = (&summary["matchups"][0], rows(&summary, "endings"));
        let ended = |name| endings.iter().filter(|row| row["ending"] == name).map(|row| number(&row["games"])).sum();
        let counts = ["wins_a", "wins_b", "draws", "first_player_wins"].map(|column| number(&matchup[column]));
        for (count, share) in counts.into_iter().chain(["energy", "material", "deck_out"].map(ended)).zip(&figures) {
            let error = (share.max(1e-4) * (1.0 - share) * inverse_size).sqrt();
            assert!((count / GAMES - share).abs() < 4.0 * error, "{options}: {} for {share}", count / GAMES);
        }
        for (column, [mean, deviation]) in ["mean_turns", "mean_decisions"].into_iter().zip(figures[7..].as_chunks().0)
        {
            let found = number(&matchup[column]);
            assert!((found - mean).abs() < 4.0 * deviation * inverse_size.sqrt(), "{options}: {found} for {mean}");
        }
    }
}

/// A line never changes, and what is new gets new lines. The folders `biomes` and `skirmish` are format 1's sets.
#[test]
fn the_signature_of_fixed_games_is_unchanged() {
    let sandbox = Sandbox::new();
    sandbox.copy(&std::path::Path::new(TESTS).join("fixtures/format-1/sets"), ".");
    sandbox.copy(&std::path::Path::new(TESTS).join("cases/drafts"), "drafts");
    let runs = [
        "biomes --bot random --games 200",
        "biomes --bot greedy --games 40",
        "biomes --bot mcts:iterations=10 --games 1",
        "skirmish --bot random --games 20",
        "skirmish --bot greedy --games 4",
        "skirmish --bot greedy --games 2 --with players=4",
        "skirmish --bot mcts:iterations=10 --games 2 --decks legion,raiders",
        "skirmish --bot greedy --games 4 --with terrain_clearance=88",
        "skirmish --bot random --games 4 --with terrain_clearance=88 --with players=4 --with 'Barrow.terrain=12 walls'",
        "skirmish --bot greedy --games 2 --with card_touches=all --with first_player=drawer",
        "drafts/biomes --bot random --games 100",
        "drafts/biomes --bot greedy --games 10 --with mulligan=choose --with counter_attack=true",
        "drafts/skirmish --bot random --games 2 --with max_turns=60",
        "drafts/skirmish --bot greedy --games 1 --with max_turns=30",
        "biomes --bot planner:network=1 --games 20",
        "biomes --bot expert:network=1 --games 2 --decks blitz,tide",
        "skirmish --bot planner:network=1 --games 2",
        "skirmish --bot expert:network=1 --games 2 --decks legion,raiders --with max_turns=10",
        "drafts/biomes --bot planner:network=1 --games 10",
        "drafts/skirmish --bot planner:network=1 --games 1 --with max_turns=30",
    ];
    let signature = |run: &str| {
        let summary = sandbox.json(&format!("run {run}"));
        let hash: String =
            Sha256::digest(summary["counts"].to_string())[..8].iter().map(|byte| format!("{byte:02x}")).collect();
        format!("engine {}  {hash}  {run}\n", summary["engine"])
    };
    let found = runs.map(signature).concat();
    assert!(found == include_str!("../signature.txt"), "tests/signature.txt would have to be:\n{found}");
}

#[test]
fn every_command_gives_the_same_bytes_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    for command in [
        "run biomes --games 60",
        "run skirmish --games 30 --bot random --with players=3",
        "run plain --precision 2% --bot random",
        "run plain --games 6 --bot mcts:iterations=10",
        "cards plain --games 100 --bot random",
        "ladder plain --bots random,greedy --games 100",
        "compare plain --with start_energy=45 --games 3000 --bot random",
        "tune plain --deck ember --budget 4000 --bot random",
        "balance plain --budget 10000 --bot random --with Emberling.attack=5",
        "train plain --budget 1500",
    ] {
        let summaries = [1, 2, 7].map(|threads| {
            let said = sandbox.run(&format!("{command} --threads {threads} --json"));
            assert!(said.out.contains("\"findings\""), "{command}: {}", said.err);
            said.out
        });
        assert!(summaries[0] == summaries[1] && summaries[0] == summaries[2], "{command}");
    }
}

#[test]
fn a_matchup_depends_on_the_seed_and_not_on_the_other_decks() {
    let sandbox = Sandbox::new();
    let matchup = |flags: &str| {
        row(
            &sandbox.json(&format!("run biomes --games 200 {flags}")),
            "matchups",
            &[("deck_a", "blitz"), ("deck_b", "tide")],
        )
        .clone()
    };
    assert_eq!(matchup("--decks tide,blitz"), matchup("--decks blitz,drift,tide"));
    assert_ne!(matchup("--decks tide,blitz"), matchup("--decks tide,blitz --seed 2"));
}

#[test]
fn draws_and_unfinished_games_are_outcomes_of_their_own() {
    let sandbox = Sandbox::new();
    sandbox.write_identical_cards("same");
    let summary = sandbox.json("run same --games 500 --bot random");
    assert!(number(&summary["matchups"][0]["draws"]) > 20.0);
    let drawn = rows(&summary, "endings").iter().filter(|row| row["winner"] != "a" && row["winner"] != "b");
    assert_eq!(drawn.map(|row| number(&row["games"])).sum::<f64>(), number(&summary["matchups"][0]["draws"]));

    let said = sandbox.expect(0, "run plain --games 50 --with max_turns=1 --out cut");
    assert!(said.err.contains("100.0% of games were cut off unfinished") && said.err.contains("ember:tide:0"));
    assert!(sandbox.read("cut/matchups.csv").contains("ember,tide,50,0,0,0,50,,,,"));
}

#[test]
fn the_bots_rank_as_promised() {
    let sandbox = Sandbox::new();
    for (set, games) in [("biomes", 100), ("skirmish", 20)] {
        let ladder = sandbox.json(&format!("ladder {set} --bots greedy,random --games {games}"));
        assert!(number(&ladder["ladder"][0]["low"]) > 0.85, "{}", ladder["ladder"]);
    }
    let ladder = sandbox.json("ladder biomes --bots mcts-quick,greedy --games 12");
    assert!(number(&ladder["ladder"][0]["low"]) > 0.5, "{}", ladder["ladder"]);
}

#[test]
fn odds_are_exact() {
    let sandbox = Sandbox::new();
    let figures = "Champion,figure,5,0,\nTwo,figure,1,2,\nFour,figure,1,4,\nRival,figure,4,0,\nThree,figure,1,3,\nSix,figure,1,6,\n";
    sandbox.write("duel/cards.csv", format!("name,kind,combat,roll,win\n{figures}Home,base,,,Survive 20 turns.\n"));
    sandbox.write("duel/rules.toml", "game = 'skirmish'");
    sandbox.write("duel/a.txt", "Champion\nTwo\nFour\nHome");
    sandbox.write("duel/b.txt", "Rival\nThree\nSix\nHome");
    for (flags, ninths) in [("", [4.0, 1.0, 4.0]), ("--with combat_cards=2", [6.0, 0.0, 3.0])] {
        let summary = sandbox.json(&format!("odds duel {flags}"));
        let fight = row(&summary, "odds", &[("figure_a", "Champion"), ("figure_b", "Rival")]);
        assert_eq!(["win", "both_out", "lose"].map(|column| number(&fight[column])), ninths.map(|ways| ways / 9.0));
    }
}
