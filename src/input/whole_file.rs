//! Writes a file so that a reader finds all of the old one or all of the new.

use std::io::{self, Write};
use std::path::Path;

/// Whether to wait until the disk has the bytes, which is too slow for what took a moment to make.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Durability {
    Quick,
    OnDisk,
}

pub(crate) fn write_whole(path: &Path, bytes: &[u8], durability: Durability) -> io::Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Made as any file is, since a temporary file would be for its owner alone.
    let mut draft =
        tempfile::Builder::new().prefix(".draft").make_in(folder, |path| std::fs::File::create_new(path))?;
    draft.as_file_mut().write_all(bytes)?;
    if durability == Durability::OnDisk {
        draft.as_file().sync_data()?;
    }
    draft.persist(path).map(drop).map_err(|error| error.error)
}
