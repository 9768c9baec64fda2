use std::sync::Arc;

use crate::app::{App, SetSource};
use crate::games::CheckedSet;
use crate::input::Problems;
use crate::policy::Bot;

/// A built-in set, with these changes.
pub fn set(game: &str, changes: &[&str]) -> CheckedSet {
    App::with_built_in_games().open_source(&SetSource::new(game).with(changes)).unwrap()
}

pub fn bot(name: &str, set: &CheckedSet) -> Arc<Bot> {
    Arc::new(App::with_built_in_games().read_bot(name, set.facts(), &mut Problems::default()).unwrap())
}
