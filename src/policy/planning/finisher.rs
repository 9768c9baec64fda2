//! Plays out the rest of a turn, where actions gain only together, as two attacks that share one kill do.

use super::falls::Falls;
use super::judge::{Judge, Stance, worth_of_outcome};
use super::lookahead::{Outlook, imagine};
use crate::engine::{BotRng, Evaluate, Status};
use crate::policy::greedy::Greedy;

/// A turn can loop.
const MOST_ACTIONS: usize = 12;

pub(super) struct Finisher<G: Evaluate> {
    greedy: Greedy<G>,
    legal: Vec<G::Action>,
    trial: Option<G::State>,
}

impl<G: Evaluate> Finisher<G> {
    pub fn new(weights: G::Weights) -> Self {
        Self { greedy: Greedy::new(weights), legal: Vec::with_capacity(1024), trial: None }
    }

    /// The worth of the turn if the greedy bot finishes it after `first`. `None` if that is up to dice or to another
    /// seat, since one try then says little, or if `first` is an attack and leaves no other.
    pub fn worth_after(
        &mut self,
        game: &G,
        (state, first): (&G::State, G::Action),
        judge: &mut Judge<G>,
        outlook: Outlook,
        rng: &mut BotRng,
    ) -> Option<f64> {
        let trial = self.trial.get_or_insert_with(|| state.clone());
        trial.clone_from(state);
        let (mut action, mut falls) = (first, Falls::one(outlook.seed));
        for step in 0..MOST_ACTIONS {
            if Some(action) == game.end_of_turn() {
                return Some(judge.worth(game, trial, outlook.seat, Stance::AtRest));
            }
            imagine(game, trial, action, &mut falls);
            match game.status(trial) {
                _ if falls.has_rolled => return None,
                Status::Over(outcome) => return Some(worth_of_outcome(game, outcome, outlook.seat)),
                Status::Decide(seat) if seat != outlook.seat => return None,
                Status::Decide(_) if step == 0 && game.can_wait(first) && game.strength_in_reserve(trial) == 0 => {
                    return None;
                }
                Status::Decide(_) => {}
            }
            self.legal.clear();
            game.actions(trial, &mut self.legal);
            action =
                if let [forced] = self.legal[..] { forced } else { self.greedy.best(game, trial, &self.legal, rng) };
        }
        None
    }
}
