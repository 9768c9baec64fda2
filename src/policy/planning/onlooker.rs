//! Judges positions as the planner does, for someone who is not playing.

use std::sync::Arc;

use super::judge::{Judge, Stance};
use super::network::Network;
use crate::engine::{Evaluate, Seat, Status};

pub(crate) struct Onlooker<G: Evaluate>(Judge<G>);

impl<G: Evaluate> Onlooker<G> {
    pub fn new(game: &G, weights: G::Weights, network: Arc<Network>) -> Self {
        Self(Judge::new(game, weights, network))
    }

    /// Of this seat's winning from an unfinished position.
    pub fn log_odds(&mut self, game: &G, state: &G::State, seat: Seat) -> f32 {
        let stance = if game.status(state) == Status::Decide(seat) { Stance::Acting } else { Stance::AtRest };
        self.0.worth(game, state, seat, stance);
        self.0.log_odds_of_last(false)
    }
}
