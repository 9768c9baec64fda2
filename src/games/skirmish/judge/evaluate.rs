//! How good a position is: the race to each base's win, the figures on the table, and the best fight on offer.

use wide::f32x4;

use super::race::moves_over;
use super::weights::Weights;
use crate::engine::MAX_SEATS;
use crate::games::bits::{Bits, size};
use crate::games::skirmish::geometry::{CARD_DIAGONAL, Point, TOUCH};
use crate::games::skirmish::rules::Skirmish;
use crate::games::skirmish::state::{State, TEAM};

/// The worth of a player's last figure, in multiples of `peril`.
const LAST_FIGURE: f32 = 2.0;

/// One number for each of an army's figures, in groups of four that are worked on at once.
type Column = [f32; TEAM.next_multiple_of(LANES)];

const LANES: usize = 4;

#[inline(always)]
fn lanes(column: &Column, group: usize) -> f32x4 {
    column.as_chunks::<LANES>().0[group].into()
}

#[derive(Default)]
struct Army {
    count: usize,
    x: Column,
    y: Column,
    radius: Column,
    /// The moves that a unit of length takes.
    pace: Column,
    /// Combat plus each of the three draws.
    totals: [Column; 3],
    /// What its side loses with it.
    worth: Column,
    /// What its side gains, beyond the victim's worth, when it knocks one out.
    bounty: Column,
    figures: [u8; TEAM],
    /// All but its fights.
    standing: f32,
    intruders: u64,
    /// For each of them.
    intruder_bounty: f32,
    /// The gain of its best fight, less for one that is out of reach.
    best_fight: f32,
}

impl Army {
    /// What `hunters` gain by knocking out each of this army's figures.
    #[inline(always)]
    fn prizes_for(&self, hunters: &Self) -> Column {
        let mut prizes = self.worth;
        if hunters.intruders != 0 {
            for (prize, figure) in prizes.iter_mut().zip(self.figures) {
                *prize += hunters.intruder_bounty * f32::from(hunters.intruders >> figure & 1 == 1);
            }
        }
        prizes
    }
}

impl Skirmish {
    #[inline]
    fn muster(&self, state: &State, seat: usize, weights: &Weights, army: &mut Army) {
        let race = self.race(state, seat, weights);
        let pressure = |turns: f32| weights.goal / (turns.max(0.0) + weights.horizon);
        let now = pressure(race.turns);
        let (setback, bounty) =
            (now - pressure(race.turns + weights.setback), pressure(race.turns - race.saving) - now);
        army.count = size(state.own(seat) >> (seat * TEAM) & 0xffff) as usize;
        let count = army.count.max(1) as f32;
        let loss =
            weights.figure + weights.peril * if count > 1.0 { 1.0 / (count * (count - 1.0)) } else { LAST_FIGURE };
        let (mut nearest_base, mut spread) = ([f32::INFINITY; MAX_SEATS], 0.0);
        for (index, figure) in (0..TEAM).zip(state.own(seat).ones()) {
            let (disc, among) = (state.disc(figure), |set: u64| f32::from(set >> figure & 1 == 1));
            let (fighter, pace) = (self.fighter(state, figure), 1.0 / disc.stride() as f32);
            (army.x[index], army.y[index]) = (disc.centre.x as f32, disc.centre.y as f32);
            (army.figures[index], army.radius[index], army.pace[index]) = (figure, disc.radius as f32, pace);
            (army.worth[index], army.bounty[index]) =
                (loss + setback * among(race.runners), bounty * among(race.hunters));
            for (totals, draw) in army.totals.iter_mut().zip(fighter.draws) {
                totals[index] = f32::from(fighter.combat + draw);
            }
            spread += disc.centre.distance(Point::CENTRE) * pace;
            for rival in state.rivals(seat) {
                let gap = self.rules.homes[rival].base.distance(disc.centre) - (disc.radius + TOUCH) as f32;
                nearest_base[rival] = lesser(nearest_base[rival], moves_over(gap, disc));
            }
        }
        // A figure on a base stops its owner from redeploying, which counts for more the more they have out.
        let siege = |rival: usize| {
            (0.5 + size(state.off_table(rival) >> (rival * TEAM) & 0xffff) as f32) / (1.0 + 2.0 * nearest_base[rival])
        };
        let siege = state.rivals(seat).map(siege).fold(0.0, f32::max);
        army.standing =
            now + weights.figure * count - weights.peril / count + weights.siege * siege - weights.advance * spread;
        (army.intruders, army.intruder_bounty) = (race.intruders, bounty);
    }

