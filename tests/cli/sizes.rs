//! What multiplies is refused before it is built.

use std::process::Command;

use crate::sandbox::{Sandbox, assert_holds};

/// With 1 GB of data and 5 s of the processor, beyond which the system ends it.
fn under_caps(sandbox: &Sandbox, line: &str) -> (Option<i32>, String) {
    let script = format!("ulimit -d 1000000; ulimit -t 5; exec \"$0\" {line}");
    let output = Command::new("sh")
        .args(["-c", &script, env!("CARGO_BIN_EXE_tiltlab")])
        .current_dir(sandbox.path(""))
        .output()
        .unwrap();
    (output.status.code(), String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned())
}

#[test]
fn too_many_versions_decks_tables_or_shards_are_refused_quickly() {
    let sandbox = Sandbox::new();
    sandbox.copy(&sandbox.path("plain"), "many");
    sandbox.ok("init skirmish teams");
    for number in 0..1_500 {
        sandbox.write(&format!("many/{number}.txt"), sandbox.read("plain/ember.txt"));
        sandbox.write(&format!("teams/{number}.txt"), sandbox.read("teams/legion.txt"));
    }
    let bots = ["random"; 400].join(",");
    for (line, wanted) in [
        ("sweep plain --vary start_energy=1..1000 --vary material_goal=1..1000", "1,000,000 versions of this set"),
        ("sweep many --decks ember,tide --vary start_energy=1..1000", "versions of this set"),
        ("run many", "1,127,251 matchups"),
        ("cards many", "matchups"),
        ("balance many", "matchups"),
        ("tune many --deck ember", "matchups"),
        ("train many", "matchups"),
        ("odds teams", "matchups"),
        ("run teams --with players=4", "matchups"),
        (&format!("ladder biomes --bots {bots}"), "versions of matchups"),
        ("run plain --shard 1/99999999999", "--shard"),
    ] {
        let (code, said) = under_caps(&sandbox, &format!("{line} --dry-run"));
        assert_eq!(code, Some(2), "{line}\n{said}");
        assert_holds(&said, &[wanted]);
    }
}

#[test]
fn a_dry_run_on_thousands_of_cards_counts_without_building() {
    let sandbox = Sandbox::new();
    let figures = (0..4_900).map(|number| format!("Figure {number},figure,{},{},\n", 1 + number % 7, 1 + number % 5));
    let bases = (0..100).map(|number| format!("Base {number},base,,,Survive 50 turns.\n"));
    sandbox
        .write("set/cards.csv", "name,kind,combat,roll,win\n".to_owned() + &figures.chain(bases).collect::<String>());
    sandbox.write("set/rules.toml", "game = 'skirmish'");
    let (code, said) = under_caps(&sandbox, "cards set --decks random:60 --games 10 --dry-run");
    assert!(code == Some(0) && said.contains("This would play 10,800 games."), "{code:?} {said}");
}
