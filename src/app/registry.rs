//! The games that an [`App`] knows.

use std::sync::Arc;

use crate::games::{CheckedSet, DynGame, LabGame, declaration_faults, dyn_game_of};
use crate::input::names::key;
use crate::input::{Files, Origin, Problems, Schema, refusal};
use crate::policy::{Chooser, Function};
use crate::sim::{Compiler, Host, Opener, compile, open_live};

/// The lab, with some games registered. It holds nothing else, so it can serve any number of requests at once.
///
/// ```
/// use tiltlab::{App, Context, Run};
///
/// let lab = App::with_built_in_games();
/// let set = lab.open("biomes")?.with("start_energy=40")?;
/// let report = lab.run(&set, Run::new().games(200).bot("greedy"), &Context::default())?;
/// assert!((0.3..0.7).contains(&report.deck("blitz")?.score));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct App {
    games: Vec<Registered>,
    /// What the Python binding adds for one call: bots, sets by the names that stand for their paths, and itself.
    pub(super) functions: Vec<Function>,
    pub(super) sets: Vec<(String, Arc<Files>)>,
    pub(super) host: Option<Host>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Registered {
    pub dyn_game: &'static dyn DynGame,
    pub compile: Compiler,
    pub open_live: Opener,
}

impl Registered {
    pub fn name(&self) -> &'static str {
        self.dyn_game.facts().schema.game
    }
}

impl App {
    /// One that knows no game yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a game, in place of any with its name.
    ///
    /// # Panics
    /// If its constants contradict each other, as when a default is out of its option's range.
    #[must_use]
    pub fn game<G: LabGame>(mut self) -> Self {
        let faults = declaration_faults(dyn_game_of::<G>());
        assert!(faults.is_empty(), "the game `{}` is declared wrongly:\n{}", G::SCHEMA.game, faults.join("\n"));
        self.games.retain(|known| known.name() != G::SCHEMA.game);
        self.games.push(Registered { dyn_game: dyn_game_of::<G>(), compile: compile::<G>, open_live: open_live::<G> });
        self
    }

    /// Adds a bot that is a function.
    #[doc(hidden)]
    pub fn add_function(&mut self, name: String, chooser: Chooser) {
        self.functions.push(Function { name, chooser: Some(chooser), card_kinds: 0 });
    }

    /// Adds a set that has no folder.
    #[doc(hidden)]
    pub fn add_set(&mut self, name: String, files: Files) {
        self.sets.push((name, Arc::new(files)));
    }

    /// Says that this runs within Python.
    #[doc(hidden)]
    pub fn set_host(&mut self, host: Host) {
        self.host = Some(host);
    }

    /// The names of its games.
    pub fn games(&self) -> impl Iterator<Item = &'static str> {
        self.games.iter().map(Registered::name)
    }

    pub(crate) fn schemas(&self) -> Vec<&'static Schema> {
        self.games.iter().map(|game| game.dyn_game.facts().schema).collect()
    }

    pub(crate) fn game_named(&self, name: &str) -> Option<Registered> {
        self.games.iter().copied().find(|game| key(game.name()) == key(name))
    }

    /// The game of this name, or an error that offers the nearest.
    pub(crate) fn known_game(&self, name: &str) -> Result<Registered, Problems> {
        self.game_named(name).ok_or_else(|| {
            let mut problems = Problems::default();
            problems.unknown(&Origin::default(), "game", name, self.games());
            problems
        })
    }

    /// The set may have come from another `App`.
    pub(crate) fn game_of(&self, set: &CheckedSet) -> Result<Registered, Problems> {
        let found = self.games.iter().copied().find(|game| game.dyn_game.facts().type_id == set.facts().type_id);
        found.ok_or_else(|| refusal(format!("the game of this set, {}, is not registered", set.game()), ""))
    }

    /// The files of the set that comes with a game, if one does.
    pub(crate) fn built_in_files(&self, game: &str) -> Option<Files> {
        Some(self.game_named(game)?.dyn_game.built_in_set()).filter(|files| !files.is_empty())
    }
}
