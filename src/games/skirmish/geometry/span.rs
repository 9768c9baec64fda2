//! Proposes poses of a card that touches two equal discs: a figure before and after its move, or two of a squad.

use super::shapes::{Disc, Point, Pose, SLACK, Vector, leg};

#[derive(Clone, Copy)]
pub(crate) struct Span {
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

    /// The poses with an edge on the line beside both discs, slid along it until they touch a third such disc.
    pub fn slid_towards(self, third: Point) -> impl Iterator<Item = Pose> {
        let Vector(ahead, aside) = (third - self.from).turned_by(self.along.mirrored());
        [(true, 1.0), (true, -1.0), (false, 1.0), (false, -1.0)].into_iter().map(move |(long_edge, way)| {
            let Vector(edge, depth) =
                if long_edge { Vector::CORNER } else { Vector(Vector::CORNER.1, Vector::CORNER.0) };
            let past_the_edge = ((aside.abs() - self.clearance - depth).abs() - depth).max(0.0);
            let centre = Vector(
                ahead + way * (edge + leg(self.clearance, past_the_edge)),
                (self.clearance + depth).copysign(aside),
            );
            Pose::new(self.from + centre.turned_by(self.along), if long_edge { self.along } else { self.along.left() })
        })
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
