//! Plays one game from start to end, as fast as it can be played.

use std::time::Instant;

use crate::engine::{BotError, BotRng, CancelToken, Deal, Game, MAX_SEATS, Observer, Outcome, Policy, Seat, Status};

/// The bots at one table, and the buffers that they share from game to game.
pub(super) struct Players<G: Game> {
    pub policies: Vec<Box<dyn Policy<G>>>,
    uniform: [bool; MAX_SEATS],
    legal: Vec<G::Action>,
    /// Nanoseconds that each policy has spent choosing, if that is measured.
    pub thinking: Option<[u64; MAX_SEATS]>,
    cancel: CancelToken,
}

pub(super) struct Finish<T> {
    /// What was read from the last state, which is too large to hand on.
    pub facts: T,
    pub outcome: Outcome,
    pub decisions: u32,
}

/// Hears of each decision: the state, the number of legal actions, and the one chosen.
pub(super) type Listener<'a, G> = &'a mut dyn FnMut(&<G as Game>::State, usize, <G as Game>::Action);

/// How one game is played.
pub(super) struct Sitting<'a, G: Game> {
    pub deal: Deal,
    /// Takes the deal's place once the game is set up.
    pub later_deal: Option<Deal>,
    /// Seat `s` is played by policy `by_seat[s]`.
    pub by_seat: [usize; MAX_SEATS],
    pub listener: Option<Listener<'a, G>>,
}

impl<G: Game> Sitting<'_, G> {
    #[inline]
    pub fn new(deal: Deal, by_seat: [usize; MAX_SEATS]) -> Self {
        Self { deal, later_deal: None, by_seat, listener: None }
    }
}

impl<G: Game> Players<G> {
    pub fn new(policies: Vec<Box<dyn Policy<G>>>) -> Self {
        let uniform = std::array::from_fn(|index| policies.get(index).is_some_and(|policy| policy.is_uniform()));
        Self { policies, uniform, legal: Vec::with_capacity(1024), thinking: None, cancel: CancelToken::default() }
    }

    /// Once that is cancelled, a game in which any bot thinks ends with an error.
    pub fn stop_on(&mut self, cancel: &CancelToken) {
        self.cancel = cancel.clone();
        self.policies.iter_mut().for_each(|policy| policy.stop_on(cancel));
    }

    /// An error comes with the policy that raised it.
    #[inline]
    pub fn play<T>(
        &mut self,
        game: &G,
        setup: &G::Setup,
        Sitting { deal, later_deal, by_seat, mut listener }: Sitting<G>,
        log: &mut impl Observer<G::Event>,
        read_facts: impl FnOnce(&G::State) -> T,
    ) -> Result<Finish<T>, (usize, BotError)> {
        let mut dice = deal.dice();
        let mut rngs: [BotRng; MAX_SEATS] =
            std::array::from_fn(|seat| later_deal.unwrap_or(deal).bot_rng(Seat::new(seat)));
        let mut state = game.start(setup, &mut dice, log);
        if let Some(later_deal) = later_deal {
            dice = later_deal.dice();
        }
        let is_all_random = self.thinking.is_none() && listener.is_none() && self.are_uniform();
        let mut decisions =
            if is_all_random { game.play_at_random(&mut state, &mut rngs, &mut self.legal, &mut dice, log) } else { 0 };
        loop {
            let seat = match game.status(&state) {
                Status::Decide(seat) => seat,
                Status::Over(outcome) => return Ok(Finish { facts: read_facts(&state), outcome, decisions }),
            };
            let (policy, rng) = (by_seat[seat.index()] % MAX_SEATS, &mut rngs[seat.index()]);
            let started = self.thinking.map(|_| Instant::now());
            let action = if self.uniform[policy] {
                game.random_action(&state, rng, &mut self.legal)
            } else {
                self.cancel.check().map_err(|why| (policy, BotError::new(why)))?;
                ask(&mut *self.policies[policy], game, &state, seat, rng, &mut self.legal)
                    .map_err(|error| (policy, error))?
            };
            if let (Some(thinking), Some(started)) = (&mut self.thinking, started) {
                thinking[policy] += started.elapsed().as_nanos() as u64;
            }
            if let Some(listener) = &mut listener {
                if self.uniform[policy] {
                    self.legal.clear();
                    game.actions(&state, &mut self.legal);
                }
                listener(&state, self.legal.len(), action);
            }
            game.apply(&mut state, action, &mut dice, log);
            decisions += 1;
        }
    }

    /// Whether all play at random, and so never list their actions.
    #[inline]
    pub fn are_uniform(&self) -> bool {
        self.uniform.iter().take(self.policies.len()).all(|is| *is)
    }

    pub fn simulations(&self) -> u64 {
        self.policies.iter().map(|policy| policy.simulations()).sum()
    }
}

/// The choice of a policy that is not uniform. A forced action is taken without asking.
pub(super) fn ask<G: Game>(
    policy: &mut dyn Policy<G>,
    game: &G,
    state: &G::State,
    seat: Seat,
    rng: &mut BotRng,
    legal: &mut Vec<G::Action>,
) -> Result<G::Action, BotError> {
    legal.clear();
    game.actions(state, legal);
    match legal[..] {
        [] => Err(BotError::new("the game offered no legal action")),
        [forced] => Ok(forced),
        _ => {
            let choice = policy.choose(game, &game.view(state, seat), legal, rng)?;
            legal
                .iter()
                .find(|action| **action == choice)
                .copied()
                .ok_or_else(|| BotError::new("it chose an illegal action"))
        }
    }
}
