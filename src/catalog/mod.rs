//! The games, sets and bots that are built in. No module below this one names a game.

mod bots;
mod load;

use std::path::Path;

use include_dir::{Dir, include_dir};

pub(crate) use self::bots::{bot_file, built_in_bots, read_bot};
pub use self::load::LoadError;
use crate::games::biomes::{Biomes, BiomesKit};
use crate::games::skirmish::{Skirmish, SkirmishKit};
use crate::games::{Kit, drop_column_of_notes, mark_unread, warn_of_notes};
use crate::input::names::{key, suggestion};
use crate::input::{Files, Folder, Origin, Problems, Set, Table, load_set};
use crate::lab::check_set;
use crate::sim::{Contest, contest};

static SETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/decks");

pub(crate) const KITS: [&dyn Kit; 2] = [&BiomesKit, &SkirmishKit];

pub(crate) fn games() -> impl Iterator<Item = &'static str> {
    KITS.iter().map(|kit| kit.schema().game)
}

pub(crate) fn kit_named(game: &str) -> Option<&'static dyn Kit> {
    KITS.into_iter().find(|kit| kit.schema().game == key(game))
}

pub(crate) fn kit(set: &Set) -> &'static dyn Kit {
    kit_named(set.schema.game).expect("a set is read with the schema of a kit")
}

pub(crate) fn compile(table: &Table) -> Box<dyn Contest> {
    if table.game == BiomesKit.schema().game {
        contest(Biomes::compile(table))
    } else {
        contest(Skirmish::compile(table))
    }
}

fn files_of(folder: &Dir) -> Files {
    let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    folder.files().map(|file| (name(file.path()), file.contents().into())).collect()
}

/// The set that comes with a game.
pub(crate) fn built_in_files(game: &str) -> Option<Files> {
    SETS.get_dir(kit_named(game)?.schema().game).map(files_of)
}

pub(crate) fn built_in_set(game: &str) -> Option<Set> {
    read_set(&Folder::Memory { label: game.into(), files: built_in_files(game)? }, &mut Problems::default())
}

/// The folder at this path, or else the built-in set of this name.
pub(crate) fn find_set(path: &Path, problems: &mut Problems) -> Option<Folder> {
    let name = path.to_string_lossy();
    if path.is_dir() {
        return Some(Folder::Disk(path.into()));
    }
    if let Some(files) = built_in_files(&name) {
        return Some(Folder::Memory { label: name.into(), files });
    }
    if path.exists() {
        let help =
            "a set is a folder with rules.toml in it; `tiltlab init GAME DIR --from SHEET` makes one from a sheet";
        problems.error(&Origin::file(name), "this is a file, not a set").advise(help);
    } else {
        problems
            .error(&Origin::default(), format!("there is no folder or built-in set `{name}`"))
            .help(suggestion(&name, games()));
    }
    None
}

/// The set as its files give it. Its cards and decks are not yet checked.
pub(crate) fn read_set(folder: &Folder, problems: &mut Problems) -> Option<Set> {
    let mut set = load_set(folder, &KITS.map(Kit::schema), problems)?;
    drop_column_of_notes(kit(&set), &mut set, problems);
    Some(set)
}

/// The set as it will be played, with all that is wrong with it among the `problems`.
pub(crate) fn checked(mut set: Set, problems: &mut Problems) -> Set {
    mark_unread(kit(&set), &mut set);
    check_set(kit(&set), &set, problems);
    warn_of_notes(&set, problems);
    set
}
