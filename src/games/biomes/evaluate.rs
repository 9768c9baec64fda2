//! How good a position is: a sum over places, and a few terms for each side as a whole.

use serde::{Deserialize, Serialize};
use wide::i16x16;

use super::pack::{Face, Pack};
use super::row::FRONT;
use super::side::Side;
use super::state::State;
use super::text::Piece;
use super::{Action, Biomes};
use crate::engine::{Evaluate, Seat};
use crate::games::bits::{Bits, bit, size_wide};

/// Resources beyond an alien's needs protect it, but only as far as one lost biome.
const USEFUL_SLACK: i16 = 4;

/// The numbers of the Biomes evaluation. `bots/greedy.toml` holds the defaults and says what each means.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weights {
    pub(super) energy: f32,
    pub(super) material: f32,
    pub(super) urgency: f32,
    pub(super) card: f32,
    pub(super) event: f32,
    pub(super) stored: f32,
    pub(super) ready: f32,
    pub(super) alien: f32,
    pub(super) attack: f32,
    pub(super) health: f32,
    pub(super) text: f32,
    pub(super) slack: f32,
    pub(super) doomed: f32,
    pub(super) boost: f32,
    pub(super) stun: f32,
    pub(super) front: f32,
    pub(super) guard: f32,
    pub(super) outpost: f32,
    pub(super) presence: f32,
    pub(super) stack: f32,
    pub(super) sheltered: f32,
    pub(super) toughness: f32,
    pub(super) biome_text: f32,
    pub(super) dent: f32,
    pub(super) collapse: f32,
}

/// A stack, apart from its alien.
#[derive(Clone, Copy)]
pub(super) struct Ground {
    pub resources: i16,
    pub toughness: i16,
    pub has_text: bool,
    pub in_front: bool,
}

/// An alien.
#[derive(Clone, Copy)]
pub(super) struct Body {
    /// The worth of all that depends neither on its health nor on its stack.
    pub fixed: f32,
    pub health_left: i16,
    pub consumption: i16,
}

/// What the terms for a whole side depend on.
#[derive(Clone, Copy)]
pub(super) struct Totals {
    pub energy: i32,
    pub material: i32,
    pub aliens: u16,
    pub stacks: u16,
}

impl Totals {
    #[inline]
    pub fn of(side: &Side) -> Self {
        Self { energy: side.energy, material: side.material, aliens: side.aliens, stacks: side.stacks }
    }
}

#[inline]
pub(super) fn has_text(face: &Face) -> bool {
    face.has_aura() || face.triggers & !super::text::Trigger::Played.bit() != 0
}

impl Weights {
    #[inline]
    pub(super) fn ground(&self, ground: Ground) -> f32 {
        let sheltered = if ground.in_front { 0.0 } else { self.sheltered * f32::from(ground.resources) };
        self.stack
            + sheltered
            + self.toughness * f32::from(ground.toughness)
            + if ground.has_text { self.biome_text } else { 0.0 }
    }

    /// An alien's worth once this turn's starvation has been dealt.
    #[inline]
    pub(super) fn body(&self, body: Body, ground: Ground) -> f32 {
        let slack = ground.resources - body.consumption;
        let health_left = body.health_left.saturating_add(slack.min(0));
        if health_left <= 0 {
            return -self.doomed * f32::from(body.consumption);
        }
        let front = if ground.in_front { self.front } else { 0.0 };
        body.fixed + front + self.health * f32::from(health_left) + self.slack * f32::from(slack.min(USEFUL_SLACK))
    }

    /// Damage to a stack is worth something only while the attacks left could finish the biome, and more if an alien
    /// would fall with it.
    #[inline]
    pub(super) fn dent(&self, side: &Side, place: u8, damage: i16, toughness: i16, attack_left: i32) -> f32 {
        if i32::from(toughness) - i32::from(damage) > attack_left {
            return 0.0;
        }
        let falls = side.aliens & bit::<u16>(place) != 0 && side.layers(Piece::Biome, place).nth(1).is_none();
        let stake = if falls { self.collapse * f32::from(side.now.attack[place]) } else { 0.0 };
        f32::from(damage) * (self.dent + stake / f32::from(toughness.max(1)))
    }

    /// What an alien in hand adds, given the resources of the best stack of its type.
    #[inline]
    pub(super) fn readiness(&self, alien: &Face, resources: i16) -> f32 {
        let closeness = if resources >= alien.consumption {
            1.0
        } else {
            0.5 * f32::from(resources) / f32::from(alien.consumption)
        };
        self.ready
            * closeness
            * (self.alien + self.attack * f32::from(alien.attack) + self.health * f32::from(alien.health))
    }
}

/// The stacks that an alien in hand is waiting for: empty ones, or those with its earlier form.
#[inline]
pub(super) fn vacancies(side: &Side, pack: &Pack, card: u8) -> u16 {
    if pack.evolutions & bit::<u128>(card) == 0 { !side.aliens } else { side.earlier_forms(pack.face(card)) }
}

