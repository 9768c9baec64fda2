//! The worth of an action, with its fights taken at their exact odds and never rolled.

use super::weights::Weights;
use super::with_text::Look;
use crate::engine::{Seat, WIN};
use crate::games::skirmish::cards::{Goal, RESULTS, Terrain, ways};
use crate::games::skirmish::geometry::{CARD_LENGTH, Point};
use crate::games::skirmish::rules::{Play, Skirmish};
use crate::games::skirmish::state::{Action, Phase, SQUAD, State};

/// The worth of a win. It is beyond any position, but a fight for it is still weighed against the chance of losing.
const VICTORY: f32 = 12.0;

impl Skirmish {
    /// The evaluation of any state, ended or in the middle of its fights.
    #[inline]
    pub(crate) fn prospect(&self, state: &State, seat: usize, weights: &Weights) -> f32 {
        match state.extras {
            Some(_) => self.prospect_with_text(state, Look::new(seat, weights, Self::plain_prospect)),
            None => self.plain_prospect(state, seat, weights),
        }
    }

    #[inline]
    fn plain_prospect(&self, state: &State, seat: usize, weights: &Weights) -> f32 {
        match state.outcome {
            Some(outcome) => match outcome.payoff(Seat::new(seat)) {
                0 => -VICTORY,
                WIN => VICTORY,
                _ => 0.0,
            },
            None if state.playing >> seat & 1 == 0 => -VICTORY,
            None => match state.fights().next().filter(|_| state.phase == Phase::Fights && state.extras.is_none()) {
                Some(figures) => self.prospect_of_fight(state, figures, seat, weights),
                None => self.outlook(state, seat, weights),
            },
        }
    }

    fn prospect_of_fight(&self, state: &State, figures: [u8; 2], seat: usize, weights: &Weights) -> f32 {
        let odds = ways(self.fighter(state, figures[0]), self.fighter(state, figures[1]));
        let branch = |(result, ways): (_, u8)| {
            let mut state = state.clone();
            Play { game: self, state: &mut state, log: &mut () }.settle(figures, result);
            f32::from(ways) * self.prospect(&state, seat, weights)
        };
        RESULTS.into_iter().zip(odds).filter(|(_, ways)| *ways > 0).map(branch).sum::<f32>() / 9.0
    }

    /// The action is legal.
    #[inline]
    pub(crate) fn prospect_after(&self, state: &State, action: Action, seat: usize, weights: &Weights) -> f32 {
        if state.extras.is_some() && state.phase != Phase::Terrain {
            return self.mean_after(state, action, Look::new(seat, weights, Self::plain_prospect));
        }
        let mut next = state.clone();
        let mut play = Play { game: self, state: &mut next, log: &mut () };
        match action {
            Action::Place { terrain, site } => return self.liking(state, terrain, site),
            Action::Fight { figure, enemy } => return self.prospect_of_fight(state, [figure, enemy], seat, weights),
            Action::Move { figure, aim } => {
                let (member, mut to) = (usize::from(figure) % SQUAD, [None; SQUAD]);
                to[member] = self.destination(state, figure, aim);
                play.shift(figure - member as u8, &to);
            }
            Action::March { .. } | Action::Gang { .. } => {
                self.squad_move(state, action).into_iter().for_each(|witness| play.shift(witness.leader, &witness.to));
            }
            _ => play.act_without_moving(action),
        }
        self.prospect(&next, seat, weights)
    }

    /// Where a seat expects its figures to stand.
    fn station(&self, state: &State, seat: usize) -> Point {
        let base = |seat: usize| self.rules.homes[seat].base.centre;
        match self.team(state, seat).goal {
            Goal::Nothing | Goal::Text | Goal::Hold { .. } | Goal::KnockOut(_) | Goal::WinWithEach => Point::CENTRE,
            Goal::Reach { .. } => base((seat + self.rules.players / 2) % self.rules.players),
            Goal::Flags | Goal::Redeploy(_) | Goal::Survive(_) => base(seat),
        }
    }

    /// Flags go first and near home, cover where the player will stand, and the rest where the rivals will.
    fn liking(&self, state: &State, terrain: Terrain, site: u8) -> f32 {
        let (seat, home) = (state.active(), &self.rules.homes[state.active()]);
        let place = self.terrain_sites(state).place(site);
        let nearness = |point: Point| 1.0 / (1.0 + place.distance(point) / CARD_LENGTH as f32);
        let (own, at_home) = (nearness(self.station(state, seat)), nearness(home.base.centre));
        let rivals = state.rivals(seat).map(|rival| nearness(self.station(state, rival))).fold(0.0, f32::max);
        match terrain {
            Terrain::Flag => 2.0 + at_home,
            Terrain::Cover => own + 0.5 * at_home,
            Terrain::Wall | Terrain::Hazard => rivals - own - 0.1 * at_home,
        }
    }
}
