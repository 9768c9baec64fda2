//! A bot that is a function of the program that holds the lab.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// What such a function is asked.
pub struct Decision<'a> {
    /// The `table` message of an external bot.
    pub table: &'a str,
    /// Its `choose` message, without the game's id.
    pub question: Value,
    /// As an [`Environment`](crate::embedding::Environment) of the set would give it.
    pub observation: Vec<i16>,
    /// The number there of each action, or -1 if it has none.
    pub numbers: Vec<i32>,
}

/// Returns the place of one of the actions. Any thread may call it.
pub type Chooser = Arc<dyn Fn(Decision<'_>) -> Result<usize, String> + Send + Sync>;

/// Only its name is stored.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Function {
    pub name: String,
    #[serde(skip)]
    pub chooser: Option<Chooser>,
    /// The most different cards in any deck of the set that it plays.
    #[serde(skip)]
    pub card_kinds: usize,
}

impl PartialEq for Function {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl fmt::Debug for Function {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name.fmt(formatter)
    }
}
