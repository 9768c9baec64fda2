//! `manifest.json`: how a report came about, and how far it has got.

use std::collections::BTreeMap;
use std::path::{Component, Path};

use serde::{Deserialize, Serialize};

use crate::app::context::Context;
use crate::engine::ENGINE;
use crate::input::{Problems, read_stored, refusal};
use crate::sim::{Batch, Course, MOST_GAMES, Monitor, Played, Runner, Shard, Trained};

pub(crate) const MANIFEST: &str = "manifest.json";
const FORMAT: u32 = 1;
pub(crate) const READER: u32 = 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Status {
    /// The folder holds nothing worth keeping yet.
    #[default]
    Preparing,
    Unfinished,
    Complete,
}

/// What `replay` needs to know of a matchup.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct MatchupGames {
    pub decks: Vec<String>,
    /// Every index is below this.
    pub games: u64,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Manifest {
    pub format: u32,
    pub version: String,
    pub engine: u32,
    /// Raised when files come to be read otherwise, so that a checkpoint from before can still be told from another's.
    #[serde(default)]
    pub reader: u32,
    pub command: Vec<String>,
    pub seed: u64,
    pub status: Status,
    pub exit_code: Option<u8>,
    pub shard: Option<Shard>,
    /// Of the last process to work on the report.
    pub timing: Timing,
    pub inputs_sha256: String,
    /// All that `--force` may remove.
    pub files: Vec<String>,
    pub matchups: BTreeMap<String, MatchupGames>,
    /// The cards of a tuned deck, in the slots that they had in its games.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tuned_slots: Vec<String>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Timing {
    pub games: u64,
    pub seconds: f64,
    pub threads: usize,
}

impl Manifest {
    pub fn new(seed: u64, shard: Option<Shard>, context: &Context) -> Self {
        Self {
            format: FORMAT,
            version: env!("CARGO_PKG_VERSION").into(),
            engine: ENGINE,
            reader: READER,
            command: context.command_line.clone(),
            seed,
            shard,
            ..Self::default()
        }
    }

    pub fn is_in(folder: &Path) -> bool {
        folder.join(MANIFEST).is_file() && !folder.join("rules.toml").exists()
    }

    pub fn read(folder: &Path) -> Result<Self, Problems> {
        let fail = |why: String| refusal(format!("{} is not a report that can be read: {why}", folder.display()), "");
        let bytes = read_stored(&folder.join(MANIFEST)).map_err(|error| fail(format!("{MANIFEST}: {error}")))?;
        let value: serde_json::Value =
            serde_json::from_slice(&bytes).map_err(|error| fail(format!("{MANIFEST}: {error}")))?;
        if value["format"].as_u64() > Some(FORMAT.into()) {
            return Err(fail("a later version of tiltlab wrote it".into()));
        }
        let mut manifest: Self = serde_json::from_value(value).map_err(|error| fail(format!("{MANIFEST}: {error}")))?;
        let is_inside = |name: &String| {
            !name.is_empty() && Path::new(name).components().all(|part| matches!(part, Component::Normal(_)))
        };
        manifest.files.retain(is_inside);
        let is_played = |matchup: &MatchupGames| matchup.decks.len() >= 2 && (1..=MOST_GAMES).contains(&matchup.games);
        if manifest.shard.is_some_and(|shard| Shard::new(shard.index, shard.count).is_none())
            || !manifest.matchups.values().all(is_played)
        {
            return Err(fail(format!("{MANIFEST} has a shard or a matchup that cannot be")));
        }
        Ok(manifest)
    }

    /// Stored inputs keep old games playable, so only a later engine's can be beyond this one.
    pub fn warn_of_engine(&self, folder: &Path, context: &Context) {
        if self.engine > ENGINE {
            let (folder, engine) = (folder.display(), self.engine);
            context.warn(&format!(
                "{folder} was played by engine {engine}, and this is the earlier {ENGINE}, whose games may differ"
            ));
        }
    }
}

/// Notes the matchups that are played under the job's own seed.
pub(crate) struct MatchupRecorder<'a> {
    pub runner: &'a mut dyn Runner,
    pub manifest: &'a mut Manifest,
}

impl Runner for MatchupRecorder<'_> {
    fn play(&mut self, batches: &[Batch]) -> Result<Played, String> {
        for batch in batches.iter().filter(|batch| batch.seed == self.manifest.seed && !batch.games.is_empty()) {
            let decks = || batch.arms[0].setup.decks.iter().map(|deck| deck.name.clone()).collect();
            let seated = self
                .manifest
                .matchups
                .entry(batch.label.clone())
                .or_insert_with(|| MatchupGames { decks: decks(), games: 0 });
            seated.games = seated.games.max(batch.games.end);
        }
        self.runner.play(batches)
    }

    fn train(&mut self, course: &Course) -> Result<Trained, String> {
        self.runner.train(course)
    }

    fn report(&mut self, status: &str) {
        self.runner.report(status);
    }
}