/// The sum of the attack of the aliens that may still attack.
#[inline]
pub(super) fn attack_left(side: &Side) -> i32 {
    side.attackers().ones().map(|place| i32::from(side.now.attack[place])).sum()
}

impl Biomes {
    #[inline(always)]
    pub(super) fn ground_at(&self, side: &Side, pack: &Pack, place: u8) -> Ground {
        Ground {
            resources: side.now.resources[place],
            toughness: side.top_resources(pack, place),
            has_text: has_text(pack.face(side.card(Piece::Biome, place))),
            in_front: place < 8,
        }
    }

    #[inline(always)]
    pub(super) fn body_at(&self, state: &State, index: usize, place: u8, weights: &Weights) -> Body {
        let (side, here) = (&state.sides[index], bit::<u16>(place));
        let lasting_attack = f32::from(side.now.attack[place]) - f32::from(side.boost.attack[place]);
        let mut fixed = weights.alien + weights.attack * lasting_attack;
        if has_text(self.packs(state)[index].face(side.card(Piece::Alien, place))) {
            fixed += weights.text;
        }
        if index == state.active() && side.attackers() & here != 0 {
            fixed += weights.boost * f32::from(side.boost.attack[place]);
        }
        if (side.marks.stunned_next_turn | side.cannot_attack) & here != 0 {
            fixed -= weights.stun * lasting_attack;
        }
        let health_left =
            side.now.health[place].saturating_sub(side.boost.health[place]).saturating_sub(side.damage[place]);
        Body { fixed, health_left, consumption: side.consumption[place] }
    }

    /// The terms for whole sides, as `mine` sees them.
    #[inline]
    pub(super) fn standing(&self, mine: Totals, theirs: Totals, weights: &Weights) -> f32 {
        let own = |side: Totals| {
            let guard = if side.aliens & FRONT != 0 { weights.guard } else { 0.0 };
            weights.energy * (side.energy.max(0) as f32).sqrt()
                + guard
                + if side.stacks & FRONT != 0 { weights.outpost } else { 0.0 }
                + if side.aliens != 0 { weights.presence } else { 0.0 }
        };
        let progress = (mine.material.max(theirs.material) as f32 / self.rules.material_goal as f32).min(1.0);
        own(mine) - own(theirs)
            + weights.material * (1.0 + weights.urgency * progress) * (mine.material - theirs.material) as f32
    }

    #[inline]
    fn places(&self, state: &State, index: usize, weights: &Weights) -> f32 {
        let (side, pack) = (&state.sides[index], self.packs(state)[index]);
        let mut sum = 0.0;
        for place in (side.stacks & !side.aliens).ones() {
            sum += weights.ground(self.ground_at(side, pack, place));
        }
        for place in side.aliens.ones() {
            let ground = self.ground_at(side, pack, place);
            sum += weights.ground(ground) + weights.body(self.body_at(state, index, place, weights), ground);
        }
        if state.flow.has_temporary && index != state.active() {
            for place in side.stack_damage.above(i16x16::ZERO).ones() {
                sum -= weights.dent(
                    side,
                    place,
                    side.stack_damage[place],
                    self.rules.toughness(side, pack, place),
                    attack_left(&state.sides[1 - index]),
                );
            }
        }
        let hand = state.piles[index].hand;
        let stored: i32 = (hand & pack.biomes).ones().map(|slot| i32::from(pack.face(slot).resources)).sum();
        sum + weights.card * size_wide(hand & !pack.events) as f32
            + weights.event * size_wide(hand & pack.events) as f32
            + weights.stored * stored as f32
    }

    /// How near the most promising alien in hand is to being played on one of `places`.
    #[inline]
    pub(super) fn promise(&self, state: &State, index: usize, places: u16, weights: &Weights) -> f32 {
        let (side, pack) = (&state.sides[index], self.packs(state)[index]);
        let mut best = 0.0_f32;
        for card in (state.piles[index].held & (pack.aliens | pack.evolutions)).ones() {
            let alien = pack.face(card);
            let homes = side.homes[usize::from(alien.home)] & vacancies(side, pack, card) & places;
            if let Some(resources) = homes.ones().map(|place| side.now.resources[place]).max() {
                best = best.max(weights.readiness(alien, resources));
            }
        }
        best
    }

    /// Partners want to be equal when the game ends, and far from losing by energy.
    fn harmony(state: &State, weights: &Weights) -> f32 {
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

impl Evaluate for Biomes {
    type Weights = Weights;

    fn evaluate(&self, state: &State, seat: Seat, weights: &Weights) -> f32 {
        if self.rules.cooperative {
            return Self::harmony(state, weights);
        }
        let (me, them) = (seat.index() % 2, 1 - seat.index() % 2);
        let standing = self.standing(Totals::of(&state.sides[me]), Totals::of(&state.sides[them]), weights);
        standing + self.places(state, me, weights) - self.places(state, them, weights)
            + self.promise(state, me, u16::MAX, weights)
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
