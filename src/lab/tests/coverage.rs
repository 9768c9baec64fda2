//! Every interval in a summary must hold the truth as often as it claims, whatever the shape of the results.
//!
//! The truth is the same figure from a few hundred times the games. Impacts have their own test, in `stats`.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::{Value, json};

use super::fixtures::{bot, set};
use super::world::{Shape, World};
use crate::engine::ENGINE;
use crate::games::{CheckedSet, MatchSetup, rows_of};
use crate::input::Key;
use crate::lab::balance;
use crate::lab::balance::BalanceSettings;
use crate::lab::cards::CardsSettings;
use crate::lab::compare::CompareSettings;
use crate::lab::job::{Job, Question};
use crate::lab::ladder::LadderSettings;
use crate::lab::run::RunSettings;
use crate::lab::shared::{Axis, Baseline, Gate, Lab, Length, MetricKind, Scope, random_decks};
use crate::lab::summary::{Answer, Summary};
use crate::lab::sweep::SweepSettings;
use crate::lab::tune::TuneSettings;

const SHAPES: [Shape; 3] = [Shape::Flat, Shape::Lopsided, Shape::TwoHumped];
const GAMES: u64 = 200;
const GAMES_FOR_THE_TRUTH: u64 = 200_000;
const RUNS: u64 = 500;
/// The names of a figure and of its interval's ends.
const FIGURES: [[&str; 3]; 9] = [
    ["value", "low", "high"],
    ["score", "low", "high"],
    ["score_a", "low", "high"],
    ["size", "low", "high"],
    ["change", "low", "high"],
    ["after", "after_low", "after_high"],
    ["before", "before_low", "before_high"],
    ["after", "low", "high"],
    ["impact", "low", "high"],
];

/// By the sort of figure and then by its subject: the figure and its ends.
type Intervals = BTreeMap<(String, String), [f64; 3]>;

fn collect(value: &Value, sort: &str, found: &mut Intervals) {
    let words = |names: &[&str]| {
        names
            .iter()
            .filter_map(|name| value.get(name))
            .filter(|part| !part.is_f64())
            .map(|part| format!(" {part}"))
            .collect::<String>()
    };
    match value {
        Value::Array(rows) => rows.iter().for_each(|row| collect(row, sort, found)),
        Value::Object(fields) => {
            fields.iter().for_each(|(name, field)| collect(field, format!("{sort} {name}").trim(), found));
            let mut used = Vec::new();
            for [figure, low, high] in FIGURES.into_iter().filter(|[_, low, _]| fields.contains_key(*low)) {
                let Some(number) = value[figure].as_f64().filter(|_| !used.contains(&low)) else { continue };
                let ends = [value[low].as_f64().unwrap_or(f64::MIN), value[high].as_f64().unwrap_or(f64::MAX)];
                let subject = words(&["subject", "deck", "deck_a", "deck_b", "card", "seat", "value", "version"]);
                found.insert(
                    (format!("{sort}{} {figure}", words(&["metric", "kind"])), subject),
                    [number, ends[0], ends[1]],
                );
                used.push(low);
            }
        }
        _ => {}
    }
}

fn intervals(summary: &Summary) -> Intervals {
    let mut found = Intervals::new();
    collect(&json!(summary), "", &mut found);
    found
}

fn job(set: &CheckedSet, decks: &[&str], question: Question) -> Job {
    let names: &[&str] = if matches!(question, Question::Ladder(_)) { &["greedy", "random"] } else { &["greedy"] };
    let (bots, decks) =
        (names.iter().map(|name| bot(name, set)).collect(), decks.iter().map(|deck| deck.to_string()).collect());
    Job { scope: Scope { seed: 1, bots, decks, against: None }, question }
}

/// A lab, with the question to put to it.
#[derive(Clone, Copy)]
struct Asking<'a>(Lab<'a>, &'a Question);

impl Asking<'_> {
    fn answer(self, world: &mut World) -> Result<Summary, String> {
        self.0.answer(self.1, world)
    }
}

fn lab<'a>(set: &'a CheckedSet, job: &'a Job) -> Asking<'a> {
    Asking(Lab { scope: &job.scope, set, new_set: None, baseline: None }, &job.question)
}

/// Misses and trials, by sort.
#[derive(Default)]
struct Misses(BTreeMap<String, [u64; 2]>);

impl Misses {
    fn add(&mut self, sort: &str, truth: f64, low: f64, high: f64) {
        let counts = self.0.entry(sort.into()).or_default();
        *counts = [counts[0] + u64::from(truth < low || high < truth), counts[1] + 1];
    }

