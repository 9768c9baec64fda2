//! The weights of the evaluation.

use serde::{Deserialize, Serialize};

/// The numbers that the greedy bot judges Skirmish by. `bots/greedy.toml` explains each.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weights {
    pub(crate) goal: f32,
    pub(crate) horizon: f32,
    pub(crate) fight_turns: f32,
    pub(crate) setback: f32,
    pub(crate) figure: f32,
    pub(crate) peril: f32,
    pub(crate) siege: f32,
    pub(crate) threat: f32,
    pub(crate) chance: f32,
    pub(crate) pursuit: f32,
    pub(crate) advance: f32,
    pub(crate) impatience: f32,
}
