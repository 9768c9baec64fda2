//! How fast this machine plays a set.

use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::Serialize;

use super::context::Context;
use super::error::Error;
use super::registry::App;
use crate::games::CheckedSet;
use crate::input::Problems;
use crate::lab::{Matchup, Roster};
use crate::policy::Bot;
use crate::sim::{Arm, ArmTally, Batch, Detail, Executor, Threads, WorkQueue};

/// One measurement of [`App::bench`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Speed {
    /// The game's name.
    pub game: &'static str,
    /// The bot's name.
    pub bot: String,
    /// How many played.
    pub threads: usize,
    /// On all the threads together.
    pub games_per_second: f64,
    /// Forced ones included.
    pub decisions_per_second: f64,
    /// 0 for a bot that does not search.
    pub simulations_per_second: f64,
}

/// Every matchup as `run` plays it, without end.
fn batches(set: &CheckedSet, bot: &Arc<Bot>) -> Vec<Batch> {
    let (roster, names) = (Roster::new(set), set.deck_names().collect::<Vec<_>>());
    let matchups =
        names.iter().enumerate().flat_map(|(place, a)| names[place + 1..].iter().map(|b| Matchup::pair(a, b)));
    let batch = |matchup: Matchup| {
        let arms = vec![Arm { setup: roster.setup(&matchup), bots: [bot.clone(), bot.clone()] }];
        Batch::new(&matchup.label, arms, 1, 0..1 << 40, Detail::Cards)
    };
    matchups.map(batch).collect()
}

impl App {
    /// Plays every matchup of a set for about this long, on the context's threads.
    ///
    /// # Errors
    /// If there is no such bot, or it fails.
    pub fn bench(&self, set: &CheckedSet, bot: &str, time: Duration, context: &Context) -> Result<Speed, Error> {
        let mut problems = Problems::default();
        let bot = Arc::new(self.read_bot(bot, set.facts(), &mut problems).ok_or(problems)?);
        let mut pool =
            Threads::new(context.threads, self.game_of(set)?.compile, &context.cancel).map_err(Error::Play)?;
        let batches = batches(set, &bot);
        let (queue, started) = (WorkQueue::fresh(&batches), Instant::now());
        let mut stop_when_due = || {
            if started.elapsed() >= time || context.cancel.is_cancelled() {
                queue.close();
            }
        };
        pool.execute(&batches, &queue, &mut stop_when_due).map_err(Error::Play)?;
        let (seconds, mut sum) = (started.elapsed().as_secs_f64(), ArmTally::default());
        for played in queue.into_progress() {
            sum.merge(&ArmTally { simulations: played.tally.arms[0].simulations, ..played.tally.arms[0].outcomes() });
        }
        Ok(Speed {
            game: set.game(),
            bot: bot.name.clone(),
            threads: pool.count(),
            games_per_second: sum.games() as f64 / seconds,
            decisions_per_second: sum.decisions as f64 / seconds,
            simulations_per_second: sum.simulations as f64 / seconds,
        })
    }
}
