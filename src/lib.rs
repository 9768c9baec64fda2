//! A fast simulation and balance lab for card and miniatures games.
//!
//! This plays the greedy bot against the random one, on all cores:
//!
//! ```
//! use tiltlab::biomes::{Biomes, Weights};
//! use tiltlab::{Greedy, Match, Policy, Random, Seat, Seating};
//!
//! let game = Biomes::load("biomes", ["blitz", "tide"], &["start_energy=40"])?;
//! let bot = |seat: Seat| -> Box<dyn Policy<Biomes>> {
//!     if seat.index() == 0 { Box::new(Greedy::new(Weights::default())) } else { Box::new(Random) }
//! };
//! let results = Match::new(500).seed(7).play(&game, |_| Seating::new(&[0, 1]), bot)?;
//! assert!(results.wins(Seat::new(0)) > 400);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | play the built-in games | [`biomes::Biomes`], [`skirmish::Skirmish`] and [`Match`] |
//! | add a game | [`Game`], with [`Evaluate`] for the greedy bot, and [`conformance::check`] to test it |
//! | add a bot | [`Policy`], beside [`Random`], [`Greedy`] and [`Mcts`] |
//!
//! The statistics and reports are the `tiltlab` command's. Programs read them from its `--json` output.

mod catalog;
#[doc(hidden)]
pub mod cli;
mod engine;
#[cfg(fuzzing)]
#[doc(hidden)]
pub mod fuzz;
mod games;
mod input;
mod lab;
mod language;
mod policy;
mod report;
mod sim;
mod stats;

pub use catalog::LoadError;
pub use engine::*;
pub use games::{biomes, skirmish};
pub use policy::{Greedy, Mcts, MctsSettings, Random, Rollout};
pub use sim::{Match, Results, conformance};
