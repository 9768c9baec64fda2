//! `cards`: what is each card worth? The deck is played with it and without it, on the same deals.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::metric::{Metric, Sides, either_way};
use super::precision::Length;
use super::schedule::{Part, Schedule, game_id};
use super::words::points_range;
use super::{Bounds, Finding, Lab, MetricKind, Notebook, Plan, Roster, batch};
use crate::input::names::and_list;
use crate::input::{Card, Deck, Problems};
use crate::sim::{Batch, Class, Detail, PairTally, Tally};
use crate::stats::{Estimate, Mean, Z95, critical_t, critical_z};

/// The name that stands for all the random decks together.
const RANDOM: &str = "random";
const VALUE_THAT_MATTERS: f64 = 0.01;
/// A card's spread between decks is judged from its own decks and, as if from this many more, from all cards'.
const BORROWED_DECKS: f64 = 4.0;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Settings {
    #[serde(flatten)]
    pub length: Length,
    /// The decks are a random sample, and each card is rated over all that hold it.
    pub random: bool,
}

#[derive(Debug, Serialize)]
pub(crate) struct ValueRow {
    pub deck: String,
    pub card: String,
    pub value: Option<f64>,
    #[serde(flatten)]
    pub bounds: Bounds,
    /// The mean, over random decks.
    pub copies: f64,
    pub value_per_copy: Option<f64>,
    /// How many the value is from.
    pub decks: usize,
}

#[derive(Debug, Serialize)]
pub(crate) struct Results {
    pub card_values: Vec<ValueRow>,
}

/// The deck with all copies of a card replaced, in their slots.
pub(crate) fn replaced(deck: &Deck, card: &str, substitute: &Arc<Card>) -> Deck {
    Deck {
        slots: deck.slots.iter().map(|slot| if slot.name == card { substitute } else { slot }.clone()).collect(),
        ..deck.clone()
    }
}

/// One card of one deck.
struct Trial {
    deck: String,
    card: String,
    copies: usize,
    /// Each substitute, and the deck with it.
    versions: Vec<(String, Arc<Deck>)>,
    /// Where it plays, and its arm there.
    arms: Vec<(Part, usize)>,
}

/// The substitutes take turns, on slices of the games, so that their results are independent.
struct Experiment {
    schedule: Schedule,
    trials: Vec<Trial>,
    slices: usize,
    /// By matchup and then by slice.
    batches: Vec<Batch>,
    tallies: Vec<Tally>,
}

impl Experiment {
    fn new(lab: &Lab, settings: &Settings) -> Self {
        let is_ring = settings.random && lab.job.against.is_none() && lab.seats() == 2;
        let (schedule, roster) =
            (if is_ring { Schedule::ring(&lab.job.decks) } else { lab.schedule() }, Roster::new(lab.set));
        let (blank, mut arms, mut trials) =
            (lab.kit.blank().map(Arc::new), vec![1; schedule.matchups.len()], Vec::new());
        for subject in &schedule.subjects {
            let deck = roster.deck(&subject.deck);
            for (card, copies) in deck.counts().into_iter().filter(|(card, _)| !card.is_unread) {
                let version = |substitute: &Arc<Card>| {
                    (substitute.name.clone(), Arc::new(replaced(deck, &card.name, substitute)))
                };
                let others = lab
                    .set
                    .cards
                    .iter()
                    .filter(|other| other.kind() == card.kind() && other.name != card.name && !other.is_unread);
                let versions: Vec<_> = match &blank {
                    Some(blank) => vec![version(blank)],
                    None => others.map(version).filter(|(_, deck)| lab.kit.is_sound(&lab.set.options, deck)).collect(),
                };
                let mut next_arm = |part: &Part| {
                    arms[part.matchup] += 1;
                    (*part, arms[part.matchup] - 1)
                };
                let arms = subject.parts.iter().filter(|_| !versions.is_empty()).map(&mut next_arm).collect();
                trials.push(Trial { deck: subject.deck.clone(), card: card.name.clone(), copies, versions, arms });
            }
        }
        let slices = trials.iter().map(|trial| trial.versions.len()).max().unwrap_or(0).max(1);
        let base = |matchup: &super::Matchup| {
            batch(&matchup.label, vec![lab.arm(roster.table(matchup))], lab.job.seed, 0..0, Detail::Outcomes)
        };
        let mut batches: Vec<Batch> =
            schedule.matchups.iter().flat_map(|matchup| vec![base(matchup); slices]).collect();
        for trial in &trials {
            for ((part, _), slice) in trial.arms.iter().flat_map(|arm| (0..slices).map(move |slice| (arm, slice))) {
                let version = &trial.versions[slice % trial.versions.len()].1;
                let table = roster.table_with(&schedule.matchups[part.matchup], usize::from(!part.is_first), version);
                batches[part.matchup * slices + slice].arms.push(lab.arm(table));
            }
        }
        let tallies = batches.iter().map(|batch| Tally::empty(batch.arms.len())).collect();
        Self { schedule, trials, slices, batches, tallies }
    }

