//! How the bots judge a position and an action.

mod action_gains;
mod evaluate;
mod extras;
mod hints;
mod weights;

pub use self::weights::Weights;
