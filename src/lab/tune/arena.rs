//! The field that a deck is tuned against.

use std::sync::Arc;

use serde::Serialize;

use crate::games::CheckedDeck;
use crate::lab::run;
use crate::lab::shared::{
    GameId, JobContext, Lab, Matchup, Metric, MetricKind, Part, Roster, Sides, either_way, game_id, least_finished,
    paired_difference,
};
use crate::sim::{Batch, Detail, Tally};
use crate::stats::{Estimate, Mean};

/// A smaller share of the metagame is noise, and not worth its games.
const LEAST_SHARE: f64 = 0.02;

pub(super) struct Arena<'a> {
    lab: &'a Lab<'a>,
    roster: Roster,
    /// The deck comes first in each. The weights sum to 1.
    matchups: Vec<(Matchup, f64)>,
}

impl<'a> Arena<'a> {
    /// The field that the job gives, or else the equilibrium of the set's decks, found within `budget` games.
    pub fn new(lab: &'a Lab, deck: &str, budget: u64, context: &mut JobContext) -> Result<Self, String> {
        let (roster, field) = (Roster::new(lab.set), lab.scope.against.as_ref().unwrap_or(&lab.scope.decks));
        if lab.seats() > 2 {
            let mut matchup = Matchup::pooled(deck, field);
            matchup.decks.retain(|name| lab.set.deck(name).is_some() || name == deck);
            return Ok(Self { lab, roster, matchups: vec![(matchup, 1.0)] });
        }
        let mut shares = None;
        if lab.scope.against.is_none() && field.len() > 1 && !lab.is_cooperative() {
            let schedule = lab.schedule();
            let games = budget / schedule.matchups.len() as u64;
            let survey = |matchup: &Matchup| {
                Batch::new(
                    &matchup.label,
                    vec![lab.arm(roster.setup(matchup))],
                    lab.search_seed(),
                    0..games,
                    Detail::Outcomes,
                )
            };
            shares = run::equilibrium_shares(
                lab,
                &schedule,
                &context.play(&schedule.matchups.iter().map(survey).collect::<Vec<_>>())?,
            );
        }
        let shares = shares.unwrap_or_else(|| vec![1.0; field.len()]);
        let kept =
            || field.iter().zip(&shares).filter(|(_, share)| **share >= LEAST_SHARE.min(0.5 / field.len() as f64));
        let total: f64 = kept().map(|(_, share)| share).sum();
        Ok(Self {
            lab,
            roster,
            matchups: kept().map(|(other, share)| (Matchup::pair(deck, other), share / total)).collect(),
        })
    }

    pub fn field(&self) -> Vec<FieldRow> {
        let rows = self.matchups.iter().flat_map(|(matchup, weight)| {
            let others = &matchup.decks[1..];
            others.iter().map(move |deck| FieldRow { deck: deck.clone(), weight: weight / others.len() as f64 })
        });
        rows.collect()
    }

    /// `games` in all for each deck, shared among the opponents by weight, from index `first` in each matchup.
    pub fn batches(&self, decks: &[Arc<CheckedDeck>], seed: u64, first: u64, games: u64, detail: Detail) -> Vec<Batch> {
        let (mut weight_so_far, mut games_so_far) = (0.0, 0);
        let of_matchup = |(matchup, weight): &(Matchup, f64)| {
            weight_so_far += weight;
            let own = ((weight_so_far * games as f64).round() as u64).min(games) - games_so_far;
            games_so_far += own;
            let arms = decks.iter().map(|deck| self.lab.arm(self.roster.setup_with(matchup, 0, deck))).collect();
            Batch::new(&matchup.label, arms, seed, first..first + own, detail)
        };
        self.matchups.iter().map(of_matchup).collect()
    }

    pub fn confirm(
        &'a self,
        decks: &[Arc<CheckedDeck>],
        games: u64,
        context: &mut JobContext,
    ) -> Result<Trial<'a>, String> {
        Ok(Trial {
            arena: self,
            tallies: context.play(&self.batches(decks, self.lab.scope.seed, 0, games, Detail::Outcomes))?,
        })
    }
}

/// Some decks' games against the field, on the same deals.
pub(super) struct Trial<'a> {
    arena: &'a Arena<'a>,
    tallies: Vec<Tally>,
}

impl Trial<'_> {
    fn mean(&self, measure: impl Fn(&Metric, &Tally) -> Option<Mean>) -> Option<Mean> {
        let score = Metric::new(MetricKind::DeckScore, "", &[Part { matchup: 0, is_first: true }]);
        Mean::weighted(
            self.tallies
                .iter()
                .zip(&self.arena.matchups)
                .filter_map(|(tally, (_, weight))| Some((measure(&score, tally)?, *weight))),
        )
    }

    fn level(&self, arm: usize, unfinished: Option<f64>, z: f64) -> Option<Estimate> {
        Some(self.mean(|score, tally| score.mean(|_| &tally.arms[arm], unfinished))?.share_interval(z))
    }

    pub fn score(&self, arm: usize, z: f64) -> Option<Estimate> {
        self.level(arm, None, z)
    }

    pub fn sure_score(&self, arm: usize, z: f64) -> Option<Estimate> {
        either_way(self.score(arm, z)?, |unfinished| self.level(arm, Some(unfinished), z))
    }

    /// Of the second deck over the first.
    pub fn gain(&self, z: f64) -> Option<Estimate> {
        let shift = |unfinished: f64| {
            let shift = self.mean(|score, tally| {
                score.shift(
                    |_| Sides { before: &tally.arms[0], after: &tally.arms[1], pair: tally.pairs.first() },
                    unfinished,
                )
            });
            Some(shift?.difference_interval(z))
        };
        let finished = least_finished(self.tallies.iter().flat_map(|tally| &tally.arms[..2]));
        paired_difference([self.score(0, z)?.value, self.score(1, z)?.value], finished, shift)
    }

    fn labelled(&self) -> impl Iterator<Item = (&str, &Tally)> {
        self.arena.matchups.iter().map(|(matchup, _)| matchup.label.as_str()).zip(&self.tallies)
    }

    /// A game that this deck won.
    pub fn example(&self, arm: usize) -> Option<GameId> {
        self.labelled().find_map(|(label, tally)| {
            game_id(label, tally.arms[arm].classes.seen(|class| class.score() == Some(1.0)).example)
        })
    }

    pub fn watch_unfinished(&self, arm: usize, context: &mut JobContext) {
        context.watch_unfinished(self.labelled().map(|(label, tally)| (label, &tally.arms[arm])), None);
    }
}

/// An opponent of the tuned deck, and how much it counts.
#[derive(Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/reports.md explains each column")]
pub struct FieldRow {
    pub deck: String,
    pub weight: f64,
}
