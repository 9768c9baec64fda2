//! Turns a request into the inputs of a job, and finds all that is wrong with it.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::request::{Asked, Topic};
use super::search_settings::{balance_settings, read_axes, tune_settings};
use crate::app::bots::USUAL_BOT;
use crate::app::context::Context;
use crate::app::registry::App;
use crate::app::store::{Earlier, Inputs, StoredRun};
use crate::games::{CheckedSet, rows_of};
use crate::input::names::{key, printable};
use crate::input::{EDITION, Origin, Problems};
use crate::lab::balance::BalanceSettings;
use crate::lab::cards::CardsSettings;
use crate::lab::compare::CompareSettings;
use crate::lab::ladder::LadderSettings;
use crate::lab::rulings::RulingsSettings;
use crate::lab::run::RunSettings;
use crate::lab::sweep::SweepSettings;
use crate::lab::train::TrainSettings;
use crate::lab::{Effort, Job, Length, Question, Scope, effort_for, random_decks, set_digest};
use crate::policy::{Algorithm, Bot, Program};

/// The usual second opinion, and what a trained bot is measured against beside the bot that it started from.
const YARDSTICK: &str = "greedy";
const RANDOM_DECKS: RangeInclusive<usize> = 2..=10_000;

pub(super) struct RequestChecker<'a> {
    pub app: &'a App,
    pub asked: &'a Asked,
    /// The start of the same job, if it is resumed.
    pub earlier: Option<&'a Earlier>,
    pub context: &'a Context,
    pub problems: &'a mut Problems,
}

