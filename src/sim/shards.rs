//! Parts of a command's games that are played apart, and joined later.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::batch::Batch;
use super::checkpoint::Checkpoint;
use super::runner::{Played, Runner};
use super::tally::Tally;
use super::work_queue::belongs;

/// Part `index`, from 1, of `count`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub(crate) index: u64,
    pub(crate) count: u64,
}

impl Shard {
    /// `None` unless `index` is from 1 to `count`, and `count` is at most a million.
    pub fn new(index: u64, count: u64) -> Option<Self> {
        ((1..=count).contains(&index) && count <= 1_000_000).then_some(Self { index, count })
    }

    pub(super) fn cut(self, games: &Range<u64>) -> Range<u64> {
        let edge = |part: u64| {
            games.start + (u128::from(games.end - games.start) * u128::from(part) / u128::from(self.count)) as u64
        };
        edge(self.index - 1)..edge(self.index)
    }
}

/// Answers from the journals of shards, and plays nothing.
pub(crate) struct StoredShards {
    /// Each with the name to blame it by.
    pub shards: Vec<(String, Shard, Checkpoint)>,
    pub round: usize,
}

impl Runner for StoredShards {
    fn play(&mut self, batches: &[Batch]) -> Result<Played, String> {
        let mut tallies: Vec<Tally> = batches.iter().map(|batch| Tally::empty(batch.arms.len())).collect();
        for (name, shard, checkpoint) in &self.shards {
            let round = checkpoint.stored.get(self.round).filter(|round| round.len() == batches.len());
            for (index, batch) in batches.iter().enumerate() {
                let part = Batch { games: shard.cut(&batch.games), ..batch.clone() };
                let played_so_far = round.map(|round| &round[index]).filter(|played_so_far| {
                    belongs(played_so_far, &part) && played_so_far.missing(&part.games).is_empty()
                });
                let played_so_far = played_so_far
                    .ok_or_else(|| format!("the shard in {name} is not finished; run it again with --resume"))?;
                tallies[index].merge(&played_so_far.tally);
            }
        }
        self.round += 1;
        Ok(Played { tallies, interrupted: false })
    }
}
