//! The legal actions, as masks: listed for bots that think, and counted for those that do not.

use std::hint::select_unpredictable;

use wide::i16x16;

use super::matchup::Biomes;
use crate::engine::BotRng;
use crate::games::biomes::cards::{Aim, BACK, BackZoneReach, Choice, FRONT, NO_CARD, PLACES, Piece, Pile};
use crate::games::biomes::state::{Action, Context, Object, Row, Side, State};
use crate::games::bits::{Bits, nth};

/// In a mask of attack targets, aliens have bits 0 to 15 and stacks 16 to 31.
pub(super) const ENERGY_TARGET: u8 = 32;
const ALL_TARGETS: u64 = (2 << ENERGY_TARGET) - 1;

/// Actions that share a verb and a subject, and differ in their object.
#[derive(Clone, Copy)]
pub(super) enum Family {
    Alien,
    Evolve,
    Event,
    AimedEvent,
    Attack,
    Migrate,
    Biome,
}

impl Family {
    const ALL: [Self; 8] = [
        Self::Alien,
        Self::Evolve,
        Self::Event,
        Self::AimedEvent,
        Self::Attack,
        Self::Migrate,
        Self::Biome,
        Self::Biome,
    ];

    #[inline(always)]
    fn list(self, subject: u8, objects: u64, out: &mut Vec<Action>) {
        for object in objects.ones() {
            out.push(self.action(subject, object));
        }
    }

    #[inline(always)]
    pub fn action(self, subject: u8, object: u8) -> Action {
        match self {
            Self::Alien => Action::PlayAlien { card: subject, place: object },
            Self::Evolve => Action::Evolve { card: subject, place: object },
            Self::Event => Action::PlayEvent { card: subject },
            Self::AimedEvent => Action::AimEvent { card: subject, target: object },
            Self::Attack if object == ENERGY_TARGET => Action::AttackEnergy { from: subject },
            Self::Attack if object >= PLACES as u8 => {
                Action::AttackStack { from: subject, place: object - PLACES as u8 }
            }
            Self::Attack => Action::AttackAlien { from: subject, place: object },
            Self::Migrate => Action::Migrate { from: subject, place: object },
            Self::Biome => Action::PlayBiome { card: subject, place: object },
        }
    }
}

impl Biomes {
    #[inline(always)]
    pub(crate) fn list_actions(&self, state: &State, out: &mut Vec<Action>) {
        if !state.waiting.is_empty() {
            return self.scene(state).list_answers(out);
        } else if self.catalogue.uses.extras {
            return self.scene(state).list_with_extras(out);
        }
        let (held, sites) = (state.piles[state.active()].held, self.biome_sites(state));
        out.push(Action::EndTurn);
        for card in (held & self.deck(state, state.active()).biomes).ones() {
            Family::Biome.list(card, sites.into(), out);
        }
        self.families(
            state,
            held,
            #[inline(always)]
            |family, subject, objects| family.list(subject, objects, out),
        );
    }

    /// The action that a uniform pick from [`Self::list_actions`] would give. `None`, with `rng` unused, where it
    /// needs the list: for a choice, text that is not basic, a card past the 64th slot, or very many families.
    #[inline(always)]
    pub(crate) fn pick_action(&self, state: &State, rng: &mut BotRng) -> Option<Action> {
        let held = u64::try_from(state.piles[state.active()].held)
            .ok()
            .filter(|_| state.waiting.is_empty() && !self.catalogue.uses.extras)?;
        let (cards, sites) = (held & self.deck(state, state.active()).biomes as u64, self.biome_sites(state));
        let each = sites.count_ones();
        let simple = 1 + cards.count_ones() * each;
        let (mut total, mut count, mut rows) = (simple, 0, [0_u64; PLACES]);
        let mut firsts = Row([i16::MAX; PLACES]);
        self.families(
            state,
            held,
            #[inline(always)]
            |family, subject, objects| {
                // Most are empty. Writing each and then dropping those avoids a branch that cannot be predicted.
                firsts.0[count % PLACES] = total as i16;
                rows[count % PLACES] = objects | u64::from(subject) << 48 | (family as u64) << 56;
                count += usize::from(objects != 0);
                total += objects.count_ones();
            },
        );
        if count >= PLACES {
            return None;
        }
        let rank = rng.pick(total as usize) as u32;
        Some(if rank >= simple {
            // Comparing them all at once saves another such branch.
            let row = (firsts.above(i16x16::splat(rank as i16)).trailing_zeros() - 1) as u8;
            let (packed, first) = (rows[usize::from(row) % PLACES], firsts[row] as u32);
            let [.., subject, family] = packed.to_le_bytes();
            Family::ALL[usize::from(family) % Family::ALL.len()].action(subject, nth(packed, rank - first))
        } else if let Some(rank) = rank.checked_sub(1) {
            Action::PlayBiome { card: nth(cards, rank / each), place: nth(sites.into(), rank % each) }
        } else {
            Action::EndTurn
        })
    }

