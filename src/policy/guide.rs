//! What an evaluation adds to a search: priors, better rollouts, and a value without playing to the end.

use super::greedy::{Greedy, share};
use super::mcts_settings::{MctsSettings, Rollout};
use crate::engine::{BotRng, Evaluate, Game, MAX_SEATS, Seat, Status};

/// What has happened in one simulation.
#[derive(Clone, Copy)]
pub(super) struct Line {
    /// How often the move has passed to another player, who has it now, and whether it passed with the last action.
    passed: u32,
    seat: Seat,
    just_passed: bool,
    /// What the dice have given each seat beyond its due.
    pub luck: [f32; MAX_SEATS],
}

impl Line {
    pub fn new(seat: Seat) -> Self {
        Self { passed: 0, seat, just_passed: false, luck: [0.0; MAX_SEATS] }
    }
}

pub(super) trait Guide<G: Game> {
    /// A weight for each action: 1 for the greedy choice, and less for the others.
    fn priors(&mut self, game: &G, state: &G::State, legal: &[G::Action], rng: &mut BotRng, priors: &mut Vec<f32>);

    /// Plays an action, and notes it in the line.
    fn advance(&self, game: &G, state: &mut G::State, action: G::Action, line: &mut Line, rng: &mut BotRng);

    /// Plays on to the cut-off, and returns each seat's prospects there. `None` if the game ended first.
    fn roll_out(
        &mut self,
        game: &G,
        state: &mut G::State,
        line: &mut Line,
        rng: &mut BotRng,
    ) -> Option<[f32; MAX_SEATS]>;
}

pub(super) struct Evaluator<G: Evaluate> {
    greedy: Greedy<G>,
    settings: MctsSettings,
    legal: Vec<G::Action>,
}

impl<G: Evaluate> Evaluator<G> {
    pub fn new(settings: MctsSettings, weights: G::Weights) -> Self {
        Self { greedy: Greedy::new(weights), settings, legal: Vec::with_capacity(1024) }
    }

    /// Like the logistic curve, but slower to flatten, so that a lost position still has better and worse.
    #[inline]
    fn chance_of(&self, evaluation: f32) -> f32 {
        let log_odds = evaluation / self.settings.scale;
        0.5 + 0.5 * log_odds / (2.0 + log_odds.abs())
    }

    #[inline]
    fn prospect(&self, game: &G, state: &G::State, seat: Seat) -> f32 {
        match game.status(state) {
            Status::Decide(_) => self.chance_of(game.evaluate(state, seat, &self.greedy.weights)),
            Status::Over(outcome) => share(game, outcome.payoff(seat)),
        }
    }
}

impl<G: Evaluate> Guide<G> for Evaluator<G> {
    fn priors(&mut self, game: &G, state: &G::State, legal: &[G::Action], rng: &mut BotRng, priors: &mut Vec<f32>) {
        priors.clear();
        priors.extend(self.greedy.gains(game, state, legal, &mut None, rng));
        let best = |waiting: bool| {
            let gains = legal.iter().zip(&*priors).filter(|(action, _)| game.can_wait(**action) == waiting);
            gains.fold(f32::NEG_INFINITY, |best, (_, &gain)| best.max(gain))
        };
        let (urgent, waiting) = (best(false), best(true));
        // While something urgent gains, the actions that can wait count as gaining nothing.
        let (top, cap) = if urgent > 0.0 { (urgent, waiting.max(0.0)) } else { (urgent.max(waiting), 0.0) };
        for (&action, prior) in legal.iter().zip(priors) {
            let gain = if game.can_wait(action) { *prior - cap } else { *prior };
            // A long tail, so that enough iterations reach every action.
            let shortfall = 1.0 + (top - gain) / self.settings.temperature;
            *prior = 1.0 / (shortfall * shortfall);
        }
    }

    #[inline]
    fn advance(&self, game: &G, state: &mut G::State, action: G::Action, line: &mut Line, rng: &mut BotRng) {
        let foresee = |seat: usize| game.foresee(state, action, Seat::new(seat), &self.greedy.weights);
        let foreseen: [_; MAX_SEATS] =
            std::array::from_fn(|seat| if seat < game.seats() { foresee(seat) } else { None });
        game.apply(state, action, rng, &mut ());
        for (seat, (luck, due)) in line.luck.iter_mut().zip(foreseen).enumerate() {
            *luck += due.map_or(0.0, |due| self.prospect(game, state, Seat::new(seat)) - self.chance_of(due));
        }
        line.just_passed = false;
        if let Status::Decide(seat) = game.status(state)
            && seat != line.seat
            && !game.is_follow_up(state)
        {
            *line = Line { passed: line.passed + 1, seat, just_passed: true, ..*line };
        }
    }

    fn roll_out(
        &mut self,
        game: &G,
        state: &mut G::State,
        line: &mut Line,
        rng: &mut BotRng,
    ) -> Option<[f32; MAX_SEATS]> {
        let depth = self.settings.depth;
        // Every line stops at the start of a like turn. Mid-turn, one that had done more would look better.
        while !(depth > 0 && line.just_passed && line.passed.is_multiple_of(depth)) {
            let Status::Decide(_) = game.status(state) else { return None };
            let action = if self.settings.rollout == Rollout::Greedy {
                self.legal.clear();
                game.actions(state, &mut self.legal);
                if let [forced] = self.legal[..] { forced } else { self.greedy.best(game, state, &self.legal, rng) }
            } else {
                game.random_action(state, rng, &mut self.legal)
            };
            self.advance(game, state, action, line, rng);
        }
        let mut prospects = [0.0; MAX_SEATS];
        for (seat, prospect) in prospects.iter_mut().enumerate().take(game.seats()) {
            *prospect = self.prospect(game, state, Seat::new(seat));
        }
        Some(prospects)
    }
}
