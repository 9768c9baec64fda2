//! The settings of a search.

use serde::{Deserialize, Serialize};

/// How a search plays on from a leaf of its tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Rollout {
    /// Uniformly random actions.
    Random,
    /// The greedy bot's actions.
    Greedy,
}

/// The settings of a search. Those after `exploration` need an evaluation: see [`Mcts::guided`](crate::Mcts::guided).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MctsSettings {
    /// Simulations for each decision.
    pub iterations: u32,
    /// How far the search favours actions that it has tried little, with payoffs scaled from 0 to 1.
    pub exploration: f32,
    /// How it plays on from a leaf.
    pub rollout: Rollout,
    /// A rollout stops and is evaluated once the move has passed a multiple of this many times. 0 plays to the end.
    pub depth: u32,
    /// An action that looks this much worse than the best gets a quarter of its prior. 0 turns priors off.
    pub temperature: f32,
    /// Divides an evaluation before it is read as log-odds.
    pub scale: f32,
}

impl Default for MctsSettings {
    /// The textbook search: 1,000 iterations of UCB1 with random rollouts to the end.
    fn default() -> Self {
        Self { iterations: 1_000, exploration: 0.7, rollout: Rollout::Random, depth: 0, temperature: 0.0, scale: 1.0 }
    }
}
