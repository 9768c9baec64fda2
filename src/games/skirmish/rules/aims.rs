//! Turns the aim of one figure into a place.

use super::matchup::Skirmish;
use crate::games::skirmish::geometry::{Disc, MILLIMETRE, Point, SLACK, TOUCH, Vector, leg};
use crate::games::skirmish::state::{Aim, State, seat_of};

pub(crate) const SIDES: u8 = 3;
/// From an enemy's centre, relative to the line back to the mover.
const SIDE_TURNS: [Vector; SIDES as usize] =
    [Vector(1.0, 0.0), Vector(5.0 / 13.0, 12.0 / 13.0), Vector(5.0 / 13.0, -12.0 / 13.0)];
/// In the frame of a base, as shares of the way from its centre to its edges.
pub(crate) const CORNERS: [(f64, f64); 4] = [(-1.0, 1.0), (1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)];
/// A shorter move would be a pass in disguise.
const SHORTEST_MOVE: i32 = MILLIMETRE;

/// The place at `distance` from `target` on the line to the mover, or as near to it as one move goes.
#[inline]
fn towards(mover: Disc, target: Point, distance: i32) -> Point {
    let (length, direction) = (target - mover.centre).polar();
    let stride = f64::from(mover.stride());
    mover.centre + direction * (length - f64::from(distance)).clamp(-stride, stride)
}

#[inline]
fn contact_distance(a: Disc, b: Disc) -> f64 {
    f64::from(a.radius + b.radius + SLACK)
}

/// From an enemy's centre, to be just out of its reach: the card touches it twice and it touches us once, each with a gap.
#[inline]
fn safe_distance(mover: Disc, enemy: Disc) -> i32 {
    enemy.reach(mover) + 4 * TOUCH
}

/// Where the circle of the mover's stride crosses that of the enemy's reach, if it does.
#[inline]
fn skirting(mover: Disc, enemy: Disc, leftwards: bool) -> Option<Point> {
    let (stride, safe) = (f64::from(mover.stride()), f64::from(safe_distance(mover, enemy)));
    let (apart, direction) = (enemy.centre - mover.centre).polar();
    let along =
        Some((apart * apart + stride * stride - safe * safe) / (2.0 * apart)).filter(|along| along.abs() < stride)?;
    let aside = leg(stride, along);
    Some(mover.centre + Vector(along, if leftwards { aside } else { -aside }).turned_by(direction))
}

/// The nearer of the two places that touch both enemies.
#[inline]
fn between(mover: Disc, a: Disc, b: Disc) -> Option<Point> {
    if !a.is_within(2 * mover.radius, b) {
        return None;
    }
    let ((apart, direction), to_a, to_b) =
        ((b.centre - a.centre).polar(), contact_distance(mover, a), contact_distance(mover, b));
    let along = (apart * apart + to_a * to_a - to_b * to_b) / (2.0 * apart);
    let side = (mover.centre - a.centre).turned_by(direction.mirrored()).1;
    Some(a.centre + Vector(along, if side < 0.0 { -leg(to_a, along) } else { leg(to_a, along) }).turned_by(direction))
}

impl Skirmish {
    /// Where the aim leads, if that is another place and within the figure's stride. Nothing else is checked.
    #[inline]
    pub(crate) fn destination(&self, state: &State, figure: u8, aim: Aim) -> Option<Point> {
        self.destination_inline(state, figure, aim)
    }

    /// The same, for a caller that knows the kind of aim or asks in a tight loop.
    #[inline(always)]
    pub(crate) fn destination_inline(&self, state: &State, figure: u8, aim: Aim) -> Option<Point> {
        let place = self.at_full_stride(state, figure, aim)?;
        if state.extras.is_none() { Some(place) } else { self.as_text_allows(state, figure, aim, place) }
    }

    /// A slow figure goes as far as it can towards a place, and leaves out the aims that are one exact place.
    #[inline(never)]
    fn as_text_allows(&self, state: &State, figure: u8, aim: Aim, place: Point) -> Option<Point> {
        let mover = state.disc(figure);
        let is_exact = matches!(aim, Aim::Step { .. } | Aim::Engage { .. } | Aim::EngageTwo { .. } | Aim::Skirt { .. });
        let shorter = || mover.centre + (place - mover.centre).polar().1 * f64::from(mover.stride() / 2);
        std::iter::once(place).chain((!is_exact).then(shorter)).find(|&place| self.text_allows(state, figure, place))
    }

    #[inline(always)]
    fn at_full_stride(&self, state: &State, figure: u8, aim: Aim) -> Option<Point> {
        let mover = state.disc(figure);
        let in_reach = |enemy: u8| {
            Some(state.disc(enemy)).filter(|&enemy| mover.centre.is_within(mover.reach(enemy), enemy.centre))
        };
        let place = match aim {
            Aim::Step { direction, half } => {
                let direction = self.rules.homes[seat_of(figure)].steps[usize::from(direction)];
                return Some(mover.centre + direction * f64::from(mover.stride() >> u8::from(half)));
            }
            Aim::Engage { enemy, side } => {
                let enemy = in_reach(enemy)?;
                let back = (mover.centre - enemy.centre).polar().1;
                enemy.centre + SIDE_TURNS[usize::from(side)].turned_by(back) * contact_distance(mover, enemy)
            }
            Aim::EngageTwo { enemies: [a, b] } => between(mover, in_reach(a)?, in_reach(b)?)?,
            Aim::Stalk { enemy } => {
                let enemy = state.disc(enemy);
                towards(mover, enemy.centre, safe_distance(mover, enemy))
            }
            Aim::Skirt { enemy, leftwards } => skirting(mover, state.disc(enemy), leftwards)?,
            Aim::Base { seat } => {
                let base = Some(self.rules.homes[usize::from(seat)].base).filter(|base| !base.touches(mover))?;
                let (Vector(x, y), Vector(long, short)) = (base.offset_of(mover.centre), Vector::CORNER);
                towards(mover, base.at(Vector(x.clamp(-long, long), y.clamp(-short, short))), mover.radius)
            }
            Aim::Corner { seat, corner } => {
                let ((x, y), Vector(long, short)) = (CORNERS[usize::from(corner)], Vector::CORNER);
                towards(mover, self.rules.homes[usize::from(seat)].base.at(Vector(x * long, y * short)), mover.radius)
            }
            Aim::Centre => towards(mover, Point::CENTRE, 0),
            Aim::Terrain { piece } => {
                let piece = Some(state.terrain[usize::from(piece)].disc()).filter(|piece| !piece.touches(mover))?;
                towards(mover, piece.centre, piece.radius + mover.radius)
            }
        };
        (place.is_within(mover.stride() + SLACK, mover.centre) && !place.is_within(SHORTEST_MOVE, mover.centre))
            .then_some(place)
    }
}