    fn arms(&self) -> usize {
        self.batches.iter().step_by(self.slices).map(|batch| batch.arms.len()).sum()
    }

    /// `games` is by matchup.
    fn play(&mut self, games: &[Range<u64>], book: &mut Notebook) -> Result<(), String> {
        for (index, batch) in self.batches.iter_mut().enumerate() {
            let (games, slices) = (&games[index / self.slices], self.slices as u64);
            // The matchups start at different slices, so that a few games still reach every substitute.
            let slice = (index % self.slices + index / self.slices) as u64 % slices;
            let edge = |slice: u64| games.start + (games.end - games.start) * slice / slices;
            batch.games = edge(slice)..edge(slice + 1);
        }
        book.play_into(&self.batches, &mut self.tallies)
    }

    fn slices_of(&self, part: Part) -> &[Tally] {
        &self.tallies[part.matchup * self.slices..][..self.slices]
    }

    /// Every opponent and every substitute counts equally.
    fn mean(&self, trial: &Trial, unfinished: f64) -> Option<Mean> {
        let with_substitute = |(&(part, arm), version): (&(Part, usize), usize)| {
            let (slices, mut pair) = (self.slices_of(part), PairTally::default());
            slices
                .iter()
                .skip(version)
                .step_by(trial.versions.len())
                .for_each(|slice| pair.merge(&slice.pairs[arm - 1]));
            let any = &slices[0].arms[0];
            Metric::new(MetricKind::DeckScore, "", &[part])
                .shift(|_| Sides { before: any, after: any, pair: Some(&pair) }, unfinished)
        };
        let cells = trial.arms.iter().flat_map(|arm| (0..trial.versions.len()).map(move |version| (arm, version)));
        let mut loss = Mean::average(cells.filter_map(with_substitute))?;
        loss.value = -loss.value;
        Some(loss)
    }

    /// Unfinished games count as half for the value, and as losses and as wins for its interval.
    fn value(&self, trial: &Trial, z: f64) -> Option<Estimate> {
        let estimate = |unfinished: f64| Some(self.mean(trial, unfinished)?.difference_interval(z));
        either_way(estimate(0.5)?, estimate)
    }

    fn finding(&self, trial: &Trial, deck: &str, value: Estimate) -> Finding {
        let (kind, text) = if value.value > 0.0 {
            ("valuable_card", format!("{} is worth {} to {deck}.", trial.card, points_range(value)))
        } else {
            ("harmful_card", format!("{} holds {deck} back: it is worth {}.", trial.card, points_range(value)))
        };
        let example = trial.arms.iter().find_map(|&(part, arm)| {
            let own = |class: Class| if part.is_first { class.score() } else { class.rival_score() };
            let shows_it =
                |(with, without)| own(with).zip(own(without)).is_some_and(|(a, b)| (a - b) * value.value > 0.0);
            let differs =
                |(slice, tally): (usize, &Tally)| Some((slice, tally.pairs[arm - 1].classes.seen(shows_it).example?));
            let (slice, index) = self.slices_of(part).iter().enumerate().find_map(differs)?;
            Some((
                game_id(&self.schedule.matchups[part.matchup].label, Some(index)),
                &trial.versions[slice % trial.versions.len()].0,
            ))
        });
        let (id, substitute) = example.map_or((None, ""), |(id, substitute)| (id, substitute));
        let flags = ["--swap".into(), format!("{}/{}={substitute}", trial.deck, trial.card)];
        Finding::new(kind, &format!("{}/{}", trial.deck, trial.card), text, value.value.abs())
            .sized(Some(value))
            .seen_in(id)
            .with_flags(&flags)
    }
}

pub(super) fn plan(lab: &Lab, settings: &Settings, problems: &mut Problems) -> Plan {
    let experiment = Experiment::new(lab, settings);
    if experiment.trials.is_empty() {
        problems.error(&Default::default(), "every card of these decks plays without its text, so none can be valued");
    } else if experiment.trials.iter().all(|trial| trial.versions.is_empty()) {
        problems.error(&Default::default(), "the sheet has no other card that could stand in for any of these");
    }
    settings.length.plan(lab.usual_games_among(experiment.arms()), experiment.arms())
}

