//! What every game and every bot agree on. This module uses no other part of the crate.

mod cancel;
mod chance;
mod description;
mod fall_counter;
mod game;
mod outcome;
mod policy;
mod processor;

pub use self::cancel::CancelToken;
#[cfg(test)]
pub(crate) use self::chance::Script;
pub use self::chance::{BotRng, Chance, Deal, Dice, Stream};
pub(crate) use self::description::ZONES;
pub use self::description::{Description, Zone};
pub(crate) use self::fall_counter::FallCounter;
pub(crate) use self::game::pick_from_list;
pub use self::game::{Evaluate, Game, Observer};
pub use self::outcome::{MAX_SEATS, Outcome, Seat, Seating, Status, WIN};
pub use self::policy::{BotError, Policy};
pub(crate) use self::processor::with_best_instructions;

/// Raised only if stored inputs could no longer play the games that they did. A corrected rule is an option instead.
pub const ENGINE: u32 = 1;
