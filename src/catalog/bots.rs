//! Reads bots from their files and from `NAME:KEY=VALUE`.
//!
//! A bot is made in layers, each over the last: the greedy bot's weights, the built-in file of its policy, its own
//! file, and the settings after its name. Within a file, a game's own table goes over the top level.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use crate::input::names::{heading_key, key, suggestion};
use crate::input::{Entry, Kind, Located, Origin, Problems, read_file, read_toml};
use crate::policy::{Algorithm, Bot, MctsSettings, Program, Rollout};

static BOTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/bots");

/// It needs Python and its script on disk, so it is run by its path.
const EXAMPLE: &str = "example";
const POLICIES: &[&str] = &["random", "greedy", "mcts", "external"];
const MCTS_KEYS: &[&str] = &["iterations", "exploration", "rollout", "depth", "temperature", "scale"];
const EXTERNAL_KEYS: &[&str] = &["command", "time_limit"];
const MOST_ITERATIONS: i64 = 1_000_000;
const USUAL_TIME_LIMIT: f64 = 10.0;

pub(crate) fn built_in_bots() -> impl Iterator<Item = &'static str> {
    BOTS.files().filter_map(|file| file.path().to_str()?.strip_suffix(".toml")).filter(|name| *name != EXAMPLE)
}

fn built_in(name: &str, problems: &mut Problems) -> Option<Vec<Entry>> {
    let name = built_in_bots().find(|known| *known == key(name))?;
    let path = format!("{name}.toml");
    read_toml(BOTS.get_file(&path)?.contents(), &Origin::file(format!("bots/{path}")), problems)
}

#[derive(Default)]
struct Layers {
    settings: BTreeMap<String, Entry>,
    weights: BTreeMap<String, Entry>,
}

impl Layers {
    fn add(&mut self, mut entries: Vec<Entry>, game: &str, problems: &mut Problems) {
        entries.sort_by_key(|entry| entry.path.len());
        for entry in entries {
            let path: Vec<String> = entry.path.iter().map(|part| key(part).replace([' ', '-'], "_")).collect();
            let (layer, for_game, name) = match &path.iter().map(String::as_str).collect::<Vec<_>>()[..] {
                [name] => (&mut self.settings, game, name.to_string()),
                ["weights", name] => (&mut self.weights, game, name.to_string()),
                ["weights", game, name] | [game, "weights", name] => (&mut self.weights, *game, name.to_string()),
                [game, .., name] => (&mut self.settings, *game, name.to_string()),
                [] => continue,
            };
            if for_game == game {
                layer.insert(name, entry);
            } else if super::kit_named(for_game).is_none() {
                problems.unknown(&entry.key_origin, "table", for_game, super::games().chain(["weights"]));
            }
        }
    }

    fn read(&self, name: &str, kind: Kind, problems: &mut Problems) -> Option<String> {
        Some(kind.read(name, self.settings.get(name)?.single(problems)?, problems)?.text)
    }

    fn mcts(&self, problems: &mut Problems) -> Option<MctsSettings> {
        let iterations = self.read("iterations", Kind::Number(1, MOST_ITERATIONS), problems);
        let depth = self.read("depth", Kind::Number(0, 10_000), problems);
        let rollout = self.read("rollout", Kind::Choice(&["random", "greedy"]), problems);
        let [exploration, temperature, scale] = [("exploration", 0.0), ("temperature", 0.0), ("scale", 0.001)]
            .map(|(name, least)| decimal(self.settings.get(name)?, least, problems).map(|number| number as f32));
        Some(MctsSettings {
            iterations: iterations?.parse().ok()?,
            exploration: exploration?,
            rollout: if rollout? == "greedy" { Rollout::Greedy } else { Rollout::Random },
            depth: depth?.parse().ok()?,
            temperature: temperature?,
            scale: scale?,
        })
    }

    fn program(&self, folder: PathBuf, origin: &Origin, problems: &mut Problems) -> Option<Program> {
        let time_limit =
            self.settings.get("time_limit").map_or(Some(USUAL_TIME_LIMIT), |entry| decimal(entry, 0.001, problems));
        let command: Vec<String> = match self.settings.get("command") {
            Some(entry) if entry.is_list => entry.values.iter().map(|word| word.text.clone()).collect(),
            entry => entry.iter().flat_map(|entry| entry.values[0].text.split_whitespace()).map(String::from).collect(),
        };
        if command.is_empty() {
            problems
                .error(origin, "an external bot needs a command")
                .advise("add `command = [\"python3\", \"my_bot.py\"]`");
        }
        Some(Program { command, folder, time_limit: time_limit? })
    }
}

fn decimal(entry: &Entry, least: f64, problems: &mut Problems) -> Option<f64> {
    const MOST: f64 = 100_000.0;
    let value = entry.single(problems)?;
    let number = value.text.trim().parse().ok().filter(|number| (least..=MOST).contains(number));
    if number.is_none() {
        let name = entry.path.join(".");
        problems.error(&value.origin, format!("{name}: `{}` is not a number from {least} to {MOST}", value.text));
    }
    number
}

