//! Reads bots from their files and from `NAME:KEY=VALUE`.
//!
//! A bot is made in layers, each over the last: the game's own weights and the greedy bot's, the built-in file of its
//! policy, its own file, and the settings after its name. Within a file, a game's own table goes over the top level.

mod files;
mod layers;
mod read;

pub(crate) use self::files::{bot_file, built_in_bots};
pub(crate) use self::read::bot_source;

/// It plays if no bot is named.
pub(crate) const USUAL_BOT: &str = "planner";
