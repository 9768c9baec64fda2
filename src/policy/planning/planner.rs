//! The default bot: it takes a win if its turn holds one, and otherwise the best action that it can live with.

use std::sync::Arc;

use super::falls::Falls;
use super::judge::{Judge, Stance};
use super::lookahead::{Lookahead, Outlook, imagine};
use super::network::Network;
use super::turn_search::TurnSearch;
use crate::engine::{BotError, BotRng, Evaluate, Policy, Seat, Status};

/// Of the actions that the game cannot appraise, so many times the breadth are judged.
const UNAPPRAISED: usize = 6;

#[derive(Clone, Copy)]
pub(super) struct Candidate<A> {
    pub action: A,
    pub worth: f64,
}

pub(crate) struct Planner<G: Evaluate> {
    pub(super) lookahead: Lookahead<G>,
    pub(super) search: TurnSearch<G>,
    breadth: usize,
    gains: Vec<Option<f32>>,
    /// Of the appraised actions that cannot wait, and of those that can: the best, with their gains.
    shortlists: [Vec<(G::Action, f32)>; 2],
    /// The best first, once they have been ranked.
    pub(super) candidates: Vec<Candidate<G::Action>>,
    trial: Option<G::State>,
    later: Vec<G::Action>,
}

impl<G: Evaluate> Planner<G> {
    /// It judges the `breadth` actions of each kind that the game's own appraisal likes best.
    pub fn new(game: &G, weights: G::Weights, network: Arc<Network>, breadth: usize) -> Self {
        Self {
            lookahead: Lookahead::new(Judge::new(game, weights, network)),
            search: TurnSearch::new(),
            breadth,
            gains: Vec::with_capacity(1024),
            shortlists: [0; 2].map(|_| Vec::with_capacity(breadth + 1)),
            candidates: Vec::with_capacity(1024),
            trial: None,
            later: Vec::with_capacity(1024),
        }
    }

    /// A list is gone through from a place picked by the seed, so that neither the names of cards nor the order of
    /// places favours anything. Actions that gain just the same are taken for alike, and one stands for all.
    #[inline]
    fn shortlist(&mut self, game: &G, state: &G::State, legal: &[G::Action], seed: u64) {
        self.gains.clear();
        self.gains.resize(legal.len(), None);
        let is_stuck = game.is_stuck(state);
        if !is_stuck {
            game.appraise(state, legal, &self.lookahead.judge.weights, &mut self.gains);
        }
        self.candidates.clear();
        self.shortlists.iter_mut().for_each(Vec::clear);
        let start = ((seed * legal.len() as u64) >> 32) as usize;
        for index in (start..legal.len()).chain(0..start) {
            let (action, shortlists) = (legal[index], &mut self.shortlists);
            match self.gains[index] {
                _ if Some(action) == game.end_of_turn() => {}
                None => self.candidates.push(Candidate { action, worth: 0.0 }),
                Some(gain) => {
                    let best = &mut shortlists[usize::from(game.can_wait(action))];
                    let place = best.iter().rposition(|&(_, other)| other >= gain).map_or(0, |better| better + 1);
                    if place < self.breadth && (place == 0 || best[place - 1].1 > gain) {
                        best.truncate(self.breadth - 1);
                        best.insert(place, (action, gain));
                    }
                }
            }
        }
        let (count, most) = (self.candidates.len(), UNAPPRAISED * self.breadth);
        if count > most && !is_stuck {
            (0..most).for_each(|place| self.candidates[place] = self.candidates[place * count / most]);
            self.candidates.truncate(most);
        }
        self.candidates.extend(self.shortlists.iter().flatten().map(|&(action, _)| Candidate { action, worth: 0.0 }));
    }

