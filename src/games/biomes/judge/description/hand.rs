//! The inputs that describe one's own hand.

use wide::i16x16;

use super::blocks::{Block, block};
use crate::engine::{Description, Zone};
use crate::games::biomes::cards::{CardKind, NO_CARD};
use crate::games::biomes::judge::weights::Weights;
use crate::games::biomes::rules::Biomes;
use crate::games::biomes::state::State;
use crate::games::bits::Bits;

#[derive(Default)]
pub(super) struct Hand {
    pub worth: f32,
    /// What it could add to the table at once.
    pub stored: i32,
    pub playable: i32,
    pub playable_attack: i32,
    pub biomes: i32,
    pub once: i16x16,
    pub lasting: i16x16,
    pub cards: Block,
}

impl Biomes {
    #[inline(always)]
    pub(super) fn hand(&self, state: &State, me: usize, weights: &Weights, out: &mut Description) -> Hand {
        let (side, deck, mut hand) = (&state.sides[me], self.deck(state, me), Hand::default());
        let (empty, mut counts, mut attack, mut health) = (side.stacks & !side.aliens, [0; 3], 0, 0);
        let (mut promise, mut shortfall, mut homeless, mut evolutions, mut ripe) = (0.0_f32, 0, 0, 0, 0);
        let (mut nearest, mut supplied, mut richest, mut supplies) = (10, 0, 0, [0; 16]);
        for slot in (state.piles[me].hand & deck.biomes).ones() {
            let card = deck.card(slot);
            supplies[usize::from(card.home) % 16] += i32::from(card.resources);
            (hand.stored, richest) = (hand.stored + i32::from(card.resources), richest.max(card.resources.into()));
        }
        for slot in state.piles[me].hand.ones() {
            let card = side.data_in(deck, slot);
            let profile = self.profile(card);
            hand.once = hand.once.saturating_add(profile.once.into());
            hand.lasting = hand.lasting.saturating_add(profile.lasting.into());
            counts[card.kind as usize] += 1;
            out.card(card.face.into(), Zone::Hand);
            if card.kind != CardKind::Alien {
                continue;
            }
            let evolves = card.evolves_from != NO_CARD;
            let sought = if evolves { side.earlier_forms(card) } else { empty };
            let homes = side.homes[usize::from(card.home) % side.homes.len()] & sought;
            let most = homes.ones().map(|place| side.now.resources[place]).max();
            let missing = (i32::from(card.consumption) - i32::from(most.unwrap_or(0))).max(0);
            promise = promise.max(most.map_or(0.0, |resources| weights.readiness(card, resources)));
            (attack, health) = (attack + i32::from(card.attack), health + i32::from(card.health));
            (evolutions, ripe) = (evolutions + i32::from(evolves), ripe + i32::from(evolves && sought != 0));
            if evolves && sought == 0 {
                continue;
            }
            (shortfall, homeless) = (shortfall + missing.min(10), homeless + i32::from(most.is_none()));
            nearest = nearest.min(missing);
            let may_come = !evolves || sought & !(side.marks.fresh | side.marks.evolved) != 0;
            if may_come && missing == 0 && most.is_some() {
                (hand.playable, hand.playable_attack) =
                    (hand.playable + 1, hand.playable_attack.max(card.attack.into()));
            } else if may_come && missing <= supplies[usize::from(card.home) % 16] {
                supplied = supplied.max(card.attack.into());
            }
        }
        let [aliens, biomes, events] = counts;
        hand.worth = promise
            + weights.card * (aliens + biomes) as f32
            + weights.event * events as f32
            + weights.stored * hand.stored as f32;
        hand.biomes = biomes;
        hand.cards = block([
            10 * aliens,
            10 * biomes,
            10 * events,
            3 * hand.stored,
            4 * richest,
            3 * attack,
            2 * health,
            (40.0 * promise) as i32,
            2 * shortfall,
            10 * homeless,
            4 * nearest,
            12 * evolutions,
            12 * ripe,
            12 * hand.playable,
            6 * hand.playable_attack,
            6 * supplied,
        ]);
        hand
    }
}
