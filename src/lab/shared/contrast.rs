//! Versions of a set, played on the same deals, and what each changes.

use std::ops::Range;

use serde::Serialize;

use super::finding::{Bounds, Finding};
use super::game_id::{GameId, Version, game_id};
use super::job_context::JobContext;
use super::metric::{Metric, Sides};
use super::metric_kind::MetricKind;
use super::schedule::{Roster, Schedule};
use super::scope::Lab;
use super::words::{percent, points, signed};
use crate::games::CheckedSet;
use crate::sim::{Arm, Batch, Detail, Sample, Tally};
use crate::stats::{Estimate, Z95, critical_z};

/// The tolerance for lengths and other counts, as a share of the count, and for the feel's shares, is this many times the one for scores.
const LENGTH_TOLERANCE: f64 = 2.0;

/// Whether a figure moved by more than the tolerance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/reports.md explains each column")]
pub enum ChangeVerdict {
    Changed,
    Same,
    Unclear,
}

/// One figure, before a change and after it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/reports.md explains each column")]
pub struct ChangeRow {
    pub metric: MetricKind,
    pub subject: String,
    pub before: Option<f64>,
    pub after: Option<f64>,
    pub change: Option<f64>,
    /// Of the change, corrected.
    #[serde(flatten)]
    pub bounds: Bounds,
    pub verdict: ChangeVerdict,
    pub tolerance: f64,
    /// A plain 95% interval for `after`.
    pub after_low: Option<f64>,
    pub after_high: Option<f64>,
}

impl ChangeRow {
    pub(crate) fn new<'a>(
        metric: &Metric,
        sides: impl Fn(usize) -> Sides<'a>,
        change: Option<Estimate>,
        tolerance: f64,
    ) -> Self {
        let before = if metric.kind.is_feel() {
            metric.level(|matchup| sides(matchup).before, Z95).map(|level| level.value)
        } else {
            metric.mean(|matchup| sides(matchup).before, None).map(|mean| mean.value)
        };
        let (after, after_bounds) = Bounds::split(metric.level(|matchup| sides(matchup).after, Z95));
        let tolerance = tolerance
            * match metric.kind {
                kind if kind.is_count() => LENGTH_TOLERANCE * before.unwrap_or(0.0),
                kind if kind.is_feel() => LENGTH_TOLERANCE,
                _ => 1.0,
            };
        let verdict = match change {
            Some(change) if change.is_outside(-tolerance, tolerance) => ChangeVerdict::Changed,
            Some(change) if change.is_inside(-tolerance, tolerance) => ChangeVerdict::Same,
            _ => ChangeVerdict::Unclear,
        };
        let ((change, bounds), subject) = (Bounds::split(change), metric.subject.clone());
        let Bounds { low: after_low, high: after_high } = after_bounds;
        Self { metric: metric.kind, subject, before, after, change, bounds, verdict, tolerance, after_low, after_high }
    }

    /// The change as a multiple of the tolerance for scores, with those of decks and of the first player first.
    pub(crate) fn weight(&self) -> f64 {
        let change = self.change.unwrap_or(0.0).abs();
        match self.metric {
            MetricKind::DeckScore | MetricKind::FirstPlayer => 1.0 + change,
            kind if kind.is_count() => change / self.before.unwrap_or(1.0).max(1.0) / LENGTH_TOLERANCE,
            _ => change,
        }
    }

    /// "tide's score rises from 47.8% to 54.5%: +6.7 points (+6.0 to +7.4)".
    pub(crate) fn describe(&self) -> Option<String> {
        let (change, kind) = (self.bounds.around(self.change)?, self.metric);
        let [size, low, high] = [change.value, change.low, change.high]
            .map(|figure| if kind.is_count() { signed(figure, 2) } else { points(figure) });
        Some(format!(
            "{} {} from {} to {}: {size} {} ({low} to {high})",
            kind.describe(&self.subject),
            if change.value > 0.0 { "rises" } else { "falls" },
            kind.show(self.before?),
            kind.show(self.after?),
            kind.unit(),
        ))
    }

    /// `start` leads into the description.
    pub(crate) fn finding(&self, start: &str) -> Option<Finding> {
        let text = format!("{start}{}.", self.describe()?);
        Some(
            Finding::new(self.metric.name(), &self.subject, text, self.weight()).sized(self.bounds.around(self.change)),
        )
    }
}

/// "1.0 points", for a sentence.
pub(crate) fn tolerance_text(tolerance: f64) -> String {
    percent(tolerance).replace('%', " points")
}

