//! `--require`: a range that a metric must be in.

use std::ops::{Bound, RangeBounds};

use serde::{Deserialize, Serialize};

use super::feel::Effort;
use super::finding::{Bounds, Finding, GateOutcome};
use super::job_context::JobContext;
use super::metric::Metric;
use super::metric_kind::MetricKind;
use super::schedule::{Part, Schedule};
use super::scope::Lab;
use super::words::percent;
use crate::input::names::key;
use crate::input::{Origin, Problems};
use crate::stats::Estimate;

/// A range that a figure must be in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/reports.md explains each column")]
pub struct Gate {
    pub metric: MetricKind,
    /// `None` for every subject of the metric.
    pub subject: Option<String>,
    pub low: Option<f64>,
    pub high: Option<f64>,
}

impl Gate {
    /// Every subject of the metric must be in the range, as in `Gate::new(MetricKind::DeckScore, 0.45..=0.55)`.
    pub fn new(metric: MetricKind, range: impl RangeBounds<f64>) -> Self {
        let end = |bound: Bound<&f64>| match bound {
            Bound::Included(end) | Bound::Excluded(end) => Some(*end),
            Bound::Unbounded => None,
        };
        Self { metric, subject: None, low: end(range.start_bound()), high: end(range.end_bound()) }
    }

    /// For one subject only: a deck, a matchup or an ending.
    #[must_use]
    pub fn only_for(self, subject: &str) -> Self {
        Self { subject: Some(subject.into()), ..self }
    }

    pub(crate) fn is_for_every_deck(&self) -> bool {
        self.subject.is_none() && matches!(self.metric, MetricKind::DeckScore | MetricKind::MatchupScore)
    }
}

/// One gate, judged for one subject.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/reports.md explains each column")]
pub struct GateRow {
    pub metric: MetricKind,
    pub subject: String,
    pub value: Option<f64>,
    #[serde(flatten)]
    pub bounds: Bounds,
    pub required_low: Option<f64>,
    pub required_high: Option<f64>,
    pub outcome: GateOutcome,
    pub bot: String,
}

/// A gate on one subject.
pub(crate) struct Check<'a> {
    gate: &'a Gate,
    pub metric: Metric,
}

/// The same matchup as its second deck sees it.
fn reversed(metric: &Metric) -> Option<Metric> {
    let (a, b) = metric.subject.split_once(':').filter(|(a, b)| a != b)?;
    Some(Metric::new(metric.kind, &format!("{b}:{a}"), &[Part { is_first: false, ..metric.parts[0] }]))
}

/// A gate on the feel needs it measured in full.
pub(crate) fn effort_for(gates: &[Gate], otherwise: Effort) -> Effort {
    if gates.iter().any(|gate| gate.metric.is_feel()) { Effort::Full } else { otherwise }
}

pub(crate) fn checks<'a>(gates: &'a [Gate], lab: &Lab, schedule: &Schedule, problems: &mut Problems) -> Vec<Check<'a>> {
    let (mut checks, origin) = (Vec::new(), Origin::file("--require"));
    for gate in gates {
        let mut of_kind =
            if gate.metric.is_feel() { Metric::of_feel(lab, schedule) } else { Metric::every(lab, schedule) };
        of_kind.retain(|metric| metric.kind == gate.metric);
        if let Some(overall) = of_kind.first().filter(|_| gate.metric.is_feel() && gate.subject.is_some()) {
            of_kind.extend(overall.by_matchup(schedule));
        }
        if of_kind.is_empty() && gate.metric == MetricKind::FirstPlayer {
            problems
                .error(&origin, "partners win or lose together, so neither seat has a score")
                .advise("use deck_score");
        } else if gate.metric == MetricKind::CardImpact {
            problems.error(&origin, "no gate takes card_impact").advise("read the verdicts in card_stats.csv");
        } else if of_kind.is_empty() && gate.metric.is_feel() {
            problems.error(&origin, format!("{} is not measured in this game or mode", gate.metric.name())).help(None);
        } else if of_kind.is_empty() {
            problems.error(&origin, "with three or four players there are no matchups").advise("use deck_score");
        } else if let Some(subject) = &gate.subject {
            of_kind.extend(of_kind.iter().filter_map(reversed).collect::<Vec<_>>());
            let found = of_kind.iter().find(|metric| key(&metric.subject) == key(subject));
            checks.extend(found.map(|metric| Check { gate, metric: metric.clone() }));
            if found.is_none() {
                let known = of_kind.iter().map(|metric| metric.subject.as_str());
                problems.unknown(&origin, &format!("{} of", gate.metric.name()), subject, known);
            }
        } else {
            checks.extend(of_kind.into_iter().map(|metric| Check { gate, metric }));
        }
    }
    checks
}

impl Check<'_> {
    pub fn judge(&self, estimate: Option<Estimate>, bot: &str) -> GateRow {
        let Gate { metric, low, high, .. } = *self.gate;
        let (least, most) = (low.unwrap_or(f64::NEG_INFINITY), high.unwrap_or(f64::INFINITY));
        let outcome = match estimate {
            Some(estimate) if estimate.is_inside(least, most) => GateOutcome::Passed,
            Some(estimate) if estimate.is_outside(least, most) => GateOutcome::Failed,
            _ => GateOutcome::Undecided,
        };
        let ((value, bounds), subject) = (Bounds::split(estimate), self.metric.subject.clone());
        GateRow { metric, subject, value, bounds, required_low: low, required_high: high, outcome, bot: bot.into() }
    }
}

impl GateRow {
    pub(crate) fn required(&self) -> String {
        let show = |bound: f64| if self.metric.is_count() { bound.to_string() } else { percent(bound) };
        match (self.required_low.map(show), self.required_high.map(show)) {
            (Some(low), Some(high)) => format!("{low} to {high}"),
            (Some(low), None) => format!("{low} or more"),
            (None, high) => format!("{} or less", high.unwrap_or_default()),
        }
    }

    fn finding(&self, names_bot: bool) -> Finding {
        let estimate = self.bounds.around(self.value);
        let found = estimate.map_or("unknown, since no game finished".into(), |estimate| {
            let [value, low, high] =
                [estimate.value, estimate.low, estimate.high].map(|figure| self.metric.show(figure));
            format!("{value} ({low} to {high})")
        });
        let (start, weight) =
            if self.outcome == GateOutcome::Failed { ("A gate fails", 1e9) } else { ("A gate needs more games", 1e8) };
        let bot = if names_bot { format!("[{}] ", self.bot) } else { String::new() };
        let text = format!(
            "{bot}{start}: {} is {found}, and must be {}.",
            self.metric.describe(&self.subject),
            self.required()
        );
        Finding::new("gate", &self.subject, text, weight).sized(estimate)
    }
}

impl JobContext<'_> {
    /// Gates, where there are any, alone set the outcome.
    pub(crate) fn close_gates(&mut self, rows: &[GateRow]) {
        self.outcome = rows.iter().map(|row| row.outcome).max().or(self.outcome);
        let names_bot = rows.iter().any(|row| row.bot != rows[0].bot);
        self.findings
            .extend(rows.iter().filter(|row| row.outcome != GateOutcome::Passed).map(|row| row.finding(names_bot)));
    }
}
