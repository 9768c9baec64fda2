//! The ranges of a question's numbers, whether they come from a request or from a stored job.

use std::ops::RangeInclusive;

use super::job::Question;
use super::shared::{Gate, MetricKind};
use crate::input::{Origin, Problems};
use crate::sim::MOST_GAMES;

/// For a precision or a tolerance.
pub(crate) const MARGINS: RangeInclusive<f64> = 0.0001..=0.5;

impl Question {
    pub fn check_numbers(&mut self, problems: &mut Problems) {
        let games = self.length().and_then(|games| *games);
        let (margin, gates): (_, &[Gate]) = match &*self {
            Self::Run(settings) => (settings.length.precision, &settings.gates),
            Self::Cards(settings) => (settings.length.precision, &[]),
            Self::Compare(settings) => (Some(settings.tolerance), &settings.gates),
            Self::Sweep(settings) => (Some(settings.tolerance), &[]),
            Self::Rulings(settings) => (Some(settings.tolerance), &[]),
            _ => (None, &[]),
        };
        let starts = if let Self::Tune(settings) = &*self { settings.starts } else { None };
        let targets = if let Self::Balance(it) = &*self { [Some(it.target), it.matchup_target] } else { [None; 2] };
        let is_a_range = |&[low, high]: &[f64; 2]| 0.0 <= low && low <= high && high <= 1.0;
        let is_a_gate = |gate: &Gate| gate.low.unwrap_or(f64::MIN) <= gate.high.unwrap_or(f64::MAX);
        let is_a_share = |end: &f64| (0.0..=1.0).contains(end);
        let mut share_gates =
            gates.iter().filter(|gate| !gate.metric.is_count() && gate.metric != MetricKind::CardImpact);
        let rules = [
            (games.is_none_or(|games| (1..=MOST_GAMES).contains(&games)), "a number of games is from 1 to 1e12"),
            (margin.is_none_or(|margin| MARGINS.contains(&margin)), "a margin is from 0.0001 to 0.5"),
            (starts.is_none_or(|starts| (1..=100).contains(&starts)), "there may be 1 to 100 starts"),
            (targets.iter().flatten().all(is_a_range), "a target rises, within 0 to 1"),
            (gates.iter().all(is_a_gate), "the range of a gate runs backwards"),
            (
                share_gates.all(|gate| gate.low.iter().chain(&gate.high).all(is_a_share)),
                "a gate on a score or a share lies within 0 to 1",
            ),
        ];
        for (_, message) in rules.into_iter().filter(|(holds, _)| !holds) {
            problems.error(&Origin::default(), message);
        }
    }
}
