//! What one player may know.

use super::matchup::Biomes;
use crate::engine::{Chance, Seat, Stream};
use crate::games::biomes::cards::{NO_CARD, Pile};
use crate::games::biomes::state::{BY_SLOT, Location, Object, Piles, State};
use crate::games::bits::{Bits, bit, nth_wide};
use crate::games::lab_game::MAX_DECK;

/// One player's view of a game: all but the opponent's hand and what it has not seen of the order of the decks.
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
        self.game.scene(self.state).name(Object::in_pile(self.side, card % BY_SLOT, Pile::Hand))
    }

    /// The cards of each side that the viewer cannot tell apart.
    fn hidden(&self) -> [u128; 2] {
        [0, 1].map(|side| {
            let piles = &self.state.piles[side];
            let seen = self
                .state
                .extras
                .as_ref()
                .map_or(0, |extras| extras.stacked[side].seen_by[self.side] | extras.found[side]);
            piles.deck & !seen | if side == self.side { 0 } else { piles.hand & !piles.revealed }
        })
    }

    /// Whether the card is among those.
    pub(crate) fn hides(&self, card: Object) -> bool {
        card.is_card() && self.hidden()[card.side()] & bit::<u128>(card.slot) != 0
    }

    #[inline]
    pub(crate) fn sample(&self, chance: &mut impl Chance) -> State {
        let opponent = 1 - self.side;
        let real = &self.state.piles[opponent];
        let secret = real.hand & !real.revealed;
        if self.state.waiting.is_empty() && self.state.extras.is_none() {
            // Made last, the state is made where it is wanted, and is not moved.
            let mut piles = self.state.piles;
            piles[opponent] = self.deal_hand(real.revealed, secret.count_ones(), real.deck | secret, chance);
            return State::with(&self.state.sides, piles, self.state.flow);
        }
        self.sample_with_names(secret.count_ones(), chance)
    }

    #[inline(never)]
    fn sample_with_names(&self, unseen: u32, chance: &mut impl Chance) -> State {
        let (opponent, mut state) = (1 - self.side, self.state.clone());
        let Renamed { pool, in_hand } = self.rename_hidden(&mut state, chance);
        let known = state.piles[opponent].revealed | in_hand;
        state.piles[opponent] = self.deal_hand(known, unseen - in_hand.count_ones(), pool, chance);
        state
    }

    /// The opponent's piles, with a hand of the `known` cards and `unseen` more from the pool.
    #[inline]
    fn deal_hand(&self, known: u128, unseen: u32, mut pool: u128, chance: &mut impl Chance) -> Piles {
        let opponent = 1 - self.side;
        let (deck, real) = (self.game.decks(self.state)[opponent], self.state.piles[opponent]);
        let mut piles = Piles { hand: 0, held: 0, ..real };
        let size = pool.count_ones();
        for dealt in 0..unseen {
            let slot = nth_wide(pool, chance.below(Stream::shuffle(Seat::new(opponent)), size - dealt));
            pool &= !bit::<u128>(slot);
            piles.take_into_hand(deck, slot);
        }
        known.ones().for_each(|slot| piles.take_into_hand(deck, slot));
        Piles { deck: (real.deck | real.hand) & !piles.hand, ..piles }
    }

    /// Replaces each hidden card that the state singles out, by its place in a deck or by a reference, with a random one.
    #[inline(never)]
    fn rename_hidden(&self, state: &mut State, chance: &mut impl Chance) -> Renamed {
        let (hidden, opponent) = (self.hidden(), 1 - self.side);
        let (mut pools, mut names, mut in_hand) = (hidden, [[NO_CARD; MAX_DECK]; 2], 0);
        let mut rename = |side: usize, slot: &mut u8| {
            if hidden[side] & bit::<u128>(*slot) == 0 {
                return;
            }
            let name = &mut names[side][usize::from(*slot)];
            if *name == NO_CARD {
                *name = nth_wide(pools[side], chance.below(Stream::shuffle(Seat::new(side)), pools[side].count_ones()));
                pools[side] &= !bit::<u128>(*name);
                in_hand |= u128::from(self.state.piles[side].hand & bit::<u128>(*slot) != 0) << *name;
            }
            *slot = *name;
        };
        for (side, stacked) in state.extras.iter_mut().flat_map(|extras| extras.stacked.iter_mut().enumerate()) {
            let real = std::mem::take(stacked);
            stacked.on_top = real.on_top;
            for (index, &slot) in real.slots.iter().enumerate() {
                let mut name = slot;
                rename(side, &mut name);
                stacked.insert(index, name, real.seers(slot));
            }
        }
        state.each_reference(|object| {
            if matches!(object.at, Location::Pile(Pile::Hand | Pile::Deck)) {
                rename(object.side(), &mut object.slot);
            }
        });
        Renamed { pool: pools[opponent], in_hand }
    }
}

/// Of the opponent's hidden cards, those that are still to be dealt, and those that are already known to be in hand.
struct Renamed {
    pool: u128,
    in_hand: u128,
}

/// Always picks the first, so that two states with the same view give the same sample.
struct First;

impl Chance for First {
    fn below(&mut self, _: Stream, _: u32) -> u32 {
        0
    }
}

impl PartialEq for View<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.side == other.side && self.sample(&mut First) == other.sample(&mut First)
    }
}
