//! What one player may know.

use super::matchup::Skirmish;
use crate::engine::Seat;
use crate::games::skirmish::state::State;

/// One player's view of a game. Nothing in Skirmish is hidden.
#[derive(Clone, Copy, Debug)]
pub struct View<'a> {
    pub(crate) game: &'a Skirmish,
    pub(crate) state: &'a State,
    pub(crate) seat: Seat,
}

impl View<'_> {
    /// The viewer's seat.
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// The turn, counted over all players from 1. It is 0 during set-up.
    pub fn turn(&self) -> u32 {
        self.state.turn.into()
    }
}

impl PartialEq for View<'_> {
    fn eq(&self, other: &Self) -> bool {
        (self.seat, self.state) == (other.seat, other.state)
    }
}
