//! What `balance` is asked.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::lab::shared::Axis;
use crate::policy::Bot;

/// Stands for every card in a [`Lock`].
pub(crate) const EVERY_CARD: &str = "*";

/// A card, or one of its cells, that stays as it is. The column `text` covers all of its text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Lock {
    pub card: String,
    pub column: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct BalanceSettings {
    pub budget: Option<u64>,
    /// For every deck's score.
    pub target: [f64; 2],
    /// For every matchup's.
    pub matchup_target: Option<[f64; 2]>,
    pub locks: Vec<Lock>,
    pub axes: Vec<Axis>,
    /// The one card to make fair, and the only one that may change.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub card: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub second_opinion: Option<Arc<Bot>>,
    /// A stored job without this changed no text, let one card outclass another, and tuned no deck afterwards.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub edits_as_a_designer: bool,
}
