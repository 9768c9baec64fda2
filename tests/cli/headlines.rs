//! Headlines, pairs of cards, and the pages of their games.

use serde_json::Value;

use crate::sandbox::{Sandbox, assert_holds, number, row, rows};

/// Four decks of six biomes and six aliens that differ only in name, but for what the rows and `swaps` make of them.
/// A swap is a deck's number, and a card that takes the place of one of its aliens.
fn write_set(sandbox: &Sandbox, more_rows: &[&str], swaps: &[(usize, &str)]) {
    let mut sheet = String::from("name,kind,type,resources,consumption,health,attack,weakness,text\n");
    let decks = [("ash", "lava"), ("bay", "ocean"), ("cliff", "rock"), ("dale", "ice")];
    for (deck, (name, terrain)) in decks.into_iter().enumerate() {
        let mut list = String::new();
        let mut swapped = swaps.iter().filter(|(number, _)| *number == deck).map(|(_, card)| *card);
        for number in 1..=6 {
            sheet +=
                &format!("Land {deck}{number},biome,{terrain},4,,,,,\nBeast {deck}{number},alien,{terrain},,3,4,2,,\n");
            list += &format!(
                "4 Land {deck}{number}\n4 {}\n",
                swapped.next().map_or(format!("Beast {deck}{number}"), String::from)
            );
        }
        sandbox.write(&format!("set/{name}.txt"), list);
    }
    sandbox.write("set/cards.csv", sheet + &more_rows.join("\n"));
    sandbox.write("set/rules.toml", "game = 'biomes'\nmin_deck = 48\nsecond_player_cards = 2\n");
}

fn subjects(summary: &Value) -> Vec<&str> {
    rows(summary, "headlines").iter().map(|headline| headline["subject"].as_str().unwrap()).collect()
}

fn planted() -> Sandbox {
    let sandbox = Sandbox::new();
    let cards = ["Tyrant,alien,lava,,3,9,6,,", "Stray,alien,nowhere,,3,4,2,,"];
    write_set(&sandbox, &cards, &[(0, "Tyrant"), (1, "Stray")]);
    // The aliens of dale are weak against those of cliff alone.
    for number in 1..=6 {
        let beast = format!("Beast 3{number},alien,ice,,3,4,2,");
        sandbox.edit("set/cards.csv", &beast, &format!("{beast}rock 2"));
    }
    sandbox
}

#[test]
fn three_planted_faults_are_the_first_three_headlines() {
    let sandbox = planted();
    let summary = sandbox.json("run set --games 1000 --out out");
    let mut first = subjects(&summary)[..3].to_vec();
    first.sort_unstable();
    assert_eq!(first, ["Stray", "Tyrant", "cliff:dale"], "{:#}", summary["headlines"]);
    assert!(rows(&summary, "findings").len() > rows(&summary, "headlines").len());

    for consequence in ["ash", "bay", "cliff", "dale"] {
        assert!(!subjects(&summary).contains(&consequence), "{:#}", summary["headlines"]);
    }

    let why = |subject| row(&summary, "headlines", &[("subject", subject)])["why"].as_str().unwrap();
    assert_holds(why("Stray"), &["stuck in hand in 100.0%", "can never play it"]);
    assert_holds(why("Tyrant"), &["With it in the opening hand ash scores"]);
    assert_holds(why("cliff:dale"), &["of its wins are by", "half of those by turn"]);

    // The example has the card played on the turn that it names, and its deck winning.
    let tyrant = row(&summary, "headlines", &[("subject", "Tyrant")]);
    let game = sandbox.ok(&format!("replay out --game {}", tyrant["example_game"].as_str().unwrap()));
    let turn = game.split("\nTurn ").nth(number(&tyrant["example_turn"]) as usize).unwrap();
    assert!(turn.contains("plays Tyrant") && game.contains("ash wins"), "{game}");
    let page = sandbox.read("out/report.html");
    for (number, headline) in (1..).zip(&rows(&summary, "headlines")[..1]) {
        assert_holds(&page, &[&format!("games/{number}.html#turn={}", headline["example_turn"])]);
        assert_holds(&sandbox.read(&format!("out/games/{number}.html")), &[headline["example_game"].as_str().unwrap()]);
    }
}

