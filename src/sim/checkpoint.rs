//! The tallies of a command so far, on disk: its checkpoint, and all that a shard hands on.
//!
//! A command asks for games in rounds, and asks for the same again when it gets the same answers. So the answers
//! are all that needs saving. Finished rounds are appended to one file; the round under way replaces another.

use std::fs;
use std::io::{self, BufReader, BufWriter, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;

use super::game_log::{Chunk, GameLog};
use super::training::Trained;
use super::work_queue::BatchProgress;
use crate::input::{Durability, open_stored, read_stored, write_whole, write_whole_with};
use crate::platform::{open_to_change, sync};
use crate::policy::{pack, unpack};

const FINISHED: &str = "rounds.jsonl";
const UNDER_WAY: &str = "round.json";
const TRAINING: &str = "training.bin";
/// A finished round of so many batches is written at once, since a copy would take much memory.
const LARGE_ROUND: usize = 1_000;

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
    games: GameLog,
}

/// The JSON values of a file that are whole and followed by their `ending`, and the bytes that they take.
fn read_values<T: DeserializeOwned>(path: &Path, ending: &str) -> io::Result<(Vec<T>, u64)> {
    let file = match open_stored(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Default::default()),
        other => other?,
    };
    let (length, mut values, mut whole) = (file.metadata()?.len(), Vec::new(), 0);
    let mut stream = serde_json::Deserializer::from_reader(BufReader::new(file)).into_iter();
    while let Some(value) = stream.next() {
        let end = (stream.byte_offset() + ending.len()) as u64;
        match value {
            Ok(value) if end <= length => values.push(value),
            Err(error) if error.is_io() => return Err(error.into()),
            _ => break,
        }
        whole = end;
    }
    Ok((values, whole))
}

impl Checkpoint {
    /// Opens what is in `folder`, which need not exist. A line cut short by a crash is dropped, to be played again.
    pub fn open(folder: &Path) -> io::Result<Self> {
        let mut checkpoint = Self { folder: Some(folder.into()), ..Self::default() };
        (checkpoint.stored, checkpoint.bytes_written) = read_values(&folder.join(FINISHED), "\n")?;
        checkpoint.rounds_written = checkpoint.stored.len();
        let under_way = read_values::<(usize, Round)>(&folder.join(UNDER_WAY), "")?.0.pop();
        checkpoint
            .stored
            .extend(under_way.filter(|(number, _)| *number == checkpoint.rounds_written).map(|(_, round)| round));
        Ok(checkpoint)
    }

    /// `None` if there is none, or it is damaged. Training then starts again, and comes to the same.
    pub(super) fn stored_training(&self) -> Option<Trained> {
        unpack(&read_stored(&self.folder.as_ref()?.join(TRAINING)).ok()?)
    }

    pub(super) fn save_training(&self, trained: &Trained) -> io::Result<()> {
        let Some(folder) = &self.folder else { return Ok(()) };
        fs::create_dir_all(folder)?;
        write_whole(&folder.join(TRAINING), &pack(trained), Durability::OnDisk)
    }

    pub(super) fn finish_round(&mut self, number: usize, round: &Round) {
        let is_new = self.folder.is_some() && number >= self.rounds_written;
        // If that fails the round waits for the next save, which says why.
        if is_new && (round.len() < LARGE_ROUND || self.append_rounds(Some(round)).is_err()) {
            self.unwritten.push(round.clone());
        }
    }

    pub(super) fn log_games(&mut self, chunks: Vec<Chunk>) -> io::Result<()> {
        self.folder.as_ref().map_or(Ok(()), |folder| self.games.append(folder, chunks))
    }

    /// Writes the games' rows, then the unwritten rounds, and then `latest`.
    fn append_rounds(&mut self, latest: Option<&Round>) -> io::Result<()> {
        let Some(folder) = &self.folder else { return Ok(()) };
        fs::create_dir_all(folder)?;
        self.games.append(folder, Vec::new())?;
        self.games.sync()?;
        if !self.unwritten.is_empty() || latest.is_some() {
            let mut file = open_to_change(&folder.join(FINISHED))?;
            file.set_len(self.bytes_written)?;
            file.seek(SeekFrom::End(0))?;
            let mut lines = BufWriter::new(&file);
            for round in self.unwritten.iter().chain(latest) {
                serde_json::to_writer(&mut lines, round)?;
                lines.write_all(b"\n")?;
            }
            lines.flush()?;
            sync(&file)?;
            self.bytes_written = file.metadata()?.len();
            self.rounds_written += std::mem::take(&mut self.unwritten).len() + usize::from(latest.is_some());
        }
        Ok(())
    }

    pub(super) fn save(&mut self, under_way: Option<&Round>) -> io::Result<()> {
        self.append_rounds(None)?;
        if let (Some(folder), Some(round)) = (&self.folder, under_way) {
            let numbered = (self.rounds_written, round);
            write_whole_with(&folder.join(UNDER_WAY), Durability::OnDisk, |file| {
                Ok(serde_json::to_writer(file, &numbered)?)
            })?;
        }
        Ok(())
    }
}
