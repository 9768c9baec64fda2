//! What the greedy and search bots may ask of Skirmish.

use super::weights::Weights;
use crate::engine::{Evaluate, Seat};
use crate::games::skirmish::rules::Skirmish;
use crate::games::skirmish::state::{Action, Aim, Phase, State};

impl Evaluate for Skirmish {
    type Weights = Weights;

    fn evaluate(&self, state: &State, seat: Seat, weights: &Weights) -> f32 {
        self.prospect(state, seat.index(), weights)
    }

    fn foresee(&self, state: &State, action: Action, seat: Seat, weights: &Weights) -> Option<f32> {
        let is_attack = matches!(action, Action::Move { aim: Aim::Engage { .. } | Aim::EngageTwo { .. }, .. });
        (is_attack || matches!(action, Action::Gang { .. } | Action::Fight { .. }))
            .then(|| self.prospect_after(state, action, seat.index(), weights))
    }

    fn is_follow_up(&self, state: &State) -> bool {
        matches!(state.phase, Phase::Fights | Phase::Choice)
    }

    fn appraise(&self, state: &State, actions: &[Action], weights: &Weights, gains: &mut [Option<f32>]) {
        let before = self.prospect(state, state.active(), weights);
        for (gain, &action) in gains.iter_mut().zip(actions) {
            *gain = Some(self.prospect_after(state, action, state.active(), weights) - before);
        }
    }
}
