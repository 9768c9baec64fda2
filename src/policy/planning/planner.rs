//! The default bot: it takes a win if its turn holds one, and otherwise the best action that it can live with.

use std::sync::Arc;

use super::falls::Falls;
use super::finisher::Finisher;
use super::judge::{Judge, Stance};
use super::lookahead::{Lookahead, Outlook, imagine};
use super::network::Network;
use super::reach::{PlaysOut, Reach};
use super::turn_search::TurnSearch;
use crate::engine::{BotError, BotRng, Evaluate, Policy, Seat, Status};

/// Of the actions that the game cannot appraise, so many times the breadth are judged.
const UNAPPRAISED: usize = 6;
/// How far one try to the end of the turn replaces the first judgement.
pub(super) const TRUST_IN_A_TRY: f64 = 0.8;

#[derive(Clone, Copy)]
pub(super) struct Candidate<A> {
    pub action: A,
    pub worth: f64,
}

impl<A: Copy + Eq> Candidate<A> {
    #[inline]
    fn is_urgent<G: Evaluate<Action = A>>(&self, game: &G) -> bool {
        !game.can_wait(self.action) && game.end_of_turn().is_none_or(|end| end != self.action)
    }
}

pub(crate) struct Planner<G: Evaluate> {
    pub(super) lookahead: Lookahead<G>,
    pub(super) search: TurnSearch<G>,
    finisher: Finisher<G>,
    reach: Reach,
    gains: Vec<Option<f32>>,
    /// Of the appraised actions that cannot wait, and of those that can: the best, with their gains.
    shortlists: [Vec<(G::Action, f32)>; 2],
    /// The best first, once they have been ranked.
    pub(super) candidates: Vec<Candidate<G::Action>>,
    trial: Option<G::State>,
    later: Vec<G::Action>,
}

