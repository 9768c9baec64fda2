//! The set, read again whenever one of its files is saved.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::SystemTime;

use crate::app::error::Error;
use crate::app::registry::App;
use crate::app::sets::SetSource;
use crate::engine::MAX_SEATS;
use crate::games::CheckedSet;
use crate::input::plain_files;

/// A set with its files in our own layout, which is how a saved game holds it.
#[derive(Clone)]
pub(super) struct Edition {
    pub set: CheckedSet,
    pub files: BTreeMap<String, String>,
}

impl Edition {
    fn of(set: CheckedSet) -> Self {
        let text = |(name, bytes): (String, Vec<u8>)| (name, String::from_utf8_lossy(&bytes).into_owned());
        Self { files: plain_files(set.source()).into_iter().map(text).collect(), set }
    }
}

type Stamps = Vec<(PathBuf, Option<(u64, SystemTime)>)>;

pub(super) struct WatchedSet {
    source: SetSource,
    stamps: Stamps,
    /// The last that had no error: as it was written, and then for each other number of players that it allows.
    pub editions: Vec<Edition>,
    /// What is wrong with the files now.
    pub error: Option<String>,
}

fn editions(set: CheckedSet) -> Vec<Edition> {
    let has_option = set.facts().schema.options.iter().any(|option| option.name == "players");
    let counts = (2..=MAX_SEATS).filter(|&count| has_option && count != set.players());
    let others: Vec<CheckedSet> = counts.filter_map(|count| set.with(&format!("players={count}")).ok()).collect();
    std::iter::once(set).chain(others).map(Edition::of).collect()
}

fn stamps(source: &SetSource) -> Stamps {
    let stamp = |path: &PathBuf| path.metadata().ok().and_then(|file| Some((file.len(), file.modified().ok()?)));
    // Saved games may lie within the set's folder.
    let files = source.files().into_iter().filter(|path| path.extension().is_none_or(|ending| ending != "jsonl"));
    files.map(|path| (path.clone(), stamp(&path))).collect()
}

impl WatchedSet {
    pub fn open(app: &App, source: SetSource) -> Result<Self, Error> {
        let stamps = stamps(&source);
        Ok(Self { editions: editions(app.open_source(&source)?), source, stamps, error: None })
    }

    pub fn set(&self) -> &CheckedSet {
        &self.editions[0].set
    }

    pub fn for_players(&self, count: usize) -> Option<&Edition> {
        self.editions.iter().find(|edition| edition.set.players() == count)
    }

    /// Whether it was read again.
    pub fn look_again(&mut self, app: &App) -> bool {
        let now = stamps(&self.source);
        if now == self.stamps {
            return false;
        }
        self.stamps = now;
        self.error = match app.open_source(&self.source) {
            Ok(set) if set.game() != self.set().game() => {
                Some(format!("It is now a set of {}. Start `play` again.", set.game()))
            }
            Ok(set) => {
                self.editions = editions(set);
                None
            }
            Err(error) => Some(error.into_problems().render(false)),
        };
        true
    }
}
