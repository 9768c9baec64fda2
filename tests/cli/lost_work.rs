//! What `--force` and the names of files must never cost.

use std::collections::BTreeMap;
use std::process::Stdio;
use std::time::Duration;

use crate::sandbox::{Sandbox, assert_holds, rows};

const QUICK: &str = "--bot random --games 20";

/// Those of the report's files that the manifest lists, and itself.
fn report(sandbox: &Sandbox, folder: &str) -> BTreeMap<String, String> {
    let manifest = serde_json::from_str(&sandbox.read(&format!("{folder}/manifest.json"))).unwrap();
    let names = rows(&manifest, "files").iter().map(|name| name.as_str().unwrap()).chain(["manifest.json"]);
    names.map(|name| (name.into(), sandbox.read(&format!("{folder}/{name}")))).collect()
}

#[test]
fn the_old_report_stays_whole_until_the_new_one_is_complete() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("run plain {QUICK} --per-game --out R"));
    sandbox.write("R/mine.txt", "my notes");
    sandbox.write("gone.toml", "policy = 'external'\ncommand = ['./no-such-program']");
    let old = report(&sandbox, "R");
    sandbox.refuses("run plain --bot gone.toml --out R --force", &["could not be started"]);
    assert!(report(&sandbox, "R") == old && !sandbox.path("R/.next").exists());

    let long = "run plain --bot random --games 150k --threads 1 --out R";
    let mut child =
        sandbox.command(&format!("{long} --force")).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    while !sandbox.path("R/.next/checkpoint/round.json").exists() {
        assert!(child.try_wait().unwrap().is_none(), "it ended before its first checkpoint");
        std::thread::sleep(Duration::from_millis(5));
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(report(&sandbox, "R") == old);
    assert_holds(
        &sandbox.expect(0, &format!("run plain {QUICK} --per-game --out R --resume")).err,
        &["complete already"],
    );

    let resumed = sandbox.expect(0, &format!("{long} --resume"));
    assert!(!resumed.err.contains("Played 150,000") && !format!("{}{}", resumed.out, resumed.err).contains(".next"));
    assert_holds(&report(&sandbox, "R")["summary.json"], &["\"games\": 150000"]);
    assert!(!sandbox.path("R/.next").exists() && !sandbox.path("R/games.csv").exists());
    assert_eq!(sandbox.read("R/mine.txt"), "my notes");
}

#[test]
fn a_replacement_that_was_cut_short_in_its_last_moves_is_finished_by_the_next_command() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("run plain {QUICK} --out R"));
    sandbox.ok(&format!("run plain {QUICK} --seed 2 --out new"));
    sandbox.copy(&sandbox.path("new"), "R/.next");
    std::fs::rename(sandbox.path("R/.next/decks.csv"), sandbox.path("R/decks.csv")).unwrap();
    sandbox.ok(&format!("run plain {QUICK} --seed 2 --out R --resume"));
    assert!(report(&sandbox, "R") == report(&sandbox, "new"));
}

#[test]
fn force_never_removes_what_the_command_reads() {
    let sandbox = Sandbox::new();
    sandbox.run("balance plain --bot random --second-opinion none --budget 4000 --out B");
    sandbox.ok(&format!("run plain {QUICK} --out R"));
    let before = [report(&sandbox, "B"), report(&sandbox, "R")];
    for command in [
        "run B/set --out B",
        "run plain --with @B/patch.toml --out B/../B",
        "run plain --bot R/inputs/bots/1-random.toml --out R",
        "tune plain --deck ember --pool R/inputs/tide.txt --out R",
        "compare R plain --out R",
        "compare plain R/inputs --out R",
    ] {
        sandbox.refuses(&format!("{command} --force"), &["would remove", "another --out"]);
    }
    sandbox.refuses("replay R --game ember:tide:0 --out R/summary.json --force", &["is read from"]);
    assert!([report(&sandbox, "B"), report(&sandbox, "R")] == before);
}

#[test]
fn every_name_of_a_deck_comes_back_from_the_files_that_hold_it() {
    let sandbox = Sandbox::new();
    sandbox.refuses("tune plain --deck Notes", &["no set would read it"]);
    for (old, new) in [("ember", "=sum"), ("tide", "aux")] {
        std::fs::rename(sandbox.path(&format!("plain/{old}.txt")), sandbox.path(&format!("plain/{new}.txt"))).unwrap();
    }
    sandbox.ok(&format!("run plain {QUICK} --out R"));
    assert!(report(&sandbox, "R").contains_key("inputs/%61ux.txt"));
    let endings = sandbox.read("R/endings.csv");
    let id = endings.split([',', '\n']).find(|cell| cell.starts_with("'=sum:aux:")).unwrap();
    let replayed = sandbox.command("replay R --game").arg(id).output().unwrap();
    assert_holds(&String::from_utf8_lossy(&replayed.stdout), &["aux is dealt"]);
}

#[test]
fn a_git_path_that_means_two_different_sets_says_so() {
    let sandbox = Sandbox::new();
    sandbox.copy(&sandbox.path("plain"), "drafts/plain");
    sandbox.write("drafts/plain/rules.toml", "game = 'biomes'\nstart_energy = 33");
    for line in ["init -q", "add .", "-c user.name=t -c user.email=t@example.com commit -qm sets"] {
        assert!(
            std::process::Command::new("git")
                .args(line.split(' '))
                .current_dir(sandbox.path(""))
                .status()
                .unwrap()
                .success()
        );
    }
    let check = |folder: &str, path: &str| {
        let output =
            sandbox.command(&format!("check git:HEAD:{path}")).current_dir(sandbox.path(folder)).output().unwrap();
        (
            String::from_utf8_lossy(&output.stdout).contains("33"),
            String::from_utf8_lossy(&output.stderr).contains("at its top"),
        )
    };
    assert_eq!(
        [check("drafts", "plain"), check("drafts", "./plain"), check("", "plain")],
        [(true, true), (true, false), (false, false)]
    );
}
