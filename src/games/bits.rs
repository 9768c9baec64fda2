//! Integers as sets of small numbers.

pub(crate) trait Bits: Copy {
    fn bit(index: u8) -> Self;

    /// The smallest member. The set is not empty.
    fn lowest(self) -> u8;

    /// The members that `other` has too.
    fn among(self, other: u128) -> Self;

    /// The members, in rising order.
    fn ones(self) -> impl Iterator<Item = u8>;
}

#[inline]
pub(crate) fn bit<T: Bits>(index: u8) -> T {
    T::bit(index)
}

macro_rules! bits {
    ($($integer:ty),*) => {$(
        impl Bits for $integer {
            #[inline]
            fn bit(index: u8) -> Self {
                (1 as Self).wrapping_shl(index.into())
            }

            #[inline]
            fn lowest(self) -> u8 {
                self.trailing_zeros() as u8
            }

            #[inline]
            fn among(self, other: u128) -> Self {
                self & other as Self
            }

            #[inline]
            fn ones(mut self) -> impl Iterator<Item = u8> {
                std::iter::from_fn(move || {
                    let lowest = (self != 0).then(|| self.lowest())?;
                    self &= self - 1;
                    Some(lowest)
                })
            }
        }
    )*};
}

bits!(u8, u16, u32, u64, u128);

/// The size of a set that is mostly known to be zeros. Portable code has no instruction for it, and a table by byte
/// beats the arithmetic of `count_ones`.
#[inline(always)]
pub(crate) fn size(set: u64) -> u32 {
    const SIZES: [u8; 256] = {
        let (mut table, mut byte) = ([0; 256], 0);
        while byte < 256 {
            table[byte] = byte.count_ones() as u8;
            byte += 1;
        }
        table
    };
    set.to_le_bytes().into_iter().map(|byte| u32::from(SIZES[usize::from(byte)])).sum()
}

/// For each byte, its members in rising order.
static MEMBERS: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut index = 0;
    while index < 256 * 8 {
        let (byte, position) = (index / 8, index % 8);
        table[byte][(byte & ((1 << position) - 1)).count_ones() as usize] = position as u8;
        index += 1;
    }
    table
};

/// Member number `rank`, from 0, found without a branch: counts by byte, then a table.
#[inline]
pub(crate) fn nth(set: u64, rank: u32) -> u8 {
    const ONES: u64 = 0x0101_0101_0101_0101;
    let pairs = set - ((set >> 1) & (0x55 * ONES));
    let nibbles = (pairs & (0x33 * ONES)) + ((pairs >> 2) & (0x33 * ONES));
    let totals = ((nibbles + (nibbles >> 4)) & (0x0f * ONES)).wrapping_mul(ONES);
    let beyond = (totals + u64::from(0x7f - rank) * ONES) & (0x80 * ONES);
    let shift = beyond.trailing_zeros() & 56;
    let below = (totals << 8 >> shift) as u8;
    shift as u8 + MEMBERS[usize::from((set >> shift) as u8)][(rank as u8 - below) as usize % 8]
}

/// Most decks have at most 64 cards, and leave the upper half empty.
#[inline]
pub(crate) fn size_wide(set: u128) -> u32 {
    if set >> 64 == 0 { (set as u64).count_ones() } else { set.count_ones() }
}

#[inline]
pub(crate) fn nth_wide(set: u128, rank: u32) -> u8 {
    let (low, high) = (set as u64, (set >> 64) as u64);
    if high == 0 || rank < low.count_ones() { nth(low, rank) } else { 64 + nth(high, rank - low.count_ones()) }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn nth_agrees_with_counting(set: u128, sparse: u128) {
            for set in [set, set & sparse, set >> 70, u128::MAX] {
                prop_assert_eq!([size_wide(set), size(set as u64)], [set.count_ones(), (set as u64).count_ones()]);
                prop_assert!((0..set.count_ones()).map(|rank| nth_wide(set, rank)).eq(set.ones()));
            }
        }
    }
}