#[test]
fn each_next_command_runs_as_printed() {
    let sandbox = planted();
    sandbox.write("my bot.toml", "policy = 'greedy'\n[weights.biomes]\nmaterial = 0.08");
    for run in [
        "run set --games 400 --bot 'my bot.toml' --with start_energy=40 --out 'my report' --force",
        "run biomes --games 1500 --bot greedy --decks blitz,tide --against bloom,quake --out 'my report' --force",
        "run skirmish --games 100 --bot random --with max_turns=150 --out 'my report' --force",
    ] {
        let printed = sandbox.ok(run);
        let summary: Value = serde_json::from_str(&sandbox.read("my report/summary.json")).unwrap();
        let on_screen = printed.lines().filter_map(|line| line.trim().strip_prefix("Next:")).map(|line| (line, "."));
        let stored = rows(&summary, "headlines").iter().map(|it| (it["next"].as_str().unwrap(), "my report"));
        assert!(stored.len() >= 2 && on_screen.clone().count() >= 2, "{printed}");
        for (line, folder) in on_screen.chain(stored) {
            let words = line.trim().strip_prefix("tiltlab ").unwrap();
            let words = if words.starts_with("replay") { words.into() } else { format!("{words} --dry-run") };
            let output = sandbox.command(&words).current_dir(sandbox.path(folder)).output().unwrap();
            assert!(output.status.success(), "{line}\n{}", String::from_utf8_lossy(&output.stderr));
        }
    }
}

#[test]
fn a_cards_decks_are_pooled_into_one_headline() {
    let sandbox = Sandbox::new();
    write_set(&sandbox, &["Boon,event,,,,,,,The opponent loses 25 energy."], &[0, 1, 2, 3].map(|deck| (deck, "Boon")));
    let summary = sandbox.json("run set --games 1000 --bot greedy");
    let found = |table| rows(&summary, table).iter().filter(|it| it["subject"].as_str().unwrap().ends_with("Boon"));
    assert_eq!((found("findings").count(), found("headlines").count()), (4, 1));
    let width = |it: &Value| number(&it["high"]) - number(&it["low"]);
    assert!(
        found("findings")
            .all(|finding| width(finding) > 1.7 * width(row(&summary, "headlines", &[("subject", "Boon")])))
    );
}

#[test]
fn a_planted_pair_is_found_and_a_strong_card_makes_none() {
    let run = |lock: &str| {
        let sandbox = Sandbox::new();
        let cards = ["Key,alien,lava,,3,4,2,,", &format!("Lock,alien,lava,,3,4,2,,\"{lock}\"")];
        write_set(&sandbox, &cards, &[(0, "Key"), (0, "Lock")]);
        sandbox.json("run set --decks ash,bay --games 12k --bot greedy")
    };
    let paired = run("At the end of your turn, if you control a Key, the opponent loses 50 energy.");
    let pair = &paired["card_pairs"][0];
    assert!(
        pair["card_a"] == "Key" && pair["card_b"] == "Lock" && number(&pair["low"]) > 0.0,
        "{}",
        paired["card_pairs"]
    );
    assert_eq!(row(&paired, "headlines", &[("subject", "Key + Lock")])["kind"], "good_pair");

    let alone = run("When this is played, the opponent loses 20 energy.");
    assert_eq!(row(&alone, "card_stats", &[("card", "Lock")])["verdict"], "strong");
    assert_eq!(alone["card_pairs"], Value::Array(Vec::new()));
}

#[test]
fn a_failed_gate_is_told_above_the_headlines() {
    let said = planted().expect(1, "run set --games 300 --bot greedy --require deck_score:ash=..55%");
    let (gate, headline) = (said.out.find("A gate fails").unwrap(), said.out.find("  1. ").unwrap());
    assert!(said.out.find("\nHeadlines").unwrap() < gate && gate < headline, "{}", said.out);
}
