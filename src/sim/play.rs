//! Plays one game.

use std::time::Instant;

use crate::engine::{BotError, BotRng, Deal, Game, MAX_SEATS, Observer, Outcome, Policy, Seat, Status};

/// Sees a game between its decisions, as well as its events.
pub(super) trait Spectator<G: Game>: Observer<G::Event> {
    /// Called after set-up and after each action.
    #[inline(always)]
    fn pause(&mut self, _game: &G, _state: &G::State) {}

    /// Called before each action.
    #[inline(always)]
    fn decided(&mut self, _game: &G, _state: &G::State, _seat: Seat, _action: G::Action) {}
}

impl<G: Game> Spectator<G> for () {}

/// The bots at one table, and the buffers that they share from game to game.
pub(super) struct Players<G: Game> {
    policies: Vec<Box<dyn Policy<G>>>,
    uniform: [bool; MAX_SEATS],
    legal: Vec<G::Action>,
    /// Nanoseconds that each policy has spent choosing, if that is measured.
    pub thinking: Option<[u64; MAX_SEATS]>,
}

pub(super) struct Finish<G: Game> {
    pub state: G::State,
    pub outcome: Outcome,
    pub decisions: u32,
}

impl<G: Game> Players<G> {
    pub fn new(policies: Vec<Box<dyn Policy<G>>>) -> Self {
        let uniform = std::array::from_fn(|index| policies.get(index).is_some_and(|policy| policy.is_uniform()));
        Self { policies, uniform, legal: Vec::with_capacity(1024), thinking: None }
    }

    /// Seat `s` is played by policy `by_seat[s]`. An error comes with the policy that raised it.
    #[inline]
    pub fn play(
        &mut self,
        game: &G,
        setup: &G::Setup,
        deal: Deal,
        by_seat: [usize; MAX_SEATS],
        spectator: &mut impl Spectator<G>,
    ) -> Result<Finish<G>, (usize, BotError)> {
        let mut dice = deal.dice();
        let mut rngs: [BotRng; MAX_SEATS] = std::array::from_fn(|seat| deal.bot_rng(Seat::new(seat)));
        let mut state = game.start(setup, &mut dice, spectator);
        let mut decisions = 0;
        loop {
            spectator.pause(game, &state);
            let seat = match game.status(&state) {
                Status::Decide(seat) => seat,
                Status::Over(outcome) => return Ok(Finish { state, outcome, decisions }),
            };
            let (policy, rng) = (by_seat[seat.index()] % MAX_SEATS, &mut rngs[seat.index()]);
            let started = self.thinking.map(|_| Instant::now());
            let action = if self.uniform[policy] {
                game.random_action(&state, rng, &mut self.legal)
            } else {
                self.ask(policy, game, &state, seat, rng).map_err(|error| (policy, error))?
            };
            if let (Some(thinking), Some(started)) = (&mut self.thinking, started) {
                thinking[policy] += started.elapsed().as_nanos() as u64;
            }
            spectator.decided(game, &state, seat, action);
            game.apply(&mut state, action, &mut dice, spectator);
            decisions += 1;
        }
    }

    pub fn simulations(&self) -> u64 {
        self.policies.iter().map(|policy| policy.simulations()).sum()
    }

    fn ask(
        &mut self,
        policy: usize,
        game: &G,
        state: &G::State,
        seat: Seat,
        rng: &mut BotRng,
    ) -> Result<G::Action, BotError> {
        self.legal.clear();
        game.actions(state, &mut self.legal);
        match self.legal[..] {
            [] => Err(BotError::new("the game offered no legal action")),
            [forced] => Ok(forced),
            _ => {
                let choice = self.policies[policy].choose(game, &game.view(state, seat), &self.legal, rng)?;
                self.legal
                    .iter()
                    .find(|action| **action == choice)
                    .copied()
                    .ok_or_else(|| BotError::new("it chose an illegal action"))
            }
        }
    }
}
