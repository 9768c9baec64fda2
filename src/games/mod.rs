//! What the lab needs of any game, the checking of its sets, and a folder for each game that is built in.

pub mod biomes;
mod bits;
mod checking;
mod embedded;
mod lab_game;
pub mod skirmish;
#[cfg(test)]
mod tests;

pub use self::checking::CheckedSet;
pub(crate) use self::checking::{
    GameFacts, History, MatchSetup, SentSetup, SetRules, drop_column_of_notes, rows_of, rules_of, why_unread,
};
pub use self::lab_game::{CardMeasure, Counter, Dial, FightOdds, GameCard, GameDeck, LabGame, MAX_DECK, Note};
pub(crate) use self::lab_game::{CheckedCard, CheckedDeck, MAX_COUNTERS};
