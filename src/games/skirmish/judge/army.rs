//! An army's figures in columns, and the best fight that two armies offer each other.
//!
//! The loops over lanes have no branches, so that the compiler turns them into vector instructions.

use crate::games::bits::Bits;
use crate::games::skirmish::geometry::{CARD_DIAGONAL, LANES, Lanes, greater, lesser};
use crate::games::skirmish::state::{Figures, TEAM};

const GROUPS: usize = TEAM.div_ceil(LANES);

/// One number for each of an army's figures.
pub(super) type Column = [Lanes; GROUPS];

#[inline(always)]
pub(super) fn cell(column: &mut Column, index: usize) -> &mut f32 {
    &mut column.as_flattened_mut()[index % (GROUPS * LANES)]
}

#[inline(always)]
pub(super) fn at(column: &Column, index: usize) -> f32 {
    column.as_flattened()[index % (GROUPS * LANES)]
}

#[derive(Default)]
pub(super) struct Army {
    pub count: usize,
    pub figures: [u8; TEAM],
    pub x: Column,
    pub y: Column,
    pub radius: Column,
    /// The moves that a unit of length takes.
    pub pace: Column,
    /// Combat plus each of the three draws.
    pub totals: [Column; 3],
    /// What its side loses with it.
    pub worth: Column,
    /// What its side gains, beyond the victim's worth, when it knocks one out.
    pub bounty: Column,
    /// All but its fights.
    pub standing: f32,
    pub intruders: Figures,
    /// For each of them.
    pub intruder_bounty: f32,
    /// The gain of its best fight, less for one that is out of reach.
    pub best_fight: f32,
}

/// One figure of an army.
#[derive(Clone, Copy)]
pub(super) struct Unit {
    pub x: f32,
    pub y: f32,
    pub radius: f32,
    pub pace: f32,
    /// What the other army gains by knocking it out.
    pub prize: f32,
    pub bounty: f32,
}

impl Army {
    /// What `hunters` gain by knocking out each of this army's figures.
    #[inline(always)]
    pub fn prizes_for(&self, hunters: &Self) -> Column {
        let mut prizes = self.worth;
        if hunters.intruders != 0 {
            for (prize, figure) in prizes.as_flattened_mut().iter_mut().zip(self.figures) {
                *prize += hunters.intruder_bounty * f32::from(hunters.intruders >> figure & 1 == 1);
            }
        }
        prizes
    }

    /// Those that have a figure.
    #[inline(always)]
    pub fn groups(&self) -> std::ops::Range<usize> {
        0..self.count.div_ceil(LANES).min(GROUPS)
    }

    #[inline(always)]
    pub fn unit(&self, index: usize, prizes: &Column) -> Unit {
        self.unit_in(index / LANES % GROUPS, index % LANES, prizes)
    }

    #[inline(always)]
    fn unit_in(&self, group: usize, lane: usize, prizes: &Column) -> Unit {
        let (x, y, radius, pace) =
            (self.x[group][lane], self.y[group][lane], self.radius[group][lane], self.pace[group][lane]);
        Unit { x, y, radius, pace, prize: prizes[group][lane], bounty: self.bounty[group][lane] }
    }

    #[inline(always)]
    pub fn totals_of(&self, index: usize) -> [f32; 3] {
        self.totals_in(index / LANES % GROUPS, index % LANES)
    }

    #[inline(always)]
    pub fn totals_in(&self, group: usize, lane: usize) -> [f32; 3] {
        [self.totals[0][group][lane], self.totals[1][group][lane], self.totals[2][group][lane]]
    }
}

/// In how many of the nine pairs of draws each side knocks the other out: `ways`, in floats.
#[inline(always)]
pub(crate) fn knock_outs(own: [f32; 3], other: [f32; 3]) -> [f32; 2] {
    let reaching =
        |total: f32, [a, b, c]: [f32; 3]| i32::from(total >= a) + i32::from(total >= b) + i32::from(total >= c);
    let ways = |[a, b, c]: [f32; 3], other| (reaching(a, other) + reaching(b, other) + reaching(c, other)) as f32;
    [ways(own, other), ways(other, own)]
}

/// `Disc::reach`, from the radii.
#[inline(always)]
pub(crate) fn reach(a: f32, b: f32, mover: f32) -> f32 {
    a + b + mover + mover + CARD_DIAGONAL as f32
}

/// The best fights between two armies, as far as they have been looked at.
#[derive(Clone, Copy)]
pub(super) struct Clash<T> {
    pub own_best: T,
    pub other_best: T,
    /// In moves.
    pub nearest: T,
}

impl Clash<f32> {
    pub const NONE: Self = Self { own_best: 0.0, other_best: 0.0, nearest: f32::INFINITY };

    #[inline(always)]
    pub fn in_each_lane(self) -> Clash<Lanes> {
        Clash { own_best: [self.own_best; _], other_best: [self.other_best; _], nearest: [self.nearest; _] }
    }
}

impl Clash<Lanes> {
    #[inline(always)]
    pub fn note(&mut self, lane: usize, (worth, beyond): (f32, f32)) {
        self.own_best[lane] = greater(self.own_best[lane], worth);
        self.other_best[lane] = greater(self.other_best[lane], -worth);
        self.nearest[lane] = lesser(self.nearest[lane], beyond);
    }
}

/// How two armies are compared.
#[derive(Clone, Copy)]
pub(super) struct Terms {
    pub pursuit: f32,
    /// Whether its own figure is taken to start a fight that gains neither anything. That of the later seat is.
    pub starts_even_fights: bool,
}

impl Terms {
    /// What a fight gains for `own`, less the further off it is, and the moves that it is beyond the attacker's reach.
    #[inline(always)]
    pub fn duel(self, own: Unit, other: Unit, [knocks_out, falls]: [f32; 2]) -> (f32, f32) {
        let gain = (knocks_out * (other.prize + own.bounty) - falls * (own.prize + other.bounty)) * (1.0 / 9.0);
        let attacks = (gain > 0.0) | (self.starts_even_fights & (gain == 0.0));
        let (x, y) = (own.x - other.x, own.y - other.y);
        let reach = reach(own.radius, other.radius, if attacks { own.radius } else { other.radius });
        let beyond = greater(((x * x + y * y).sqrt() - reach) * if attacks { own.pace } else { other.pace }, 0.0);
        let share = self.pursuit / (1.0 + beyond);
        (gain * if beyond > 0.0 { share } else { 1.0 }, beyond)
    }

    /// Of those of `own`'s figures whose indices are in the set, against all of `other`'s.
    #[inline(always)]
    pub fn confront(self, own: &Army, indices: u16, other: &Army) -> Clash<f32> {
        let (own_prizes, other_prizes, mut all) = (own.prizes_for(other), other.prizes_for(own), Clash::NONE);
        for group in other.groups() {
            let mut clash = Clash::NONE.in_each_lane();
            for index in indices.ones().map(usize::from) {
                let (unit, totals) = (own.unit(index, &own_prizes), own.totals_of(index));
                for lane in 0..LANES {
                    let odds = knock_outs(totals, other.totals_in(group, lane));
                    clash.note(lane, self.duel(unit, other.unit_in(group, lane, &other_prizes), odds));
                }
            }
            for lane in 0..(other.count - group * LANES).min(LANES) {
                all.own_best = greater(all.own_best, clash.own_best[lane]);
                all.other_best = greater(all.other_best, clash.other_best[lane]);
                all.nearest = lesser(all.nearest, clash.nearest[lane]);
            }
        }
        all
    }
}
