//! The figures that a patch must bring within their targets.

use super::settings::BalanceSettings;
use crate::games::{CardMeasure, CheckedSet};
use crate::lab::run::{IMPACT_THAT_MATTERS, pooled_impact};
use crate::lab::shared::{Contrast, Lab, Metric, MetricKind, Schedule};
use crate::sim::{ArmTally, Detail};
use crate::stats::{Estimate, Z95, critical_z};

/// An impact is about this much noisier than a score from as many games, for a card of three or four copies.
const IMPACT_NOISE: f64 = 1.4;

pub(super) struct Goal {
    pub metric: Metric,
    pub target: [f64; 2],
    /// The target, less room for the noise of the search and the width of the interval that will confirm it.
    aim: [f64; 2],
}

impl Goal {
    /// `games` and `z` are the confirmation's.
    fn new(metric: Metric, target: [f64; 2], games: u64, z: f64) -> Self {
        let goal = Self { metric, target, aim: target };
        let margin = ((z + 2.0) * goal.error(games)).min(0.35 * (target[1] - target[0]));
        Self { aim: [target[0] + margin, target[1] - margin], ..goal }
    }

    /// The standard error of the score, from this many games in each matchup.
    pub fn error(&self, games: u64) -> f64 {
        let noise = if self.metric.kind == MetricKind::CardImpact { IMPACT_NOISE } else { 1.0 };
        0.5 * noise / ((games * self.metric.parts.len() as u64).max(1) as f64).sqrt()
    }

    /// How far the score is above the aim, or below it if negative.
    pub fn miss(&self, score: f64) -> f64 {
        score - score.clamp(self.aim[0], self.aim[1])
    }
}

/// The matchups that a search plays, and what it asks of them.
pub(super) struct Goals<'a> {
    lab: &'a Lab<'a>,
    pub schedule: Schedule,
    pub all: Vec<Goal>,
}

/// For one card, only the decks that hold it play.
pub(super) fn schedule_for(lab: &Lab, settings: &BalanceSettings) -> Schedule {
    let Some(card) = &settings.card else { return lab.schedule() };
    let holds = |deck: &&String| lab.set.deck(deck).is_some_and(|deck| deck.copies(card) > 0);
    let (decks, field): (Vec<String>, _) =
        (lab.scope.decks.iter().filter(holds).cloned().collect(), lab.scope.against.as_ref());
    let schedule = Schedule::new(&decks, Some(field.unwrap_or(&lab.scope.decks)), lab.seats() > 2);
    Schedule { has_partners: lab.is_cooperative(), ..schedule }
}

/// Whether the search is for a card's impact. In a game without a shuffle a card is fair when its decks are.
pub(super) fn is_for_impact(lab: &Lab, settings: &BalanceSettings) -> bool {
    settings.card.is_some() && matches!(lab.set.facts().card_measure, CardMeasure::WhenDrawn)
}

impl<'a> Goals<'a> {
    /// `games` are the confirmation's, for each matchup.
    pub fn new(lab: &'a Lab, settings: &BalanceSettings, schedule: Schedule, games: u64) -> Self {
        let target = |metric: Metric| match metric.kind {
            MetricKind::DeckScore => Some((metric, settings.target)),
            MetricKind::MatchupScore => settings.matchup_target.map(|target| (metric, target)),
            _ => None,
        };
        let targets: Vec<(Metric, [f64; 2])> = match settings.card.as_ref().filter(|_| is_for_impact(lab, settings)) {
            Some(card) => {
                let parts: Vec<_> = schedule.subjects.iter().flat_map(|subject| subject.parts.clone()).collect();
                vec![(Metric::new(MetricKind::CardImpact, card, &parts), [-IMPACT_THAT_MATTERS, IMPACT_THAT_MATTERS])]
            }
            None => Metric::every(lab, &schedule).into_iter().filter_map(target).collect(),
        };
        let z = critical_z(targets.len());
        Self {
            lab,
            schedule,
            all: targets.into_iter().map(|(metric, target)| Goal::new(metric, target, games, z)).collect(),
        }
    }

    /// One that tallies what the goals need, with the bot of `lab`.
    pub fn contrast<'s>(
        &self,
        lab: &Lab,
        base: &CheckedSet,
        versions: impl IntoIterator<Item = &'s CheckedSet>,
    ) -> Contrast<'_> {
        let mut contrast = Contrast::new(lab, &self.schedule, base, versions);
        if self.all.iter().any(|goal| goal.metric.kind == MetricKind::CardImpact) {
            contrast.detail = Detail::Cards;
        }
        contrast
    }

    /// `None` unless the goal is a card's.
    fn impact<'t>(
        &self,
        Goal { metric, .. }: &Goal,
        arm: impl Fn(usize) -> &'t ArmTally,
        z: f64,
    ) -> Option<Option<Estimate>> {
        (metric.kind == MetricKind::CardImpact)
            .then(|| pooled_impact(self.lab, &self.schedule, arm, &metric.subject, z))
    }

    pub fn level<'t>(&self, goal: &Goal, arm: impl Fn(usize) -> &'t ArmTally + Copy) -> Option<Estimate> {
        self.impact(goal, arm, Z95).unwrap_or_else(|| goal.metric.level(arm, Z95))
    }

    pub fn sure_level<'t>(&self, goal: &Goal, arm: impl Fn(usize) -> &'t ArmTally + Copy) -> Option<Estimate> {
        let z = critical_z(self.all.len());
        self.impact(goal, arm, z).unwrap_or_else(|| goal.metric.sure_level(arm, z))
    }

    /// As a search sees it, for which unfinished games are losses.
    pub fn value<'t>(&self, goal: &Goal, arm: impl Fn(usize) -> &'t ArmTally + Copy) -> Option<f64> {
        match self.impact(goal, arm, Z95) {
            Some(impact) => Some(impact?.value),
            None => Some(goal.metric.mean(arm, Some(0.0))?.value),
        }
    }

    /// What a version adds to that.
    pub fn shift(&self, goal: &Goal, contrast: &Contrast, version: usize) -> Option<f64> {
        let sides = |matchup: usize| contrast.sides(version, matchup);
        if goal.metric.kind == MetricKind::CardImpact {
            return Some(self.value(goal, |it| sides(it).after)? - self.value(goal, |it| sides(it).before)?);
        }
        Some(goal.metric.shift(sides, 0.0)?.value)
    }
}
