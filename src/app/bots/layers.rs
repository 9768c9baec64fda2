//! A bot's settings and weights, as far as its layers have given them.

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::games::GameFacts;
use crate::input::names::key;
use crate::input::{Entry, Located, Origin, Problems, ValueKind};
use crate::policy::{ExpertSettings, MctsSettings, NetworkSource, PlannerSettings, PlaysOut, Program, Reach, Rollout};
use crate::sim::read_network;

const MOST_ITERATIONS: i64 = 1_000_000;
const USUAL_TIME_LIMIT: f64 = 10.0;

#[derive(Default)]
pub(super) struct Layers {
    pub settings: BTreeMap<String, Entry>,
    pub weights: BTreeMap<String, Entry>,
}

impl Layers {
    /// Returns the tables that are for other games, each with its place.
    pub fn add(&mut self, mut entries: Vec<Entry>, game: &str) -> Vec<Located> {
        let mut other_games = Vec::new();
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
            } else {
                other_games.push(Located::new(for_game, entry.key_origin));
            }
        }
        other_games
    }

    pub fn read(&self, name: &str, kind: ValueKind, problems: &mut Problems) -> Option<String> {
        Some(kind.read(name, self.settings.get(name)?.single(problems)?, problems)?.text)
    }

    pub fn mcts(&self, problems: &mut Problems) -> Option<MctsSettings> {
        let iterations = self.read("iterations", ValueKind::Number(1, MOST_ITERATIONS), problems);
        let depth = self.read("depth", ValueKind::Number(0, 10_000), problems);
        let rollout = self.read("rollout", ValueKind::Choice(&["random", "greedy"]), problems);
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

    fn count(&self, name: &str, least: i64, most: i64, problems: &mut Problems) -> Option<u32> {
        self.read(name, ValueKind::Number(least, most), problems)?.parse().ok()
    }

    pub fn planner(&self, game: &GameFacts, problems: &mut Problems) -> Option<PlannerSettings> {
        let [breadth, finalists, turns, replies, follow_ups] = [
            ("breadth", 1, 1_000),
            ("finalists", 1, 1_000),
            ("turns", 0, 6),
            ("replies", 1, 100),
            ("follow_ups", 1, 100),
        ]
        .map(|(name, least, most)| self.count(name, least, most, problems));
        let [trained_on, trained_on_sha256] = ["trained_on", "trained_on_sha256"]
            .map(|name| Some(self.settings.get(name)?.single(problems)?.text.clone()));
        let mut network = NetworkSource::Shipped(game.networks.len());
        if let Some(entry) = self.settings.get("network") {
            let text = &entry.single(problems)?.text;
            network = text.trim().parse().map_or_else(|_| NetworkSource::Trained(text.clone()), NetworkSource::Shipped);
            if let Err(why) = read_network(&network, game.networks, game.inputs) {
                // Its line is far too long to show.
                problems
                    .error(&Origin::file(&*entry.key_origin.file), format!("this bot cannot play: {why}"))
                    .advise("use the file as `train` wrote it, or train again");
            }
        }
        let plays_out = match self.read("plays_out", ValueKind::Choice(&["none", "attacks", "all"]), problems)?.as_str()
        {
            "none" => PlaysOut::None,
            "attacks" => PlaysOut::Attacks,
            _ => PlaysOut::All,
        };
        let reach = Reach {
            plays_out,
            breadth: breadth?,
            finalists: finalists?,
            turns: turns?,
            replies: replies?,
            follow_ups: follow_ups?,
        };
        Some(PlannerSettings { reach, trained_on, trained_on_sha256, network })
    }

    pub fn expert(&self, problems: &mut Problems) -> Option<ExpertSettings> {
        let [lines, screened, candidates, depth] =
            [("lines", 1, MOST_ITERATIONS), ("screened", 0, 1_000), ("candidates", 1, 1_000), ("depth", 0, 100)]
                .map(|(name, least, most)| self.count(name, least, most, problems));
        let margin = decimal(self.settings.get("margin")?, 0.0, problems)? as f32;
        Some(ExpertSettings { lines: lines?, screened: screened?, candidates: candidates?, depth: depth?, margin })
    }

    pub fn program(&self, folder: PathBuf, origin: &Origin, problems: &mut Problems) -> Option<Program> {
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
        Some(Program { command, folder, time_limit: time_limit?, function: None })
    }
}

pub(super) fn decimal(entry: &Entry, least: f64, problems: &mut Problems) -> Option<f64> {
    const MOST: f64 = 100_000.0;
    let value = entry.single(problems)?;
    let number = value.text.trim().parse().ok().filter(|number| (least..=MOST).contains(number));
    if number.is_none() {
        let name = entry.path.join(".");
        problems.error(&value.origin, format!("{name}: `{}` is not a number from {least} to {MOST}", value.text));
    }
    number
}
