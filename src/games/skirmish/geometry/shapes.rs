//! Discs and cards on the table, in hundredths of a millimetre.
//!
//! Every question of contact is answered in integers. [`Vector`] only proposes places, with operations that IEEE 754
//! fixes to the last bit, and rounds towards zero, so that turning the table round changes nothing.

use std::ops::{Add, Mul, Neg, Sub};

pub(crate) const MILLIMETRE: i32 = 100;
pub(crate) const CARD_LENGTH: i32 = 88 * MILLIMETRE;
pub(crate) const CARD_WIDTH: i32 = 63 * MILLIMETRE;
pub(crate) const CARD_DIAGONAL: i32 = (CARD_LENGTH * CARD_LENGTH + CARD_WIDTH * CARD_WIDTH).isqrt();
pub(crate) const TERRAIN_RADIUS: i32 = 20 * MILLIMETRE;
/// The widest gap between two things that touch.
pub(crate) const TOUCH: i32 = MILLIMETRE / 2;
/// The gap that moves aim for, so that rounding neither breaks a contact nor makes an overlap.
pub(crate) const SLACK: i32 = MILLIMETRE / 10;

/// A card's axis has the length 2 to this power.
const AXIS_BITS: u32 = 20;
/// Distances from a card keep this many bits below the unit.
const FINE_BITS: u32 = 8;
/// The longest distance whose square, in those fine units, a float surely holds exactly.
pub(crate) const EXACT_IN_FLOATS: i32 = 3_000 * MILLIMETRE;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Point {
    pub x: i32,
    pub y: i32,
}

#[inline]
fn squared(length: impl Into<i64>) -> i64 {
    length.into().pow(2)
}

/// Of a number that is not negative. Adding 2⁵² rounds it, where `floor` would be a call on older processors.
#[inline(always)]
fn whole_part(number: f64) -> f64 {
    let nearest = number + (1_u64 << 52) as f64 - (1_u64 << 52) as f64;
    nearest - if nearest > number { 1.0 } else { 0.0 }
}

impl Point {
    pub const CENTRE: Self = Self { x: 0, y: 0 };

    #[inline]
    fn squared_distance(self, other: Self) -> i64 {
        squared(self.x - other.x) + squared(self.y - other.y)
    }

    #[inline]
    pub fn is_within(self, distance: i32, other: Self) -> bool {
        self.squared_distance(other) <= squared(distance)
    }

    /// The square is exact in these floats, which vector instructions can multiply.
    #[inline(always)]
    pub fn distance(self, other: Self) -> f32 {
        let Vector(x, y) = self - other;
        ((x * x + y * y) as f32).sqrt()
    }

    pub fn millimetres(self) -> [f64; 2] {
        [self.x, self.y].map(millimetres)
    }
}

pub(crate) fn millimetres(length: i32) -> f64 {
    f64::from(length) / f64::from(MILLIMETRE)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Disc {
    pub centre: Point,
    pub radius: i32,
}

impl Disc {
    #[inline]
    pub fn is_within(self, gap: i32, other: Self) -> bool {
        self.centre.is_within(self.radius + other.radius + gap, other.centre)
    }

    #[inline]
    pub fn touches(self, other: Self) -> bool {
        self.is_within(TOUCH, other)
    }

    #[inline]
    pub fn is_closer_than(self, gap: i32, other: Self) -> bool {
        self.centre.squared_distance(other.centre) < squared(self.radius + other.radius + gap)
    }

    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.is_closer_than(0, other)
    }

    #[inline]
    pub fn is_on_table(self, table_radius: i32) -> bool {
        self.centre.is_within(table_radius - self.radius, Point::CENTRE)
    }

    /// The longest move, centre to centre.
    #[inline]
    pub fn stride(self) -> i32 {
        CARD_DIAGONAL + 2 * self.radius
    }

    /// How far away the centre of an enemy may be for this figure to engage it.
    #[inline]
    pub fn reach(self, enemy: Self) -> i32 {
        self.stride() + self.radius + enemy.radius
    }
}

/// Where a card lies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pose {
    pub centre: Point,
    /// Along its long edges.
    axis: Point,
}

impl Pose {
    /// `axis` has length 1.
    #[inline]
    pub fn new(centre: Point, axis: Vector) -> Self {
        Self { centre, axis: Point::CENTRE + axis * f64::from(1 << AXIS_BITS) }
    }

    #[inline]
    pub fn axis(self) -> Vector {
        (self.axis - Point::CENTRE) * (1.0 / f64::from(1 << AXIS_BITS))
    }

    /// The square of the distance from the card to `point`, in fine units. It is 0 on the card.
    #[inline]
    fn squared_distance(self, point: Point) -> i64 {
        let [x, y, cos, sin] =
            [point.x - self.centre.x, point.y - self.centre.y, self.axis.x, self.axis.y].map(i64::from);
        let beyond = |offset: i64, edge: i32| {
            ((offset.abs() >> (AXIS_BITS - FINE_BITS)) - (i64::from(edge / 2) << FINE_BITS)).max(0)
        };
        squared(beyond(x * cos + y * sin, CARD_LENGTH)) + squared(beyond(y * cos - x * sin, CARD_WIDTH))
    }

