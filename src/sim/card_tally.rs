//! What each card of a deck did, summed over games.

use serde::{Deserialize, Serialize};

use super::counts::add_counts;
use crate::games::MAX_COUNTERS;

/// Counts for one card of a deck, by copy. A pair is games and the points won in them, over finished games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct CardTally {
    pub opening: [u64; 2],
    pub drawn: [u64; 2],
    /// Taken from the deck by a search, and so neither drawn nor unseen.
    #[serde(default)]
    pub searched: [u64; 2],
    /// Of the dealt and drawn copies, the ones that were played, and the sum of the turns on which they first were.
    pub played: [u64; 2],
    /// Among the deck's top cards: the points won, and the unfinished games.
    pub top: [u64; 2],
    #[serde(flatten)]
    pub counted: Counted,
    /// Bit `t` is set if text `t` ever had an effect, and [`Self::PLAYED`] if the card was ever played.
    pub ever: u32,
    /// The first game that it was among the top cards of and scored in, and the first lost.
    pub examples: [Option<u64>; 2],
}

/// By the game's own counters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "StoredCounters", into = "StoredCounters")]
pub(crate) struct Counted {
    pub counters: [u64; MAX_COUNTERS],
}

/// Format 1 names the first four counters as Skirmish uses them.
#[derive(Serialize, Deserialize)]
struct StoredCounters {
    fights: [u64; 3],
    base_wins: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    more_counters: Option<[u64; 4]>,
}

impl From<StoredCounters> for Counted {
    fn from(StoredCounters { fights: [a, b, c], base_wins, more_counters }: StoredCounters) -> Self {
        let [e, f, g, h] = more_counters.unwrap_or_default();
        Self { counters: [a, b, c, base_wins, e, f, g, h] }
    }
}

impl From<Counted> for StoredCounters {
    fn from(Counted { counters: [a, b, c, base_wins, more @ ..] }: Counted) -> Self {
        Self { fights: [a, b, c], base_wins, more_counters: (more != [0; 4]).then_some(more) }
    }
}

impl CardTally {
    pub const PLAYED: u32 = 1 << 31;

    pub(super) fn merge(&mut self, other: &Self) {
        let sums =
            [&mut self.opening[..], &mut self.drawn, &mut self.played, &mut self.top, &mut self.counted.counters];
        for (sum, other) in
            sums.into_iter().zip([&other.opening[..], &other.drawn, &other.played, &other.top, &other.counted.counters])
        {
            sum.iter_mut().zip(other).for_each(|(sum, other)| *sum += other);
        }
        self.searched = [0, 1].map(|index| self.searched[index] + other.searched[index]);
        self.ever |= other.ever;
        self.examples = [0, 1].map(|index| self.examples[index].into_iter().chain(other.examples[index]).min());
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct DeckTally {
    pub finished: u64,
    pub unfinished: u64,
    pub points: u64,
    pub squared_points: u64,
    /// In the order of `Deck::counts`.
    pub cards: Vec<CardTally>,
    /// For each two cards, the pairs of their copies that were among the top cards together. See [`Self::pair`].
    pub(super) together: Vec<u64>,
    /// The points that those pairs won, and how many were in unfinished games. Either may stop short, for zeros.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) together_points: Vec<u64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) together_unfinished: Vec<u64>,
}

impl DeckTally {
    #[inline]
    pub(super) fn pair(a: usize, b: usize) -> usize {
        a.max(b) * (a.max(b) + 1) / 2 + a.min(b)
    }

    /// The sum over games of the product of two cards' copies among the top cards.
    pub fn product(&self, a: usize, b: usize) -> u64 {
        self.together.get(Self::pair(a, b)).copied().unwrap_or(0)
    }

    /// For two different cards, as [`CardTally::top`] is for one.
    pub fn top_together(&self, a: usize, b: usize) -> [u64; 2] {
        [&self.together_points, &self.together_unfinished].map(|sums| sums.get(Self::pair(a, b)).copied().unwrap_or(0))
    }

    pub fn merge(&mut self, other: &Self) {
        self.finished += other.finished;
        self.unfinished += other.unfinished;
        self.points += other.points;
        self.squared_points += other.squared_points;
        self.cards.resize(self.cards.len().max(other.cards.len()), CardTally::default());
        self.cards.iter_mut().zip(&other.cards).for_each(|(sum, other)| sum.merge(other));
        add_counts(&mut self.together, &other.together);
        add_counts(&mut self.together_points, &other.together_points);
        add_counts(&mut self.together_unfinished, &other.together_unfinished);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counters_are_stored_in_format_1_and_come_back_whole() {
        let stored = |counters| serde_json::to_string(&Counted { counters }).unwrap();
        assert_eq!(stored([1, 2, 3, 4, 0, 0, 0, 0]), r#"{"fights":[1,2,3],"base_wins":4}"#);
        let counters = [1, 2, 3, 4, 5, 6, 7, 8];
        assert_eq!(serde_json::from_str::<Counted>(&stored(counters)).unwrap(), Counted { counters });
    }
}
