//! Where a search learns what single cards are worth, and how it spends its games to suit.

use super::deck_builder::Recipe;
use crate::games::CardMeasure;

/// The swaps in the proposals of one step, for a deck of 50 cards.
const BOLD_SWAPS: [usize; 8] = [1, 2, 3, 4, 6, 8, 11, 15];
const SMALL_PROPOSALS: usize = 24;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Evidence {
    /// Each opening hand tells of all its cards at once.
    Hands,
    /// Only the score of a whole deck is known.
    Scores,
}

impl Evidence {
    pub fn of(measure: CardMeasure) -> Self {
        match measure {
            CardMeasure::WhenDrawn => Self::Hands,
            CardMeasure::Counters(_) => Self::Scores,
        }
    }

    /// The square root of the budget that buys one step of a climb.
    pub fn root_of_a_step(self) -> f64 {
        if self == Self::Hands { 25.0 } else { 30.0 }
    }

    /// How many of a step's games go to scouting.
    pub fn scouting(self, games: u64) -> u64 {
        if self == Self::Hands { games / 2 } else { 0 }
    }

    /// What is known of many cards allows a few bold proposals. Without that there are many small ones.
    pub fn recipes(self, deck_size: usize) -> Vec<Recipe> {
        let bold =
            |(swaps, daring): (usize, f64)| Recipe { swaps: (swaps * deck_size).div_ceil(50), daring, spread: 0.01 };
        let small = |index: usize| Recipe { swaps: 1 + usize::from(index % 4 == 3), daring: 2.0, spread: 0.0 };
        match self {
            Self::Hands => BOLD_SWAPS.into_iter().zip([0.0, 0.5].into_iter().cycle()).map(bold).collect(),
            Self::Scores => (0..SMALL_PROPOSALS).map(small).collect(),
        }
    }
}
