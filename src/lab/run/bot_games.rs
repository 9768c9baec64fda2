//! One bot's games in a run.

use crate::lab::shared::{Lab, Schedule, Version};
use crate::sim::{ArmTally, Tally};

/// One bot's games.
#[derive(Clone, Copy)]
pub(super) struct BotGames<'a> {
    pub lab: &'a Lab<'a>,
    pub schedule: &'a Schedule,
    pub bot: &'a str,
    /// By matchup.
    pub tallies: &'a [Tally],
}

impl<'a> BotGames<'a> {
    pub fn arm(self, matchup: usize) -> &'a ArmTally {
        &self.tallies[matchup].arms[0]
    }

    pub fn arms(self) -> impl Fn(usize) -> &'a ArmTally + Copy {
        move |matchup| self.arm(matchup)
    }

    pub fn labelled(self) -> impl Iterator<Item = (&'a str, &'a ArmTally)> {
        self.schedule.labels().zip(self.tallies.iter().map(|tally| &tally.arms[0]))
    }

    /// Which version of a game these are, where the run has several.
    pub fn version(self) -> Option<Version> {
        (self.lab.scope.bots.len() > 1).then(|| Version::Bot(self.bot.into()))
    }
}
