//! Takes pieces off the table, all at once, and sees whether anyone has won by it.

use wide::i16x16;

use super::endings::{ENERGY, MATERIAL};
use super::news::News;
use super::play::Play;
use super::select::Objects;
use crate::engine::{Chance, Observer};
use crate::games::biomes::cards::{
    CardKind, Countdown, Deed, Destination, Happening, NO_CARD, PLACES, Piece, Pile, Power,
};
use crate::games::biomes::state::{BOTH_SIDES, Event, Object, Spot, What};
use crate::games::bits::{Bits, bit};

const GRAVE: Destination = Destination::Pile(Pile::Grave);

impl<C: Chance, L: Observer<Event>, const EXTRAS: bool> Play<'_, C, L, EXTRAS> {
    #[inline]
    pub fn mortally_hurt(&self) -> u32 {
        let [first, second] = [0, 1].map(|side| {
            let side = &self.state.sides[side];
            u32::from(side.aliens & !side.now.health.above(side.damage.lanes()))
        });
        first | second << PLACES
    }

    /// After damage: the aliens that it has killed go, with the top biomes that it has broken among the `dented`.
    #[inline(always)]
    pub fn clear_casualties(&mut self, dented: u32) {
        if EXTRAS {
            self.refresh();
        }
        if dented != 0 {
            self.break_stacks(dented, self.mortally_hurt());
        }
        if (self.state.flow.stale != 0 || self.uses().volatile_auras) && self.settle_if_needed() {
            return;
        }
        let dead = self.mortally_hurt();
        if dead != 0 {
            self.destroy(0, dead);
        }
    }

    /// The damage on a stack beyond what destroys its top biome. It is below 0 if that holds.
    #[inline]
    fn overload(&self, spot: Spot) -> i16 {
        let (side, place) = (&self.state.sides[spot.side()], spot.place());
        let damage = side.stack_damage[place];
        if damage > 0 { damage - side.toughness(self.rules(), place) } else { -1 }
    }

    /// Destroys the top biomes on these spots whose damage is too much. If there are any, `aliens` die with them.
    #[inline(always)]
    pub fn break_stacks(&mut self, spots: u32, aliens: u32) {
        let dented = |side: usize| u32::from(self.state.sides[side].stack_damage.above(i16x16::ZERO));
        let spots = if spots.is_power_of_two() { spots } else { spots & (dented(0) | dented(1) << PLACES) };
        let broken = spots.ones().fold(0, |broken, spot| broken | u32::from(self.overload(Spot(spot)) >= 0) << spot);
        if broken != 0 && self.rules().excess_damage_carries {
            self.break_through(broken, aliens);
        } else if broken != 0 {
            self.destroy(broken, aliens);
        }
    }

    #[cold]
    fn break_through(&mut self, broken: u32, aliens: u32) {
        let mut excess = [0; 2 * PLACES];
        broken.ones().for_each(|spot| excess[usize::from(spot)] = self.overload(Spot(spot)));
        self.destroy(broken, aliens);
        let carried = broken & self.state.occupied(Piece::Biome);
        for spot in carried.ones().map(Spot) {
            self.side(spot.side()).stack_damage[spot.place()] = excess[usize::from(spot.0)];
        }
        // A bonus that has just ended may break other stacks too, so its side is still to be settled.
        let with_bonuses = self.state.flow.with_bonuses;
        self.refresh();
        self.state.flow.with_bonuses |= with_bonuses;
        self.break_stacks(carried, 0);
    }

    /// Destroys these top biomes and aliens, and the aliens that lose their last biome. Each sees the others go.
    pub fn destroy(&mut self, biomes: u32, aliens: u32) {
        let is_alone = |&spot: &u8| {
            let (side, top) = (&self.state.sides[Spot(spot).side()], self.state.piece(Piece::Biome, Spot(spot)));
            side.under[usize::from(top.slot) % side.under.len()] == NO_CARD
        };
        let homeless = (biomes & self.state.occupied(Piece::Alien))
            .ones()
            .filter(is_alone)
            .fold(0, |all, spot| all | bit::<u32>(spot));
        let saved = if EXTRAS && self.uses().waits_for(Happening::WouldDie) {
            self.save(aliens & !homeless & self.state.occupied(Piece::Biome))
        } else {
            0
        };
        let (aliens, first_task) = ((aliens | homeless) & !saved, self.state.waiting.len());
        for spot in biomes.ones().map(Spot) {
            self.announce_death(self.state.piece(Piece::Biome, spot), Piece::Biome);
        }
        for spot in aliens.ones().map(Spot) {
            self.announce_death(self.state.piece(Piece::Alien, spot), Piece::Alien);
        }
        for spot in biomes.ones().map(Spot) {
            let biome = self.state.piece(Piece::Biome, spot);
            self.tell(biome, What::Destroyed);
            self.leave_table(biome, Some(Piece::Biome), GRAVE, first_task);
        }
        for spot in aliens.ones().map(Spot) {
            let (alien, consumption) =
                (self.state.piece(Piece::Alien, spot), self.side(spot.side()).consumption[spot.place()]);
            let is_free = self.has_power(alien, Power::NoEnergyLoss);
            self.tell(alien, What::Died);
            self.leave_table(alien, Some(Piece::Alien), GRAVE, first_task);
            if !is_free {
                self.change_energy(spot.side(), -i32::from(consumption));
            }
        }
    }

    /// Leaves each alien whose death text replaces with 1 health at least, and returns the spots of those.
    #[cold]
    fn save(&mut self, aliens: u32) -> u32 {
        let mut saved = 0;
        for spot in aliens.ones().map(Spot) {
            let (alien, health) =
                (self.state.piece(Piece::Alien, spot), self.side(spot.side()).now.health[spot.place()]);
            if health > 0 && self.happen(News::between(Happening::WouldDie, alien, self.killer_of(alien))) {
                let damage = &mut self.side(spot.side()).damage[spot.place()];
                *damage = (*damage).min(health - 1);
                self.tell(alien, What::Saved);
                self.touch(spot.side());
                saved |= spot.mask();
            }
        }
        saved
    }

    #[inline]
    fn killer_of(&self, piece: Object) -> Object {
        self.blows.iter().find(|[victim, _]| *victim == piece).map_or(Object::NONE, |[_, source]| *source)
    }

    #[inline(always)]
    fn announce_death(&mut self, card: Object, piece: Piece) {
        let kind = if piece == Piece::Alien { CardKind::Alien } else { CardKind::Biome };
        self.happen_to(
            kind,
            News::between(Happening::Dies, card, if EXTRAS { self.killer_of(card) } else { Object::NONE }),
        );
        if EXTRAS {
            self.announce_leaving(card);
            let deeds = &mut self.extras().deeds[card.side()][Deed::Lost(piece).index()];
            *deeds = deeds.saturating_add(1);
        }
    }

    #[inline(never)]
    fn announce_leaving(&mut self, card: Object) {
        self.happen(News::of(Happening::Leaves, card));
        self.remember(card);
    }

    /// Takes a card off the table, with an alien's earlier forms. `piece` is `None` for a buried biome. The text that
    /// its leaving set off, from `first_task` on, can still find it.
    #[inline(always)]
    fn leave_table(&mut self, card: Object, piece: Option<Piece>, to: Destination, first_task: usize) -> Object {
        let (deck, place, side) = (self.decks[card.side()], card.spot.place(), self.side(card.side()));
        let earlier_forms = match piece {
            Some(Piece::Alien) => side.pop_alien(deck, place) & !bit::<u128>(card.slot),
            Some(Piece::Biome) => {
                side.pop_biome(deck, place);
                0
            }
            None => {
                side.pull_biome(deck, card.slot, place);
                0
            }
        };
        self.touch(card.side());
        let moved = self.stow(card, to, BOTH_SIDES);
        earlier_forms.ones().for_each(|slot| _ = self.stow(Object { slot, ..card }, to, BOTH_SIDES));
        for task in self.state.waiting.get_mut(first_task..).unwrap_or_default() {
            let named = [&mut task.context.this, &mut task.context.cause, &mut task.context.kept];
            named.into_iter().filter(|object| **object == card).for_each(|object| *object = moved);
        }
        moved
    }

    /// Destroys pieces by text: the buried ones first, and then the rest at once.
    pub(super) fn destroy_all(&mut self, pieces: &Objects, source: Object) {
        let (mut spots, first_task) = ([0, 0], self.state.waiting.len());
        for &card in pieces {
            if EXTRAS {
                self.note_blow(card, source);
            }
            match self.scene().active_piece(card) {
                Some(piece) => spots[piece as usize] |= card.spot.mask(),
                None => {
                    self.announce_death(card, Piece::Biome);
                    self.tell(card, What::Destroyed);
                    self.leave_table(card, None, GRAVE, first_task);
                }
            }
        }
        self.destroy(spots[Piece::Biome as usize], spots[Piece::Alien as usize]);
    }

    /// Sends pieces anywhere but to the grave. An alien that is left without a stack then dies.
    pub(super) fn remove_all(&mut self, pieces: &Objects, to: Destination) {
        let first_task = self.state.waiting.len();
        if EXTRAS {
            pieces.iter().for_each(|&card| self.announce_leaving(card));
        }
        for &card in pieces {
            self.tell(card, if to == Destination::Pile(Pile::Hand) { What::Returned } else { What::Moved(to) });
            let moved = self.leave_table(card, self.scene().active_piece(card), to, first_task);
            self.keep_track(card, moved);
        }
        self.kill_homeless();
    }

    pub(super) fn kill_homeless(&mut self) {
        let homeless = self.state.occupied(Piece::Alien) & !self.state.occupied(Piece::Biome);
        if homeless != 0 {
            self.destroy(0, homeless);
        }
    }

    /// Sees whether anyone has won at once, or started the countdown.
    #[inline(always)]
    pub fn check_goals(&mut self) {
        let [first, second] = &self.state.sides;
        if first.energy.min(second.energy) <= 0 {
            self.decide(ENERGY, first.energy.clamp(0, 1), second.energy.clamp(0, 1));
        } else if !self.state.flow.countdown_started
            & (first.material.max(second.material) >= self.rules().material_goal)
        {
            if self.rules().countdown == Countdown::Instant {
                return self.decide(MATERIAL, first.material, second.material);
            }
            self.state.flow.countdown_started = true;
            self.tell(Object::player(usize::from(second.material > first.material)), What::CountdownStarted);
        }
    }
}
