//! Opening and syncing files in ways that every system allows.

use std::fs::{File, OpenOptions};
use std::io::{self, ErrorKind};
use std::path::Path;

/// A file that keeps its contents, and can be locked and cut short. It must not be opened to append: on Windows std
/// then leaves out `FILE_WRITE_DATA`, without which `set_len` fails. And `File::try_lock` documents that there "locking a
/// file will fail if the file is opened only for append".
pub(crate) fn open_to_change(path: &Path) -> io::Result<File> {
    OpenOptions::new().create(true).truncate(false).read(true).write(true).open(path)
}

/// Waits for the disk, where the file system can do that.
pub(crate) fn sync(file: &File) -> io::Result<()> {
    // On macOS std syncs by `fcntl(F_FULLFSYNC)`, which its manual lists for only a few file systems. Network shares
    // answer ENOTSUP or ENOTTY, which std gives no kind. POSIX `fsync` answers EINVAL for a file that cannot be synced.
    const MACOS_REFUSALS: [i32; 2] = [45, 25];
    let cannot = |error: &io::Error| {
        matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput)
            || cfg!(target_os = "macos") && error.raw_os_error().is_some_and(|code| MACOS_REFUSALS.contains(&code))
    };
    file.sync_data().or_else(|error| if cannot(&error) { Ok(()) } else { Err(error) })
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_cannot_be_synced_is_no_error() {
        let file = open_to_change(Path::new("/dev/null")).unwrap();
        assert!(file.sync_data().is_err() && sync(&file).is_ok());
    }
}
