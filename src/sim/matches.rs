//! The public match runner, for any game and any policies.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::play::{Players, Sitting};
use crate::engine::{BotError, Deal, Game, Outcome, Policy, Seat};

/// Pieces of work for each thread, so that all finish at about the same time.
const PIECES_PER_THREAD: u64 = 64;

/// Many seeded games on all cores. The results depend on the seed alone, never on the threads.
#[derive(Clone, Copy, Debug)]
pub struct Match {
    games: u64,
    seed: u64,
    threads: usize,
}

impl Match {
    /// This many games, with seed 1, on all cores.
    pub fn new(games: u64) -> Self {
        Self { games, seed: 1, threads: 0 }
    }

    /// Uses another seed.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Uses this many threads. 0 means all cores.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Plays the games. `setup` is given each game's index, and `policy` makes the bot for a seat.
    ///
    /// # Errors
    /// If a policy fails or chooses an illegal action, or the threads cannot be started.
    pub fn play<G: Game>(
        self,
        game: &G,
        setup: impl Fn(u64) -> G::Setup + Sync,
        policy: impl Fn(Seat) -> Box<dyn Policy<G>> + Sync,
    ) -> Result<Results, BotError> {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads)
            .build()
            .map_err(|error| BotError::new(error.to_string()))?;
        let pieces = (pool.current_num_threads() as u64 * PIECES_PER_THREAD).min(self.games);
        let empty = || Results { seats: game.seats(), outcomes: BTreeMap::new(), decisions: 0 };
        let play_piece = |piece: u64| {
            let mut players = Players::new((0..game.seats()).map(|seat| policy(Seat::new(seat))).collect());
            let mut results = empty();
            for index in (piece..self.games).step_by(pieces as usize) {
                let finish = players.play(
                    game,
                    &setup(index),
                    Sitting::new(Deal::new(self.seed, index), [0, 1, 2, 3]),
                    &mut (),
                    |_| (),
                );
                let finish = finish.map_err(|(seat, error)| {
                    BotError::new(format!("the bot in seat {seat} failed in game {index}: {error}"))
                })?;
                *results.outcomes.entry(finish.outcome).or_default() += 1;
                results.decisions += u64::from(finish.decisions);
            }
            Ok(results)
        };
        pool.install(|| (0..pieces).into_par_iter().map(play_piece).try_reduce(empty, |sum, piece| Ok(sum.plus(piece))))
    }
}

/// How the games of a [`Match`] ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Results {
    seats: usize,
    outcomes: BTreeMap<Outcome, u64>,
    decisions: u64,
}

impl Results {
    fn plus(mut self, other: Self) -> Self {
        other.outcomes.into_iter().for_each(|(outcome, games)| *self.outcomes.entry(outcome).or_default() += games);
        Self { decisions: self.decisions + other.decisions, ..self }
    }

    /// Each outcome that occurred, and how often.
    pub fn outcomes(&self) -> impl Iterator<Item = (Outcome, u64)> {
        self.outcomes.iter().map(|(outcome, games)| (*outcome, *games))
    }

    /// The games whose outcome passes `test`.
    pub fn count(&self, test: impl Fn(Outcome) -> bool) -> u64 {
        self.outcomes().filter(|(outcome, _)| test(*outcome)).map(|(_, games)| games).sum()
    }

    /// All games, finished or not.
    pub fn games(&self) -> u64 {
        self.count(|_| true)
    }

    /// The games in which this seat alone got the highest payoff.
    pub fn wins(&self, seat: Seat) -> u64 {
        self.count(|outcome| outcome.winner(self.seats) == Some(seat))
    }

    /// The finished games without a sole winner.
    pub fn draws(&self) -> u64 {
        self.count(|outcome| outcome.ending().is_some() && outcome.winner(self.seats).is_none())
    }

    /// The games that were cut off.
    pub fn unfinished(&self) -> u64 {
        self.count(|outcome| outcome.ending().is_none())
    }

    /// This seat's mean payoff over the finished games, if any finished.
    pub fn mean_payoff(&self, seat: Seat) -> Option<f64> {
        let total: i64 = self.outcomes().map(|(outcome, games)| i64::from(outcome.payoff(seat)) * games as i64).sum();
        let finished = self.games() - self.unfinished();
        (finished > 0).then(|| total as f64 / finished as f64)
    }

    /// The actions chosen in all games, forced ones included.
    pub fn decisions(&self) -> u64 {
        self.decisions
    }
}
