//! The part of a state that only text beyond the basic needs.

use arrayvec::ArrayVec;

use super::object::{Object, Spot};
use crate::games::biomes::cards::{Address, CounterId, Deed, PLACES, Piece, Power, Stat};
use crate::games::bits::bit;
use crate::games::lab_game::MAX_DECK;

pub(crate) const MAX_MARKS: usize = 200;

/// Something that text has left behind. It goes when its card leaves where it is, but for being played from the hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mark {
    pub on: Object,
    /// The first and the last turn in which it counts.
    pub turns: [u16; 2],
    pub note: Note,
}

impl Mark {
    pub const ALWAYS: [u16; 2] = [0, u16::MAX];

    #[inline]
    pub fn counts_in(&self, turn: u16) -> bool {
        (self.turns[0]..=self.turns[1]).contains(&turn)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Note {
    Bonus(Stat, i32),
    /// In place of the printed number, and of the bonuses before it.
    Base(Stat, i16),
    Counters(CounterId, i16),
    /// A rule in force, which `this` left. `absorbed` is the damage that it has prevented.
    Rule {
        address: Address,
        this: Object,
        is_once: bool,
        absorbed: i16,
    },
    /// A shield that has been used, or stealth that has ended.
    Spent(Power),
    /// How often a limited rule has been used on or by the card, or how much it has absorbed.
    Used(Address, i16),
    /// An event that goes to the grave when the card leaves.
    Attached(Object),
    /// By [`Stat`], then its damage. It lasts while text is waiting.
    LastSeen([i16; 4], i16),
}

/// What an alien has done in this turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Acts {
    pub attacks: u8,
    pub has_arrived: bool,
    pub has_migrated: bool,
    /// On a migration, and on an ability.
    pub spent_migrating: bool,
    pub spent_otherwise: bool,
}

/// The cards of a deck whose places are fixed. All others lie between these, and each draw picks one at random.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Stacked {
    /// From the top down.
    pub slots: ArrayVec<u8, MAX_DECK>,
    /// How many of those are on top. The rest are at the bottom.
    pub on_top: usize,
    pub all: u128,
    /// By seat.
    pub seen_by: [u128; 2],
}

impl Stacked {
    pub fn remove(&mut self, slot: u8) {
        if let Some(index) = self.slots.iter().position(|&stacked| stacked == slot) {
            self.slots.remove(index);
            self.on_top -= usize::from(index < self.on_top);
            for mask in self.seen_by.iter_mut().chain([&mut self.all]) {
                *mask &= !bit::<u128>(slot);
            }
        }
    }

    /// `seen_by` has a bit for each seat.
    pub fn insert(&mut self, index: usize, slot: u8, seen_by: u8) {
        self.slots.insert(index, slot);
        self.all |= bit::<u128>(slot);
        self.show(slot, seen_by);
    }

    pub fn show(&mut self, slot: u8, seats: u8) {
        (0..2).for_each(|seat| self.seen_by[seat] |= u128::from(seats >> seat & 1) << slot);
    }

    pub fn seers(&self, slot: u8) -> u8 {
        (0..2).fold(0, |seats, seat| seats | ((self.seen_by[seat] >> slot) as u8 & 1) << seat)
    }
}

/// A mask of powers for each alien and top biome.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Powers(pub [u64; 4 * PLACES]);

impl Powers {
    pub const NONE: Self = Self([0; _]);

    #[inline]
    pub fn index(piece: Piece, spot: Spot) -> usize {
        piece as usize * 2 * PLACES + usize::from(spot.0) % (2 * PLACES)
    }

    #[inline]
    pub fn has(&self, piece: Piece, spot: Spot, power: Power) -> bool {
        self.0[Self::index(piece, spot)] & power.bit() != 0
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Extras {
    /// The oldest first.
    pub marks: ArrayVec<Mark, MAX_MARKS>,
    pub stacked: [Stacked; 2],
    pub exile: [u128; 2],
    /// The cards in each deck that the resolving text has found there, which both players see.
    pub found: [u128; 2],
    /// These three are worked out with the bonuses.
    pub powers: Powers,
    pub lost_powers: Powers,
    /// Whether any rule in force may change what an attack does, or waits for one in a way that is not basic.
    pub watches_attacks: bool,
    pub acts: [Acts; 2 * PLACES],
    pub deeds: [[u16; Deed::COUNT]; 2],
    /// The slot that each side made a card in last.
    pub last_made: [u8; 2],
}

impl Extras {
    pub fn new() -> Self {
        Self {
            marks: ArrayVec::new(),
            stacked: Default::default(),
            exile: [0; 2],
            found: [0; 2],
            powers: Powers::NONE,
            lost_powers: Powers::NONE,
            watches_attacks: false,
            acts: [Acts::default(); _],
            deeds: [[0; _]; 2],
            last_made: [MAX_DECK as u8 - 1; 2],
        }
    }

    /// Copies only what is in its lists.
    pub fn copy_from(&mut self, source: &Self) {
        self.marks.clear();
        self.marks.try_extend_from_slice(&source.marks).expect("both have one capacity");
        for (stacked, source) in self.stacked.iter_mut().zip(&source.stacked) {
            stacked.slots.clone_from(&source.slots);
            (stacked.on_top, stacked.all, stacked.seen_by) = (source.on_top, source.all, source.seen_by);
        }
        (self.exile, self.powers, self.lost_powers) = (source.exile, source.powers, source.lost_powers);
        (self.watches_attacks, self.acts) = (source.watches_attacks, source.acts);
        (self.deeds, self.last_made, self.found) = (source.deeds, source.last_made, source.found);
    }

    #[inline]
    pub fn acts(&mut self, spot: Spot) -> &mut Acts {
        &mut self.acts[usize::from(spot.0) % (2 * PLACES)]
    }
}
