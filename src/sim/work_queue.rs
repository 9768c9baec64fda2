//! Which games of some batches are done, and which to hand out next.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::batch::Batch;
use super::game_log::Chunk;
use super::programs::Programs;
use super::runner::CANNOT_TRAIN;
use super::tally::Tally;
use super::training::{Course, Trained};

/// The most games in one piece, which bounds the records kept for pairing.
const LARGEST_PIECE: u64 = 1 << 16;

/// A way to get games played.
pub(crate) trait Executor {
    /// Plays the queue's pieces until it has no more. `tick` is called now and then, on this thread.
    fn execute(&mut self, batches: &[Batch], queue: &WorkQueue, tick: &mut dyn FnMut()) -> Result<(), String>;

    fn train_a_round(&mut self, _course: &Course, _trained: &mut Trained) -> Result<(), String> {
        Err(CANNOT_TRAIN.into())
    }

    /// After the last game. It hands on any external bots that it has running on this machine.
    fn finish(&mut self) -> Result<Option<Programs>, String> {
        Ok(None)
    }
}

/// What has been played of one batch.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct BatchProgress {
    /// In order, and not adjacent.
    pub done: Vec<Range<u64>>,
    pub tally: Tally,
}

impl BatchProgress {
    pub fn empty(batch: &Batch) -> Self {
        Self { done: Vec::new(), tally: Tally::empty(batch.arms.len()) }
    }

    /// Adds the games unless any of them is counted already, and says whether it did.
    pub fn add(&mut self, games: Range<u64>, tally: &Tally) -> bool {
        let is_new = self.done.iter().all(|done| games.end <= done.start || done.end <= games.start);
        if is_new && !games.is_empty() {
            self.tally.merge(tally);
            self.done.insert(self.done.partition_point(|done| done.start < games.start), games);
            self.done.dedup_by(|next, kept| {
                kept.end == next.start && {
                    kept.end = next.end;
                    true
                }
            });
        }
        is_new
    }

    /// The parts of `games` that are not done.
    pub fn missing(&self, games: &Range<u64>) -> VecDeque<Range<u64>> {
        let starts = std::iter::once(games.start).chain(self.done.iter().map(|done| done.end.max(games.start)));
        let ends = self.done.iter().map(|done| done.start.min(games.end)).chain([games.end]);
        starts.zip(ends).map(|(start, end)| start..end).filter(|gap| !gap.is_empty()).collect()
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub batch: usize,
    pub games: Range<u64>,
    /// Whether the batch has no more to hand out.
    pub is_last: bool,
}

struct Queue {
    by_batch: Vec<BatchProgress>,
    /// The batches with games to hand out. They take turns, so that an interrupted run has some of each.
    queue: VecDeque<(usize, VecDeque<Range<u64>>)>,
    piece_sizes: Vec<u64>,
    /// In all arms, since this queue was opened.
    played: u64,
    unlogged: Vec<Chunk>,
}

pub(crate) struct WorkQueue(Mutex<Queue>);

impl WorkQueue {
    pub fn new(batches: &[Batch], by_batch: Vec<BatchProgress>) -> Self {
        let gaps = batches.iter().zip(&by_batch).map(|(batch, played_so_far)| played_so_far.missing(&batch.games));
        let queue = gaps.enumerate().filter(|(_, gaps)| !gaps.is_empty()).collect();
        Self(Mutex::new(Queue {
            by_batch,
            queue,
            piece_sizes: vec![1; batches.len()],
            played: 0,
            unlogged: Vec::new(),
        }))
    }

    pub fn fresh(batches: &[Batch]) -> Self {
        Self::new(batches, batches.iter().map(BatchProgress::empty).collect())
    }

    /// For an executor that pays for every piece and knows its pace. `games` counts all arms.
    pub fn start_with_pieces_of(&self, games: u64, batches: &[Batch]) {
        let size = |batch: &Batch| (games / batch.arms.len() as u64).clamp(1, LARGEST_PIECE);
        self.queue().piece_sizes = batches.iter().map(size).collect();
    }

    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn take(&self) -> Option<Piece> {
        let mut queue = self.queue();
        let (batch, mut gaps) = queue.queue.pop_front()?;
        let gap = gaps.pop_front()?;
        let end = gap.end.min(gap.start + queue.piece_sizes[batch]);
        if end < gap.end {
            gaps.push_front(end..gap.end);
        }
        let is_last = gaps.is_empty();
        if !is_last {
            queue.queue.push_back((batch, gaps));
        }
        Some(Piece { batch, games: gap.start..end, is_last })
    }

    /// Counts a piece, once, and sizes the batch's next so that it takes about `aim`.
    pub fn finish(&self, piece: &Piece, mut tally: Tally, took: Duration, aim: Duration) {
        let (mut queue, games) = (self.queue(), piece.games.end - piece.games.start);
        if queue.by_batch[piece.batch].add(piece.games.clone(), &tally) {
            queue.played += games * tally.arms.len() as u64;
            let rows = std::mem::take(&mut tally.arms[0].rows);
            queue.unlogged.extend((!rows.is_empty()).then_some((piece.batch, piece.games.start, rows)));
        }
        let fitting = (games as f64 * aim.as_secs_f64() / took.as_secs_f64().max(1e-9)) as u64;
        queue.piece_sizes[piece.batch] = fitting.clamp(1, (games * 32).min(LARGEST_PIECE));
    }

    /// Hands out nothing more.
    pub fn close(&self) {
        self.queue().queue.clear();
    }

    pub fn played(&self) -> u64 {
        self.queue().played
    }

    /// The rows of the games that have been counted since this was last asked.
    pub(super) fn take_rows(&self) -> Vec<Chunk> {
        std::mem::take(&mut self.queue().unlogged)
    }

    pub fn progress(&self) -> Vec<BatchProgress> {
        self.queue().by_batch.clone()
    }

    pub fn into_progress(self) -> Vec<BatchProgress> {
        self.0.into_inner().unwrap_or_else(PoisonError::into_inner).by_batch
    }
}

pub(super) fn belongs(played_so_far: &BatchProgress, batch: &Batch) -> bool {
    let is_inside =
        |done: &Range<u64>| batch.games.start <= done.start && done.start < done.end && done.end <= batch.games.end;
    let done = &played_so_far.done;
    done.iter().all(is_inside)
        && done.is_sorted_by(|earlier, later| earlier.end <= later.start)
        && played_so_far.tally.is_plausible(batch, done.iter().map(|done| done.end - done.start).sum())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn games_that_come_twice_are_counted_once() {
        let mut tally = Tally::empty(1);
        tally.arms[0].decisions = 1;
        let mut played_so_far = BatchProgress::default();
        let added = [5..8, 0..2, 5..8, 7..9, 2..3].map(|games| played_so_far.add(games, &tally));
        assert_eq!(added, [true, true, false, false, true]);
        assert_eq!(played_so_far.tally.arms[0].decisions, 3);
        assert_eq!(played_so_far.done, [0..3, 5..8]);
        assert_eq!(played_so_far.missing(&(1..10)), [3..5, 8..10]);
    }
}
