//! How good a position is: a sum over places, and a few terms for each side as a whole.

use wide::i16x16;

use super::weights::{Body, Ground, Totals, Weights, attack_left, vacancies, worth_if};
use crate::games::biomes::cards::{FRONT, PLACES, Piece};
use crate::games::biomes::rules::Biomes;
use crate::games::biomes::state::{Side, State};
use crate::games::bits::{Bits, bit, size_wide};

impl Biomes {
    #[inline(always)]
    pub(crate) fn ground_at(&self, side: &Side, place: u8) -> Ground {
        Ground {
            resources: side.now.resources[place],
            toughness: side.top_resources(place),
            has_text: side.with_text & Side::card_bit(Piece::Biome, place) != 0,
            in_front: place < 8,
        }
    }

    #[inline(always)]
    pub(crate) fn body_at(&self, state: &State, index: usize, place: u8, weights: &Weights) -> Body {
        let side = &state.sides[index];
        let if_in = |places: u32, worth: f32| worth_if(places & bit::<u32>(place) != 0, worth);
        let lasting_attack = f32::from(side.now.attack[place]) - f32::from(side.boost.attack[place]);
        let attackers = side.attackers() * u16::from(index == state.active());
        let fixed = weights.alien
            + weights.attack * lasting_attack
            + if_in(side.with_text, weights.text)
            + if_in(attackers.into(), weights.boost * f32::from(side.boost.attack[place]))
            - if_in((side.marks.stunned_next_turn | side.cannot_attack).into(), weights.stun * lasting_attack);
        let health_left =
            side.now.health[place].saturating_sub(side.boost.health[place]).saturating_sub(side.damage[place]);
        Body { fixed, health_left, consumption: side.consumption[place] }
    }

    /// The terms for whole sides, as `mine` sees them.
    #[inline(always)]
    pub(crate) fn standing(&self, mine: Totals, theirs: Totals, weights: &Weights) -> f32 {
        let own = |side: Totals| {
            weights.energy * (side.energy.max(0) as f32).sqrt()
                + worth_if(side.aliens & FRONT != 0, weights.guard)
                + worth_if(side.stacks & FRONT != 0, weights.outpost)
                + worth_if(side.aliens != 0, weights.presence)
        };
        let progress = (mine.material.max(theirs.material) as f32 / self.rules.material_goal as f32).min(1.0);
        own(mine) - own(theirs)
            + weights.material * (1.0 + weights.urgency * progress) * (mine.material - theirs.material) as f32
    }

    /// Each stack with its alien. Working out all the places, used or not, takes a few vector instructions.
    #[inline(always)]
    fn plots(&self, state: &State, index: usize, weights: &Weights) -> [f32; PLACES] {
        let (side, mut plots) = (&state.sides[index], [0.0; PLACES]);
        for (place, plot) in plots.iter_mut().enumerate() {
            let ground = self.ground_at(side, place as u8);
            let body = weights.body(self.body_at(state, index, place as u8, weights), ground);
            *plot = weights.ground(ground) + worth_if(u32::from(side.aliens) & 1 << place != 0, body);
        }
        plots
    }

    #[inline(always)]
    pub(super) fn places(&self, state: &State, index: usize, weights: &Weights) -> f32 {
        let (side, deck, plots) = (&state.sides[index], self.deck(state, index), self.plots(state, index, weights));
        // Sums of floats depend on their order, and a released bot's choices on the sums.
        let in_order = u32::from(side.stacks & !side.aliens) | u32::from(side.aliens) << PLACES;
        let mut sum = in_order.ones().fold(0.0, |sum, place| sum + plots[usize::from(place) % PLACES]);
        if state.flow.has_temporary && index != state.active() {
            for place in side.stack_damage.above(i16x16::ZERO).ones() {
                sum -= weights.dent(
                    side,
                    place,
                    side.stack_damage[place],
                    side.toughness(&self.rules, place),
                    attack_left(&state.sides[1 - index]),
                );
            }
        }
        let hand = state.piles[index].hand;
        let stored: i32 = (hand & deck.biomes).ones().map(|slot| i32::from(deck.card(slot).resources)).sum();
        sum + weights.card * size_wide(hand & !deck.events) as f32
            + weights.event * size_wide(hand & deck.events) as f32
            + weights.stored * stored as f32
    }

    /// How near the most promising alien in hand is to being played on one of `places`.
    #[inline(always)]
    pub(crate) fn promise(&self, state: &State, index: usize, places: u16, weights: &Weights) -> f32 {
        let (side, deck) = (&state.sides[index], self.deck(state, index));
        let mut best = 0.0_f32;
        for card in (state.piles[index].held & (deck.aliens | deck.evolutions)).ones() {
            let alien = deck.card(card);
            let homes = side.homes[usize::from(alien.home)] & vacancies(side, deck, card) & places;
            if let Some(resources) = homes.ones().map(|place| side.now.resources[place]).max() {
                best = best.max(weights.readiness(alien, resources));
            }
        }
        best
    }

    /// Of a duel.
    #[inline(always)]
    pub(super) fn prospect(&self, state: &State, me: usize, weights: &Weights) -> f32 {
        let standing = self.standing(Totals::of(&state.sides[me]), Totals::of(&state.sides[1 - me]), weights);
        let worth = standing + self.places(state, me, weights) - self.places(state, 1 - me, weights)
            + self.promise(state, me, u16::MAX, weights);
        if state.marks().is_empty() { worth } else { worth + self.worth_of_marks(state, me, weights) }
    }

    /// Partners want to be equal when the game ends, and far from losing by energy.
    pub(super) fn harmony(state: &State, weights: &Weights) -> f32 {
        let [first, second] = &state.sides;
        let (material_gap, energy_gap) = (first.material - second.material, first.energy - second.energy);
        let gaps = if state.flow.countdown_started {
            2 * material_gap.abs()
        } else {
            material_gap.abs() + (material_gap + energy_gap).abs()
        };
        -weights.material * gaps as f32 - weights.energy / (first.energy.min(second.energy).max(1) as f32).sqrt()
    }
}
