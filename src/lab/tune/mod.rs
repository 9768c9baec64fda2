//! `tune`: what is the best version of this deck?

mod arena;
mod beliefs;
mod deck_builder;
mod evidence;
mod search;
mod settings;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::Serialize;

use self::arena::Arena;
pub use self::arena::FieldRow;
use self::deck_builder::{DeckBuilder, swaps_between};
use self::search::Search;
pub(crate) use self::settings::TuneSettings;
use super::shared::{Bounds, Finding, JobContext, Lab, Plan, percent_range, points_range};
use crate::games::CheckedDeck;
use crate::input::decklist_file;
use crate::input::names::and_list;
use crate::input::{Deck, Origin, Problems};
use crate::stats::{Estimate, Z95};

/// In multiples of the usual games for one matchup.
const USUAL_BUDGET: u64 = 30;
const LEAST_BUDGET: u64 = 100;
/// The budget is divided by these for the games that confirm the result, and for those that find the metagame.
const CONFIRMATION: u64 = 6;
const SURVEY: u64 = 10;
/// Two decks are versions of one if they differ in no more than this share of their cards.
const SAME_DECK: f64 = 0.25;

/// The copies of a card, before tuning and after.
#[derive(Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/reports.md explains each column")]
pub struct SwapRow {
    pub card: String,
    pub before: usize,
    pub after: usize,
}

/// A deck that the search found.
#[derive(Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/reports.md explains each column")]
pub struct FoundRow {
    pub deck: String,
    pub score: Option<f64>,
    #[serde(flatten)]
    pub bounds: Bounds,
    /// How many of the starts ended in a version of it.
    pub starts: usize,
    pub cards: BTreeMap<String, usize>,
    #[serde(skip)]
    pub(crate) list: Arc<CheckedDeck>,
}

/// A card that several of the decks found hold.
#[derive(Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/reports.md explains each column")]
pub struct SharedRow {
    pub card: String,
    pub decks: usize,
    pub mean_copies: f64,
}

/// What [`App::tune`](crate::App::tune) finds. Every figure is from games that the search never saw.
#[derive(Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/reports.md explains each column")]
pub struct TuneResults {
    pub field: Vec<FieldRow>,
    /// The starting deck's score.
    pub before: Option<Estimate>,
    pub after: Option<Estimate>,
    /// Over the starting deck, or over a fair score for a deck made from nothing.
    pub gain: Option<Estimate>,
    pub improved: bool,
    pub swaps: Vec<SwapRow>,
    /// The search's choice first.
    pub found: Vec<FoundRow>,
    pub shared_cards: Vec<SharedRow>,
}

fn budget(lab: &Lab, settings: &TuneSettings) -> u64 {
    settings
        .budget
        .unwrap_or(USUAL_BUDGET * lab.usual_games() * settings.starts.map_or(1, |starts| starts.div_ceil(2) as u64))
}

pub(super) fn plan(lab: &Lab, settings: &TuneSettings, problems: &mut Problems) -> Plan {
    let builder = DeckBuilder::new(lab, settings);
    let least = LEAST_BUDGET * settings.starts.unwrap_or(1) as u64;
    if budget(lab, settings) < least {
        problems.error(&Origin::file("--budget"), format!("a search needs at least {least} games"));
    }
    if builder.opening(&mut lab.search_rng()).is_none() {
        let message = "no legal deck that can play its cards was found within --pool, --keep and --max-swaps";
        problems.error(&Origin::default(), message).advise("allow more cards or swaps, or keep fewer");
    }
    Plan::up_to(budget(lab, settings))
}

/// The decks that are no versions of an earlier one, with how many are of each.
fn distinct(ranked: Vec<Arc<CheckedDeck>>) -> Vec<(Arc<CheckedDeck>, usize)> {
    let mut found: Vec<(Arc<CheckedDeck>, usize)> = Vec::new();
    for deck in ranked {
        match found
            .iter()
            .position(|(known, _)| swaps_between(known, &deck) as f64 <= SAME_DECK * deck.slots.len() as f64)
        {
            Some(same) => found[same].1 += 1,
            None if found.is_empty() => found.push((deck, 1)),
            None => found
                .push((Arc::new(Deck { name: format!("{}-{}", deck.name, found.len() + 1), ..(*deck).clone() }), 1)),
        }
    }
    found
}

fn shared_cards(found: &[FoundRow]) -> Vec<SharedRow> {
    let mut copies: BTreeMap<&String, Vec<usize>> = BTreeMap::new();
    found.iter().flat_map(|row| &row.cards).for_each(|(card, count)| copies.entry(card).or_default().push(*count));
    let row = |(card, counts): (&String, Vec<usize>)| SharedRow {
        card: card.clone(),
        decks: counts.len(),
        mean_copies: counts.iter().sum::<usize>() as f64 / counts.len() as f64,
    };
    let mut rows: Vec<SharedRow> = copies.into_iter().filter(|(_, counts)| counts.len() > 1).map(row).collect();
    rows.sort_by(|a, b| b.decks.cmp(&a.decks).then(b.mean_copies.total_cmp(&a.mean_copies)));
    rows
}

