//! What may be done, and what follows from it.

mod bonuses;
mod damage;
mod effects;
mod endings;
mod game;
mod legal_actions;
mod matchup;
mod play;
mod select;
mod turn;
mod view;

pub(crate) use self::endings::ENDINGS;
pub use self::matchup::Biomes;
pub use self::view::View;
