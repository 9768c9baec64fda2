//! Puts pieces on one side of the table and takes them off, keeping its masks and sums true.

use std::hint::select_unpredictable;

use super::row::Numbers;
use super::side::Side;
use crate::games::biomes::cards::{
    ADAPTABLE, CardData, Channel, CompiledDeck, HostBonus, NO_CARD, PLACES, Piece, Presence,
};
use crate::games::bits::{Bits, bit};
use crate::games::lab_game::MAX_DECK;

impl Side {
    /// Switches one card's text off, and another's on.
    #[inline(always)]
    fn switch_text(&mut self, before: &CardData, after: &CardData, card: u32) {
        // Nearly every card has one trigger or none, so the first is dealt with without a branch.
        for data in [before, after] {
            self.listeners[usize::from(data.presence.channel).min(Channel::COUNT)] ^= card;
        }
        if (before.presence.flags | after.presence.flags) & Presence::MORE_CHANNELS != 0 {
            let [before, after] = [before, after].map(|data| data.channels & data.channels.wrapping_sub(1));
            (before ^ after).ones().for_each(|channel| self.listeners[usize::from(channel)] ^= card);
        }
        let changed = before.presence.flags ^ after.presence.flags;
        let only_if = |flag: u8| select_unpredictable(changed & flag != 0, card, 0);
        self.auras ^= only_if(Presence::AURA);
        self.general_auras ^= only_if(Presence::GENERAL_AURA);
        self.with_text ^= only_if(Presence::STANDING_TEXT);
    }

    #[inline]
    fn offer(&mut self, HostBonus { bonuses, lines }: HostBonus, place: u8) {
        let Numbers { resources, attack, health } = &mut self.host_bonus;
        [resources[place], attack[place], health[place]] = bonuses;
        self.unvisited = self.unvisited & !bit::<u16>(place) | u16::from(lines != 0) << place;
    }

    /// Makes `slot` the active card there, and returns the one that was.
    #[inline(always)]
    fn replace(&mut self, deck: &CompiledDeck, piece: Piece, place: u8, slot: u8) -> u8 {
        let cards = if piece == Piece::Alien { &mut self.alien } else { &mut self.top };
        let old = std::mem::replace(&mut cards[usize::from(place) % PLACES], slot);
        if deck.has_standing_text {
            let (before, after) = (self.data(deck, old), self.data(deck, slot));
            self.switch_text(before, after, Self::card_bit(piece, place));
            if piece == Piece::Biome {
                self.offer(after.host_bonus, place);
            }
        }
        old
    }

    #[inline]
    fn add_resources(&mut self, place: u8, amount: i16) {
        self.printed.resources[place] += amount;
        let before = self.now.resources[place];
        self.now.resources.add(place, amount);
        self.material += i32::from(self.now.resources[place]) - i32::from(before);
        // A boost belongs to the top biome, and ends when that is covered or gone.
        self.boost.resources[place] = 0;
    }

    #[inline]
    fn home(&mut self, home: u8) -> &mut u16 {
        &mut self.homes[usize::from(home) % (2 * ADAPTABLE as usize)]
    }

    #[inline(always)]
    pub fn push_biome(&mut self, deck: &CompiledDeck, slot: u8, place: u8) {
        let (data, here) = (self.data_in(deck, slot), bit::<u16>(place));
        let covered = self.replace(deck, Piece::Biome, place, slot);
        self.under[usize::from(slot) % MAX_DECK] = covered;
        *self.home(self.data(deck, covered).home % ADAPTABLE) &= !here;
        *self.home(data.home) |= here;
        *self.home(data.home + ADAPTABLE) |= here;
        self.stacks |= here;
        self.top_printed[place] = data.resources;
        self.add_resources(place, data.resources);
    }

