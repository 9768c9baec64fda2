//! Biomes as the engine sees it.

use std::any::Any;

use super::matchup::Biomes;
use super::play::Play;
use super::view::View;
use crate::engine::{
    BotRng, Chance, Game, Observer, Seat, Seating, Status, Stream, pick_from_list, with_best_instructions,
};
use crate::games::biomes::state::{Action, Event, State};

/// Any chance or observer behind one type, so that the code for extras, which is large, is compiled only once.
pub(super) struct Erased<'a, F: ?Sized>(pub &'a mut F);

impl Chance for Erased<'_, dyn FnMut(Stream, u32) -> u32 + '_> {
    fn below(&mut self, stream: Stream, bound: u32) -> u32 {
        (self.0)(stream, bound)
    }
}

impl Observer<Event> for Erased<'_, dyn Observer<Event> + '_> {
    fn observe(&mut self, event: Event) {
        self.0.observe(event);
    }

    #[inline(always)]
    fn observe_with(&mut self, event: Event, detail: &dyn Fn() -> Box<dyn Any>) {
        self.0.observe_with(event, detail);
    }
}

impl Biomes {
    /// Plays an action, or with none sets the game up.
    #[inline(never)]
    fn with_extras(
        &self,
        state: &mut State,
        action: Option<Action>,
        chance: &mut impl Chance,
        log: &mut dyn Observer<Event>,
    ) {
        let below: &mut dyn FnMut(Stream, u32) -> u32 = &mut |stream, bound| chance.below(stream, bound);
        let (chance, log) = (&mut Erased(below), &mut Erased(log));
        let mut play = self.play::<_, _, true>(state, chance, log);
        match action {
            Some(action) => play.act(action),
            None => play.set_up(),
        }
    }
}

impl Game for Biomes {
    type Setup = Seating;
    type State = State;
    type Action = Action;
    type Event = Event;
    type View<'a> = View<'a>;

    fn start(&self, seating: &Seating, chance: &mut impl Chance, log: &mut impl Observer<Event>) -> State {
        let decks = [0, 1].map(|seat| seating.deck(Seat::new(seat)) % 2);
        let energy = [0, self.rules.second_player_energy].map(|more| self.rules.start_energy + more);
        let mut state = State::new(energy, decks.map(|deck| self.decks[deck].dealt), decks);
        if self.catalogue.uses.extras {
            self.with_extras(&mut state, None, chance, log);
        } else {
            with_best_instructions(
                #[inline(always)]
                || self.play::<_, _, false>(&mut state, chance, log).set_up(),
            );
        }
        state
    }

    #[inline]
    fn status(&self, state: &State) -> Status {
        state.flow.outcome.map_or_else(|| Status::Decide(Seat::new(self.scene(state).deciding())), Status::Over)
    }

    fn actions(&self, state: &State, out: &mut Vec<Action>) {
        with_best_instructions(
            #[inline(always)]
            || self.list_actions(state, out),
        );
    }

    #[inline]
    fn apply(&self, state: &mut State, action: Action, chance: &mut impl Chance, log: &mut impl Observer<Event>) {
        if self.catalogue.uses.extras {
            self.with_extras(state, Some(action), chance, log);
        } else {
            with_best_instructions(
                #[inline(always)]
                || self.play::<_, _, false>(state, chance, log).act(action),
            );
        }
        state.debug_check();
    }

    #[inline]
    fn view<'a>(&'a self, state: &'a State, seat: Seat) -> View<'a> {
        View::new(self, state, seat)
    }

    #[inline]
    fn sample(&self, view: &View<'_>, chance: &mut impl Chance) -> State {
        view.sample(chance)
    }

    #[inline(always)]
    fn random_action(&self, state: &State, rng: &mut BotRng, scratch: &mut Vec<Action>) -> Action {
        let picked = with_best_instructions(
            #[inline(always)]
            || self.pick_action(state, rng),
        );
        picked.unwrap_or_else(|| pick_from_list(self, state, rng, scratch))
    }

    /// The same in one function, which looks at the processor and finds the decks once for the game.
    fn play_at_random(
        &self,
        state: &mut State,
        rngs: &mut [BotRng],
        scratch: &mut Vec<Action>,
        chance: &mut impl Chance,
        log: &mut impl Observer<Event>,
    ) -> u32 {
        let (decks, mut decisions) = (self.decks(state), 0);
        with_best_instructions(
            #[inline(always)]
            move || {
                while let Status::Decide(seat) = self.status(state) {
                    let rng = &mut rngs[seat.index()];
                    let action =
                        self.pick_action(state, rng).unwrap_or_else(|| pick_from_list(self, state, rng, scratch));
                    if self.catalogue.uses.extras {
                        self.with_extras(state, Some(action), chance, log);
                    } else {
                        Play { decks, ..self.play::<_, _, false>(state, chance, log) }.act(action);
                    }
                    state.debug_check();
                    decisions += 1;
                }
                decisions
            },
        )
    }
}
