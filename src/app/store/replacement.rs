//! A report that replaces another is made in a folder within it. The old one stays whole until the new one is complete.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::files::{remove_files, save_manifest, unless_absent};
use super::manifest::{MANIFEST, Manifest, Status};
use crate::app::error::{Error, cannot_write};
use crate::report::SUMMARY;

pub(super) const NEXT: &str = ".next";
pub(crate) const CHECKPOINT: &str = "checkpoint";

/// Where the work that was last begun in a report's folder is.
pub(crate) fn latest_work(home: &Path) -> PathBuf {
    Some(home.join(NEXT)).filter(|next| Manifest::is_in(next)).unwrap_or_else(|| home.into())
}

/// The folder that this one will replace, if it is such a one.
pub(crate) fn replaced_by(folder: &Path) -> Option<&Path> {
    folder.parent().filter(|_| folder.ends_with(NEXT))
}

/// Moves a complete replacement into its place, if there is one. If that is cut short, it can be done again.
pub(super) fn finish_replacement(home: &Path) -> Result<(), Error> {
    let next = home.join(NEXT);
    let Some(new) = Manifest::read(&next).ok().filter(|new| new.status == Status::Complete) else { return Ok(()) };
    let old = Manifest::read(home).unwrap_or_else(|_| new.clone());
    if old.status != Status::Preparing {
        unless_absent(fs::remove_dir_all(home.join(CHECKPOINT))).map_err(cannot_write(home))?;
        save_manifest(home, &Manifest { status: Status::Preparing, ..old.clone() })?;
    }
    // The summary goes first and comes last, so that a folder that has one has all the rest.
    let is_to_come = |name: &str| next.join(name).exists();
    let kept: HashSet<&String> = new.files.iter().filter(|name| *name != SUMMARY || !is_to_come(SUMMARY)).collect();
    remove_files(home, old.files.iter().filter(|name| !kept.contains(name)))?;
    let names = new.files.iter().map(String::as_str).filter(|name| *name != SUMMARY);
    for name in names.chain([CHECKPOINT, SUMMARY, MANIFEST]).filter(|name| is_to_come(name)) {
        let path = home.join(name);
        let moved = fs::create_dir_all(path.parent().unwrap_or(home)).and_then(|()| fs::rename(next.join(name), &path));
        moved.map_err(cannot_write(&path))?;
    }
    fs::remove_dir_all(&next).map_err(cannot_write(&next))
}
