//! `balance`: what is the smallest change to the cards that makes the decks fair?

mod dials;
mod search;
mod settings;

use serde::Serialize;

use self::search::{Goal, Search};
pub(crate) use self::settings::{BalanceSettings, Lock};
use super::shared::{
    Axis, Bounds, Contrast, Finding, GateOutcome, JobContext, Lab, Metric, MetricKind, Plan, percent, percent_range,
};
use crate::input::names::{and_list, counted};
use crate::input::{Change, Key, Origin, Problems};
use crate::stats::{Z95, critical_z};

/// In multiples of the usual games for one matchup.
const USUAL_BUDGET: u64 = 50;
const LEAST_GAMES: u64 = 100;
/// The budget is divided by this for the games that confirm the result.
const CONFIRMATION: u64 = 4;

/// One edit of a patch.
#[derive(Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/reports.md explains each column")]
pub struct EditRow {
    pub key: String,
    pub before: String,
    pub after: String,
    /// The edit in plain words.
    pub note: String,
}

/// A score that has a target, before the patch and after it.
#[derive(Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/reports.md explains each column")]
pub struct ScoreRow {
    pub metric: MetricKind,
    pub subject: String,
    pub before: Option<f64>,
    pub before_low: Option<f64>,
    pub before_high: Option<f64>,
    pub after: Option<f64>,
    /// Of `after`, corrected.
    #[serde(flatten)]
    pub bounds: Bounds,
    pub target_low: f64,
    pub target_high: f64,
    /// `passed` if the interval is within the target, `undecided` if only the score is.
    pub outcome: GateOutcome,
}

impl ScoreRow {
    pub(crate) fn is_surely_outside(&self) -> bool {
        self.bounds.around(self.after).is_some_and(|score| score.is_outside(self.target_low, self.target_high))
    }
}

/// What [`App::balance`](crate::App::balance) finds. Every figure is from games that the search never saw.
#[derive(Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/reports.md explains each column")]
pub struct BalanceResults {
    pub reached: bool,
    pub edits: Vec<EditRow>,
    pub scores: Vec<ScoreRow>,
    #[serde(skip)]
    pub(crate) changes: Vec<Change>,
}

fn budget(lab: &Lab, settings: &BalanceSettings) -> u64 {
    settings.budget.unwrap_or(USUAL_BUDGET * lab.usual_games() * lab.scope.decks.len().div_ceil(2) as u64)
}

pub(super) fn plan(lab: &Lab, settings: &BalanceSettings, problems: &mut Problems) -> Plan {
    let (schedule, [low, high]) = (lab.schedule(), settings.target);
    let least = LEAST_GAMES * schedule.matchups.len() as u64;
    let mut refuse = |flag: &str, message: String| problems.error(&Origin::file(flag), message).help(None);
    if budget(lab, settings) < least {
        refuse("--budget", format!("a search over these decks needs at least {least} games"));
    }
    let is_closed = lab.scope.against.is_none() && !lab.is_cooperative();
    if is_closed && !(low..=high).contains(&lab.fair_score()) {
        refuse(
            "--target",
            format!(
                "the decks' scores always average {}, so they cannot all be in this range",
                percent(lab.fair_score())
            ),
        );
    }
    if settings.matchup_target.is_some() && schedule.is_pooled {
        refuse("--matchup-target", "with three or four players there are no matchups".into());
    }
    if settings
        .axes
        .iter()
        .flat_map(Axis::changes)
        .any(|change| lab.set.changed(&[change]).is_ok_and(|set| set.players() != lab.seats()))
    {
        refuse("--vary", "the number of players is no part of a patch".into());
    }
    Plan::up_to(budget(lab, settings))
}

fn edit_row(lab: &Lab, change: &Change) -> EditRow {
    let (before, after) = (change.key.value(lab.set.source()), change.value.text.clone());
    let way = match (before.parse::<i64>(), after.parse::<i64>()) {
        (Ok(before), Ok(after)) if after > before => "up ",
        (Ok(_), Ok(_)) => "down ",
        _ => "",
    };
    let note = match &change.key {
        Key::Cell { card, column } => {
            let decks: Vec<&String> =
                lab.set.decks().iter().filter(|deck| deck.copies(card) > 0).map(|deck| &deck.name).collect();
            format!("{card}: {column} {way}from {before} to {after}. It is played in {}.", and_list(&decks))
        }
        key => format!("The option {key} goes {way}from {before} to {after}."),
    };
    EditRow { key: change.key.to_string(), before, after, note }
}

