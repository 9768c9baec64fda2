//! The reference interpreter: the definition of what card text does.
//!
//! It walks the syntax tree, keeps its cards in lists, works everything out afresh and asks for each decision as it
//! needs one. It shares only plain data with the engine, which `agreement.rs` holds to it event for event.

mod actions;
mod bonuses;
mod cards;
mod changes;
mod choices;
mod effects;
mod harm;
mod queries;
mod turns;
mod world;

pub(super) use self::world::{Table, World};
