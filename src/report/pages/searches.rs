//! The reports of `tune` and `balance`.

use super::words::{metric_label, units};
use crate::input::decklist_file;
use crate::lab::balance::{BalanceResults, ScoreRow};
use crate::lab::tune::TuneResults;
use crate::lab::{GateOutcome, Summary, percent_range, points_range};
use crate::report::document::Section;
use crate::report::table::{Table, Unit};

const FRESH: &str = "These figures come from games that the search never saw.";

pub(super) fn tune(summary: &Summary, results: &TuneResults) -> Vec<Section> {
    let scores = [
        results.before.map(|score| format!("Before: {}", percent_range(score))),
        results.after.map(|score| format!("After: {}", percent_range(score))),
        results.before.and(results.gain).map(|gain| format!("Gain: {}", points_range(gain))),
    ];
    let field =
        Table::of(&results.field).text("Deck", |row| &row.deck).number("Share", Unit::Percent, |row| row.weight);
    let swaps = Table::of(&results.swaps)
        .text("Card", |row| &row.card)
        .count("Before", |row| row.before as u64)
        .count("After", |row| row.after as u64);
    let found = Table::of(results.found.iter().filter(|_| results.before.is_none()))
        .text("Deck", |row| &row.deck)
        .estimate("Score", Unit::Percent, 1.0 / summary.players as f64, |row| row.bounds.around(row.score))
        .count("Starts that led here", |row| row.starts as u64);
    let shared = Table::of(&results.shared_cards)
        .text("Card", |row| &row.card)
        .count("Decks", |row| row.decks as u64)
        .number("Mean copies", Unit::Decimals(1), |row| row.mean_copies);
    let mut sections = vec![
        Section::new("The field", "The decks that it was tuned against.").showing(field),
        Section::new("Score against the field", FRESH).saying(scores.into_iter().flatten()),
        Section::new("Swaps", "").showing(swaps).page_only_if(results.before.is_none()),
        Section::new("Decks found", FRESH).showing(found),
        Section::new("Cards that they share", "A card that every strong deck takes may be too strong.")
            .showing(shared.brief_rows(15)),
    ];
    for (place, row) in results.found.iter().enumerate() {
        let list = Table::of(&row.cards).count("Copies", |(_, copies)| **copies as u64).text("Card", |(card, _)| *card);
        let is_secondary = place > 0 || results.before.is_some();
        sections.push(Section::new(decklist_file(&row.deck), "").showing(list).page_only_if(is_secondary));
    }
    sections
}

pub(super) fn balance(results: &BalanceResults) -> Vec<Section> {
    let edits = Table::of(&results.edits)
        .text("What", |row| &row.key)
        .text("Before", |row| &row.before)
        .text("After", |row| &row.after);
    let mut sections = vec![
        Section::new("The patch", "patch.toml holds these edits, and set/ the whole set with them made.")
            .showing(edits),
        Section::new("Before and after", FRESH).showing(scores(&results.scores)),
    ];
    let second = results.second_opinion.iter();
    sections.extend(second.map(|it| Section::new(format!("Under {}", it.bot), FRESH).showing(scores(&it.scores))));
    sections
}

fn scores(rows: &[ScoreRow]) -> Table {
    let (unit, even) = rows
        .first()
        .map_or((Unit::Percent, 0.5), |row| (units(row.metric).0, row.target_low.midpoint(row.target_high)));
    Table::of(rows)
        .text(if unit == Unit::Percent { "Score of" } else { "Points of" }, |row| {
            metric_label(row.metric, &row.subject)
        })
        .number("Before", unit, |row| row.before)
        .estimate("After", unit, even, |row| row.bounds.around(row.after))
        .text("Target", |row| format!("{} to {}", unit.show(row.target_low), unit.show(row.target_high)))
        .text("Result", |row| match row.outcome {
            GateOutcome::Passed => "inside",
            GateOutcome::Undecided => "inside, but not surely",
            GateOutcome::Failed if row.is_surely_outside() => "outside",
            GateOutcome::Failed => "outside, but not surely",
        })
        .into()
}
