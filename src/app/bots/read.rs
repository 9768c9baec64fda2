//! Finds the layers of one bot, and puts them together.

use std::path::{Path, PathBuf};

use super::files::{bot_file, built_in_bots, built_in_entries, is_built_in};
use super::layers::{Layers, decimal};
use crate::app::error::Error;
use crate::app::registry::App;
use crate::engine::Policy;
use crate::games::{GameFacts, LabGame, dyn_game_of};
use crate::input::names::{heading_key, key, suggestion};
use crate::input::{Entry, Located, Origin, Problems, ValueKind, read_file, read_toml, refusal};
use crate::policy::{Algorithm, Bot};
use crate::sim::{own_policy_of, read_weights};

const POLICIES: &[&str] = &["planner", "expert", "random", "greedy", "mcts", "external"];
const EXPERT_KEYS: &[&str] = &[
    "breadth",
    "finalists",
    "plays_out",
    "turns",
    "replies",
    "follow_ups",
    "network",
    "trained_on",
    "trained_on_sha256",
    "lines",
    "screened",
    "candidates",
    "depth",
    "margin",
];
const REACH_KEYS: &[&str] = EXPERT_KEYS.split_at(6).0;
const PLANNER_KEYS: &[&str] = EXPERT_KEYS.split_at(9).0;
const MCTS_KEYS: &[&str] = &["iterations", "exploration", "rollout", "depth", "temperature", "scale"];
const EXTERNAL_KEYS: &[&str] = &["command", "time_limit"];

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

/// The name or path alone.
pub(crate) fn bot_source(spec: &str) -> &str {
    split(spec.trim()).0
}

fn flag_entry(path: Vec<String>, value: &str) -> Entry {
    let flag = Origin::file("--bot");
    Entry { path, key_origin: flag.clone(), values: vec![Located::new(value, flag)], is_list: false }
}

/// Where a bot's own layer comes from.
struct Source {
    name: String,
    origin: Origin,
    /// Where an external bot runs.
    folder: PathBuf,
    entries: Vec<Entry>,
}

fn find_source(source: &str, problems: &mut Problems) -> Option<Source> {
    let (path, flag) = (Path::new(source), Origin::file("--bot"));
    let folder = std::path::absolute(path).ok().and_then(|path| Some(path.parent()?.to_owned())).unwrap_or_default();
    if path.is_file() && (path.extension().is_some() || built_in_bots().all(|known| known != source)) {
        let (name, origin) = (path.file_stem()?.to_string_lossy().into_owned(), Origin::file(source));
        let entries = read_toml(&read_file(path, problems)?, &origin, problems)?;
        return Some(Source { name, origin, folder, entries });
    }
    let external = (source == "external").then(|| vec![flag_entry(vec!["policy".into()], source)]);
    let Some(entries) = external.or_else(|| built_in_entries(source, problems)) else {
        let message = format!("there is no file or built-in bot `{source}`");
        problems.error(&flag, message).help(suggestion(source, built_in_bots()));
        return None;
    };
    Some(Source { name: key(source), origin: flag, folder, entries })
}

/// The weights that every bot of this game starts from.
fn first_layers(game: &GameFacts, problems: &mut Problems) -> Option<Layers> {
    let entry = |(name, value): &(&str, f64)| flag_entry(vec!["weights".into(), (*name).into()], &value.to_string());
    let mut layers = Layers::default();
    layers.add(built_in_entries("greedy", problems)?, game.schema.game);
    layers.add(game.weights.iter().map(entry).collect(), game.schema.game);
    Some(layers)
}

/// Reports each of the bot's own settings and weights that its policy has no use for.
fn check_names(own: &Layers, all: &Layers, policy: &str, game: &str, problems: &mut Problems) {
    let keys = match policy {
        "planner" => PLANNER_KEYS,
        "expert" => EXPERT_KEYS,
        "mcts" => MCTS_KEYS,
        "external" => EXTERNAL_KEYS,
        _ => &[],
    };
    let weights = || all.weights.keys().map(String::as_str);
    for (name, entry) in own.settings.iter().filter(|(name, _)| *name != "policy" && !keys.contains(&name.as_str())) {
        match weights().find(|weight| heading_key(weight) == heading_key(name)) {
            Some(weight) => problems
                .error(&entry.key_origin, format!("`{weight}` is a weight"))
                .help(format!("put it under [weights.{game}]")),
            None => problems.unknown(
                &entry.key_origin,
                &format!("{policy} setting"),
                name,
                keys.iter().copied().chain(weights()),
            ),
        }
    }
    for (name, entry) in own.weights.iter().filter(|(name, _)| !all.weights.contains_key(*name)) {
        problems.unknown(&entry.key_origin, &format!("{policy} weight"), name, weights());
    }
}

