//! A question as plain data, and the module that answers each.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::balance::BalanceSettings;
use super::cards::CardsSettings;
use super::compare::CompareSettings;
use super::ladder::LadderSettings;
use super::rulings::RulingsSettings;
use super::run::RunSettings;
use super::shared::{Axis, Finding, JobContext, Lab, Plan, Scope, Unread};
use super::summary::{Answer, Summary};
use super::sweep::SweepSettings;
use super::train::TrainSettings;
use super::tune::TuneSettings;
use super::{balance, cards, compare, ladder, odds, rulings, run, sweep, train, tune};
use crate::engine::ENGINE;
use crate::input::Problems;
use crate::policy::Bot;
use crate::sim::Runner;

const FORMAT: u32 = 1;

/// With its sets, all that the results depend on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Job {
    #[serde(flatten)]
    pub scope: Scope,
    pub question: Question,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[serde(tag = "command", rename_all = "snake_case")]
pub(crate) enum Question {
    Run(RunSettings),
    Cards(CardsSettings),
    Odds,
    Ladder(LadderSettings),
    Compare(CompareSettings),
    Sweep(SweepSettings),
    Rulings(RulingsSettings),
    Tune(TuneSettings),
    Balance(BalanceSettings),
    Train(TrainSettings),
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
            Self::Train(settings) => &mut settings.budget,
        })
    }

    /// The bot that plays again, in a question that can have one.
    pub fn second_opinion(&mut self) -> Option<&mut Option<Arc<Bot>>> {
        match self {
            Self::Run(settings) => Some(&mut settings.second_opinion),
            Self::Balance(settings) => Some(&mut settings.second_opinion),
            _ => None,
        }
    }

    /// Whether it writes `games.csv`.
    pub fn lists_games(&self) -> bool {
        matches!(self, Self::Run(settings) if settings.per_game)
    }

    pub fn command(&self) -> &'static str {
        self.into()
    }
}

impl Lab<'_> {
    /// Whether all that the question multiplies is within the limits. Nothing is built to find that out.
    fn can_hold(&self, question: &Question, problems: &mut Problems) -> bool {
        let (bots, decks) = (self.scope.bots.len() as u64, self.scope.decks.len() as u64);
        let values = |axes: &[Axis]| axes.iter().map(|axis| axis.values.len() as u64).fold(1, u64::saturating_mul);
        let (matchups, ways) = match question {
            Question::Run(_) => (self.pairings().saturating_mul(bots), 1),
            Question::Cards(settings) => cards::size(self, settings),
            Question::Ladder(_) => (self.pairings(), bots * bots.saturating_sub(1)),
            Question::Sweep(settings) if !self.has_room_for_versions(values(&settings.axes), problems) => return false,
            Question::Sweep(settings) => (self.pairings(), 1 + values(&settings.axes)),
            Question::Rulings(_) => (self.pairings(), 1 + self.set.facts().schema.options.len() as u64),
            // Its one deck plays the field, whose metagame is found only if none is named.
            Question::Tune(_) => {
                (self.scope.against.as_ref().map_or(self.pairings().max(decks), |field| field.len() as u64), 2)
            }
            _ => (self.pairings(), 2),
        };
        self.has_room_for(matchups, ways, problems)
    }

    /// Also reports whatever would keep the question from being answered.
    pub fn plan(&self, question: &Question, problems: &mut Problems) -> Plan {
        if !self.can_hold(question, problems) {
            return Plan::exactly(0);
        }
        match question {
            Question::Run(settings) => run::plan(self, settings, problems),
            Question::Cards(settings) => cards::plan(self, settings, problems),
            Question::Odds => odds::plan(self, problems),
            Question::Ladder(settings) => ladder::plan(self, settings),
            Question::Compare(settings) => compare::plan(self, settings, problems),
            Question::Sweep(settings) => sweep::plan(self, settings, problems),
            Question::Rulings(settings) => rulings::plan(self, settings),
            Question::Tune(settings) => tune::plan(self, settings, problems),
            Question::Balance(settings) => balance::plan(self, settings, problems),
            Question::Train(settings) => train::plan(self, settings, problems),
        }
    }

    /// The job must have been planned without an error.
    pub fn answer(&self, question: &Question, runner: &mut dyn Runner) -> Result<Summary, String> {
        let mut context = JobContext::new(runner);
        let answer = match question {
            Question::Run(settings) => Answer::Run(run::answer(self, settings, &mut context)?),
            Question::Cards(settings) => Answer::Cards(cards::answer(self, settings, &mut context)?),
            Question::Odds => Answer::Odds(odds::answer(self, &mut context)),
            Question::Ladder(settings) => Answer::Ladder(ladder::answer(self, settings, &mut context)?),
            Question::Compare(settings) => Answer::Compare(compare::answer(self, settings, &mut context)?),
            Question::Sweep(settings) => Answer::Sweep(sweep::answer(self, settings, &mut context)?),
            Question::Rulings(settings) => Answer::Rulings(rulings::answer(self, settings, &mut context)?),
            Question::Tune(settings) => Answer::Tune(tune::answer(self, settings, &mut context)?),
            Question::Balance(settings) => Answer::Balance(balance::answer(self, settings, &mut context)?),
            Question::Train(settings) => Answer::Train(train::answer(self, settings, &mut context)?),
        };
        if !matches!(
            answer,
            Answer::Cards(_) | Answer::Odds(_) | Answer::Ladder(_) | Answer::Tune(_) | Answer::Train(_)
        ) {
            context.watch_mirrors(self);
        }
        context.findings.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        let unread = self.unread(question);
        if let Some(notice) = unread.as_ref().map(Unread::notice) {
            context.findings.insert(0, Finding::new("unread", "", notice.clone(), f64::MAX));
            context.warnings.insert(0, notice);
        }
        Ok(Summary {
            unread,
            format: FORMAT,
            engine: ENGINE,
            command: question.command(),
            game: self.set.game(),
            players: self.seats(),
            cooperative: self.is_cooperative(),
            seed: self.scope.seed,
            bots: self.scope.bots.iter().map(|bot| bot.name.clone()).collect(),
            games: context.games,
            partial: context.interrupted,
            outcome: context.outcome,
            findings: context.findings,
            warnings: context.warnings,
            answer,
        })
    }

    pub fn unread(&self, question: &Question) -> Option<Unread> {
        let is_tuned = |name: &str| matches!(question, Question::Tune(settings) if settings.deck == name);
        let is_played = |name: &str| {
            self.scope.decks.iter().chain(self.scope.against.iter().flatten()).any(|deck| deck == name)
                || is_tuned(name)
        };
        let old = self.new_set.map(|_| self.set.source());
        Unread::of(self.new_set.unwrap_or(self.set).source(), old, is_played)
    }
}
