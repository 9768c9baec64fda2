//! A card's value in one deck, and over many random ones.

use std::collections::BTreeMap;

use serde::Serialize;

use super::experiment::{Experiment, Trial};
use crate::input::names::and_list;
use crate::lab::shared::{Bounds, Finding, JobContext, Lab};
use crate::stats::{Estimate, Mean, Z95, critical_t, critical_z};

/// The name that stands for all the random decks together.
const RANDOM: &str = "random";
pub(super) const VALUE_THAT_MATTERS: f64 = 0.01;
/// A card's spread between decks is judged from its own decks and, as if from this many more, from all cards'.
const BORROWED_DECKS: f64 = 4.0;

/// What one card is worth to one deck.
#[derive(Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/reports.md explains each column")]
pub struct ValueRow {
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

pub(super) fn by_deck(experiment: &Experiment, context: &mut JobContext) -> Vec<ValueRow> {
    let z = critical_z(experiment.trials.len());
    for trial in &experiment.trials {
        let value = experiment.value(trial, z).filter(|value| value.departs_from(0.0, VALUE_THAT_MATTERS));
        context.findings.extend(value.map(|value| experiment.finding(trial, &trial.deck, value)));
    }
    experiment
        .trials
        .iter()
        .map(|trial| row(&trial.deck, &trial.card, experiment.value(trial, Z95), trial.copies as f64, 1))
        .collect()
}

/// One card's values, in each random deck that holds it.
struct Sample<'a>(Vec<(&'a Trial, Estimate)>);

/// How values vary between decks, over all cards.
struct UsualSpread {
    variance: f64,
    freedom: f64,
}

impl Sample<'_> {
    fn decks(&self) -> f64 {
        self.0.len() as f64
    }

    fn mean(&self) -> Option<Mean> {
        Mean::of(self.0.iter().map(|(_, value)| (value.value, 1)))
    }

    /// The sum of the squared distances from the mean.
    fn squares(&self) -> f64 {
        self.mean().map_or(0.0, |mean| mean.variance) * (self.decks() - 1.0)
    }

    /// The decks are a sample too, so the interval rests on how the value varies between them.
    fn estimate(&self, usual: &UsualSpread, tests: usize) -> Option<Estimate> {
        let borrowed = BORROWED_DECKS.min(usual.freedom);
        let freedom = self.decks() - 1.0 + borrowed;
        let between = (self.squares() + borrowed * usual.variance) / freedom.max(1.0);
        let within = self.0.iter().map(|(_, value)| (value.half_width() / Z95).powi(2)).sum::<f64>() / self.decks();
        let error = (between.max(within) / self.decks()).sqrt();
        Some(Estimate::around(self.mean()?.value, critical_t(tests, freedom) * error).map(|end| end.clamp(-1.0, 1.0)))
    }
}

pub(super) fn over_random_decks(lab: &Lab, experiment: &Experiment, context: &mut JobContext) -> Vec<ValueRow> {
    let mut by_card: BTreeMap<&str, Sample> = BTreeMap::new();
    for trial in &experiment.trials {
        if let Some(value) = experiment.value(trial, Z95) {
            by_card.entry(&trial.card).or_insert(Sample(Vec::new())).0.push((trial, value));
        }
    }
    let freedom: f64 = by_card.values().map(|sample| sample.decks() - 1.0).sum();
    let usual =
        UsualSpread { variance: by_card.values().map(Sample::squares).sum::<f64>() / freedom.max(1.0), freedom };

    let (mut rows, mut unrated) = (Vec::new(), Vec::new());
    for card in lab.set.deck_cards().filter(|card| !card.is_unread).map(|card| card.name.as_str()) {
        let Some(sample) = by_card.get(card) else {
            unrated.push(card);
            continue;
        };
        if let Some(sure) =
            sample.estimate(&usual, by_card.len()).filter(|value| value.departs_from(0.0, VALUE_THAT_MATTERS))
        {
            context
                .findings
                .push(Finding { subject: card.into(), ..experiment.finding(sample.0[0].0, "a random deck", sure) });
        }
        let copies = sample.0.iter().map(|(trial, _)| trial.copies as f64).sum::<f64>() / sample.decks();
        rows.push(row(RANDOM, card, sample.estimate(&usual, 1), copies, sample.0.len()));
    }
    if !unrated.is_empty() {
        rows.extend(unrated.iter().map(|card| row(RANDOM, card, None, 0.0, 0)));
        let names = if unrated.len() > 10 { format!("{} cards", unrated.len()) } else { and_list(&unrated) };
        context.warnings.push(format!(
            "No random deck holds {names}. Ask for more decks, or use `check` to find cards that no deck can play."
        ));
    }
    rows
}
