//! The worth of an action: averaged over its dice, with the best of the choices that complete it and of the replies to it.

use arrayvec::ArrayVec;

use super::falls::Falls;
use super::judge::{Judge, Stance, worth_of_outcome};
use super::reach::Reach;
use crate::engine::{Evaluate, Seat, Status};

/// How many answers are tried to each question within one action. After these, the first answer is taken.
const ANSWERS: [usize; 3] = [10, 3, 2];
/// Of more answers than that, so many are tried if the game can say which are best.
const APPRAISED_ANSWERS: usize = 2;
/// An effect can loop.
const DEEPEST: usize = 16;
/// After so many actions have been imagined for one decision, only first answers are tried.
const MOST_WORK: u32 = 2_000;
const MOST_KNOWN: usize = 512;

/// How much a position's own worth counts beside that of the best action in it. It makes the sooner of two wins better.
const FACE_VALUE: f64 = 0.25;

/// What the actions of one decision are compared under.
#[derive(Clone, Copy)]
pub(super) struct Outlook {
    pub seat: Seat,
    pub seed: u64,
    pub stance: Stance,
    /// How many more turns are looked through.
    pub turns: u32,
    /// How many questions the action has asked so far.
    pub asked: u8,
}

pub(super) struct Lookahead<G: Evaluate> {
    pub judge: Judge<G>,
    /// By depth. Copying into a state that exists is quicker than making one.
    trials: Vec<G::State>,
    answers: Vec<G::Action>,
    gains: Vec<Option<f32>>,
    reach: Reach,
    /// The positions that this decision has looked beyond: their own worth and the turns left, and what came of it.
    known: Vec<((f64, u32), f64)>,
    work: u32,
}

impl<G: Evaluate> Lookahead<G> {
    pub fn new(judge: Judge<G>, reach: Reach) -> Self {
        let (answers, gains, known) =
            (Vec::with_capacity(4096), Vec::with_capacity(1024), Vec::with_capacity(MOST_KNOWN));
        Self { judge, trials: Vec::new(), answers, gains, reach, known, work: 0 }
    }

    /// Starts a decision.
    #[inline]
    pub fn begin(&mut self) {
        self.work = 0;
        self.known.clear();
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
        let mut seen = ArrayVec::<(u128, f64), 4>::new();
        loop {
            trial.clone_from(state);
            imagine(game, trial, action, &mut falls);
            self.work += 1;
            let fingerprint = if falls.has_rolled { game.fingerprint(trial) } else { None };
            let worth = seen.iter().find(|(other, _)| Some(*other) == fingerprint).map(|(_, worth)| *worth);
            let worth = worth.unwrap_or_else(|| {
                let worth = self.settled(game, trial, outlook, falls.rarity(), deeper);
                fingerprint.into_iter().for_each(|fingerprint| _ = seen.try_push((fingerprint, worth)));
                worth
            });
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
            Status::Decide(seat) if outlook.turns > 0 => self.replied(game, state, seat, outlook, trials),
            Status::Decide(_) => self.judge.worth(game, state, outlook.seat, outlook.stance),
        }
    }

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
        let allowed = ANSWERS.get(usize::from(outlook.asked)).filter(|_| self.work < MOST_WORK);
        let tried = allowed.map_or(1, |&most| most.min(count));
        if count > tried && !(allowed.is_some() && self.keep_best(game, state, first, APPRAISED_ANSWERS)) {
            // From the first to the last, which is often to decline.
            for number in 0..tried {
                self.answers[first + number] = self.answers[first + number * (count - 1) / (tried - 1).max(1)];
            }
            self.answers.truncate(first + tried);
        }
        self.best_of(game, state, (asked, first), Outlook { asked: outlook.asked + 1, ..outlook }, rarity, trials)
    }

    /// Of a state at the start of a turn, by the few actions that the game's appraisal likes best for the `mover`.
    #[inline(never)]
    fn replied(&mut self, game: &G, state: &G::State, mover: Seat, outlook: Outlook, trials: &mut [G::State]) -> f64 {
        let now = self.judge.worth(game, state, outlook.seat, outlook.stance);
        // Positions that are worth just the same are taken for alike.
        if let Some(&(_, worth)) = self.known.iter().find(|(key, _)| *key == (now, outlook.turns)) {
            return worth;
        }
        let first = self.answers.len();
        game.likely_actions(state, &mut self.answers);
        let width = if mover == outlook.seat { self.reach.follow_ups } else { self.reach.replies };
        if !self.keep_best(game, state, first, width as usize) {
            self.answers.truncate(first);
            return now;
        }
        let further = Outlook { turns: outlook.turns - 1, asked: 0, ..outlook };
        let best = self.best_of(game, state, (mover, first), further, 1, trials);
        let worth = best + FACE_VALUE * (now - best);
        self.known.extend((self.known.len() < MOST_KNOWN).then_some(((now, outlook.turns), worth)));
        worth
    }

    /// Takes the answers from `first` on off the list. Another seat is taken to choose what suits this one least.
    #[inline]
    fn best_of(
        &mut self,
        game: &G,
        state: &G::State,
        (chooser, first): (Seat, usize),
        outlook: Outlook,
        rarity: u32,
        trials: &mut [G::State],
    ) -> f64 {
        let (mut best, sign) = (f64::NEG_INFINITY, if chooser == outlook.seat { 1.0 } else { -1.0 });
        for place in first..self.answers.len() {
            best = best.max(sign * self.mean_after(game, state, self.answers[place], outlook, rarity, trials));
        }
        self.answers.truncate(first);
        sign * best
    }

    /// Of the answers from `first` on, if the game can appraise them all. One stands for all that gain just the same.
    fn keep_best(&mut self, game: &G, state: &G::State, first: usize, count: usize) -> bool {
        let (answers, gains) = (&mut self.answers[first..], &mut self.gains);
        gains.clear();
        gains.resize(answers.len(), None);
        game.appraise(state, answers, &self.judge.weights, gains);
        if gains.contains(&None) {
            return false;
        }
        let mut kept = 0;
        while kept < count {
            let is_worse = |next: &usize| kept == 0 || gains[*next] < gains[kept - 1];
            let better = |best: usize, next: usize| if gains[next] > gains[best] { next } else { best };
            let Some(best) = (kept..gains.len()).filter(is_worse).reduce(better) else { break };
            answers.swap(kept, best);
            gains.swap(kept, best);
            kept += 1;
        }
        self.answers.truncate(first + kept);
        true
    }
}

/// One copy of the rules serves every search.
#[inline(never)]
pub(super) fn imagine<G: Evaluate>(game: &G, state: &mut G::State, action: G::Action, falls: &mut Falls) {
    game.apply(state, action, falls, &mut ());
}
