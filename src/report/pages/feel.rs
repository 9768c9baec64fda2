//! How the games of a run felt.

use std::collections::HashMap;

use super::words::{distinct, feel_words, metric_label, units};
use crate::lab::ALL;
use crate::lab::run::FeelRow;
use crate::report::document::Section;
use crate::report::table::{Cell, Table};

pub(super) fn sections(rows: &[&FeelRow]) -> [Section; 2] {
    let overall: Vec<&FeelRow> = rows.iter().copied().filter(|row| row.subject == ALL && row.games > 0).collect();
    let table = Table::of(overall.iter().copied())
        .text("Figure", |row| metric_label(row.metric, ALL))
        .cells("Value", |row| Cell::number(row.value, units(row.metric).0))
        .cells("95% interval", |row| Cell::range(row.bounds.around(row.value), units(row.metric).0))
        .count("Games", |row| row.games)
        .text("Meaning", |row| feel_words(row.metric).1)
        .page_only();
    let guide = "These come from a sample of the games. With --feel it is larger, and no figure is left out.";

    let found: HashMap<_, _> = rows.iter().map(|row| ((row.metric, row.subject.as_str()), row)).collect();
    let matchups = distinct(rows.iter().map(|row| row.subject.as_str()).filter(|subject| *subject != ALL));
    let mut by_matchup = Table::of(matchups).text("Matchup", |label| label.replacen(':', " against ", 1));
    for &FeelRow { metric, .. } in overall {
        by_matchup = by_matchup.cells(feel_words(metric).0, |&label| {
            let estimate = found.get(&(metric, label)).and_then(|row| row.bounds.around(row.value));
            Cell { heat: None, ..Cell::heated(estimate, units(metric).0, 0.0, 1.0) }
        });
    }
    [
        Section::new("How it feels", guide).showing(table),
        Section::new("Feel by matchup", "The small figures are the 95% interval.").showing(by_matchup).page_only(),
    ]
}
