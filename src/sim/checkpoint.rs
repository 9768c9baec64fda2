//! The tallies of a command so far, on disk: its checkpoint, and all that a shard hands on.
//!
//! A command asks for games in rounds, and asks for the same again when it gets the same answers. So the answers
//! are all that needs saving. Finished rounds are appended to one file; the round under way replaces another.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::training::Trained;
use super::work_queue::BatchProgress;
use crate::input::{Durability, write_whole};
use crate::policy::{pack, unpack};

const FINISHED: &str = "rounds.jsonl";
const UNDER_WAY: &str = "round.json";
const TRAINING: &str = "training.bin";

/// One entry for each batch.
pub(super) type Round = Vec<BatchProgress>;

#[derive(Debug, Default)]
pub(crate) struct Checkpoint {
    /// `None` keeps nothing.
    folder: Option<PathBuf>,
    /// What an earlier run left.
    pub(super) stored: Vec<Round>,
    /// The rounds and bytes of the file that are known to be whole.
    rounds_written: usize,
    bytes_written: u64,
    unwritten: Vec<Round>,
}

impl Checkpoint {
    /// Opens what is in `folder`, which need not exist. A line cut short by a crash is dropped, to be played again.
    pub fn open(folder: &Path) -> io::Result<Self> {
        let read = |name| match fs::read(folder.join(name)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
            other => other,
        };
        let mut checkpoint = Self { folder: Some(folder.into()), ..Self::default() };
        for line in read(FINISHED)?.split_inclusive(|&byte| byte == b'\n').filter(|line| line.ends_with(b"\n")) {
            let Ok(round) = serde_json::from_slice(line) else { break };
            checkpoint.stored.push(round);
            checkpoint.bytes_written += line.len() as u64;
        }
        checkpoint.rounds_written = checkpoint.stored.len();
        let under_way = serde_json::from_slice::<(usize, Round)>(&read(UNDER_WAY)?).ok();
        checkpoint
            .stored
            .extend(under_way.filter(|(number, _)| *number == checkpoint.rounds_written).map(|(_, round)| round));
        Ok(checkpoint)
    }

    /// `None` if there is none, or it is damaged. Training then starts again, and comes to the same.
    pub(super) fn stored_training(&self) -> Option<Trained> {
        unpack(&fs::read(self.folder.as_ref()?.join(TRAINING)).ok()?)
    }

    pub(super) fn save_training(&self, trained: &Trained) -> io::Result<()> {
        let Some(folder) = &self.folder else { return Ok(()) };
        fs::create_dir_all(folder)?;
        write_whole(&folder.join(TRAINING), &pack(trained), Durability::OnDisk)
    }

    pub(super) fn finish_round(&mut self, number: usize, round: &Round) {
        if self.folder.is_some() && number >= self.rounds_written {
            self.unwritten.push(round.clone());
        }
    }

    pub(super) fn save(&mut self, under_way: Option<&Round>) -> io::Result<()> {
        let Some(folder) = &self.folder else { return Ok(()) };
        fs::create_dir_all(folder)?;
        if !self.unwritten.is_empty() {
            let mut lines = Vec::new();
            for round in &self.unwritten {
                serde_json::to_writer(&mut lines, round)?;
                lines.push(b'\n');
            }
            let mut file = OpenOptions::new().create(true).append(true).open(folder.join(FINISHED))?;
            file.set_len(self.bytes_written)?;
            file.write_all(&lines)?;
            file.sync_data()?;
            self.bytes_written += lines.len() as u64;
            self.rounds_written += std::mem::take(&mut self.unwritten).len();
        }
        if let Some(round) = under_way {
            let bytes = serde_json::to_vec(&(self.rounds_written, round))?;
            write_whole(&folder.join(UNDER_WAY), &bytes, Durability::OnDisk)?;
        }
        Ok(())
    }
}
