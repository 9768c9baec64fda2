//! The answer to a question.

use serde::Serialize;

use super::balance::BalanceResults;
use super::cards::CardsResults;
use super::compare::CompareResults;
use super::ladder::LadderResults;
use super::odds::OddsResults;
use super::rulings::RulingsResults;
use super::run::{Headline, RunResults};
use super::shared::{Finding, GateOutcome, Unread};
use super::sweep::SweepResults;
use super::train::TrainResults;
use super::tune::TuneResults;

/// The results of any question.
#[derive(Debug, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is named after its command")]
pub enum Answer {
    Run(RunResults),
    Cards(CardsResults),
    Odds(OddsResults),
    Ladder(LadderResults),
    Compare(CompareResults),
    Sweep(SweepResults),
    Rulings(RulingsResults),
    Tune(TuneResults),
    Balance(BalanceResults),
    Train(TrainResults),
}

/// The content of `summary.json`.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Summary<T = Answer> {
    /// The cards that played without their text, if any did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unread: Option<Unread>,
    /// Of the file.
    pub format: u32,
    /// See [`ENGINE`](crate::ENGINE).
    pub engine: u32,
    /// The question, such as `run`.
    pub command: &'static str,
    /// The game's name.
    pub game: &'static str,
    /// How many play each game.
    pub players: usize,
    /// Whether they win or lose together.
    pub cooperative: bool,
    /// The same seed gives the same games.
    pub seed: u64,
    /// Their names.
    pub bots: Vec<String>,
    /// In all arms.
    pub games: u64,
    /// The command was interrupted.
    pub partial: bool,
    /// Of a command that is a gate.
    pub outcome: Option<GateOutcome>,
    /// The worst first.
    pub findings: Vec<Finding>,
    /// What qualifies the results.
    pub warnings: Vec<String>,
    /// The tables of the question that was asked.
    #[serde(flatten)]
    pub answer: T,
}

impl Summary {
    /// Only a run has any.
    pub(crate) fn headlines(&self) -> &[Headline] {
        if let Answer::Run(results) = &self.answer { &results.headlines } else { &[] }
    }

    /// `None` if `pick` finds the answer to be of another question.
    pub(crate) fn narrowed<T>(self, pick: fn(Answer) -> Option<T>) -> Option<Summary<T>> {
        let Self { unread, format, engine, command, game, players, cooperative, seed, bots, games, .. } = self;
        let Self { partial, outcome, findings, warnings, .. } = self;
        let answer = pick(self.answer)?;
        Some(Summary {
            unread,
            format,
            engine,
            command,
            game,
            players,
            cooperative,
            seed,
            bots,
            games,
            partial,
            outcome,
            findings,
            warnings,
            answer,
        })
    }
}