/// The name or path, and the settings that follow it.
fn split(spec: &str) -> (&str, Vec<(&str, &str)>) {
    let (mut name, mut settings) = (spec, Vec::new());
    while let Some((start, setting)) =
        name.rsplit_once(':').and_then(|(start, end)| Some((start, end.split_once('=')?)))
    {
        settings.insert(0, setting);
        name = start;
    }
    (name, settings)
}

/// Reads what `--bot` takes. A path starts from `folder`.
pub(crate) fn read_bot(spec: &str, game: &str, folder: &Path, problems: &mut Problems) -> Option<Bot> {
    let (errors, (source, settings)) = (problems.errors(), split(spec.trim()));
    let (path, flag) = (folder.join(source), Origin::file("--bot"));
    let entry = |path: Vec<String>, value: &str| Entry {
        path,
        key_origin: flag.clone(),
        values: vec![Located::new(value, flag.clone())],
        is_list: false,
    };
    let is_file = path.is_file() && (path.extension().is_some() || built_in_bots().all(|known| known != source));
    let origin = if is_file { Origin::file(source) } else { flag.clone() };
    let file = if is_file {
        read_toml(&read_file(&path, problems)?, &origin, problems)?
    } else if source == "external" {
        vec![entry(vec!["policy".into()], source)]
    } else if let Some(entries) = built_in(source, problems) {
        entries
    } else {
        problems
            .error(&flag, format!("there is no file or built-in bot `{source}`"))
            .help(suggestion(source, built_in_bots()));
        return None;
    };
    let mut own = Layers::default();
    own.add(file, game, problems);
    let mut all = Layers::default();
    all.add(built_in("greedy", problems)?, game, problems);
    let path_of = |name: &str| {
        let is_weight = all.weights.contains_key(name.trim());
        is_weight.then_some("weights").into_iter().chain(name.split('.')).map(String::from).collect()
    };
    own.add(settings.iter().map(|(name, value)| entry(path_of(name), value)).collect(), game, problems);

    if !own.settings.contains_key("policy") {
        problems
            .error(&origin, "the bot has no policy")
            .help(format!("add `policy = \"greedy\"`, or another of {}", POLICIES.join(", ")));
    }
    let policy = own.read("policy", Kind::Choice(POLICIES), problems)?;
    let keys = if policy == "mcts" {
        MCTS_KEYS
    } else if policy == "external" {
        EXTERNAL_KEYS
    } else {
        &[]
    };
    let has_weights = policy == "greedy" || policy == "mcts";
    all.weights.retain(|_, _| has_weights);
    for (name, entry) in own.settings.iter().filter(|(name, _)| *name != "policy" && !keys.contains(&name.as_str())) {
        if let Some(weight) = all.weights.keys().find(|weight| heading_key(weight) == heading_key(name)) {
            problems
                .error(&entry.key_origin, format!("`{weight}` is a weight"))
                .help(format!("put it under [weights.{game}]"));
        } else {
            let known = keys.iter().copied().chain(all.weights.keys().map(String::as_str));
            problems.unknown(&entry.key_origin, &format!("{policy} setting"), name, known);
        }
    }
    for (name, entry) in own.weights.iter().filter(|(name, _)| !all.weights.contains_key(*name)) {
        problems.unknown(&entry.key_origin, &format!("{policy} weight"), name, all.weights.keys().map(String::as_str));
    }
    if policy == "mcts" {
        all.add(built_in(&policy, problems)?, game, problems);
    }
    all.settings.extend(own.settings);
    all.weights.extend(own.weights);

    let weight = |(name, entry): (&String, &Entry)| Some((name.clone(), decimal(entry, 0.0, problems)?));
    let weights = all.weights.iter().filter_map(weight).collect();
    let algorithm = match policy.as_str() {
        "random" => Algorithm::Random,
        "greedy" => Algorithm::Greedy,
        "mcts" => Algorithm::Mcts(all.mcts(problems)?),
        _ => {
            let home = std::path::absolute(&path).ok().and_then(|path| Some(path.parent()?.to_owned()));
            Algorithm::External(all.program(home.unwrap_or_default(), &origin, problems)?)
        }
    };
    let stem = if is_file { path.file_stem()?.to_string_lossy().into_owned() } else { key(source) };
    let name = settings.iter().fold(stem, |name, (setting, value)| format!("{name}:{setting}={value}"));
    (problems.errors() == errors).then_some(Bot { name, algorithm, weights })
}

/// A file that [`read_bot`] reads as this bot.
pub(crate) fn bot_file(bot: &Bot, game: &str) -> String {
    // Through text, so that an `f32` keeps its short form.
    let text = serde_json::to_string(bot).unwrap_or_default();
    let mut table: toml::Table = serde_json::from_str(&text).unwrap_or_default();
    table.retain(|name, _| name != "name" && name != "folder");
    if let Some(weights) = table.get_mut("weights") {
        *weights = toml::Table::from_iter([(game.to_owned(), weights.clone())]).into();
    }
    table.to_string()
}
