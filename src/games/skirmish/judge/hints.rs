//! What the bots may ask of Skirmish.

use super::description::INPUTS;
use super::weights::Weights;
use crate::engine::{Description, Evaluate, Seat};
use crate::games::skirmish::cards::BASE_CARD;
use crate::games::skirmish::rules::Skirmish;
use crate::games::skirmish::state::{Action, Aim, Phase, State};

/// A way to win that looks further off than this is not searched for within a turn.
const NEAR_TURNS: f32 = 2.5;

impl Evaluate for Skirmish {
    type Weights = Weights;

    const INPUTS: usize = INPUTS;

    fn evaluate(&self, state: &State, seat: Seat, weights: &Weights) -> f32 {
        self.prospect(state, seat.index(), weights)
    }

    fn foresee(&self, state: &State, action: Action, seat: Seat, weights: &Weights) -> Option<f32> {
        let is_attack = matches!(action, Action::Move { aim: Aim::Engage { .. } | Aim::EngageTwo { .. }, .. });
        (is_attack || matches!(action, Action::Gang { .. } | Action::Fight { .. }))
            .then(|| self.prospect_after(state, action, seat.index(), weights))
    }

    fn is_follow_up(&self, state: &State) -> bool {
        matches!(state.phase, Phase::Fights | Phase::Choice | Phase::FollowUp)
    }

    fn appraise(&self, state: &State, actions: &[Action], weights: &Weights, gains: &mut [Option<f32>]) {
        let before = self.prospect(state, state.active(), weights);
        for (gain, &action) in gains.iter_mut().zip(actions) {
            *gain = Some(self.prospect_after(state, action, state.active(), weights) - before);
        }
    }

    fn describe(&self, state: &State, seat: Seat, weights: &Weights, out: &mut Description) -> f32 {
        self.describe_for(state, seat.index(), weights, out)
    }

    fn is_stuck(&self, state: &State) -> bool {
        state.phase == Phase::Turn && self.overdue(state) > 0.0
    }

    fn card_names(&self) -> Vec<&str> {
        self.teams.iter().flat_map(|team| (0..=BASE_CARD).map(|card| team.name_and_slot(card).0)).collect()
    }

    fn patience(&self) -> u32 {
        120
    }

    /// Without text a turn is one action, whose win the appraisal sees.
    fn nearness_to_win(&self, state: &State, seat: Seat, weights: &Weights) -> Option<f32> {
        let is_under_way = state.extras.is_some() && !matches!(state.phase, Phase::Terrain | Phase::Deploy);
        let turns = is_under_way.then(|| self.race(state, seat.index(), weights).turns)?;
        (turns <= NEAR_TURNS).then_some(-turns)
    }
}
