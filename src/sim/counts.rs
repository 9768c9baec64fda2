//! Counts that merge in any order.

use serde::{Deserialize, Serialize};

/// How often something happened, and the first game in which it did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Seen {
    pub games: u64,
    pub example: Option<u64>,
}

impl Seen {
    #[inline]
    pub fn once(index: u64) -> Self {
        Self { games: 1, example: Some(index) }
    }

    #[inline]
    pub fn merge(&mut self, other: Self) {
        self.games += other.games;
        self.example = self.example.into_iter().chain(other.example).min();
    }
}

/// Counts by key, in the order of the keys.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Counts<K>(pub Vec<(K, Seen)>);

impl<K> Default for Counts<K> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<K: Copy + Ord> Counts<K> {
    #[inline]
    pub fn add(&mut self, key: K, seen: Seen) {
        match self.0.binary_search_by_key(&key, |(known, _)| *known) {
            Ok(found) => self.0[found].1.merge(seen),
            Err(gap) => self.0.insert(gap, (key, seen)),
        }
    }

    pub fn merge(&mut self, other: &Self) {
        other.0.iter().for_each(|&(key, seen)| self.add(key, seen));
    }

    pub fn iter(&self) -> impl Iterator<Item = (K, u64)> + Clone {
        self.0.iter().map(|(key, seen)| (*key, seen.games))
    }

    pub fn seen(&self, test: impl Fn(K) -> bool) -> Seen {
        let mut total = Seen::default();
        self.0.iter().filter(|(key, _)| test(*key)).for_each(|(_, seen)| total.merge(*seen));
        total
    }

    pub fn count(&self, test: impl Fn(K) -> bool) -> u64 {
        self.seen(test).games
    }
}

/// Adds two lists of counts of any lengths.
pub(super) fn add_counts(sum: &mut Vec<u64>, other: &[u64]) {
    sum.resize(sum.len().max(other.len()), 0);
    sum.iter_mut().zip(other).for_each(|(sum, other)| *sum += other);
}
