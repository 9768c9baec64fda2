//! Works out what lasting text and boosts add to the printed numbers.

use wide::i16x16;

use super::play::Play;
use crate::engine::{Chance, Observer};
use crate::games::biomes::cards::{Grant, PLACES, Piece, Stat};
use crate::games::biomes::state::{BOTH_SIDES, Event, Numbers, Row, Spot, Task, What};
use crate::games::bits::{Bits, bit};

impl<C: Chance, L: Observer<Event>> Play<'_, C, L> {
    /// Brings bonuses up to date.
    #[inline(always)]
    pub fn settle(&mut self) {
        self.settle_if_needed();
        self.state.flow.stale = 0;
    }

    /// Does the same, and says whether there was anything to do.
    #[inline(always)]
    pub fn settle_if_needed(&mut self) -> bool {
        let sides = if self.decks[0].has_bonuses | self.decks[1].has_bonuses { self.unsettled() } else { 0 };
        if sides != 0 {
            self.settle_sides(sides);
        }
        sides != 0
    }

    #[inline(always)]
    fn has_far_aura(&self) -> bool {
        self.decks[0].has_far_aura | self.decks[1].has_far_aura
    }

    /// A bit for each side whose bonuses may be out of date.
    #[inline(always)]
    fn unsettled(&self) -> u8 {
        let ([first, second], flow) = (&self.state.sides, &self.state.flow);
        let with_bonuses = flow.with_bonuses | u8::from(first.auras != 0) | u8::from(second.auras != 0) << 1;
        if !self.has_far_aura() {
            return with_bonuses & flow.stale;
        }
        let may_differ = flow.stale != 0 || self.decks[0].has_volatile_aura || self.decks[1].has_volatile_aura;
        if with_bonuses != 0 && may_differ { BOTH_SIDES } else { 0 }
    }

    /// A bonus that ends may kill an alien or break a damaged biome, and so end more bonuses.
    fn settle_sides(&mut self, mut sides: u8) {
        while sides != 0 {
            self.work_out_bonuses(sides);
            self.state.flow.stale = 0;
            let dead = self.mortally_hurt();
            if dead != 0 {
                self.kill(dead);
            } else if self.state.flow.has_temporary {
                for side in 0..2 {
                    let dented = self.side(side).stack_damage.above(i16x16::ZERO);
                    dented.ones().for_each(|place| self.damage_stack(Spot::new(side, place), 0));
                }
            }
            sides = if self.state.flow.stale == 0 { 0 } else { BOTH_SIDES };
        }
    }

    #[inline]
    fn work_out_bonuses(&mut self, sides: u8) {
        if self.has_far_aura() {
            self.work_out_together([0, 1]);
        } else {
            sides.ones().for_each(|side| self.work_out_together([side]));
        }
    }

    /// Resources come first, since other bonuses may depend on material. Within each pass no bonus sees another.
    #[inline(always)]
    fn work_out_together<const N: usize>(&mut self, sides: [u8; N]) {
        sides.into_iter().for_each(|side| self.start_from_print(side));
        let has_general_auras = sides.into_iter().any(|side| self.side(side.into()).general_auras != 0);
        if has_general_auras && (self.decks[0].has_resource_aura || self.decks[1].has_resource_aura) {
            for side in sides.map(usize::from) {
                self.side(side).material = self.side(side).now.resources.total();
            }
            self.apply_auras(sides, true);
        }
        sides.into_iter().for_each(|side| self.finish_resources(side));
        if has_general_auras {
            self.apply_auras(sides, false);
        }
        sides.into_iter().for_each(|side| self.finish_aliens(side));
    }

    #[inline(always)]
    fn start_from_print(&mut self, index: u8) {
        let side = self.side(index.into());
        for stat in [Stat::Resources, Stat::Attack, Stat::Health] {
            *side.now.row(stat) = side.printed.row(stat).plus(side.boost.row(stat).lanes());
        }
        (side.reach_back, side.cannot_attack) = (0, 0);
        let has_bonuses = (side.auras != 0) | side.boost.any();
        let with_bonuses = &mut self.state.flow.with_bonuses;
        *with_bonuses = *with_bonuses & !bit::<u8>(index) | u8::from(has_bonuses) << index;
    }

    #[inline(always)]
    fn finish_resources(&mut self, index: u8) {
        let side = self.side(index.into());
        let hosted = side.host_bonus.resources.lanes() & Row::selecting(side.aliens);
        side.now.resources = side.now.resources.plus(hosted).at_least_zero();
        side.material = side.now.resources.total();
    }

    #[inline(always)]
    fn finish_aliens(&mut self, index: u8) {
        let side = self.side(index.into());
        side.now.attack = side.now.attack.plus(side.host_bonus.attack.lanes()).at_least_zero();
        side.now.health = side.now.health.plus(side.host_bonus.health.lanes());
        let visited = side.unvisited & side.aliens;
        side.unvisited ^= visited;
        for spot in visited.ones().map(|place| Spot::new(index.into(), place)) {
            let sentences = self.scene().card_at(Piece::Biome, spot).host_bonus.sentences;
            sentences.ones().for_each(|sentence| self.tell_at(Piece::Biome, spot, What::Applied { sentence }));
        }
    }

    #[inline(never)]
    fn apply_auras<const N: usize>(&mut self, sides: [u8; N], resources: bool) {
        let mut extra = [Numbers::default(); N];
        for owner in sides.map(|side| usize::from(side) % 2) {
            let deck = self.decks[owner];
            for card in self.state.sides[owner].general_auras.ones() {
                let (piece, here) = (
                    if card < PLACES as u8 { Piece::Alien } else { Piece::Biome },
                    Spot::new(owner, card % PLACES as u8),
                );
                let task = Task::new(0, self.state.sides[owner].card(piece, here.place()), here, Spot::NONE);
                for aura in deck.card(task.card).auras.clone().map(|index| &deck.auras[usize::from(index)]) {
                    let scene = self.scene();
                    if matches!(aura.grant, Grant::Bonus(Stat::Resources, _)) != resources
                        || aura.condition.is_some_and(|condition| !scene.holds(condition, &task))
                    {
                        continue;
                    }
                    let spots = scene.selected(aura.selector, &task);
                    let amount = if let Grant::Bonus(_, amount) = aura.grant { scene.amount(amount, &task) } else { 1 };
                    for spot in spots.ones().map(Spot) {
                        match aura.grant {
                            Grant::Bonus(stat, _) => extra[spot.side() % N].row(stat).add(spot.place(), amount),
                            Grant::ReachBack => self.side(spot.side()).reach_back |= bit::<u16>(spot.place()),
                            Grant::CannotAttack => self.side(spot.side()).cannot_attack |= bit::<u16>(spot.place()),
                        }
                    }
                    if spots != 0 && amount != 0 {
                        self.tell(owner, task.card, What::Applied { sentence: aura.sentence });
                    }
                }
            }
        }
        for (index, extra) in sides.into_iter().zip(&mut extra) {
            let side = self.side(index.into());
            for stat in [Stat::Resources, Stat::Attack, Stat::Health] {
                *side.now.row(stat) = side.now.row(stat).plus(extra.row(stat).lanes());
            }
        }
    }
}