    fn add_all(&mut self, shape: Shape, found: &Intervals, truth: &Intervals) {
        for (name, [_, low, high]) in found {
            truth
                .get(name)
                .into_iter()
                .for_each(|[truth, ..]| self.add(&format!("{shape:?} {}", name.0), *truth, *low, *high));
        }
    }

    /// Each sort may miss one time in twenty, and by chance three standard errors more.
    #[track_caller]
    fn assert_few(&self, wanted: &[&str]) {
        let is_too_many = |[misses, trials]: [u64; 2]| {
            // A finding that is rarely made is made by luck. Its promise is about all the runs, and there are 100 or more.
            let trials = trials.max(100) as f64;
            misses as f64 > 0.05 * trials + 3.0 * (0.0475 * trials).sqrt()
        };
        self.0.iter().for_each(|(sort, [misses, trials])| println!("{sort}: {misses} of {trials}"));
        let failed: Vec<_> = self.0.iter().filter(|(_, counts)| is_too_many(**counts)).collect();
        assert!(failed.is_empty(), "{failed:?}");
        for sort in wanted {
            assert!(
                self.0.iter().any(|(known, [_, trials])| known.contains(sort) && *trials >= 100),
                "no `{sort}` was tested"
            );
        }
    }
}

/// `ask` answers the question with so many games.
#[track_caller]
fn check(runs: u64, wanted: &[&str], ask: impl Fn(u64, &mut World) -> Summary) {
    let mut misses = Misses::default();
    for shape in SHAPES {
        let truth = intervals(&ask(GAMES_FOR_THE_TRUTH, &mut World::new(shape, 0)));
        (1..=runs)
            .for_each(|seed| misses.add_all(shape, &intervals(&ask(GAMES, &mut World::new(shape, seed))), &truth));
    }
    misses.assert_few(wanted);
}

fn run_of(games: u64) -> Question {
    let gate = |metric| Gate { metric, subject: None, low: Some(0.0), high: None };
    Question::Run(RunSettings {
        feel: Default::default(),
        per_game: false,
        length: Length { games: Some(games), precision: None },
        gates: vec![gate(MetricKind::EndingShare)],
        second_opinion: None,
        tells_seldom_played: true,
    })
}

#[test]
fn the_figures_of_a_run() {
    let set = set("biomes", &[]);
    let sorts = [
        "decks",
        "matchups",
        "first_player",
        "mean_turns",
        "comebacks",
        "ending_share",
        "dominated_deck",
        "strong_deck",
    ];
    for (decks, sorts) in [(&["blitz", "bloom", "tide"][..], &sorts[..]), (&["blitz", "tide"], &sorts[..6])] {
        let jobs = [GAMES, GAMES_FOR_THE_TRUTH].map(|games| job(&set, decks, run_of(games)));
        check(RUNS, sorts, |games, world| lab(&set, &jobs[usize::from(games != GAMES)]).answer(world).unwrap());
    }
}

#[test]
fn scores_by_seat() {
    let set = set("skirmish", &["players=4"]);
    check(RUNS / 5, &["seats"], |games, world| {
        lab(&set, &job(&set, &["legion", "risen", "temple"], run_of(games))).answer(world).unwrap()
    });
}

#[test]
fn a_ladder() {
    let set = set("biomes", &[]);
    let question = |games| Question::Ladder(LadderSettings { games: Some(games) });
    check(RUNS, &["ladder"], |games, world| {
        lab(&set, &job(&set, &["blitz", "tide"], question(games))).answer(world).unwrap()
    });
}

#[test]
fn a_sweep_and_its_crossing() {
    let set = set("biomes", &[]);
    let axis = Axis { key: Key::Option("start_energy".into()), values: ["20", "48", "90"].map(String::from).into() };
    let question = |games| {
        Question::Sweep(SweepSettings { feel: false, games: Some(games), tolerance: 0.01, axes: vec![axis.clone()] })
    };
    let sorts = [
        "\"deck_score\" change",
        "\"mean_turns\" change",
        "\"mean_turns\" after",
        "\"ending_share\" change",
        "crossings",
    ];
    check(RUNS, &sorts, |games, world| {
        lab(&set, &job(&set, &["blitz", "tide"], question(games))).answer(world).unwrap()
    });
}

