//! Writes a file so that a reader finds all of the old one or all of the new.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use crate::platform::sync;

/// Whether to wait until the disk has the bytes, which is too slow for what took a moment to make.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Durability {
    Quick,
    OnDisk,
}

pub(crate) fn write_whole(path: &Path, bytes: &[u8], durability: Durability) -> io::Result<()> {
    write_whole_with(path, durability, |file| file.write_all(bytes))
}

/// For what is too large to be made in memory first.
pub(crate) fn write_whole_with(
    path: &Path,
    durability: Durability,
    write: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
) -> io::Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Made as any file is, since a temporary file would be for its owner alone.
    let draft = tempfile::Builder::new().prefix(".draft").make_in(folder, |path| File::create_new(path))?;
    let mut writer = BufWriter::new(draft.as_file());
    write(&mut writer)?;
    writer.into_inner()?;
    if durability == Durability::OnDisk {
        sync(draft.as_file())?;
    }
    draft.persist(path).map(drop).map_err(|error| error.error)
}
