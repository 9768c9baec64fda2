//! The definition of what text does in Skirmish, written to be read. It takes only geometry from the engine.

mod queries;
mod scripts;
mod turns;
mod world;

pub use self::world::{Answer, Question, World};
