//! The worth of an action, with its fights taken at their exact odds and never rolled.

use super::weights::Weights;
use super::with_text::Look;
use crate::engine::{Seat, WIN};
use crate::games::skirmish::cards::{RESULTS, ways};
use crate::games::skirmish::rules::{Destinations, Play, Skirmish, alone};
use crate::games::skirmish::state::{Action, Phase, State, leader};

/// The worth of a win. It is beyond any position, but a fight for it is still weighed against the chance of losing.
const VICTORY: f32 = 12.0;

/// The last fight that one figure's move has started, with the prospect after each result in which that figure falls.
/// Those are the same from wherever it attacks.
#[derive(Default)]
pub(super) struct LastFight {
    figures: [u8; 2],
    prospects: [Option<f32>; 3],
}

/// For a seat that is out, or a game that is over.
#[inline]
pub(super) fn final_worth(state: &State, seat: usize) -> Option<f32> {
    match state.outcome.map(|outcome| outcome.payoff(Seat::new(seat))) {
        Some(0) => Some(-VICTORY),
        Some(WIN) => Some(VICTORY),
        Some(_) => Some(0.0),
        None => (state.playing >> seat & 1 == 0).then_some(-VICTORY),
    }
}

#[inline]
fn next_fight(state: &State) -> Option<[u8; 2]> {
    if state.phase == Phase::Fights && state.outcome.is_none() { state.fights().next() } else { None }
}

impl Skirmish {
    /// The evaluation of any state, ended or in the middle of its fights.
    #[inline]
    pub(crate) fn prospect(&self, state: &State, seat: usize, weights: &Weights) -> f32 {
        match state.extras {
            Some(_) => self.prospect_with_text(state, Look::new(seat, weights, Self::settled_prospect)),
            None if state.phase == Phase::Fights => self.prospect_in(&mut state.clone(), seat, weights),
            None => self.settled_prospect(state, seat, weights),
        }
    }

    #[inline]
    fn settled_prospect(&self, state: &State, seat: usize, weights: &Weights) -> f32 {
        final_worth(state, seat).unwrap_or_else(|| self.outlook(state, seat, weights))
    }

    /// This and the like below are for a game without text. They leave the state as it was.
    #[inline]
    fn prospect_in(&self, state: &mut State, seat: usize, weights: &Weights) -> f32 {
        match next_fight(state).filter(|_| state.playing >> seat & 1 == 1) {
            Some(figures) => self.prospect_of_fight(state, figures, seat, weights, &mut [None; 3]),
            None => self.settled_prospect(state, seat, weights),
        }
    }

    fn prospect_of_fight(
        &self,
        state: &mut State,
        figures: [u8; 2],
        seat: usize,
        weights: &Weights,
        known: &mut [Option<f32>; 3],
    ) -> f32 {
        let odds = ways(self.fighter(state, figures[0]), self.fighter(state, figures[1]));
        let (before, mut sum) = (state.bookmark(state.moved_leader), 0.0);
        for ((result, ways), known) in RESULTS.into_iter().zip(odds).zip(known).filter(|((_, ways), _)| *ways > 0) {
            let prospect = known.get_or_insert_with(|| {
                Play { game: self, state, log: &mut () }.settle(figures, result);
                let prospect = self.prospect_in(state, seat, weights);
                state.rewind_fights(&before);
                prospect
            });
            sum += f32::from(ways) * *prospect;
        }
        sum / 9.0
    }

    /// The action is legal.
    pub(crate) fn prospect_after(&self, state: &State, action: Action, seat: usize, weights: &Weights) -> f32 {
        match action {
            Action::Place { terrain, site } => self.liking(state, terrain, site),
            _ if state.extras.is_some() => {
                self.mean_after(state, action, Look::new(seat, weights, Self::settled_prospect))
            }
            _ => self.prospect_after_in(&mut state.clone(), action, seat, weights, &mut LastFight::default()),
        }
    }

    /// The first figure of the card that an action puts somewhere, and where to.
    #[inline(always)]
    pub(super) fn destinations(&self, state: &State, action: Action) -> (u8, Destinations) {
        match action {
            Action::Move { figure, aim } => alone(figure, self.destination(state, figure, aim)),
            Action::Deploy { card, site } | Action::Redeploy { card, site } => {
                (leader(state.active(), card), self.arrival(state, card, site).unwrap_or_default())
            }
            _ => self.squad_move(state, action).map_or_else(Default::default, |witness| (witness.leader, witness.to)),
        }
    }

    /// Plays an action as far as its first fight.
    #[inline]
    pub(super) fn begin(&self, state: &mut State, action: Action, (leader, to): &(u8, Destinations)) {
        let mut play = Play { game: self, state, log: &mut () };
        match action {
            Action::Move { .. } | Action::March { .. } | Action::Gang { .. } => play.shift(*leader, to),
            _ => play.act_without_moving(action),
        }
    }

    /// The action places no terrain. `last` is of this state and seat.
    #[inline(never)]
    pub(super) fn prospect_after_in(
        &self,
        state: &mut State,
        action: Action,
        seat: usize,
        weights: &Weights,
        last: &mut LastFight,
    ) -> f32 {
        if let Action::Fight { figure, enemy } = action {
            return self.prospect_of_fight(state, [figure, enemy], seat, weights, &mut [None; 3]);
        }
        let destinations = self.destinations(state, action);
        let before = state.bookmark(destinations.0);
        self.begin(state, action, &destinations);
        let prospect = match (action, next_fight(state)) {
            (Action::Move { .. }, Some(figures)) if state.playing >> seat & 1 == 1 => {
                let [_, tie, loss] = if last.figures == figures { last.prospects } else { [None; 3] };
                *last = LastFight { figures, prospects: [None, tie, loss] };
                self.prospect_of_fight(state, figures, seat, weights, &mut last.prospects)
            }
            _ => self.prospect_in(state, seat, weights),
        };
        state.rewind(&before);
        prospect
    }
}
