//! How good a position is: the race to each base's win, the figures on the table, and the best fight on offer.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::combat::{Fighter, ways};
use super::geometry::{Disc, Point, TOUCH};
use super::race::moves_over;
use super::state::{State, TEAM};
use super::{Action, Skirmish};
use crate::engine::{Evaluate, MAX_SEATS, Seat};
use crate::games::bits::Bits;

/// The numbers that the greedy bot judges Skirmish by. `bots/greedy.toml` explains each.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weights {
    pub(super) goal: f32,
    pub(super) horizon: f32,
    pub(super) fight_turns: f32,
    pub(super) setback: f32,
    pub(super) figure: f32,
    pub(super) peril: f32,
    pub(super) siege: f32,
    pub(super) threat: f32,
    pub(super) chance: f32,
    pub(super) pursuit: f32,
    pub(super) advance: f32,
    pub(super) impatience: f32,
}

/// The worth of a player's last figure, in multiples of `peril`.
const LAST_FIGURE: f32 = 2.0;

#[derive(Clone, Copy)]
struct Soldier {
    figure: u8,
    disc: Disc,
    fighter: Fighter,
    /// What its side loses with it.
    worth: f32,
    /// What its side gains, beyond the victim's worth, when it knocks one out.
    bounty: f32,
}

#[derive(Default)]
struct Army {
    soldiers: ArrayVec<Soldier, TEAM>,
    /// All but its fights.
    standing: f32,
    intruders: u64,
    /// For each of them.
    intruder_bounty: f32,
    /// The gain of its best fight, less for one that is out of reach.
    best_fight: f32,
}

impl Skirmish {
    #[inline]
    fn muster(&self, state: &State, seat: usize, weights: &Weights, army: &mut Army) {
        let race = self.race(state, seat, weights);
        let pressure = |turns: f32| weights.goal / (turns.max(0.0) + weights.horizon);
        let now = pressure(race.turns);
        let (setback, bounty) =
            (now - pressure(race.turns + weights.setback), pressure(race.turns - race.saving) - now);
        let count = state.own(seat).count_ones().max(1) as f32;
        let loss =
            weights.figure + weights.peril * if count > 1.0 { 1.0 / (count * (count - 1.0)) } else { LAST_FIGURE };
        let (mut nearest_base, mut spread) = ([f32::INFINITY; MAX_SEATS], 0.0);
        for figure in state.own(seat).ones() {
            let (disc, among) = (state.disc(figure), |set: u64| f32::from(set >> figure & 1 == 1));
            let (worth, bounty) = (loss + setback * among(race.runners), bounty * among(race.hunters));
            army.soldiers.push(Soldier { figure, disc, fighter: self.fighter(state, figure), worth, bounty });
            spread += disc.centre.distance(Point::CENTRE) / disc.stride() as f32;
            for rival in state.rivals(seat) {
                let gap = self.rules.homes[rival].base.distance(disc.centre) - (disc.radius + TOUCH) as f32;
                nearest_base[rival] = nearest_base[rival].min(moves_over(gap, disc));
            }
        }
        // A figure on a base stops its owner from redeploying, which counts for more the more they have out.
        let siege =
            |rival: usize| (0.5 + state.off_table(rival).count_ones() as f32) / (1.0 + 2.0 * nearest_base[rival]);
        let siege = state.rivals(seat).map(siege).fold(0.0, f32::max);
        army.standing =
            now + weights.figure * count - weights.peril / count + weights.siege * siege - weights.advance * spread;
        (army.intruders, army.intruder_bounty) = (race.intruders, bounty);
    }

    /// The evaluation for `seat`.
    #[inline]
    pub(super) fn outlook(&self, state: &State, seat: usize, weights: &Weights) -> f32 {
        let mut armies: [Army; MAX_SEATS] = Default::default();
        state.playing.ones().for_each(|each| self.muster(state, each.into(), weights, &mut armies[usize::from(each)]));
        let mut nearest = f32::INFINITY;
        for later in 1..self.rules.players {
            let (earlier, rest) = armies.split_at_mut(later);
            for (index, army) in earlier.iter_mut().enumerate() {
                let apart = face(army, &mut rest[0], weights);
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

/// Notes each side's best fight against the other, and returns how many moves apart they are.
#[inline]
fn face(a: &mut Army, b: &mut Army, weights: &Weights) -> f32 {
    let mut nearest = f32::INFINITY;
    for own in &a.soldiers {
        for other in &b.soldiers {
            let [wins, ties, losses] = ways(own.fighter, other.fighter).map(f32::from);
            let prize = |victor: &Soldier, army: &Army, victim: &Soldier| {
                victim.worth
                    + victor.bounty
                    + army.intruder_bounty * f32::from(army.intruders >> victim.figure & 1 == 1)
            };
            let gain = ((wins + ties) * prize(own, a, other) - (losses + ties) * prize(other, b, own)) / 9.0;
            let (attacker, defender) = if gain > 0.0 { (own, other) } else { (other, own) };
            let distance = own.disc.centre.distance(other.disc.centre);
            let beyond = (distance - attacker.disc.reach(defender.disc) as f32) / attacker.disc.stride() as f32;
            let worth = gain.abs() * if beyond <= 0.0 { 1.0 } else { weights.pursuit / (1.0 + beyond) };
            let best = if gain > 0.0 { &mut a.best_fight } else { &mut b.best_fight };
            *best = best.max(worth);
            nearest = nearest.min(beyond.max(0.0));
        }
    }
    nearest
}

impl Evaluate for Skirmish {
    type Weights = Weights;

    fn evaluate(&self, state: &State, seat: Seat, weights: &Weights) -> f32 {
        self.prospect(state, seat.index(), weights)
    }

    fn is_follow_up(&self, state: &State) -> bool {
        state.phase == super::state::Phase::Fights
    }

    fn appraise(&self, state: &State, actions: &[Action], weights: &Weights, gains: &mut [Option<f32>]) {
        let before = self.prospect(state, state.active(), weights);
        for (gain, &action) in gains.iter_mut().zip(actions) {
            *gain = Some(self.prospect_after(state, action, weights) - before);
        }
    }
}
