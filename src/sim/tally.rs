//! What is kept of a batch. All of it is integers, and merges in any order to the same result.

use serde::{Deserialize, Serialize};

use super::counts::{Counts, Seen, add_counts};
use super::packed_tally::PackedTally;
use super::record::{Class, Record};
use super::sketch::Sketch;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ArmTally {
    pub classes: Counts<Class>,
    /// Games by their number of turns.
    pub lengths: Vec<u64>,
    pub decisions: u64,
    /// Games won by a player who was behind halfway through.
    #[serde(default)]
    pub comebacks: Seen,
    /// By deck. With a field, only the first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub decks: Vec<PackedTally>,
    /// Of the batch's sample, by index.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sketches: Vec<Sketch>,
    /// For `games.csv`, by index. They are only passed on with a piece of work, and never summed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rows: Vec<Vec<String>>,
    /// Nanoseconds by bot. It differs from run to run, so no result may depend on it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub thinking: Vec<u64>,
    /// For `bench` alone, so it is not saved.
    #[serde(skip)]
    pub simulations: u64,
}

fn merge_each<T: Clone>(sum: &mut Vec<T>, other: &[T], merge: impl Fn(&mut T, &T)) {
    sum.iter_mut().zip(other).for_each(|(sum, other)| merge(sum, other));
    let rest = other.get(sum.len()..).unwrap_or_default();
    sum.reserve_exact(rest.len());
    sum.extend_from_slice(rest);
}

impl ArmTally {
    #[inline]
    pub fn record(&mut self, index: u64, record: Record) {
        self.classes.add(record.class, Seen::once(index));
        if self.lengths.len() <= record.turns as usize {
            self.lengths.resize(record.turns as usize + 1, 0);
        }
        self.lengths[record.turns as usize] += 1;
        self.decisions += u64::from(record.decisions);
    }

    pub fn merge(&mut self, other: &Self) {
        self.classes.merge(&other.classes);
        add_counts(&mut self.lengths, &other.lengths);
        self.decisions += other.decisions;
        self.simulations += other.simulations;
        self.comebacks.merge(other.comebacks);
        merge_each(&mut self.decks, &other.decks, PackedTally::merge);
        add_counts(&mut self.thinking, &other.thinking);
        if !other.sketches.is_empty() {
            self.sketches.reserve_exact(other.sketches.len());
            self.sketches.extend_from_slice(&other.sketches);
            self.sketches.sort_by_key(|sketch| sketch.index);
        }
    }

    /// Only how the games ended and how long they took.
    pub fn outcomes(&self) -> Self {
        let (classes, lengths) = (self.classes.clone(), self.lengths.clone());
        Self { classes, lengths, decisions: self.decisions, ..Self::default() }
    }

    pub fn games(&self) -> u64 {
        self.classes.count(|_| true)
    }

    pub fn unfinished(&self) -> u64 {
        self.classes.count(|class| class.ending.is_none())
    }

    /// Each length that occurred, and how often.
    pub fn turns(&self) -> impl Iterator<Item = (f64, u64)> + Clone {
        self.lengths.iter().enumerate().filter(|(_, games)| **games > 0).map(|(turns, games)| (turns as f64, *games))
    }
}

/// An arm beside the first arm, game by game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct PairTally {
    /// In the first arm, and in this one.
    pub classes: Counts<(Class, Class)>,
    /// Games by how many more turns they took in this arm.
    pub extra_turns: Counts<i32>,
    /// Games whose outcome, length or number of decisions differs.
    pub different: Seen,
}

impl PairTally {
    #[inline]
    pub fn record(&mut self, index: u64, first: Record, this: Record) {
        self.classes.add((first.class, this.class), Seen::once(index));
        self.extra_turns.add(this.turns as i32 - first.turns as i32, Seen::once(index));
        if first != this {
            self.different.merge(Seen::once(index));
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.classes.merge(&other.classes);
        self.extra_turns.merge(&other.extra_turns);
        self.different.merge(other.different);
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Tally {
    pub arms: Vec<ArmTally>,
    /// For each arm after the first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pairs: Vec<PairTally>,
}

impl Tally {
    pub fn empty(arms: usize) -> Self {
        Self { arms: vec![ArmTally::default(); arms], pairs: vec![PairTally::default(); arms.saturating_sub(1)] }
    }

    pub fn merge(&mut self, other: &Self) {
        merge_each(&mut self.arms, &other.arms, ArmTally::merge);
        merge_each(&mut self.pairs, &other.pairs, PairTally::merge);
    }

    /// In each arm.
    pub fn games(&self) -> u64 {
        self.arms.first().map_or(0, ArmTally::games)
    }
}
