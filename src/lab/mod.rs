//! The questions that a designer can ask, one module each. None of them names a game or knows who plays its batches.

pub(crate) mod balance;
pub(crate) mod cards;
pub(crate) mod compare;
mod job;
pub(crate) mod ladder;
mod numbers;
pub(crate) mod odds;
pub(crate) mod rulings;
pub(crate) mod run;
mod shared;
mod summary;
pub(crate) mod sweep;
pub(crate) mod train;
pub(crate) mod tune;

#[cfg(test)]
mod tests;

pub(crate) use self::job::{Job, Question};
pub(crate) use self::numbers::MARGINS;
pub(crate) use self::shared::{
    ALL, Axis, Baseline, Effort, Lab, Length, Matchup, Roster, Schedule, Scope, StoredCounts, decimal, differences,
    effort_for, percent, percent_range, points, points_range, random_decks, set_digest, signed, thousands,
};
pub use self::shared::{
    Agreement, Bounds, ChangeRow, ChangeVerdict, Difference, Finding, GameId, Gate, GateOutcome, GateRow, MetricKind,
    Plan, PointRow, Side, Unread, UnreadShare, Version,
};
pub use self::summary::{Answer, Summary};
