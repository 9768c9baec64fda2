//! The strongest bot: it plays the planner's best few actions on, in the same imagined deals, and keeps the better half.

use serde::{Deserialize, Serialize};

use super::judge::{Stance, worth_of_outcome};
use super::lookahead::Outlook;
use super::planner::{Candidate, Planner, TRUST_IN_A_TRY, outlook_of};
use crate::engine::{BotError, BotRng, CancelToken, Chance, Deal, Dice, Evaluate, Policy, Seat, Status, Stream};

/// A line is judged where it stands after so many actions, whatever its turns hold.
const LONGEST_LINE: usize = 100;
/// A decision may go through so many legal actions for each line that it is allowed. Ordinary cards need far fewer, but with
/// a hand of a hundred cards both the lines and their lists are long.
const WORK_FOR_A_LINE: usize = 1_000;
/// An action that looks worse than the best by this much is not even tried.
const FAR_WORSE: f64 = 0.4;
/// What is known before the lines counts as so many of them.
const FIRST_IMPRESSION: f64 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct ExpertSettings {
    /// The most lines that it plays on for one decision.
    pub lines: u32,
    /// The most actions that it first tries once each, as far as the end of its own turn. 0 skips that.
    pub screened: u32,
    /// The most actions that the lines are shared among.
    pub candidates: u32,
    /// How many turns of the others a line goes through.
    pub depth: u32,
    /// An action that looks worse than the best by this share of a win is not played on.
    pub margin: f32,
}

struct Contender<A> {
    action: A,
    total: f64,
}

/// Dice that tell whether they were rolled, and not only shuffled with.
struct Watched<'a> {
    dice: &'a mut Dice,
    has_rolled: bool,
}

impl Chance for Watched<'_> {
    #[inline]
    fn below(&mut self, stream: Stream, bound: u32) -> u32 {
        self.has_rolled |= !stream.is_a_shuffle();
        self.dice.below(stream, bound)
    }
}

pub(crate) struct Expert<G: Evaluate> {
    planner: Planner<G>,
    settings: ExpertSettings,
    contenders: Vec<Contender<G::Action>>,
    legal: Vec<G::Action>,
    trials: Option<[G::State; 2]>,
    lines: u64,
    /// The legal actions that the lines of this decision have gone through.
    work: usize,
    cancel: CancelToken,
}

impl<G: Evaluate> Expert<G> {
    pub fn new(planner: Planner<G>, settings: ExpertSettings) -> Self {
        let contenders = Vec::with_capacity(settings.candidates.max(settings.screened) as usize);
        Self {
            planner,
            settings,
            contenders,
            legal: Vec::with_capacity(1024),
            trials: None,
            lines: 0,
            work: 0,
            cancel: CancelToken::default(),
        }
    }

    fn pick_contenders(&mut self, game: &G, state: &G::State, outlook: Outlook) {
        let ExpertSettings { screened, candidates, margin, .. } = self.settings;
        self.contenders.clear();
        for place in 0..self.planner.candidates.len() {
            let Candidate { action, worth } = self.planner.candidates[place];
            let is_far_worse = self.contenders.first().is_some_and(|best| worth < best.total - FAR_WORSE);
            if is_far_worse || self.contenders.len() == candidates.max(screened) as usize {
                break;
            }
            let is_new = || self.planner.candidates[place - 1].worth != worth;
            if place == 0 || (is_new() && self.planner.is_safe(game, state, action, outlook)) {
                self.contenders.push(Contender { action, total: worth });
            }
        }
        if screened > 0 && self.contenders.len() > 1 {
            for place in 0..self.contenders.len() {
                if self.is_spent() {
                    self.contenders.truncate(place);
                    break;
                }
                let (action, deal) = (self.contenders[place].action, Deal::new(outlook.seed, u64::MAX));
                let worth = self.play_on(game, state, action, outlook.seat, 0, deal);
                self.contenders[place].total += TRUST_IN_A_TRY * (worth - self.contenders[place].total);
            }
            self.keep_best(candidates as usize);
        }
        let least = self.contenders.first().map_or(0.0, |best| best.total - 2.0 * f64::from(margin));
        self.contenders.retain(|contender| contender.total >= least);
        self.contenders.iter_mut().for_each(|contender| contender.total *= FIRST_IMPRESSION);
    }

    fn is_spent(&self) -> bool {
        self.work >= WORK_FOR_A_LINE * (self.settings.lines + self.settings.screened) as usize
    }

