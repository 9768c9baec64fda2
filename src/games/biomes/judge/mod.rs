//! How the bots judge a position and an action.

mod action_gains;
mod description;
mod evaluate;
mod extras;
mod hints;
mod weights;
mod winning;

pub use self::weights::Weights;