fn score_row(goal: &Goal, contrast: &Contrast, z: f64) -> ScoreRow {
    let (before, Bounds { low: before_low, high: before_high }) =
        Bounds::split(goal.metric.level(|matchup| contrast.sides(0, matchup).before, Z95));
    let (estimate, [target_low, target_high]) =
        (goal.metric.sure_level(|matchup| contrast.sides(0, matchup).after, z), goal.target);
    let outcome = match estimate {
        Some(score) if score.is_inside(target_low, target_high) => GateOutcome::Passed,
        Some(score) if (target_low..=target_high).contains(&score.value) => GateOutcome::Undecided,
        _ => GateOutcome::Failed,
    };
    let ((after, bounds), metric, subject) = (Bounds::split(estimate), goal.metric.kind, goal.metric.subject.clone());
    ScoreRow { metric, subject, before, before_low, before_high, after, bounds, target_low, target_high, outcome }
}

fn add_findings(results: &BalanceResults, outcome: GateOutcome, context: &mut JobContext) {
    let patch = if results.edits.is_empty() {
        "With no edit".into()
    } else {
        format!("With {}", counted(results.edits.len(), "edit"))
    };
    let text = match outcome {
        _ if context.interrupted => "The best patch so far is saved. It has not been confirmed.".into(),
        GateOutcome::Passed => format!("{patch}, every score is within its target on fresh deals."),
        GateOutcome::Undecided => format!(
            "{patch}, every score is within its target on fresh deals, but not every interval is. Raise --budget to be sure."
        ),
        GateOutcome::Failed => format!(
            "{patch}, the target is not reached. Raise --budget, lock fewer cards, or let --vary change an option."
        ),
    };
    context.findings.push(Finding::new("target", "", text, 2.0));
    for row in results.scores.iter().filter(|row| row.outcome == GateOutcome::Failed) {
        let Some(score) = row.bounds.around(row.after) else { continue };
        let start = if row.is_surely_outside() { "Still" } else { "Probably still" };
        let text =
            format!("{start} outside the target: {} is {}.", row.metric.describe(&row.subject), percent_range(score));
        context.findings.push(
            Finding::new("missed_target", &row.subject, text, 1.0 + (score.value - 0.5).abs()).sized(Some(score)),
        );
    }
    context.findings.extend(results.edits.iter().map(|edit| Finding::new("edit", &edit.key, edit.note.clone(), 0.0)));
}

pub(super) fn answer(
    lab: &Lab,
    settings: &BalanceSettings,
    context: &mut JobContext,
) -> Result<BalanceResults, String> {
    let (schedule, budget) = (lab.schedule(), budget(lab, settings));
    let target = |metric: &Metric| match metric.kind {
        MetricKind::DeckScore => Some(settings.target),
        MetricKind::MatchupScore => settings.matchup_target,
        _ => None,
    };
    let metrics: Vec<(Metric, [f64; 2])> = Metric::every(lab, &schedule)
        .into_iter()
        .filter_map(|metric| target(&metric).map(|target| (metric, target)))
        .collect();
    let (z, games) = (critical_z(metrics.len()), budget / CONFIRMATION / 2 / schedule.matchups.len() as u64);
    let goals: Vec<Goal> = metrics.into_iter().map(|(metric, target)| Goal::new(metric, target, games, z)).collect();
    let changes = Search::new(lab, settings, &schedule, &goals, budget - budget / CONFIRMATION, context).run()?;

    let mut contrast = Contrast::new(lab, &schedule, lab.set, [&lab.set.changed(&changes)?]);
    contrast.play(context, lab.scope.seed, |_| 0..games)?;
    let scores: Vec<ScoreRow> = goals.iter().map(|goal| score_row(goal, &contrast, z)).collect();
    let outcome = scores.iter().map(|row| row.outcome).max().unwrap_or(GateOutcome::Passed);
    let edits = changes.iter().map(|change| edit_row(lab, change)).collect();
    let results = BalanceResults { reached: outcome == GateOutcome::Passed, edits, scores, changes };
    add_findings(&results, outcome, context);
    contrast.watch_unfinished(0, context, None);
    context.outcome = Some(outcome);
    Ok(results)
}
