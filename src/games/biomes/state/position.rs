//! A game of Biomes in progress.

use arrayvec::ArrayVec;

use super::side::Side;
use crate::engine::Outcome;
use crate::games::biomes::cards::{CompiledDeck, PLACES, Piece, Pile};
use crate::games::bits::{Bits, bit};

pub(crate) const BOTH_SIDES: u8 = 0b11;
const MAX_WAITING: usize = 100;

/// Cards off the table, as masks of the deck's slots. The deck has no order: each draw picks a card at random.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Piles {
    pub deck: u128,
    pub hand: u128,
    pub grave: u128,
    /// The cards in hand that the opponent has seen.
    pub revealed: u128,
    /// The ids of the cards in hand.
    pub held: u128,
}

impl Piles {
    pub fn pile(&self, pile: Pile) -> u128 {
        [self.hand, self.deck, self.grave][pile as usize]
    }

    #[inline]
    pub fn take_into_hand(&mut self, deck: &CompiledDeck, slot: u8) {
        self.hand |= bit::<u128>(slot);
        self.held |= bit::<u128>(deck.card(slot).id);
    }

    /// Gives up a copy of `card`. A revealed one goes first, or the opponent would learn that there was another.
    #[inline]
    pub fn take_from_hand(&mut self, deck: &CompiledDeck, card: u8) -> u8 {
        let copies = self.hand & deck.copies(card);
        let slot = if copies & self.revealed != 0 { copies & self.revealed } else { copies }.lowest();
        self.hand &= !bit::<u128>(slot);
        self.revealed &= !bit::<u128>(slot);
        if copies == bit::<u128>(slot) {
            self.held &= !bit::<u128>(deck.card(slot).id);
        }
        slot
    }
}

/// A place on either side: 16 × side + place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Spot(pub u8);

impl Spot {
    pub const NONE: Self = Self(u8::MAX);

    #[inline]
    pub fn new(side: usize, place: u8) -> Self {
        Self(side as u8 * PLACES as u8 + place)
    }

    #[inline]
    pub fn side(self) -> usize {
        usize::from(self.0) / PLACES % 2
    }

    #[inline]
    pub fn place(self) -> u8 {
        self.0 % PLACES as u8
    }

    #[inline]
    pub fn mask(self) -> u32 {
        if self == Self::NONE { 0 } else { bit(self.0) }
    }
}

/// Text that is resolving, or waiting to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Task {
    /// The next operation, in the deck of `here`'s side.
    pub op: u16,
    pub card: u8,
    pub here: Spot,
    pub other: Spot,
    pub chosen: Spot,
    /// How many effects set this one off.
    pub depth: u8,
    /// How often it is still to run: three cards drawn set a trigger off three times.
    pub times: u8,
}

impl Task {
    /// In place of an operation: the damage of an attack by `here` on `other`.
    pub const STRIKE: u16 = u16::MAX;

    #[inline]
    pub fn new(op: u16, card: u8, here: Spot, other: Spot) -> Self {
        Self { op, card, here, other, chosen: Spot::NONE, depth: 0, times: 1 }
    }
}

/// What happens next, once no text is waiting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    Draw,
    Act,
    Lapse,
    Starve,
    Judge,
}

/// The state of the turn. Both players see it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Flow {
    pub outcome: Option<Outcome>,
    pub turn: u16,
    pub actions: u16,
    /// What scales have taken off the current attack.
    pub prevented: i16,
    pub phase: Phase,
    /// Bit `s` is set if side `s` plays the second deck.
    pub decks: u8,
    pub countdown_started: bool,
    /// Whether any boost or biome damage waits to lapse.
    pub has_temporary: bool,
    /// A bit for each side that had lasting text or a boost when its bonuses were worked out, or has had a boost since.
    pub with_bonuses: u8,
    /// A bit for each side that has changed since then.
    pub stale: u8,
    /// The event that is resolving.
    pub event: u8,
    /// The top biome where the resolving text chose last, so that "it" never means the one beneath.
    pub chosen_top: u8,
    /// Where the triggers that the resolving text has set off start in the queue.
    pub first_trigger: u8,
}

/// A game of Biomes in progress.
#[derive(Debug, PartialEq, Eq)]
pub struct State {
    pub(crate) sides: [Side; 2],
    pub(crate) piles: [Piles; 2],
    pub(crate) flow: Flow,
    /// If this is not empty between actions, its first task waits for a choice.
    pub(crate) waiting: ArrayVec<Task, MAX_WAITING>,
}

impl Clone for State {
    #[inline]
    fn clone(&self) -> Self {
        Self { waiting: self.waiting.clone(), ..*self }
    }

    /// The queue is a third of the state and nearly always empty, so this copies only what is in it.
    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.sides = source.sides;
        (self.piles, self.flow) = (source.piles, source.flow);
        self.waiting.clone_from(&source.waiting);
    }
}

impl State {
    /// What holds of the packed fields between any two actions.
    pub(crate) fn debug_check(&self) {
        for (side, piles) in self.sides.iter().zip(&self.piles) {
            debug_assert_eq!(
                piles.deck & piles.hand | (piles.deck | piles.hand) & piles.grave,
                0,
                "a card is in two piles"
            );
            debug_assert_eq!(piles.revealed & !piles.hand, 0, "only a card in hand is revealed");
            debug_assert_eq!(piles.held == 0, piles.hand == 0, "`held` follows the hand");
            debug_assert_eq!(side.aliens & !side.stacks, 0, "an alien stands on a stack");
            debug_assert_eq!(side.general_auras & !side.auras, 0, "a general aura is an aura");
            debug_assert_eq!(side.material, side.now.resources.total(), "material is the sum of the stacks");
        }
        debug_assert!(self.flow.outcome.is_some() || !self.waiting.is_empty() || self.flow.phase == Phase::Act);
    }

    /// The side whose turn it is.
    #[inline]
    pub(crate) fn active(&self) -> usize {
        usize::from(self.flow.turn + 1) % 2
    }

    #[inline]
    pub(crate) fn top_at(&self, spot: Spot) -> u8 {
        self.sides[spot.side()].card(Piece::Biome, spot.place())
    }

    #[inline]
    pub(crate) fn drop_first_task(&mut self) {
        if self.waiting.len() == 1 { self.waiting.clear() } else { _ = self.waiting.remove(0) }
    }

    /// The side that decides next.
    #[inline]
    pub(crate) fn deciding(&self) -> usize {
        self.waiting.first().map_or(self.active(), |task| task.here.side())
    }
}