    /// Removes the top biome and returns its slot. The caller deals with an alien left without a stack.
    #[inline]
    pub fn pop_biome(&mut self, deck: &CompiledDeck, place: u8) -> u8 {
        let (slot, here) = (self.card(Piece::Biome, place), bit::<u16>(place));
        let (data, next) = (self.data_in(deck, slot), self.under[usize::from(slot) % MAX_DECK]);
        self.replace(deck, Piece::Biome, place, next);
        *self.home(data.home) &= !here;
        if !self.layers(Piece::Biome, place).any(|buried| self.data(deck, buried).home == data.home) {
            *self.home(data.home + ADAPTABLE) &= !here;
        }
        self.top_printed[place] = self.data(deck, next).resources;
        if next == NO_CARD {
            self.stacks &= !here;
        } else {
            *self.home(self.data(deck, next).home) |= here;
        }
        self.add_resources(place, -data.resources);
        self.stack_damage[place] = 0;
        self.has_lost = (self.has_lost | here) & self.stacks;
        slot
    }

    /// Takes a buried biome out of its stack, and leaves the top one as it is.
    #[cold]
    pub fn pull_biome(&mut self, deck: &CompiledDeck, slot: u8, place: u8) {
        let beneath = |slot: u8| usize::from(slot) % MAX_DECK;
        let Some(above) = self.layers(Piece::Biome, place).find(|&layer| self.under[beneath(layer)] == slot) else {
            return;
        };
        self.under[beneath(above)] = self.under[beneath(slot)];
        let (data, boost) = (self.data(deck, slot), self.boost.resources[place]);
        if !self.layers(Piece::Biome, place).any(|layer| self.data(deck, layer).home == data.home) {
            *self.home(data.home + ADAPTABLE) &= !bit::<u16>(place);
        }
        self.add_resources(place, -data.resources);
        self.boost.resources[place] = boost;
        self.has_lost |= bit::<u16>(place);
    }

    #[inline]
    fn show_alien(&mut self, data: &CardData, place: u8) {
        (self.printed.attack[place], self.printed.health[place]) = (data.attack, data.health);
        (self.now.attack[place], self.now.health[place]) = (data.attack, data.health);
        self.consumption[place] = data.consumption;
        self.alien_id[usize::from(place) % PLACES] = data.id;
        self.aliens |= bit::<u16>(place);
    }

    /// Plays an alien on an empty stack, or an evolution on an alien.
    #[inline]
    pub fn push_alien(&mut self, deck: &CompiledDeck, slot: u8, place: u8) {
        self.under[usize::from(slot) % MAX_DECK] = self.replace(deck, Piece::Alien, place, slot);
        self.show_alien(self.data_in(deck, slot), place);
    }

    /// Removes an alien and returns the slots of all its forms.
    #[inline]
    pub fn pop_alien(&mut self, deck: &CompiledDeck, place: u8) -> u128 {
        let forms = self.layers(Piece::Alien, place).fold(0, |forms, slot| forms | bit::<u128>(slot));
        self.vacate(deck, place);
        forms
    }

    #[inline]
    fn vacate(&mut self, deck: &CompiledDeck, place: u8) {
        let elsewhere = !bit::<u16>(place);
        self.replace(deck, Piece::Alien, place, NO_CARD);
        for row in [&mut self.consumption, &mut self.damage, &mut self.boost.attack, &mut self.boost.health] {
            row[place] = 0;
        }
        self.aliens &= elsewhere;
        self.marks.each(|mask| mask & elsewhere);
    }

    #[inline]
    pub fn move_alien(&mut self, deck: &CompiledDeck, from: u8, to: u8) {
        let slot = self.card(Piece::Alien, from);
        for row in [&mut self.damage, &mut self.boost.attack, &mut self.boost.health] {
            row[to] = row[from];
        }
        self.marks.each(|mask| mask | (mask >> from & 1) << to);
        self.vacate(deck, from);
        self.replace(deck, Piece::Alien, to, slot);
        self.show_alien(self.data_in(deck, slot), to);
    }

    #[cold]
    pub fn swap_aliens(&mut self, deck: &CompiledDeck, a: u8, b: u8) {
        for row in [&mut self.damage, &mut self.boost.attack, &mut self.boost.health] {
            (row[a], row[b]) = (row[b], row[a]);
        }
        self.marks.each(|mask| mask ^ (((mask >> a ^ mask >> b) & 1) * (bit::<u16>(a) | bit::<u16>(b))));
        for (slot, place) in [(self.card(Piece::Alien, a), b), (self.card(Piece::Alien, b), a)] {
            self.replace(deck, Piece::Alien, place, slot);
            self.show_alien(self.data_in(deck, slot), place);
        }
    }
}
