//! What external bots chose in some games, so that those can be played again without them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::batch::{Arm, Batch};
use super::briefing::briefing;
use crate::input::{Files, digest};

/// For each game, by its [`name`](Self::name): the place of each choice among the legal actions.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Recordings(pub BTreeMap<String, Vec<usize>>);

impl Recordings {
    /// The game's id, and a digest of what makes this version of it.
    pub(super) fn name(batch: &Batch, arm: &Arm, index: u64) -> String {
        let bots = arm.bots.each_ref().map(|bot| bot.name.as_str()).join("\n");
        format!("{}:{index} {}", batch.label, &digest(&Files::from([(bots, briefing(&arm.setup).into())]))[..16])
    }
}
