//! What a patch leaves: whether another bot agrees with it, and how strong a deck can still be made.

use std::sync::Arc;

use serde::Serialize;

use super::goal::Goals;
use super::scores::{ScoreRow, score_rows};
use crate::games::CheckedSet;
use crate::input::Problems;
use crate::input::names::short_list;
use crate::lab::shared::{Agreement, Bounds, Finding, GateOutcome, JobContext, Lab, MetricKind, Scope, percent_range};
use crate::lab::tune::{self, TuneSettings};
use crate::policy::Bot;

/// The patched set under another bot.
#[derive(Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/reports.md explains each column")]
pub struct SecondScores {
    pub bot: String,
    pub holds: Agreement,
    pub scores: Vec<ScoreRow>,
}

/// The patched set's leading deck, after a short search for its best version.
#[derive(Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/reports.md explains each column")]
pub struct Retuned {
    pub deck: String,
    /// Against the other decks, on fresh deals.
    pub score: Option<f64>,
    #[serde(flatten)]
    pub bounds: Bounds,
    /// The copies that it changed.
    pub swaps: usize,
    /// The cards that it took more of, the most first.
    pub takes: Vec<String>,
}

/// `budget` is in games of the first bot, so a slower second bot plays fewer.
pub(super) fn second_scores(
    lab: &Lab,
    goals: &Goals,
    patched: &CheckedSet,
    second: &Arc<Bot>,
    budget: u64,
    context: &mut JobContext,
) -> Result<SecondScores, String> {
    let cost = |bot: &Bot| bot.cost(lab.set.facts().planner_cost as f64);
    let games = (budget as f64 * (cost(&lab.scope.bots[0]) / cost(second)).min(1.0)) as u64;
    let scope = Scope { bots: vec![second.clone()], ..lab.scope.clone() };
    let mut contrast = goals.contrast(&Lab { scope: &scope, ..*lab }, lab.set, [patched]);
    let games = games / contrast.arms() as u64;
    contrast.play(context, lab.search_seed().rotate_left(1), |_| 0..games)?;
    let scores = score_rows(goals, &contrast);
    let outside: Vec<String> =
        scores.iter().filter(|row| row.is_surely_outside()).filter_map(ScoreRow::describe).collect();
    let (holds, verdict) = if !outside.is_empty() {
        (Agreement::DependsOnBot, format!("the target is missed: {}", short_list(&outside, 3)))
    } else if scores.iter().all(|row| row.outcome == GateOutcome::Passed) {
        (Agreement::ForAllBots, "the target is met".into())
    } else {
        (Agreement::Unclear, "nothing is surely outside the target, nor all surely within it".into())
    };
    context.findings.push(Finding::new(
        "second_opinion",
        &second.name,
        format!("Under {} {verdict}.", second.name),
        0.9,
    ));
    Ok(SecondScores { bot: second.name.clone(), holds, scores })
}

/// `None` if the budget or the sheet allows no search.
pub(super) fn retune(
    lab: &Lab,
    patched: &CheckedSet,
    (leader, budget): (&str, u64),
    context: &mut JobContext,
) -> Result<Option<Retuned>, String> {
    let field = lab.scope.against.as_ref().unwrap_or(&lab.scope.decks);
    let others =
        Some(field.iter().filter(|deck| *deck != leader).cloned().collect::<Vec<_>>()).filter(|it| !it.is_empty());
    let against = Some(others.unwrap_or_else(|| field.clone()));
    let scope = Scope { seed: lab.search_seed().rotate_left(2), against, ..lab.scope.clone() };
    let lab = Lab { scope: &scope, set: patched, ..*lab };
    let (settings, mut problems) =
        (TuneSettings { deck: leader.into(), budget: Some(budget), ..Default::default() }, Problems::default());
    tune::plan(&lab, &settings, &mut problems);
    if problems.errors() > 0 {
        return Ok(None);
    }
    let mut own = JobContext::new(context.runner);
    let found = tune::answer(&lab, &settings, &mut own)?;
    let (games, interrupted) = (own.games, own.interrupted);
    (context.games, context.interrupted) = (context.games + games, interrupted);
    let Some(after) = found.after.filter(|_| !interrupted) else { return Ok(None) };
    let taken = || found.swaps.iter().filter(|row| row.after > row.before);
    let (swaps, takes): (usize, Vec<String>) =
        (taken().map(|row| row.after - row.before).sum(), taken().map(|row| row.card.clone()).collect());
    let how = if takes.is_empty() { "as it is".into() } else { format!("with more of {}", short_list(&takes, 4)) };
    let text = format!(
        "Tuned again after the patch, {leader} scores {} against the field, {how}. A longer `tune` may find more.",
        percent_range(after)
    );
    context.findings.push(Finding::new("retuned", leader, text, 0.8).sized(Some(after)));
    let (score, bounds) = Bounds::split(Some(after));
    Ok(Some(Retuned { deck: leader.into(), score, bounds, swaps, takes }))
}

/// The deck with the best score after the patch, or for one card the first that holds it.
pub(super) fn leader(goals: &Goals, scores: &[ScoreRow]) -> String {
    let decks = scores.iter().filter(|row| row.metric == MetricKind::DeckScore);
    let best = decks.max_by(|a, b| a.after.unwrap_or(0.0).total_cmp(&b.after.unwrap_or(0.0)));
    best.map_or(&goals.schedule.subjects[0].deck, |row| &row.subject).clone()
}
