//! What the greedy and search bots may ask of Biomes.

use super::weights::{Totals, Weights};
use crate::engine::{Evaluate, Seat};
use crate::games::biomes::rules::Biomes;
use crate::games::biomes::state::{Action, State};

impl Evaluate for Biomes {
    type Weights = Weights;

    fn evaluate(&self, state: &State, seat: Seat, weights: &Weights) -> f32 {
        if self.rules.cooperative {
            return Self::harmony(state, weights);
        }
        let (me, them) = (seat.index() % 2, 1 - seat.index() % 2);
        let standing = self.standing(Totals::of(&state.sides[me]), Totals::of(&state.sides[them]), weights);
        let worth = standing + self.places(state, me, weights) - self.places(state, them, weights)
            + self.promise(state, me, u16::MAX, weights);
        if state.marks().is_empty() { worth } else { worth + self.worth_of_marks(state, me, weights) }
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
        self.appraise_by_difference(state, actions, weights, gains);
    }
}
