//! `balance`: what is the smallest change to the cards that makes the decks fair?

mod aftermath;
mod dials;
mod goal;
mod rivals;
mod scores;
mod search;
mod settings;

use serde::Serialize;

pub use self::aftermath::{Retuned, SecondScores};
use self::goal::{Goals, is_for_impact, schedule_for};
pub use self::scores::ScoreRow;
use self::scores::score_rows;
use self::search::Search;
pub(crate) use self::settings::{BalanceSettings, EVERY_CARD, Lock};
use super::shared::{Axis, Finding, GateOutcome, JobContext, Lab, MetricKind, Plan, editable_numbers, percent};
use crate::input::names::{and_list, counted};
use crate::input::{Change, Key, Origin, Problems};

/// In multiples of the usual games for one matchup.
const USUAL_BUDGET: u64 = 50;
const LEAST_GAMES: u64 = 100;
/// The budget is divided by this for the games that confirm the result.
const CONFIRMATION: u64 = 4;
/// And by these for the second bot, and for tuning a deck again.
const SECOND_OPINION: u64 = 12;
const RETUNING: u64 = 8;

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

/// What [`App::balance`](crate::App::balance) finds. Every figure is from games that the search never saw.
#[derive(Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/reports.md explains each column")]
pub struct BalanceResults {
    pub reached: bool,
    pub edits: Vec<EditRow>,
    pub scores: Vec<ScoreRow>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub second_opinion: Option<SecondScores>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub retuned: Option<Retuned>,
    #[serde(skip)]
    pub(crate) changes: Vec<Change>,
}

fn budget(lab: &Lab, settings: &BalanceSettings) -> u64 {
    let decks = if settings.card.is_some() { 3 } else { lab.scope.decks.len() };
    settings.budget.unwrap_or(USUAL_BUDGET * lab.usual_games() * decks.div_ceil(2) as u64)
}

pub(super) fn plan(lab: &Lab, settings: &BalanceSettings, problems: &mut Problems) -> Plan {
    let (schedule, [low, high]) = (schedule_for(lab, settings), settings.target);
    let least = LEAST_GAMES * schedule.matchups.len() as u64;
    let mut refuse = |flag: &str, message: String| problems.error(&Origin::file(flag), message).help(None);
    if budget(lab, settings) < least {
        refuse("--budget", format!("a search over these decks needs at least {least} games"));
    }
    if let Some(card) = settings.card.as_ref().and_then(|name| lab.set.card(name)) {
        if schedule.subjects.is_empty() {
            refuse("--card", format!("none of these decks holds {}", card.name));
        } else if card.is_unread {
            refuse("--card", format!("{} plays without its text, so its games cannot say what is fair", card.name));
        } else if editable_numbers(lab.set, card).next().is_none() {
            refuse("--card", format!("{} has no number to change", card.name));
        }
    }
    if is_for_impact(lab, settings) && settings.matchup_target.is_some() {
        refuse("--matchup-target", "one card is made fair by its impact, and not by matchups".into());
    }
    let is_closed = settings.card.is_none() && lab.scope.against.is_none() && !lab.is_cooperative();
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
            let edit = if way.is_empty() {
                format!("“{before}” becomes “{after}”")
            } else {
                format!("{column} {way}from {before} to {after}.")
            };
            format!("{card}: {edit} It is played in {}.", and_list(&decks))
        }
        key => format!("The option {key} goes {way}from {before} to {after}."),
    };
    EditRow { key: change.key.to_string(), before, after, note }
}

fn add_findings(results: &BalanceResults, outcome: GateOutcome, context: &mut JobContext) {
    let patch = if results.edits.is_empty() {
        "With no edit".into()
    } else {
        format!("With {}", counted(results.edits.len(), "edit"))
    };
    let card = results.scores.iter().find(|row| row.metric == MetricKind::CardImpact).and_then(ScoreRow::describe);
    let text = match outcome {
        _ if context.interrupted => "The best patch so far is saved. It has not been confirmed.".into(),
        _ if let Some(impact) = &card => match outcome {
            GateOutcome::Passed => format!("{patch}, the card is fair on fresh deals: {impact}."),
            GateOutcome::Undecided => {
                format!("{patch}, the card is probably fair: {impact}. Raise --budget to be sure.")
            }
            GateOutcome::Failed => format!("{patch}, the card is not yet fair. Raise --budget, or give it other text."),
        },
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
        let (Some(score), Some(figure)) = (row.bounds.around(row.after), row.describe()) else { continue };
        let start = if row.is_surely_outside() { "Still" } else { "Probably still" };
        let text = format!("{start} outside the target: {figure}.");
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
    let (schedule, budget) = (schedule_for(lab, settings), budget(lab, settings));
    let games = budget / CONFIRMATION / 2 / schedule.matchups.len() as u64;
    let for_second = if settings.second_opinion.is_some() { budget / SECOND_OPINION } else { 0 };
    let for_retuning = if settings.edits_as_a_designer { budget / RETUNING } else { 0 };
    let goals = Goals::new(lab, settings, schedule, games);
    let changes =
        Search::new(lab, settings, &goals, budget - budget / CONFIRMATION - for_second - for_retuning, context)
            .run()?;

    let patched = lab.set.changed(&changes)?;
    let mut contrast = goals.contrast(lab, lab.set, [&patched]);
    contrast.play(context, lab.scope.seed, |_| 0..games)?;
    let scores = score_rows(&goals, &contrast);
    let outcome = scores.iter().map(|row| row.outcome).max().unwrap_or(GateOutcome::Passed);
    let second = settings.second_opinion.as_ref().filter(|_| !context.interrupted);
    let second_opinion =
        second.map(|bot| aftermath::second_scores(lab, &goals, &patched, bot, for_second, context)).transpose()?;
    let retuned = match for_retuning > 0 && !context.interrupted {
        true => aftermath::retune(lab, &patched, (&aftermath::leader(&goals, &scores), for_retuning), context)?,
        false => None,
    };
    let edits = changes.iter().map(|change| edit_row(lab, change)).collect();
    let results =
        BalanceResults { reached: outcome == GateOutcome::Passed, edits, scores, second_opinion, retuned, changes };
    add_findings(&results, outcome, context);
    contrast.watch_unfinished(0, context, None);
    context.outcome = Some(outcome);
    Ok(results)
}
