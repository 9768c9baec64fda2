//! A fast simulation and balance lab for card and miniatures games.

mod engine;
mod games;
mod input;
mod policy;
mod sim;

pub use engine::*;
