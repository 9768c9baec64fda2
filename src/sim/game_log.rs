//! The rows of `games.csv`, on disk beside the checkpoint in the order in which they were played.
//!
//! A row is written before the checkpoint that counts its game. So after a crash some may come twice, but none is lost.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde::de::IgnoredAny;

use crate::platform::{open_to_change, sync};

const LOG: &str = "games.jsonl";

/// A batch, the index of its first game here, and a row for each game from that one on.
pub(super) type Chunk<Row = Vec<String>> = (usize, u64, Vec<Row>);

#[derive(Debug, Default)]
pub(super) struct GameLog {
    unwritten: Vec<Chunk>,
    /// With the bytes that are known to be whole.
    file: Option<(File, u64)>,
}

impl GameLog {
    /// What cannot be written is kept for the next time.
    pub fn append(&mut self, folder: &Path, chunks: Vec<Chunk>) -> io::Result<()> {
        self.unwritten.extend(chunks);
        if self.unwritten.is_empty() {
            return Ok(());
        }
        if self.file.is_none() {
            fs::create_dir_all(folder)?;
            let file = open_to_change(&folder.join(LOG))?;
            let whole = scan(&file, |_, _| {})?;
            self.file = Some((file, whole));
        }
        let (Some((file, whole)), mut lines) = (&mut self.file, Vec::new()) else { return Ok(()) };
        for chunk in &self.unwritten {
            serde_json::to_writer(&mut lines, chunk)?;
            lines.push(b'\n');
        }
        file.set_len(*whole)?;
        file.seek(SeekFrom::End(0))?;
        file.write_all(&lines)?;
        *whole += lines.len() as u64;
        self.unwritten.clear();
        Ok(())
    }

    pub fn sync(&self) -> io::Result<()> {
        self.file.as_ref().map_or(Ok(()), |(file, _)| sync(file))
    }
}

/// Tells of each whole chunk and where it starts, and returns where the last ends.
fn scan(file: &File, mut found: impl FnMut(Chunk<IgnoredAny>, u64)) -> io::Result<u64> {
    let (mut reader, mut line, mut whole) = (BufReader::new(file), Vec::new(), 0);
    while reader.read_until(b'\n', &mut line)? > 0 {
        let Some(chunk) = line.strip_suffix(b"\n").and_then(|json| serde_json::from_slice(json).ok()) else { break };
        found(chunk, whole);
        whole += line.len() as u64;
        line.clear();
    }
    Ok(whole)
}

/// Passes on each row of the logs in these checkpoints once, by batch and index, and returns their number.
pub(crate) fn each_logged_game(
    checkpoints: &[PathBuf],
    mut each: impl FnMut(&[String]) -> io::Result<()>,
) -> io::Result<u64> {
    // A shard may have no game to play, and so no log.
    let logs: Vec<PathBuf> = checkpoints.iter().map(|folder| folder.join(LOG)).filter(|log| log.is_file()).collect();
    let mut places = Vec::new();
    for log in &logs {
        scan(&File::open(log)?, |(batch, start, _), offset| places.push((batch, start, log, offset)))?;
    }
    places.sort();
    let (mut next, mut count) = ((0, 0), 0);
    for (batch, start, log, offset) in places {
        let (mut reader, mut line) = (BufReader::new(File::open(log)?), Vec::new());
        reader.seek(SeekFrom::Start(offset))?;
        reader.read_until(b'\n', &mut line)?;
        let (.., rows): Chunk = serde_json::from_slice(&line)?;
        for (index, row) in (start..u64::MAX).zip(rows) {
            if (batch, index) >= next {
                each(&row)?;
                (next, count) = ((batch, index + 1), count + 1);
            }
        }
    }
    Ok(count)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_come_once_and_in_order_after_a_crash_in_the_middle_of_a_line() {
        let folder = tempfile::tempdir().unwrap();
        let chunk = |batch: usize, games: std::ops::Range<u64>| {
            (batch, games.start, games.map(|index| vec![format!("{batch}:{index}")]).collect())
        };
        GameLog::default().append(folder.path(), vec![chunk(1, 0..2), chunk(0, 2..5)]).unwrap();
        fs::OpenOptions::new().append(true).open(folder.path().join(LOG)).unwrap().write_all(b"[0,0,[[").unwrap();
        GameLog::default().append(folder.path(), vec![chunk(0, 3..4), chunk(0, 0..3)]).unwrap();
        let mut ids = Vec::new();
        let count = each_logged_game(&[folder.path().into()], |row| {
            ids.push(row[0].clone());
            Ok(())
        });
        assert_eq!((count.unwrap(), ids.join(" ").as_str()), (7, "0:0 0:1 0:2 0:3 0:4 1:0 1:1"));
    }
}
