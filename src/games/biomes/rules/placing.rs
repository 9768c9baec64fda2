//! Puts cards on the table and moves them about on it, whether a player or text does so.

use super::news::News;
use super::play::Play;
use crate::engine::{Chance, Observer};
use crate::games::biomes::cards::{CardKind, Happening, MAX_MADE, Manner, Piece, Pile};
use crate::games::biomes::state::{Acts, Event, Location, Note, Object, Overflow, Spot, What};
use crate::games::bits::{Bits, bit};
use crate::games::lab_game::MAX_DECK;

impl<C: Chance, L: Observer<Event>, const EXTRAS: bool> Play<'_, C, L, EXTRAS> {
    /// What was said of the card when it was last on the table is not said of it now. Its marks come with it from the hand.
    #[inline(never)]
    fn welcome(&mut self, card: Object) {
        self.follow(card, card.in_memory());
        self.follow(Object::in_pile(card.side(), card.slot, Pile::Hand), card);
    }

    #[inline(always)]
    fn arrive(&mut self, card: Object, kind: CardKind, manner: Manner) {
        self.touch(card.side());
        if EXTRAS {
            self.refresh();
        }
        self.happen_to(kind, News { manner: Some(manner), ..News::of(Happening::Enters, card) });
    }

    #[inline(always)]
    pub(super) fn enter_biome(&mut self, slot: u8, spot: Spot, manner: Manner) {
        let (biome, place) = (Object::on_table(spot, slot), spot.place());
        if EXTRAS {
            self.welcome(biome);
        }
        self.tell(biome, if manner == Manner::Played { What::Played { place } } else { What::Placed { place } });
        self.cover(biome);
        self.arrive(biome, CardKind::Biome, manner);
        if self.side(spot.side()).stack_damage[place] > 0 {
            self.settle();
            self.break_stacks(spot.mask(), 0);
        }
    }

    #[inline(always)]
    fn cover(&mut self, biome: Object) {
        let (covered, deck) = (self.state.piece(Piece::Biome, biome.spot), self.decks[biome.side()]);
        if EXTRAS && covered.is_card() {
            self.happen(News::between(Happening::Covered, covered, biome));
        }
        self.side(biome.side()).push_biome(deck, biome.slot, biome.spot.place());
    }

    /// On an empty stack, or on the form that it evolves from.
    #[inline(always)]
    pub(super) fn enter_alien(&mut self, slot: u8, spot: Spot, manner: Manner) {
        let (alien, earlier, place) =
            (Object::on_table(spot, slot), self.state.piece(Piece::Alien, spot), spot.place());
        if EXTRAS {
            self.welcome_alien(alien, earlier);
        }
        let (deck, side) = (self.decks[spot.side()], self.side(spot.side()));
        side.push_alien(deck, slot, place);
        *(if earlier.is_card() { &mut side.marks.evolved } else { &mut side.marks.fresh }) |= bit::<u16>(place);
        let what = match manner {
            _ if earlier.is_card() => What::Evolved { from: self.scene().name_of(earlier) },
            Manner::Played => What::Played { place },
            _ => What::Placed { place },
        };
        self.tell(alien, what);
        self.arrive(alien, CardKind::Alien, manner);
        if earlier.is_card() {
            self.happen(News::of(Happening::Evolves, alien));
            self.clear_casualties(0);
        }
    }

    #[inline(never)]
    fn welcome_alien(&mut self, alien: Object, earlier: Object) {
        self.welcome(alien);
        if earlier.is_card() {
            self.happen(News::of(Happening::Outgrown, earlier));
            // The card whose text is waiting keeps the credit for it.
            let givers: arrayvec::ArrayVec<Object, 100> = self.state.waiting.iter().map(|task| task.giver).collect();
            self.follow(earlier, alien);
            self.state.waiting.iter_mut().zip(givers).for_each(|(task, giver)| task.giver = giver);
        } else {
            *self.extras().acts(alien.spot) = Acts { has_arrived: true, ..Acts::default() };
        }
    }

    /// Moves an alien to an empty stack.
    #[inline(always)]
    fn shift(&mut self, from: Spot, to: Spot) -> Object {
        let (alien, deck) = (self.state.piece(Piece::Alien, from), self.decks[from.side()]);
        self.side(from.side()).move_alien(deck, from.place(), to.place());
        self.touch(from.side());
        let moved = Object { spot: to, ..alien };
        if EXTRAS {
            *self.extras().acts(to) = *self.extras().acts(from);
            self.follow(alien, moved);
        }
        moved
    }

    #[inline(always)]
    pub(super) fn migrate(&mut self, from: Spot, to: Spot) {
        let alien = self.shift(from, to);
        self.tell(alien, What::Migrated { place: to.place() });
        let left = self.state.piece(Piece::Biome, from);
        if EXTRAS {
            self.extras().acts(to).has_migrated = true;
            self.refresh();
        }
        self.happen(News::between(Happening::Migrates, alien, left));
    }

    /// Puts a card on `spot` by text, from wherever it is.
    pub(super) fn place(&mut self, card: Object, spot: Spot, migrates: bool) {
        let (placed, is_alien) = (Object::on_table(spot, card.slot), self.data(card).kind == CardKind::Alien);
        match card.at {
            Location::Table if is_alien && migrates => self.migrate(card.spot, spot),
            Location::Table if is_alien => {
                self.shift(card.spot, spot);
                self.tell(placed, What::Placed { place: spot.place() });
            }
            Location::Table => self.move_biome(card, placed),
            _ => {
                if card.at != Location::Gone {
                    self.take_out(card);
                }
                if card.at == Location::Pile(Pile::Deck) {
                    self.tell(card, What::Found);
                }
                if !matches!(card.at, Location::Pile(Pile::Hand) | Location::Gone) {
                    self.drop_marks(card);
                }
                // It counts as passing through the hand, which what refers to it then follows.
                self.keep_track(card, Object::in_pile(card.side(), card.slot, Pile::Hand));
                if is_alien {
                    self.enter_alien(card.slot, spot, Manner::Text)
                } else {
                    self.enter_biome(card.slot, spot, Manner::Text)
                }
            }
        }
    }

    fn move_biome(&mut self, from: Object, to: Object) {
        let (deck, is_on_top) = (self.decks[from.side()], self.scene().active_piece(from).is_some());
        self.tell(to, What::Placed { place: to.spot.place() });
        self.cover_after(to, |play| {
            let side = play.side(from.side());
            if is_on_top {
                _ = side.pop_biome(deck, from.spot.place())
            } else {
                side.pull_biome(deck, from.slot, from.spot.place())
            }
        });
        self.follow(from, to);
        self.touch(from.side());
        self.kill_homeless();
    }

    /// The covered biome hears of it before the other has left its own stack.
    fn cover_after(&mut self, biome: Object, lift: impl FnOnce(&mut Self)) {
        let (covered, deck) = (self.state.piece(Piece::Biome, biome.spot), self.decks[biome.side()]);
        if covered.is_card() {
            self.happen(News::between(Happening::Covered, covered, biome));
        }
        lift(self);
        self.side(biome.side()).push_biome(deck, biome.slot, biome.spot.place());
    }

    /// Two aliens of one side.
    pub(super) fn swap(&mut self, a: Object, b: Object) {
        let deck = self.decks[a.side()];
        self.side(a.side()).swap_aliens(deck, a.spot.place(), b.spot.place());
        self.extras().acts.swap(a.spot.0.into(), b.spot.0.into());
        for (alien, spot) in [(a, b.spot), (b, a.spot)] {
            self.follow(alien, Object { spot, ..alien });
            self.tell(alien, What::Placed { place: spot.place() });
        }
        self.touch(a.side());
    }

    /// A new card of this face, which is nowhere yet. Slots are used in rotation, so that an old one is long forgotten.
    pub(super) fn make(&mut self, side: usize, face: u16) -> Option<Object> {
        let (state, own) = (&self.state, &self.state.sides[side]);
        let in_play = [Piece::Alien, Piece::Biome]
            .map(|piece| own.occupied(piece).ones().flat_map(move |place| own.layers(piece, place)));
        let attached = state.marks().iter().filter_map(|mark| match mark.note {
            Note::Attached(event) => Some(event.slot).filter(|_| event.side() == side),
            _ => None,
        });
        let resolving = Some(state.flow.event).filter(|&slot| usize::from(slot) < MAX_DECK && state.active() == side);
        let others =
            in_play.into_iter().flatten().chain(attached).chain(resolving).fold(0, |all, slot| all | bit::<u128>(slot));
        let taken = self.decks[side].all | state.piles[side].deck | state.piles[side].hand | others;
        let free = !taken & u128::MAX << (MAX_DECK - MAX_MADE);
        let later = free & !(u128::MAX >> (MAX_DECK as u8 - 1 - self.extras().last_made[side]));
        let (true, Ok(face)) = (free != 0, u8::try_from(face)) else {
            self.give_up(Overflow::MadeCards);
            return None;
        };
        let slot = if later != 0 { later } else { free }.lowest();
        let card = Object { side: side as u8, slot, ..Object::NONE };
        self.extras().last_made[side] = slot;
        self.extras().marks.retain(|mark| mark.on != card);
        self.side(side).made[usize::from(slot) % MAX_MADE] = face;
        self.tell(card, What::Made);
        Some(card)
    }
}
