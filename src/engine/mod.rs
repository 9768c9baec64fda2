//! What every game and every bot agree on. This module uses no other part of the crate.

mod chance;
mod game;
mod outcome;
mod policy;

#[cfg(test)]
pub(crate) use self::chance::Script;
pub use self::chance::{BotRng, Chance, Deal, Dice, Stream};
pub(crate) use self::game::pick_from_list;
pub use self::game::{Evaluate, Game, Observer};
pub use self::outcome::{MAX_SEATS, Outcome, Seat, Seating, Status, WIN};
pub use self::policy::{BotError, Policy};

/// Raised only if stored inputs could no longer play the games that they did. A corrected rule is an option instead.
pub const ENGINE: u32 = 1;
