//! What `tune` is asked.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct TuneSettings {
    pub deck: String,
    /// How many times to start from nothing. `None` starts once, from the set's deck.
    pub starts: Option<usize>,
    pub budget: Option<u64>,
    /// The cards that may come in, each with the most copies if they are limited. `None` is the whole sheet.
    pub pool: Option<BTreeMap<String, Option<usize>>>,
    pub keep: Vec<String>,
    pub max_swaps: Option<usize>,
}
