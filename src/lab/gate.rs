//! `--require`: a range that a metric must be in.

use serde::{Deserialize, Serialize};

use super::metric::Metric;
use super::schedule::Part;
use super::words::percent;
use super::{Bounds, Finding, MetricKind, Notebook};
use crate::input::names::key;
use crate::input::{Origin, Problems};
use crate::stats::Estimate;

/// In the order in which they outrank each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Outcome {
    Passed,
    Undecided,
    Failed,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Gate {
    pub metric: MetricKind,
    /// `None` for every subject of the metric.
    pub subject: Option<String>,
    pub low: Option<f64>,
    pub high: Option<f64>,
}

impl Gate {
    pub(super) fn is_for_every_deck(&self) -> bool {
        self.subject.is_none() && matches!(self.metric, MetricKind::DeckScore | MetricKind::MatchupScore)
    }
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct GateRow {
    pub metric: MetricKind,
    pub subject: String,
    pub value: Option<f64>,
    #[serde(flatten)]
    pub bounds: Bounds,
    pub required_low: Option<f64>,
    pub required_high: Option<f64>,
    pub outcome: Outcome,
    pub bot: String,
}

/// A gate on one subject.
pub(super) struct Check<'a> {
    gate: &'a Gate,
    pub metric: Metric,
}

/// The same matchup as its second deck sees it.
fn reversed(metric: &Metric) -> Option<Metric> {
    let (a, b) = metric.subject.split_once(':').filter(|(a, b)| a != b)?;
    Some(Metric::new(metric.kind, &format!("{b}:{a}"), &[Part { is_first: false, ..metric.parts[0] }]))
}

pub(super) fn checks<'a>(gates: &'a [Gate], metrics: &[Metric], problems: &mut Problems) -> Vec<Check<'a>> {
    let (mut checks, origin) = (Vec::new(), Origin::file("--require"));
    for gate in gates {
        let mut of_kind: Vec<Metric> = metrics.iter().filter(|metric| metric.kind == gate.metric).cloned().collect();
        if of_kind.is_empty() && gate.metric == MetricKind::FirstPlayer {
            problems
                .error(&origin, "partners win or lose together, so neither seat has a score")
                .advise("use deck_score");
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
            Some(estimate) if estimate.is_inside(least, most) => Outcome::Passed,
            Some(estimate) if estimate.is_outside(least, most) => Outcome::Failed,
            _ => Outcome::Undecided,
        };
        let ((value, bounds), subject) = (Bounds::split(estimate), self.metric.subject.clone());
        GateRow { metric, subject, value, bounds, required_low: low, required_high: high, outcome, bot: bot.into() }
    }
}

impl GateRow {
    pub fn required(&self) -> String {
        let show = |bound: f64| if self.metric == MetricKind::MeanTurns { bound.to_string() } else { percent(bound) };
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
            if self.outcome == Outcome::Failed { ("A gate fails", 1e9) } else { ("A gate needs more games", 1e8) };
        let bot = if names_bot { format!("[{}] ", self.bot) } else { String::new() };
        let text = format!(
            "{bot}{start}: {} is {found}, and must be {}.",
            self.metric.describe(&self.subject),
            self.required()
        );
        Finding::new("gate", &self.subject, text, weight).sized(estimate)
    }
}

impl Notebook<'_> {
    /// Gates, where there are any, alone set the outcome.
    pub(super) fn close_gates(&mut self, rows: &[GateRow]) {
        self.outcome = rows.iter().map(|row| row.outcome).max().or(self.outcome);
        let names_bot = rows.iter().any(|row| row.bot != rows[0].bot);
        self.findings
            .extend(rows.iter().filter(|row| row.outcome != Outcome::Passed).map(|row| row.finding(names_bot)));
    }
}
