//! How the bots judge a position and an action.

mod action_gains;
mod description;
mod evaluate;
mod hints;
mod race;
mod stand_off;
mod text_race;
mod weights;
mod with_text;

#[cfg(test)]
pub(crate) use self::evaluate::{knock_outs, reaches};
pub use self::weights::Weights;