    /// The evaluation for `seat`.
    #[inline]
    pub(crate) fn outlook(&self, state: &State, seat: usize, weights: &Weights) -> f32 {
        let mut armies: [Army; MAX_SEATS] = Default::default();
        state.playing.ones().for_each(|each| self.muster(state, each.into(), weights, &mut armies[usize::from(each)]));
        let mut nearest = f32::INFINITY;
        for later in 1..self.rules.players {
            let (earlier, rest) = armies.split_at_mut(later);
            for (index, army) in earlier.iter_mut().enumerate() {
                let apart = confront(army, &mut rest[0], weights);
                nearest = if seat == index || seat == later { nearest.min(apart) } else { nearest };
            }
        }
        let score = |each: usize| {
            armies[each].standing
                + armies[each].best_fight * if each == state.active() { weights.threat } else { weights.chance }
        };
        let (mut sum, mut best, mut rivals) = (0.0, f32::NEG_INFINITY, 0.0);
        for rival in state.rivals(seat).map(score) {
            (sum, best, rivals) = (sum + rival, best.max(rival), rivals + 1.0);
        }
        // Two careful players could stand off for ever, so a long peace grows costly, and more so at a distance.
        let peace = f32::from(state.turn - state.last_fight) / self.rules.players as f32;
        let restlessness = weights.impatience * peace * peace * (1.0 + nearest.min(10.0));
        score(seat) - 0.5 * (best + sum / rivals) - restlessness
    }
}

/// In how many of the nine pairs of draws each side knocks the other out: `ways`, for four fights at once.
#[inline(always)]
pub(crate) fn knock_outs(own: [f32x4; 3], other: [f32x4; 3]) -> (f32x4, f32x4) {
    let (mut knocks_out, mut falls) = (f32x4::ZERO, f32x4::ZERO);
    for mine in own {
        for theirs in other {
            knocks_out += mine.simd_ge(theirs) & f32x4::ONE;
            falls += mine.simd_le(theirs) & f32x4::ONE;
        }
    }
    (knocks_out, falls)
}

/// `Disc::reach`, for four pairs of radii at once.
#[inline(always)]
pub(crate) fn reaches(a: f32x4, b: f32x4, mover: f32x4) -> f32x4 {
    a + b + mover + mover + CARD_DIAGONAL as f32
}

/// Notes each side's best fight against the other, and returns how many moves apart they are.
#[inline]
fn confront(a: &mut Army, b: &mut Army, weights: &Weights) -> f32 {
    let (a_prizes, b_prizes) = (a.prizes_for(b), b.prizes_for(a));
    let (mut a_best, mut b_best, mut nearest) = (f32x4::ZERO, f32x4::ZERO, f32x4::splat(f32::INFINITY));
    for group in 0..b.count.div_ceil(LANES) {
        let other = |column: &Column| lanes(column, group);
        let is_real = f32x4::from([0.0, 1.0, 2.0, 3.0]).simd_lt(f32x4::splat((b.count - group * LANES) as f32));
        for index in 0..a.count.min(TEAM) {
            let own = |column: &Column| f32x4::splat(column[index]);
            let (knocks_out, falls) = knock_outs(a.totals.each_ref().map(own), b.totals.each_ref().map(other));
            let (prize, risk) = (other(&b_prizes) + own(&a.bounty), own(&a_prizes) + other(&b.bounty));
            let gain = ((knocks_out * prize - falls * risk) * (1.0 / 9.0)) & is_real;
            let attacks = gain.simd_gt(f32x4::ZERO);
            let (x, y) = (own(&a.x) - other(&b.x), own(&a.y) - other(&b.y));
            let radius = attacks.select(own(&a.radius), other(&b.radius));
            let reach = reaches(own(&a.radius), other(&b.radius), radius);
            let beyond = ((x * x + y * y).sqrt() - reach) * attacks.select(own(&a.pace), other(&b.pace));
            let beyond = beyond.fast_max(f32x4::ZERO);
            let worth = gain * beyond.simd_gt(f32x4::ZERO).select(weights.pursuit / (1.0 + beyond), f32x4::ONE);
            (a_best, b_best) = (a_best.fast_max(worth), b_best.fast_max(-worth));
            nearest = is_real.select(nearest.fast_min(beyond), nearest);
        }
    }
    for (army, best) in [(a, a_best), (b, b_best)] {
        army.best_fight = -(-best).to_array().into_iter().fold(-army.best_fight, lesser);
    }
    nearest.to_array().into_iter().fold(f32::INFINITY, lesser)
}

/// `f32::min`, without its care for NaN.
#[inline(always)]
fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}
