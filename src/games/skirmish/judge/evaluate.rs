//! How good a position is: the race to each base's win, the figures on the table, and the best fight on offer.

use arrayvec::ArrayVec;

use super::army::{Army, Terms, cell};
use super::race::{Race, moves_over};
use super::weights::Weights;
use crate::engine::{MAX_SEATS, with_best_instructions};
use crate::games::bits::Bits;
use crate::games::skirmish::geometry::{Disc, Point, TOUCH, greater, lesser};
use crate::games::skirmish::rules::Skirmish;
use crate::games::skirmish::state::{State, TEAM};

/// The worth of a player's last figure, in multiples of `peril`.
const LAST_FIGURE: f32 = 2.0;

/// What a race to a base's win is worth.
#[derive(Clone, Copy)]
pub(super) struct Stakes {
    pub now: f32,
    /// For the loss of a runner.
    pub setback: f32,
    /// For a fight that brings the win nearer.
    pub bounty: f32,
}

impl Weights {
    #[inline(always)]
    pub(super) fn stakes(&self, turns: f32, saving: f32) -> Stakes {
        let pressure = |turns: f32| self.goal / (greater(turns, 0.0) + self.horizon);
        let now = pressure(turns);
        Stakes { now, setback: now - pressure(turns + self.setback), bounty: pressure(turns - saving) - now }
    }

    /// Of one figure out of so many.
    #[inline(always)]
    pub(super) fn loss(&self, count: f32) -> f32 {
        self.figure + self.peril * if count > 1.0 { 1.0 / (count * (count - 1.0)) } else { LAST_FIGURE }
    }

    #[inline(always)]
    pub(super) fn standing(&self, race: f32, count: f32, siege: f32, spread: f32) -> f32 {
        race + self.figure * count - self.peril / count + self.siege * siege - self.advance * spread
    }

    #[inline(always)]
    pub(super) fn score(&self, standing: f32, best_fight: f32, is_active: bool) -> f32 {
        standing + best_fight * if is_active { self.threat } else { self.chance }
    }

    /// Two careful players could stand off for ever, so a long peace grows costly, and more so at a distance.
    #[inline(always)]
    pub(super) fn restlessness(&self, peace: f32, nearest: f32) -> f32 {
        self.impatience * peace * peace * (1.0 + lesser(nearest, 10.0))
    }
}

/// A figure on a base stops its owner from redeploying, which counts for more the more they have out.
#[inline(always)]
pub(super) fn siege(off_table: f32, moves: f32) -> f32 {
    (0.5 + off_table) / (1.0 + 2.0 * moves)
}

#[inline(always)]
pub(super) fn moves_to_touch(distance: f32, figure: Disc) -> f32 {
    moves_over(distance - (figure.radius + TOUCH) as f32, figure)
}

impl Skirmish {
    #[inline(always)]
    pub(super) fn muster(&self, state: &State, seat: usize, race: &Race, weights: &Weights, army: &mut Army) {
        let Stakes { now, setback, bounty } = weights.stakes(race.turns, race.saving);
        army.count = state.own(seat).count_ones() as usize;
        let count = army.count.max(1) as f32;
        let (loss, mut spread) = (weights.loss(count), 0.0);
        for (index, figure) in (0..TEAM).zip(state.own(seat).ones()) {
            let (disc, among) = (state.disc(figure), |set: u64| f32::from(set >> figure & 1 == 1));
            let (fighter, pace) = (self.fighter(state, figure), 1.0 / disc.stride() as f32);
            army.figures[index] = figure;
            (*cell(&mut army.x, index), *cell(&mut army.y, index)) = (disc.centre.x as f32, disc.centre.y as f32);
            (*cell(&mut army.radius, index), *cell(&mut army.pace, index)) = (disc.radius as f32, pace);
            *cell(&mut army.worth, index) = loss + setback * among(race.runners);
            *cell(&mut army.bounty, index) = bounty * among(race.hunters);
            for (totals, draw) in army.totals.iter_mut().zip(fighter.draws) {
                *cell(totals, index) = f32::from(fighter.combat + draw);
            }
            spread += disc.centre.distance(Point::CENTRE) * pace;
        }
        let mut best_siege = 0.0;
        for rival in state.rivals(seat) {
            let (base, mut nearest) = (self.rules.homes[rival].base, f32::INFINITY);
            for disc in state.own(seat).ones().map(|figure| state.disc(figure)) {
                nearest = lesser(nearest, moves_to_touch(base.distance(disc.centre), disc));
            }
            best_siege = greater(best_siege, siege(state.off_table(rival).count_ones() as f32, nearest));
        }
        army.standing = weights.standing(now, count, best_siege, spread);
        (army.intruders, army.intruder_bounty) = (race.intruders, bounty);
    }

    /// The evaluation for `seat`.
    #[inline]
    pub(crate) fn outlook(&self, state: &State, seat: usize, weights: &Weights) -> f32 {
        self.outlook_given(state, seat, &self.races(state, weights), weights)
    }

    #[inline(never)]
    pub(super) fn outlook_given(
        &self,
        state: &State,
        seat: usize,
        races: &[Race; MAX_SEATS],
        weights: &Weights,
    ) -> f32 {
        with_best_instructions(
            #[inline(always)]
            || {
                let (mut two, mut more): ([Army; 2], ArrayVec<Army, MAX_SEATS>);
                let armies = if self.rules.players == 2 {
                    two = [Army::default(), Army::default()];
                    &mut two[..]
                } else {
                    more = (0..self.rules.players).map(|_| Army::default()).collect();
                    &mut more[..]
                };
                for each in state.playing.ones().map(usize::from) {
                    self.muster(state, each, &races[each], weights, &mut armies[each]);
                }
                self.compare(state, seat, armies, weights)
            },
        )
    }

    #[inline(always)]
    fn compare(&self, state: &State, seat: usize, armies: &mut [Army], weights: &Weights) -> f32 {
        let (terms, mut nearest) = (Terms { pursuit: weights.pursuit, starts_even_fights: false }, f32::INFINITY);
        for later in 1..armies.len() {
            let (earlier, rest) = armies.split_at_mut(later);
            for (index, army) in earlier.iter_mut().enumerate() {
                let clash = terms.confront(army, (1 << army.count) - 1, &rest[0]);
                army.best_fight = greater(army.best_fight, clash.own_best);
                rest[0].best_fight = greater(rest[0].best_fight, clash.other_best);
                nearest = if seat == index || seat == later { lesser(nearest, clash.nearest) } else { nearest };
            }
        }
        let score = |each: usize| weights.score(armies[each].standing, armies[each].best_fight, each == state.active());
        let (mut sum, mut best, mut rivals) = (0.0, f32::NEG_INFINITY, 0.0);
        for rival in state.rivals(seat).map(score) {
            (sum, best, rivals) = (sum + rival, greater(best, rival), rivals + 1.0);
        }
        score(seat) - 0.5 * (best + sum / rivals) - weights.restlessness(self.rounds_of_peace(state), nearest)
    }
}
