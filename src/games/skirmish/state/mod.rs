//! A game in progress, and the actions and events that change it.

mod action;
mod bookmark;
mod extras;
mod position;

pub(crate) use self::action::Happening;
pub use self::action::{Action, Aim, Event};
pub(crate) use self::extras::{Bout, Context, Doom, Extras, FollowUp, Holder, Mark, NO_FIGURE, Round, Stage, Task};
pub use self::position::State;
pub(crate) use self::position::{
    Figures, MAX_TERRAIN, Phase, Piece, Record, SQUAD, Solids, TEAM, Trail, WALLS, card_of, leader, seat_of, squad_of,
    team_of,
};
