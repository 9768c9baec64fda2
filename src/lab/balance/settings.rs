//! What `balance` is asked.

use serde::{Deserialize, Serialize};

use crate::lab::shared::Axis;

/// A card, or one of its numbers, that stays as it is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Lock {
    pub card: String,
    pub column: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct BalanceSettings {
    pub budget: Option<u64>,
    /// For every deck's score.
    pub target: [f64; 2],
    /// For every matchup's.
    pub matchup_target: Option<[f64; 2]>,
    pub locks: Vec<Lock>,
    pub axes: Vec<Axis>,
}
