//! Estimates the room that eight moves of one disc have, all at once. Only a close call needs the exact test.
//!
//! A **leeway** is about how far a move is from being ruled out, and is below 0 if it is. The loops over lanes have no
//! branches, so that the compiler turns them into vector instructions.

use super::shapes::{Disc, Point, SLACK, Vector};

pub(crate) const LANES: usize = 8;
pub(crate) type Lanes = [f32; LANES];

/// A leeway is right in its sign beyond this. A pose is rounded by up to 1.5, and a root near 0 may shift it by 3.5.
pub(crate) const DOUBT: f32 = 6.0;

const CORNER: [f32; 2] = [Vector::CORNER.0 as f32, Vector::CORNER.1 as f32];
/// As [`Span::find`](super::Span::find) tries them for each edge: two between the discs, and six beside them.
const POSES: usize = 8;
const SIDES: [f32; 2] = [1.0, -1.0];
const SLIDES: [f32; 3] = [0.0, 1.0, -1.0];

/// `f32::min`, without its care for NaN.
#[inline(always)]
pub(crate) fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
pub(crate) fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline(always)]
fn root(square: f32) -> f32 {
    greater(square, 0.0).sqrt()
}

/// The square of how far an offset from the middle of a card goes past an edge.
#[inline(always)]
fn past(offset: f32, edge: f32) -> f32 {
    let beyond = greater(offset.abs() - edge, 0.0);
    beyond * beyond
}

/// One point in each lane.
#[derive(Clone, Copy, Default)]
pub(crate) struct Points {
    x: [i32; LANES],
    y: [i32; LANES],
}

impl Points {
    #[inline(always)]
    pub fn at(&self, lane: usize) -> Point {
        Point { x: self.x[lane % LANES], y: self.y[lane % LANES] }
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, point: Point) {
        (self.x[lane % LANES], self.y[lane % LANES]) = (point.x, point.y);
    }
}

/// A circle to stay out of, seen from where the moves start.
#[derive(Clone, Copy)]
pub(crate) struct Keepout {
    x: f32,
    y: f32,
    squared_radius: f32,
    scale: f32,
}

impl Keepout {
    #[inline(always)]
    pub fn new(start: Point, centre: Point, radius: i32) -> Self {
        let (x, y, radius) = ((centre.x - start.x) as f32, (centre.y - start.y) as f32, radius as f32);
        Self { x, y, squared_radius: radius * radius, scale: 0.5 / radius }
    }

    #[inline(always)]
    fn leeway(self, squared_distance: f32) -> f32 {
        (squared_distance - self.squared_radius) * self.scale
    }

    #[inline(always)]
    fn leeway_at(self, x: f32, y: f32) -> f32 {
        self.leeway((x - self.x) * (x - self.x) + (y - self.y) * (y - self.y))
    }
}

/// The card's poses for each move, in a frame that has the middle of the move as its origin and runs along it.
#[derive(Default)]
struct Poses {
    along: [Lanes; 2],
    half: Lanes,
    /// These are by edge, the long one first.
    bearings: [[Lanes; 2]; 2],
    spare: [Lanes; 2],
    aside: [Lanes; 2],
    leeways: [[Lanes; POSES]; 2],
}

impl Poses {
    /// A pose starts with the leeway of its being possible at all.
    #[inline(always)]
    fn lay(&mut self, edge: usize, lane: usize, clearance: f32) {
        let (half, length, depth) = (self.half[lane], CORNER[edge], CORNER[1 - edge]);
        let (distance, corner) = (depth + clearance, Vector::CORNER.length() as f32);
        let offset = root((half - distance) * (half + distance));
        let cos = (half * half + corner * corner - clearance * clearance) / (2.0 * half * corner);
        let sin = SIDES[edge] * root((1.0 - cos) * (1.0 + cos));
        let [x, y] = [CORNER[0] / corner, CORNER[1] / corner];
        let (at_edge, at_corner) = ([offset / half, distance / half], [cos * x - sin * y, cos * y + sin * x]);
        self.bearings[edge][0][lane] = if offset <= length { at_edge[edge] } else { at_corner[0] };
        self.bearings[edge][1][lane] = if offset <= length { at_edge[1 - edge] } else { at_corner[1] };
        let (spare, overhang) = (length - half, lesser(length - half, 0.0));
        self.spare[edge][lane] = spare;
        self.aside[edge][lane] = depth + root((clearance - overhang) * (clearance + overhang));
        for side in 0..2 {
            self.leeways[edge][side][lane] = half - distance;
            self.leeways[edge][2 + side][lane] = spare + clearance;
            (self.leeways[edge][4 + side][lane], self.leeways[edge][6 + side][lane]) = (spare, spare);
        }
    }

