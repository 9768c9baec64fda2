//! Answers a command's requests for games, from a checkpoint where it can and by playing where it must.

use std::time::{Duration, Instant};

use super::batch::Batch;
use super::checkpoint::{Checkpoint, Round};
use super::runner::{Played, Runner};
use super::shards::Shard;
use super::tally::Tally;
use super::training::{Course, Trained};
use super::work_queue::{BatchProgress, Executor, WorkQueue, belongs};
use crate::engine::CancelToken;

const FIRST_SAVE: Duration = Duration::from_millis(500);
const LONGEST_SAVE_GAP: Duration = Duration::from_secs(10);
/// Saving takes at most about one part in this many of the time.
const SAVE_SHARE: u32 = 50;

pub(crate) trait Monitor {
    /// `restored` games came from a checkpoint, and took no time.
    fn advance(&self, games: u64, restored: bool);

    fn report(&self, status: &str);

    fn warn(&self, message: &str);
}

pub(crate) struct Session<'a> {
    executor: &'a mut dyn Executor,
    progress: &'a dyn Monitor,
    cancel: &'a CancelToken,
    shard: Option<Shard>,
    saver: Saver,
    round: usize,
    /// In this process, in all arms.
    pub games_played: u64,
    pub was_interrupted: bool,
}

struct Saver {
    checkpoint: Checkpoint,
    started: Instant,
    due: Instant,
    has_failed: bool,
}

impl Saver {
    /// A checkpoint that cannot be written is no reason to stop: the games are still in memory.
    fn save_if_due(&mut self, save: impl FnOnce(&mut Checkpoint) -> std::io::Result<()>, progress: &dyn Monitor) {
        let now = Instant::now();
        if now >= self.due {
            if let Err(error) = save(&mut self.checkpoint)
                && !std::mem::replace(&mut self.has_failed, true)
            {
                progress.warn(&format!("cannot save a checkpoint: {error}. The run goes on, and will try again."));
            }
            let gap = (self.started.elapsed() / 10).clamp(FIRST_SAVE, LONGEST_SAVE_GAP);
            self.due = Instant::now() + gap.max(now.elapsed() * SAVE_SHARE);
        }
    }
}

/// Games in hand break off with an error when they are stopped, and so do bots that got the signal too.
fn unless_stopped(cancel: &CancelToken, why: String) -> Result<(), String> {
    if cancel.is_cancelled() { Ok(()) } else { Err(why) }
}

impl<'a> Session<'a> {
    pub fn new(
        executor: &'a mut dyn Executor,
        checkpoint: Checkpoint,
        shard: Option<Shard>,
        progress: &'a dyn Monitor,
        cancel: &'a CancelToken,
    ) -> Self {
        let saver = Saver { checkpoint, started: Instant::now(), due: Instant::now() + FIRST_SAVE, has_failed: false };
        Self { executor, progress, cancel, shard, saver, round: 0, games_played: 0, was_interrupted: false }
    }

    /// Writes every finished round.
    pub fn save(&mut self) -> std::io::Result<()> {
        self.saver.checkpoint.save(None)
    }

    fn stored_round(&mut self, batches: &[Batch]) -> Result<Round, String> {
        let fresh = || batches.iter().map(BatchProgress::empty).collect();
        let round = self.saver.checkpoint.stored.get_mut(self.round).map_or_else(fresh, std::mem::take);
        if round.len() != batches.len()
            || !round.iter().zip(batches).all(|(played_so_far, batch)| belongs(played_so_far, batch))
        {
            return Err("the checkpoint does not belong to this command; start again with --force".into());
        }
        let restored =
            round.iter().map(|played_so_far| played_so_far.tally.games() * played_so_far.tally.arms.len() as u64).sum();
        self.progress.advance(restored, true);
        Ok(round)
    }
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
        let queue = WorkQueue::new(batches, self.stored_round(batches)?);
        let mut shown = 0;
        let mut tick = || {
            let played = queue.played();
            self.progress.advance(played - std::mem::replace(&mut shown, played), false);
            // Rows that cannot be written wait for the next save, which says so.
            _ = self.saver.checkpoint.log_games(queue.take_rows());
            let save = |checkpoint: &mut Checkpoint| {
                let counted = queue.progress();
                checkpoint.log_games(queue.take_rows())?;
                checkpoint.save(Some(&counted))
            };
            self.saver.save_if_due(save, self.progress);
            if self.cancel.is_cancelled() {
                queue.close();
            }
        };
        tick();
        let result = self.executor.execute(batches, &queue, &mut tick).or_else(|why| unless_stopped(self.cancel, why));
        tick();
        self.games_played += queue.played();

        let round = queue.into_progress();
        self.was_interrupted =
            round.iter().zip(batches).any(|(played_so_far, batch)| !played_so_far.missing(&batch.games).is_empty());
        if self.was_interrupted {
            let saved = self
                .saver
                .checkpoint
                .save(Some(&round))
                .map_err(|error| format!("cannot save the checkpoint: {error}"));
            result.and(saved)?;
        } else {
            self.saver.checkpoint.finish_round(self.round, &round);
            self.round += 1;
        }
        Ok(Played {
            tallies: round.into_iter().map(|played_so_far| played_so_far.tally).collect(),
            interrupted: self.was_interrupted,
        })
    }

    fn train(&mut self, course: &Course) -> Result<Trained, String> {
        let stored = self.saver.checkpoint.stored_training().filter(|stored| course.allows(stored));
        let mut trained = stored.unwrap_or_else(|| course.begin());
        self.progress.advance(trained.games, true);
        while trained.games < course.games && !self.cancel.is_cancelled() {
            let before = trained.games;
            self.executor.train_a_round(course, &mut trained).or_else(|why| unless_stopped(self.cancel, why))?;
            self.games_played += trained.games - before;
            self.progress.advance(trained.games - before, false);
            self.saver.save_if_due(|checkpoint| checkpoint.save_training(&trained), self.progress);
        }
        self.was_interrupted = trained.games < course.games;
        match self.saver.checkpoint.save_training(&trained) {
            Err(error) if self.was_interrupted => Err(format!("cannot save the checkpoint: {error}")),
            _ => Ok(trained),
        }
    }

    fn report(&mut self, status: &str) {
        self.progress.report(status);
    }
}
