//! Plays a run's matchups again under another bot, on fresh deals, and says of each finding whether it holds.

use std::sync::Arc;

use serde::Serialize;

use super::bot_games::BotGames;
use super::{card_stats, findings};
use crate::lab::shared::{Agreement, Finding, JobContext, Lab, Metric, Roster, arm};
use crate::policy::Bot;
use crate::sim::{Batch, Detail};
use crate::stats::critical_z;

/// Of the run's own cost.
const SHARE: f64 = 0.25;
/// It need be no more precise than the run that it checks.
const MOST_GAMES_FOR_ONE: f64 = 2.0;

/// What another bot made of a run's findings. Each finding has its own verdict in [`Finding::holds`].
#[derive(Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/reports.md explains each column")]
pub struct SecondOpinion {
    pub bot: String,
    /// They are in no other figure of the report.
    pub games: u64,
    pub holding: usize,
    pub depending_on_bot: usize,
    pub not_settled: usize,
}

/// For a matchup of which the run plays so many. It goes by no clock, so that the same command gives the same bytes.
pub(super) fn games(lab: &Lab, second: &Bot, of_the_run: u64) -> u64 {
    let cost = |bot: &Bot| bot.cost(lab.set.facts().planner_cost as f64);
    let for_one = (SHARE * cost(&lab.scope.bots[0]) / cost(second)).min(MOST_GAMES_FOR_ONE);
    ((for_one * of_the_run as f64) as u64).next_multiple_of(lab.seats() as u64).max(lab.seats() as u64)
}

/// `lengths` has the run's games for each matchup. The second bot plays whatever the findings are, so that shards can.
pub(super) fn ask(
    first: BotGames,
    second: &Arc<Bot>,
    lengths: &[u64],
    tests: &[findings::Test],
    context: &mut JobContext,
) -> Result<(SecondOpinion, Vec<Finding>), String> {
    let (lab, roster, before) = (first.lab, Roster::new(first.lab.set), context.games);
    let batches = first.schedule.matchups.iter().zip(lengths).map(|(matchup, &length)| {
        let arms = vec![arm(roster.setup(matchup), second)];
        Batch::new(&matchup.label, arms, lab.search_seed(), 0..games(lab, second, length), Detail::Cards)
    });
    let tallies = context.play(&batches.collect::<Vec<Batch>>())?;
    let games = std::mem::replace(&mut context.games, before) - before;

    let played = BotGames { bot: &second.name, tallies: &tallies, ..first };
    let z = critical_z(tests.iter().filter(|test| test.has_finding()).count().max(1));
    let again = findings::run_tests(played, &Metric::every(lab, first.schedule), &card_stats::rows(played, z, true), z);
    let found: Vec<Finding> =
        tests.iter().zip(&again).filter_map(|(test, again)| findings::reviewed(test, again, &second.name)).collect();
    let [holding, depending_on_bot, not_settled] = [Agreement::ForAllBots, Agreement::DependsOnBot, Agreement::Unclear]
        .map(|verdict| found.iter().filter(|finding| finding.holds == Some(verdict)).count());
    Ok((SecondOpinion { bot: second.name.clone(), games, holding, depending_on_bot, not_settled }, found))
}
