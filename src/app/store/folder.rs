//! A report's folder: claimed before any game is played, and written one whole file at a time.

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use super::files::{manifest_bytes, refuse_links, remove_files, unless_absent};
use super::inputs::{Inputs, for_excel};
use super::manifest::{MANIFEST, Manifest, Status};
use super::replacement::{CHECKPOINT, NEXT, finish_replacement, latest_work};
use crate::app::context::{Context, Destination, OnEarlier};
use crate::app::error::{Error, cannot_write};
use crate::input::{Durability, Files, Problems, digest, refusal, write_whole};
use crate::platform::open_to_change;
use crate::report::SUMMARY;
use crate::sim::Checkpoint;

const LOCK: &str = ".lock";
pub(crate) const PATCHED_SET: &str = "set/";
pub(crate) const RECORDINGS: &str = "bot-choices.json";
pub(crate) const TRAINED_FILE: &str = "trained.toml";

pub(crate) struct ReportFolder {
    /// Where the report is to be, and where it is being made.
    pub home: PathBuf,
    pub path: PathBuf,
    /// The system lets go of it when the process ends, however it ends.
    _lock: File,
}

fn numbered_folder(parent: &Path) -> io::Result<PathBuf> {
    fs::create_dir_all(parent)?;
    let numbers = fs::read_dir(parent)?.filter_map(|entry| entry.ok()?.file_name().to_str()?.parse::<u32>().ok());
    let mut number = u64::from(numbers.max().unwrap_or(0));
    loop {
        number += 1;
        let path = parent.join(format!("{number:04}"));
        match fs::create_dir(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            made => return made.map(|()| path),
        }
    }
}

fn holds_other_files(path: &Path) -> bool {
    let is_hidden = |entry: &fs::DirEntry| entry.file_name().to_string_lossy().starts_with('.');
    fs::read_dir(path).is_ok_and(|mut entries| entries.any(|entry| entry.is_ok_and(|entry| !is_hidden(&entry))))
}

impl ReportFolder {
    /// Locks the folder, which must be new, empty or a report.
    pub fn claim(destination: &Destination) -> Result<Self, Error> {
        let path = match destination {
            Destination::Folder(path) | Destination::Scratch(path) => path.clone(),
            Destination::NumberedUnder(parent) => numbered_folder(parent).map_err(cannot_write(parent))?,
        };
        if holds_other_files(&path) && (!Manifest::is_in(&path) || Manifest::read(&path).is_err()) {
            return Err(Error::occupied(
                format!("{} holds files that are not a report", path.display()),
                "give --out a new or empty folder",
            ));
        }
        let listed = [path.clone(), path.join(NEXT)].map(|folder| Manifest::read(&folder).unwrap_or_default().files);
        let tops = listed.iter().flatten().filter_map(|name| name.split('/').next());
        let tops: BTreeSet<&str> = tops.chain([LOCK, NEXT, CHECKPOINT, "inputs", "games", "set"]).collect();
        tops.into_iter().try_for_each(|name| refuse_links(&path.join(name)))?;
        let open = |()| open_to_change(&path.join(LOCK));
        let lock = fs::create_dir_all(&path).and_then(open).map_err(cannot_write(&path))?;
        // Some network file systems have no locks, which is no reason to refuse them.
        if matches!(lock.try_lock(), Err(TryLockError::WouldBlock)) {
            return Err(Error::occupied(
                format!("another tiltlab is writing {}", path.display()),
                "wait for it, or give another --out",
            ));
        }
        finish_replacement(&path)?;
        Ok(Self { home: path.clone(), path, _lock: lock })
    }

    /// Refuses if replacing the report would remove any of these, which the command reads.
    pub fn spare(&self, sources: &[PathBuf]) -> Result<(), Error> {
        let (Ok(home), Ok(earlier)) = (self.home.canonicalize(), Manifest::read(&self.home)) else { return Ok(()) };
        let is_doomed = |source: &&PathBuf| {
            let whole = source.canonicalize().unwrap_or_default();
            let doomed = || earlier.files.iter().map(Path::new);
            whole
                .strip_prefix(&home)
                .is_ok_and(|inner| inner.starts_with(NEXT) || doomed().any(|file| file.starts_with(inner)))
        };
        sources.iter().find(is_doomed).map_or(Ok(()), |source| {
            let message = format!(
                "this command reads {}, which replacing {} would remove",
                source.display(),
                self.home.display()
            );
            Err(Error::occupied(message, "give another --out"))
        })
    }

