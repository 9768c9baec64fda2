//! The kinds of figure that gates and comparisons are about, and their words.

use serde::{Deserialize, Serialize};

use super::words::{decimal, percent, points};
use crate::input::names::possessive;

/// The subject of a metric that covers every game.
pub(crate) const ALL: &str = "all";

/// A figure that gates and comparisons are about.
#[derive(
    Clone, Copy, Debug, PartialEq, Hash, Eq, Serialize, Deserialize, strum::IntoStaticStr, strum::VariantArray,
)]
#[strum(serialize_all = "snake_case")]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/reports.md explains each column")]
pub enum MetricKind {
    DeckScore,
    MatchupScore,
    FirstPlayer,
    MeanTurns,
    EndingShare,
    LengthSpread,
    LeadChanges,
    Comebacks,
    SettledTurn,
    IdleTurns,
    Choices,
    OpeningDecides,
    /// The goal of `balance` for one card. No gate takes it.
    CardImpact,
}

impl MetricKind {
    /// Those of how a game feels.
    pub(crate) const FEEL: [Self; 7] = [
        Self::LengthSpread,
        Self::LeadChanges,
        Self::Comebacks,
        Self::SettledTurn,
        Self::IdleTurns,
        Self::Choices,
        Self::OpeningDecides,
    ];

    pub(crate) fn is_feel(self) -> bool {
        Self::FEEL.contains(&self)
    }

    /// Whether it is a number of turns or the like, and not a share.
    pub(crate) fn is_count(self) -> bool {
        matches!(self, Self::MeanTurns | Self::LengthSpread | Self::LeadChanges | Self::SettledTurn | Self::Choices)
    }

    /// What a change in it is counted in.
    pub(crate) fn unit(self) -> &'static str {
        match self {
            Self::LeadChanges => "changes",
            Self::Choices => "choices",
            _ if self.is_count() => "turns",
            _ => "points",
        }
    }

    /// As the files and `--require` write it.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Whether it is a score, which is fair when it is even.
    pub(crate) fn is_score(self) -> bool {
        matches!(self, Self::DeckScore | Self::MatchupScore | Self::FirstPlayer)
    }

    pub(crate) fn show(self, value: f64) -> String {
        match self {
            Self::CardImpact => points(value),
            _ if self.is_count() => decimal(value, 2),
            _ => percent(value),
        }
    }

    /// "tide's score".
    pub(crate) fn describe(self, subject: &str) -> String {
        let place = if subject == ALL { String::new() } else { format!(" in {subject}") };
        match self {
            Self::DeckScore => format!("{} score", possessive(subject)),
            Self::MatchupScore => {
                let (deck, rival) = subject.split_once(':').unwrap_or((subject, subject));
                format!("{} score against {rival}", possessive(deck))
            }
            Self::FirstPlayer => "the first player's score".into(),
            Self::MeanTurns => "the mean number of turns".into(),
            Self::EndingShare if subject == "unfinished" => "the share of unfinished games".into(),
            Self::EndingShare => format!("the share of games that end by {subject}"),
            Self::LengthSpread => format!("the spread of lengths{place}"),
            Self::LeadChanges => format!("the number of lead changes{place}"),
            Self::Comebacks => format!("the share of comebacks{place}"),
            Self::SettledTurn => format!("the turn that settles most games{place}"),
            Self::IdleTurns => format!("the share of idle turns{place}"),
            Self::Choices => format!("the number of choices in a turn{place}"),
            Self::OpeningDecides => format!("how far the opening hands decide{place}"),
            Self::CardImpact => format!("{} impact", possessive(subject)),
        }
    }
}
