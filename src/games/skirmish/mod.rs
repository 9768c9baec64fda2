//! Skirmish: a miniatures game for two to four players on an open table. `docs/skirmish.md` has the rules.

mod action;
mod aims;
mod appraise;
mod combat;
mod evaluate;
mod geometry;
mod goal;
mod kit;
mod menu;
mod play;
mod poses;
mod race;
mod rules;
mod sites;
mod squads;
mod state;
mod story;
mod team;
mod terrain_sites;
mod witness;

#[cfg(test)]
mod tests;

pub use action::{Action, Aim, Event};
pub use evaluate::Weights;
pub(crate) use kit::SkirmishKit;
pub use state::State;
pub use team::Terrain;

use self::play::Play;
use self::rules::Rules;
use self::state::{card_of, seat_of};
use self::team::{FigureCard, Team};
use crate::engine::{BotRng, Chance, Game, Observer, Seat, Seating, Status};
use crate::input::Table;

/// The rules of Skirmish with some teams compiled.
#[derive(Clone, Debug)]
pub struct Skirmish {
    rules: Rules,
    teams: Vec<Team>,
}

/// One player's view of a game. Nothing in Skirmish is hidden.
#[derive(Clone, Copy, Debug)]
pub struct View<'a> {
    game: &'a Skirmish,
    state: &'a State,
    seat: Seat,
}

impl View<'_> {
    /// The viewer's seat.
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// The turn, counted over all players from 1. It is 0 during set-up.
    pub fn turn(&self) -> u32 {
        self.state.turn.into()
    }

    /// All that the view shows, as an external bot gets it.
    pub fn to_json(&self) -> serde_json::Value {
        self.game.table_json(self.state)
    }
}

impl PartialEq for View<'_> {
    fn eq(&self, other: &Self) -> bool {
        (self.seat, self.state) == (other.seat, other.state)
    }
}

impl Skirmish {
    /// The table must have passed its checks.
    pub(crate) fn compile(table: &Table) -> Self {
        let rules = Rules::new(&table.options);
        Self { teams: table.decks.iter().map(|deck| Team::compile(deck, rules.draws_two)).collect(), rules }
    }

    #[inline]
    fn team(&self, state: &State, seat: usize) -> &Team {
        &self.teams[state.seating.deck(Seat::new(seat))]
    }

    #[inline]
    fn card(&self, state: &State, figure: u8) -> &FigureCard {
        &self.team(state, seat_of(figure)).cards[card_of(figure)]
    }
}

impl Game for Skirmish {
    type Setup = Seating;
    type State = State;
    type Action = Action;
    type Event = Event;
    type View<'a> = View<'a>;

    #[inline]
    fn seats(&self) -> usize {
        self.rules.players
    }

    fn start(&self, seating: &Seating, chance: &mut impl Chance, log: &mut impl Observer<Event>) -> State {
        let decks = [0, 1, 2, 3].map(|seat| seating.deck(Seat::new(seat)) % self.teams.len());
        let mut state = State::new(Seating::new(&decks), &self.teams, self.rules.players);
        Play { game: self, state: &mut state, log }.set_up(chance);
        state
    }

    #[inline]
    fn status(&self, state: &State) -> Status {
        state.outcome.map_or_else(|| Status::Decide(Seat::new(state.active())), Status::Over)
    }

    fn actions(&self, state: &State, out: &mut Vec<Action>) {
        self.list_actions(state, out);
    }

    fn apply(&self, state: &mut State, action: Action, chance: &mut impl Chance, log: &mut impl Observer<Event>) {
        Play { game: self, state, log }.act(action, chance);
    }

    #[inline]
    fn view<'a>(&'a self, state: &'a State, seat: Seat) -> View<'a> {
        View { game: self, state, seat }
    }

    #[inline]
    fn sample(&self, view: &View<'_>, _: &mut impl Chance) -> State {
        view.state.clone()
    }

    #[inline]
    fn random_action(&self, state: &State, rng: &mut BotRng, scratch: &mut Vec<Action>) -> Action {
        self.pick_action(state, rng, scratch)
    }
}
