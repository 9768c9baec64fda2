//! What a report says first.

use serde::Serialize;

use crate::stats::Estimate;

/// The ends of an interval, as two columns. They are empty where there is no figure.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Bounds {
    pub low: Option<f64>,
    pub high: Option<f64>,
}

impl Bounds {
    /// The value and the ends.
    pub(super) fn split(estimate: Option<Estimate>) -> (Option<f64>, Self) {
        estimate.map_or_else(Default::default, |Estimate { value, low, high }| {
            (Some(value), Self { low: Some(low), high: Some(high) })
        })
    }

    pub fn around(self, value: Option<f64>) -> Option<Estimate> {
        Some(Estimate { value: value?, low: self.low?, high: self.high? })
    }
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Finding {
    pub kind: &'static str,
    pub subject: String,
    pub text: String,
    pub size: Option<f64>,
    #[serde(flatten)]
    pub bounds: Bounds,
    pub example_game: Option<String>,
    /// What `replay` needs beside the id.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub replay_flags: Vec<String>,
    /// In a run under several bots.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub holds: Option<super::run::Agreement>,
    /// The greater, the earlier it is told.
    #[serde(skip)]
    pub(super) weight: f64,
}

impl Finding {
    pub(super) fn new(kind: &'static str, subject: &str, text: String, weight: f64) -> Self {
        let (size, bounds) = Bounds::split(None);
        Self {
            kind,
            subject: subject.into(),
            text,
            size,
            bounds,
            example_game: None,
            replay_flags: Vec::new(),
            holds: None,
            weight,
        }
    }

    pub(super) fn sized(self, estimate: Option<Estimate>) -> Self {
        let (size, bounds) = Bounds::split(estimate);
        Self { size, bounds, ..self }
    }

    pub(super) fn seen_in(self, example_game: Option<String>) -> Self {
        Self { example_game, ..self }
    }

    pub(super) fn with_flags(self, flags: &[String]) -> Self {
        Self { replay_flags: flags.into(), ..self }
    }
}
