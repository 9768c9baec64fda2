//! The legal actions, as masks: listed for bots that think, and counted for those that do not.

use arrayvec::ArrayVec;

use super::pack::{Face, Pack};
use super::rules::BackZoneReach;
use super::select::Scene;
use super::state::{BACK, FRONT, PLACES, Side, Spot, State, Task};
use super::text::{Piece, Verb};
use super::{Action, Biomes};
use crate::engine::BotRng;
use crate::engine::study::MAX_DECK;
use crate::games::bits::{Bits, bit, nth};

/// In a mask of attack targets, aliens have bits 0 to 15 and stacks 16 to 31.
const ENERGY_TARGET: u8 = 32;

/// Actions that share a verb and a subject, and differ in their object.
#[derive(Clone, Copy)]
enum Family {
    EndTurn,
    Biome,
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
            Self::EndTurn => Action::EndTurn,
            Self::Biome => Action::PlayBiome { card: subject, place: object },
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
        self.families(state, |family, subject, objects| {
            out.extend(objects.ones().map(|object| family.action(subject, object)))
        });
    }

    /// The action that a uniform pick from [`Self::list_actions`] would give.
    #[inline]
    pub(super) fn pick_action(&self, state: &State, rng: &mut BotRng) -> Action {
        let mut families = ArrayVec::<(u32, Family, u8, u64), { MAX_DECK + 2 * PLACES + 1 }>::new();
        let mut total = 0;
        self.families(state, |family, subject, objects| {
            families.push((total, family, subject, objects));
            total += objects.count_ones();
        });
        let rank = rng.pick(total as usize) as u32;
        let (first, family, subject, objects) = families[families.iter().filter(|family| family.0 <= rank).count() - 1];
        family.action(subject, nth(objects, rank - first))
    }

    #[inline(always)]
    fn families(&self, state: &State, mut emit: impl FnMut(Family, u8, u64)) {
        let scene = self.scene(state);
        if let Some(task) = state.waiting.first() {
            return choices(scene, task, &mut emit);
        }
        let active = state.active();
        let (side, pack, held) = (&state.sides[active], scene.packs[active], state.piles[active].held);
        emit(Family::EndTurn, 0, 1);

        let free = self.rules.places & !side.stacks;
        let lowest = |zone: u16| free & zone & (free & zone).wrapping_neg();
        let sites = side.stacks | lowest(FRONT) | lowest(BACK);
        (held & pack.biomes).ones().for_each(|card| emit(Family::Biome, card, sites.into()));

        let empty = side.stacks & !side.aliens;
        (held & pack.aliens)
            .ones()
            .for_each(|card| emit(Family::Alien, card, (side.fits(pack.face(card)) & empty).into()));
        for card in (held & pack.evolutions).ones() {
            let ripe = side.aliens & !(side.marks.fresh | side.marks.evolved) & side.fits(pack.face(card));
            emit(Family::Evolve, card, earlier_forms(side, pack, pack.face(card), ripe).into());
        }
        for card in (held & pack.events).ones() {
            match pack.face(card).aimed_op.map(|op| pack.ops[usize::from(op)].verb) {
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
            emit(Family::Attack, from, reached & has(attackers));
            emit(Family::Migrate, from, (side.fits(pack.face(side.card(Piece::Alien, from))) & empty).into());
        }
    }

    #[inline]
    fn targets(&self, enemy: &Side) -> Targets {
        let stacks = if self.rules.aliens_shield_biomes { enemy.stacks & !enemy.aliens } else { enemy.stacks };
        let all = u64::from(enemy.aliens) | u64::from(stacks) << PLACES | u64::from(enemy.aliens == 0) << ENERGY_TARGET;
        let back = all & (u64::from(BACK) * 0x1_0001);
        let usual = if enemy.aliens & FRONT == 0 { all } else { all & !back };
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

/// Those of `places` that hold the alien that `evolution` evolves from.
#[inline]
pub(super) fn earlier_forms(side: &Side, pack: &Pack, evolution: &Face, places: u16) -> u16 {
    let is_base = |&place: &u8| pack.face(side.card(Piece::Alien, place)).id == evolution.evolves_from;
    places.ones().filter(is_base).fold(0, |mask, place| mask | bit::<u16>(place))
}

#[cold]
fn choices(scene: Scene, task: &Task, emit: &mut impl FnMut(Family, u8, u64)) {
    match scene.op(task).verb {
        Verb::Choose(pile, cards) => {
            let side = task.here.side();
            let ids = scene
                .cards_in(side, pile, cards)
                .ones()
                .fold(0, |ids, slot| ids | bit::<u128>(scene.packs[side].face(slot).id));
            emit(Family::Card, 0, ids as u64);
            emit(Family::Card, 64, (ids >> 64) as u64);
        }
        Verb::Affect(selector, _) => emit(Family::Target, 0, scene.matching(selector.group, task).into()),
        _ => unreachable!("only a choice makes text wait"),
    }
}
