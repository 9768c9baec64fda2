//! What the sandbox does to a game as a turn's action is awaited. It sets no text off.

use super::deployment::SITES;
use super::play::Play;
use crate::engine::{Chance, Observer, Seat, Seating};
use crate::games::bits::{Bits, bit};
use crate::games::skirmish::cards::BASE_CARD;
use crate::games::skirmish::geometry::Point;
use crate::games::skirmish::state::{Event, Extras, Holder, Record, Stage, leader, squad_of};

#[derive(Clone, Copy)]
pub(crate) enum Intervention {
    /// The seat takes the team of this number, which differs from its own in that card.
    Refield(Holder, usize),
    /// At a place with room for it.
    Put(u8, Point),
    Remove(u8),
    Record(usize, Record),
}

impl<L: Observer<Event>> Play<'_, L> {
    pub fn intervene(&mut self, intervention: Intervention, chance: &mut impl Chance) {
        self.state.trail = None;
        match intervention {
            Intervention::Refield(holder, team) => self.refield(holder, team),
            Intervention::Put(figure, place) => self.state.put(figure, place),
            Intervention::Remove(figure) => self.state.on_table &= !bit::<u64>(figure),
            Intervention::Record(seat, record) => self.state.records[seat] = record,
        }
        if self.state.extras.is_some() {
            return self.go_on(chance);
        }
        self.check_elimination();
        self.check_bases(false);
        if self.state.playing & bit::<u8>(self.state.active) == 0 {
            self.end_turn();
        }
    }

    fn refield(&mut self, holder: Holder, team: usize) {
        let mut teams = [0, 1, 2, 3].map(|seat| self.state.seating.deck(Seat::new(seat)));
        teams[usize::from(holder.seat)] = team;
        self.state.seating = Seating::new(&teams);
        if self.game.teams[team].has_text() && self.state.extras.is_none() {
            let extras = Extras { turn_of: self.state.active, stage: Stage::Acting, ..Extras::default() };
            self.state.extras = Some(Box::new(extras));
        }
        if let Some(extras) = &mut self.state.extras {
            let index = holder.index();
            extras.marks.retain(|mark| mark.holder != holder);
            (extras.tallies[index], extras.uses[index]) = Default::default();
            (extras.used_in_turn[index], extras.used_in_game[index]) = (0, 0);
        }
        if holder.card != BASE_CARD {
            self.replace_figures(leader(holder.seat.into(), holder.card));
        }
    }

    /// Each new figure stands where the old one did, or else at the base.
    fn replace_figures(&mut self, leader: u8) {
        let (card, stood) = (self.game.card(self.state, leader), self.state.on_table);
        self.state.refield(leader, card.figures, card.radius);
        for figure in (self.state.in_game & squad_of(leader)).ones() {
            let old = Some(self.state.disc(figure)).filter(|_| stood & bit::<u64>(figure) != 0);
            let old = old.filter(|&disc| self.state.has_room(disc, self.state.on_table, self.game.rules.table_radius));
            let at_base = || (0..SITES).find_map(|site| self.game.free_site(self.state, figure, site));
            if let Some(place) = old.map(|disc| disc.centre).or_else(at_base) {
                self.state.put(figure, place);
            }
        }
    }
}
