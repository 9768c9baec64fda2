//! Moves cards into, out of and within hands, decks, graves and exile.

use super::endings::DECK_OUT;
use super::news::News;
use super::play::Play;
use crate::engine::{Chance, Observer, Seat, Stream};
use crate::games::biomes::cards::{Destination, EmptyDeck, Happening, NO_CARD, Pile, Power};
use crate::games::biomes::state::{BOTH_SIDES, Event, Location, Object, Stacked, What};
use crate::games::bits::{bit, nth_wide, size_wide};

impl<C: Chance, L: Observer<Event>, const EXTRAS: bool> Play<'_, C, L, EXTRAS> {
    /// Picking a card now, at random, is the same as having shuffled.
    #[inline(always)]
    fn any_of(&mut self, side: usize, slots: u128) -> u8 {
        nth_wide(slots, self.chance.below(Stream::shuffle(Seat::new(side % 2)), size_wide(slots)))
    }

    /// The card so far from the top of a deck, which then stays there. Those above it are fixed already.
    #[inline(never)]
    pub(super) fn peek(&mut self, side: usize, depth: usize) -> Option<u8> {
        let loose = self.state.piles[side].deck & !self.extras().stacked[side].all;
        if depth >= self.extras().stacked[side].on_top && loose != 0 {
            let slot = self.any_of(side, loose);
            self.extras().stacked[side].insert(depth, slot, 0);
        }
        let stacked = &mut self.extras().stacked[side];
        let slot = *stacked.slots.get(depth)?;
        stacked.on_top = stacked.on_top.max(depth + 1);
        Some(slot)
    }

    /// Takes the top card off the deck, and returns it with a bit for each seat that knew it.
    #[inline(always)]
    pub fn next_card(&mut self, side: usize) -> Option<(Object, u8)> {
        let deck = self.state.piles[side % 2].deck;
        if EXTRAS {
            let card = Object::in_pile(side, self.peek(side, 0)?, Pile::Deck);
            return Some((card, self.take_out(card)));
        }
        if deck == 0 {
            return None;
        }
        let slot = self.any_of(side, deck);
        self.state.piles[side % 2].deck &= !bit::<u128>(slot);
        Some((Object::in_pile(side, slot, Pile::Deck), 0))
    }

    /// Takes a card from where it is off the table, and returns a bit for each seat that knows it.
    #[inline]
    pub(super) fn take_out(&mut self, card: Object) -> u8 {
        let (side, slot) = (card.side(), bit::<u128>(card.slot));
        let piles = &mut self.state.piles[side];
        match card.at {
            Location::Pile(Pile::Hand) => {
                let seers = if piles.revealed & slot != 0 { BOTH_SIDES } else { 1 << side };
                piles.take_from_hand(self.decks[side], card.slot);
                return seers;
            }
            Location::Pile(Pile::Deck) => {
                piles.deck &= !slot;
                let Some(extras) = self.state.extras.as_mut().filter(|_| EXTRAS) else { return 0 };
                let seers = extras.stacked[side].seers(card.slot);
                extras.stacked[side].remove(card.slot);
                return seers;
            }
            Location::Pile(Pile::Grave) => piles.grave &= !slot,
            Location::Pile(Pile::Exile) => self.extras().exile[side] &= !slot,
            _ => self.state.flow.event = NO_CARD,
        }
        BOTH_SIDES
    }

    /// Puts a card that has been taken from where it was somewhere off the table, and returns it as it is there.
    #[inline(always)]
    pub(super) fn stow(&mut self, card: Object, to: Destination, seers: u8) -> Object {
        if EXTRAS && self.vanishes(card, to) {
            return Object { at: Location::Gone, ..card };
        }
        let (side, slot) = (card.side(), bit::<u128>(card.slot));
        let piles = &mut self.state.piles[side];
        let pile = match to {
            Destination::Pile(Pile::Grave) => {
                piles.grave |= slot;
                Pile::Grave
            }
            Destination::Pile(Pile::Hand) => {
                piles.take_into_hand(self.decks[side], card.slot);
                piles.revealed |= if seers >> (1 - side) & 1 == 1 { slot } else { 0 };
                Pile::Hand
            }
            _ => self.stow_elsewhere(card, to, seers),
        };
        Object { at: Location::Pile(pile), ..card }
    }

    /// Drops its marks. A token ceases to be as it leaves the table, and any made card on its way to a grave or exile.
    #[inline(never)]
    fn vanishes(&mut self, card: Object, to: Destination) -> bool {
        if card.at != Location::Gone {
            self.drop_marks(card);
        }
        let is_token = self.game.catalogue.definitions[usize::from(self.data(card).face)].is_token;
        let is_spent =
            matches!(to, Destination::Pile(Pile::Grave | Pile::Exile)) || (is_token && card.at == Location::Table);
        let vanishes = is_spent && self.decks[card.side()].is_made(card.slot);
        if vanishes && to != Destination::Pile(Pile::Grave) {
            self.tell(card, What::Vanished);
        }
        vanishes
    }

    #[cold]
    fn stow_elsewhere(&mut self, card: Object, to: Destination, seers: u8) -> Pile {
        let (side, extras) = (card.side(), self.extras());
        let stacked = &mut extras.stacked[side];
        match to {
            Destination::Pile(Pile::Exile) => {
                extras.exile[side] |= bit::<u128>(card.slot);
                return Pile::Exile;
            }
            Destination::Top => {
                stacked.insert(0, card.slot, seers);
                stacked.on_top += 1;
            }
            Destination::Bottom => stacked.insert(stacked.slots.len(), card.slot, seers),
            Destination::Pile(_) => *stacked = Stacked::default(),
        }
        self.state.piles[side].deck |= bit::<u128>(card.slot);
        Pile::Deck
    }

    pub(super) fn shuffle(&mut self, side: usize) {
        if let Some(extras) = &mut self.state.extras {
            extras.stacked[side] = Stacked::default();
        }
    }

    /// Moves a card that is off the table, and returns it as it is then. `shown_to` has a bit for each seat that sees it.
    pub(super) fn move_card(&mut self, card: Object, to: Destination, shown_to: u8) -> Object {
        let seers = self.take_out(card) | shown_to;
        let is_discarded = (card.at, to) == (Location::Pile(Pile::Hand), Destination::Pile(Pile::Grave));
        let what = match (card.at, to) {
            _ if is_discarded => What::Discarded,
            (Location::Pile(Pile::Deck), Destination::Pile(Pile::Grave)) => What::Milled,
            (Location::Pile(Pile::Deck), Destination::Pile(Pile::Hand)) => What::Found,
            (_, Destination::Pile(Pile::Hand)) => What::Returned,
            _ => What::Moved(to),
        };
        self.tell(card, what);
        let moved = self.stow(card, to, seers);
        self.keep_track(card, moved);
        if is_discarded {
            self.happen(News::of(Happening::Discarded, moved));
        }
        moved
    }

    /// Draws a card, if there is one to draw.
    #[inline(always)]
    pub fn draw(&mut self, side: usize) -> Option<Object> {
        let Some((card, seers)) = self.next_card(side) else {
            self.fail_to_draw(side);
            return None;
        };
        self.tell(card, What::Drawn);
        let drawn = self.stow(card, Destination::Pile(Pile::Hand), seers);
        self.happen(News::of(Happening::Drawn, drawn));
        Some(drawn)
    }

    #[inline(always)]
    pub fn may_draw(&self, side: usize) -> bool {
        !(EXTRAS
            && self.uses().has_powers(Power::CantDraw.bit())
            && self.scene().is_granted(Object::player(side), Power::CantDraw))
    }

    /// Whether to go on with the draws after one that found nothing. Only fatigue counts each.
    #[inline]
    pub fn draws_on(&self) -> bool {
        self.rules().empty_deck == EmptyDeck::Fatigue
    }

    #[inline(never)]
    fn fail_to_draw(&mut self, side: usize) {
        let failures = self.side(side).failed_draws.saturating_add(1);
        self.side(side).failed_draws = failures;
        if self.rules().empty_deck != EmptyDeck::Nothing {
            self.tell(Object::player(side), What::FailedToDraw);
        }
        match self.rules().empty_deck {
            EmptyDeck::Nothing => {}
            EmptyDeck::Fatigue => self.change_energy(side, -i32::from(failures)),
            EmptyDeck::Lose => self.decide(DECK_OUT, side as i32, 1 - side as i32),
        }
    }
}
