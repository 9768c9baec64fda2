//! Works out what lasting text and boosts add to the printed numbers.

use super::Event;
use super::action::What;
use super::play::Play;
use super::row::{Numbers, PLACES, Row};
use super::state::{Spot, Task};
use super::text::{Grant, Piece, Stat};
use crate::engine::{Chance, Observer};
use crate::games::bits::{Bits, bit};

impl<C: Chance, L: Observer<Event>> Play<'_, C, L> {
    /// Resources come first, since other bonuses may depend on material. Within each pass no bonus sees another.
    #[inline]
    pub fn work_out_bonuses(&mut self) {
        let mut has_bonuses = false;
        for side in &mut self.state.sides {
            for stat in [Stat::Resources, Stat::Attack, Stat::Health] {
                *side.now.row(stat) = side.printed.row(stat).plus(side.boost.row(stat).lanes());
            }
            (side.reach_back, side.cannot_attack) = (0, 0);
            has_bonuses |= side.auras != 0 || side.boost.any();
        }
        self.state.flow.has_bonuses = has_bonuses;
        let has_wide_auras = self.state.sides[0].wide_auras | self.state.sides[1].wide_auras != 0;
        if has_wide_auras && (self.packs[0].has_resource_aura || self.packs[1].has_resource_aura) {
            self.state.sides.iter_mut().for_each(|side| side.material = side.now.resources.total());
            self.apply_auras(true);
        }
        for side in &mut self.state.sides {
            let hosted = side.hospitality.resources.lanes() & Row::selecting(side.aliens);
            side.now.resources = side.now.resources.plus(hosted).at_least_zero();
            side.material = side.now.resources.total();
        }
        if has_wide_auras {
            self.apply_auras(false);
        }
        for index in 0..2 {
            let side = self.side(index);
            side.now.attack = side.now.attack.plus(side.hospitality.attack.lanes()).at_least_zero();
            side.now.health = side.now.health.plus(side.hospitality.health.lanes());
            let visited = side.unvisited & side.aliens;
            side.unvisited ^= visited;
            for spot in visited.ones().map(|place| Spot::new(index, place)) {
                let sentences = self.scene().face_at(Piece::Biome, spot).hospitality.sentences;
                sentences.ones().for_each(|sentence| self.tell_at(Piece::Biome, spot, What::Applied { sentence }));
            }
        }
    }

    fn apply_auras(&mut self, resources: bool) {
        let mut extra = [Numbers::default(); 2];
        for owner in 0..2 {
            let pack = self.packs[owner];
            for card in self.state.sides[owner].wide_auras.ones() {
                let (piece, here) = (
                    if card < PLACES as u8 { Piece::Alien } else { Piece::Biome },
                    Spot::new(owner, card % PLACES as u8),
                );
                let task = Task::new(0, self.state.sides[owner].card(piece, here.place()), here, Spot::NONE);
                for aura in pack.face(task.card).auras.clone().map(|index| &pack.auras[usize::from(index)]) {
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
                            Grant::Bonus(stat, _) => extra[spot.side()].row(stat).add(spot.place(), amount),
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
        for (side, extra) in self.state.sides.iter_mut().zip(&mut extra) {
            for stat in [Stat::Resources, Stat::Attack, Stat::Health] {
                *side.now.row(stat) = side.now.row(stat).plus(extra.row(stat).lanes());
            }
        }
    }
}