    /// The places that a biome may go.
    #[inline]
    pub(super) fn biome_sites(&self, state: &State) -> u16 {
        let side = &state.sides[state.active()];
        side.stacks | self.new_stacks(side)
    }

    /// The first free place of each zone.
    #[inline]
    pub(crate) fn new_stacks(&self, side: &Side) -> u16 {
        let free = self.rules.places & !side.stacks;
        let lowest = |zone: u16| free & zone & (free & zone).wrapping_neg();
        lowest(FRONT) | lowest(BACK)
    }

    /// Every action of a turn but ending it and playing a biome. `held` has the ids of the cards in hand.
    #[inline(always)]
    fn families<Hand: Bits>(&self, state: &State, held: Hand, mut emit: impl FnMut(Family, u8, u64)) {
        let active = state.active();
        let (side, deck) = (&state.sides[active], self.deck(state, active));
        let (empty, ripe) = (side.stacks & !side.aliens, side.aliens & !(side.marks.fresh | side.marks.evolved));
        let aliens =
            select_unpredictable(empty != 0, deck.aliens, 0) | select_unpredictable(ripe != 0, deck.evolutions, 0);
        for card in held.among(aliens).ones() {
            let data = deck.card(card);
            if deck.evolutions == 0 {
                emit(Family::Alien, card, (empty & side.fits(data)).into());
                continue;
            }
            let evolves = data.evolves_from != NO_CARD;
            let places = select_unpredictable(evolves, ripe & side.earlier_forms(data), empty) & side.fits(data);
            emit(select_unpredictable(evolves, Family::Evolve, Family::Alien), card, places.into());
        }
        for card in held.among(deck.events).ones() {
            let aim = &deck.card(card).aim;
            let objects = self.aims(state, aim, card) | u32::from(!aim.is_aimed);
            emit(select_unpredictable(aim.is_aimed, Family::AimedEvent, Family::Event), card, objects.into());
        }

        let (targets, attackers) = (self.targets(&state.sides[1 - active]), side.attackers());
        let travellers = if self.rules.migrates_on_arrival { u16::MAX } else { !side.marks.fresh };
        for from in (side.aliens & !side.marks.acted).ones() {
            let only = |mask: u16, targets: u64| select_unpredictable(mask >> from & 1 == 1, targets, 0);
            let reached = targets.by_zone[usize::from(from >= 8)] | only(side.reach_back, targets.back);
            let homes = side.fits(deck.card(side.card(Piece::Alien, from))) & empty;
            emit(Family::Migrate, from, only(travellers, homes.into()));
            emit(Family::Attack, from, only(attackers, reached) & ALL_TARGETS);
        }
    }

    /// The spots that an event in the active player's hand may be aimed at. Basic text aims at one kind of piece.
    #[inline(always)]
    fn aims(&self, state: &State, aim: &Aim, card: u8) -> u32 {
        if aim.is_qualified {
            return self.qualified_aims(state, card);
        }
        let turn = (state.active() * PLACES) as u32;
        state.occupied(Piece::Alien) & aim.aliens.rotate_left(turn)
            | state.occupied(Piece::Biome) & aim.biomes.rotate_left(turn)
    }

    #[inline(never)]
    fn qualified_aims(&self, state: &State, card: u8) -> u32 {
        let (scene, event) = (self.scene(state), Object::in_pile(state.active(), card, Pile::Hand));
        let spots = |choice: &Choice| Some(scene.spots_in(&choice.group, choice.group.piece()?, &Context::of(event)));
        scene.aim_of(event).and_then(spots).unwrap_or(0)
    }

    #[inline]
    pub(super) fn targets(&self, enemy: &Side) -> Targets {
        let stacks = if self.rules.aliens_shield_biomes { enemy.stacks & !enemy.aliens } else { enemy.stacks };
        let all = u64::from(enemy.aliens) | u64::from(stacks) << PLACES | u64::from(enemy.aliens == 0) << ENERGY_TARGET;
        let back = all & (u64::from(BACK) * 0x1_0001);
        let usual = select_unpredictable(enemy.aliens & FRONT == 0, all, all & !back);
        let from_back = match self.rules.back_zone_reach {
            BackZoneReach::Same => usual,
            BackZoneReach::Front => all & !back,
            BackZoneReach::Any => all,
            BackZoneReach::None => 0,
        };
        Targets { by_zone: [usual, from_back], back }
    }
}

pub(super) struct Targets {
    /// For attackers in the front zone, and in the back.
    pub by_zone: [u64; 2],
    pub back: u64,
}
