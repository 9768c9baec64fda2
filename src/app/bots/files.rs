//! The files of the built-in bots, and the file that a report keeps of each bot.

use include_dir::{Dir, include_dir};

use crate::input::names::key;
use crate::input::{Entry, Origin, Problems, read_toml};
use crate::policy::Bot;

static BOTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/bots");

const LABEL: &str = "built-in bots/";
/// It needs Python and its script on disk, so it is run by its path.
const EXAMPLE: &str = "example";

pub(crate) fn built_in_bots() -> impl Iterator<Item = &'static str> {
    BOTS.files().filter_map(|file| file.path().to_str()?.strip_suffix(".toml")).filter(|name| *name != EXAMPLE)
}

pub(super) fn built_in_entries(name: &str, problems: &mut Problems) -> Option<Vec<Entry>> {
    let name = built_in_bots().find(|known| *known == key(name))?;
    let path = format!("{name}.toml");
    read_toml(BOTS.get_file(&path)?.contents(), &Origin::file(format!("{LABEL}{path}")), problems)
}

/// A built-in file has tables for the built-in games, whether or not those are registered.
pub(super) fn is_built_in(origin: &Origin) -> bool {
    origin.file.starts_with(LABEL)
}

/// A file that reads as this bot.
pub(crate) fn bot_file(bot: &Bot, game: &str) -> String {
    // Through text, so that an `f32` keeps its short form.
    let text = serde_json::to_string(bot).unwrap_or_default();
    let mut table: toml::Table = serde_json::from_str(&text).unwrap_or_default();
    table.retain(|name, _| name != "name" && name != "folder");
    if let Some(weights) = table.get_mut("weights") {
        *weights = toml::Table::from_iter([(game.to_owned(), weights.clone())]).into();
    }
    table.to_string()
}
