//! Saved games. Each is a replay whose heading also holds all that is needed to go on with it.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::requests::SeatPlan;
use crate::input::{Durability, write_whole};
use crate::report::replay::json_lines_of;
use crate::sim::{Move, Replay, Step};

const FORMAT: u32 = 1;
/// Room for the largest sheet, and for the longest game.
const LONGEST_HEADING: u64 = 256 << 20;

/// The `play` of a heading.
#[derive(Serialize, Deserialize)]
pub(super) struct Record {
    pub seed: u64,
    pub seats: Vec<SeatPlan>,
    pub is_sandbox: bool,
    pub set: BTreeMap<String, String>,
    pub moves: Vec<Move>,
}

/// A saved game as the start page lists it.
#[derive(Serialize, Deserialize)]
pub(super) struct Listing {
    #[serde(skip_serializing)]
    game: String,
    pub players: Vec<String>,
    pub bots: Vec<String>,
    pub result: String,
    pub step_count: usize,
    #[serde(skip_serializing)]
    play_format: u32,
}

impl Listing {
    pub fn of(Replay { game, players, bots, result, .. }: Replay, step_count: usize) -> Self {
        Self { game, players, bots, result, step_count, play_format: FORMAT }
    }
}

pub(super) struct SavedGames {
    folder: PathBuf,
    /// By number.
    pub listings: BTreeMap<u32, Listing>,
}

fn heading_of<T: serde::de::DeserializeOwned>(path: &Path) -> io::Result<T> {
    let mut line = String::new();
    BufReader::new(File::open(path)?.take(LONGEST_HEADING)).read_line(&mut line)?;
    Ok(serde_json::from_str(&line)?)
}

impl SavedGames {
    /// Those of this game that the folder has.
    pub fn find(folder: PathBuf, game: &str) -> Self {
        let mut saved = Self { folder, listings: BTreeMap::new() };
        for number in saved.numbers() {
            let listing = heading_of(&saved.path(number)).ok().filter(|listing: &Listing| listing.game == game);
            saved.listings.extend(listing.map(|listing| (number, listing)));
        }
        saved
    }

    fn numbers(&self) -> Vec<u32> {
        let entries = std::fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let files = entries.filter(|entry| entry.path().is_file());
        files.filter_map(|entry| entry.file_name().to_str()?.strip_suffix(".jsonl")?.parse().ok()).collect()
    }

    pub fn path(&self, number: u32) -> PathBuf {
        self.folder.join(format!("{number:04}.jsonl"))
    }

    /// Makes the file of a new game, which no other program can then take.
    pub fn claim(&self) -> Result<u32, String> {
        let failure = |error: io::Error| format!("The game cannot be saved in {}: {error}", self.folder.display());
        std::fs::create_dir_all(&self.folder).map_err(failure)?;
        let number = self.numbers().into_iter().max().unwrap_or(0).saturating_add(1);
        File::create_new(self.path(number)).map(|_| number).map_err(failure)
    }

    pub fn write(&mut self, number: u32, heading: Replay, steps: &[Step], record: &Record) -> Result<(), String> {
        let (path, more) = (self.path(number), [("play_format", json!(FORMAT)), ("play", json!(record))]);
        let text = json_lines_of(&heading, more, steps);
        self.listings.insert(number, Listing::of(heading, steps.len()));
        write_whole(&path, text.as_bytes(), Durability::Quick)
            .map_err(|error| format!("The game cannot be saved as {}: {error}", path.display()))
    }

    pub fn read(&self, number: u32) -> Result<Record, String> {
        #[derive(Deserialize)]
        struct Heading {
            play: Record,
        }
        if self.listings.get(&number).is_some_and(|listing| listing.play_format > FORMAT) {
            return Err("a later version of tiltlab saved it".into());
        }
        heading_of(&self.path(number)).map(|heading: Heading| heading.play).map_err(|error| error.to_string())
    }
}
