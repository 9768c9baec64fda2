//! Biomes: a two-player duel of aliens, biomes and events. `docs/biomes.md` has the rules.

mod action;
mod appraise;
mod board;
mod bonuses;
mod card;
mod effects;
mod evaluate;
mod harm;
mod kit;
mod moves;
mod pack;
mod play;
mod row;
mod rules;
mod select;
mod side;
mod state;
mod story;
mod text;
mod turn;
mod view;

#[cfg(test)]
mod tests;

pub use action::{Action, Event};
pub use evaluate::Weights;
pub(crate) use kit::BiomesKit;
pub use state::State;
pub use view::View;

use self::pack::{NO_CARD, Pack};
use self::play::Play;
use self::rules::Rules;
use self::select::Scene;
use self::side::Side;
use self::state::{Flow, Phase, Piles};
use crate::engine::{BotRng, Chance, Game, Observer, Seat, Seating, Status, pick_from_list};
use crate::input::Table;

/// The rules of Biomes with two decks compiled. Seat 0 goes first.
#[derive(Clone, Debug)]
pub struct Biomes {
    rules: Rules,
    packs: Box<[Pack; 2]>,
    table: Table,
}

impl Biomes {
    /// The table must have passed its checks. With one deck, both seats play it.
    pub(crate) fn compile(table: &Table) -> Self {
        let packs = [0, 1].map(|index| Pack::compile(&table.decks[index % table.decks.len()], &table.types));
        Self { rules: Rules::new(&table.options), packs: Box::new(packs), table: table.clone() }
    }

    /// By side.
    #[inline]
    fn packs(&self, state: &State) -> [&Pack; 2] {
        let decks = usize::from(state.flow.decks);
        [&self.packs[decks & 1], &self.packs[decks >> 1 & 1]]
    }

    #[inline]
    fn scene<'a>(&'a self, state: &'a State) -> Scene<'a> {
        Scene { state, packs: self.packs(state) }
    }

    #[inline]
    fn play<'a, C, L>(&'a self, state: &'a mut State, chance: &'a mut C, log: &'a mut L) -> Play<'a, C, L> {
        Play { rules: &self.rules, packs: self.packs(state), state, chance, log, depth: 0 }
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
        let mut state = State {
            sides: [Side::new(self.rules.start_energy); 2],
            piles: decks.map(|deck| Piles { deck: self.packs[deck].all, ..Piles::default() }),
            flow: Flow {
                outcome: None,
                turn: 0,
                actions: 0,
                prevented: 0,
                phase: Phase::Draw,
                decks: (decks[0] | decks[1] << 1) as u8,
                countdown_started: false,
                has_temporary: false,
                with_bonuses: 0,
                stale: 0,
                event: NO_CARD,
                chosen_top: NO_CARD,
                first_trigger: 0,
            },
            waiting: Default::default(),
        };
        self.play(&mut state, chance, log).set_up();
        state
    }

    #[inline]
    fn status(&self, state: &State) -> Status {
        state.flow.outcome.map_or_else(|| Status::Decide(Seat::new(state.deciding())), Status::Over)
    }

    fn actions(&self, state: &State, out: &mut Vec<Action>) {
        self.list_actions(state, out);
    }

    #[inline]
    fn apply(&self, state: &mut State, action: Action, chance: &mut impl Chance, log: &mut impl Observer<Event>) {
        self.play(state, chance, log).act(action);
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
        self.pick_action(state, rng).unwrap_or_else(|| pick_from_list(self, state, rng, scratch))
    }
}
