//! A game written down, so that it can be read without the engine that played it.

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// One game, written down step by step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Replay {
    pub(crate) format: u32,
    pub(crate) engine: u32,
    /// The name of the game.
    pub game: String,
    /// `DECK_A:DECK_B:INDEX`.
    pub id: String,
    /// By seat.
    pub players: Vec<String>,
    /// `None` if the game is unfinished.
    pub ending: Option<String>,
    /// The seats with a payoff above 0.
    pub winners: Vec<usize>,
    /// How it ended, in a sentence.
    pub result: String,
    /// The set-up, and then each decision.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub steps: Vec<Step>,
}

impl Replay {
    pub(crate) const FORMAT: u32 = 1;
}

/// The set-up, or one decision and all that followed from it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Step {
    /// Who decided. `None` for the set-up.
    pub seat: Option<usize>,
    /// As an external bot is offered it.
    pub action: Value,
    /// In sentences.
    pub events: Vec<String>,
    /// Afterwards, with nothing hidden.
    pub state: Value,
}
