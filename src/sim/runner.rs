//! How the lab gets its games.

use super::batch::Batch;
use super::tally::Tally;
use super::training::{Course, Trained};

pub(super) const CANNOT_TRAIN: &str = "training runs on one machine, and not on a cluster or in shards";

/// One tally for each batch.
pub(crate) struct Played {
    pub tallies: Vec<Tally>,
    /// The tallies hold only some of the games, and no more will be played.
    pub interrupted: bool,
}

/// How the lab gets its games. It cannot tell threads from a cluster, or a checkpoint from either.
pub(crate) trait Runner {
    fn play(&mut self, batches: &[Batch]) -> Result<Played, String>;

    /// Takes the course to its end, unless it is interrupted.
    fn train(&mut self, _course: &Course) -> Result<Trained, String> {
        Err(CANNOT_TRAIN.into())
    }

    /// Says how a search is going.
    fn report(&mut self, _status: &str) {}
}
