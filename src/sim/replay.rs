//! A game written down, so that it can be read without the engine that played it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::games::{CardFace, Remark};

/// One game, written down step by step. What an older release did not save is empty.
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
    /// The rule that ended it, with the figures that it went by.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The name of each seat's bot.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub bots: Vec<String>,
    /// Whether the players win or lose together.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_cooperative: bool,
    /// The options that it was played with.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub options: BTreeMap<String, String>,
    /// Enough of the rules to follow it: a heading and a paragraph for each part.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rules: Vec<(String, String)>,
    /// Every different card that could come into it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cards: Vec<CardFace>,
    /// The set-up, and then each decision.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub steps: Vec<Step>,
}

impl Replay {
    pub(crate) const FORMAT: u32 = 1;

    /// Leaves each step's state null.
    pub(crate) fn take_states(&mut self) -> Vec<Value> {
        self.steps.iter_mut().map(|step| step.state.take()).collect()
    }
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
    /// How many turns have begun afterwards.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub turn: Option<u32>,
    /// One for each of the events, or none if the game has nothing to say of any.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub remarks: Vec<Remark>,
    /// An estimate of each seat's chance to win afterwards, in percent.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub chances: Vec<u8>,
}

impl Step {
    pub(crate) fn empty() -> Self {
        let (events, remarks, chances) = Default::default();
        Self { seat: None, action: Value::Null, events, state: Value::Null, turn: None, remarks, chances }
    }

    /// Puts a sentence before its own.
    pub(crate) fn begin_with(&mut self, sentence: String) {
        self.events.insert(0, sentence);
        if !self.remarks.is_empty() {
            self.remarks.insert(0, Remark::default());
        }
    }
}
