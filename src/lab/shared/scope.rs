//! What a question is asked of: a set, its decks, the bots and the seed.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::baseline::Baseline;
use super::schedule::Schedule;
use crate::engine::{BotRng, Deal, Seat};
use crate::games::{CheckedSet, MatchSetup};
use crate::input::{digest, plain_files};
use crate::policy::Bot;
use crate::sim::Arm;

/// The usual games of a slow bot. Fewer would say too little, however long they take.
const SLOW_GAMES: u64 = 200;

/// The part of a job that every question has.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Scope {
    pub seed: u64,
    pub bots: Vec<Arc<Bot>>,
    pub decks: Vec<String>,
    /// `None` if the decks play each other.
    pub against: Option<Vec<String>>,
}

/// All that a question works on.
#[derive(Clone, Copy)]
pub(crate) struct Lab<'a> {
    pub scope: &'a Scope,
    pub set: &'a CheckedSet,
    /// For `compare`.
    pub new_set: Option<&'a CheckedSet>,
    /// Stored results of `set`, which `compare` then does not play.
    pub baseline: Option<&'a Baseline>,
}

impl Lab<'_> {
    pub fn seats(&self) -> usize {
        self.set.players()
    }

    pub fn is_cooperative(&self) -> bool {
        self.set.is_cooperative()
    }

    /// The score of a deck that is neither strong nor weak.
    pub fn fair_score(&self) -> f64 {
        1.0 / self.seats() as f64
    }

    /// The matchups for the job's set and these versions of it.
    pub fn schedule_with<'s>(&self, versions: impl IntoIterator<Item = &'s CheckedSet>) -> Schedule {
        let versions: Vec<_> = versions.into_iter().collect();
        let is_pooled = self.seats() > 2 || versions.iter().any(|set| set.players() > 2);
        let has_partners = self.is_cooperative() || versions.iter().any(|set| set.is_cooperative());
        Schedule { has_partners, ..Schedule::new(&self.scope.decks, self.scope.against.as_deref(), is_pooled) }
    }

    pub fn schedule(&self) -> Schedule {
        self.schedule_with([])
    }

    /// The table, played by the job's first bot.
    pub fn arm(&self, setup: MatchSetup) -> Arm {
        arm(setup, &self.scope.bots[0])
    }

    /// The unit of every default number of games: about a second's worth of one matchup.
    pub fn usual_games(&self) -> u64 {
        let (bots, facts) = (&self.scope.bots, self.set.facts());
        if bots.iter().any(|bot| bot.is_slow()) {
            SLOW_GAMES
        } else if bots.iter().any(|bot| bot.planner().is_some()) {
            // Its better verdicts are worth half as long a wait again.
            let games = 3 * facts.usual_games / (2 * facts.planner_cost.max(2));
            games.max(facts.usual_games.clamp(20, SLOW_GAMES)).next_multiple_of(20)
        } else {
            facts.usual_games.max(20)
        }
    }

    /// The same for a question with many arms in all, which gets about as long as 60 matchups.
    pub fn usual_games_among(&self, arms: usize) -> u64 {
        let usual = self.usual_games();
        let fits = |games: &u64| games * arms as u64 <= 60 * usual;
        [1, 2, 5, 10].into_iter().map(|part| usual / part).find(fits).unwrap_or(usual / 20)
    }

    /// The seed of a search. Its result is confirmed under the job's own, which the search has then never seen.
    pub fn search_seed(&self) -> u64 {
        self.scope.seed ^ 0x9e37_79b9_7f4a_7c15
    }

    pub fn search_rng(&self) -> BotRng {
        Deal::new(self.search_seed(), 0).bot_rng(Seat::new(0))
    }
}

pub(crate) fn arm(setup: MatchSetup, bot: &Arc<Bot>) -> Arm {
    Arm { setup, bots: [bot.clone(), bot.clone()] }
}

/// Of the options, cards and decks, however their files were written.
pub(crate) fn set_digest(set: &CheckedSet) -> String {
    digest(&plain_files(set.source()))
}
