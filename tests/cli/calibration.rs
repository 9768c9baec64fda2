//! Card statistics where the truth is known.

use crate::sandbox::{Sandbox, number, row, rows};

#[test]
fn identical_cards_raise_a_verdict_in_at_most_one_run_in_twenty() {
    let sandbox = Sandbox::new();
    sandbox.write_identical_cards("same");
    let mut alarms = 0;
    for seed in 1..=600 {
        let summary = sandbox.json(&format!("run same --bot random --games 400 --seed {seed} --out out --force"));
        let cards = rows(&summary, "card_stats");
        let has_verdict = cards.iter().any(|card| card["verdict"] == "strong" || card["verdict"] == "weak");
        // Going first does matter here. Nothing else does.
        let is_false = |finding: &serde_json::Value| finding["low"].is_number() && finding["kind"] != "first_player";
        let has_headline = rows(&summary, "headlines").iter().any(|headline| headline["kind"] != "first_player");
        let has_pair = !rows(&summary, "card_pairs").is_empty();
        alarms +=
            usize::from(has_verdict || has_headline || has_pair || rows(&summary, "findings").iter().any(is_false));
    }
    assert!(alarms <= 30, "{alarms} of 600 runs found something");
}

#[test]
fn a_planted_biome_is_the_top_strong_card() {
    let sandbox = Sandbox::new();
    sandbox.write_identical_cards("planted");
    let is_found = |seed: &u32| {
        let summary = sandbox.json(&format!(
            "run planted --decks a --with 'Biome 7.resources=6' --bot random --games 10k --seed {seed}"
        ));
        let top =
            rows(&summary, "card_stats").iter().max_by(|a, b| number(&a["impact"]).total_cmp(&number(&b["impact"])));
        top.is_some_and(|top| top["card"] == "Biome 7" && top["verdict"] == "strong")
    };
    assert!((1..=10).filter(is_found).count() >= 9);
}

#[test]
fn a_mirror_matchs_interval_covers_one_half_93_to_97_times_in_100() {
    let sandbox = Sandbox::new();
    for copy in 0..45 {
        sandbox.write(&format!("plain/copy{copy}.txt"), sandbox.read("plain/ember.txt"));
    }
    std::fs::remove_file(sandbox.path("plain/tide.txt")).unwrap();
    let summary = sandbox.json("run plain --bot random --games 100 --with start_energy=5");
    let matchups = rows(&summary, "matchups");
    let covering = matchups.iter().filter(|row| number(&row["low"]) <= 0.5 && 0.5 <= number(&row["high"])).count();
    assert!((0.93..=0.97).contains(&(covering as f64 / matchups.len() as f64)), "{covering} of {}", matchups.len());
}

#[test]
fn a_cards_value_is_what_a_blank_in_its_place_would_lose() {
    let sandbox = Sandbox::new();
    let values = sandbox.json("cards plain --bot random --games 2000 --decks ember --against tide");
    assert_eq!(row(&values, "card_values", &[("card", "Calm Night")])["value"], 0.0);
    let score = |with: &str| {
        number(&sandbox.json(&format!("run plain --bot random --games 20k {with}"))["matchups"][0]["score_a"])
    };
    let lost = score("") - score("--with max_copies=6 --with ember/Caldera=0 --with 'ember/Calm Night=6'");
    assert!((number(&row(&values, "card_values", &[("card", "Caldera")])["value"]) - lost).abs() < 0.045, "{lost}");
}

#[test]
fn random_decks_rate_a_card_that_is_in_no_deck() {
    let sandbox = Sandbox::new();
    sandbox.write("plain/cards.csv", sandbox.read("plain/cards.csv") + "Monster,alien,desert,,1,20,9,yes,,,,\n");
    let summary = sandbox.json("cards plain --decks random:12 --bot random --games 100");
    assert_eq!(rows(&summary, "card_values").len(), 24);
    assert!(number(&row(&summary, "card_values", &[("card", "Monster")])["low"]) > 0.05);
    let teams = sandbox.json("cards skirmish --decks random:40 --bot random --games 2");
    assert!(row(&teams, "card_values", &[("card", "Cartographer")])["value"].is_number());
}

#[test]
fn impacts_cover_when_half_of_a_decks_cards_are_alike() {
    let sandbox = Sandbox::new();
    let resources = [[2; 9].as_slice(), &[4; 4], &[5; 4]].concat();
    let biomes = (0..).zip(&resources).map(|(number, resources)| format!("Waste {number},biome,desert,{resources}\n"));
    sandbox.write("plain/cards.csv", sandbox.read("plain/cards.csv") + &biomes.collect::<String>());
    sandbox.write("plain/waste.txt", (0..17).map(|number| format!("3 Waste {number}\n")).collect::<String>());
    let impacts = |games: &str, seed: u32| {
        let summary = sandbox
            .json(&format!("run plain --decks waste --against ember --bot random --games {games} --seed {seed}"));
        let of = |card: usize| row(&summary, "card_stats", &[("card", &format!("Waste {card}"))]);
        (0..17).map(|card| ["impact", "low", "high"].map(|column| number(&of(card)[column]))).collect::<Vec<_>>()
    };
    // Cards that are alike have one impact, so their mean is the surer truth.
    let long_run = impacts("300k", 1000);
    let truth = |card: usize| {
        let alike: Vec<f64> =
            (0..17).filter(|&other| resources[other] == resources[card]).map(|other| long_run[other][0]).collect();
        alike.iter().sum::<f64>() / alike.len() as f64
    };
    let misses = |seed: &u32| {
        impacts("8000", *seed).iter().enumerate().any(|(card, [_, low, high])| !(*low..=*high).contains(&truth(card)))
    };
    assert!((1..=60).filter(misses).count() <= 3);
}

#[test]
fn a_searched_card_is_neither_drawn_nor_unseen() {
    let sandbox = Sandbox::new();
    let run = "run plain --bot greedy --games 300 --with draws_per_turn=0 --with max_turns=60 --with start_energy=8";
    let summary = sandbox.json(&format!("{run} --with 'Calm Night.effect=Search your deck for 9 cards.'"));
    let cards = rows(&summary, "card_stats");
    assert!(
        cards
            .iter()
            .all(|card| card["drawn_win_rate"].is_null() && card["in_hand_win_rate"] == card["opening_hand_win_rate"])
    );
    assert!(!cards.is_empty() && !summary["dead_content"].to_string().contains("Calm Night"));

    // With every card dealt or searched for, none is left unseen.
    let with = "--with min_deck=1 --with start_hand=3";
    sandbox.write("plain/small.txt", "4 Calm Night\n1 Reef");
    let search = "--with 'Calm Night.effect=Search your deck for 2 cards.'";
    let summary = sandbox.json(&format!("{run} {with} {search} --decks small"));
    assert!(row(&summary, "card_stats", &[("card", "Reef")])["never_seen_win_rate"].is_null());
}
