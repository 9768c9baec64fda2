//! How many games to play: a fixed number, or as many as a given precision takes.

use serde::{Deserialize, Serialize};

use super::plan::Plan;
use crate::stats::Z95;

const FIRST_ROUND: u64 = 200;
/// Unfinished games add no precision, so a run may need more than a coin would. This ends one in which none finish.
const CAP_IN_COINS: u64 = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Length {
    /// For each matchup.
    pub games: Option<u64>,
    /// The half-width to reach.
    pub precision: Option<f64>,
}

/// The tosses that give a fair coin this half-width.
fn tosses(precision: f64) -> u64 {
    (Z95 * Z95 / (4.0 * precision * precision)).ceil() as u64
}

impl Length {
    fn cap(self, usual: u64) -> u64 {
        self.games.or(self.precision.map(|precision| CAP_IN_COINS * tosses(precision))).unwrap_or(usual)
    }

    pub(crate) fn plan(self, usual: u64, arms: usize) -> Plan {
        let in_all = |games: u64| games.saturating_mul(arms as u64);
        let likely = self.precision.map(|precision| tosses(precision).max(FIRST_ROUND));
        let likely = likely.filter(|likely| *likely < self.cap(usual));
        Plan {
            likely: likely.map(in_all),
            stops_early: self.precision.is_some(),
            ..Plan::exactly(in_all(self.cap(usual)))
        }
    }

    /// The games to have played after the next round, given the half-width after `played`.
    pub(crate) fn next(self, usual: u64, played: u64, half_width: Option<f64>) -> u64 {
        let wanted = match (self.precision, half_width) {
            (None, _) => u64::MAX,
            (Some(_), _) if played == 0 => FIRST_ROUND,
            (Some(precision), Some(width)) if width <= precision => played,
            // A width from few games is a poor guide, so no round more than multiplies them by ten.
            (Some(precision), Some(width)) => {
                (played as f64 * (width / precision).powi(2).clamp(1.01, 10.0)).ceil() as u64
            }
            (Some(_), None) => played * 10,
        };
        wanted.min(self.cap(usual))
    }

    /// A warning, if the cap came first.
    pub(crate) fn shortfall(self, half_widths: impl IntoIterator<Item = Option<f64>>) -> Option<String> {
        let precision = self.precision?;
        let wide = half_widths.into_iter().filter(|width| width.is_none_or(|width| width > precision)).count();
        (wide > 0).then(|| format!("{wide} of the intervals did not reach the precision asked for. Raise --games."))
    }
}
