//! The files of a report, which may have come from anyone: none leads outside its folder, and none is endless.

use std::fs;
use std::io;
use std::path::Path;

use super::manifest::{MANIFEST, Manifest};
use crate::app::error::{Error, cannot_write};
use crate::input::{Durability, write_whole};

pub(super) fn unless_absent(removal: io::Result<()>) -> io::Result<()> {
    removal.or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

/// Writing through a link, or to a pipe, would reach beyond the folder.
pub(super) fn refuse_links(path: &Path) -> Result<(), Error> {
    match fs::symlink_metadata(path) {
        Ok(found) if found.is_dir() => {
            fs::read_dir(path).into_iter().flatten().flatten().try_for_each(|entry| refuse_links(&entry.path()))
        }
        Ok(found) if !found.is_file() => Err(Error::occupied(
            format!("{} is a link, or no plain file", path.display()),
            "remove it, or give another --out",
        )),
        _ => Ok(()),
    }
}

/// Removes these files, and the folders that are then empty.
pub(super) fn remove_files<'a>(folder: &Path, names: impl IntoIterator<Item = &'a String>) -> Result<(), Error> {
    for file in names.into_iter().map(Path::new) {
        unless_absent(fs::remove_file(folder.join(file))).map_err(cannot_write(folder))?;
        for parent in file.ancestors().skip(1).filter(|parent| !parent.as_os_str().is_empty()) {
            let _ = fs::remove_dir(folder.join(parent));
        }
    }
    Ok(())
}

pub(super) fn manifest_bytes(manifest: &Manifest) -> Vec<u8> {
    format!("{:#}\n", serde_json::json!(manifest)).into_bytes()
}

pub(super) fn save_manifest(folder: &Path, manifest: &Manifest) -> Result<(), Error> {
    write_whole(&folder.join(MANIFEST), &manifest_bytes(manifest), Durability::Quick).map_err(cannot_write(folder))
}

/// Whether the file is this saved replay, or one that a replay of this report reads.
pub(crate) fn is_part_of(file: &Path, source: &Path) -> bool {
    let (Ok(file), Ok(source)) = (file.canonicalize(), source.canonicalize()) else { return false };
    let listed = Manifest::read(&source).unwrap_or_default().files;
    file == source || listed.iter().map(String::as_str).chain([MANIFEST]).any(|name| source.join(name) == file)
}
