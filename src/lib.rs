//! A fast simulation and balance lab for card and miniatures games.

mod engine;
mod input;

pub use engine::*;
