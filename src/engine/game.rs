//! The traits that a game implements.

use std::any::Any;
use std::ops::RangeInclusive;

use super::chance::{BotRng, Chance};
use super::description::Description;
use super::outcome::{Seat, Status, WIN};

/// Receives what happens in a game. The `()` observer ignores it all and compiles away.
pub trait Observer<E> {
    /// Called once for each event, in order.
    fn observe(&mut self, event: E);

    /// In place of [`observe`](Self::observe), for an event that a replay should explain. `detail` makes what the game
    /// will need for that, such as a copy of the state just then. Only a replay calls it, so it costs play nothing.
    #[inline(always)]
    fn observe_with(&mut self, event: E, _detail: &dyn Fn() -> Box<dyn Any>) {
        self.observe(event);
    }
}

impl<E> Observer<E> for () {
    #[inline(always)]
    fn observe(&mut self, _: E) {}
}

impl<E> Observer<E> for Vec<E> {
    fn observe(&mut self, event: E) {
        self.push(event);
    }
}

/// The rules of a game, with its cards compiled. What changes during play lives in [`State`](Self::State).
pub trait Game: Sync {
    /// What differs between games before any chance, such as who sits where.
    type Setup;
    /// A game in progress. Searches clone it often, so keep it small and off the heap.
    type State: Clone;
    /// One atomic choice. It names cards and targets, never list positions, so that equal actions mean the same in
    /// every sampled state.
    type Action: Copy + Ord;
    /// Something that happened, for statistics and replays.
    type Event: Copy;
    /// All that one seat may know, and all that its bot gets.
    type View<'a>
    where
        Self: 'a;

    /// How many play.
    fn seats(&self) -> usize {
        2
    }

    /// The worst and the best payoff.
    fn payoffs(&self) -> RangeInclusive<i32> {
        0..=WIN
    }

    /// Sets a game up, as far as its first decision.
    fn start(&self, setup: &Self::Setup, chance: &mut impl Chance, log: &mut impl Observer<Self::Event>)
    -> Self::State;

    /// The seat that decides next, or the outcome.
    fn status(&self, state: &Self::State) -> Status;

    /// Appends the legal actions of the deciding seat: at least one, and each once.
    fn actions(&self, state: &Self::State, out: &mut Vec<Self::Action>);

    /// Plays a legal action, as far as the next decision.
    fn apply(
        &self,
        state: &mut Self::State,
        action: Self::Action,
        chance: &mut impl Chance,
        log: &mut impl Observer<Self::Event>,
    );

    /// What `seat` sees. This should cost nothing: a borrow with private fields will do.
    fn view<'a>(&'a self, state: &'a Self::State, seat: Seat) -> Self::View<'a>;

    /// A random state that `view` allows. It must not depend on anything that the view hides.
    fn sample(&self, view: &Self::View<'_>, chance: &mut impl Chance) -> Self::State;

    /// A uniformly random legal action. Override this if one can be picked without listing all into `scratch`.
    #[inline]
    fn random_action(&self, state: &Self::State, rng: &mut BotRng, scratch: &mut Vec<Self::Action>) -> Self::Action {
        pick_from_list(self, state, rng, scratch)
    }

    /// Plays [random actions](Self::random_action) to the end, with each seat's own generator, and counts them.
    /// Override this only to do just the same faster.
    #[inline]
    fn play_at_random(
        &self,
        state: &mut Self::State,
        rngs: &mut [BotRng],
        scratch: &mut Vec<Self::Action>,
        chance: &mut impl Chance,
        log: &mut impl Observer<Self::Event>,
    ) -> u32 {
        let mut decisions = 0;
        while let Status::Decide(seat) = self.status(state) {
            let action = self.random_action(state, &mut rngs[seat.index()], scratch);
            self.apply(state, action, chance, log);
            decisions += 1;
        }
        decisions
    }
}

/// Lists the legal actions into `scratch`, and picks one.
#[inline]
pub(crate) fn pick_from_list<G: Game + ?Sized>(
    game: &G,
    state: &G::State,
    rng: &mut BotRng,
    scratch: &mut Vec<G::Action>,
) -> G::Action {
    scratch.clear();
    game.actions(state, scratch);
    scratch[rng.pick(scratch.len())]
}

/// A game whose positions can be judged without playing on. The greedy bot needs this, and search gains from it.
pub trait Evaluate: Game {
    /// The tunable numbers of the evaluation.
    type Weights: Clone + Send + Sync;