    #[inline(always)]
    fn hinder(&mut self, edge: usize, lane: usize, blocker: Keepout) {
        let [x, y] = [self.along[0][lane], self.along[1][lane]];
        let (ahead, aside) = (blocker.x * x + blocker.y * y - self.half[lane], blocker.y * x - blocker.x * y);
        for (side, sign) in SIDES.into_iter().enumerate() {
            let (cos, sin) = (self.bearings[edge][0][lane], sign * self.bearings[edge][1][lane]);
            let squared = past(ahead * cos + aside * sin, CORNER[0]) + past(aside * cos - ahead * sin, CORNER[1]);
            let leeway = &mut self.leeways[edge][side][lane];
            *leeway = lesser(*leeway, blocker.leeway(squared));
            let across = past(aside - sign * self.aside[edge][lane], CORNER[1 - edge]);
            for (place, slide) in SLIDES.into_iter().enumerate() {
                let squared = past(ahead - slide * self.spare[edge][lane], CORNER[edge]) + across;
                let leeway = &mut self.leeways[edge][2 + 2 * place + side][lane];
                *leeway = lesser(*leeway, blocker.leeway(squared));
            }
        }
    }
}

/// Eight moves from one start, with the least leeway found for each so far.
pub(crate) struct Moves {
    x: Lanes,
    y: Lanes,
    leeway: Lanes,
}

impl Moves {
    #[inline(always)]
    pub fn new(start: Point, ends: &Points) -> Self {
        let mut moves = Self { x: [0.0; _], y: [0.0; _], leeway: [f32::INFINITY; _] };
        for lane in 0..LANES {
            (moves.x[lane], moves.y[lane]) = ((ends.x[lane] - start.x) as f32, (ends.y[lane] - start.y) as f32);
        }
        moves
    }

    #[inline(always)]
    pub fn end_inside(&mut self, circle: Keepout) {
        for lane in 0..LANES {
            self.leeway[lane] = lesser(self.leeway[lane], -circle.leeway_at(self.x[lane], self.y[lane]));
        }
    }

    #[inline(always)]
    pub fn end_outside(&mut self, circle: Keepout) {
        for lane in 0..LANES {
            self.leeway[lane] = lesser(self.leeway[lane], circle.leeway_at(self.x[lane], self.y[lane]));
        }
    }

    /// Some pose of the card must stay out of all the blockers.
    #[inline(always)]
    pub fn keep_card_outside(&mut self, mover: Disc, blockers: &[Keepout]) {
        let (mut poses, clearance) = (Poses::default(), (mover.radius + SLACK) as f32);
        for lane in 0..LANES {
            let (x, y) = (self.x[lane], self.y[lane]);
            let length = (x * x + y * y).sqrt();
            (poses.along[0][lane], poses.along[1][lane], poses.half[lane]) = (x / length, y / length, 0.5 * length);
            poses.lay(0, lane, clearance);
            poses.lay(1, lane, clearance);
        }
        for &blocker in blockers {
            for lane in 0..LANES {
                poses.hinder(0, lane, blocker);
                poses.hinder(1, lane, blocker);
            }
        }
        for lane in 0..LANES {
            let mut best = f32::NEG_INFINITY;
            for pose in poses.leeways.as_flattened() {
                best = greater(best, pose[lane]);
            }
            self.leeway[lane] = lesser(self.leeway[lane], best);
        }
    }

    /// A bit for each move whose leeway is above `least`.
    #[inline(always)]
    pub fn above(&self, least: f32) -> u8 {
        wide::f32x8::from(self.leeway).simd_gt(wide::f32x8::splat(least)).to_bitmask() as u8
    }
}
