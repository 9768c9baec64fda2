//! Reports, checkpoints and shards that someone else has sent.

use std::collections::BTreeMap;
use std::os::unix::fs::symlink;
use std::panic::{AssertUnwindSafe, catch_unwind};

use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use tiltlab::results::GameId;
use tiltlab::{App, Compare, Context, SetSource};

use crate::external::sandbox_with_bot;
use crate::sandbox::{Sandbox, assert_holds, rows};

fn json_in(sandbox: &Sandbox, file: &str) -> Value {
    serde_json::from_str(&sandbox.read(file)).unwrap()
}

/// Writes a file of a report, and mends the digest as its sender could.
fn forge(sandbox: &Sandbox, folder: &str, file: &str, text: &str) {
    sandbox.write(&format!("{folder}/{file}"), text);
    if !file.starts_with("inputs/") {
        return;
    }
    let (mut manifest, mut hash) = (json_in(sandbox, &format!("{folder}/manifest.json")), Sha256::new());
    let mut names: Vec<&str> =
        rows(&manifest, "files").iter().filter_map(Value::as_str).filter(|name| name.starts_with("inputs/")).collect();
    names.sort();
    names.iter().for_each(|name| hash.update(format!("{name}{}", sandbox.read(&format!("{folder}/{name}")))));
    manifest["inputs_sha256"] = hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect::<String>().into();
    sandbox.write(&format!("{folder}/manifest.json"), manifest.to_string());
}