    /// Judges the candidates, with the end of the turn among them, and puts the best first.
    pub(super) fn rank(&mut self, game: &G, state: &G::State, legal: &[G::Action], outlook: Outlook) {
        self.shortlist(game, state, legal, outlook.seed);
        self.lookahead.work = 0;
        self.judge_those(game, state, false, outlook);
        let Some(end_of_turn) = game.end_of_turn().filter(|_| !game.is_follow_up(state)) else {
            self.judge_those(game, state, true, outlook);
            return self.sort();
        };
        let is_urgent = |candidate: &Candidate<G::Action>| !game.can_wait(candidate.action);
        let has_urgent = self.candidates.iter().any(is_urgent);
        let now = if has_urgent { self.lookahead.judge.worth(game, state, outlook.seat, Stance::Acting) } else { 0.0 };
        if self.candidates.iter().any(|candidate| is_urgent(candidate) && candidate.worth > now) {
            self.candidates.retain(is_urgent);
            return self.sort();
        }
        self.judge_those(game, state, true, outlook);
        let rest = self.lookahead.judge.worth(game, state, outlook.seat, Stance::AtRest);
        self.candidates.insert(0, Candidate { action: end_of_turn, worth: rest });
        self.sort();
        self.weigh_stopping(game, state, now, end_of_turn, outlook);
    }

    /// The network is least sure between an action and none: what a turn still promises makes any action look good, and a
    /// card that can be played later looks as good in the hand. So there the game's own estimate has more say.
    fn weigh_stopping(&mut self, game: &G, state: &G::State, now: f64, end_of_turn: G::Action, outlook: Outlook) {
        let is_urgent = |candidate: &Candidate<G::Action>| !game.can_wait(candidate.action);
        let outlook = Outlook { stance: Stance::Wary, ..outlook };
        let mut idle = None;
        let mut is_of_use = |lookahead: &mut Lookahead<G>, action| {
            let idle = *idle.get_or_insert_with(|| lookahead.judge.worth(game, state, outlook.seat, Stance::Wary));
            lookahead.worth_after(game, state, action, outlook) > idle
        };
        while let Some(best) = self.candidates.first().filter(|best| is_urgent(best) && best.action != end_of_turn)
            && best.worth <= now
            && !is_of_use(&mut self.lookahead, best.action)
        {
            self.candidates.remove(0);
        }
        if self.candidates[0].action == end_of_turn
            && let Some(place) = (1..self.candidates.len()).find(|&place| {
                is_urgent(&self.candidates[place]) && is_of_use(&mut self.lookahead, self.candidates[place].action)
            })
        {
            self.candidates[..=place].rotate_right(1);
        }
    }

    #[inline(always)]
    fn judge_those(&mut self, game: &G, state: &G::State, can_wait: bool, outlook: Outlook) {
        for candidate in self.candidates.iter_mut().filter(|candidate| game.can_wait(candidate.action) == can_wait) {
            candidate.worth = self.lookahead.worth_after(game, state, candidate.action, outlook);
        }
    }

    /// Equals keep their order, which the library's sort would allocate for.
    #[inline]
    fn sort(&mut self) {
        for sorted in 1..self.candidates.len() {
            let mut place = sorted;
            while place > 0 && self.candidates[place - 1].worth < self.candidates[place].worth {
                self.candidates.swap(place - 1, place);
                place -= 1;
            }
        }
    }

    /// An action that can wait, and is best taken before `next` spoils it.
    #[inline(never)]
    fn forerunner(
        &mut self,
        game: &G,
        state: &G::State,
        legal: &[G::Action],
        next: Candidate<G::Action>,
        outlook: Outlook,
    ) -> Candidate<G::Action> {
        self.shortlist(game, state, legal, outlook.seed);
        let (trial, mut best) = (self.trial.get_or_insert_with(|| state.clone()), next);
        for &Candidate { action, .. } in self.candidates.iter().filter(|first| game.can_wait(first.action)) {
            trial.clone_from(state);
            imagine(game, trial, action, &mut Falls::one(outlook.seed));
            self.later.clear();
            if game.status(trial) == Status::Decide(outlook.seat) {
                game.actions(trial, &mut self.later);
            }
            let worth = match self.later.contains(&next.action) {
                true => self.lookahead.worth_after(game, trial, next.action, outlook),
                false => self.lookahead.worth_of(game, trial, outlook),
            };
            best = if worth > best.worth { Candidate { action, worth } } else { best };
        }
        best
    }

