//! The bot that looks one action ahead.

use crate::engine::{BotError, BotRng, Evaluate, Game, Policy, Seat, Status};

/// The worth of a win, far beyond that of any position.
const DECISIVE: f32 = 1_000.0;
/// How many of its own choices within one effect the bot plays out. An effect can loop.
const MAX_FOLLOW_UPS: usize = 8;

/// Takes the action after which its position looks best, in one state sampled from its view.
pub struct Greedy<G: Evaluate> {
    pub(super) weights: G::Weights,
    /// What the game appraised, and then what each action gains.
    gains: Vec<Option<f32>>,
    follow_ups: Vec<G::Action>,
    /// Where actions are tried out. Copying into a state that exists is quicker than making one.
    trials: Option<[G::State; 2]>,
}

impl<G: Evaluate> Greedy<G> {
    /// A greedy bot that evaluates with these weights.
    pub fn new(weights: G::Weights) -> Self {
        Self { weights, gains: Vec::with_capacity(1024), follow_ups: Vec::with_capacity(128), trials: None }
    }

    /// The best of `legal` in a state that the deciding seat may see in full.
    #[inline]
    pub(super) fn best(&mut self, game: &G, state: &G::State, legal: &[G::Action], rng: &mut BotRng) -> G::Action {
        let mut before = None;
        let urgent = self.best_of(game, state, legal, false, &mut before, rng);
        let best = match urgent {
            Some((_, gain)) if gain > 0.0 => urgent,
            _ => self.best_of(game, state, legal, true, &mut before, rng).or(urgent),
        };
        best.map_or(legal[0], |(action, _)| action)
    }

    /// The best of the actions that can wait, or of those that cannot. Ties are broken at random, so that neither
    /// the names of cards nor the order of places favours anything.
    #[inline]
    fn best_of(
        &mut self,
        game: &G,
        state: &G::State,
        legal: &[G::Action],
        waiting: bool,
        before: &mut Option<f32>,
        rng: &mut BotRng,
    ) -> Option<(G::Action, f32)> {
        let (mut best, mut ties) = (None, 0);
        for run in
            legal.chunk_by(|a, b| game.can_wait(*a) == game.can_wait(*b)).filter(|run| game.can_wait(run[0]) == waiting)
        {
            for (&action, gain) in run.iter().zip(self.gains(game, state, run, before, rng)) {
                let top = best.map_or(f32::NEG_INFINITY, |(_, top)| top);
                if gain >= top {
                    ties = if gain > top { 1 } else { ties + 1 };
                    if ties == 1 || rng.pick(ties) == 0 {
                        best = Some((action, gain));
                    }
                }
            }
        }
        best
    }

    /// What each action adds to the deciding seat's evaluation. `before` caches that evaluation.
    #[inline]
    pub(super) fn gains(
        &mut self,
        game: &G,
        state: &G::State,
        actions: &[G::Action],
        before: &mut Option<f32>,
        rng: &mut BotRng,
    ) -> impl Iterator<Item = f32> + use<'_, G> {
        self.gains.clear();
        self.gains.resize(actions.len(), None);
        game.appraise(state, actions, &self.weights, &mut self.gains);
        if let Status::Decide(seat) = game.status(state) {
            for (index, &action) in actions.iter().enumerate() {
                if self.gains[index].is_none() {
                    let before = *before.get_or_insert_with(|| game.evaluate(state, seat, &self.weights));
                    self.gains[index] = Some(self.worth_after(game, state, action, seat, rng) - before);
                }
            }
        }
        self.gains.iter().map(|gain| gain.unwrap_or(0.0))
    }

    /// Plays `action` on a copy, and then the best of each choice that completes it.
    fn worth_after(&mut self, game: &G, state: &G::State, action: G::Action, seat: Seat, rng: &mut BotRng) -> f32 {
        let [trial, next] = self.trials.get_or_insert_with(|| [state.clone(), state.clone()]);
        trial.clone_from(state);
        game.apply(trial, action, rng, &mut ());
        for _ in 0..MAX_FOLLOW_UPS {
            if !game.is_follow_up(trial) || game.status(trial) != Status::Decide(seat) {
                break;
            }
            self.follow_ups.clear();
            game.actions(trial, &mut self.follow_ups);
            let mut best = (self.follow_ups[0], f32::NEG_INFINITY);
            for &choice in self.follow_ups.iter().filter(|_| self.follow_ups.len() > 1) {
                next.clone_from(trial);
                game.apply(next, choice, rng, &mut ());
                let worth = Self::worth(game, next, seat, &self.weights);
                best = if worth > best.1 { (choice, worth) } else { best };
            }
            game.apply(trial, best.0, rng, &mut ());
        }
        Self::worth(game, trial, seat, &self.weights)
    }

    #[inline]
    fn worth(game: &G, state: &G::State, seat: Seat, weights: &G::Weights) -> f32 {
        match game.status(state) {
            Status::Decide(_) => game.evaluate(state, seat, weights),
            Status::Over(outcome) if outcome.ending().is_none() => -DECISIVE,
            // A draw is worth an even position, however many share it.
            Status::Over(outcome) => {
                DECISIVE * (2.0 * share(game, outcome.payoff(seat)) - 1.0).trunc() + share(game, outcome.payoff(seat))
                    - 0.5
            }
        }
    }
}

/// A payoff on the scale from 0 to 1.
#[inline]
pub(super) fn share<G: Game>(game: &G, payoff: i32) -> f32 {
    let payoffs = game.payoffs();
    (payoff - payoffs.start()) as f32 / (payoffs.end() - payoffs.start()).max(1) as f32
}

impl<G: Evaluate> Policy<G> for Greedy<G> {
    fn choose(
        &mut self,
        game: &G,
        view: &G::View<'_>,
        legal: &[G::Action],
        rng: &mut BotRng,
    ) -> Result<G::Action, BotError> {
        let state = game.sample(view, rng);
        Ok(self.best(game, &state, legal, rng))
    }
}
