//! What one player may know.

use std::fmt;

use super::Biomes;
use super::state::{Piles, State};
use crate::engine::{Chance, Seat, Stream};
use crate::games::bits::{Bits, bit, nth_wide};

/// One player's view of a game: all but the opponent's hand and the order of the decks.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(super) game: &'a Biomes,
    pub(super) state: &'a State,
    pub(super) side: usize,
}

impl<'a> View<'a> {
    #[inline]
    pub(super) fn new(game: &'a Biomes, state: &'a State, seat: Seat) -> Self {
        Self { game, state, side: seat.index() % 2 }
    }

    /// The viewer's seat.
    pub fn seat(&self) -> Seat {
        Seat::new(self.side)
    }

    /// The turn, counted over both players from 1.
    pub fn turn(&self) -> u32 {
        self.state.flow.turn.into()
    }

    /// A player's energy.
    pub fn energy(&self, seat: Seat) -> i32 {
        self.state.sides[seat.index() % 2].energy
    }

    /// A player's material.
    pub fn material(&self, seat: Seat) -> i32 {
        self.state.sides[seat.index() % 2].material
    }

    /// The name of one of the viewer's cards, as an [`Action`](super::Action) numbers it.
    pub fn card_name(&self, card: u8) -> &'a str {
        self.game.packs(self.state)[self.side].name(card)
    }

    /// All that the view shows, as an external bot gets it.
    pub fn to_json(&self) -> serde_json::Value {
        self.game.table_json(self.state, Some(self.side))
    }

    /// The opponent's piles with every unseen card in the deck, and how many of those are in hand.
    #[inline]
    fn opponent(&self) -> (Piles, u32) {
        let piles = &self.state.piles[1 - self.side];
        let unseen = piles.hand & !piles.revealed;
        (Piles { deck: piles.deck | unseen, hand: piles.revealed, held: 0, ..*piles }, unseen.count_ones())
    }

    #[inline]
    pub(super) fn sample(&self, chance: &mut impl Chance) -> State {
        let (mut piles, unseen) = self.opponent();
        let (opponent, pool) = (1 - self.side, piles.deck.count_ones());
        let pack = self.game.packs(self.state)[opponent];
        piles.revealed.ones().for_each(|slot| piles.take_into_hand(pack, slot));
        for dealt in 0..unseen {
            let slot = nth_wide(piles.deck, chance.below(Stream::shuffle(Seat::new(opponent)), pool - dealt));
            piles.deck &= !bit::<u128>(slot);
            piles.take_into_hand(pack, slot);
        }
        let mut state = self.state.clone();
        state.piles[opponent] = piles;
        state
    }
}

impl PartialEq for View<'_> {
    fn eq(&self, other: &Self) -> bool {
        let (mine, theirs) = (self.state, other.state);
        (self.side, &mine.sides, mine.flow, &mine.waiting) == (other.side, &theirs.sides, theirs.flow, &theirs.waiting)
            && (mine.piles[self.side], self.opponent()) == (theirs.piles[self.side], other.opponent())
    }
}

impl fmt::Debug for View<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_json().fmt(formatter)
    }
}
