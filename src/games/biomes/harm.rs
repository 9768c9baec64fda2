//! Damage, deaths, bonuses and energy: all that follows from a change to the table.

use wide::i16x16;

use super::Event;
use super::action::What;
use super::pack::NO_CARD;
use super::play::Play;
use super::rules::{Countdown, ENERGY, MATERIAL};
use super::state::{Numbers, PLACES, Row, Spot, Task};
use super::text::{Grant, Piece, Stat, Trigger};
use crate::engine::{Chance, Observer};
use crate::games::bits::{Bits, bit};

impl<C: Chance, L: Observer<Event>> Play<'_, C, L> {
    #[inline]
    pub fn change_energy(&mut self, side: usize, change: i32) {
        // Far from overflow, so that sums of energy and material are safe too.
        let now = (self.side(side).energy + change).min(1 << 29);
        self.side(side).energy = now;
        self.tell(side, NO_CARD, What::Energy { change, now });
    }

    #[inline]
    pub fn hit_stack(&mut self, spot: Spot, amount: i16) {
        self.tell_at(Piece::Biome, spot, What::Damaged(amount));
        self.damage_stack(spot, amount);
    }

    #[inline]
    pub fn damage_stack(&mut self, spot: Spot, amount: i16) {
        let place = spot.place();
        self.state.flow.has_temporary = true;
        self.side(spot.side()).stack_damage.add(place, amount);
        let side = &self.state.sides[spot.side()];
        let damage = side.stack_damage[place];
        if damage > 0 && damage >= self.rules.toughness(side, self.packs[spot.side()], place) {
            self.destroy_biome(spot);
        }
    }

    #[inline]
    pub fn destroy_biome(&mut self, spot: Spot) {
        self.tell_at(Piece::Biome, spot, What::Destroyed);
        self.announce(
            spot.side(),
            Trigger::Dies,
            super::state::Side::card_bit(Piece::Biome, spot.place()),
            Spot::NONE,
            1,
        );
        let slot = self.lift_biome(spot);
        self.state.piles[spot.side()].grave |= bit::<u128>(slot);
    }

    /// Takes the top biome off, and returns its slot. An alien left without a stack dies.
    #[inline]
    pub fn lift_biome(&mut self, spot: Spot) -> u8 {
        let pack = self.packs[spot.side()];
        self.state.flow.stale = true;
        let side = self.side(spot.side());
        let slot = side.pop_biome(pack, spot.place());
        if side.aliens & !side.stacks != 0 {
            self.kill(spot.mask());
        }
        slot
    }

    /// Kills the aliens on these spots, all at once: none of them sees another die.
    pub fn kill(&mut self, spots: u32) {
        for spot in spots.ones().map(Spot) {
            let (side, place, pack) = (spot.side(), spot.place(), self.packs[spot.side()]);
            self.tell_at(Piece::Alien, spot, What::Died);
            self.announce(side, Trigger::Dies, bit(place), Spot::NONE, 1);
            let consumption = self.side(side).consumption[place];
            self.state.piles[side].grave |= self.side(side).pop_alien(pack, place);
            self.change_energy(side, -i32::from(consumption));
        }
        for (side, dead) in
            [spots as u16, (spots >> PLACES) as u16].into_iter().enumerate().filter(|(_, dead)| *dead != 0)
        {
            self.announce(side, Trigger::YourAlienDies, u32::MAX, Spot::NONE, dead.count_ones() as u8);
            self.announce(1 - side, Trigger::EnemyAlienDies, u32::MAX, Spot::NONE, dead.count_ones() as u8);
        }
        self.state.flow.stale = true;
    }

    #[inline]
    fn mortally_hurt(&self) -> u32 {
        let [first, second] = [0, 1].map(|side| {
            let side = &self.state.sides[side];
            u32::from(side.aliens & !side.now.health.above(side.damage.lanes()))
        });
        first | second << PLACES
    }

    /// Kills every alien whose damage has reached its health.
    #[inline]
    pub fn reap(&mut self) {
        if self.state.flow.stale && self.has_bonuses() {
            return self.settle_bonuses();
        }
        let dead = self.mortally_hurt();
        if dead != 0 {
            self.kill(dead);
        }
    }

    #[inline]
    fn has_bonuses(&self) -> bool {
        self.state.flow.has_bonuses || self.state.sides[0].auras | self.state.sides[1].auras != 0
    }

    /// Brings bonuses up to date.
    #[inline]
    pub fn settle(&mut self) {
        if self.has_bonuses()
            && (self.state.flow.stale || self.packs[0].has_volatile_aura || self.packs[1].has_volatile_aura)
        {
            self.settle_bonuses();
        }
        self.state.flow.stale = false;
    }

    /// Sees whether anyone has won at once, or started the countdown.
    #[inline]
    pub fn check_goals(&mut self) {
        let [first, second] = &self.state.sides;
        if first.energy.min(second.energy) <= 0 {
            self.decide(ENERGY, first.energy.clamp(0, 1), second.energy.clamp(0, 1));
        } else if !self.state.flow.countdown_started && first.material.max(second.material) >= self.rules.material_goal
        {
            if self.rules.countdown == Countdown::Instant {
                return self.decide(MATERIAL, first.material, second.material);
            }
            self.state.flow.countdown_started = true;
            self.tell(usize::from(second.material > first.material), NO_CARD, What::CountdownStarted);
        }
    }

    /// A bonus that ends may kill an alien or break a damaged biome, and so end more bonuses.
    fn settle_bonuses(&mut self) {
        loop {
            self.work_out_bonuses();
            self.state.flow.stale = false;
            let dead = self.mortally_hurt();
            if dead != 0 {
                self.kill(dead);
            } else if self.state.flow.has_temporary {
                for side in 0..2 {
                    let dented = self.side(side).stack_damage.above(i16x16::ZERO);
                    dented.ones().for_each(|place| self.damage_stack(Spot::new(side, place), 0));
                }
            }
            if !self.state.flow.stale {
                return;
            }
        }
    }

    /// Resources come first, since other bonuses may depend on material. Within each pass no bonus sees another.
    fn work_out_bonuses(&mut self) {
        let mut has_bonuses = false;
        for side in &mut self.state.sides {
            side.now = side.printed;
            add(&mut side.now, &side.boost);
            (side.reach_back, side.cannot_attack, side.material) = (0, 0, total(&side.now.resources));
            has_bonuses |= side.auras != 0 || side.now != side.printed;
        }
        self.state.flow.has_bonuses = has_bonuses;
        if self.packs[0].has_resource_aura || self.packs[1].has_resource_aura {
            self.apply_auras(true);
        }
        self.apply_auras(false);
    }

    fn apply_auras(&mut self, resources: bool) {
        let mut extra = [Numbers::default(); 2];
        for owner in 0..2 {
            let pack = self.packs[owner];
            for card in self.state.sides[owner].auras.ones() {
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
        for (side, extra) in self.state.sides.iter_mut().zip(&extra) {
            add(&mut side.now, extra);
            side.now.resources.0 = side.now.resources.lanes().max(i16x16::ZERO).to_array();
            if !resources {
                side.now.attack.0 = side.now.attack.lanes().max(i16x16::ZERO).to_array();
            }
            side.material = total(&side.now.resources);
        }
    }
}

#[inline]
fn add(numbers: &mut Numbers, extra: &Numbers) {
    for (row, extra) in [
        (&mut numbers.resources, &extra.resources),
        (&mut numbers.attack, &extra.attack),
        (&mut numbers.health, &extra.health),
    ] {
        row.0 = row.lanes().saturating_add(extra.lanes()).to_array();
    }
}

#[inline]
fn total(row: &Row) -> i32 {
    row.0.iter().map(|&number| i32::from(number)).sum()
}
