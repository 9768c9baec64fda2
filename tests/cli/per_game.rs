//! `games.csv`.

use std::collections::HashMap;
use std::process::Stdio;
use std::time::Duration;

use crate::sandbox::{Sandbox, number, rows};

fn read(sandbox: &Sandbox, file: &str) -> Vec<HashMap<String, String>> {
    csv::Reader::from_reader(sandbox.read(file).as_bytes()).deserialize().map(Result::unwrap).collect()
}

#[test]
fn the_rows_add_up_to_the_report_and_agree_with_the_replays() {
    let sandbox = Sandbox::new();
    let summary = sandbox.json("run biomes --decks blitz,bloom,tide --games 60 --per-game --out out");
    let games = read(&sandbox, "out/games.csv");
    assert_eq!(games.len(), 180);
    for (matchup, games) in rows(&summary, "matchups").iter().zip(games.chunks(60)) {
        let count = |test: &dyn Fn(&HashMap<String, String>) -> bool| games.iter().filter(|game| test(game)).count();
        assert_eq!(matchup["wins_a"], count(&|game| matchup["deck_a"] == game["winner"] && game["result"] == "a"));
        assert_eq!(matchup["first_player_wins"], count(&|game| game["winner"] == game["first_player"]));
        let turns: f64 = games.iter().map(|game| game["turns"].parse::<f64>().unwrap()).sum();
        assert!((turns / 60.0 - number(&matchup["mean_turns"])).abs() < 1e-5);
    }
    let game = &games[61];
    assert_eq!((game["id"].as_str(), game["first_player"].as_str()), ("blitz:tide:1", "tide"));
    let replay = sandbox.ok("replay out --game blitz:tide:1 --format jsonl");
    let last: serde_json::Value = serde_json::from_str(replay.lines().last().unwrap()).unwrap();
    for (seat, side) in ["b", "a"].into_iter().enumerate() {
        for total in ["energy", "material"] {
            assert_eq!(last["state"]["players"][seat][total].to_string(), game[&format!("{total}_{side}")]);
        }
    }

    sandbox.ok("run skirmish --with players=3 --bots random,greedy --games 2 --per-game --out three");
    let games = read(&sandbox, "three/games.csv");
    assert!(games.len() == 24 && games[23]["bot"] == "greedy" && games[0].contains_key("knock_outs_c"));
    sandbox.ok("run plain --games 2 --out three --force");
    assert!(!sandbox.path("three/games.csv").exists());
}

#[test]
fn the_file_is_the_same_on_any_threads_from_shards_and_after_kills() {
    let (sandbox, run) = (Sandbox::new(), "run biomes --decks blitz,bloom,tide --bot random --games 12k --per-game");
    sandbox.ok(&format!("{run} --threads 3 --out whole"));
    let whole = sandbox.read("whole/games.csv");
    for shard in 1..=2 {
        sandbox.ok(&format!("{run} --shard {shard}/2 --out shard-{shard}"));
    }
    sandbox.ok("merge shard-2 shard-1 --out merged");
    assert!(sandbox.read("merged/games.csv") == whole);

    let resume = format!("{run} --threads 1 --out killed --resume");
    for wait in [300, 800] {
        let mut child = sandbox.command(&resume).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        std::thread::sleep(Duration::from_millis(wait));
        _ = child.kill();
        child.wait().unwrap();
    }
    sandbox.ok(&resume);
    assert!(sandbox.read("killed/games.csv") == whole);
}
