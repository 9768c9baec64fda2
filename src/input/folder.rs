//! The files of a set, on disk or in memory.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::limits;
use super::problem::{Origin, Problems};

#[derive(Clone, Debug)]
pub(crate) enum Folder {
    Disk(PathBuf),
    /// A built-in set, or one taken from git.
    Memory {
        label: String,
        files: Files,
    },
}

impl Folder {
    /// How messages name a file of this folder.
    pub fn origin(&self, name: &str) -> Origin {
        match self {
            Self::Disk(path) => Origin::file(path.join(name).display().to_string()),
            Self::Memory { label, .. } => Origin::file(format!("{label}/{name}")),
        }
    }

    /// The names of the files directly in the folder, sorted, without hidden files and editors' lock files.
    pub fn names(&self) -> std::io::Result<Vec<String>> {
        let mut names: Vec<String> = match self {
            Self::Disk(path) => std::fs::read_dir(path)?
                .filter_map(Result::ok)
                .filter(|entry| !entry.path().is_dir())
                .map(|entry| entry.file_name().to_string_lossy().into_owned())
                .collect(),
            Self::Memory { files, .. } => files.keys().filter(|name| !name.contains('/')).cloned().collect(),
        };
        names.retain(|name| is_visible(name));
        names.sort();
        Ok(names)
    }

    /// The files in its own folders, as `FOLDER/NAME`. A folder that is a set or a report is not part of this one.
    pub fn names_one_level_down(&self) -> Vec<String> {
        let Self::Disk(path) = self else { return Vec::new() };
        let entries = std::fs::read_dir(path).into_iter().flatten().flatten().filter(|entry| entry.path().is_dir());
        let mut found = Vec::new();
        for folder in
            entries.map(|entry| entry.file_name().to_string_lossy().into_owned()).filter(|name| is_visible(name))
        {
            let names = Self::Disk(path.join(&folder)).names().unwrap_or_default();
            if !names.iter().any(|name| name == "rules.toml" || name == "manifest.json") {
                found.extend(names.iter().map(|name| format!("{folder}/{name}")));
            }
        }
        found.sort();
        found
    }

    /// The start of a file, or nothing if it is no plain file that can be read.
    pub fn glance_at(&self, name: &str) -> Vec<u8> {
        let mut bytes = Vec::new();
        match self {
            Self::Disk(path) if path.join(name).is_file() => {
                let _ = std::fs::File::open(path.join(name))
                    .map(|file| file.take(limits::GLANCE_BYTES).read_to_end(&mut bytes));
            }
            Self::Disk(_) => {}
            Self::Memory { files, .. } => {
                bytes.extend(files.get(name).into_iter().flatten().take(limits::GLANCE_BYTES as usize))
            }
        }
        bytes
    }

    pub fn read(&self, name: &str, problems: &mut Problems) -> Option<Vec<u8>> {
        match self {
            Self::Disk(path) => read_file(&path.join(name), problems),
            Self::Memory { files, .. } => files.get(name).cloned().or_else(|| {
                problems.error(&self.origin(name), "there is no such file");
                None
            }),
        }
    }
}

fn is_visible(name: &str) -> bool {
    !name.starts_with('.') && !name.starts_with("~$")
}

/// The whole file, if it is within the size limit.
pub(crate) fn read_file(path: &Path, problems: &mut Problems) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    let read =
        std::fs::File::open(path).and_then(|file| file.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes));
    let message = match read {
        Ok(size) if size <= limits::FILE_BYTES => return Some(bytes),
        Ok(_) => format!("the file is larger than the limit of {} MB", limits::FILE_BYTES >> 20),
        Err(error) => format!("cannot read the file: {error}"),
    };
    problems.error(&Origin::file(path.display().to_string()), message);
    None
}

/// A file that tiltlab wrote, here or elsewhere. It is a plain one, and not endless.
pub(crate) fn open_stored(path: &Path) -> std::io::Result<std::fs::File> {
    match path.metadata()? {
        found if !found.is_file() => Err(std::io::Error::other("it is no plain file")),
        found if found.len() > limits::STORED_BYTES => {
            Err(std::io::Error::other(format!("it is larger than the limit of {} GB", limits::STORED_BYTES >> 30)))
        }
        _ => std::fs::File::open(path),
    }
}

pub(crate) fn read_stored(path: &Path) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    open_stored(path)?.take(limits::STORED_BYTES).read_to_end(&mut bytes).map(|_| bytes)
}

/// Contents by relative path.
pub(crate) type Files = BTreeMap<String, Vec<u8>>;