    #[inline]
    pub fn is_within(self, gap: i32, disc: Disc) -> bool {
        self.squared_distance(disc.centre) <= squared((disc.radius + gap) << FINE_BITS)
    }

    #[inline]
    pub fn touches(self, disc: Disc) -> bool {
        self.is_within(TOUCH, disc)
    }

    #[inline]
    pub fn overlaps(self, disc: Disc) -> bool {
        self.squared_distance(disc.centre) < squared(disc.radius << FINE_BITS)
    }

    /// Whether the disc touches the card's edge from outside.
    #[inline]
    pub fn borders(self, disc: Disc) -> bool {
        self.touches(disc) && !self.overlaps(disc)
    }

    #[inline]
    pub fn distance(self, point: Point) -> f32 {
        (self.squared_distance(point) as f32).sqrt() / (1 << FINE_BITS) as f32
    }

    /// [`Self::distance`] in steps that vector instructions have. It is the same up to [`EXACT_IN_FLOATS`].
    #[inline(always)]
    pub fn distance_in_floats(self, point: Point) -> f32 {
        let (Vector(x, y), Vector(cos, sin)) = (point - self.centre, self.axis - Point::CENTRE);
        let beyond = |offset: f64, edge: i32| {
            let fine = whole_part(offset.abs() / f64::from(1 << (AXIS_BITS - FINE_BITS)));
            let beyond = fine - f64::from((edge / 2) << FINE_BITS);
            if beyond > 0.0 { beyond * beyond } else { 0.0 }
        };
        let squared = beyond(x * cos + y * sin, CARD_LENGTH) + beyond(y * cos - x * sin, CARD_WIDTH);
        (squared as f32).sqrt() / (1 << FINE_BITS) as f32
    }

    /// The point at `offset` in the card's own frame, where x runs along it.
    #[inline]
    pub fn at(self, offset: Vector) -> Point {
        self.centre + offset.turned_by(self.axis())
    }

    /// The place nearest to `point` where a disc of this radius lies against the card's edge.
    pub fn against(self, point: Point, radius: i32) -> Point {
        let (Vector(x, y), Vector(long, short)) = (self.offset_of(point), Vector::CORNER);
        let (edge, outward) = if x.abs() > long || y.abs() > short {
            let edge = Vector(x.clamp(-long, long), y.clamp(-short, short));
            (edge, (Vector(x, y) + -edge).polar().1)
        } else if long - x.abs() < short - y.abs() {
            (Vector(long.copysign(x), y), Vector(1_f64.copysign(x), 0.0))
        } else {
            (Vector(x, short.copysign(y)), Vector(0.0, 1_f64.copysign(y)))
        };
        self.at(edge + outward * f64::from(radius + SLACK))
    }

    /// Where `point` is in the card's own frame.
    #[inline]
    pub fn offset_of(self, point: Point) -> Vector {
        (point - self.centre).turned_by(self.axis().mirrored())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Vector(pub f64, pub f64);

impl Vector {
    /// From the centre of a card to a corner.
    pub const CORNER: Self = Self(CARD_LENGTH as f64 / 2.0, CARD_WIDTH as f64 / 2.0);

    /// The direction at `part` of `parts` of a full turn, clockwise. Quarter turns are exact.
    pub fn clockwise(part: usize, parts: usize) -> Self {
        let (quarters, rest) = (4 * part / parts, 4 * part % parts);
        let (sin, cos) = libm::sincos(std::f64::consts::FRAC_PI_2 * rest as f64 / parts as f64);
        (0..quarters % 4).fold(Self(cos, -sin), |direction, _| -direction.left())
    }

    #[inline]
    pub fn length(self) -> f64 {
        (self.0 * self.0 + self.1 * self.1).sqrt()
    }

    /// The length and the direction.
    #[inline]
    pub fn polar(self) -> (f64, Self) {
        let length = self.length();
        (length, if length > 0.0 { self * (1.0 / length) } else { Self(1.0, 0.0) })
    }

    /// Turned a quarter anticlockwise.
    #[inline]
    pub fn left(self) -> Self {
        Self(-self.1, self.0)
    }

    #[inline]
    pub fn mirrored(self) -> Self {
        Self(self.0, -self.1)
    }

    #[inline]
    pub fn turned_by(self, direction: Self) -> Self {
        direction * self.0 + direction.left() * self.1
    }
}

/// The other short side of a right triangle, or 0 if there is none.
#[inline]
pub(crate) fn leg(hypotenuse: f64, side: f64) -> f64 {
    (hypotenuse * hypotenuse - side * side).max(0.0).sqrt()
}

impl Add for Vector {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl Mul<f64> for Vector {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self(self.0 * factor, self.1 * factor)
    }
}

impl Neg for Vector {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self(-self.0, -self.1)
    }
}

impl Add<Vector> for Point {
    type Output = Self;

    #[inline]
    fn add(self, offset: Vector) -> Self {
        Self { x: self.x + offset.0 as i32, y: self.y + offset.1 as i32 }
    }
}

impl Sub for Point {
    type Output = Vector;

    #[inline]
    fn sub(self, other: Self) -> Vector {
        Vector(f64::from(self.x - other.x), f64::from(self.y - other.y))
    }
}
