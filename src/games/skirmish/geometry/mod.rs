//! Shapes on the table, with no word of the rules.

mod leeway;
mod shapes;
mod sites;
mod span;

pub(crate) use self::leeway::{DOUBT, Keepout, LANES, Lanes, Moves, Points, greater, lesser};
pub(crate) use self::shapes::{
    CARD_DIAGONAL, CARD_LENGTH, CARD_WIDTH, Disc, EXACT_IN_FLOATS, MILLIMETRE, Point, Pose, SLACK, TERRAIN_RADIUS,
    TOUCH, Vector, leg, millimetres,
};
pub(crate) use self::sites::{Border, lattice, piece_at};
pub(crate) use self::span::Span;
