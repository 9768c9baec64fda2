//! How a result points at one game.

use std::fmt;

use serde::{Serialize, Serializer};

/// One deal of one matchup. It displays as `DECK_A:DECK_B:INDEX`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct GameId {
    /// `DECK_A:DECK_B`.
    pub matchup: String,
    /// From 0.
    pub index: u64,
}

impl GameId {
    /// Game `index` of a matchup such as `blitz:tide`.
    pub fn new(matchup: &str, index: u64) -> Self {
        Self { matchup: matchup.into(), index }
    }

    /// Reads what [`Display`](fmt::Display) writes.
    pub fn parse(text: &str) -> Option<Self> {
        let (matchup, index) = text.rsplit_once(':')?;
        Some(Self::new(matchup, index.trim().parse().ok()?))
    }
}

pub(crate) fn game_id(matchup: &str, index: Option<u64>) -> Option<GameId> {
    Some(GameId::new(matchup, index?))
}

impl fmt::Display for GameId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{}", self.matchup, self.index)
    }
}

impl Serialize for GameId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// Which version of a game is meant, where a question played one deal in several.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Version {
    /// In a run under several bots: the one that plays.
    Bot(String),
    /// In a ladder: the bot of the first deck, and that of the others if it is another.
    Bots(Vec<String>),
    /// In `compare`, `tune` and `balance`: before the change or after it.
    Side(Side),
    /// In `sweep` and `rulings`: with these changes, each as `KEY=VALUE`.
    Changed(Vec<String>),
    /// In `cards`: with another card in place of one, as `DECK/CARD=OTHER`.
    Swapped(String),
}

/// One of the two sets of a comparison.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Side {
    /// Before the change.
    Old,
    /// After it.
    New,
}
