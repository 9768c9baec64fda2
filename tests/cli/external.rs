//! Bots in other programs. These are shell scripts, so that the tests need no Python.

use crate::sandbox::{Sandbox, number};

const GREETING: &str = r#"echo $$ >> pids; read line; echo '{"protocol": 1}'"#;

pub fn sandbox_with_bot(on_choose: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let script = format!("{GREETING}\nwhile read -r line; do case $line in *'\"choose\"'*) {on_choose};; esac; done");
    sandbox.write("bot.sh", script);
    sandbox.write("bot.toml", "policy = 'external'\ncommand = ['sh', 'bot.sh']\ntime_limit = 2");
    sandbox
}

/// Ended, though perhaps not yet reaped by whoever adopted it.
pub fn assert_none_is_left(sandbox: &Sandbox) {
    for pid in sandbox.read("pids").lines() {
        let output = std::process::Command::new("ps").args(["-o", "stat=", "-p", pid]).output().unwrap();
        assert!(matches!(output.stdout.trim_ascii(), [] | [b'Z', ..]), "process {pid} is still there");
    }
}

#[test]
fn each_worker_keeps_one_process_for_all_its_games() {
    let sandbox = sandbox_with_bot(r#"echo '{"choice": 0}'"#);
    let summary = sandbox.json("ladder plain --bots bot.toml,greedy --games 12 --threads 2");
    assert_eq!(summary["ladder"][0]["score_a"], 0.0, "a bot that only ends its turn loses");
    assert!(sandbox.read("pids").lines().count() <= 2);
    assert_none_is_left(&sandbox);
}

#[test]
fn a_bot_is_never_sent_the_opponents_hand() {
    let sandbox = sandbox_with_bot(r#"printf '%s\n' "$line" >> heard; echo '{"choice": 0}'"#);
    sandbox.ok("run plain --bot bot.toml --games 1 --threads 1 --with max_turns=1");
    let heard = sandbox.read("heard");
    let message: serde_json::Value = serde_json::from_str(heard.lines().next().unwrap()).unwrap();
    let hands = [0, 1].map(|seat| &message["view"]["players"][seat]);
    assert_eq!(hands.map(|player| player["hand"].as_array().unwrap().len()), [10, 0]);
    assert_eq!(number(&hands[1]["hand_size"]), 10.0);
}

#[test]
fn a_failing_bot_stops_the_run_with_its_game_and_its_last_words() {
    for (failure, wanted) in [
        ("exit 7", "exit status: 7"),
        ("sleep 600 & echo $! >> pids; wait", "no answer within 2s"),
        (r#"echo '{"choice": 9999}'"#, "a legal answer is"),
        ("echo thinking", "not JSON"),
    ] {
        let sandbox = sandbox_with_bot(&format!("echo 'my last words' >&2; {failure}"));
        sandbox.refuses("run plain --bot bot.toml --games 1 --out out", &["ember:tide:0", "my last words", wanted]);
        assert!(!sandbox.path("out").exists());
        assert_none_is_left(&sandbox);
    }
}

#[test]
fn a_second_answer_is_an_error_however_late_it_comes() {
    let once = r#"[ -e done ] || { touch done; sleep 0.05; echo '{"choice": 0}'; }"#;
    for extra in [r#"echo '{"choice": 0}'"#, once] {
        let sandbox = sandbox_with_bot(&format!(r#"echo '{{"choice": 0}}'; {extra}"#));
        sandbox.refuses("run plain --bot bot.toml --games 1 --threads 1", &["unasked", "one answer"]);
    }
}
