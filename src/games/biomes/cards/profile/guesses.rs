//! The usual sizes of what text leaves open: amounts, groups, and how often a trigger goes off.

use crate::games::biomes::cards::ability::{Happening, Trigger};
use crate::games::biomes::cards::things::{Amount, Measure, Things, Who};

/// How many of a group there usually are on one side, and how many at most.
pub(super) const SOME: f32 = 2.0;
pub(super) const MANY: f32 = 6.0;
/// Beyond any total, and yet safe to add up.
pub(super) const UNBOUNDED: f32 = 1e6;

/// How many of the owner's things and of the opponent's are meant.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    pub sides: [f32; 2],
    /// Whether the owner picks the side.
    pub is_free: bool,
    /// Whether it is all of a group, which may be far more than the usual number.
    pub is_all: bool,
}

impl Reach {
    pub fn of(who: Who, count: f32) -> Self {
        let sides = match who {
            Who::You => [count, 0.0],
            Who::Opponent => [0.0, count],
            Who::Both => [count; 2],
            Who::Active | Who::OwnerOf(_) => [count / 2.0; 2],
        };
        Self { sides, is_free: false, is_all: false }
    }
}

/// A usual value, and a high one.
pub(super) fn size(amount: &Amount) -> [f32; 2] {
    match amount {
        Amount::Fixed(number) => [f32::from(*number).clamp(-60.0, 60.0), f32::from(*number)],
        Amount::Of(_, Measure::Energy | Measure::Material) => [25.0, UNBOUNDED],
        Amount::Count(group) if !group.is_on_table() => [5.0, 40.0],
        Amount::Count(_) | Amount::Types(_) | Amount::Deeds(..) | Amount::Heads => [SOME, 8.0],
        Amount::Of(..) | Amount::Greatest(..) | Amount::Rolled | Amount::Heard | Amount::Result => [3.0, 20.0],
        Amount::Times(factor, of) => size(of).map(|size| size * f32::from(*factor)),
        Amount::Sum(both) => [0, 1].map(|end| size(&both[0])[end] + size(&both[1])[end]),
        Amount::Share { of, parts, .. } => size(of).map(|size| size / f32::from(*parts).max(1.0)),
        Amount::AtMost(of, most) => size(of).map(|size| size.min(f32::from(*most))),
    }
}

/// How often a trigger goes off in a round, and how often at most in its owner's turn.
pub(super) fn rate(trigger: &Trigger) -> [f32; 2] {
    let is_about_itself = matches!(trigger.subject, Things::The(_) | Things::Beside(..));
    match trigger.happening {
        Happening::TurnStarts | Happening::TurnEnds => {
            [if trigger.subject == Things::Players(Who::Both) { 2.0 } else { 1.0 }, 1.0]
        }
        Happening::Declares | Happening::Attacks if is_about_itself => [0.9, 1.0],
        Happening::Attacked | Happening::Damaged if is_about_itself => [0.5, 1.0],
        Happening::Dies | Happening::WouldDie | Happening::Leaves if is_about_itself => [0.3, 1.0],
        _ if is_about_itself => [0.15, 1.0],
        Happening::Drawn => [1.2, 4.0],
        Happening::Declares | Happening::Attacks | Happening::Attacked | Happening::Damaged => [1.5, 4.0],
        Happening::Enters => [0.7, 4.0],
        _ => [0.3, 4.0],
    }
}
