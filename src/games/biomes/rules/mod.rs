//! What may be done, and what follows from it.

mod amounts;
mod attacks;
mod bonuses;
mod changes;
mod choices;
mod damage;
mod deaths;
mod effects;
mod endings;
mod game;
mod in_force;
mod interventions;
mod legal_actions;
mod marks;
mod masks;
mod matchup;
mod news;
mod permissions;
mod piles;
mod placing;
mod play;
mod powers;
mod questions;
mod scripts;
mod select;
mod shortcuts;
mod triggers;
mod turn;
mod view;

pub(crate) use self::endings::{DECK_OUT, ENDINGS, ENERGY, MATERIAL};
#[cfg(test)]
pub(crate) use self::endings::{MAX_ACTIONS_IN_A_TURN, MAX_CHAIN, MAX_REPEATS};
pub(crate) use self::interventions::Intervention;
pub use self::matchup::Biomes;
pub(crate) use self::permissions::Bar;
pub(crate) use self::select::Scene;
pub use self::view::View;
