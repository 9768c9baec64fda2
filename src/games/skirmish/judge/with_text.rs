//! The worth of an action in a game with text, found by playing it with every fall of the cards, coins and dice.

use arrayvec::ArrayVec;

use super::weights::Weights;
use crate::engine::{Chance, FallCounter, Stream};
use crate::games::skirmish::rules::{Deed, Play, Skirmish};
use crate::games::skirmish::state::{Action, Phase, State};

/// Luck is followed until the chance of a branch is below one in so many. Any more of it falls in the middle.
const FINEST: u32 = 36;
/// How many decisions within one action are looked into.
const DEPTH: u8 = 2;

struct EveryFall {
    counter: FallCounter,
    /// One over the chance of getting to where this began.
    rarity: u32,
}

impl Chance for EveryFall {
    fn below(&mut self, _: Stream, bound: u32) -> u32 {
        self.counter.roll(bound, self.counter.ways() * self.rarity < FINEST).unwrap_or(bound / 2)
    }
}

/// Whose view a worth is from, and how far the search has gone.
#[derive(Clone, Copy)]
pub(super) struct Look<'a> {
    seat: usize,
    weights: &'a Weights,
    depth: u8,
    rarity: u32,
    /// The worth of a state in which nothing is pending.
    settled: fn(&Skirmish, &State, usize, &Weights) -> f32,
}

impl<'a> Look<'a> {
    pub fn new(seat: usize, weights: &'a Weights, settled: fn(&Skirmish, &State, usize, &Weights) -> f32) -> Self {
        Self { seat, weights, depth: 0, rarity: 1, settled }
    }
}

impl Skirmish {
    /// Each player is taken to answer text as suits them, from the first few answers, and to take several fights in
    /// their order.
    pub(super) fn prospect_with_text(&self, state: &State, look: Look) -> f32 {
        let mut answers = ArrayVec::<Action, 4>::new();
        match (self.scene(state).filter(|_| state.outcome.is_none() && look.depth < DEPTH), state.phase) {
            (Some(scene), Phase::Choice) => scene.each_answer(|answer| _ = answers.try_push(answer)),
            (Some(_), Phase::Fights) => {
                answers.extend(state.fights().take(1).map(|[figure, enemy]| Action::Fight { figure, enemy }))
            }
            _ => {}
        }
        let worths =
            answers.into_iter().map(|answer| self.mean_after(state, answer, Look { depth: look.depth + 1, ..look }));
        let best = worths.reduce(if state.active() == look.seat { f32::max } else { f32::min });
        best.unwrap_or_else(|| (look.settled)(self, state, look.seat, look.weights))
    }

    #[inline(never)]
    pub(super) fn mean_after(&self, state: &State, action: Action, look: Look) -> f32 {
        let deed = self.witness(state, action).map_or(Deed::Listed(action), |it| Deed::Move(it.leader, it.to));
        let (mut fall, mut mean) = (EveryFall { counter: FallCounter::default(), rarity: look.rarity }, 0.0);
        loop {
            let mut next = state.clone();
            Play { game: self, state: &mut next, log: &mut () }.act_with_text(deed, &mut fall);
            let ways = fall.counter.ways();
            mean += self.prospect_with_text(&next, Look { rarity: look.rarity * ways, ..look }) / ways as f32;
            if !fall.counter.advance() {
                return mean;
            }
        }
    }
}
