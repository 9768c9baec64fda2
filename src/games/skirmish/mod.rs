//! Skirmish: a miniatures game for two to four players on an open table. `docs/skirmish.md` has the rules.

mod cards;
mod controls;
mod geometry;
mod judge;
mod lab_game;
mod rules;
mod show;
mod state;
mod text;

#[cfg(test)]
mod tests;

pub use self::cards::Terrain;
pub use self::judge::Weights;
pub use self::rules::{Skirmish, View};
pub use self::state::{Action, Aim, Event, State};
