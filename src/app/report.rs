//! What a request returns.

use std::path::{Path, PathBuf};

use crate::input::names::key;
use crate::lab::run::RunResults;
use crate::lab::{GateOutcome, Summary};
use crate::report::Rendered;

/// The answer to a request: typed results, and the same as text and files.
#[derive(Debug)]
pub struct Report<T> {
    pub(crate) summary: Summary<T>,
    pub(crate) rendered: Rendered,
    pub(crate) folder: Option<PathBuf>,
    pub(crate) patch_basis: Option<String>,
}

impl<T> Report<T> {
    /// The tables of the question that was asked.
    pub fn results(&self) -> &T {
        &self.summary.answer
    }

    /// Those, with the findings, the warnings and what was played.
    pub fn summary(&self) -> &Summary<T> {
        &self.summary
    }

    /// As the terminal shows it.
    pub fn text(&self) -> &str {
        &self.rendered.screen
    }

    /// The name and the contents of each file, such as `summary.json` and `report.html`, whether or not it was written.
    pub fn files(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.rendered.files.iter().map(|(name, bytes)| (name.as_str(), &bytes[..]))
    }

    /// Where it was written, if the context gave a place.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// For `balance` on a set that had been changed already: that the patch takes those changes for granted.
    pub fn patch_basis(&self) -> Option<&str> {
        self.patch_basis.as_deref()
    }

    /// The command line's: 0 if all is well, 1 for a failed gate, 3 for an undecided one, and 130 if it was cancelled.
    pub fn exit_code(&self) -> u8 {
        match self.summary.outcome {
            _ if self.summary.partial => INTERRUPTED,
            Some(GateOutcome::Failed) => 1,
            Some(GateOutcome::Undecided) => 3,
            Some(GateOutcome::Passed) | None => DONE,
        }
    }
}

pub(crate) const DONE: u8 = 0;
pub(crate) const INTERRUPTED: u8 = 130;

/// One deck's score, with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DeckScore {
    /// Wins plus its share of draws, from 0 to 1.
    pub score: f64,
    /// The lower end.
    pub low: f64,
    /// The upper end.
    pub high: f64,
    /// How many it played.
    pub games: u64,
}

/// Why [`Report::deck`] has no score to give.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no deck `{0}` finished a game in this run")]
pub struct NoScore(String);

impl Report<RunResults> {
    /// A deck's score, under the first bot if there were several.
    ///
    /// # Errors
    /// If no deck of that name finished a game.
    pub fn deck(&self, name: &str) -> Result<DeckScore, NoScore> {
        let row = self.results().decks.iter().find(|row| key(&row.deck) == key(name));
        let score = row.and_then(|row| {
            Some(DeckScore { score: row.score?, low: row.bounds.low?, high: row.bounds.high?, games: row.games })
        });
        score.ok_or_else(|| NoScore(name.into()))
    }
}

/// A finished report, as its folder holds it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StoredReport {
    /// Where it is.
    pub folder: PathBuf,
    /// `summary.md`, which a shard lacks.
    pub markdown: String,
    /// `summary.json`, which a shard lacks.
    pub json: String,
    /// See [`Report::exit_code`].
    pub exit_code: u8,
}

/// What [`Prepared::play_shard`](crate::Prepared::play_shard) left for [`App::merge`](crate::App::merge).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PlayedShard {
    /// Where it is.
    pub folder: PathBuf,
    /// It was cancelled, and must be resumed first.
    pub is_partial: bool,
}
