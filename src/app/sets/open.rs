//! Opens a set, changes it and checks it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::app::error::Error;
use crate::app::registry::App;
use crate::app::set_files::read_changes;
use crate::app::store::{Earlier, Manifest, SetToday, StoredRun, is_stored_set};
use crate::games::{CheckedSet, DynGame, History, LabGame, MatchSetup};
use crate::input::{Folder, Key, Origin, Problems, Set, refusal};
use crate::lab::Side;

/// Where a set is, and what to do to it before it is checked.
#[derive(Clone, Debug)]
#[must_use]
pub struct SetSource {
    path: PathBuf,
    is_report: bool,
    changes: Vec<String>,
    skips_unread: bool,
    resumed: Option<(PathBuf, Side)>,
    needed_decks: Vec<(Origin, String)>,
    needed_bots: Vec<String>,
}

impl SetSource {
    /// A folder, the name of a built-in set, or `git:REV:PATH`.
    pub fn new(path: impl AsRef<Path>) -> Self {
        Self {
            path: path.as_ref().into(),
            is_report: false,
            changes: Vec::new(),
            skips_unread: false,
            resumed: None,
            needed_decks: Vec::new(),
            needed_bots: Vec::new(),
        }
    }

    /// The set of a finished report of `run`. [`App::compare`] takes that report's games for its old side.
    pub fn of_report(folder: impl AsRef<Path>) -> Self {
        Self { is_report: true, ..Self::new(folder) }
    }

    /// Whether this is the folder of a report, and not of a set.
    pub fn is_report(folder: impl AsRef<Path>) -> bool {
        Manifest::is_in(folder.as_ref())
    }

    /// Adds changes: `KEY=VALUE` or `@patch.toml`, as `--with` takes them. Only the final set has to be legal.
    pub fn with(mut self, changes: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.changes.extend(changes.into_iter().map(|change| change.as_ref().to_owned()));
        self
    }

    /// Whether a card whose text is not understood plays without it, in place of being an error.
    pub fn skip_unread(self, skips_unread: bool) -> Self {
        Self { skips_unread, ..self }
    }

    /// For going on with the checkpoint in `folder`: takes from it what these files leave unsaid or now say otherwise.
    /// Any set but the new one of a comparison is [`Side::Old`].
    pub fn resuming(self, folder: impl AsRef<Path>, side: Side) -> Self {
        Self { resumed: Some((folder.as_ref().into(), side)), ..self }
    }

    /// As it was typed.
    pub(crate) fn name(&self) -> String {
        self.path.display().to_string()
    }

    /// The files on disk that it may be read from, patches included.
    pub(crate) fn files(&self) -> Vec<PathBuf> {
        let folder = Folder::Disk(self.path.clone());
        let names = folder.names().unwrap_or_default().into_iter().chain(folder.names_one_level_down());
        names.map(|name| self.path.join(name)).chain(patch_files(&self.changes)).collect()
    }

    /// Decks that will be asked for. If the set is refused they are looked for too, so that one error tells of all.
    pub(crate) fn needing_decks(mut self, origin: &Origin, names: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.needed_decks.extend(names.into_iter().map(|name| (origin.clone(), name.as_ref().into())));
        self
    }

    /// Likewise for bots.
    pub(crate) fn needing_bots(mut self, bots: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.needed_bots.extend(bots.into_iter().map(|bot| bot.as_ref().into()));
        self
    }
}

