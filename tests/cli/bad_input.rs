//! Bad input gets exit 2, every problem at once, and no report.

use crate::sandbox::{Sandbox, assert_holds};

#[test]
fn every_problem_is_shown_at_once_with_its_place() {
    let sandbox = Sandbox::new();
    sandbox.write("plain/rules.toml", "game = 'biomes'\nstart_enrgy = 40\nstacks_per_zone = 9\n");
    sandbox.edit("plain/cards.csv", "No effect.", "Drew 2 cards.");
    sandbox.edit("plain/cards.csv", "Reef,biome,ocean,4", "Reef,biome,ocean,four");
    sandbox.edit("plain/ember.txt", "4 Caldera", "4 Caldra");
    sandbox.edit("plain/tide.txt", "4 Dune", "5 Dune");
    let places = ["rules.toml:2", "rules.toml:3", "cards.csv:9", "cards.csv:24", "ember.txt:5", "tide.txt"];
    for command in ["check plain", "run plain --out out"] {
        sandbox.refuses(command, &places);
        sandbox.refuses(command, &["did you mean `start_energy`", "did you mean `Caldera`", "draw 2 cards", "Dune"]);
    }
    assert!(!sandbox.path("out").exists() && !sandbox.path("reports").exists());
}

#[test]
fn a_wrong_flag_is_named_with_a_remedy() {
    let sandbox = Sandbox::new();
    for (command, wanted) in [
        ("run biome", "did you mean `biomes`"),
        ("run plain --decks embr", "did you mean `ember`"),
        ("run plain --bot gredy", "did you mean `greedy`"),
        ("run plain --bot mcts:iteration=5", "did you mean `iterations`"),
        ("run plain --with Reef.resorces=2", "did you mean `resources`"),
        ("run plain --with tide/Reef=9", "Reef"),
        ("run plain --with @nowhere.toml", "nowhere.toml"),
        ("run plain --games 0", "--games"),
        ("run plain --shard 3/2", "--shard"),
        ("run plain --resume", "--out"),
        ("compare plain --shard 1/2", "cannot be split into shards"),
        ("compare plain skirmish", "one set is of biomes"),
        ("odds plain", "biomes"),
        ("sweep plain --vary start_energy=9..1", "9..1"),
        ("replay plain --game a:b:1", "plain"),
        ("init biomes plain", "exists already"),
    ] {
        sandbox.refuses(command, &[wanted]);
    }
    assert!(!sandbox.path("reports").exists());
}

#[test]
fn input_beyond_a_limit_is_refused() {
    let sheet = Sandbox::new().read("plain/cards.csv");
    let nested = "If you have less material than the opponent, ".repeat(200);
    for (file, content, wanted) in [
        ("cards.csv", "x".repeat(33 << 20), "32 MB"),
        ("cards.csv", sheet.clone() + &"a,b\n".repeat(100_001), "rows"),
        ("cards.csv", sheet.replace("No effect.", &"x".repeat(10_001)), "characters"),
        ("cards.csv", sheet.replace("No effect.", &format!("\"{nested}draw 1 card.\"")), "cards.csv:24"),
        ("cards.csv", sheet.replace("No effect.", "Draw 99999999999999999999 cards."), "999"),
        ("ember.txt", "99999999999999999999 Reef".into(), "limited to"),
        ("rules.toml", format!("game = 'biomes'\nx = {}", "[".repeat(100_000)), "rules.toml:2"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write(&format!("plain/{file}"), content);
        sandbox.refuses("check plain", &[wanted]);
    }
}

#[test]
fn nothing_is_replaced_unasked() {
    let sandbox = Sandbox::new();
    sandbox.ok("run plain --games 10 --out out");
    let first = sandbox.read("out/summary.json");
    sandbox.refuses("run plain --games 20 --out out", &["holds an earlier report", "--force"]);
    sandbox.refuses("run plain --games 20 --out out --resume", &["cannot resume"]);
    sandbox.refuses("run plain --games 20 --out plain --force", &["not a report"]);
    sandbox.refuses("run plain --games 1e9 --out plain/cards.csv/out", &["cannot write"]);
    sandbox.refuses("replay out --game ember:tide:0 --out plain/tide.txt", &["--force"]);
    assert_eq!(sandbox.read("out/summary.json"), first);

    sandbox.write("out/notes.md", "mine");
    sandbox.ok("odds skirmish --out out --force");
    assert!(sandbox.read("out/notes.md") == "mine" && !sandbox.path("out/matchups.csv").exists());
    ["reports/0001", "reports/0002"]
        .iter()
        .for_each(|folder| assert_holds(&sandbox.expect(0, "run plain --games 10").err, &[folder]));
}

#[test]
fn every_command_has_help_with_an_example() {
    let sandbox = Sandbox::new();
    for command in
        "init check run cards odds ladder compare sweep rulings tune balance train replay merge bench completions"
            .split(' ')
    {
        assert_holds(&sandbox.ok(&format!("{command} --help")), &["Example", &format!("tiltlab {command} ")]);
    }
    assert_holds(&sandbox.ok("completions bash"), &["rulings", "--max-swaps", "mcts-strong"]);
}

#[test]
fn a_faulty_set_does_not_hide_faulty_flags() {
    let sandbox = Sandbox::new();
    for command in ["run", "compare"] {
        let said = sandbox.expect(2, &format!("{command} plain --decks embr --bot gredy --with start_enrgy=1")).err;
        for remedy in ["`ember`", "`greedy`", "`start_energy`"] {
            assert_eq!(said.matches(&format!("did you mean {remedy}")).count(), 1, "{said}");
        }
    }
}
