//! A fast simulation and balance lab for card and miniatures games.

mod catalog;
#[doc(hidden)]
pub mod cli;
mod engine;
mod games;
mod input;
mod lab;
mod policy;
mod report;
mod sim;
mod stats;

pub use catalog::LoadError;
pub use engine::*;
pub use games::{biomes, skirmish};
pub use policy::{Greedy, Mcts, MctsSettings, Random, Rollout};
pub use sim::{Match, Results, conformance};
