//! Turns a set as its files give it into one that can be played, or says all that is wrong with it.

mod checked_set;
mod columns;
mod deck_limits;
mod declaration;
mod dyn_game;
mod match_setup;
mod unread_text;

pub use self::checked_set::CheckedSet;
pub(crate) use self::checked_set::History;
pub(crate) use self::declaration::declaration_faults;
pub(crate) use self::dyn_game::{DynGame, GameFacts, dyn_game_of};
pub(crate) use self::match_setup::{MatchSetup, SentSetup, rows_of};
pub(crate) use self::unread_text::{drop_column_of_notes, why_unread};
