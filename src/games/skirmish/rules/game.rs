//! Skirmish as the engine sees it.

use super::matchup::Skirmish;
use super::play::Play;
use super::view::View;
use crate::engine::{BotRng, Chance, Game, Observer, Seat, Seating, Status, with_best_instructions};
use crate::games::skirmish::state::{Action, Event, State};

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
        self.list_actions::<true>(state, out);
    }

    fn apply(&self, state: &mut State, action: Action, chance: &mut impl Chance, log: &mut impl Observer<Event>) {
        Play { game: self, state, log }.act(action, chance);
        state.debug_check();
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
        with_best_instructions(
            #[inline(always)]
            || self.pick_action(state, rng, scratch),
        )
    }
}
