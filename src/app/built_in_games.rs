//! The games that come with tiltlab. Nothing else outside `games` names them.

use std::any::TypeId;
use std::path::Path;

use super::embedding::EnvironmentSettings;
use super::error::Error;
use super::registry::App;
use super::sets::SetSource;
use crate::games::biomes::Biomes;
use crate::games::skirmish::Skirmish;
use crate::games::{CheckedSet, LabGame, biomes, skirmish};
use crate::input::{Origin, refusal};
use crate::sim::{Environment, open_environment};

impl App {
    /// One that knows Biomes and Skirmish.
    pub fn with_built_in_games() -> Self {
        Self::new().game::<Biomes>().game::<Skirmish>()
    }

    /// Games of this set, to be stepped by number.
    ///
    /// # Errors
    /// If the settings do not fit the set, or its game is not built in.
    #[doc(hidden)]
    pub fn environment(&self, set: &CheckedSet, settings: &EnvironmentSettings) -> Result<Box<dyn Environment>, Error> {
        let open = match set.facts().type_id {
            game if game == TypeId::of::<Biomes>() => open_environment::<Biomes>,
            game if game == TypeId::of::<Skirmish>() => open_environment::<Skirmish>,
            _ => return Err(refusal(format!("{} has no environment", set.game()), "").into()),
        };
        open(self.programme(set, settings)?).map_err(Error::Play)
    }
}

/// Why a set could not be loaded. It displays every problem, each with its file and line.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct LoadError(String);

fn load<G: LabGame>(path: &Path, decks: &[&str], changes: &[&str]) -> Result<G, LoadError> {
    let source = SetSource::new(path).with(changes).needing_decks(&Origin::default(), decks);
    let set = App::with_built_in_games().open_source(&source);
    set.and_then(|set| set.compile(decks)).map_err(|error: Error| LoadError(error.to_string()))
}

fn greedy_weights<G: LabGame>() -> G::Weights {
    App::with_built_in_games().weights::<G>("greedy").expect("bots/greedy.toml gives every weight")
}

impl Biomes {
    /// Loads two decks of a set: a folder, or `"biomes"` for the built-in one. A [`Seating`](crate::Seating) names
    /// them 0 and 1. Each change is written as `--with` takes it, such as `"start_energy=40"`.
    pub fn load(set: impl AsRef<Path>, decks: [&str; 2], changes: &[&str]) -> Result<Self, LoadError> {
        load(set.as_ref(), &decks, changes)
    }
}

impl Skirmish {
    /// Loads teams of a set: a folder, or `"skirmish"` for the built-in one. A [`Seating`](crate::Seating) names them
    /// by their place in `teams`. Each change is written as `--with` takes it, such as `"players=3"`.
    pub fn load(set: impl AsRef<Path>, teams: &[&str], changes: &[&str]) -> Result<Self, LoadError> {
        load(set.as_ref(), teams, changes)
    }
}

impl Default for biomes::Weights {
    /// Those of the built-in greedy bot.
    fn default() -> Self {
        greedy_weights::<Biomes>()
    }
}

impl Default for skirmish::Weights {
    /// Those of the built-in greedy bot.
    fn default() -> Self {
        greedy_weights::<Skirmish>()
    }
}
