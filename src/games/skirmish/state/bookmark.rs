//! Takes an imagined action back, which is quicker than copying the whole table for it.

use super::position::{Figures, Phase, Record, SQUAD, State};
use crate::engine::{MAX_SEATS, Outcome};
use crate::games::skirmish::geometry::Point;

/// All that a turn can change in a game without text, if it moves only the figures of one card.
pub(crate) struct Bookmark {
    leader: u8,
    places: [(Point, i8); SQUAD],
    on_table: Figures,
    contacts: [Figures; SQUAD],
    moved_leader: u8,
    records: [Record; MAX_SEATS],
    playing: u8,
    active: u8,
    phase: Phase,
    turn: u16,
    last_fight: u16,
    outcome: Option<Outcome>,
}

impl State {
    #[inline(always)]
    pub(crate) fn bookmark(&self, leader: u8) -> Bookmark {
        let Self {
            on_table, contacts, moved_leader, records, playing, active, phase, turn, last_fight, outcome, ..
        } = *self;
        let place = |figure: u8| (self.disc(figure).centre, self.footing[usize::from(figure)]);
        let places = [place(leader), place(leader + 1), place(leader + 2)];
        Bookmark {
            leader,
            places,
            on_table,
            contacts,
            moved_leader,
            records,
            playing,
            active,
            phase,
            turn,
            last_fight,
            outcome,
        }
    }

    #[inline(always)]
    pub(crate) fn rewind(&mut self, to: &Bookmark) {
        for (figure, (centre, footing)) in (to.leader..).zip(to.places) {
            self.set_down(figure, centre);
            self.footing[usize::from(figure)] = footing;
        }
        self.rewind_fights(to);
    }

    /// The same, where no figure has moved.
    #[inline(always)]
    pub(crate) fn rewind_fights(&mut self, to: &Bookmark) {
        (self.on_table, self.contacts, self.moved_leader) = (to.on_table, to.contacts, to.moved_leader);
        (self.records, self.playing, self.active, self.phase) = (to.records, to.playing, to.active, to.phase);
        (self.turn, self.last_fight, self.outcome) = (to.turn, to.last_fight, to.outcome);
    }
}
