//! Proposes poses of a card that touches two equal discs: a figure before and after its move, or two of a squad.

use super::Skirmish;
use super::geometry::{CARD_DIAGONAL, Disc, Point, Pose, SLACK, TOUCH, Vector, leg};
use super::state::{Figures, SQUAD, Solids, State, WALLS, squad_of};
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

    /// The poses with an edge on the line beside both discs, slid along it until they touch a third such disc.
    fn slid_towards(self, third: Point) -> impl Iterator<Item = Pose> {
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

/// One figure, and the few things near enough to hinder its moves.
pub(super) struct Mover<'a> {
    state: &'a State,
    figure: u8,
    disc: Disc,
    table_radius: i32,
    /// What the figure may not overlap.
    obstacles: Solids,
    /// What the card may not touch or, for a squad mate, lie under.
    blockers: Solids,
    /// The squad mates that the card must touch as well.
    companions: Figures,
}

impl<'a> Mover<'a> {
    #[inline(always)]
    pub fn new(game: &Skirmish, state: &'a State, figure: u8) -> Self {
        let disc = state.disc(figure);
        let obstacles = state.solids_near(disc.centre, disc.radius + disc.stride() + TOUCH) & !bit::<u64>(figure);
        let in_the_way = game.blockers(state, figure) | squad_of(figure) | WALLS;
        let blockers = obstacles & in_the_way & state.solids_near(disc.centre, disc.radius + CARD_DIAGONAL + 2 * TOUCH);
        let companions = game.must_touch(state, figure) & !bit::<u64>(figure);
        Self { state, figure, disc, table_radius: game.rules.table_radius, obstacles, blockers, companions }
    }

    /// `to` is within the figure's stride.
    #[inline]
    pub fn can_go(&self, to: Point) -> bool {
        let is_in_the_open = self.blockers | self.companions == 0 && !self.state.has_unnumbered_walls();
        self.state.has_room(Disc { centre: to, ..self.disc }, self.obstacles, self.table_radius)
            && (is_in_the_open || self.pose(to).is_some())
    }

    #[inline]
    fn pose(&self, to: Point) -> Option<Pose> {
        let blocks = |pose: Pose, solid: u8| {
            let gap = if squad_of(self.figure) >> solid & 1 == 1 { 0 } else { TOUCH };
            pose.is_within(gap, self.state.disc(solid))
        };
        let is_clear = |pose: Pose| {
            !self.blockers.ones().fold(false, |any, solid| any | blocks(pose, solid))
                && !self.state.any_unnumbered_wall(|wall| pose.touches(wall))
        };
        if self.companions == 0 { Span::new(self.disc, to).find(is_clear) } else { self.pose_in_company(to, &is_clear) }
    }

    /// A pose that touches the companions too: by luck, or by sliding along the line to one of them.
    #[cold]
    fn pose_in_company(&self, to: Point, is_clear: &dyn Fn(Pose) -> bool) -> Option<Pose> {
        let fits = |pose: Pose| {
            pose.borders(self.disc)
                && pose.borders(Disc { centre: to, ..self.disc })
                && self.companions.ones().all(|mate| pose.borders(self.state.disc(mate)))
                && is_clear(pose)
        };
        let lines = self.companions.ones().map(|mate| Span::new(self.disc, self.state.disc(mate).centre));
        Span::new(self.disc, to)
            .find(fits)
            .or_else(|| lines.flat_map(|line| line.slid_towards(to)).find(|&pose| fits(pose)))
    }

    #[inline]
    pub fn witness(&self, place: Point) -> Option<Witness> {
        let member = usize::from(self.figure) % SQUAD;
        let to = std::array::from_fn(|index| (index == member).then_some(place));
        Some(Witness { pose: self.pose(place)?, leader: self.figure - member as u8, to })
    }
}
