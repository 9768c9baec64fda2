//! Text that is resolving, or waiting to.

use super::object::{Context, Object};
use crate::games::biomes::cards::{Address, PickId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Task {
    /// The next operation.
    pub op: Address,
    pub context: Context,
    /// The card whose text it is, which is not `this` if it was granted.
    pub giver: Object,
    /// Orders the triggers of one place: by card, and then by channel.
    pub order: [u8; 2],
    /// How many effects set this one off.
    pub depth: u8,
    /// How often it is still to run: three cards drawn set a trigger off three times.
    pub times: u8,
}

impl Task {
    /// In place of an operation: the damage of an attack by `this` on `other`.
    pub const STRIKE: Address = Address::MAX;

    #[inline]
    pub fn new(op: Address, context: Context) -> Self {
        Self { op, context, giver: context.this, order: [0; 2], depth: 0, times: 1 }
    }
}

/// What the first task has done so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Progress {
    /// The operation that it began with, once it has.
    pub first_op: Option<Address>,
    /// The choice that was made as its event was played.
    pub aimed_op: Option<Address>,
    /// Where the triggers that it has set off start in the queue.
    pub first_trigger: u8,
    pub did: bool,
    /// The sum of the last dice, or the number of heads.
    pub rolled: i16,
    pub result: i16,
    /// For an operation that asks several times, how many are left and how many are done.
    pub asking: Option<[i16; 2]>,
    pub repeats: i16,
    pub modes_taken: u8,
}

impl Progress {
    pub const NONE: Self = Self {
        first_op: None,
        aimed_op: None,
        first_trigger: 0,
        did: false,
        rolled: 0,
        result: 0,
        asking: None,
        repeats: 0,
        modes_taken: 0,
    };
}

/// Something that the first task has chosen, drawn or made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pick {
    pub id: PickId,
    pub object: Object,
}

impl Pick {
    /// What a loop has still to go through, and what an operation has still to place.
    pub const LOOP: PickId = PickId::MAX;
    pub const PLACING: PickId = PickId::MAX - 1;
}
