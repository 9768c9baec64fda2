//! What a Dask task does: a batch in, a tally out.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use crate::sim::batch::Batch;
use crate::sim::compiled_game::Compiler;
use crate::sim::tally::Tally;
use crate::sim::threads::play_batch;

#[derive(Serialize, Deserialize)]
pub(crate) struct TaskAnswer {
    pub tally: Result<Tally, String>,
    pub took: Duration,
}

pub(crate) fn play_task(batch: &Batch, compile: Compiler) -> TaskAnswer {
    let started = Instant::now();
    TaskAnswer { tally: play_batch(batch, compile), took: started.elapsed() }
}