    /// How many numbers [`describe`](Self::describe) gives. Trained weights fit only the inputs that they learned.
    const INPUTS: usize = 0;

    /// How good an unfinished position is for `seat`, roughly as the log-odds of winning.
    fn evaluate(&self, state: &Self::State, seat: Seat, weights: &Self::Weights) -> f32;

    /// For an action that rolls dice: what `seat`'s evaluation will be, averaged over them. A search takes the luck of
    /// the roll out of its results with this, and so needs fewer simulations.
    fn foresee(
        &self,
        _state: &Self::State,
        _action: Self::Action,
        _seat: Seat,
        _weights: &Self::Weights,
    ) -> Option<f32> {
        None
    }

    /// Whether the pending decision only completes an earlier action, as the target of a card's effect does.
    fn is_follow_up(&self, _state: &Self::State) -> bool {
        false
    }

    /// Whether `action` is best left until no other kind gains anything, as attacks wait for the cards that
    /// strengthen them. An action that ends the turn should wait too.
    fn can_wait(&self, _action: Self::Action) -> bool {
        false
    }

    /// Fills in how much each action adds to the deciding seat's evaluation, where the game knows that without
    /// playing it: by difference, say, or as an expectation over dice. The bot plays those left at `None` on a copy.
    fn appraise(
        &self,
        _state: &Self::State,
        _actions: &[Self::Action],
        _weights: &Self::Weights,
        _gains: &mut [Option<f32>],
    ) {
    }

    /// Describes an unfinished position by what `seat` can see of it, and returns a first estimate of its worth. The
    /// planner's network learns what to add to that.
    fn describe(&self, state: &Self::State, seat: Seat, weights: &Self::Weights, _out: &mut Description) -> f32 {
        self.evaluate(state, seat, weights)
    }

    /// Appends at least one legal action: those that a search for the replies to an action should try.
    fn likely_actions(&self, state: &Self::State, out: &mut Vec<Self::Action>) {
        self.actions(state, out);
    }

    /// A number that is equal for two states only if they are, given that one action led to both. The planner then
    /// judges each once, however many falls of the dice lead to it.
    fn fingerprint(&self, _state: &Self::State) -> Option<u128> {
        None
    }

    /// Whether play has come to a stand-off that the [appraisal](Self::appraise) sees no way out of. The planner then
    /// judges every action, and training learns nothing from what follows.
    fn is_stuck(&self, _state: &Self::State) -> bool {
        false
    }

    /// The names of the cards that [`Description::card`] numbers.
    fn card_names(&self) -> Vec<&str> {
        Vec::new()
    }

    /// The action that ends the deciding seat's turn, in a game whose turns have many actions. It must be legal
    /// whenever the decision is no [follow-up](Self::is_follow_up).
    fn end_of_turn(&self) -> Option<Self::Action> {
        None
    }

    /// How much the actions that [can wait](Self::can_wait) could still do, such as the attack that is left. Before an
    /// action that lowers this, the planner sees whether they should come first.
    fn strength_in_reserve(&self, _state: &Self::State) -> i32 {
        0
    }

    /// `None` if `seat` surely cannot win before its turn is over, which spares the planner a search. Otherwise a
    /// number that rises as such a win comes nearer.
    fn nearness_to_win(&self, state: &Self::State, seat: Seat, weights: &Self::Weights) -> Option<f32> {
        Some(self.evaluate(state, seat, weights))
    }

    /// The search of a turn gives up after so many actions that bring it no nearer. Lower it where actions are slow.
    fn patience(&self) -> u32 {
        u32::MAX
    }

    /// Drops the legal actions that can be no part of a win within this turn.
    fn keep_means_to_win(&self, _state: &Self::State, _actions: &mut Vec<Self::Action>) {}
}
