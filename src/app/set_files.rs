//! From a path to a set that is not yet checked.

use std::path::Path;

use super::git::folder_at_revision;
use super::registry::App;
use crate::games::{DynGame, drop_column_of_notes};
use crate::input::names::suggestion;
use crate::input::{Change, Folder, Key, Origin, Problems, Set, load_set, read_file, read_patch};

impl App {
    /// The folder at this path, the built-in set of this name, or `git:REV:PATH`.
    pub(crate) fn find_set(&self, path: &Path, problems: &mut Problems) -> Option<Folder> {
        let name = path.to_string_lossy();
        if let Some((_, files)) = self.sets.iter().find(|(known, _)| *known == name) {
            return Some(Folder::Memory { label: name.into(), files: (**files).clone() });
        }
        if path.is_dir() {
            return Some(Folder::Disk(path.into()));
        }
        if let Some(files) = self.built_in_files(&name) {
            return Some(Folder::Memory { label: name.into(), files });
        }
        if path.exists() {
            let help = "a set is a folder with rules.toml in it; the command `init GAME DIR --from SHEET` makes one from a sheet";
            problems.error(&Origin::file(name), "this is a file, not a set").advise(help);
        } else if name.starts_with("git:") {
            return folder_at_revision(&name, problems);
        } else {
            let message = format!("there is no folder or built-in set `{name}`");
            problems.error(&Origin::default(), message).help(suggestion(&name, self.games()));
        }
        None
    }

    /// The set as its files give it, and the rules of its game.
    pub(crate) fn read_set(&self, folder: &Folder, problems: &mut Problems) -> Option<(Set, &'static dyn DynGame)> {
        let mut set = load_set(folder, &self.schemas(), problems)?;
        let game = self.game_named(set.schema.game)?.dyn_game;
        drop_column_of_notes(game, &mut set, problems);
        Some((set, game))
    }
}

/// Reads each `KEY=VALUE` and `@patch.toml`.
pub(crate) fn read_changes(set: &Set, texts: &[String], problems: &mut Problems) -> Vec<Change> {
    let mut changes = Vec::new();
    for text in texts {
        // A later change may speak of a card that an earlier one added.
        let has_new_cards = changes
            .iter()
            .any(|change: &Change| matches!(&change.key, Key::Cell { card, .. } if set.card(card).is_none()));
        let grown = has_new_cards.then(|| set.with(&changes));
        let set = grown.as_ref().unwrap_or(set);
        match text.strip_prefix('@').filter(|path| !path.contains('=') || Path::new(path).is_file()) {
            Some(path) => {
                let Some(bytes) = read_file(Path::new(path), problems) else { continue };
                changes.extend(read_patch(&bytes, &Origin::file(path), set, problems));
            }
            None => changes.extend(Change::parse(text, set, &Origin::file("--with"), problems)),
        }
    }
    changes
}