#[test]
fn a_stored_bot_is_started_only_if_the_command_line_allows_it() {
    let sandbox = sandbox_with_bot(r#"echo '{"choice": 1}'"#);
    let summary = sandbox.json("run plain --bot bot.toml --games 30 --threads 1 --out R");
    sandbox.ok("run plain --bot bot.toml --games 4 --shard 1/1 --out S");
    let example = rows(&summary, "endings").iter().find_map(|row| row["example_game"].as_str()).unwrap();
    let recorded = sandbox.read("R/bot-choices.json");
    let other =
        (0..30).map(|index| format!("ember:tide:{index}")).find(|id| !recorded.contains(&format!("\"{id} "))).unwrap();
    std::fs::remove_file(sandbox.path("pids")).unwrap();

    let without_the_bot = sandbox.ok(&format!("replay R --game {example}"));
    sandbox.ok("merge S --out M");
    for command in [format!("replay R --game {other}"), "compare R plain --games 4".into()] {
        sandbox.refuses(&command, &["`sh bot.sh`", "--run-stored-bots"]);
    }
    assert!(!sandbox.path("pids").exists());

    sandbox.ok(&format!("replay R --game {other} --run-stored-bots"));
    assert_ne!(sandbox.run("compare R plain --games 4 --run-stored-bots").code, 2);
    sandbox.write("R/bot-choices.json", "{}");
    assert_eq!(sandbox.ok(&format!("replay R --game {example} --run-stored-bots")), without_the_bot);
}

#[test]
fn no_path_in_a_report_leads_outside_it() {
    let sandbox = Sandbox::new();
    sandbox.write("home/precious", "mine");
    let run = "run plain --bot random --games 9 --out R";
    sandbox.ok(run);
    let (mut manifest, rules) = (json_in(&sandbox, "R/manifest.json"), sandbox.read("R/inputs/rules.toml"));
    manifest["files"]
        .as_array_mut()
        .unwrap()
        .extend(["inputs/../../home/precious".into(), json!(sandbox.path("home/precious"))]);
    sandbox.write("R/manifest.json", manifest.to_string());
    sandbox.ok(&format!("{run} --force"));

    forge(&sandbox, "R", "inputs/rules.toml", &format!("sheet = '../../plain/cards.csv'\n{rules}"));
    sandbox.refuses("replay R --game ember:tide:0", &["no such file"]);
    manifest["files"] = json!(["door/precious"]);
    sandbox.write("R/manifest.json", manifest.to_string());
    std::fs::create_dir(sandbox.path("R/checkpoint")).unwrap();
    for (link, target) in [("R/door", "home"), ("R/checkpoint/rounds.jsonl", "home/precious")] {
        symlink(sandbox.path(target), sandbox.path(link)).unwrap();
        sandbox.refuses(&format!("{run} --force"), &[link, "is a link"]);
        std::fs::remove_file(sandbox.path(link)).unwrap();
    }
    assert_eq!(sandbox.read("home/precious"), "mine");

    std::fs::remove_file(sandbox.path("R/inputs/job.json"))
        .and_then(|()| symlink("/dev/zero", sandbox.path("R/inputs/job.json")))
        .unwrap();
    manifest["files"] = json!(["inputs/job.json"]);
    sandbox.write("R/manifest.json", manifest.to_string());
    sandbox.refuses("replay R --game ember:tide:0", &["not those that the report was made from"]);
}

#[test]
fn a_stored_bot_is_held_to_the_limits_of_a_bot_file() {
    let sandbox = Sandbox::new();
    sandbox.ok("run plain --bot mcts:iterations=2 --games 2 --out R");
    let job = sandbox.read("R/inputs/job.json");
    forge(&sandbox, "R", "inputs/job.json", &job.replace("\"iterations\": 2", "\"iterations\": 4000000000"));
    assert_holds(&sandbox.expect(2, "replay R --game ember:tide:0").err, &["job.json", "iterations"]);
}

/// The pointer to one of each kind of value: those that differ only in their place in a long list are of one kind.
fn kinds_of_value(value: &Value, (pointer, kind): (String, String), found: &mut BTreeMap<String, String>) {
    let parts: Vec<(String, &Value)> = match value {
        Value::Array(items) => items.iter().enumerate().map(|(place, item)| (place.to_string(), item)).collect(),
        Value::Object(fields) => fields.iter().map(|(key, field)| (key.replace('/', "~1"), field)).collect(),
        _ => Vec::new(),
    };
    for (step, part) in &parts {
        let kind = format!("{kind}/{}", if value.is_array() && parts.len() > 3 { "*" } else { step });
        kinds_of_value(part, (format!("{pointer}/{step}"), kind), found);
    }
    found.entry(kind).or_insert(pointer);
}

fn distortions(value: &Value) -> Vec<Value> {
    match value {
        Value::Number(_) => vec![json!(0), json!(99), json!(u64::MAX)],
        Value::String(text) => vec![json!(text.to_uppercase() + " ")],
        Value::Array(items) => vec![json!([]), [&items[..], &items[..]].concat().into()],
        _ => Vec::new(),
    }
}

#[test]
fn no_count_or_name_in_a_report_or_a_shard_brings_the_program_down() {
    let (sandbox, app, context) = (Sandbox::new(), App::with_built_in_games(), Context::default().threads(1));
    sandbox.ok("run plain --bot random --feel --games 120 --shard 1/1 --out S");
    sandbox.ok("cards plain --bot random --games 2 --decks ember --shard 1/1 --out C");
    sandbox.ok("merge S --out R");
    let merge = |folder: &str| drop(app.merge(&[sandbox.path(folder)], &context));
    let replay = |_: &str| drop(app.replay(sandbox.path("R"), &GameId::new("ember:tide", 1), &[], &context));
    let compare = |_: &str| {
        let old = app.open_source(&SetSource::of_report(sandbox.path("R")));
        drop(old.and_then(|old| app.compare(&old, Compare::new(&old).games(4), &context)));
    };
    type Reader<'a> = &'a dyn Fn(&str);
    let cases: [(&str, &str, &str, Reader); 7] = [
        ("S", "manifest.json", "/shard", &merge),
        ("S", "inputs/job.json", "", &merge),
        ("S", "checkpoint/rounds.jsonl", "", &merge),
        ("C", "checkpoint/rounds.jsonl", "/0/tally/pairs", &merge),
        ("R", "manifest.json", "/matchups", &replay),
        ("R", "inputs/job.json", "", &replay),
        ("R", "summary.json", "/counts", &compare),
    ];
    let mut falls = Vec::new();
    for (folder, file, part, read) in cases {
        let (sound, mut pointers) = (json_in(&sandbox, &format!("{folder}/{file}")), BTreeMap::new());
        kinds_of_value(sound.pointer(part).unwrap(), (part.into(), String::new()), &mut pointers);
        assert!(pointers.len() > 2);
        for pointer in pointers.values() {
            for distortion in distortions(sound.pointer(pointer).unwrap()) {
                let mut forged = sound.clone();
                *forged.pointer_mut(pointer).unwrap() = distortion.clone();
                forge(&sandbox, folder, file, &format!("{forged}\n"));
                let has_fallen = catch_unwind(AssertUnwindSafe(|| read(folder))).is_err();
                falls.extend(has_fallen.then(|| format!("{folder}/{file} {pointer} = {:.30}", distortion.to_string())));
            }
        }
        forge(&sandbox, folder, file, &format!("{sound}\n"));
    }
    assert_eq!(falls, [""; 0]);
}
