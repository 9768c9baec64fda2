//! Trains a network by self-play, in rounds: all threads play with the same weights, and then one learns from their games.

use std::sync::Arc;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::batch::Batch;
use super::compiled_game::{ArmGames, Compiler};
use crate::engine::{BotRng, CancelToken, Deal, Seat};
use crate::policy::{Learner, Lessons, Network};

/// A round has so many sittings, each of some games of one matchup, which is compiled anew for it.
const SITTINGS: u64 = 32;
const GAMES_IN_A_SITTING: u64 = 4;
const ROUND: u64 = SITTINGS * GAMES_IN_A_SITTING;
/// The learning rate falls evenly to this share of its first value.
const LAST_RATE: f32 = 0.02;

/// All that the result of training depends on.
pub(crate) struct Course {
    /// One for each matchup, with one arm, whose first bot is a planner.
    pub tables: Vec<Batch>,
    pub start: Network,
    /// The cards to be learned by name.
    pub names: Vec<String>,
    pub games: u64,
    pub seed: u64,
    pub lessons: Lessons,
    /// How many networks are kept on the way, the last included.
    pub snapshots: u64,
}

/// How far a course has got.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Trained {
    learner: Learner,
    pub games: u64,
    /// Each with the games that it had learned from.
    pub snapshots: Vec<(u64, Network)>,
}

impl Trained {
    pub fn network(&self) -> Network {
        self.learner.network()
    }
}

impl Course {
    fn rng(&self, games: u64) -> BotRng {
        Deal::new(self.seed, games).bot_rng(Seat::new(0))
    }

    pub fn begin(&self) -> Trained {
        let learner = Learner::new(self.start.clone(), self.names.clone(), &mut self.rng(u64::MAX));
        Trained { learner, games: 0, snapshots: Vec::new() }
    }

    /// Whether a checkpoint can be of this course.
    pub fn allows(&self, trained: &Trained) -> bool {
        trained.games <= self.games && trained.learner.has_shape_of(&self.begin().learner)
    }

    /// Plays on the threads of the pool that it is called in.
    pub fn play_round(&self, trained: &mut Trained, compile: Compiler, cancel: &CancelToken) -> Result<(), String> {
        let (first, end, network) = (trained.games, self.games.min(trained.games + ROUND), Arc::new(trained.network()));
        let mut rng = self.rng(first);
        let starts = (first..end).step_by(GAMES_IN_A_SITTING as usize);
        let sittings: Vec<(u64, &Batch)> =
            starts.map(|start| (start, &self.tables[rng.pick(self.tables.len())])).collect();
        let play = |(start, batch): (u64, &Batch)| {
            cancel.check()?;
            let (arm, games) = (&batch.arms[0], start..end.min(start + GAMES_IN_A_SITTING));
            compile(&arm.setup).self_play(ArmGames { batch, arm, games }, &network, self.lessons)
        };
        let samples = sittings.into_par_iter().with_max_len(1).map(play).collect::<Result<Vec<_>, _>>()?;
        let left = 1.0 - first as f32 / self.games as f32;
        let mut lessons = self.lessons;
        lessons.rate *= left.max(LAST_RATE);
        trained.learner.learn(&samples, lessons, &mut rng);
        trained.games = end;
        if first * self.snapshots / self.games < end * self.snapshots / self.games {
            trained.snapshots.push((end, trained.network()));
        }
        Ok(())
    }
}
