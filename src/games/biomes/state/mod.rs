//! A game in progress, and the actions and events that change it.

mod action;
mod board;
mod position;
mod row;
mod side;

pub(crate) use self::action::What;
pub use self::action::{Action, Event};
pub use self::position::State;
pub(crate) use self::position::{BOTH_SIDES, Flow, Phase, Piles, Spot, Task};
pub(crate) use self::row::{Numbers, Row};
pub(crate) use self::side::{Marks, Side};
