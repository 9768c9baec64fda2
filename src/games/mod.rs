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
    DynGame, GameFacts, History, MatchSetup, SentSetup, declaration_faults, drop_column_of_notes, dyn_game_of, rows_of,
    why_unread,
};
pub use self::lab_game::{
    BalanceColumn, Block, CardEvent, CardFace, CardMeasure, Counter, Edit, Encoder, FightOdds, GameCard, GameDeck,
    LabGame, Layout, MAX_DECK, Moment, Offer, Prompt, Remark, Tool,
};
pub(crate) use self::lab_game::{CheckedCard, CheckedDeck, MAX_COUNTERS, PLAIN_PAINTER, UNNUMBERED};
