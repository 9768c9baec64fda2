//! Puts pieces on one side of the table and takes them off, keeping its masks and sums true.

use std::hint::select_unpredictable;

use super::pack::{ADAPTABLE, Face, Hospitality, NO_CARD, Pack};
use super::row::{Numbers, PLACES};
use super::side::Side;
use super::text::{Piece, Trigger};
use crate::engine::study::MAX_DECK;
use crate::games::bits::{Bits, bit};

impl Side {
    /// Switches a card's text on or off.
    #[inline(always)]
    fn toggle_text(&mut self, face: &Face, piece: Piece, place: u8) {
        let card = Self::card_bit(piece, place);
        let only_if = |condition: bool| select_unpredictable(condition, card, 0);
        // Nearly every card has one trigger or none, so the first is dealt with without a branch.
        let first = (face.triggers | Trigger::LAST.bit()).lowest();
        self.listeners[usize::from(first)] ^= only_if(face.triggers != 0);
        let others = face.triggers & face.triggers.wrapping_sub(1);
        others.ones().for_each(|trigger| self.listeners[usize::from(trigger)] ^= card);
        self.auras ^= only_if(face.has_aura());
        self.wide_auras ^= only_if(!face.auras.is_empty());
    }

    #[inline]
    fn offer(&mut self, Hospitality { bonuses, sentences }: Hospitality, place: u8) {
        let Numbers { resources, attack, health } = &mut self.hospitality;
        [resources[place], attack[place], health[place]] = bonuses;
        self.unvisited = self.unvisited & !bit::<u16>(place) | u16::from(sentences != 0) << place;
    }

    /// Makes `slot` the active card there, and returns the one that was.
    #[inline(always)]
    fn replace(&mut self, pack: &Pack, piece: Piece, place: u8, slot: u8) -> u8 {
        let cards = if piece == Piece::Alien { &mut self.alien } else { &mut self.top };
        let old = std::mem::replace(&mut cards[usize::from(place) % PLACES], slot);
        if pack.has_standing_text {
            self.toggle_text(pack.face_or_blank(old), piece, place);
            self.toggle_text(pack.face_or_blank(slot), piece, place);
            if piece == Piece::Biome {
                self.offer(pack.face_or_blank(slot).hospitality, place);
            }
        }
        old
    }

    #[inline]
    fn add_resources(&mut self, place: u8, amount: i16) {
        self.printed.resources[place] += amount;
        self.now.resources.add(place, amount);
        self.material += i32::from(amount);
        // A boost belongs to the top biome, and ends when that is covered or gone.
        self.boost.resources[place] = 0;
    }

    #[inline]
    fn home(&mut self, home: u8) -> &mut u16 {
        &mut self.homes[usize::from(home) % (2 * ADAPTABLE as usize)]
    }

    #[inline]
    pub fn push_biome(&mut self, pack: &Pack, slot: u8, place: u8) {
        let (face, here) = (pack.face(slot), bit::<u16>(place));
        let covered = self.replace(pack, Piece::Biome, place, slot);
        self.under[usize::from(slot) % MAX_DECK] = covered;
        *self.home(pack.face(covered).home % ADAPTABLE) &= !here;
        *self.home(face.home) |= here;
        *self.home(face.home + ADAPTABLE) |= here;
        self.stacks |= here;
        self.add_resources(place, face.resources);
    }

    /// Removes the top biome and returns its slot. The caller deals with an alien left without a stack.
    #[inline]
    pub fn pop_biome(&mut self, pack: &Pack, place: u8) -> u8 {
        let (slot, here) = (self.card(Piece::Biome, place), bit::<u16>(place));
        let (face, next) = (pack.face(slot), self.under[usize::from(slot) % MAX_DECK]);
        self.replace(pack, Piece::Biome, place, next);
        *self.home(face.home) &= !here;
        if !self.layers(Piece::Biome, place).any(|buried| pack.face(buried).home == face.home) {
            *self.home(face.home + ADAPTABLE) &= !here;
        }
        if next == NO_CARD {
            self.stacks &= !here;
        } else {
            *self.home(pack.face(next).home) |= here;
        }
        self.add_resources(place, -face.resources);
        self.stack_damage[place] = 0;
        slot
    }

    #[inline]
    fn show_alien(&mut self, face: &Face, place: u8) {
        (self.printed.attack[place], self.printed.health[place]) = (face.attack, face.health);
        (self.now.attack[place], self.now.health[place]) = (face.attack, face.health);
        self.consumption[place] = face.consumption;
        self.alien_id[usize::from(place) % PLACES] = face.id;
        self.aliens |= bit::<u16>(place);
    }

    /// Plays an alien on an empty stack, or an evolution on an alien.
    #[inline]
    pub fn push_alien(&mut self, pack: &Pack, slot: u8, place: u8) {
        self.under[usize::from(slot) % MAX_DECK] = self.replace(pack, Piece::Alien, place, slot);
        self.show_alien(pack.face(slot), place);
    }

    /// Removes an alien and returns the slots of all its forms.
    #[inline]
    pub fn pop_alien(&mut self, pack: &Pack, place: u8) -> u128 {
        let forms = self.layers(Piece::Alien, place).fold(0, |forms, slot| forms | bit::<u128>(slot));
        self.vacate(pack, place);
        forms
    }

    #[inline]
    fn vacate(&mut self, pack: &Pack, place: u8) {
        let elsewhere = !bit::<u16>(place);
        self.replace(pack, Piece::Alien, place, NO_CARD);
        for row in [&mut self.consumption, &mut self.damage, &mut self.boost.attack, &mut self.boost.health] {
            row[place] = 0;
        }
        self.aliens &= elsewhere;
        self.marks.each(|mask| mask & elsewhere);
    }

    #[inline]
    pub fn move_alien(&mut self, pack: &Pack, from: u8, to: u8) {
        let slot = self.card(Piece::Alien, from);
        for row in [&mut self.damage, &mut self.boost.attack, &mut self.boost.health] {
            row[to] = row[from];
        }
        self.marks.each(|mask| mask | (mask >> from & 1) << to);
        self.vacate(pack, from);
        self.replace(pack, Piece::Alien, to, slot);
        self.show_alien(pack.face(slot), to);
    }
}
