//! Answers a command's requests for games, from a checkpoint where it can and by playing where it must.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::journal::Round;
use super::ledger::Account;
use super::{Batch, Executor, Journal, Ledger, Tally};

const FIRST_SAVE: Duration = Duration::from_millis(500);
const LONGEST_SAVE_GAP: Duration = Duration::from_secs(10);
/// Saving takes at most about one part in this many of the time.
const SAVE_SHARE: u32 = 50;

/// One tally for each batch.
pub(crate) struct Played {
    pub tallies: Vec<Tally>,
    /// The tallies hold only some of the games, and no more will be played.
    pub interrupted: bool,
}

/// How the lab gets its games. It cannot tell threads from a cluster, or a checkpoint from either.
pub(crate) trait Runner {
    fn play(&mut self, batches: &[Batch]) -> Result<Played, String>;

    /// Says how a search is going.
    fn report(&mut self, _status: &str) {}
}

pub(crate) trait Progress {
    /// `restored` games came from a checkpoint, and took no time.
    fn advance(&mut self, games: u64, restored: bool);

    fn report(&mut self, status: &str);

    fn warn(&mut self, message: &str);
}

/// Part `index`, from 1, of `count`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Shard {
    pub index: u64,
    pub count: u64,
}

impl Shard {
    fn cut(self, games: &Range<u64>) -> Range<u64> {
        let edge = |part: u64| {
            games.start + (u128::from(games.end - games.start) * u128::from(part) / u128::from(self.count)) as u64
        };
        edge(self.index - 1)..edge(self.index)
    }
}

pub(crate) struct Session<'a> {
    executor: &'a mut dyn Executor,
    progress: &'a mut dyn Progress,
    interrupt: &'a AtomicBool,
    shard: Option<Shard>,
    saver: Saver,
    round: usize,
    /// In this process, in all arms.
    pub games_played: u64,
    pub was_interrupted: bool,
}

struct Saver {
    journal: Journal,
    started: Instant,
    due: Instant,
    has_failed: bool,
}

impl Saver {
    /// A checkpoint that cannot be written is no reason to stop: the games are still in memory.
    fn save_if_due(&mut self, under_way: impl FnOnce() -> Option<Round>, progress: &mut dyn Progress) {
        let now = Instant::now();
        if now >= self.due {
            if let Err(error) = self.journal.save(under_way().as_ref())
                && !std::mem::replace(&mut self.has_failed, true)
            {
                progress.warn(&format!("cannot save a checkpoint: {error}. The run goes on, and will try again."));
            }
            let gap = (self.started.elapsed() / 10).clamp(FIRST_SAVE, LONGEST_SAVE_GAP);
            self.due = Instant::now() + gap.max(now.elapsed() * SAVE_SHARE);
        }
    }
}

impl<'a> Session<'a> {
    pub fn new(
        executor: &'a mut dyn Executor,
        journal: Journal,
        shard: Option<Shard>,
        progress: &'a mut dyn Progress,
        interrupt: &'a AtomicBool,
    ) -> Self {
        let saver = Saver { journal, started: Instant::now(), due: Instant::now() + FIRST_SAVE, has_failed: false };
        Self { executor, progress, interrupt, shard, saver, round: 0, games_played: 0, was_interrupted: false }
    }

    /// Writes every finished round.
    pub fn save(&mut self) -> std::io::Result<()> {
        self.saver.journal.save(None)
    }

    fn stored_round(&mut self, batches: &[Batch]) -> Result<Round, String> {
        let fresh = || batches.iter().map(Account::empty).collect();
        let round = self.saver.journal.stored.get_mut(self.round).map_or_else(fresh, std::mem::take);
        if round.len() != batches.len() || !round.iter().zip(batches).all(|(account, batch)| belongs(account, batch)) {
            return Err("the checkpoint does not belong to this command; start again with --force".into());
        }
        let restored = round.iter().map(|account| account.tally.games() * account.tally.arms.len() as u64).sum();
        self.progress.advance(restored, true);
        Ok(round)
    }
}

fn belongs(account: &Account, batch: &Batch) -> bool {
    let is_inside =
        |done: &Range<u64>| batch.games.start <= done.start && done.start < done.end && done.end <= batch.games.end;
    (account.tally.arms.len(), account.tally.pairs.len() + 1) == (batch.arms.len(), batch.arms.len())
        && account.done.iter().all(is_inside)
        && account.done.iter().map(|done| done.end - done.start).sum::<u64>() == account.tally.games()
}

impl Runner for Session<'_> {
    fn play(&mut self, batches: &[Batch]) -> Result<Played, String> {
        if self.was_interrupted {
            return Ok(Played {
                tallies: batches.iter().map(|batch| Tally::empty(batch.arms.len())).collect(),
                interrupted: true,
            });
        }
        let cut = self.shard.map(|shard| {
            batches.iter().map(|batch| Batch { games: shard.cut(&batch.games), ..batch.clone() }).collect::<Vec<_>>()
        });
        let batches = cut.as_deref().unwrap_or(batches);
        let ledger = Ledger::new(batches, self.stored_round(batches)?);
        let mut shown = 0;
        let mut tick = || {
            let played = ledger.played();
            self.progress.advance(played - std::mem::replace(&mut shown, played), false);
            self.saver.save_if_due(|| Some(ledger.accounts()), self.progress);
            if self.interrupt.load(Ordering::Relaxed) {
                ledger.close();
            }
        };
        tick();
        let result = self.executor.execute(batches, &ledger, &mut tick);
        tick();
        self.games_played += ledger.played();

        let round = ledger.into_accounts();
        self.was_interrupted =
            round.iter().zip(batches).any(|(account, batch)| !account.missing(&batch.games).is_empty());
        if self.was_interrupted {
            let saved =
                self.saver.journal.save(Some(&round)).map_err(|error| format!("cannot save the checkpoint: {error}"));
            result.and(saved)?;
        } else {
            self.saver.journal.finish_round(self.round, &round);
            self.round += 1;
        }
        Ok(Played {
            tallies: round.into_iter().map(|account| account.tally).collect(),
            interrupted: self.was_interrupted,
        })
    }

    fn report(&mut self, status: &str) {
        self.progress.report(status);
    }
}

/// Answers from the journals of shards, and plays nothing.
pub(crate) struct Stored {
    /// Each with the name to blame it by.
    pub shards: Vec<(String, Shard, Journal)>,
    pub round: usize,
}

impl Runner for Stored {
    fn play(&mut self, batches: &[Batch]) -> Result<Played, String> {
        let mut tallies: Vec<Tally> = batches.iter().map(|batch| Tally::empty(batch.arms.len())).collect();
        for (name, shard, journal) in &self.shards {
            let round = journal.stored.get(self.round).filter(|round| round.len() == batches.len());
            for (index, batch) in batches.iter().enumerate() {
                let part = Batch { games: shard.cut(&batch.games), ..batch.clone() };
                let account = round
                    .map(|round| &round[index])
                    .filter(|account| belongs(account, &part) && account.missing(&part.games).is_empty());
                let account = account
                    .ok_or_else(|| format!("the shard in {name} is not finished; run it again with --resume"))?;
                tallies[index].merge(&account.tally);
            }
        }
        self.round += 1;
        Ok(Played { tallies, interrupted: false })
    }
}
