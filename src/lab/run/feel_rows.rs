//! How the games of a run felt, in all and by matchup.

use serde::Serialize;

use super::bot_games::BotGames;
use crate::lab::shared::{Bounds, Metric, MetricKind, games_behind};
use crate::sim::Sample;
use crate::stats::Z95;

/// Where the matchups are so many that each has a smaller sample than this, only the whole is given.
const LEAST_SAMPLE: u64 = 100;

/// One figure of how the game feels.
#[derive(Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/reports.md explains each column")]
pub struct FeelRow {
    pub metric: MetricKind,
    /// `all`, or a matchup.
    pub subject: String,
    pub value: Option<f64>,
    #[serde(flatten)]
    pub bounds: Bounds,
    /// Those that it was measured on.
    pub games: u64,
    pub bot: String,
}

pub(super) fn rows(played: BotGames, sample: Sample) -> Vec<FeelRow> {
    let overall = Metric::of_feel(played.lab, played.schedule);
    let is_by_matchup = sample.games >= LEAST_SAMPLE && played.schedule.matchups.len() > 1;
    let by_matchup = overall.iter().filter(|_| is_by_matchup).flat_map(|metric| metric.by_matchup(played.schedule));
    let row = |metric: Metric| {
        let (value, bounds) = Bounds::split(metric.level(played.arms(), Z95));
        let games = metric.parts.iter().map(|part| games_behind(metric.kind, played.arm(part.matchup))).sum();
        FeelRow { metric: metric.kind, subject: metric.subject, value, bounds, games, bot: played.bot.into() }
    };
    overall.iter().cloned().chain(by_matchup).map(row).collect()
}
