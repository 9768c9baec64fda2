//! The words that the process was started with.

use std::ffi::OsString;
use std::path::Path;
use std::sync::OnceLock;

static WORDS: OnceLock<Vec<OsString>> = OnceLock::new();

/// For a command that an interpreter runs, since the process's own words start with the interpreter's.
pub(super) fn set_arguments(words: Vec<OsString>) {
    WORDS.get_or_init(|| words);
}

/// The program comes first.
pub(super) fn arguments() -> Vec<OsString> {
    WORDS.get().cloned().unwrap_or_else(|| std::env::args_os().collect())
}

/// As the user called it, since a program with games of its own has a name of its own.
pub(super) fn program_name() -> String {
    let stem = |path: &OsString| Some(Path::new(path).file_stem()?.to_string_lossy().into_owned());
    arguments().first().and_then(stem).unwrap_or_else(|| env!("CARGO_PKG_NAME").into())
}
