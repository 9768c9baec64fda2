//! Ctrl-C, hang-ups, and schedulers that signal every process.

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, ChildStderr, Command, Stdio};
use std::sync::Arc;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::external::sandbox_with_bot;
use crate::sandbox::{Sandbox, assert_holds};

/// Once its games have begun.
fn playing(mut command: Command) -> (Child, BufReader<ChildStderr>) {
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let mut said = BufReader::new(child.stderr.take().unwrap());
    assert!(said.by_ref().lines().any(|line| line.unwrap().starts_with("Playing")));
    (child, said)
}

fn interrupt((mut child, said): (Child, BufReader<ChildStderr>), signal: Signal) -> String {
    kill_process(Pid::from_child(&child), signal).unwrap();
    let said = std::io::read_to_string(said).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130), "{said}");
    said
}

#[test]
fn ctrl_c_is_answered_at_once_and_drops_the_games_in_hand() {
    let sandbox = sandbox_with_bot("sleep 600 & wait");
    // Each would think for minutes over one decision.
    for bot in ["mcts:iterations=1000000", "expert:lines=1000000:margin=1", "bot.toml:time_limit=600"] {
        let run = playing(sandbox.command(&format!("run biomes --bot {bot}")));
        std::thread::sleep(Duration::from_millis(200));
        assert_holds(&interrupt(run, Signal::INT), &["Stopping", "--resume"]);
    }
}

#[test]
fn a_hang_up_stops_a_run_unless_it_is_ignored() {
    let (sandbox, line) = (Sandbox::new(), "run plain --bot random --games 1e9 --threads 1");
    // A signal that we catch is the default in our children, even if the tests run under nohup.
    signal_hook::flag::register(signal_hook::consts::SIGHUP, Arc::new(false.into())).unwrap();
    interrupt(playing(sandbox.command(line)), Signal::HUP);

    let mut in_background = Command::new("sh");
    let ignoring_ctrl_c = format!("trap '' INT; exec \"$0\" {line} --out background");
    in_background.args(["-c", &ignoring_ctrl_c, env!("CARGO_BIN_EXE_tiltlab")]).current_dir(sandbox.path(""));
    interrupt(playing(in_background), Signal::HUP);

    let mut nohup = Command::new("nohup");
    nohup.arg(env!("CARGO_BIN_EXE_tiltlab")).args(line.split(' ')).current_dir(sandbox.path("")).stdin(Stdio::null());
    let mut run = playing(nohup);
    kill_process(Pid::from_child(&run.0), Signal::HUP).unwrap();
    while !sandbox.path("reports/0002/checkpoint/round.json").exists() {
        std::thread::sleep(Duration::from_millis(10));
    }
    std::thread::sleep(Duration::from_millis(300));
    assert!(run.0.try_wait().unwrap().is_none());
    interrupt(run, Signal::TERM);
}

#[test]
fn a_bot_that_gets_the_signal_first_is_no_failure() {
    let sandbox = sandbox_with_bot(r#"touch asked; echo '{"choice": 0}'"#);
    let run = playing(sandbox.command("run plain --bot bot.toml --games 1e6 --threads 1 --out R"));
    while !sandbox.path("asked").exists() {
        std::thread::sleep(Duration::from_millis(10));
    }
    kill_process(Pid::from_raw(sandbox.read("pids").trim().parse().unwrap()).unwrap(), Signal::TERM).unwrap();
    std::thread::sleep(Duration::from_millis(150));
    interrupt(run, Signal::TERM);
    assert_holds(&sandbox.read("R/summary.json"), &["\"partial\": true"]);
}