    /// Turns to a replacement that was begun here, if there is one.
    pub fn turn_to_latest_work(&mut self) {
        self.path = latest_work(&self.home);
    }

    /// Once the manifest says that the report is complete, puts it in the place of any that it replaces.
    pub fn finish(&mut self) -> Result<(), Error> {
        finish_replacement(&self.home).map(|()| self.path = self.home.clone())
    }

    pub fn earlier(&self) -> Option<Manifest> {
        Manifest::read(&self.path).ok().filter(|manifest| manifest.status != Status::Preparing)
    }

    /// Saves the inputs. Wherever this is cut short, the next run can take over.
    pub fn begin(&mut self, manifest: &mut Manifest, inputs: &Inputs, context: &Context) -> Result<(), Error> {
        let mut inputs = inputs.files();
        if context.is_for_excel {
            for_excel(&mut inputs);
        }
        manifest.inputs_sha256 = digest(&inputs);
        if let Some(earlier) = self.earlier().filter(|_| context.on_earlier != OnEarlier::Replace) {
            let go_on = if earlier.status == Status::Unfinished { "add --resume to go on with it, " } else { "" };
            let help = format!("{go_on}add --force to replace it, or give another --out");
            return Err(Error::occupied(format!("{} holds an earlier report", self.path.display()), &help));
        }
        if self.earlier().is_some() {
            self.path = self.home.join(NEXT);
            unless_absent(fs::remove_dir_all(&self.path)).map_err(cannot_write(&self.path))?;
        }
        let old_files = Manifest::read(&self.path).map(|earlier| earlier.files).unwrap_or_default();
        manifest.files = old_files.iter().chain(inputs.keys()).cloned().collect();
        self.save(manifest)?;
        self.remove_checkpoint()?;
        self.remove(&old_files)?;
        self.write(&inputs)?;
        (manifest.files, manifest.status) = (inputs.keys().cloned().collect(), Status::Unfinished);
        self.save(manifest)
    }

    pub fn open_checkpoint(&self) -> Result<Checkpoint, Problems> {
        let path = self.path.join(CHECKPOINT);
        Checkpoint::open(&path).map_err(|error| refusal(format!("cannot read {}: {error}", path.display()), ""))
    }

    pub fn remove_checkpoint(&self) -> Result<(), Error> {
        unless_absent(fs::remove_dir_all(self.path.join(CHECKPOINT))).map_err(cannot_write(&self.path))
    }

    pub fn remove(&self, files: &[String]) -> Result<(), Error> {
        remove_files(&self.path, files)
    }

    /// Takes back a start that came to nothing.
    pub fn abandon(self, manifest: &Manifest) {
        let _ = self.remove_checkpoint();
        let _ = self.remove(&[&manifest.files[..], &[MANIFEST.into(), LOCK.into()]].concat());
        // On Windows a removed file stays in its folder until it is closed.
        drop(self._lock);
        let _ = fs::remove_dir(&self.path);
    }

    pub fn save(&self, manifest: &Manifest) -> Result<(), Error> {
        self.write(&Files::from([(MANIFEST.into(), manifest_bytes(manifest))]))
    }

    pub fn has_checkpoint(&self) -> bool {
        self.path.join(CHECKPOINT).exists()
    }

    /// Only a report that took long enough to have a checkpoint is worth waiting for the disk.
    pub fn write(&self, files: &Files) -> Result<(), Error> {
        let durability = if self.has_checkpoint() { Durability::OnDisk } else { Durability::Quick };
        // The summary comes last, so that a folder that has one has all the rest.
        let (summary, rest): (Vec<_>, Vec<_>) = files.iter().partition(|(name, _)| *name == SUMMARY);
        for (name, bytes) in rest.into_iter().chain(summary) {
            let path = self.path.join(name);
            fs::create_dir_all(path.parent().unwrap_or(&self.path)).map_err(cannot_write(&path))?;
            write_whole(&path, bytes, durability).map_err(cannot_write(&path))?;
        }
        Ok(())
    }
}