impl RequestChecker<'_> {
    /// The inputs are sound only if no error was added to the problems.
    pub fn read(mut self, set: &CheckedSet) -> Option<Inputs> {
        let Asked { tune, axes, .. } = self.asked;
        if tune.starts.is_some() && tune.max_swaps.is_some() {
            self.problems.error(&Origin::default(), "fresh starts have no deck to count swaps from");
        } else if axes.iter().any(|(_, values)| values.is_empty()) {
            self.problems.error(&Origin::default(), "a key that is varied needs values");
        }
        let new_set = if let Topic::Compare(new_set) = &self.asked.topic { Some((**new_set).clone()) } else { None };
        if let Some(new_set) = new_set.as_ref().filter(|new_set| new_set.facts().type_id != set.facts().type_id) {
            let message = format!("one set is of {} and the other of {}", set.game(), new_set.game());
            self.problems.error(&Origin::default(), message);
            return None;
        }
        let mut bots = self.bots(set);
        let (set, mut decks) = match self.asked.random_decks {
            Some(count) => self.with_random_decks(set, count)?,
            None => (set.clone(), self.deck_names("--decks", &self.asked.decks, set)),
        };
        let (mut against, mut baseline) = (self.deck_names("--against", &self.asked.against, &set), None);
        if let Some(report) = set.history().and_then(|history| history.report.as_ref()).filter(|_| new_set.is_some()) {
            let (_, stored) = StoredRun::read(self.app, report).map_err(|found| self.problems.extend(found)).ok()?;
            if self.asked.bots.is_empty() {
                bots = stored.job.scope.bots[..1].into();
                if let Some(program) = bots[0].program().filter(|_| !self.context.runs_stored_bots) {
                    self.problems
                        .error(&Origin::default(), program.refusal())
                        .advise("or name a bot yourself, with --bot");
                }
            }
            baseline = bots.first().map(|bot| stored.baseline(&bot.name));
            (decks, against) = (decks.or(Some(stored.job.scope.decks)), against.or(stored.job.scope.against));
        }
        let decks = decks.unwrap_or_else(|| set.deck_names().map(String::from).collect());
        let mut scope = Scope { seed: self.asked.seed, bots, decks, against };
        self.keep_common_decks(&mut scope, &set, new_set.as_ref());
        let mut question = self.question(&set, &scope);
        if let Some(earlier) = self.earlier {
            earlier.fill_in(&mut question);
        }
        question.check_numbers(self.problems);
        Some(Inputs { job: Job { scope, question }, set, new_set, baseline })
    }

    /// A bot that comes again gets a number, so that every row of a report names one bot.
    fn bots(&mut self, set: &CheckedSet) -> Vec<Arc<Bot>> {
        let mut specs: Vec<&str> = match (&self.asked.bots[..], self.earlier.and_then(Earlier::bots)) {
            ([], Some(stored)) => return stored,
            ([], None) => vec![USUAL_BOT],
            (specs, _) => specs.iter().map(String::as_str).collect(),
        };
        specs.extend(matches!(self.asked.topic, Topic::Train).then_some(YARDSTICK));
        let mut bots: Vec<Arc<Bot>> = Vec::new();
        for spec in specs {
            let Some(mut bot) = self.bot(spec, set) else { continue };
            if bots.iter().any(|other| other.name == bot.name) {
                bot.name = format!("{}#{}", bot.name, bots.len() + 1);
            }
            bots.push(Arc::new(bot));
        }
        bots
    }

    fn second_opinion(&mut self, set: &CheckedSet, usual: Option<&str>) -> Option<Arc<Bot>> {
        let spec = match (&self.asked.second_opinion, self.earlier) {
            (Some(spec), _) => Some(spec.as_str()).filter(|spec| key(spec) != "none")?,
            (None, Some(earlier)) => return earlier.second_opinion(),
            (None, None) => usual?,
        };
        if self.asked.bots.len() > 1 {
            let message = "a run under several bots already says which findings hold for all";
            self.problems.error(&Origin::file("--second-opinion"), message).advise("add that bot to --bots instead");
        }
        self.bot(spec, set).map(Arc::new)
    }

    fn bot(&mut self, spec: &str, set: &CheckedSet) -> Option<Bot> {
        let mut bot = self.app.read_bot(spec, set.facts(), self.problems)?;
        if let Algorithm::External(Program { function: Some(function), .. }) = &mut bot.algorithm {
            function.card_kinds = set.most_card_kinds();
            if self.context.cluster.is_some() {
                let message = format!("the function `{spec}` cannot be sent to a cluster");
                self.problems.error(&Origin::default(), message).advise("make it an external bot");
            }
        }
        self.watch_training(&bot, set);
        Some(bot)
    }

    fn watch_training(&mut self, bot: &Bot, set: &CheckedSet) {
        let Some(planner) = bot.planner() else { return };
        if planner.trained_on_sha256.as_ref().is_some_and(|digest| *digest != set_digest(set)) {
            let on = printable(planner.trained_on.as_deref().unwrap_or("another set"));
            let message = format!("`{}` was trained on {on}, and this set differs from that one", bot.name);
            self.problems
                .warn(&Origin::file("--bot"), message)
                .advise("it reads new and changed cards by their parts; after large changes, train it again");
        }
    }

    /// In the set's order and spelling. `None` if none is named.
    fn deck_names(&mut self, flag: &str, wanted: &[String], set: &CheckedSet) -> Option<Vec<String>> {
        for name in wanted.iter().filter(|name| set.deck(name).is_none()) {
            self.problems.unknown(&Origin::file(flag), "deck", name, set.deck_names());
        }
        let is_wanted = |name: &&str| wanted.iter().any(|wanted| key(wanted) == key(name));
        (!wanted.is_empty()).then(|| set.deck_names().filter(is_wanted).map(String::from).collect())
    }

    /// The set with random decks added, and their names.
    fn with_random_decks(&mut self, set: &CheckedSet, count: usize) -> Option<(CheckedSet, Option<Vec<String>>)> {
        let origin = Origin::file("--decks");
        if !RANDOM_DECKS.contains(&count) {
            self.problems.error(&origin, format!("random:N takes a number from 2 to {}", RANDOM_DECKS.end()));
            return None;
        }
        let Some(decks) = random_decks(set, count, self.asked.seed) else {
            self.problems.error(&origin, "the sheet has too few cards for a legal deck that can play them all");
            return None;
        };
        let (names, mut source): (Vec<String>, _) =
            (decks.iter().map(|deck| deck.name.clone()).collect(), set.source().clone());
        source.decks.retain(|deck| !names.contains(&key(&deck.name)));
        source.decks.extend(decks.iter().map(rows_of));
        source.decks.sort_by_cached_key(|deck| key(&deck.name));
        Some((set.version(&source).map_err(|found| self.problems.extend(found)).ok()?, Some(names)))
    }

    /// A comparison plays only the decks that both its sets have, and any job needs some deck.
    fn keep_common_decks(&mut self, scope: &mut Scope, set: &CheckedSet, new_set: Option<&CheckedSet>) {
        let is_gone = |name: &String| new_set.is_some_and(|new_set| new_set.deck(name).is_none());
        let named = self.asked.decks.iter().chain(&self.asked.against);
        for name in named.filter(|name| set.deck(name).is_some() && is_gone(name)) {
            self.problems.warn(&Origin::default(), format!("the new set has no deck `{name}`, so it is left out"));
        }
        for names in std::iter::once(&mut scope.decks).chain(&mut scope.against) {
            names.retain(|name| !is_gone(name));
        }
        if self.problems.errors() == 0 && (scope.decks.is_empty() || scope.against.as_ref().is_some_and(Vec::is_empty))
        {
            let (message, help) = match new_set {
                Some(_) => ("the two sets have no deck in common", "a deck is known by the name of its file"),
                None => ("the set has no deck", "add NAME.txt, with lines such as `4 Brine Eel`"),
            };
            self.problems.error(&Origin::default(), message).advise(help);
        }
    }

    fn question(&mut self, set: &CheckedSet, scope: &Scope) -> Question {
        let Asked { games, precision, tolerance, feel, per_game, .. } = *self.asked;
        let (length, gates) = (Length { games, precision }, self.asked.gates.clone());
        match &self.asked.topic {
            Topic::Run => {
                let names_no_bot = self.asked.bots.is_empty();
                let second_opinion = self.second_opinion(set, names_no_bot.then_some(YARDSTICK));
                let usual = if names_no_bot { Effort::Light } else { Effort::Free };
                let feel = if feel { Effort::Full } else { effort_for(&gates, usual) };
                Question::Run(RunSettings { length, gates, second_opinion, tells_seldom_played: true, feel, per_game })
            }
            Topic::Cards => Question::Cards(CardsSettings { length, random: self.asked.random_decks.is_some() }),
            Topic::Odds => Question::Odds,
            Topic::Ladder => {
                if self.asked.bots.len() < 2 {
                    let message = "a ladder needs two bots or more";
                    self.problems.error(&Origin::file("--bots"), message).advise("try --bots random,greedy");
                }
                Question::Ladder(LadderSettings { games })
            }
            Topic::Compare(_) => Question::Compare(CompareSettings { games, tolerance, gates, feel }),
            Topic::Sweep => {
                let axes = read_axes(&self.asked.axes, set.source(), self.problems);
                if !(1..=2).contains(&self.asked.axes.len()) || matches!(&axes[..], [a, b] if a.key == b.key) {
                    self.problems.error(&Origin::file("--vary"), "a sweep takes one key, or two different ones");
                }
                Question::Sweep(SweepSettings { games, tolerance, axes, feel })
            }
            Topic::Rulings => Question::Rulings(RulingsSettings { games, tolerance, edition: EDITION }),
            Topic::Tune(deck) => Question::Tune(tune_settings(deck, self.asked, set.source(), self.problems)),
            Topic::Balance => {
                let is_simple = |bot: &Arc<Bot>| matches!(bot.algorithm, Algorithm::Random | Algorithm::Greedy);
                let usual = if scope.bots.iter().all(is_simple) { USUAL_BOT } else { YARDSTICK };
                let second_opinion = self.second_opinion(set, Some(usual));
                Question::Balance(BalanceSettings {
                    second_opinion,
                    ..balance_settings(self.asked, set, self.problems)
                })
            }
            Topic::Train => Question::Train(TrainSettings { budget: games }),
        }
    }
}
