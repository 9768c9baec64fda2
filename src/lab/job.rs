//! A question as plain data, and its answer.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Finding, Lab, Notebook, Outcome, Unread, balance, cards, compare, ladder, odds, rulings, run, sweep, tune,
};
use crate::engine::ENGINE;
use crate::input::Problems;
use crate::policy::Bot;
use crate::sim::Runner;

/// With its sets, all that the results depend on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Job {
    pub seed: u64,
    pub bots: Vec<Arc<Bot>>,
    pub decks: Vec<String>,
    /// `None` if the decks play each other.
    pub against: Option<Vec<String>>,
    pub question: Question,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "command", rename_all = "snake_case")]
pub(crate) enum Question {
    Run(run::Settings),
    Cards(cards::Settings),
    Odds,
    Ladder(ladder::Settings),
    Compare(compare::Settings),
    Sweep(sweep::Settings),
    Rulings(rulings::Settings),
    Tune(tune::Settings),
    Balance(balance::Settings),
}

impl Question {
    /// The number that `--games` or `--budget` gives.
    pub fn length(&mut self) -> Option<&mut Option<u64>> {
        Some(match self {
            Self::Run(settings) => &mut settings.length.games,
            Self::Cards(settings) => &mut settings.length.games,
            Self::Odds => return None,
            Self::Ladder(settings) => &mut settings.games,
            Self::Compare(settings) => &mut settings.games,
            Self::Sweep(settings) => &mut settings.games,
            Self::Rulings(settings) => &mut settings.games,
            Self::Tune(settings) => &mut settings.budget,
            Self::Balance(settings) => &mut settings.budget,
        })
    }

    pub fn command(&self) -> &'static str {
        match self {
            Self::Run(_) => "run",
            Self::Cards(_) => "cards",
            Self::Odds => "odds",
            Self::Ladder(_) => "ladder",
            Self::Compare(_) => "compare",
            Self::Sweep(_) => "sweep",
            Self::Rulings(_) => "rulings",
            Self::Tune(_) => "tune",
            Self::Balance(_) => "balance",
        }
    }
}

/// How many games a job plays, in all arms.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Plan {
    /// The most that it can be.
    pub games: u64,
    /// The likely number, where that is known to be far fewer.
    pub likely: Option<u64>,
    /// Which games are played depends on the results so far, so they cannot be shared out as shards.
    pub stops_early: bool,
}

impl Plan {
    pub(super) fn exactly(games: u64) -> Self {
        Self { games, likely: None, stops_early: false }
    }

    pub(super) fn up_to(games: u64) -> Self {
        Self { games, likely: None, stops_early: true }
    }
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
pub(crate) enum Answer {
    Run(run::Results),
    Cards(cards::Results),
    Odds(odds::Results),
    Ladder(ladder::Results),
    Compare(compare::Results),
    Sweep(sweep::Results),
    Rulings(rulings::Results),
    Tune(tune::Results),
    Balance(balance::Results),
}

/// The content of `summary.json`.
#[derive(Debug, Serialize)]
pub(crate) struct Summary {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unread: Option<Unread>,
    pub format: u32,
    pub engine: u32,
    pub command: &'static str,
    pub game: &'static str,
    pub players: usize,
    pub cooperative: bool,
    pub seed: u64,
    pub bots: Vec<String>,
    /// In all arms.
    pub games: u64,
    /// The command was interrupted.
    pub partial: bool,
    /// Of a command that is a gate.
    pub outcome: Option<Outcome>,
    /// The worst first.
    pub findings: Vec<Finding>,
    pub warnings: Vec<String>,
    #[serde(flatten)]
    pub answer: Answer,
}

impl Summary {
    pub const FORMAT: u32 = 1;
}

impl Lab<'_> {
    /// Also reports whatever would keep the question from being answered.
    pub fn plan(&self, problems: &mut Problems) -> Plan {
        match &self.job.question {
            Question::Run(settings) => run::plan(self, settings, problems),
            Question::Cards(settings) => cards::plan(self, settings, problems),
            Question::Odds => odds::plan(self, problems),
            Question::Ladder(settings) => ladder::plan(self, settings),
            Question::Compare(settings) => compare::plan(self, settings, problems),
            Question::Sweep(settings) => sweep::plan(self, settings, problems),
            Question::Rulings(settings) => rulings::plan(self, settings),
            Question::Tune(settings) => tune::plan(self, settings, problems),
            Question::Balance(settings) => balance::plan(self, settings, problems),
        }
    }