pub(super) fn answer(lab: &Lab, settings: &Settings, book: &mut Notebook) -> Result<Results, String> {
    let mut experiment = Experiment::new(lab, settings);
    let (usual, mut games) = (lab.usual_games_among(experiment.arms()), vec![0..0; experiment.schedule.matchups.len()]);
    while !book.interrupted {
        let trials = || experiment.trials.iter().filter(|trial| !trial.arms.is_empty());
        let widths: Vec<Option<f64>> =
            trials().map(|trial| experiment.value(trial, Z95).map(Estimate::half_width)).collect();
        games.iter_mut().for_each(|games| games.start = games.end);
        for (trial, &width) in trials().zip(&widths) {
            // The matchup with the fewest games limits the precision.
            let fewest = trial.arms.iter().map(|(part, _)| games[part.matchup].start).min().unwrap_or(0);
            let wanted = settings.length.next(usual, fewest, width);
            trial.arms.iter().for_each(|(part, _)| games[part.matchup].end = games[part.matchup].end.max(wanted));
        }
        if games.iter().all(Range::is_empty) {
            book.warnings.extend(settings.length.shortfall(widths));
            break;
        }
        experiment.play(&games, book)?;
    }
    book.watch_unfinished(
        experiment.batches.iter().zip(&experiment.tallies).map(|(batch, tally)| (batch.label.as_str(), &tally.arms[0])),
        &[],
    );
    let is_cut_off = |trial: &&Trial| {
        let [lost, won] =
            [0.0, 1.0].map(|unfinished| experiment.mean(trial, unfinished).map_or(0.0, |mean| mean.value));
        (won - lost).abs() > VALUE_THAT_MATTERS
    };
    if let count @ 1.. = experiment.trials.iter().filter(is_cut_off).count() {
        book.warnings
            .push(format!("{count} of the values depend on unfinished games, which count as half a win in them."));
    }
    Ok(Results {
        card_values: if settings.random {
            over_random_decks(lab, &experiment, book)
        } else {
            by_deck(&experiment, book)
        },
    })
}

fn row(deck: &str, card: &str, estimate: Option<Estimate>, copies: f64, decks: usize) -> ValueRow {
    let (value, bounds) = Bounds::split(estimate);
    ValueRow {
        deck: deck.into(),
        card: card.into(),
        value,
        bounds,
        copies,
        value_per_copy: value.map(|value| value / copies),
        decks,
    }
}

fn by_deck(experiment: &Experiment, book: &mut Notebook) -> Vec<ValueRow> {
    let z = critical_z(experiment.trials.len());
    for trial in &experiment.trials {
        let value = experiment.value(trial, z).filter(|value| value.departs_from(0.0, VALUE_THAT_MATTERS));
        book.findings.extend(value.map(|value| experiment.finding(trial, &trial.deck, value)));
    }
    experiment
        .trials
        .iter()
        .map(|trial| row(&trial.deck, &trial.card, experiment.value(trial, Z95), trial.copies as f64, 1))
        .collect()
}

/// The decks are a sample too, so the interval rests on how the card's value varies between them.
fn over_random_decks(lab: &Lab, experiment: &Experiment, book: &mut Notebook) -> Vec<ValueRow> {
    let mut by_card: BTreeMap<&str, Vec<(&Trial, Estimate)>> = BTreeMap::new();
    for trial in &experiment.trials {
        experiment
            .value(trial, Z95)
            .into_iter()
            .for_each(|value| by_card.entry(&trial.card).or_default().push((trial, value)));
    }
    let spread = |found: &[(&Trial, Estimate)]| Mean::of(found.iter().map(|(_, value)| (value.value, 1)));
    let squares =
        |found: &[(&Trial, Estimate)]| spread(found).map_or(0.0, |spread| spread.variance) * (found.len() - 1) as f64;
    let all_freedom = by_card.values().map(|found| (found.len() - 1) as f64).sum::<f64>();
    let usual_variance = by_card.values().map(|found| squares(found)).sum::<f64>() / all_freedom.max(1.0);

    let (mut rows, mut unrated) = (Vec::new(), Vec::new());
    for card in lab.set.cards.iter().filter(|card| !card.is_unread).map(|card| card.name.as_str()) {
        let Some(found) = by_card.get(card) else {
            unrated.push(card);
            continue;
        };
        let (decks, borrowed) = (found.len() as f64, BORROWED_DECKS.min(all_freedom));
        let freedom = decks - 1.0 + borrowed;
        let between = (squares(found) + borrowed * usual_variance) / freedom.max(1.0);
        let within = found.iter().map(|(_, value)| (value.half_width() / Z95).powi(2)).sum::<f64>() / decks;
        let error = (between.max(within) / decks).sqrt();
        let estimate = |tests: usize| {
            spread(found).map(|mean| {
                Estimate::around(mean.value, critical_t(tests, freedom) * error).map(|end| end.clamp(-1.0, 1.0))
            })
        };
        let sure = estimate(by_card.len()).filter(|value| value.departs_from(0.0, VALUE_THAT_MATTERS));
        book.findings.extend(
            sure.map(|value| Finding {
                subject: card.into(),
                ..experiment.finding(found[0].0, "a random deck", value)
            }),
        );
        rows.push(row(
            RANDOM,
            card,
            estimate(1),
            found.iter().map(|(trial, _)| trial.copies as f64).sum::<f64>() / decks,
            found.len(),
        ));
    }
    if !unrated.is_empty() {
        rows.extend(unrated.iter().map(|card| row(RANDOM, card, None, 0.0, 0)));
        let names = if unrated.len() > 10 { format!("{} cards", unrated.len()) } else { and_list(&unrated) };
        book.warnings.push(format!(
            "No random deck holds {names}. Ask for more decks, or see `tiltlab check` for cards that no deck can play."
        ));
    }
    rows
}
