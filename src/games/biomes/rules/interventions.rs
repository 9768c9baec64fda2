//! What the sandbox does to a game between two actions. Text reacts as it would to other text.

use super::game::Erased;
use super::matchup::Biomes;
use super::play::Play;
use crate::engine::{Chance, Observer, Stream};
use crate::games::biomes::cards::{Destination, Manner, PLACES, Piece, Pile};
use crate::games::biomes::state::{BOTH_SIDES, Event, Marks, Object, Spot, State};
use crate::games::bits::Bits;

#[derive(Clone, Copy)]
pub(crate) enum Intervention {
    /// Of a card that is nowhere yet, as is the next.
    Stow(Object, Pile),
    Place(Piece, u8, Spot),
    Energy(usize, i32),
    Damage(Spot, i16),
    Ready(usize),
    EmptyHand(usize),
}

impl Biomes {
    pub(crate) fn intervene(
        &self,
        state: &mut State,
        intervention: Intervention,
        chance: &mut impl Chance,
        log: &mut impl Observer<Event>,
    ) {
        if self.catalogue.uses.extras {
            let below: &mut dyn FnMut(Stream, u32) -> u32 = &mut |stream, bound| chance.below(stream, bound);
            let log: &mut dyn Observer<Event> = log;
            self.play::<_, _, true>(state, &mut Erased(below), &mut Erased(log)).intervene(intervention);
        } else {
            self.play::<_, _, false>(state, chance, log).intervene(intervention);
        }
        state.debug_check();
    }
}

impl<C: Chance, L: Observer<Event>, const EXTRAS: bool> Play<'_, C, L, EXTRAS> {
    fn intervene(&mut self, intervention: Intervention) {
        match intervention {
            Intervention::Stow(card, pile) => _ = self.stow(card, Destination::Pile(pile), 0),
            Intervention::Place(Piece::Alien, slot, spot) => self.enter_alien(slot, spot, Manner::Text),
            Intervention::Place(Piece::Biome, slot, spot) => self.enter_biome(slot, spot, Manner::Text),
            Intervention::Energy(side, energy) => self.side(side).energy = energy,
            Intervention::Damage(spot, damage) => self.side(spot.side()).damage[spot.place()] = damage,
            Intervention::Ready(side) => {
                self.side(side).marks = Marks::default();
                if EXTRAS {
                    self.extras().acts[side * PLACES..][..PLACES].fill(Default::default());
                }
            }
            Intervention::EmptyHand(side) => {
                for card in self.state.piles[side].hand.ones().map(|slot| Object::in_pile(side, slot, Pile::Hand)) {
                    self.take_out(card);
                    if EXTRAS {
                        self.stow(card, Destination::Pile(Pile::Deck), 0);
                    } else {
                        self.state.piles[side].deck |= 1 << card.slot;
                    }
                }
            }
        }
        self.state.flow.stale = BOTH_SIDES;
        self.settle();
        self.clear_casualties(0);
        self.finish_step(0);
        self.advance();
    }
}
