//! What every game and every bot agree on. This module uses no other part of the crate.

mod chance;
mod game;
mod outcome;
mod policy;
pub(crate) mod study;

#[cfg(test)]
pub(crate) use chance::Script;
pub use chance::{BotRng, Chance, Deal, Dice, Stream};
pub(crate) use game::pick_from_list;
pub use game::{Evaluate, Game, Observer};
pub use outcome::{MAX_SEATS, Outcome, Seat, Seating, Status, WIN};
pub use policy::{BotError, Policy};

/// Raised only if stored inputs could no longer play the games that they did. A corrected rule is an option instead.
pub const ENGINE: u32 = 1;
