//! The sets in `decks/`, which are part of the program.

use include_dir::{Dir, include_dir};

static SETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/decks");

/// The name and the text of each file of a game's set.
pub(super) fn embedded_set(game: &str) -> Vec<(&'static str, &'static str)> {
    let files = SETS.get_dir(game).into_iter().flat_map(Dir::files);
    files.filter_map(|file| Some((file.path().file_name()?.to_str()?, file.contents_utf8()?))).collect()
}
