//! How a program gets a built-in game ready to play.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::{checked, find_set, read_bot, read_set};
use crate::engine::study::Studied;
use crate::games::biomes::{self, Biomes};
use crate::games::skirmish::{self, Skirmish};
use crate::input::{Change, Origin, Problems, Table};

/// Why a set could not be loaded. It displays every problem, each with its file and line.
#[derive(Clone, Debug)]
pub struct LoadError(String);

impl fmt::Display for LoadError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for LoadError {}

fn table<G: Studied>(path: &Path, decks: &[&str], changes: &[&str]) -> Result<Table, LoadError> {
    let (mut problems, origin) = (Problems::default(), Origin::default());
    let table = find_set(path, &mut problems).and_then(|folder| read_set(&folder, &mut problems)).map(|set| {
        let changes: Vec<_> =
            changes.iter().flat_map(|text| Change::parse(text, &set, &origin, &mut problems)).collect();
        let set = checked(set.with(&changes), &mut problems);
        if set.schema.game != G::NAME {
            problems.error(&origin, format!("this is a set of {}, not of {}", set.schema.game, G::NAME));
        }
        if decks.is_empty() {
            problems.error(&origin, "no deck is named");
        }
        for name in decks.iter().filter(|name| set.deck(name).is_none()) {
            problems.unknown(&origin, "deck", name, set.deck_names());
        }
        set.empty_table().with_decks(decks.iter().filter_map(|name| set.deck(name)).cloned().map(Arc::new))
    });
    table.filter(|_| problems.errors() == 0).ok_or_else(|| LoadError(problems.render(false)))
}

fn greedy_weights<G: Studied, W: DeserializeOwned>() -> W {
    let bot = read_bot("greedy", G::NAME, Path::new(""), &mut Problems::default());
    let weights = bot.and_then(|bot| serde_json::from_value(serde_json::json!(bot.weights)).ok());
    weights.expect("bots/greedy.toml gives every weight")
}

impl Biomes {
    /// Loads two decks of a set: a folder, or `"biomes"` for the built-in one. A [`Seating`](crate::Seating) names
    /// them 0 and 1. Each change is written as `--with` takes it, such as `"start_energy=40"`.
    pub fn load(set: impl AsRef<Path>, decks: [&str; 2], changes: &[&str]) -> Result<Self, LoadError> {
        table::<Self>(set.as_ref(), &decks, changes).map(|table| Self::compile(&table))
    }
}

impl Skirmish {
    /// Loads teams of a set: a folder, or `"skirmish"` for the built-in one. A [`Seating`](crate::Seating) names them
    /// by their place in `teams`. Each change is written as `--with` takes it, such as `"players=3"`.
    pub fn load(set: impl AsRef<Path>, teams: &[&str], changes: &[&str]) -> Result<Self, LoadError> {
        table::<Self>(set.as_ref(), teams, changes).map(|table| Self::compile(&table))
    }
}

impl Default for biomes::Weights {
    /// Those of the built-in greedy bot.
    fn default() -> Self {
        greedy_weights::<Biomes, _>()
    }
}

impl Default for skirmish::Weights {
    /// Those of the built-in greedy bot.
    fn default() -> Self {
        greedy_weights::<Skirmish, _>()
    }
}
