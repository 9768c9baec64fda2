//! Inputs come in blocks, each of which is written at once.

use wide::bytemuck::cast;
use wide::{i16x8, i32x8};

use crate::engine::Description;

pub(super) const BLOCK: usize = 16;

pub(super) type Block = [i16; BLOCK];

#[inline(always)]
pub(super) fn block(numbers: [i32; BLOCK]) -> Block {
    cast(cast::<_, [i32x8; 2]>(numbers).map(i16x8::from_i32x8_saturate))
}

#[inline(always)]
pub(super) fn flag(is_set: bool) -> i32 {
    i32::from(is_set) * i32::from(Description::UNIT)
}
