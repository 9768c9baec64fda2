//! A game in progress, and the actions and events that change it.

mod action;
mod board;
mod extras;
mod list;
mod object;
mod position;
mod row;
mod side;
mod snapshot;
mod task;

pub use self::action::{Action, Event};
pub(crate) use self::action::{BY_SLOT, CardName, Overflow, What};
pub(crate) use self::extras::{Acts, Extras, Mark, Note, Powers, Stacked};
pub(crate) use self::object::{Context, Location, Object, Spot};
pub use self::position::State;
pub(crate) use self::position::{BOTH_SIDES, Phase, Piles};
pub(crate) use self::row::{Numbers, Row};
pub(crate) use self::side::{Marks, Side};
pub(crate) use self::snapshot::{DamageChange, Snapshot};
pub(crate) use self::task::{Pick, Progress, Task};