impl<G: Evaluate> Planner<G> {
    pub fn new(game: &G, weights: G::Weights, network: Arc<Network>, reach: Reach) -> Self {
        Self {
            finisher: Finisher::new(weights.clone()),
            lookahead: Lookahead::new(Judge::new(game, weights, network), reach),
            search: TurnSearch::new(),
            reach,
            gains: Vec::with_capacity(1024),
            shortlists: [0; 2].map(|_| Vec::with_capacity(reach.breadth as usize + 1)),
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
        let (is_stuck, breadth) = (game.is_stuck(state), self.reach.breadth as usize);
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
                    if place < breadth && (place == 0 || best[place - 1].1 > gain) {
                        best.truncate(breadth - 1);
                        best.insert(place, (action, gain));
                    }
                }
            }
        }
        let (count, most) = (self.candidates.len(), UNAPPRAISED * breadth);
        if count > most && !is_stuck {
            (0..most).for_each(|place| self.candidates[place] = self.candidates[place * count / most]);
            self.candidates.truncate(most);
        }
        self.candidates.extend(self.shortlists.iter().flatten().map(|&(action, _)| Candidate { action, worth: 0.0 }));
    }

    /// Judges the candidates, with the end of the turn among them, and puts the best first.
    pub(super) fn rank(&mut self, game: &G, state: &G::State, legal: &[G::Action], outlook: Outlook) {
        self.shortlist(game, state, legal, outlook.seed);
        self.lookahead.begin();
        self.judge_those(game, state, false, outlook);
        let Some(end_of_turn) = game.end_of_turn().filter(|_| !game.is_follow_up(state)) else {
            self.judge_those(game, state, true, outlook);
            return self.sort();
        };
        let has_urgent = self.candidates.iter().any(|candidate| candidate.is_urgent(game));
        let now = if has_urgent { self.lookahead.judge.worth(game, state, outlook.seat, Stance::Acting) } else { 0.0 };
        if self.candidates.iter().any(|candidate| candidate.is_urgent(game) && candidate.worth > now) {
            self.candidates.retain(|candidate| candidate.is_urgent(game));
            return self.sort();
        }
        self.judge_those(game, state, true, outlook);
        let rest = self.lookahead.judge.worth(game, state, outlook.seat, Stance::AtRest);
        self.candidates.insert(0, Candidate { action: end_of_turn, worth: rest });
        self.sort();
        self.weigh_stopping(game, state, [now, self.lookahead.judge.worth_of_last(true)], end_of_turn, outlook);
    }

    /// The network is least sure between an action and none: what a turn still promises makes any action look good, and a
    /// card that can be played later looks as good in the hand. So there the game's own estimate has more say.
    fn weigh_stopping(
        &mut self,
        game: &G,
        state: &G::State,
        [now, idle]: [f64; 2],
        end_of_turn: G::Action,
        outlook: Outlook,
    ) {
        let outlook = Outlook { stance: Stance::Wary, ..outlook };
        let is_of_use =
            |lookahead: &mut Lookahead<G>, action| lookahead.worth_after(game, state, action, outlook) > idle;
        while let Some(best) = self.candidates.first().filter(|best| best.is_urgent(game))
            && best.worth <= now
            && !is_of_use(&mut self.lookahead, best.action)
        {
            self.candidates.remove(0);
        }
        if self.candidates[0].action == end_of_turn
            && let Some(place) = (1..self.candidates.len()).find(|&place| {
                self.candidates[place].is_urgent(game) && is_of_use(&mut self.lookahead, self.candidates[place].action)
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
        match game.end_of_turn() {
            _ if self.candidates.len() < 2 => {}
            None if self.reach.turns > 0 => self.weigh_replies(game, state, outlook),
            Some(end_of_turn) if !game.is_follow_up(state) => {
                self.weigh_endings(game, state, end_of_turn, outlook, rng)
            }
            _ => {}
        }
        Ok(outlook)
    }

    /// Its choice, and then the other actions that it would think of, the best first.
    pub fn ranked(&mut self, game: &G, view: &G::View<'_>, legal: &[G::Action], rng: &mut BotRng) -> Vec<G::Action> {
        let choice = self.choose(game, view, legal, rng).unwrap_or(legal[0]);
        let state = game.sample(view, rng);
        self.rank(game, &state, legal, outlook_of(game, &state, rng));
        let end_of_turn = game.end_of_turn().filter(|end| legal.contains(end));
        let others = self.candidates.iter().map(|candidate| candidate.action).filter(|&it| Some(it) != end_of_turn);
        std::iter::once(choice).chain(others.chain(end_of_turn).filter(|&other| other != choice)).collect()
    }

    /// Of the leading candidates of one kind, puts first the one after which the turn ends best.
    fn weigh_endings(
        &mut self,
        game: &G,
        state: &G::State,
        end_of_turn: G::Action,
        outlook: Outlook,
        rng: &mut BotRng,
    ) {
        let can_wait = game.can_wait(self.candidates[0].action);
        let is_alike =
            |next: &&Candidate<G::Action>| next.action != end_of_turn && game.can_wait(next.action) == can_wait;
        let count = self.candidates.iter().take(self.reach.finalists as usize).take_while(is_alike).count();
        if count < 2 || self.reach.plays_out < if can_wait { PlaysOut::Attacks } else { PlaysOut::All } {
            return;
        }
        let (mut best, judge) = (0, &mut self.lookahead.judge);
        for place in 0..count {
            let Candidate { action, worth } = self.candidates[place];
            let tried = self.finisher.worth_after(game, (state, action), judge, outlook, rng);
            self.candidates[place].worth += tried.map_or(0.0, |tried| TRUST_IN_A_TRY * (tried - worth));
            best = if self.candidates[place].worth > self.candidates[best].worth { place } else { best };
        }
        self.candidates[..=best].rotate_right(1);
    }

    fn weigh_replies(&mut self, game: &G, state: &G::State, outlook: Outlook) {
        self.candidates.truncate(self.reach.finalists as usize);
        for candidate in &mut self.candidates {
            let further = Outlook { turns: self.reach.turns, ..outlook };
            candidate.worth = self.lookahead.worth_after(game, state, candidate.action, further);
        }
        self.sort();
    }

    /// The best of the ranked candidates that is safe, or what should come before it. If none is safe, any way out.
    /// It is left first among the candidates.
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
            self.candidates.truncate(1);
            self.candidates[0].action = way_out.unwrap_or(self.candidates[0].action);
            return self.candidates[0];
        };
        self.candidates.drain(..safe);
        let best = self.candidates[0];
        // The check for safety has left the state after the action in `trial`.
        let spoils = |after: &G::State| game.strength_in_reserve(after) < game.strength_in_reserve(state);
        if best.is_urgent(game) && !game.is_follow_up(state) && self.trial.as_ref().is_some_and(spoils) {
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
    Outlook { seat, seed: rng.pick(u32::MAX as usize) as u64, stance: Stance::Acting, turns: 0, asked: 0 }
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
