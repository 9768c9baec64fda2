//! Opens the sets that a command names, and applies `--with`.

use std::path::Path;

use crate::catalog;
use crate::cli::git;
use crate::cli::inputs::is_stored_set;
use crate::input::{Change, Origin, Problems, Set, read_file, read_patch};

/// A folder, a built-in set or `git:REV:PATH`, not yet checked.
pub(in crate::cli) fn open(path: &Path, skips_unread: bool, problems: &mut Problems) -> Option<Set> {
    let folder = match path.to_str().filter(|spec| spec.starts_with("git:") && !path.exists()) {
        Some(spec) => git::folder(spec, problems)?,
        None => catalog::find_set(path, problems)?,
    };
    let mut set = catalog::read_set(&folder, problems)?;
    set.skips_unread |= skips_unread;
    if is_stored_set(path) {
        set.restore_former_options();
    }
    Some(set)
}

/// The set with each `KEY=VALUE` and `@patch.toml` applied in turn.
pub(in crate::cli) fn changed(set: &Set, texts: &[String], problems: &mut Problems) -> Set {
    let mut changes = Vec::new();
    for text in texts {
        match text.strip_prefix('@').filter(|path| !path.contains('=') || Path::new(path).is_file()) {
            Some(path) => {
                let bytes = read_file(Path::new(path), problems);
                changes
                    .extend(bytes.into_iter().flat_map(|bytes| read_patch(&bytes, &Origin::file(path), set, problems)));
            }
            None => changes.extend(Change::parse(text, set, &Origin::file("--with"), problems)),
        }
    }
    set.with(&changes)
}
