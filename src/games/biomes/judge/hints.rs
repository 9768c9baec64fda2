//! What the bots may ask of Biomes.

use super::description::INPUTS;
use super::weights::{Weights, attack_left};
use crate::engine::{Description, Evaluate, Seat, with_best_instructions};
use crate::games::biomes::rules::Biomes;
use crate::games::biomes::state::{Action, State};

impl Evaluate for Biomes {
    type Weights = Weights;

    const INPUTS: usize = INPUTS;

    fn evaluate(&self, state: &State, seat: Seat, weights: &Weights) -> f32 {
        if self.rules.cooperative {
            return Self::harmony(state, weights);
        }
        with_best_instructions(
            #[inline(always)]
            || self.prospect(state, seat.index() % 2, weights),
        )
    }

    #[inline]
    fn is_follow_up(&self, state: &State) -> bool {
        !state.waiting.is_empty()
    }

    #[inline]
    fn can_wait(&self, action: Action) -> bool {
        use Action::*;
        matches!(action, EndTurn | AttackAlien { .. } | AttackStack { .. } | AttackEnergy { .. } | Migrate { .. })
    }

    fn appraise(&self, state: &State, actions: &[Action], weights: &Weights, gains: &mut [Option<f32>]) {
        with_best_instructions(
            #[inline(always)]
            || self.appraise_by_difference(state, actions, weights, gains),
        );
    }

    #[inline(always)]
    fn describe(&self, state: &State, seat: Seat, weights: &Weights, out: &mut Description) -> f32 {
        self.describe_for(state, seat.index() % 2, weights, out)
    }

    fn card_names(&self) -> Vec<&str> {
        self.catalogue.definitions.iter().map(|card| card.name.as_str()).collect()
    }

    #[inline]
    fn end_of_turn(&self) -> Option<Action> {
        Some(Action::EndTurn)
    }

    #[inline]
    fn strength_in_reserve(&self, state: &State) -> i32 {
        attack_left(&state.sides[state.active()])
    }

    #[inline]
    fn nearness_to_win(&self, state: &State, seat: Seat, _: &Weights) -> Option<f32> {
        with_best_instructions(
            #[inline(always)]
            || self.nearness(state, seat.index() % 2),
        )
    }

    fn patience(&self) -> u32 {
        if self.catalogue.uses.extras { 120 } else { u32::MAX }
    }

    fn keep_means_to_win(&self, state: &State, actions: &mut Vec<Action>) {
        self.keep_means(state, actions);
    }
}
