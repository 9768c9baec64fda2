//! The changes that a designer may make to a game in progress.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

/// One kind of change to one seat's part of the table.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Tool {
    pub(crate) id: String,
    pub(crate) label: String,
    pub(crate) kinds: Vec<&'static str>,
    pub(crate) number: Option<Dial>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Dial {
    pub now: i32,
    pub range: RangeInclusive<i32>,
}

impl Tool {
    /// Saved games hold the `id`, so it never changes. One with no `label` is for the game's own
    /// [controls](crate::LabGame::CONTROLS).
    pub fn new(id: impl Into<String>, label: impl Into<String>) -> Self {
        Self { id: id.into(), label: label.into(), ..Self::default() }
    }

    /// It takes any card of the set that is of one of these kinds.
    #[must_use]
    pub fn for_cards(self, kinds: &[&'static str]) -> Self {
        Self { kinds: kinds.into(), ..self }
    }

    /// It sets a number.
    #[must_use]
    pub fn for_number(self, now: i32, range: RangeInclusive<i32>) -> Self {
        Self { number: Some(Dial { now, range }), ..self }
    }
}

/// One use of a [`Tool`] that is on offer, with a card or a number that the tool takes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Edit {
    /// The tool's id.
    pub tool: String,
    /// Whose it is.
    pub seat: usize,
    /// The name of the card.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub card: Option<String>,
    /// The number, or 0.
    #[serde(default)]
    pub number: i32,
    /// A place on the table, from the game's own controls. It has not been checked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub place: Option<[f64; 2]>,
}
