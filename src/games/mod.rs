//! The built-in games.

pub mod biomes;
mod bits;
mod kit;
pub mod skirmish;

pub(crate) use kit::{FightOdds, Kit};
use kit::{check_columns, missing_kind};
