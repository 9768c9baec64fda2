//! A game as the reference holds it.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use crate::engine::Dice;
use crate::games::skirmish::cards::*;
use crate::games::skirmish::rules::{Destinations, Play, Skirmish};
use crate::games::skirmish::state::{self, Action, Context, Event, Holder, State};

/// What a player may do, but for where figures go.
#[derive(Debug, Default, PartialEq)]
pub struct Question {
    pub seat: usize,
    pub movers: Vec<u8>,
    /// The cards that may redeploy at their base.
    pub reserves: Vec<u8>,
    pub others: BTreeSet<Action>,
    /// Each standing figure's combat and draws.
    pub fighters: Vec<(i16, [i16; 3])>,
}

/// An action, with the figures that it moves or brings back.
pub type Answer = (Action, Option<(u8, Destinations)>);
/// `None` stops the game.
pub type Decide<'a> = &'a mut dyn FnMut(Question, &[Event]) -> Option<Answer>;

pub struct Mark {
    pub figures: Vec<u8>,
    pub grant: Grant,
    pub amount: i16,
    pub duration: Duration,
    pub holder: Holder,
    pub turn: u16,
}

#[derive(Clone, Copy)]
pub struct Fight {
    pub figures: [u8; 2],
    pub is_at_range: bool,
    pub margin: i16,
    pub hands: [[i16; 3]; 2],
    pub draws: Option<[i16; 2]>,
    pub result: Option<std::cmp::Ordering>,
}

pub struct FollowUp {
    pub figures: Vec<u8>,
    pub range: Option<Halves>,
    pub needs_peace: bool,
}

/// All that text has to remember.
#[derive(Default)]
pub struct Notes {
    pub waiting: VecDeque<(Context, usize)>,
    /// The victim, the card that did it and that card's figure.
    pub dooms: Vec<(u8, Holder, u8)>,
    pub follow_ups: VecDeque<FollowUp>,
    pub marks: Vec<Mark>,
    pub fight: Option<Fight>,
    pub tallies: BTreeMap<(usize, usize), i16>,
    /// Each with the number of its player's turns that had started by then.
    pub used: Vec<(Holder, usize, Limit, u16)>,
    /// Each with the seat that knocked it out.
    pub victims: Vec<(u8, u8)>,
    pub lost_turns: BTreeSet<usize>,
    /// Each with its tracker.
    pub carriers: BTreeSet<(usize, u8)>,
    /// Once for each fight won since its last knock-out.
    pub victors: Vec<u8>,
    /// Each with the seat that marked it.
    pub marked: Vec<(u8, u8)>,
    pub moved: Vec<u8>,
    pub fought: Vec<u8>,
    pub edge: Option<Edge>,
    pub extra_turns: BTreeSet<usize>,
    pub steps: u32,
}

pub struct World<'a> {
    /// With no way to win that the engine would check.
    pub game: &'a Skirmish,
    /// Where everything stands, and whose turn it is.
    pub table: State,
    pub notes: Notes,
    pub dice: Dice,
    pub events: Vec<Event>,
    pub decide: Decide<'a>,
}

impl<'a> World<'a> {
    pub fn tell(&mut self, happening: state::Happening) {
        self.events.push(Event(happening));
    }

    pub fn geometry(&mut self) -> Play<'_, Vec<Event>> {
        Play { game: self.game, state: &mut self.table, log: &mut self.events }
    }

    pub fn text(&self, holder: Holder) -> &'a CardText {
        self.game.text(&self.table, holder)
    }

    pub fn stands(&self, figure: u8) -> bool {
        figure < 64 && self.table.on_table >> figure & 1 == 1
    }

    pub fn is_playing(&self, seat: usize) -> bool {
        self.table.playing >> seat & 1 == 1
    }

    pub fn all_figures(&self) -> impl Iterator<Item = u8> + use<'_, 'a> {
        (0..36).filter(|figure| self.table.in_game >> figure & 1 == 1)
    }

    /// From the seat whose turn it is.
    pub fn holders(&self) -> Vec<Holder> {
        let seats = (0..4).map(|step| (self.table.active + step) % 4).filter(|&seat| self.is_playing(seat.into()));
        seats.flat_map(|seat| (0..4).map(move |card| Holder { seat, card })).collect()
    }

    /// A base is one speaker that is no figure.
    pub fn voices(&self, holder: Holder) -> Vec<u8> {
        let own = self.all_figures().filter(|&figure| holder_of(figure) == holder);
        if holder.card == BASE_CARD { vec![state::NO_FIGURE] } else { own.collect() }
    }

    pub fn tally(&self, holder: Holder, tracker: usize) -> i16 {
        self.notes.tallies.get(&(holder.index(), tracker)).copied().unwrap_or(0)
    }

    pub fn is_used_up(&self, holder: Holder, ability: usize, limit: Limit) -> bool {
        let mut uses = self.notes.used.iter().filter(|used| (used.0, used.1) == (holder, ability));
        match limit {
            Limit::None => false,
            Limit::PerGame(most) => uses.count() >= most.into(),
            Limit::EveryOtherTurn => uses.any(|used| self.table.records[usize::from(holder.seat)].turns < used.3 + 2),
            _ => uses.count() > 0,
        }
    }
}

pub fn holder_of(figure: u8) -> Holder {
    Holder { seat: figure / 9, card: figure % 9 / 3 }
}
