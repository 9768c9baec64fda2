//! Damage, deaths and energy: all that follows from a change to the table.

use super::endings::{ENERGY, MATERIAL};
use super::play::Play;
use crate::engine::{Chance, Observer};
use crate::games::biomes::cards::{Countdown, NO_CARD, PLACES, Piece, Trigger};
use crate::games::biomes::state::{Event, Side, Spot, What};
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
        if damage > 0 && damage >= side.toughness(self.rules, self.decks[spot.side()], place) {
            self.destroy_biome(spot);
        }
    }

    #[inline]
    pub fn destroy_biome(&mut self, spot: Spot) {
        self.tell_at(Piece::Biome, spot, What::Destroyed);
        self.announce(spot.side(), Trigger::Dies, Side::card_bit(Piece::Biome, spot.place()), Spot::NONE, 1);
        let slot = self.lift_biome(spot);
        self.state.piles[spot.side()].grave |= bit::<u128>(slot);
    }

    /// Takes the top biome off, and returns its slot. An alien left without a stack dies.
    #[inline]
    pub fn lift_biome(&mut self, spot: Spot) -> u8 {
        let deck = self.decks[spot.side()];
        self.touch(spot.side());
        let side = self.side(spot.side());
        let slot = side.pop_biome(deck, spot.place());
        if side.aliens & !side.stacks != 0 {
            self.kill(spot.mask());
        }
        slot
    }

    /// Kills the aliens on these spots, all at once: none of them sees another die.
    pub fn kill(&mut self, spots: u32) {
        for spot in spots.ones().map(Spot) {
            let (side, place, deck) = (spot.side(), spot.place(), self.decks[spot.side()]);
            self.tell_at(Piece::Alien, spot, What::Died);
            self.announce(side, Trigger::Dies, bit(place), Spot::NONE, 1);
            let consumption = self.side(side).consumption[place];
            self.state.piles[side].grave |= self.side(side).pop_alien(deck, place);
            self.change_energy(side, -i32::from(consumption));
            self.touch(side);
        }
        for (side, dead) in
            [spots as u16, (spots >> PLACES) as u16].into_iter().enumerate().filter(|(_, dead)| *dead != 0)
        {
            self.announce(side, Trigger::YourAlienDies, u32::MAX, Spot::NONE, dead.count_ones() as u8);
            self.announce(1 - side, Trigger::EnemyAlienDies, u32::MAX, Spot::NONE, dead.count_ones() as u8);
        }
    }

    #[inline]
    pub fn mortally_hurt(&self) -> u32 {
        let [first, second] = [0, 1].map(|side| {
            let side = &self.state.sides[side];
            u32::from(side.aliens & !side.now.health.above(side.damage.lanes()))
        });
        first | second << PLACES
    }

    /// Kills every alien whose damage has reached its health.
    #[inline]
    pub fn reap(&mut self) {
        if self.state.flow.stale != 0 && self.settle_if_needed() {
            return;
        }
        let dead = self.mortally_hurt();
        if dead != 0 {
            self.kill(dead);
        }
    }

    /// Sees whether anyone has won at once, or started the countdown.
    #[inline(always)]
    pub fn check_goals(&mut self) {
        let [first, second] = &self.state.sides;
        if first.energy.min(second.energy) <= 0 {
            self.decide(ENERGY, first.energy.clamp(0, 1), second.energy.clamp(0, 1));
        } else if !self.state.flow.countdown_started & (first.material.max(second.material) >= self.rules.material_goal)
        {
            if self.rules.countdown == Countdown::Instant {
                return self.decide(MATERIAL, first.material, second.material);
            }
            self.state.flow.countdown_started = true;
            self.tell(usize::from(second.material > first.material), NO_CARD, What::CountdownStarted);
        }
    }
}
