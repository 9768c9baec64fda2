//! What a report says first.

use serde::Serialize;

use super::game_id::{GameId, Version};
use crate::stats::Estimate;

/// The ends of an interval, as two columns. They are empty where there is no figure.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/reports.md explains each column")]
pub struct Bounds {
    pub low: Option<f64>,
    pub high: Option<f64>,
}

impl Bounds {
    /// The value and the ends.
    pub(crate) fn split(estimate: Option<Estimate>) -> (Option<f64>, Self) {
        estimate.map_or_else(Default::default, |Estimate { value, low, high }| {
            (Some(value), Self { low: Some(low), high: Some(high) })
        })
    }

    /// The interval with its value, if there is one.
    pub fn around(self, value: Option<f64>) -> Option<Estimate> {
        Some(Estimate { value: value?, low: self.low?, high: self.high? })
    }
}

/// Something that stands out, in a sentence and with a game that shows it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/reports.md explains each column")]
pub struct Finding {
    pub kind: &'static str,
    pub subject: String,
    pub text: String,
    pub size: Option<f64>,
    #[serde(flatten)]
    pub bounds: Bounds,
    pub example_game: Option<GameId>,
    /// Which version of that game, if there are several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub version: Option<Version>,
    /// In a run under several bots, or with a second opinion.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub holds: Option<Agreement>,
    /// The greater, the earlier it is told.
    #[serde(skip)]
    pub(crate) weight: f64,
}

impl Finding {
    pub(crate) fn new(kind: &'static str, subject: &str, text: String, weight: f64) -> Self {
        let (size, bounds) = Bounds::split(None);
        Self {
            kind,
            subject: subject.into(),
            text,
            size,
            bounds,
            example_game: None,
            version: None,
            holds: None,
            weight,
        }
    }

    pub(crate) fn sized(self, estimate: Option<Estimate>) -> Self {
        let (size, bounds) = Bounds::split(estimate);
        Self { size, bounds, ..self }
    }

    pub(crate) fn seen_in(self, example_game: Option<GameId>) -> Self {
        Self { example_game, ..self }
    }

    pub(crate) fn in_version(self, version: impl Into<Option<Version>>) -> Self {
        Self { version: version.into(), ..self }
    }
}

/// How a gate came out. In the order in which they outrank each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/reports.md explains each column")]
pub enum GateOutcome {
    Passed,
    Undecided,
    Failed,
}

/// How a finding stands across the bots of one run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/reports.md explains each column")]
pub enum Agreement {
    ForAllBots,
    /// The bots' intervals are apart.
    DependsOnBot,
    /// Only some bots show it, but the others do not rule it out.
    Unclear,
}