impl App {
    /// Opens a folder, a built-in set or `git:REV:PATH`.
    ///
    /// # Errors
    /// With all that is wrong with it.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<CheckedSet, Error> {
        self.open_source(&SetSource::new(path))
    }

    /// The same, with more to say.
    ///
    /// # Errors
    /// With all that is wrong with it.
    pub fn open_source(&self, source: &SetSource) -> Result<CheckedSet, Error> {
        let mut problems = Problems::default();
        let (mut original, game) = if source.is_report {
            let (set, _) = StoredRun::read(self, &source.path)?;
            (set.source().clone(), set.dyn_game())
        } else {
            let read =
                self.find_set(&source.path, &mut problems).and_then(|folder| self.read_set(&folder, &mut problems));
            read.ok_or_else(|| problems.clone())?
        };
        if is_stored_set(&source.path) {
            original.restore_former_options();
        }
        let earlier = source.resumed.as_ref().and_then(|(folder, side)| Some((Earlier::read(self, folder)?, *side)));
        original.skips_unread |= source.skips_unread || earlier.iter().any(|(earlier, _)| earlier.skips_unread());

        let changes = read_changes(&original, &source.changes, &mut problems);
        let mut set = original.with(&changes);
        if let Some((earlier, side)) = &earlier {
            let is_built_in = !source.path.is_dir() && self.built_in_files(&source.path.to_string_lossy()).is_some();
            let today = SetToday { path: &source.path, is_built_in, changes: &changes };
            set = earlier.continued(*side, set, &today, &mut problems);
        }
        let mut unmet = Problems::default();
        for (origin, name) in source.needed_decks.iter().filter(|(_, name)| set.deck(name).is_none()) {
            unmet.unknown(origin, "deck", name, set.deck_names());
        }
        let report = (source.is_report && changes.is_empty()).then(|| source.path.clone());
        let sources = std::iter::once(source.path.clone()).chain(patch_files(&source.changes)).collect();
        checked(game, set, History { original, report, sources, warnings: problems }).map_err(|error| {
            source.needed_bots.iter().for_each(|bot| _ = self.read_bot(bot, game.facts(), &mut unmet));
            let mut problems = error.into_problems();
            problems.extend(unmet);
            problems.into()
        })
    }

    /// The names of the sets that need no folder.
    pub fn built_in_sets(&self) -> impl Iterator<Item = &'static str> {
        self.games().filter(|game| self.built_in_files(game).is_some())
    }

    /// The built-in set of a game, even if a folder has its name.
    ///
    /// # Errors
    /// If there is none, or it is not legal.
    pub fn open_built_in(&self, game: &str) -> Result<CheckedSet, Error> {
        let files =
            self.built_in_files(game).ok_or_else(|| refusal(format!("there is no built-in set `{game}`"), ""))?;
        let mut problems = Problems::default();
        let read = self.read_set(&Folder::Memory { label: game.into(), files }, &mut problems);
        Ok(read.and_then(|(set, rules)| CheckedSet::check(rules, set, &mut problems)).ok_or(problems)?)
    }
}

fn patch_files(changes: &[String]) -> Vec<PathBuf> {
    changes.iter().filter_map(|change| change.strip_prefix('@')).map(PathBuf::from).collect()
}

/// The history's warnings are those so far, and may hold errors.
fn checked(game: &'static dyn DynGame, set: Set, mut history: History) -> Result<CheckedSet, Error> {
    match CheckedSet::check(game, set, &mut history.warnings) {
        Some(set) => Ok(set.with_history(history)),
        None => Err(history.warnings.into()),
    }
}

impl CheckedSet {
    /// The set with one more change: `KEY=VALUE` or `@patch.toml`, as `--with` takes it.
    ///
    /// # Errors
    /// If the change cannot be read, or leaves a set that is not legal.
    pub fn with(&self, change: &str) -> Result<Self, Error> {
        let mut found = Problems::default();
        let changes = read_changes(self.source(), &[change.into()], &mut found);
        let sources = self
            .history()
            .into_iter()
            .flat_map(|history| history.sources.clone())
            .chain(patch_files(&[change.into()]))
            .collect();
        let history = History { original: self.original().clone(), report: None, sources, warnings: found };
        checked(self.dyn_game(), self.source().with(&changes), history)
    }

    /// What it has under a key that [`with`](Self::with) takes, such as `start_energy` or `Reef.resources`.
    pub fn value(&self, key: &str) -> Option<String> {
        Some(Key::parse(key, self.source(), &Origin::default(), &mut Problems::default())?.value(self.source()))
    }

    /// The doubts that came up when it was last read or changed.
    pub fn warnings(&self) -> Problems {
        self.history().map(|history| history.warnings.clone()).unwrap_or_default()
    }

    /// The game with these decks, for a [`Match`](crate::Match) or an [`Episode`](crate::Episode). A
    /// [`Seating`](crate::Seating) names them by their places in `decks`.
    ///
    /// # Errors
    /// If the set is of another game, or lacks one of the decks.
    pub fn compile<G: LabGame>(&self, decks: &[&str]) -> Result<G, Error> {
        let (mut problems, origin) = (Problems::default(), Origin::default());
        if self.facts().type_id != std::any::TypeId::of::<G>() {
            problems.error(&origin, format!("this is a set of {}, not of {}", self.game(), G::SCHEMA.game));
        }
        if decks.is_empty() {
            problems.error(&origin, "no deck is named");
        }
        for name in decks.iter().filter(|name| self.deck(name).is_none()) {
            problems.unknown(&origin, "deck", name, self.deck_names());
        }
        if problems.errors() > 0 {
            return Err(problems.into());
        }
        let decks = decks.iter().filter_map(|name| self.deck(name)).cloned().map(Arc::new);
        Ok(MatchSetup::of(self).with_decks(decks).compile())
    }
}
