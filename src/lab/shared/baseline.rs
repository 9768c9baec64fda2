//! The results of an earlier run, as the old side of a comparison.

use serde::{Deserialize, Serialize};

use super::differences::Difference;
use crate::engine::ENGINE;
use crate::policy::Bot;
use crate::sim::ArmTally;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredCounts {
    pub matchup: String,
    pub bot: String,
    pub tally: ArmTally,
}

impl StoredCounts {
    pub fn new(matchup: &str, bot: &str, tally: &ArmTally) -> Self {
        Self { matchup: matchup.into(), bot: bot.into(), tally: tally.outcomes() }
    }
}

/// One bot's part of a report.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Baseline {
    pub engine: u32,
    pub bot: Bot,
    pub counts: Vec<StoredCounts>,
}

impl Baseline {
    pub(crate) fn counts(&self, label: &str) -> Option<&ArmTally> {
        self.counts.iter().find(|counts| counts.matchup == label).map(|counts| &counts.tally)
    }

    pub(crate) fn is_plausible(&self, seats: usize) -> bool {
        self.counts.iter().all(|counts| counts.tally.has_plausible_outcomes(seats))
    }

    pub(crate) fn most_games(&self) -> u64 {
        self.counts.iter().map(|counts| counts.tally.games()).max().unwrap_or(0)
    }

    /// What differs, apart from the sets.
    pub(crate) fn differences(&self, bot: &Bot) -> Vec<Difference> {
        let engine =
            (self.engine != ENGINE).then(|| Difference::new("engine", self.engine.to_string(), ENGINE.to_string()));
        let after =
            if self.bot.name == bot.name { format!("{}, with other settings", bot.name) } else { bot.name.clone() };
        engine
            .into_iter()
            .chain((self.bot != *bot).then(|| Difference::new("bot", self.bot.name.clone(), after)))
            .collect()
    }
}
