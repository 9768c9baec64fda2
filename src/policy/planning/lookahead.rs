//! The worth of an action: averaged over its dice, with the best of the choices that complete it.

use super::falls::Falls;
use super::judge::{Judge, Stance, worth_of_outcome};
use crate::engine::{Evaluate, Seat, Status};

/// How many answers are tried to each question within one action. After these, the first answer is taken.
const ANSWERS: [usize; 3] = [10, 3, 2];
/// Of more answers than that, so many are tried if the game can say which are best.
const APPRAISED_ANSWERS: usize = 2;
/// An effect can loop.
const DEEPEST: usize = 12;
/// After so many actions have been imagined for one decision, only first answers are tried.
const MOST_WORK: u32 = 2_000;

/// What the actions of one decision are compared under.
#[derive(Clone, Copy)]
pub(super) struct Outlook {
    pub seat: Seat,
    pub seed: u64,
    pub stance: Stance,
}

pub(super) struct Lookahead<G: Evaluate> {
    pub judge: Judge<G>,
    /// By depth. Copying into a state that exists is quicker than making one.
    trials: Vec<G::State>,
    answers: Vec<G::Action>,
    gains: Vec<Option<f32>>,
    pub work: u32,
}

impl<G: Evaluate> Lookahead<G> {
    pub fn new(judge: Judge<G>) -> Self {
        Self { judge, trials: Vec::new(), answers: Vec::with_capacity(1024), gains: Vec::with_capacity(1024), work: 0 }
    }

    #[inline]
    pub fn worth_after(&mut self, game: &G, state: &G::State, action: G::Action, outlook: Outlook) -> f64 {
        let mut trials = std::mem::take(&mut self.trials);
        trials.resize_with(DEEPEST, || state.clone());
        let worth = self.mean_after(game, state, action, outlook, 1, &mut trials);
        self.trials = trials;
        worth
    }

    /// Of any state, ended or in the middle of an action.
    #[inline]
    pub fn worth_of(&mut self, game: &G, state: &G::State, outlook: Outlook) -> f64 {
        let mut trials = std::mem::take(&mut self.trials);
        trials.resize_with(DEEPEST, || state.clone());
        let worth = self.settled(game, state, outlook, 1, &mut trials[1..]);
        self.trials = trials;
        worth
    }

    fn mean_after(
        &mut self,
        game: &G,
        state: &G::State,
        action: G::Action,
        outlook: Outlook,
        rarity: u32,
        trials: &mut [G::State],
    ) -> f64 {
        let Some((trial, deeper)) = trials.split_first_mut() else {
            return self.judge.worth(game, state, outlook.seat, outlook.stance);
        };
        let (mut falls, mut mean) = (Falls::every(outlook.seed.wrapping_add(deeper.len() as u64), rarity), 0.0);
        loop {
            trial.clone_from(state);
            imagine(game, trial, action, &mut falls);
            self.work += 1;
            let worth = self.settled(game, trial, outlook, falls.rarity(), deeper);
            mean +=
                if falls.rarity() == rarity { worth } else { worth * f64::from(rarity) / f64::from(falls.rarity()) };
            if !falls.advance() {
                return mean;
            }
        }
    }

    #[inline(always)]
    fn settled(&mut self, game: &G, state: &G::State, outlook: Outlook, rarity: u32, trials: &mut [G::State]) -> f64 {
        match game.status(state) {
            Status::Over(outcome) => worth_of_outcome(game, outcome, outlook.seat),
            Status::Decide(seat) if game.is_follow_up(state) => {
                self.answered(game, state, seat, outlook, rarity, trials)
            }
            Status::Decide(_) => self.judge.worth(game, state, outlook.seat, outlook.stance),
        }
    }

    /// Another seat is taken to answer as suits this one least.
    #[inline(never)]
    fn answered(
        &mut self,
        game: &G,
        state: &G::State,
        asked: Seat,
        outlook: Outlook,
        rarity: u32,
        trials: &mut [G::State],
    ) -> f64 {
        let first = self.answers.len();
        game.actions(state, &mut self.answers);
        let count = self.answers.len() - first;
        let allowed = ANSWERS.get(DEEPEST - 1 - trials.len()).filter(|_| self.work < MOST_WORK);
        let (mut tried, mut count) = (allowed.map_or(1, |&most| most.min(count)), count);
        if count > tried && allowed.is_some() && self.put_best_first(game, state, first) {
            (tried, count) = (APPRAISED_ANSWERS, APPRAISED_ANSWERS);
        }
        let (mut best, sign) = (f64::NEG_INFINITY, if asked == outlook.seat { 1.0 } else { -1.0 });
        for number in 0..tried {
            // From the first to the last, which is often to decline.
            let answer = self.answers[first + number * (count - 1) / (tried - 1).max(1)];
            best = best.max(sign * self.mean_after(game, state, answer, outlook, rarity, trials));
        }
        self.answers.truncate(first);
        sign * best
    }

    /// Of the answers from `first` on, if the game can appraise them all.
    fn put_best_first(&mut self, game: &G, state: &G::State, first: usize) -> bool {
        let (answers, gains) = (&mut self.answers[first..], &mut self.gains);
        gains.clear();
        gains.resize(answers.len(), None);
        game.appraise(state, answers, &self.judge.weights, gains);
        if gains.contains(&None) {
            return false;
        }
        for place in 0..APPRAISED_ANSWERS {
            let best =
                (place..gains.len()).fold(place, |best, next| if gains[next] > gains[best] { next } else { best });
            answers.swap(place, best);
            gains.swap(place, best);
        }
        true
    }
}

/// One copy of the rules serves every search.
#[inline(never)]
pub(super) fn imagine<G: Evaluate>(game: &G, state: &mut G::State, action: G::Action, falls: &mut Falls) {
    game.apply(state, action, falls, &mut ());
}
