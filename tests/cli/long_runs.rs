//! Interruptions, checkpoints and shards.

use std::process::{Child, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};
use tiltlab::{Deal, Seat};

use crate::sandbox::{Sandbox, assert_holds};

fn start(sandbox: &Sandbox, line: &str) -> Child {
    sandbox.command(line).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
}

fn wait_for_checkpoint(sandbox: &Sandbox, child: &mut Child) {
    while std::fs::read_dir(sandbox.path("out/checkpoint")).map_or(0, Iterator::count) == 0 {
        assert!(child.try_wait().unwrap().is_none(), "it ended before its first checkpoint");
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn a_command_killed_at_random_moments_resumes_to_the_same_bytes() {
    let mut rng = Deal::new(1, 0).bot_rng(Seat::new(0));
    for command in [
        "run biomes --bot random --second-opinion random --games 3000",
        "tune plain --deck ember --bot random --budget 60k",
        "train plain --budget 2500",
    ] {
        let sandbox = Sandbox::new();
        sandbox.ok(&format!("{command} --out whole"));
        let again = format!("{command} --threads 1 --out out --resume");
        for longest in [10, 40, 100, 1500, 1500, 1500] {
            let mut child = start(&sandbox, &again);
            std::thread::sleep(Duration::from_millis(rng.pick(longest) as u64));
            child.kill().and_then(|()| child.wait()).unwrap();
        }
        sandbox.ok(&again);
        assert_eq!(sandbox.read("out/summary.json"), sandbox.read("whole/summary.json"));
        let [resumed, whole] = ["out", "whole"].map(|out| std::fs::read(sandbox.path(out).join("trained.toml")).ok());
        assert!(resumed == whole && whole.is_some() == command.starts_with("train"));
    }
}

#[test]
fn ctrl_c_saves_a_partial_report_and_a_second_run_cannot_share_the_folder() {
    for (command, product) in [
        ("run plain --games 1e10", "matchups.csv"),
        ("tune plain --deck ember --budget 1e10", "ember.txt"),
        ("balance plain --budget 1e10", "patch.toml"),
        ("train plain --budget 1e10", "trained.toml"),
    ] {
        let sandbox = Sandbox::new();
        let mut child = start(&sandbox, &format!("{command} --threads 1 --out out"));
        wait_for_checkpoint(&sandbox, &mut child);
        let second = sandbox.run("run plain --games 5 --out out --force");
        kill_process(Pid::from_child(&child), Signal::INT).unwrap();
        assert_eq!((child.wait().unwrap().code(), second.code), (Some(130), 2));
        assert_holds(&second.err, &["another tiltlab is writing"]);
        assert_holds(&sandbox.read("out/summary.json"), &["\"partial\": true"]);
        assert!(sandbox.path("out").join(product).exists() && sandbox.path("out/checkpoint").exists());
    }
}

#[test]
fn merged_shards_are_the_whole_run() {
    let sandbox = Sandbox::new();
    for command in
        ["run biomes --games 50", "cards plain --games 20", "run skirmish --with players=3 --bot random --games 2"]
    {
        sandbox.ok(&format!("{command} --out whole --force"));
        (1..=3).for_each(|shard| _ = sandbox.ok(&format!("{command} --shard {shard}/3 --out s{shard} --force")));
        sandbox.ok("merge s3 s1 s2 --out merged --force");
        assert_eq!(sandbox.read("merged/summary.json"), sandbox.read("whole/summary.json"));
    }
    sandbox.ok("run skirmish --with players=3 --bot random --games 2 --seed 2 --shard 3/3 --out other");
    sandbox.refuses("merge s1 s3 --out bad", &["shard 2/3 is missing"]);
    sandbox.refuses("merge s1 s2 s3 s2 --out bad", &["shard 2/3 is given twice"]);
    sandbox.refuses("merge s1 s2 other --out bad", &["other does not match s1", "seed"]);
    sandbox.edit("s2/manifest.json", "\"engine\": ", "\"engine\": 99");
    sandbox.refuses("merge s1 s2 s3 --out bad", &["s2", "engine"]);
    assert!(!sandbox.path("bad").exists());
}

#[test]
fn a_closed_pipe_loses_nothing() {
    let sandbox = Sandbox::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let status =
        sandbox.command("run plain --games 100 --out out").stdout(writer.try_clone().unwrap()).stderr(writer).status();
    assert_eq!(status.unwrap().code(), Some(0));
    assert_eq!(sandbox.read("out/summary.json"), sandbox.ok("run plain --games 100 --json"));
}

/// A limit on the size of files fails a write as a full disk does.
#[test]
fn a_full_disk_loses_nothing() {
    let sandbox = Sandbox::new();
    let script = "trap '' XFSZ; ulimit -f 24; exec \"$0\" run plain --games 100 --out out";
    let mut shell = std::process::Command::new("sh");
    let output =
        shell.args(["-c", script, env!("CARGO_BIN_EXE_tiltlab")]).current_dir(sandbox.path("")).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert_holds(&String::from_utf8_lossy(&output.stderr), &["cannot write", "--resume"]);
    assert_holds(&String::from_utf8_lossy(&output.stdout), &["ember"]);
    assert!(!sandbox.path("out/summary.json").exists());
    assert_eq!(
        sandbox.ok("run plain --games 100 --out out --resume --json"),
        sandbox.ok("run plain --games 100 --json")
    );
}

#[test]
fn a_cluster_without_python_says_what_to_install() {
    let sandbox = Sandbox::new();
    let output =
        sandbox.command("run plain --cluster tcp://127.0.0.1:1").env("TILTLAB_PYTHON", "./no-python").output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert_holds(&String::from_utf8_lossy(&output.stderr), &["dask[distributed]"]);
}

#[test]
fn a_round_of_over_a_thousand_matchups_is_saved_whole() {
    let sandbox = Sandbox::new();
    for copy in 0..45 {
        sandbox.write(&format!("plain/copy{copy}.txt"), sandbox.read("plain/ember.txt"));
    }
    let command = "run plain --bot random --games 4";
    sandbox.ok(&format!("{command} --out whole"));
    (1..=2).for_each(|shard| _ = sandbox.ok(&format!("{command} --shard {shard}/2 --out s{shard}")));
    sandbox.ok("merge s1 s2 --out merged");
    assert!(sandbox.read("whole/matchups.csv").lines().count() > 1_000);
    assert_eq!(sandbox.read("merged/summary.json"), sandbox.read("whole/summary.json"));
}
