//! How the bots judge a position and an action.

mod action_gains;
mod appraisal;
mod army;
mod description;
mod evaluate;
mod hints;
mod quiet_moves;
mod race;
mod stand_off;
mod terrain_gains;
mod text_race;
mod weights;
mod with_text;

#[cfg(test)]
pub(crate) use self::army::{knock_outs, reach};
pub use self::weights::Weights;
