//! `LabGame`, which gives a game every command, and the types that it speaks in.

mod cards;
mod interface;
mod measures;
mod note;

pub(crate) use self::cards::{CheckedCard, CheckedDeck};
pub use self::cards::{GameCard, GameDeck};
pub use self::interface::LabGame;
pub(crate) use self::measures::MAX_COUNTERS;
pub use self::measures::{CardMeasure, Counter, Dial, FightOdds};
pub use self::note::{MAX_DECK, Note};
