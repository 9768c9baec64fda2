//! How the pages name things.

use serde::Serialize;

use crate::lab::{ALL, MetricKind};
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
    match metric {
        MetricKind::CardImpact => (Unit::Points, Unit::Points),
        _ if metric.is_count() => (Unit::Decimals(2), Unit::Signed(2)),
        _ => (Unit::Percent, Unit::Points),
    }
}

/// The name of a figure of feel, and its meaning.
pub(super) fn feel_words(metric: MetricKind) -> (&'static str, &'static str) {
    match metric {
        MetricKind::LengthSpread => ("spread of lengths", "The standard deviation of the turns, within a matchup"),
        MetricKind::LeadChanges => ("lead changes", "How often the lead passes in a game, from round to round"),
        MetricKind::Comebacks => ("comebacks", "Wins by the player who trailed at half time"),
        MetricKind::SettledTurn => ("settled by turn", "From here on the winner leads, in four games of five"),
        MetricKind::IdleTurns => ("idle turns", "Turns in which the player only ends the turn, or has no choice"),
        MetricKind::Choices => ("choices in a turn", "The legal actions as a turn begins"),
        MetricKind::OpeningDecides => ("opening hands decide", "The part of the result that is fixed by the deal"),
        _ => ("", ""),
    }
}

pub(super) fn metric_label(metric: MetricKind, subject: &str) -> String {
    match metric {
        MetricKind::DeckScore => subject.into(),
        MetricKind::MatchupScore => subject.replacen(':', " against ", 1),
        MetricKind::FirstPlayer => "first player".into(),
        MetricKind::MeanTurns => "turns".into(),
        MetricKind::EndingShare => format!("ending: {subject}"),
        MetricKind::CardImpact => format!("impact of {subject}"),
        _ if subject == ALL => feel_words(metric).0.into(),
        _ => format!("{} in {subject}", feel_words(metric).0),
    }
}

/// In the order of first sight.
pub(super) fn distinct<T: Copy + Eq + std::hash::Hash>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut seen = std::collections::HashSet::new();
    items.into_iter().filter(|item| seen.insert(*item)).collect()
}
