//! Two bots against each other. Each deal is played twice, with the bots changing places.

use std::sync::Arc;

use super::game_id::{GameId, Version, game_id};
use super::job_context::JobContext;
use super::metric::either_way;
use super::schedule::{Roster, Schedule};
use super::scope::Lab;
use crate::policy::Bot;
use crate::sim::{Arm, Batch, Class, Detail, Tally};
use crate::stats::{Estimate, Mean};

pub(crate) struct Meeting<'a> {
    pub lab: &'a Lab<'a>,
    pub schedule: &'a Schedule,
    pub bots: &'a [Arc<Bot>; 2],
    /// By matchup, each with an arm for each of the [seatings](Self::seatings).
    pub tallies: &'a [Tally],
}

impl Meeting<'_> {
    /// Which bot plays the first deck and which the rest, in each arm. Partners are measured in pairs of their own kind.
    pub fn seatings(lab: &Lab) -> [[usize; 2]; 2] {
        if lab.is_cooperative() { [[0, 0], [1, 1]] } else { [[0, 1], [1, 0]] }
    }

    pub fn batches(lab: &Lab, schedule: &Schedule, bots: &[Arc<Bot>; 2], deals: u64, detail: Detail) -> Vec<Batch> {
        let (roster, mut batches) = (Roster::new(lab.set), Vec::new());
        for matchup in &schedule.matchups {
            let arm =
                |seating: [usize; 2]| Arm { setup: roster.setup(matchup), bots: seating.map(|bot| bots[bot].clone()) };
            batches.push(Batch::new(
                &matchup.label,
                Self::seatings(lab).map(arm).into(),
                lab.scope.seed,
                0..deals,
                detail,
            ));
        }
        batches
    }

    /// Even, plus half of what the first deck scores with the first bot beyond what it scores with the second. Between
    /// two players that is the first bot's mean score in the two games.
    fn score_with(&self, unfinished: Option<f64>, z: f64) -> Option<Estimate> {
        let of_deal = |(with_a, with_b): (Class, Class)| {
            Some(0.5 + (with_a.score().or(unfinished)? - with_b.score().or(unfinished.map(|score| 1.0 - score))?) / 2.0)
        };
        let of_matchup = |tally: &Tally| {
            Mean::of(tally.pairs[0].classes.iter().filter_map(|(classes, deals)| Some((of_deal(classes)?, deals))))
        };
        Some(Mean::average(self.tallies.iter().filter_map(of_matchup))?.share_interval(z))
    }

    /// In the deals whose games both finished.
    pub fn score(&self, z: f64) -> Option<Estimate> {
        self.score_with(None, z)
    }

    /// However the unfinished games might have ended.
    pub fn sure_score(&self, z: f64) -> Option<Estimate> {
        either_way(self.score(z)?, |unfinished| self.score_with(Some(unfinished), z))
    }

    pub fn games(&self) -> u64 {
        2 * self.tallies.iter().map(Tally::games).sum::<u64>()
    }

    fn unfinished_in(&self, arm: usize) -> u64 {
        self.tallies.iter().map(|tally| tally.arms[arm].unfinished()).sum()
    }

    pub fn unfinished(&self) -> u64 {
        self.unfinished_in(0) + self.unfinished_in(1)
    }

    /// A game that the first bot won, or else the second, and the bots that replay it.
    pub fn example(&self, first_wins: bool) -> (Option<GameId>, Vec<String>) {
        let names = self.bots.each_ref().map(|bot| bot.name.clone());
        let (arm, score, bots) = match self.lab.is_cooperative() {
            true => (usize::from(!first_wins), 1.0, vec![names[usize::from(!first_wins)].clone()]),
            false => (0, f64::from(first_wins), names.into()),
        };
        let is_won = |class: Class| class.score() == Some(score);
        let mut by_matchup = self.schedule.labels().zip(self.tallies);
        (by_matchup.find_map(|(label, tally)| game_id(label, tally.arms[arm].classes.seen(is_won).example)), bots)
    }

    /// Warns of the seating that left more games unfinished.
    pub fn watch_unfinished(&self, context: &mut JobContext) {
        let arm = usize::from(self.unfinished_in(1) > self.unfinished_in(0));
        let version = Version::Bots(Self::seatings(self.lab)[arm].map(|bot| self.bots[bot].name.clone()).into());
        let arms = self.tallies.iter().map(|tally| &tally.arms[arm]);
        context.watch_unfinished(self.schedule.labels().zip(arms), Some(version));
    }
}
