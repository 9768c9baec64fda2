//! A bot as plain data: a policy with its settings, for one game.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::mcts_settings::MctsSettings;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Bot {
    pub name: String,
    #[serde(flatten)]
    pub algorithm: Algorithm,
    /// For the game's evaluation. Empty for a policy that has no use for them.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub weights: BTreeMap<String, f64>,
}

impl Bot {
    /// Whether a game takes it far longer than it takes the greedy bot.
    pub fn is_slow(&self) -> bool {
        matches!(self.algorithm, Algorithm::Mcts(_) | Algorithm::External(_))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "policy", rename_all = "snake_case")]
pub(crate) enum Algorithm {
    Random,
    Greedy,
    Mcts(MctsSettings),
    External(Program),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Program {
    /// The program and its arguments.
    pub command: Vec<String>,
    /// Where it runs.
    pub folder: std::path::PathBuf,
    /// Seconds for one answer.
    pub time_limit: f64,
}
