//! A game of Biomes in progress.

use super::extras::{Extras, Mark, Note};
use super::list::List;
use super::object::{Object, Spot};
use super::side::Side;
use super::task::{Pick, Progress, Task};
use crate::engine::Outcome;
use crate::games::biomes::cards::{CompiledDeck, NO_CARD, Piece, Pile};
use crate::games::bits::{Bits, bit};

pub(crate) const BOTH_SIDES: u8 = 0b11;
const MAX_WAITING: usize = 100;
const MAX_PICKS: usize = 256;

/// Cards off the table, as masks of the deck's slots. The deck has no order: each draw picks a card at random.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Piles {
    pub deck: u128,
    pub hand: u128,
    pub grave: u128,
    /// The cards in hand that the opponent has seen.
    pub revealed: u128,
    /// The ids of the cards in hand, but for those that text made.
    pub held: u128,
}

impl Piles {
    #[inline]
    pub fn take_into_hand(&mut self, deck: &CompiledDeck, slot: u8) {
        self.hand |= bit::<u128>(slot);
        if !deck.is_made(slot) {
            self.held |= bit::<u128>(deck.card(slot).id);
        }
    }

    /// The one of these copies to give up. A revealed one goes first, or the opponent would learn that there was another.
    #[inline]
    pub fn first_to_go(&self, copies: u128) -> u8 {
        if copies & self.revealed != 0 { copies & self.revealed } else { copies }.lowest()
    }

    #[inline]
    pub fn take_from_hand(&mut self, deck: &CompiledDeck, slot: u8) {
        self.hand &= !bit::<u128>(slot);
        self.revealed &= !bit::<u128>(slot);
        if self.hand & deck.copies(slot) == 0 && !deck.is_made(slot) {
            self.held &= !bit::<u128>(deck.card(slot).id);
        }
    }
}

/// What happens next, once no text is waiting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    FirstTurn,
    Draw,
    Act,
    Discard,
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
    /// What text has added to the current attack, and taken off it.
    pub added: i16,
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
    pub progress: Progress,
}

/// A game of Biomes in progress.
#[derive(Debug, PartialEq, Eq)]
pub struct State {
    pub(crate) sides: [Side; 2],
    pub(crate) piles: [Piles; 2],
    pub(crate) flow: Flow,
    /// If this is not empty between actions, its first task waits for a choice.
    pub(crate) waiting: List<Task>,
    /// Those of the first task.
    pub(crate) picks: List<Pick>,
    /// Only where the matchup uses them.
    pub(crate) extras: Option<Box<Extras>>,
}

impl Clone for State {
    #[inline]
    fn clone(&self) -> Self {
        let (waiting, picks) = (self.waiting.clone(), self.picks.clone());
        Self { sides: self.sides, piles: self.piles, flow: self.flow, waiting, picks, extras: self.extras.clone() }
    }

    /// The lists and the extras are nearly always empty, so this copies only what is in them.
    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.sides = source.sides;
        (self.piles, self.flow) = (source.piles, source.flow);
        if !(self.waiting.is_empty() && source.waiting.is_empty()) || self.extras.is_some() || source.extras.is_some() {
            self.copy_rare_parts(source);
        }
    }
}

impl State {
    #[inline(always)]
    pub(crate) fn with(sides: &[Side; 2], piles: [Piles; 2], flow: Flow) -> Self {
        Self { sides: *sides, piles, flow, waiting: List::new(), picks: List::new(), extras: None }
    }

    /// Before the deal. `decks` says which each side plays.
    #[inline(always)]
    pub(crate) fn new(energy: [i32; 2], cards: [u128; 2], decks: [usize; 2]) -> Self {
        let flow = Flow {
            outcome: None,
            turn: 0,
            actions: 0,
            added: 0,
            prevented: 0,
            phase: Phase::FirstTurn,
            decks: (decks[0] | decks[1] << 1) as u8,
            countdown_started: false,
            has_temporary: false,
            with_bonuses: 0,
            stale: 0,
            event: NO_CARD,
            progress: Progress::NONE,
        };
        Self::with(&energy.map(Side::new), cards.map(|deck| Piles { deck, ..Piles::default() }), flow)
    }