impl App {
    /// The names of the bots that need no file.
    pub fn built_in_bots(&self) -> impl Iterator<Item = &'static str> {
        built_in_bots()
    }

    /// The weights of a bot as `--bot` names it, for a [`Greedy`](crate::Greedy) or [`Mcts`](crate::Mcts) of your own.
    ///
    /// # Errors
    /// If there is no such bot, or it has no weights for this game.
    pub fn weights<G: LabGame>(&self, bot: &str) -> Result<G::Weights, Error> {
        let mut problems = Problems::default();
        let bot = self.read_bot(bot, dyn_game_of::<G>().facts(), &mut problems).ok_or(problems)?;
        Ok(read_weights(&bot.weights).map_err(|error| refusal(error.to_string(), ""))?)
    }

    /// A bot as `--bot` names it, to play `game` in a [`Match`](crate::Match) or a loop of your own.
    ///
    /// # Errors
    /// If there is no such bot, it is not for this game, or it is an external one.
    pub fn policy<G: LabGame>(&self, game: &G, bot: &str) -> Result<Box<dyn Policy<G>>, Error> {
        let mut problems = Problems::default();
        let bot = self.read_bot(bot, dyn_game_of::<G>().facts(), &mut problems).ok_or(problems)?;
        Ok(own_policy_of(game, &bot, &mut Default::default()).map_err(|error| refusal(error.to_string(), ""))?)
    }

    /// Reads what `--bot` takes.
    pub(crate) fn read_bot(&self, spec: &str, facts: &GameFacts, problems: &mut Problems) -> Option<Bot> {
        if let Some(function) = self.functions.iter().find(|function| function.name == spec) {
            return Some(Bot::of_function(function.clone()));
        }
        let (errors, (source, settings)) = (problems.errors(), split(spec.trim()));
        let source = find_source(source, problems)?;
        self.bot_from(source, &settings, facts, problems).filter(|_| problems.errors() == errors)
    }

    /// Reports each setting that a bot's own file could not have had.
    pub(crate) fn check_stored_bot(&self, bot: &Bot, facts: &GameFacts, problems: &mut Problems) {
        let origin = Origin::file(bot.name.as_str());
        let Some(entries) = read_toml(bot_file(bot, facts.schema.game).as_bytes(), &origin, problems) else { return };
        self.bot_from(Source { name: String::new(), origin, folder: PathBuf::new(), entries }, &[], facts, problems);
    }

    fn bot_from(
        &self,
        source: Source,
        settings: &[(&str, &str)],
        facts: &GameFacts,
        problems: &mut Problems,
    ) -> Option<Bot> {
        let (game, mut all) = (facts.schema.game, first_layers(facts, problems)?);
        let path_of = |name: &str| {
            let table = all.weights.contains_key(name.trim()).then_some("weights");
            table.into_iter().chain(name.split('.')).map(String::from).collect()
        };
        let mut own = Layers::default();
        let mut other_games = own.add(source.entries, game);
        if settings.iter().any(|(name, policy)| (name.trim(), policy.trim()) == ("policy", "expert")) {
            // A trained planner brings its weights to the expert, but not its narrower search.
            own.settings.retain(|name, _| !REACH_KEYS.contains(&name.as_str()));
        }
        other_games
            .extend(own.add(settings.iter().map(|(name, value)| flag_entry(path_of(name), value)).collect(), game));
        for table in
            other_games.iter().filter(|table| self.game_named(&table.text).is_none() && !is_built_in(&table.origin))
        {
            problems.unknown(&table.origin, "table", &table.text, self.games().chain(["weights"]));
        }

        if !own.settings.contains_key("policy") {
            let help = format!("add `policy = \"greedy\"`, or another of {}", POLICIES.join(", "));
            problems.error(&source.origin, "the bot has no policy").help(help);
        }
        let policy = own.read("policy", ValueKind::Choice(POLICIES), problems)?;
        all.weights.retain(|_, _| policy != "random" && policy != "external");
        check_names(&own, &all, &policy, game, problems);
        let beneath: &[&str] = match policy.as_str() {
            "mcts" | "planner" => &[&policy],
            "expert" => &["planner", "expert"],
            _ => &[],
        };
        for built_in in beneath {
            all.add(built_in_entries(built_in, problems)?, game);
        }
        all.settings.extend(own.settings);
        all.weights.extend(own.weights);

        let weight = |(name, entry): (&String, &Entry)| Some((name.clone(), decimal(entry, 0.0, problems)?));
        let weights = all.weights.iter().filter_map(weight).collect();
        let algorithm = match policy.as_str() {
            "random" => Algorithm::Random,
            "greedy" => Algorithm::Greedy,
            "mcts" => Algorithm::Mcts(all.mcts(problems)?),
            "planner" => Algorithm::Planner(all.planner(facts, problems)?),
            "expert" => {
                let (planner, search) = (all.planner(facts, problems), all.expert(problems));
                Algorithm::Expert { planner: planner?, search: search? }
            }
            _ => Algorithm::External(all.program(source.folder, &source.origin, problems)?),
        };
        let name = settings.iter().fold(source.name, |name, (setting, value)| format!("{name}:{setting}={value}"));
        Some(Bot { name, algorithm, weights })
    }
}
