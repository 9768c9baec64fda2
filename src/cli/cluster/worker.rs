//! The process that a Dask task starts: a batch in, a tally out.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use crate::catalog;
use crate::cli::{DONE, Exit, INTERRUPTED, console, refusal};
use crate::sim::{Batch, Tally, play_batch};

#[derive(Serialize, Deserialize)]
pub(super) struct Answer {
    pub tally: Result<Tally, String>,
    pub took: Duration,
}

pub(in crate::cli) fn work() -> Exit {
    let line = std::io::stdin().lines().next().and_then(Result::ok).unwrap_or_default();
    let batch: Batch =
        serde_json::from_str(&line).map_err(|error| refusal(format!("expected a batch: {error}"), ""))?;
    // The worker holds our input open, so its end means that the worker has died.
    std::thread::spawn(|| {
        std::io::stdin().lines().map_while(Result::ok).for_each(drop);
        std::process::exit(INTERRUPTED.into());
    });
    let started = Instant::now();
    let answer = Answer { tally: play_batch(&batch, catalog::compile), took: started.elapsed() };
    console::print(&format!("{}\n", serde_json::json!(answer))).map(|()| DONE)
}
