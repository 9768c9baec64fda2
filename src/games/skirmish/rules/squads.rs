//! Moves of several figures with one card.

use super::matchup::Skirmish;
use super::witness::{Destinations, Witness};
use crate::games::skirmish::geometry::{CARD_LENGTH, Disc, MILLIMETRE, Pose, SLACK, Span, Vector, leg};
use crate::games::skirmish::state::{Action, SQUAD, State, leader};

/// To each side of the line: straight across the card, and to each hand on a slant or with a wheel.
pub(crate) const WAYS: u8 = 10;

/// Between the centres of neighbours in a line.
#[inline]
pub(crate) fn spacing(radius: i32) -> f64 {
    f64::from(2 * radius + MILLIMETRE)
}

/// The pairs of a squad that one edge can touch. The outer pair is first, so that three in line go together.
#[inline]
fn pairs(state: &State, leader: u8) -> impl Iterator<Item = ([u8; 2], Span)> {
    [[0, 2], [0, 1], [1, 2]].into_iter().filter_map(move |members| {
        let [a, b] = members.map(|member| leader + member);
        let is_near = || state.disc(a).centre.is_within(CARD_LENGTH, state.disc(b).centre);
        (state.on_table >> a & state.on_table >> b & 1 == 1 && is_near())
            .then(|| (members, Span::new(state.disc(a), state.disc(b).centre)))
    })
}

/// Where the figures that the card touches form their new line.
#[inline]
fn march(state: &State, leader: u8, span: Span, way: u8) -> Option<Witness> {
    let (side, style) = (if way.is_multiple_of(2) { 1.0 } else { -1.0 }, way / 2);
    let hand = [0.0, 1.0, -1.0, 1.0, -1.0][usize::from(style)];
    let pose = span.beside(style > 0, side, hand)?;
    let goes = [0, 1, 2]
        .map(|member| state.on_table >> (leader + member) & 1 == 1 && pose.touches(state.disc(leader + member)));
    let spacing = spacing(state.disc(leader).radius);
    let half_line = spacing * (goes.iter().filter(|goes| **goes).count() as f64 - 1.0) / 2.0;
    let Vector(long, short) = Vector::CORNER;
    let (middle, line) = match style {
        0 => (Vector(0.0, side * (long + span.clearance)), Vector(1.0, 0.0)),
        1 | 2 => (Vector(hand * (long - half_line), side * (short + span.clearance)), Vector(1.0, 0.0)),
        _ => (Vector(hand * (long + span.clearance), side * (short - half_line)), Vector(0.0, 1.0)),
    };
    let mut offset = -half_line - spacing;
    let to = goes.map(|goes| {
        offset += if goes { spacing } else { 0.0 };
        goes.then(|| pose.centre + (middle + line * offset).turned_by(span.along))
    });
    Some(Witness { pose, leader, to })
}

/// Two places on the card's edge nearest to `enemy` that both touch it.
#[inline]
fn pincer(pose: Pose, members: [u8; 2], radius: i32, enemy: Disc) -> Option<Destinations> {
    let (Vector(x, y), Vector(long, short)) = (pose.offset_of(enemy.centre), Vector::CORNER);
    let (clearance, contact) = (f64::from(radius + SLACK), f64::from(radius + enemy.radius + SLACK));
    let (middle, line, distance) = if x.abs() - long > y.abs() - short {
        (Vector((long + clearance).copysign(x), y), Vector(0.0, 1.0), x.abs() - long - clearance)
    } else {
        (Vector(x, (short + clearance).copysign(y)), Vector(1.0, 0.0), y.abs() - short - clearance)
    };
    let half = Some(leg(contact, distance)).filter(|half| *half > f64::from(radius))?;
    let mut to = [None; SQUAD];
    for (member, offset) in members.into_iter().zip([-half, half]) {
        to[usize::from(member)] = Some(pose.at(middle + line * offset));
    }
    Some(to)
}

impl Skirmish {
    /// The move of a `March` or a `Gang`, if it is legal.
    #[inline(never)]
    pub(crate) fn squad_move(&self, state: &State, action: Action) -> Option<Witness> {
        match action {
            Action::March { card, way } => {
                let leader = leader(state.active(), card);
                pairs(state, leader)
                    .filter_map(|(_, span)| march(state, leader, span, way))
                    .find(|witness| self.allows(state, witness))
            }
            Action::Gang { card, enemy } => self.gang(state, leader(state.active(), card), state.disc(enemy)),
            _ => None,
        }
    }

    fn gang(&self, state: &State, leader: u8, enemy: Disc) -> Option<Witness> {
        for (members, span) in pairs(state, leader) {
            let first = state.disc(leader + members[0]);
            if !first.centre.is_within(first.reach(enemy), enemy.centre) {
                continue;
            }
            let side = (enemy.centre - first.centre).turned_by(span.along.mirrored()).1.signum();
            for (long_edge, slide) in
                [(true, 0.0), (false, 0.0), (true, 1.0), (true, -1.0), (false, 1.0), (false, -1.0)]
            {
                let witness = span
                    .beside(long_edge, side, slide)
                    .and_then(|pose| Some(Witness { pose, leader, to: pincer(pose, members, first.radius, enemy)? }));
                if witness.is_some_and(|witness| self.allows(state, &witness)) {
                    return witness;
                }
            }
        }
        None
    }
}
