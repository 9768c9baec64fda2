//! A request for games, as plain data.

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::engine::{Deal, MAX_SEATS, Seating};
use crate::games::MatchSetup;
use crate::policy::Bot;

/// One version of a matchup.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Arm<Setup = MatchSetup> {
    /// Its first deck is the one whose results are tallied. With more than two seats the rest are a field.
    pub setup: Setup,
    /// For the first deck, and for all the others.
    pub bots: [Arc<Bot>; 2],
}

/// What is recorded beyond outcomes and lengths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Detail {
    Outcomes,
    Cards,
    Thinking,
}

/// The games of each matchup whose course is followed, and [sketched](super::Sketch).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Sample {
    /// The first so many.
    pub games: u64,
    /// One in so many of those also gets the measures that are costly.
    pub thorough_every: Option<u64>,
}

impl Sample {
    pub(super) fn is_thorough(self, index: u64) -> bool {
        index < self.games && self.thorough_every.is_some_and(|stride| index.is_multiple_of(stride))
    }
}

/// Each index of `games` is played in every arm, on the same deal.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Batch<Setup = MatchSetup> {
    /// `DECK_A:DECK_B`, the start of its games' ids. Batches with different labels get unrelated deals.
    pub label: String,
    pub arms: Vec<Arm<Setup>>,
    pub seed: u64,
    pub games: Range<u64>,
    pub detail: Detail,
    pub sample: Sample,
    /// Whether each game gives a row of `games.csv`.
    pub lists_games: bool,
}

impl<Setup> Batch<Setup> {
    /// The same games, with each arm's setup in another form. `None` if any has none.
    pub fn convert<Other>(self, mut convert: impl FnMut(Setup) -> Option<Other>) -> Option<Batch<Other>> {
        let Self { label, arms, seed, games, detail, sample, lists_games } = self;
        let arms = arms.into_iter().map(|Arm { setup, bots }| Some(Arm { setup: convert(setup)?, bots }));
        Some(Batch { label, arms: arms.collect::<Option<_>>()?, seed, games, detail, sample, lists_games })
    }
}

impl Batch {
    pub fn new(label: &str, arms: Vec<Arm>, seed: u64, games: Range<u64>, detail: Detail) -> Self {
        Self { label: label.into(), arms, seed, games, detail, sample: Sample::default(), lists_games: false }
    }

    /// The games in all arms.
    pub fn size(&self) -> u64 {
        (self.games.end - self.games.start) * self.arms.len() as u64
    }

    pub(super) fn dealer(&self) -> Dealer {
        let hash = Sha256::digest(self.label.as_bytes());
        Dealer { seed: self.seed, matchup: u64::from_le_bytes(std::array::from_fn(|byte| hash[byte])) }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Dealer {
    seed: u64,
    matchup: u64,
}

impl Dealer {
    /// The luck of game `index`, and who sits where. The first deck takes each seat in turn. The others are drawn
    /// from the field, and repeat only if it is too small.
    #[inline]
    pub fn deal(self, index: u64, seats: usize, decks: usize) -> (Deal, Seating) {
        let deal = Deal::new(self.seed, index).in_matchup(self.matchup);
        let (own_seat, field) = ((index % seats as u64) as usize, decks - 1);
        let mut by_seat = [1; MAX_SEATS];
        by_seat[own_seat] = 0;
        if field > 1 {
            let (mut rng, mut drawn) = (deal.seating_rng(), [0; MAX_SEATS]);
            for step in 1..seats {
                let taken = &drawn[1 + (step - 1) / field * field..step];
                drawn[step] =
                    std::iter::repeat_with(|| 1 + rng.pick(field)).find(|deck| !taken.contains(deck)).unwrap_or(1);
                by_seat[(own_seat + step) % seats] = drawn[step];
            }
        }
        (deal, Seating::new(&by_seat))
    }
}