#[test]
fn a_comparison_paired_and_with_a_stored_report() {
    let (set, new_set, decks) = (set("biomes", &[]), set("biomes", &["start_energy=55"]), ["blitz", "tide"]);
    // With no tolerance to speak of, some figure stays open, and all the games are played.
    let question = |games| {
        Question::Compare(CompareSettings { feel: false, games: Some(games), tolerance: 1e-9, gates: Vec::new() })
    };
    for is_stored in [false, true] {
        check(RUNS, &["\"deck_score\" change", "\"mean_turns\" change"], |games, world| {
            let job = job(&set, &decks, question(games));
            let Answer::Run(stored) =
                lab(&set, &Job { question: run_of(games), ..job.clone() }).answer(world).unwrap().answer
            else {
                unreachable!()
            };
            let baseline = Baseline { engine: ENGINE, bot: (*job.scope.bots[0]).clone(), counts: stored.counts };
            Asking(
                Lab { new_set: Some(&new_set), baseline: is_stored.then_some(&baseline), ..lab(&set, &job).0 },
                &job.question,
            )
            .answer(world)
            .unwrap()
        });
    }
}

#[test]
fn card_values() {
    let set = set("biomes", &[]);
    let question = |games: u64| {
        Question::Cards(CardsSettings {
            length: Length { games: Some(games.min(50_000)), precision: None },
            random: false,
        })
    };
    check(RUNS / 10, &["card_values"], |games, world| {
        lab(&set, &job(&set, &["blitz", "tide"], question(games))).answer(world).unwrap()
    });
}

#[test]
fn card_values_over_random_decks() {
    let ask = |decks: usize, seed: u64, shape: Shape| {
        let mut set = set("biomes", &[]);
        let mut source = set.source().clone();
        source.decks = random_decks(&set, decks, seed).unwrap().iter().map(rows_of).collect();
        set = set.version(&source).unwrap();
        let question =
            Question::Cards(CardsSettings { length: Length { games: Some(100), precision: None }, random: true });
        intervals(
            &lab(&set, &job(&set, &set.deck_names().collect::<Vec<_>>(), question))
                .answer(&mut World::new(shape, seed))
                .unwrap(),
        )
    };
    let mut misses = Misses::default();
    for shape in SHAPES {
        let truth = ask(600, 0, shape);
        (1..=10).for_each(|seed| misses.add_all(shape, &ask(20, seed, shape), &truth));
    }
    misses.assert_few(&["card_values"]);
}

#[test]
fn the_scores_that_confirm_a_patch() {
    let set = set("biomes", &[]);
    let question = |games| {
        Question::Balance(BalanceSettings { budget: Some(8 * games), target: [0.0, 1.0], ..Default::default() })
    };
    let locked = |games| {
        let mut job = job(&set, &["blitz", "tide"], question(games));
        if let Question::Balance(settings) = &mut job.question {
            settings.locks = set.card_names().map(|card| balance::Lock { card: card.into(), column: None }).collect();
        }
        job
    };
    check(RUNS / 2, &["before", "after"], |games, world| lab(&set, &locked(games)).answer(world).unwrap());
}

#[test]
fn a_tuned_decks_score_and_gain_are_not_the_winners_luck() {
    let (set, mut misses) = (set("biomes", &[]), Misses::default());
    let pool = set.deck("tide").unwrap().slots.iter().map(|card| (card.name.clone(), None)).collect();
    let settings = TuneSettings { deck: "blitz".into(), budget: Some(2_400), pool: Some(pool), ..Default::default() };
    let mut job = job(&set, &["blitz"], Question::Tune(settings));
    job.scope.against = Some(vec!["tide".into()]);
    for (shape, seed) in SHAPES.into_iter().flat_map(|shape| (1..=100).map(move |seed| (shape, seed))) {
        let mut world = World::new(shape, seed);
        let Answer::Tune(results) = lab(&set, &job).answer(&mut world).unwrap().answer else { unreachable!() };
        let [start, rival] = ["blitz", "tide"].map(|name| Arc::new(set.deck(name).unwrap().clone()));
        let [before, after] = [start, results.found[0].list.clone()]
            .map(|deck| world.score(&MatchSetup::of(&set).with_decks([deck, rival.clone()])));
        for (sort, found, truth) in [
            ("before", results.before, before),
            ("after", results.after, after),
            ("gain", results.gain, after - before),
        ] {
            misses.add(&format!("{shape:?} {sort}"), truth, found.unwrap().low, found.unwrap().high);
        }
    }
    misses.assert_few(&["gain"]);
}