    /// The job must have been planned without an error.
    pub fn answer(&self, runner: &mut dyn Runner) -> Result<Summary, String> {
        let mut book = Notebook {
            runner,
            games: 0,
            interrupted: false,
            findings: Vec::new(),
            warnings: Vec::new(),
            outcome: None,
        };
        let answer = match &self.job.question {
            Question::Run(settings) => Answer::Run(run::answer(self, settings, &mut book)?),
            Question::Cards(settings) => Answer::Cards(cards::answer(self, settings, &mut book)?),
            Question::Odds => Answer::Odds(odds::answer(self, &mut book)),
            Question::Ladder(settings) => Answer::Ladder(ladder::answer(self, settings, &mut book)?),
            Question::Compare(settings) => Answer::Compare(compare::answer(self, settings, &mut book)?),
            Question::Sweep(settings) => Answer::Sweep(sweep::answer(self, settings, &mut book)?),
            Question::Rulings(settings) => Answer::Rulings(rulings::answer(self, settings, &mut book)?),
            Question::Tune(settings) => Answer::Tune(tune::answer(self, settings, &mut book)?),
            Question::Balance(settings) => Answer::Balance(balance::answer(self, settings, &mut book)?),
        };
        if !matches!(answer, Answer::Cards(_) | Answer::Odds(_) | Answer::Ladder(_) | Answer::Tune(_)) {
            book.watch_mirrors(self);
        }
        book.findings.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        let unread = self.unread();
        if let Some(notice) = unread.as_ref().map(Unread::notice) {
            book.findings.insert(0, Finding::new("unread", "", notice.clone(), f64::MAX));
            book.warnings.insert(0, notice);
        }
        Ok(Summary {
            unread,
            format: Summary::FORMAT,
            engine: ENGINE,
            command: self.job.question.command(),
            game: self.set.schema.game,
            players: self.seats(),
            cooperative: self.is_cooperative(),
            seed: self.job.seed,
            bots: self.job.bots.iter().map(|bot| bot.name.clone()).collect(),
            games: book.games,
            partial: book.interrupted,
            outcome: book.outcome,
            findings: book.findings,
            warnings: book.warnings,
            answer,
        })
    }

    pub fn unread(&self) -> Option<Unread> {
        let is_tuned = |name: &str| matches!(&self.job.question, Question::Tune(settings) if settings.deck == name);
        let is_played = |name: &str| {
            self.job.decks.iter().chain(self.job.against.iter().flatten()).any(|deck| deck == name) || is_tuned(name)
        };
        Unread::of(self.new_set.unwrap_or(self.set), self.new_set.and(Some(self.set)), is_played)
    }

    /// The unit of every default number of games: about a second's worth of one matchup.
    pub(super) fn usual_games(&self) -> u64 {
        if self.job.bots.iter().any(|bot| bot.is_slow()) { 200 } else { self.kit.usual_games() }
    }

    /// The same for a question with many arms in all, which gets about as long as 60 matchups.
    pub(super) fn usual_games_among(&self, arms: usize) -> u64 {
        let usual = self.usual_games();
        let fits = |games: &u64| games * arms as u64 <= 60 * usual;
        [1, 2, 5, 10].into_iter().map(|part| usual / part).find(fits).unwrap_or(usual / 20)
    }
}
