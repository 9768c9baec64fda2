//! A fast simulation and balance lab for card and miniatures games.

mod engine;
mod games;
mod input;
mod lab;
mod policy;
mod sim;
mod stats;

pub use engine::*;
