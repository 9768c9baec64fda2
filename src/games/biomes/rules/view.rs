//! What one player may know.

use super::matchup::Biomes;
use crate::engine::{Chance, Seat, Stream};
use crate::games::biomes::state::{Piles, State};
use crate::games::bits::{Bits, bit, nth_wide};

/// One player's view of a game: all but the opponent's hand and the order of the decks.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(crate) game: &'a Biomes,
    pub(crate) state: &'a State,
    pub(crate) side: usize,
}

impl<'a> View<'a> {
    #[inline]
    pub(crate) fn new(game: &'a Biomes, state: &'a State, seat: Seat) -> Self {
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

    /// The name of one of the viewer's cards, as an [`Action`](crate::biomes::Action) numbers it.
    pub fn card_name(&self, card: u8) -> &'a str {
        self.game.decks(self.state)[self.side].name(card)
    }

    /// The opponent's piles with every unseen card in the deck, and how many of those are in hand.
    #[inline]
    fn opponent(&self) -> (Piles, u32) {
        let piles = &self.state.piles[1 - self.side];
        let unseen = piles.hand & !piles.revealed;
        (Piles { deck: piles.deck | unseen, hand: piles.revealed, held: 0, ..*piles }, unseen.count_ones())
    }

    #[inline]
    pub(crate) fn sample(&self, chance: &mut impl Chance) -> State {
        let (mut piles, unseen) = self.opponent();
        let (opponent, pool) = (1 - self.side, piles.deck.count_ones());
        let deck = self.game.decks(self.state)[opponent];
        piles.revealed.ones().for_each(|slot| piles.take_into_hand(deck, slot));
        for dealt in 0..unseen {
            let slot = nth_wide(piles.deck, chance.below(Stream::shuffle(Seat::new(opponent)), pool - dealt));
            piles.deck &= !bit::<u128>(slot);
            piles.take_into_hand(deck, slot);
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
