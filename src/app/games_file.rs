//! `games.csv`, which is too large to be made in memory.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::error::{Error, cannot_write};
use crate::games::CheckedSet;
use crate::input::{Durability, spreadsheet_text, unguarded, write_whole_with};
use crate::sim::{each_logged_game, game_headings};

pub(super) const GAMES_FILE: &str = "games.csv";

/// Where its rows are.
pub(crate) enum GamesSource {
    Checkpoints(Vec<PathBuf>),
    /// That of another copy of the report.
    File(PathBuf),
}

/// The rows that are still to be put in order.
pub(super) struct LoggedGames<'a> {
    pub source: &'a GamesSource,
    pub games: u64,
    pub set: &'a CheckedSet,
    pub is_for_excel: bool,
}

impl LoggedGames<'_> {
    pub fn write_into(&self, folder: &Path) -> Result<(), Error> {
        let path = folder.join(GAMES_FILE);
        let written = write_whole_with(&path, Durability::OnDisk, |file| {
            let checkpoints = match self.source {
                GamesSource::Checkpoints(checkpoints) => checkpoints,
                GamesSource::File(path) => return io::copy(&mut File::open(path)?, file).map(drop),
            };
            if self.is_for_excel {
                file.write_all("\u{feff}".as_bytes())?;
            }
            let mut sheet = csv::Writer::from_writer(file);
            sheet.write_record(game_headings(self.set.facts(), self.set.players()))?;
            let rows = each_logged_game(checkpoints, |row| {
                // The rows of a shard that someone sent may not be guarded.
                Ok(sheet.write_record(row.iter().map(|cell| spreadsheet_text(unguarded(cell))))?)
            })?;
            if rows != self.games {
                let lack = format!("the checkpoint has the rows of {rows} games, and not of {}", self.games);
                return Err(io::Error::other(lack + "; start again with --force"));
            }
            sheet.flush()
        });
        written.map_err(cannot_write(&path))
    }
}
