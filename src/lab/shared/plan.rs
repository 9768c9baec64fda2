//! How many games a question takes.

/// How many games a job plays, in all arms.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Plan {
    /// The most that it can be.
    pub games: u64,
    /// The likely number, where that is known to be far fewer.
    pub likely: Option<u64>,
    /// Which games are played depends on the results so far, so they cannot be shared out as shards.
    pub stops_early: bool,
}

impl Plan {
    pub(crate) fn exactly(games: u64) -> Self {
        Self { games, likely: None, stops_early: false }
    }

    pub(crate) fn up_to(games: u64) -> Self {
        Self { games, likely: None, stops_early: true }
    }
}
