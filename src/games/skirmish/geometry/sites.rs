//! Where terrain could stand: a lattice, and the borders of the room that is left.

use super::shapes::{CARD_LENGTH, Disc, MILLIMETRE, Point, Pose, TERRAIN_RADIUS, Vector, leg};

/// Neighbouring sites leave just over one card between their pieces.
const LATTICE: f64 = (CARD_LENGTH + 2 * TERRAIN_RADIUS + 4 * MILLIMETRE) as f64;

pub(crate) fn piece_at(centre: Point) -> Disc {
    Disc { centre, radius: TERRAIN_RADIUS }
}

/// The centre of the table and two rings of a triangular lattice around it, less what is too near a base.
pub(crate) fn lattice(ahead: Vector, bases: &[Pose], table_radius: i32, clearance: i32) -> Vec<Point> {
    let spoke = |sixth: usize| Vector::clockwise(sixth, 6).turned_by(ahead) * LATTICE;
    let rings = (0..6).flat_map(|sixth| [spoke(sixth), spoke(sixth) * 2.0, spoke(sixth) + spoke(sixth + 1)]);
    let sites = std::iter::once(Vector::default()).chain(rings).map(|offset| piece_at(Point::CENTRE + offset));
    let is_free =
        |site: &Disc| site.is_on_table(table_radius) && !bases.iter().any(|base| base.is_within(clearance, *site));
    sites.filter(is_free).map(|site| site.centre).collect()
}

/// A curve that the centre of a piece may come up to. Places are from the centre of the table.
#[derive(Clone, Copy)]
pub(crate) enum Border {
    Circle { centre: Vector, radius: f64 },
    Line { through: Vector, along: Vector },
}

impl Border {
    pub fn crossings(self, other: Self) -> Option<[Vector; 2]> {
        match (self, other) {
            (Self::Circle { centre, radius }, Self::Circle { centre: other_centre, radius: other_radius }) => {
                let (apart, towards) = (other_centre + -centre).polar();
                let to_chord = (apart * apart + radius * radius - other_radius * other_radius) / (2.0 * apart);
                self.crossings(Self::Line { through: centre + towards * to_chord, along: towards.left() })
            }
            (Self::Circle { centre, radius }, Self::Line { through, along }) => {
                let Vector(ahead, aside) = (centre + -through).turned_by(along.mirrored());
                (aside.abs() <= radius)
                    .then(|| [1.0, -1.0].map(|way| through + along * (ahead + way * leg(radius, aside))))
            }
            (Self::Line { through, along }, Self::Line { through: other_through, along: other_along }) => {
                let across = |vector: Vector| vector.turned_by(other_along.mirrored()).1;
                (across(along).abs() > 1e-3)
                    .then(|| [through + along * (across(other_through + -through) / across(along)); 2])
            }
            (Self::Line { .. }, Self::Circle { .. }) => other.crossings(self),
        }
    }
}
