//! Each goal, before the patch and after it.

use serde::Serialize;

use super::goal::{Goal, Goals};
use crate::lab::shared::{Bounds, Contrast, GateOutcome, MetricKind, percent_range, points_range};

/// A score that has a target, before the patch and after it.
#[derive(Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/reports.md explains each column")]
pub struct ScoreRow {
    pub metric: MetricKind,
    pub subject: String,
    pub before: Option<f64>,
    pub before_low: Option<f64>,
    pub before_high: Option<f64>,
    pub after: Option<f64>,
    /// Of `after`, corrected.
    #[serde(flatten)]
    pub bounds: Bounds,
    pub target_low: f64,
    pub target_high: f64,
    /// `passed` if the interval is within the target, `undecided` if only the score is.
    pub outcome: GateOutcome,
}

impl ScoreRow {
    pub(crate) fn is_surely_outside(&self) -> bool {
        self.bounds.around(self.after).is_some_and(|score| score.is_outside(self.target_low, self.target_high))
    }

    /// "tide's score is 54.5% (53.0% to 56.0%)".
    pub(super) fn describe(&self) -> Option<String> {
        let range = if self.metric == MetricKind::CardImpact { points_range } else { percent_range };
        Some(format!("{} is {}", self.metric.describe(&self.subject), range(self.bounds.around(self.after)?)))
    }
}

/// The contrast's one version is the patch.
pub(super) fn score_rows(goals: &Goals, contrast: &Contrast) -> Vec<ScoreRow> {
    let row = |goal: &Goal| {
        let (before, Bounds { low: before_low, high: before_high }) =
            Bounds::split(goals.level(goal, |matchup| contrast.sides(0, matchup).before));
        let (estimate, [target_low, target_high]) =
            (goals.sure_level(goal, |matchup| contrast.sides(0, matchup).after), goal.target);
        let outcome = match estimate {
            Some(score) if score.is_inside(target_low, target_high) => GateOutcome::Passed,
            Some(score) if (target_low..=target_high).contains(&score.value) => GateOutcome::Undecided,
            _ => GateOutcome::Failed,
        };
        let ((after, bounds), metric, subject) =
            (Bounds::split(estimate), goal.metric.kind, goal.metric.subject.clone());
        ScoreRow { metric, subject, before, before_low, before_high, after, bounds, target_low, target_high, outcome }
    };
    goals.all.iter().map(row).collect()
}
