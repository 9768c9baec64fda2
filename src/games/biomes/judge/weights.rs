//! The weights of the evaluation, and the worth that they give to one stack or alien.

use std::hint::select_unpredictable;

use serde::{Deserialize, Serialize};

use crate::games::biomes::cards::{CardData, CompiledDeck, Piece};
use crate::games::biomes::state::Side;
use crate::games::bits::{Bits, bit};

/// Resources beyond an alien's needs protect it, but only as far as one lost biome.
const USEFUL_SLACK: i16 = 4;

/// The numbers of the Biomes evaluation. `bots/greedy.toml` holds the defaults and says what each means.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weights {
    pub(crate) energy: f32,
    pub(crate) material: f32,
    pub(crate) urgency: f32,
    pub(crate) card: f32,
    pub(crate) event: f32,
    pub(crate) stored: f32,
    pub(crate) ready: f32,
    pub(crate) alien: f32,
    pub(crate) attack: f32,
    pub(crate) health: f32,
    pub(crate) text: f32,
    pub(crate) slack: f32,
    pub(crate) doomed: f32,
    pub(crate) boost: f32,
    pub(crate) stun: f32,
    pub(crate) front: f32,
    pub(crate) guard: f32,
    pub(crate) outpost: f32,
    pub(crate) presence: f32,
    pub(crate) stack: f32,
    pub(crate) sheltered: f32,
    pub(crate) toughness: f32,
    pub(crate) biome_text: f32,
    pub(crate) dent: f32,
    pub(crate) collapse: f32,
}

/// A stack, apart from its alien.
#[derive(Clone, Copy)]
pub(crate) struct Ground {
    pub resources: i16,
    pub toughness: i16,
    pub has_text: bool,
    pub in_front: bool,
}

/// An alien.
#[derive(Clone, Copy)]
pub(crate) struct Body {
    /// The worth of all that depends neither on its health nor on its stack.
    pub fixed: f32,
    pub health_left: i16,
    pub consumption: i16,
}

/// What the terms for a whole side depend on.
#[derive(Clone, Copy)]
pub(crate) struct Totals {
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
pub(crate) fn has_text(data: &CardData) -> bool {
    data.has_standing_text
}

/// With no branch, so that a loop over the places becomes vector instructions.
#[inline(always)]
pub(super) fn worth_if(holds: bool, worth: f32) -> f32 {
    select_unpredictable(holds, worth, 0.0)
}

impl Weights {
    #[inline]
    pub(crate) fn ground(&self, ground: Ground) -> f32 {
        let sheltered = worth_if(!ground.in_front, self.sheltered * f32::from(ground.resources));
        self.stack
            + sheltered
            + self.toughness * f32::from(ground.toughness)
            + worth_if(ground.has_text, self.biome_text)
    }

    /// An alien's worth once this turn's starvation has been dealt.
    #[inline]
    pub(crate) fn body(&self, body: Body, ground: Ground) -> f32 {
        let slack = ground.resources - body.consumption;
        let health_left = body.health_left.saturating_add(slack.min(0));
        let front = worth_if(ground.in_front, self.front);
        let alive =
            body.fixed + front + self.health * f32::from(health_left) + self.slack * f32::from(slack.min(USEFUL_SLACK));
        select_unpredictable(health_left > 0, alive, -self.doomed * f32::from(body.consumption))
    }

    /// Damage to a stack is worth something only while the attacks left could finish the biome, and more if an alien
    /// would fall with it.
    #[inline]
    pub(crate) fn dent(&self, side: &Side, place: u8, damage: i16, toughness: i16, attack_left: i32) -> f32 {
        if i32::from(toughness) - i32::from(damage) > attack_left {
            return 0.0;
        }
        let falls = side.aliens & bit::<u16>(place) != 0 && side.layers(Piece::Biome, place).nth(1).is_none();
        let stake = if falls { self.collapse * f32::from(side.now.attack[place]) } else { 0.0 };
        f32::from(damage) * (self.dent + stake / f32::from(toughness.max(1)))
    }

    /// What an alien in hand adds, given the resources of the best stack of its type.
    #[inline]
    pub(crate) fn readiness(&self, alien: &CardData, resources: i16) -> f32 {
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
pub(crate) fn vacancies(side: &Side, deck: &CompiledDeck, card: u8) -> u16 {
    if deck.evolutions & bit::<u128>(card) == 0 { !side.aliens } else { side.earlier_forms(deck.card(card)) }
}

/// The sum of the attack of the aliens that may still attack.
#[inline]
pub(crate) fn attack_left(side: &Side) -> i32 {
    side.attackers().ones().map(|place| i32::from(side.now.attack[place])).sum()
}
