//! The legal actions, as masks: listed for bots that think, and counted for those that do not.

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;
use wide::i16x16;

use super::pack::NO_CARD;
use super::row::{BACK, FRONT, PLACES, Row};
use super::rules::BackZoneReach;
use super::select::Scene;
use super::side::Side;
use super::state::{Spot, State, Task};
use super::text::{Piece, Verb};
use super::{Action, Biomes};
use crate::engine::BotRng;
use crate::engine::study::MAX_DECK;
use crate::games::bits::{Bits, bit, nth, nth_wide, size, size_wide};

/// In a mask of attack targets, aliens have bits 0 to 15 and stacks 16 to 31.
const ENERGY_TARGET: u8 = 32;
const ALL_TARGETS: u64 = (2 << ENERGY_TARGET) - 1;

/// Actions that share a verb and a subject, and differ in their object.
#[derive(Clone, Copy)]
enum Family {
    Alien,
    Evolve,
    Event,
    AimedEvent,
    Attack,
    Migrate,
    Target,
    Card,
}

impl Family {
    #[inline]
    fn action(self, subject: u8, object: u8) -> Action {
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
            Self::Target => Action::ChooseTarget { target: object },
            Self::Card => Action::ChooseCard { card: subject + object },
        }
    }
}

impl Biomes {
    pub(super) fn list_actions(&self, state: &State, out: &mut Vec<Action>) {
        if state.waiting.is_empty() {
            let (cards, sites) = self.biome_plays(state);
            out.push(Action::EndTurn);
            cards.ones().for_each(|card| out.extend(sites.ones().map(|place| Action::PlayBiome { card, place })));
        }
        self.families(state, |family, subject, objects| {
            out.extend(objects.ones().map(|object| family.action(subject, object)))
        });
    }

    /// The action that a uniform pick from [`Self::list_actions`] would give.
    #[inline(always)]
    pub(super) fn pick_action(&self, state: &State, rng: &mut BotRng) -> Action {
        let (cards, sites) = self.biome_plays(state);
        let each = size(sites.into());
        let mut total = if state.waiting.is_empty() { 1 + size_wide(cards) * each } else { 0 };
        let (simple, mut rows) = (total, ArrayVec::<_, { MAX_DECK + 2 * PLACES }>::new());
        let mut firsts = Row([i16::MAX; PLACES]);
        self.families(
            state,
            #[inline(always)]
            |family, subject, objects| {
                // Most are empty. Writing each and then dropping those avoids a branch that cannot be predicted.
                firsts[rows.len() as u8] = total as i16;
                rows.push((total, family, subject, objects));
                rows.truncate(rows.len() - usize::from(objects == 0));
                total += size(objects);
            },
        );
        let rank = rng.pick(total as usize) as u32;
        if rank >= simple {
            // Comparing them all at once saves another such branch.
            let later = match rows.len() {
                ..PLACES => firsts.above(i16x16::splat(rank as i16)).trailing_zeros() as usize,
                _ => rows.partition_point(|row| row.0 <= rank),
            };
            let (first, family, subject, objects) = rows[later - 1];
            family.action(subject, nth(objects, rank - first))
        } else if let Some(rank) = rank.checked_sub(1) {
            Action::PlayBiome { card: nth_wide(cards, rank / each), place: nth(sites.into(), rank % each) }
        } else {
            Action::EndTurn
        }
    }

    /// The biomes in hand, and the places that any of them may go.
    #[inline]
    fn biome_plays(&self, state: &State) -> (u128, u16) {
        let (active, stacks) = (state.active(), state.sides[state.active()].stacks);
        let free = self.rules.places & !stacks;
        let lowest = |zone: u16| free & zone & (free & zone).wrapping_neg();
        (state.piles[active].held & self.packs(state)[active].biomes, stacks | lowest(FRONT) | lowest(BACK))
    }

    /// Every action but ending the turn and playing a biome.
    #[inline(always)]
    fn families(&self, state: &State, mut emit: impl FnMut(Family, u8, u64)) {
        let scene = self.scene(state);
        if let Some(task) = state.waiting.first() {
            return choices(scene, task)
                .into_iter()
                .for_each(|(family, subject, objects)| emit(family, subject, objects));
        }
        let active = state.active();
        let (side, pack, held) = (&state.sides[active], scene.packs[active], state.piles[active].held);
        let (empty, ripe) = (side.stacks & !side.aliens, side.aliens & !(side.marks.fresh | side.marks.evolved));
        for card in (held & (pack.aliens | pack.evolutions)).ones() {
            let (face, evolves) = (pack.face(card), pack.face(card).evolves_from != NO_CARD);
            let places = select_unpredictable(evolves, ripe & side.earlier_forms(face), empty) & side.fits(face);
            emit(select_unpredictable(evolves, Family::Evolve, Family::Alien), card, places.into());
        }
        for card in (held & pack.events).ones() {
            match pack.face(card).aimed_op.map(|op| &pack.ops[usize::from(op)].verb) {
                Some(Verb::Affect(selector, _)) => {
                    let task = Task::new(0, card, Spot::new(active, 0), Spot::NONE);
                    emit(Family::AimedEvent, card, scene.matching(selector.group, &task).into());
                }
                _ => emit(Family::Event, card, 1),
            }
        }

        let (targets, attackers) = (self.targets(&state.sides[1 - active]), side.attackers());
        for from in (side.aliens & !side.marks.acted).ones() {
            let has = |mask: u16| 0_u64.wrapping_sub(u64::from(mask >> from & 1));
            let reached = targets.by_zone[usize::from(from >= 8)] | (targets.back & has(side.reach_back));
            emit(Family::Migrate, from, (side.fits(pack.face(side.card(Piece::Alien, from))) & empty).into());
            emit(Family::Attack, from, reached & has(attackers) & ALL_TARGETS);
        }
    }

    #[inline]
    fn targets(&self, enemy: &Side) -> Targets {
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

struct Targets {
    /// For attackers in the front zone, and in the back.
    by_zone: [u64; 2],
    back: u64,
}

#[cold]
fn choices(scene: Scene, task: &Task) -> [(Family, u8, u64); 2] {
    match scene.op(task).verb {
        Verb::Choose(pile, cards) => {
            let side = task.here.side();
            let ids = scene
                .cards_in(side, pile, cards)
                .ones()
                .fold(0, |ids, slot| ids | bit::<u128>(scene.packs[side].face(slot).id));
            [(Family::Card, 0, ids as u64), (Family::Card, 64, (ids >> 64) as u64)]
        }
        Verb::Affect(selector, _) => {
            [(Family::Target, 0, scene.matching(selector.group, task).into()), (Family::Target, 0, 0)]
        }
        _ => unreachable!("only a choice makes text wait"),
    }
}
