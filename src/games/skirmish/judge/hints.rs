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
        self.appraise_all(state, actions, weights, gains);
    }

    fn describe(&self, state: &State, seat: Seat, weights: &Weights, out: &mut Description) -> f32 {
        self.describe_for(state, seat.index(), weights, out)
    }

    /// Without the plain steps, a search of replies is as strong.
    fn likely_actions(&self, state: &State, out: &mut Vec<Action>) {
        self.list_actions::<false>(state, out);
    }

    /// Without text, the falls of one action differ only in who has fallen to whom.
    fn fingerprint(&self, state: &State) -> Option<u128> {
        let deeds = state.records.iter().map(|record| u128::from(record.knock_outs) << 3 | u128::from(record.winners));
        state.extras.is_none().then(|| deeds.fold(state.on_table.into(), |all: u128, deeds| all << 19 | deeds))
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