    fn keep_best(&mut self, count: usize) {
        self.contenders.sort_unstable_by(|a, b| b.total.total_cmp(&a.total).then(a.action.cmp(&b.action)));
        self.contenders.truncate(count);
    }

    /// What the seat has at the end of a line, less what the dice on the way gave it beyond its due.
    fn play_on(&mut self, game: &G, start: &G::State, first: G::Action, seat: Seat, depth: u32, deal: Deal) -> f64 {
        let [mut state, mut before] = self.trials.take().unwrap_or_else(|| [start.clone(), start.clone()]);
        state.clone_from(start);
        let (mut dice, mut rng) = (deal.dice(), deal.bot_rng(seat));
        let mut outlook = outlook_of(game, &state, &mut rng);
        let (mut action, mut luck, mut returns, mut mover) = (first, 0.0, 0, seat);
        let mut due = None;
        let worth = 'line: {
            for _ in 0..LONGEST_LINE {
                let is_last_turn = mover == seat && returns >= depth;
                if is_last_turn && Some(action) == game.end_of_turn() {
                    break 'line self.planner.lookahead.judge.worth(game, &state, seat, Stance::AtRest);
                }
                before.clone_from(&state);
                let mut watched = Watched { dice: &mut dice, has_rolled: false };
                game.apply(&mut state, action, &mut watched, &mut ());
                if watched.has_rolled && Some(action) != game.end_of_turn() {
                    let expected =
                        due.unwrap_or_else(|| self.planner.lookahead.worth_after(game, &before, action, outlook));
                    let surprise = self.planner.lookahead.worth_of(game, &state, outlook) - expected;
                    luck += if outlook.seat == seat { surprise } else { -surprise / (game.seats() - 1) as f64 };
                }
                let next = match game.status(&state) {
                    Status::Over(outcome) => break 'line worth_of_outcome(game, outcome, seat),
                    Status::Decide(next) => next,
                };
                if next != mover && !game.is_follow_up(&state) {
                    if is_last_turn {
                        break;
                    }
                    (mover, returns) = (next, returns + u32::from(next == seat));
                }
                self.legal.clear();
                game.actions(&state, &mut self.legal);
                self.work += if game.end_of_turn().is_some() { self.legal.len() } else { 0 };
                outlook = outlook_of(game, &state, &mut rng);
                self.planner.rank(game, &state, &self.legal, outlook);
                let best = self.planner.candidates[0];
                (action, due) = (best.action, Some(best.worth));
            }
            self.planner.lookahead.judge.worth(game, &state, seat, Stance::Acting)
        };
        self.trials = Some([state, before]);
        self.lines += 1;
        worth - luck
    }
}

impl<G: Evaluate> Policy<G> for Expert<G> {
    fn choose(
        &mut self,
        game: &G,
        view: &G::View<'_>,
        legal: &[G::Action],
        rng: &mut BotRng,
    ) -> Result<G::Action, BotError> {
        let state = game.sample(view, rng);
        let outlook = match self.planner.consider(game, view, &state, legal, rng) {
            Ok(outlook) => outlook,
            Err(win) => return Ok(win),
        };
        let first_choice = self.planner.pick(game, &state, legal, outlook).action;
        self.work = 0;
        self.pick_contenders(game, &state, outlook);
        let rounds = self.contenders.len().next_power_of_two().ilog2().max(1) as usize;
        let (allowance, mut deals) = (self.settings.lines as usize / rounds, 0);
        while self.contenders.len() > 1 {
            for _ in 0..(allowance / self.contenders.len()).max(1) {
                self.cancel.check().map_err(BotError::new)?;
                if self.is_spent() {
                    break;
                }
                let (start, deal) = (game.sample(view, rng), Deal::new(outlook.seed, deals));
                for place in 0..self.contenders.len() {
                    let worth = self.play_on(
                        game,
                        &start,
                        self.contenders[place].action,
                        outlook.seat,
                        self.settings.depth,
                        deal,
                    );
                    self.contenders[place].total += worth;
                }
                deals += 1;
            }
            self.keep_best(self.contenders.len().div_ceil(2));
        }
        Ok(self.contenders.first().map_or(first_choice, |best| best.action))
    }

    fn stop_on(&mut self, cancel: &CancelToken) {
        self.cancel = cancel.clone();
    }

    fn simulations(&self) -> u64 {
        self.lines
    }
}
