//! Which games of some batches are done, and which to hand out next.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Batch, Tally};

/// The most games in one piece, which bounds the records kept for pairing.
const LARGEST_PIECE: u64 = 1 << 16;

/// A way to get games played.
pub(crate) trait Executor {
    /// Plays the ledger's pieces until it has no more. `tick` is called now and then, on this thread.
    fn execute(&mut self, batches: &[Batch], ledger: &Ledger, tick: &mut dyn FnMut()) -> Result<(), String>;
}

/// What has been played of one batch.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Account {
    /// In order, and not adjacent.
    pub done: Vec<Range<u64>>,
    pub tally: Tally,
}

impl Account {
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

struct Book {
    accounts: Vec<Account>,
    /// The batches with games to hand out. They take turns, so that an interrupted run has some of each.
    queue: VecDeque<(usize, VecDeque<Range<u64>>)>,
    piece_sizes: Vec<u64>,
    /// In all arms, since this ledger was opened.
    played: u64,
}

pub(crate) struct Ledger(Mutex<Book>);

impl Ledger {
    pub fn new(batches: &[Batch], accounts: Vec<Account>) -> Self {
        let gaps = batches.iter().zip(&accounts).map(|(batch, account)| account.missing(&batch.games));
        let queue = gaps.enumerate().filter(|(_, gaps)| !gaps.is_empty()).collect();
        Self(Mutex::new(Book { accounts, queue, piece_sizes: vec![1; batches.len()], played: 0 }))
    }

    pub fn fresh(batches: &[Batch]) -> Self {
        Self::new(batches, batches.iter().map(Account::empty).collect())
    }

    /// For an executor that pays for every piece and knows its pace. `games` counts all arms.
    pub fn start_with_pieces_of(&self, games: u64, batches: &[Batch]) {
        let size = |batch: &Batch| (games / batch.arms.len() as u64).clamp(1, LARGEST_PIECE);
        self.book().piece_sizes = batches.iter().map(size).collect();
    }

    fn book(&self) -> MutexGuard<'_, Book> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn take(&self) -> Option<Piece> {
        let mut book = self.book();
        let (batch, mut gaps) = book.queue.pop_front()?;
        let gap = gaps.pop_front()?;
        let end = gap.end.min(gap.start + book.piece_sizes[batch]);
        if end < gap.end {
            gaps.push_front(end..gap.end);
        }
        let is_last = gaps.is_empty();
        if !is_last {
            book.queue.push_back((batch, gaps));
        }
        Some(Piece { batch, games: gap.start..end, is_last })
    }

    /// Counts a piece, once, and sizes the batch's next so that it takes about `aim`.
    pub fn finish(&self, piece: &Piece, tally: &Tally, took: Duration, aim: Duration) {
        let (mut book, games) = (self.book(), piece.games.end - piece.games.start);
        if book.accounts[piece.batch].add(piece.games.clone(), tally) {
            book.played += games * tally.arms.len() as u64;
        }
        let fitting = (games as f64 * aim.as_secs_f64() / took.as_secs_f64().max(1e-9)) as u64;
        book.piece_sizes[piece.batch] = fitting.clamp(1, (games * 32).min(LARGEST_PIECE));
    }

    /// Hands out nothing more.
    pub fn close(&self) {
        self.book().queue.clear();
    }

    pub fn played(&self) -> u64 {
        self.book().played
    }

    pub fn accounts(&self) -> Vec<Account> {
        self.book().accounts.clone()
    }

    pub fn into_accounts(self) -> Vec<Account> {
        self.0.into_inner().unwrap_or_else(PoisonError::into_inner).accounts
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn games_that_come_twice_are_counted_once() {
        let mut tally = Tally::empty(1);
        tally.arms[0].decisions = 1;
        let mut account = Account::default();
        let added = [5..8, 0..2, 5..8, 7..9, 2..3].map(|games| account.add(games, &tally));
        assert_eq!(added, [true, true, false, false, true]);
        assert_eq!(account.tally.arms[0].decisions, 3);
        assert_eq!(account.done, [0..3, 5..8]);
        assert_eq!(account.missing(&(1..10)), [3..5, 8..10]);
    }
}