fn swaps(start: &CheckedDeck, tuned: &CheckedDeck) -> Vec<SwapRow> {
    let cards: BTreeSet<&String> = start.slots.iter().chain(&tuned.slots).map(|card| &card.name).collect();
    let rows = cards.into_iter().map(|card| SwapRow {
        card: card.clone(),
        before: start.copies(card),
        after: tuned.copies(card),
    });
    let mut rows: Vec<SwapRow> = rows.filter(|row| row.before != row.after).collect();
    rows.sort_by_key(|row| row.before as i64 - row.after as i64);
    rows
}

fn verdict(name: &str, results: &TuneResults) -> Finding {
    let text =
        match (results.gain.map(points_range), results.after.map(percent_range), results.before.map(percent_range)) {
            (_, _, Some(before)) if results.swaps.is_empty() => {
                format!("No real gain: no swap that was tried beats {name} as it is, at {before}.")
            }
            (Some(gain), Some(after), Some(_)) if results.improved => {
                format!("The tuned {name} gains {gain} on fresh deals, and scores {after}.")
            }
            (Some(gain), _, Some(_)) => format!(
                "No real gain: on fresh deals the swaps are worth {gain}. Keep {name} as it is, or raise --budget. \
                 The report's {} holds the swaps, for reference only.",
                decklist_file(name)
            ),
            (Some(_), Some(after), None) if results.improved => {
                format!("The search's choice, {name}, beats the field: it scores {after} on fresh deals.")
            }
            (Some(_), Some(after), None) => {
                format!("No real gain: the search's choice, {name}, scores {after} on fresh deals.")
            }
            _ => format!("The best deck so far is saved as {}. Its gain has not been measured.", decklist_file(name)),
        };
    Finding::new(if results.improved { "gain" } else { "no_gain" }, name, text, 1.0).sized(results.gain)
}

/// The search ranks its decks on few games, so fresh deals can show that it chose wrongly. Its choice is first.
fn second_thoughts(scores: &[(&str, Estimate)]) -> Option<Finding> {
    let ((choice, chosen), others) = scores.split_first()?;
    let (name, _) =
        others.iter().filter(|(_, score)| score.low > chosen.high).max_by(|a, b| a.1.low.total_cmp(&b.1.low))?;
    let text = format!("{name} does better than {choice} on fresh deals. Raise --budget for a surer choice.");
    Some(Finding::new("better_deck", name, text, 0.5))
}

pub(super) fn answer(lab: &Lab, settings: &TuneSettings, context: &mut JobContext) -> Result<TuneResults, String> {
    let (budget, builder) = (budget(lab, settings), DeckBuilder::new(lab, settings));
    let arena = Arena::new(lab, &settings.deck, budget / SURVEY, context)?;
    let search_budget = budget - budget / CONFIRMATION - context.games;
    let found = distinct(Search::new(lab, &builder, &arena, context).run(settings.starts, search_budget)?);
    let tuned = &found.first().ok_or("the search found no legal deck")?.0;

    let start = builder.start.clone();
    let decks: Vec<Arc<CheckedDeck>> =
        start.iter().cloned().chain(found.iter().map(|(deck, _)| deck.clone())).collect();
    let trial = arena.confirm(&decks, budget / CONFIRMATION / decks.len() as u64, context)?;
    let first_found = usize::from(start.is_some());
    let after = trial.score(first_found, Z95);
    let gain = if start.is_some() {
        trial.gain(Z95)
    } else {
        trial.sure_score(0, Z95).map(|score| score.map(|score| score - lab.fair_score()))
    };
    let row = |(arm, (deck, starts)): (usize, &(Arc<CheckedDeck>, usize))| {
        let (score, bounds) = Bounds::split(trial.score(arm, Z95));
        let cards = deck.counts().into_iter().map(|(card, copies)| (card.name.clone(), copies)).collect();
        FoundRow { deck: deck.name.clone(), score, bounds, starts: *starts, cards, list: deck.clone() }
    };
    let rows: Vec<FoundRow> = (first_found..).zip(&found).map(row).collect();
    let results = TuneResults {
        field: arena.field(),
        before: start.as_ref().and_then(|_| trial.score(0, Z95)),
        after,
        gain,
        improved: gain.is_some_and(|gain| gain.low > 0.0),
        swaps: start.map(|start| swaps(&start, tuned)).unwrap_or_default(),
        shared_cards: shared_cards(&rows),
        found: rows,
    };
    context.findings.push(verdict(&settings.deck, &results).seen_in(trial.example(first_found)));
    let sure_scores: Option<Vec<_>> = (first_found..)
        .zip(&found)
        .map(|(arm, (deck, _))| Some((deck.name.as_str(), trial.sure_score(arm, Z95)?)))
        .collect();
    context.findings.extend(sure_scores.and_then(|scores| second_thoughts(&scores)));
    let in_all: Vec<&String> =
        results.shared_cards.iter().filter(|row| row.decks == found.len()).map(|row| &row.card).collect();
    if !in_all.is_empty() {
        let text = format!("All {} distinct decks found hold {}.", found.len(), and_list(&in_all));
        context.findings.push(Finding::new("shared_cards", "", text, 0.0));
    }
    trial.watch_unfinished(first_found, context);
    Ok(results)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_deck_that_clearly_beats_the_choice_is_named() {
        let about = |value: f64| Estimate { value, low: value - 0.02, high: value + 0.02 };
        let named = |rival| second_thoughts(&[("a", about(0.7)), ("b", about(0.6)), ("c", about(rival))]);
        assert!(named(0.73).is_none());
        assert!(named(0.75).unwrap().text.starts_with("c does better than a"));
    }
}