    /// Whether the seat can take the action and still not lose by its own doing.
    pub(super) fn is_safe(&mut self, game: &G, state: &G::State, action: G::Action, outlook: Outlook) -> bool {
        let Some(end_of_turn) = game.end_of_turn() else { return true };
        if action == end_of_turn {
            return !self.search.is_doomed_if_idle(game, state, outlook.seat, outlook.seed);
        }
        let trial = self.trial.get_or_insert_with(|| state.clone());
        trial.clone_from(state);
        let mut falls = Falls::one(outlook.seed);
        imagine(game, trial, action, &mut falls);
        falls.has_rolled
            || self.search.can_survive(game, trial, outlook.seat, &self.lookahead.judge.weights, outlook.seed)
    }

    /// Ranks the candidates in a state that the view allows, unless it finds the start of a win.
    pub(super) fn consider(
        &mut self,
        game: &G,
        view: &G::View<'_>,
        state: &G::State,
        legal: &[G::Action],
        rng: &mut BotRng,
    ) -> Result<Outlook, G::Action> {
        self.search.begin();
        if let Some(action) = self.search.win(game, view, state, &self.lookahead.judge.weights, rng) {
            return Err(action);
        }
        let outlook = outlook_of(game, state, rng);
        self.rank(game, state, legal, outlook);
        Ok(outlook)
    }

    /// The best of the ranked candidates that is safe, or what should come before it. If none is safe, any way out.
    #[inline]
    pub(super) fn pick(
        &mut self,
        game: &G,
        state: &G::State,
        legal: &[G::Action],
        outlook: Outlook,
    ) -> Candidate<G::Action> {
        let mut places = 0..self.candidates.len();
        let Some(safe) = places.find(|&place| self.is_safe(game, state, self.candidates[place].action, outlook)) else {
            let way_out = self.search.way_out(game, state, outlook.seat, &self.lookahead.judge.weights, outlook.seed);
            return Candidate { action: way_out.unwrap_or(self.candidates[0].action), ..self.candidates[0] };
        };
        let best = self.candidates[safe];
        let is_urgent = !game.can_wait(best.action) && game.end_of_turn().is_some_and(|end| end != best.action);
        // The check for safety has left the state after the action in `trial`.
        let spoils = |after: &G::State| game.strength_in_reserve(after) < game.strength_in_reserve(state);
        if is_urgent && !game.is_follow_up(state) && self.trial.as_ref().is_some_and(spoils) {
            let first = self.forerunner(game, state, legal, best, outlook);
            self.candidates.clear();
            let choice = if self.is_safe(game, state, first.action, outlook) { first } else { best };
            self.candidates.push(choice);
            return choice;
        }
        best
    }
}

#[inline]
pub(super) fn outlook_of<G: Evaluate>(game: &G, state: &G::State, rng: &mut BotRng) -> Outlook {
    let seat = if let Status::Decide(seat) = game.status(state) { seat } else { Seat::default() };
    Outlook { seat, seed: rng.pick(u32::MAX as usize) as u64, stance: Stance::Acting }
}

impl<G: Evaluate> Policy<G> for Planner<G> {
    fn choose(
        &mut self,
        game: &G,
        view: &G::View<'_>,
        legal: &[G::Action],
        rng: &mut BotRng,
    ) -> Result<G::Action, BotError> {
        let state = game.sample(view, rng);
        Ok(match self.consider(game, view, &state, legal, rng) {
            Ok(outlook) => self.pick(game, &state, legal, outlook).action,
            Err(win) => win,
        })
    }
}
