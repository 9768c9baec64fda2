//! How the pages name things.

use serde::Serialize;

use crate::lab::MetricKind;
use crate::report::table::Unit;

/// The word that the files use for a verdict or an outcome.
pub(super) fn word(value: impl Serialize) -> String {
    serde_json::json!(value).as_str().unwrap_or_default().replace('_', " ")
}

pub(super) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The units of a metric's level, and of a change in it.
pub(super) fn units(metric: MetricKind) -> (Unit, Unit) {
    if metric == MetricKind::MeanTurns { (Unit::Decimals(2), Unit::Signed(2)) } else { (Unit::Percent, Unit::Points) }
}

pub(super) fn metric_label(metric: MetricKind, subject: &str) -> String {
    match metric {
        MetricKind::DeckScore => subject.into(),
        MetricKind::MatchupScore => subject.replacen(':', " against ", 1),
        MetricKind::FirstPlayer => "first player".into(),
        MetricKind::MeanTurns => "turns".into(),
        MetricKind::EndingShare => format!("ending: {subject}"),
    }
}

/// In the order of first sight.
pub(super) fn distinct<T: Copy + Eq + std::hash::Hash>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut seen = std::collections::HashSet::new();
    items.into_iter().filter(|item| seen.insert(*item)).collect()
}
