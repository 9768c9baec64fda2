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
    /// The most that a second opinion adds to those.
    pub second_opinion: u64,
}

impl Plan {
    pub(crate) fn exactly(games: u64) -> Self {
        Self { games, likely: None, stops_early: false, second_opinion: 0 }
    }

    /// As `--dry-run --json` prints it.
    #[doc(hidden)]
    pub fn to_json(self) -> serde_json::Value {
        let likely = self.likely.unwrap_or(self.games);
        let mut json =
            serde_json::json!({ "games": self.games, "stops_early": self.stops_early, "likely_games": likely });
        if self.second_opinion > 0 {
            json["second_opinion_games"] = self.second_opinion.into();
        }
        json
    }

    pub(crate) fn up_to(games: u64) -> Self {
        Self { stops_early: true, ..Self::exactly(games) }
    }
}