    #[inline(never)]
    fn copy_rare_parts(&mut self, source: &Self) {
        self.waiting.clone_from(&source.waiting);
        self.picks.clone_from(&source.picks);
        match &source.extras {
            Some(extras) => self.extras.get_or_insert_with(|| Box::new(Extras::new())).copy_from(extras),
            None => self.extras = None,
        }
    }

    /// What holds of the packed fields between any two actions.
    pub(crate) fn debug_check(&self) {
        for (index, (side, piles)) in self.sides.iter().zip(&self.piles).enumerate() {
            let mut seen = piles.deck;
            for pile in [piles.hand, piles.grave, self.pile(index, Pile::Exile)] {
                debug_assert_eq!(seen & pile, 0, "a card is in one pile");
                seen |= pile;
            }
            debug_assert_eq!(piles.revealed & !piles.hand, 0, "only a card in hand is revealed");
            debug_assert!(piles.held == 0 || piles.hand != 0, "`held` follows the hand");
            debug_assert_eq!(side.aliens & !side.stacks, 0, "an alien stands on a stack");
            debug_assert_eq!(side.general_auras & !side.auras, 0, "a general aura is an aura");
            debug_assert_eq!(side.material, side.now.resources.total(), "material is the sum of the stacks");
        }
        debug_assert!(self.flow.outcome.is_some() || !self.waiting.is_empty() || self.flow.phase == Phase::Act);
    }

    #[inline]
    pub(crate) fn has_room_to_wait(&self) -> bool {
        !self.waiting.exceeds(MAX_WAITING - 1)
    }

    #[inline]
    pub(crate) fn has_room_to_pick(&self) -> bool {
        !self.picks.exceeds(MAX_PICKS - 1)
    }

    /// The side whose turn it is.
    #[inline]
    pub(crate) fn active(&self) -> usize {
        usize::from(self.flow.turn + 1) % 2
    }

    /// The alien or the top biome there, which may be no card.
    #[inline]
    pub(crate) fn piece(&self, piece: Piece, spot: Spot) -> Object {
        Object::on_table(spot, self.sides[spot.side()].card(piece, spot.place()))
    }

    /// The spots that have one.
    #[inline]
    pub(crate) fn occupied(&self, piece: Piece) -> u32 {
        u32::from(self.sides[0].occupied(piece)) | u32::from(self.sides[1].occupied(piece)) << 16
    }

    #[inline]
    pub(crate) fn pile(&self, side: usize, pile: Pile) -> u128 {
        let piles = &self.piles[side % 2];
        match pile {
            Pile::Hand => piles.hand,
            Pile::Deck => piles.deck,
            Pile::Grave => piles.grave,
            Pile::Exile => self.extras.as_ref().map_or(0, |extras| extras.exile[side % 2]),
        }
    }

    #[inline]
    pub(crate) fn marks(&self) -> &[Mark] {
        self.extras.as_ref().map_or(&[], |extras| &extras.marks)
    }

    /// Goes through every reference that waiting text and marks hold, always in the same order.
    pub(crate) fn each_reference(&mut self, mut visit: impl FnMut(&mut Object)) {
        for Task { context, giver, .. } in self.waiting.iter_mut() {
            [&mut context.this, &mut context.cause, &mut context.other, &mut context.kept, giver]
                .into_iter()
                .for_each(&mut visit);
        }
        self.picks.iter_mut().for_each(|pick| visit(&mut pick.object));
        for mark in self.extras.iter_mut().flat_map(|extras| &mut extras.marks) {
            visit(&mut mark.on);
            if let Note::Rule { this, .. } = &mut mark.note {
                visit(this);
            }
        }
    }
}
