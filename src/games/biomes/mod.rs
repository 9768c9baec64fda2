//! Biomes: a two-player duel of aliens, biomes and events. `docs/biomes.md` has the rules.

mod cards;
mod controls;
mod judge;
mod lab_game;
mod rules;
mod show;
mod state;
mod text;

#[cfg(test)]
mod tests;

pub use self::judge::Weights;
pub use self::rules::{Biomes, View};
pub use self::state::{Action, Event, State};
