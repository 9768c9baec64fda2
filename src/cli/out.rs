//! A report's folder: claimed before any game is played, and written one whole file at a time.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

use super::manifest::{MANIFEST, Manifest, Status};
use super::refusal;
use crate::input::{Files, Problems};

const REPORTS: &str = "reports";
const LOCK: &str = ".lock";
const DRAFT: &str = ".draft";
pub(super) const CHECKPOINT: &str = "checkpoint";

pub(super) struct Out {
    pub path: PathBuf,
    /// The system lets go of it when the process ends, however it ends.
    _lock: File,
}

pub(super) fn cannot_write(path: &Path) -> impl Fn(io::Error) -> Problems {
    move |error| refusal(format!("cannot write {}: {error}", path.display()), "")
}

fn numbered_folder() -> io::Result<PathBuf> {
    fs::create_dir_all(REPORTS)?;
    let numbers = fs::read_dir(REPORTS)?.filter_map(|entry| entry.ok()?.file_name().to_str()?.parse::<u32>().ok());
    let mut number = u64::from(numbers.max().unwrap_or(0));
    loop {
        number += 1;
        let path = Path::new(REPORTS).join(format!("{number:04}"));
        match fs::create_dir(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            made => return made.map(|()| path),
        }
    }
}

fn unless_absent(removal: io::Result<()>) -> io::Result<()> {
    removal.or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

fn holds_other_files(path: &Path) -> bool {
    let is_hidden = |entry: &fs::DirEntry| entry.file_name().to_string_lossy().starts_with('.');
    fs::read_dir(path).is_ok_and(|mut entries| entries.any(|entry| entry.is_ok_and(|entry| !is_hidden(&entry))))
}

impl Out {
    /// Locks the folder, which must be new, empty or a report.
    pub fn claim(path: Option<&Path>) -> Result<Self, Problems> {
        let path =
            path.map_or_else(numbered_folder, |path| Ok(path.into())).map_err(cannot_write(Path::new(REPORTS)))?;
        if holds_other_files(&path) && (!Manifest::is_in(&path) || Manifest::read(&path).is_err()) {
            return Err(refusal(
                format!("{} holds files that are not a report", path.display()),
                "give --out a new or empty folder",
            ));
        }
        let open = |()| OpenOptions::new().create(true).append(true).open(path.join(LOCK));
        let lock = fs::create_dir_all(&path).and_then(open).map_err(cannot_write(&path))?;
        // Some network file systems have no locks, which is no reason to refuse them.
        if matches!(lock.try_lock(), Err(TryLockError::WouldBlock)) {
            return Err(refusal(
                format!("another tiltlab is writing {}", path.display()),
                "wait for it, or give another --out",
            ));
        }
        Ok(Self { path, _lock: lock })
    }

    pub fn earlier(&self) -> Option<Manifest> {
        Manifest::read(&self.path).ok().filter(|manifest| manifest.status != Status::Preparing)
    }

    /// Clears away an earlier report and saves the inputs. Wherever this is cut short, the next run can take over.
    pub fn begin(&self, manifest: &mut Manifest, inputs: &Files, force: bool) -> Result<(), Problems> {
        if let Some(earlier) = self.earlier().filter(|_| !force) {
            let go_on = if earlier.status == Status::Unfinished { "add --resume to go on with it, " } else { "" };
            let help = format!("{go_on}add --force to replace it, or give another --out");
            return Err(refusal(format!("{} holds an earlier report", self.path.display()), &help));
        }
        let old_files = Manifest::read(&self.path).map(|earlier| earlier.files).unwrap_or_default();
        manifest.files = old_files.iter().chain(inputs.keys()).cloned().collect();
        self.save(manifest)?;
        self.remove_checkpoint()?;
        self.remove(&old_files)?;
        self.write(inputs, false)?;
        (manifest.files, manifest.status) = (inputs.keys().cloned().collect(), Status::Unfinished);
        self.save(manifest)
    }

    pub fn remove_checkpoint(&self) -> Result<(), Problems> {
        unless_absent(fs::remove_dir_all(self.path.join(CHECKPOINT))).map_err(cannot_write(&self.path))
    }

    /// Removes these files, and the folders that are then empty.
    pub fn remove(&self, files: &[String]) -> Result<(), Problems> {
        let is_inside = |file: &&Path| file.components().all(|part| matches!(part, Component::Normal(_)));
        for file in files.iter().map(Path::new).filter(is_inside) {
            unless_absent(fs::remove_file(self.path.join(file))).map_err(cannot_write(&self.path))?;
            for folder in file.ancestors().skip(1).filter(|folder| !folder.as_os_str().is_empty()) {
                let _ = fs::remove_dir(self.path.join(folder));
            }
        }
        Ok(())
    }

    /// Takes back a start that came to nothing.
    pub fn abandon(self, manifest: &Manifest) {
        let _ = self.remove_checkpoint();
        let _ = self.remove(&[&manifest.files[..], &[MANIFEST.into(), LOCK.into(), DRAFT.into()]].concat());
        let _ = fs::remove_dir(&self.path);
    }

    pub fn save(&self, manifest: &Manifest) -> Result<(), Problems> {
        let text = format!("{:#}\n", serde_json::json!(manifest));
        self.write(&Files::from([(MANIFEST.into(), text.into_bytes())]), self.has_checkpoint())
    }

    pub fn has_checkpoint(&self) -> bool {
        self.path.join(CHECKPOINT).exists()
    }

    /// `is_precious` waits for the disk, which is too slow for a report that took a moment to make.
    pub fn write(&self, files: &Files, is_precious: bool) -> Result<(), Problems> {
        let draft = self.path.join(DRAFT);
        let write = |path: &Path, bytes: &[u8]| {
            fs::create_dir_all(path.parent().unwrap_or(&self.path))?;
            let mut file = File::create(&draft)?;
            file.write_all(bytes)?;
            if is_precious {
                file.sync_data()?;
            }
            fs::rename(&draft, path)
        };
        // The summary comes last, so that a folder that has one has all the rest.
        let (summary, rest): (Vec<_>, Vec<_>) = files.iter().partition(|(name, _)| *name == crate::report::SUMMARY);
        rest.into_iter().chain(summary).try_for_each(|(name, bytes)| {
            let path = self.path.join(name);
            write(&path, bytes).inspect_err(|_| _ = fs::remove_file(&draft)).map_err(cannot_write(&path))
        })
    }
}
