//! The luck of an action that is only imagined.

use crate::engine::{Chance, FallCounter, Stream};

/// Dice are followed until the chance of a branch is below one in so many. Any more of them fall at random.
const FINEST: u32 = 12;

/// Every fall of the dice in turn. Shuffles follow a seed, so that all the actions that are compared draw the same cards.
pub(super) struct Falls {
    seed: u64,
    draws: u64,
    counter: FallCounter,
    /// One over the chance of getting this far.
    rarity: u32,
    first_rarity: u32,
    pub has_rolled: bool,
}

impl Falls {
    /// `rarity` is one over the chance of getting to where the action begins.
    #[inline]
    pub fn every(seed: u64, rarity: u32) -> Self {
        Self { seed, draws: 0, counter: FallCounter::default(), rarity, first_rarity: rarity, has_rolled: false }
    }

    /// One fall, at random.
    #[inline]
    pub fn one(seed: u64) -> Self {
        Self::every(seed, FINEST)
    }

    #[inline]
    pub fn rarity(&self) -> u32 {
        self.rarity
    }

    #[inline]
    pub fn was_used(&self) -> bool {
        self.has_rolled || self.draws > 0
    }

    /// Sets up the next fall, if there is one.
    #[inline]
    pub fn advance(&mut self) -> bool {
        (self.draws, self.rarity) = (0, self.first_rarity);
        self.counter.advance()
    }

    /// SplitMix64: setting a ChaCha stream up would take longer than the action.
    #[inline]
    fn at_random(&mut self, bound: u32) -> u32 {
        self.draws += 1;
        let mut mixed = self.seed.wrapping_add(self.draws.wrapping_mul(0x9e37_79b9_7f4a_7c15));
        mixed = (mixed ^ mixed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        (((mixed >> 32) * u64::from(bound)) >> 32) as u32
    }

    #[inline(never)]
    fn roll(&mut self, bound: u32) -> u32 {
        self.has_rolled = true;
        let Some(result) = self.counter.roll(bound, self.rarity.saturating_mul(bound) <= FINEST) else {
            return self.at_random(bound);
        };
        self.rarity *= bound;
        result
    }
}

impl Chance for Falls {
    #[inline]
    fn below(&mut self, stream: Stream, bound: u32) -> u32 {
        if stream.is_a_shuffle() { self.at_random(bound) } else { self.roll(bound) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_falls_of_dice_that_depend_on_each_other_have_chances_that_add_up_to_one() {
        let (mut falls, mut seen) = (Falls::every(1, 1), Vec::new());
        loop {
            let coin = falls.below(Stream::DICE, 2);
            let rest = [[3, 1], [100, 2]][coin as usize].map(|bound| falls.below(Stream::DICE, bound));
            seen.push((coin, rest[0] * (1 - coin), falls.rarity()));
            if !falls.advance() {
                break;
            }
        }
        assert_eq!(seen, [(0, 0, 6), (0, 1, 6), (0, 2, 6), (1, 0, 2)]);
    }
}