/// A base and its versions. A version that leaves a matchup as it is does not play it again.
pub(crate) struct Contrast<'a> {
    pub schedule: &'a Schedule,
    /// By matchup. The base is first.
    arms: Vec<Vec<Arm>>,
    /// By version and then by matchup.
    arm_numbers: Vec<Vec<usize>>,
    pub tallies: Vec<Tally>,
    pub detail: Detail,
    pub sample: Sample,
}

impl<'a> Contrast<'a> {
    pub fn new<'s>(
        lab: &Lab,
        schedule: &'a Schedule,
        base: &CheckedSet,
        versions: impl IntoIterator<Item = &'s CheckedSet>,
    ) -> Self {
        let roster = Roster::new(base);
        let mut arms: Vec<Vec<Arm>> =
            schedule.matchups.iter().map(|matchup| vec![lab.arm(roster.setup(matchup))]).collect();
        let mut arm_numbers = Vec::new();
        for roster in versions.into_iter().map(|version| Roster::aligned(version, base)) {
            let number = |(matchup, arms): (_, &mut Vec<Arm>)| {
                let setup = roster.setup(matchup);
                if setup.plays_as(&arms[0].setup) {
                    return 0;
                }
                arms.push(lab.arm(setup));
                arms.len() - 1
            };
            arm_numbers.push(schedule.matchups.iter().zip(&mut arms).map(number).collect());
        }
        let tallies = arms.iter().map(|arms| Tally::empty(arms.len())).collect();
        Self { schedule, arms, arm_numbers, tallies, detail: Detail::Outcomes, sample: Sample::default() }
    }

    /// In all matchups.
    pub fn arms(&self) -> usize {
        self.arms.iter().map(Vec::len).sum()
    }

    pub fn arms_in(&self, matchup: usize) -> usize {
        self.arms[matchup].len()
    }

    pub fn play(
        &mut self,
        context: &mut JobContext,
        seed: u64,
        games: impl Fn(usize) -> Range<u64>,
    ) -> Result<(), String> {
        let batch = |(index, (label, arms)): (usize, (&str, &Vec<Arm>))| Batch {
            sample: self.sample,
            ..Batch::new(label, arms.clone(), seed, games(index), self.detail)
        };
        let batches: Vec<Batch> = self.schedule.labels().zip(&self.arms).enumerate().map(batch).collect();
        context.play_into(&batches, &mut self.tallies)
    }

    pub fn sides(&self, version: usize, matchup: usize) -> Sides<'_> {
        let (tally, arm) = (&self.tallies[matchup], self.arm_numbers[version][matchup]);
        Sides {
            before: &tally.arms[0],
            after: &tally.arms[arm],
            pair: arm.checked_sub(1).map(|pair| &tally.pairs[pair]),
        }
    }

    pub fn row(&self, version: usize, metric: &Metric, z: f64, tolerance: f64) -> ChangeRow {
        let sides = |matchup: usize| self.sides(version, matchup);
        ChangeRow::new(metric, sides, metric.paired_change(sides, z), tolerance)
    }

    /// By version, corrected for all of them together.
    pub fn rows(&self, metrics: &[Metric], tolerance: f64) -> Vec<Vec<ChangeRow>> {
        let z = critical_z(metrics.len() * self.arm_numbers.len());
        (0..self.arm_numbers.len())
            .map(|version| metrics.iter().map(|metric| self.row(version, metric, z, tolerance)).collect())
            .collect()
    }

    /// The first game of these matchups that the version plays differently.
    pub fn first_difference(&self, version: usize, matchups: impl IntoIterator<Item = usize>) -> Option<GameId> {
        let first = |matchup: usize| Some((self.sides(version, matchup).pair?.different.example?, matchup));
        let (index, matchup) = matchups.into_iter().filter_map(first).min()?;
        game_id(&self.schedule.matchups[matchup].label, Some(index))
    }

    pub fn example(&self, version: usize, metric: &Metric) -> Option<GameId> {
        self.first_difference(version, metric.parts.iter().map(|part| part.matchup))
    }

    pub fn unfinished(&self, version: usize) -> u64 {
        (0..self.tallies.len()).map(|matchup| self.sides(version, matchup).after.unfinished()).sum()
    }

    /// Warns if the version leaves many games unfinished.
    pub fn watch_unfinished(&self, version: usize, context: &mut JobContext, shown_as: Option<Version>) {
        context.watch_unfinished(
            self.schedule.labels().enumerate().map(|(matchup, label)| (label, self.sides(version, matchup).after)),
            shown_as,
        );
    }
}
