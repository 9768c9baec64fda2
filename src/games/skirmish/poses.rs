//! Proposes poses of a card that touches two equal discs: a figure before and after its move, or two of a squad.

use arrayvec::ArrayVec;

use super::Skirmish;
use super::geometry::{CARD_DIAGONAL, Disc, Point, Pose, SLACK, TOUCH, Vector, leg};
use super::state::{FIGURES, MAX_TERRAIN, SQUAD, State, squad_of};
use super::witness::Witness;
use crate::games::bits::{Bits, bit};

#[derive(Clone, Copy)]
pub(super) struct Span {
    from: Point,
    length: f64,
    pub along: Vector,
    /// From a disc's centre to the card.
    pub clearance: f64,
}

impl Span {
    #[inline]
    pub fn new(from: Disc, to: Point) -> Self {
        let (length, along) = (to - from.centre).polar();
        Self { from: from.centre, length, along, clearance: f64::from(from.radius + SLACK) }
    }

    /// One edge lies beside both discs. `side` is 1 for the left or −1, and `slide` runs from −1, back, to 1.
    /// Discs further apart than the edge is long touch its corners.
    #[inline]
    pub fn beside(self, long_edge: bool, side: f64, slide: f64) -> Option<Pose> {
        let Vector(edge, depth) = if long_edge { Vector::CORNER } else { Vector(Vector::CORNER.1, Vector::CORNER.0) };
        let spare = edge - self.length / 2.0;
        if spare < -self.clearance || (spare <= 0.0 && slide != 0.0) {
            return None;
        }
        let distance = if spare >= 0.0 { self.clearance } else { leg(self.clearance, spare) };
        let centre = Vector(self.length / 2.0 + slide * spare, side * (distance + depth)).turned_by(self.along);
        Some(Pose::new(self.from + centre, if long_edge { self.along } else { self.along.left() }))
    }

    /// The direction, in the card's frame, of a disc that is half the span from its centre and touches it by a long
    /// edge or a short one, or at the corner on that side.
    #[inline]
    fn bearing(self, long_edge: bool) -> Option<Vector> {
        let (half, Vector(x, y)) = (self.length / 2.0, Vector::CORNER);
        let (distance, extent) = if long_edge { (y + self.clearance, x) } else { (x + self.clearance, y) };
        if half < distance {
            return None;
        }
        if half * half <= distance * distance + extent * extent {
            let offset = leg(half, distance);
            return Some(if long_edge { Vector(offset, distance) } else { Vector(distance, offset) } * (1.0 / half));
        }
        let (corner, to_corner) = Vector::CORNER.polar();
        let cos = ((half * half + corner * corner - self.clearance * self.clearance) / (2.0 * half * corner)).min(1.0);
        Some(Vector(cos, if long_edge { leg(1.0, cos) } else { -leg(1.0, cos) }).turned_by(to_corner))
    }

    /// The first pose that `fits`: between the discs, and then beside them.
    #[inline]
    pub fn find(self, fits: impl Fn(Pose) -> bool) -> Option<Pose> {
        for long_edge in [true, false] {
            let Some(bearing) = self.bearing(long_edge) else { break };
            let middle = self.from + self.along * (self.length / 2.0);
            for turn in [bearing, bearing.mirrored()] {
                let pose = Pose::new(middle, turn.turned_by(self.along));
                if fits(pose) {
                    return Some(pose);
                }
            }
        }
        for (long_edge, slide) in [(true, 0.0), (false, 0.0), (true, 1.0), (true, -1.0), (false, 1.0), (false, -1.0)] {
            for side in [1.0, -1.0] {
                let Some(pose) = self.beside(long_edge, side, slide) else { break };
                if fits(pose) {
                    return Some(pose);
                }
            }
        }
        None
    }
}

/// One figure, and the few things near enough to hinder its moves.
pub(super) struct Mover {
    pub figure: u8,
    pub disc: Disc,
    table_radius: i32,
    /// What the figure may not overlap.
    obstacles: ArrayVec<Disc, { FIGURES + MAX_TERRAIN }>,
    /// What the card may not touch. A squad mate, which it may touch but not lie under, is shrunk by that margin.
    blockers: ArrayVec<Disc, { FIGURES + MAX_TERRAIN }>,
}

impl Mover {
    #[inline]
    pub fn new(game: &Skirmish, state: &State, figure: u8) -> Self {
        let (disc, table_radius) = (state.disc(figure), game.rules.table_radius);
        let mut mover = Self { figure, disc, table_radius, obstacles: ArrayVec::new(), blockers: ArrayVec::new() };
        let (blockers, mates) = (game.blockers(state, figure), squad_of(figure));
        for other in (state.on_table & !bit::<u64>(figure)).ones() {
            let margin = if mates >> other & 1 == 1 { Some(TOUCH) } else { (blockers >> other & 1 == 1).then_some(0) };
            mover.notice(state.disc(other), margin);
        }
        state.walls().for_each(|wall| mover.notice(wall, Some(0)));
        mover
    }

    #[inline]
    fn notice(&mut self, other: Disc, margin: Option<i32>) {
        if self.disc.is_within(self.disc.stride() + TOUCH, other) {
            self.obstacles.push(other);
            if let Some(margin) = margin.filter(|_| self.disc.is_within(CARD_DIAGONAL + 2 * TOUCH, other)) {
                self.blockers.push(Disc { radius: other.radius - margin, ..other });
            }
        }
    }

    /// `to` is within the figure's stride.
    #[inline]
    pub fn can_go(&self, to: Point) -> bool {
        let there = Disc { centre: to, ..self.disc };
        there.is_on_table(self.table_radius)
            && !self.obstacles.iter().any(|obstacle| obstacle.overlaps(there))
            && (self.blockers.is_empty() || self.pose(to).is_some())
    }

    #[inline]
    fn pose(&self, to: Point) -> Option<Pose> {
        Span::new(self.disc, to).find(|pose| !self.blockers.iter().any(|&blocker| pose.touches(blocker)))
    }

    #[inline]
    pub fn witness(&self, place: Point) -> Option<Witness> {
        let member = usize::from(self.figure) % SQUAD;
        let to = std::array::from_fn(|index| (index == member).then_some(place));
        Some(Witness { pose: self.pose(place)?, leader: self.figure - member as u8, to })
    }
}
