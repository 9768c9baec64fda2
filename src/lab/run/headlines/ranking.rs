//! How much each fault matters: the points of score that it moves in each matchup, as the root of their summed squares.
//!
//! One cause shows in many findings. A strong card makes its deck strong, its matchups lopsided and the other decks
//! weak. So the fault that accounts for most is taken first, and the rest are weighed by what it leaves.

use std::collections::HashMap;

use super::faults::{Evidence, Fault};
use crate::lab::run::card_stats::{CardRow, Rates};
use crate::lab::shared::{Metric, Part};

/// With less than this of its own, a deck's or a matchup's fault is told by those before it.
const LEAST_TILT: f64 = 0.02;
const LEAST_MATCHUP_TILT: f64 = 0.05;
/// A copy that is drawn later counts for less than one in the opening hand.
const WORTH_OF_A_COPY_SEEN: f64 = 0.5;
/// A card that stays in hand weighs as this many times its share of the deck, since it is a sure waste.
const DEAD_CARD: f64 = 2.0;
const DEAD_TEXT: f64 = 0.5;
const REFITS: usize = 20;

fn sign(is_positive: bool) -> f64 {
    if is_positive { 1.0 } else { -1.0 }
}

/// The root of the number of matchups that a deck has.
fn reach(evidence: &Evidence, deck: &str) -> f64 {
    let schedule = evidence.played.schedule;
    let parts = &evidence.deck(deck).parts;
    (if schedule.is_pooled { schedule.matchups[parts[0].matchup].decks.len() - 1 } else { parts.len() } as f64).sqrt()
}

/// About how far the card moves its deck's score.
fn stake(evidence: &Evidence, row: &CardRow) -> f64 {
    let Rates::OfHands { times_in_hand, .. } = row.rates else { return 0.0 };
    let copies_seen = times_in_hand as f64 / evidence.games_of(&row.deck).max(1) as f64;
    row.impact.unwrap_or(0.0).abs() * copies_seen * WORTH_OF_A_COPY_SEEN
}

/// Of its deck.
fn share(evidence: &Evidence, row: &CardRow) -> f64 {
    evidence.played.lab.set.deck(&row.deck).map_or(0.0, |deck| row.copies as f64 / deck.slots.len() as f64)
}

/// The card that accounts for much of a deck's tilt. Every deck has a best card, so it must stand out from the next too.
fn culprit<'a>(evidence: &Evidence<'a>, deck: &'a str, is_strong: bool, tilt: f64) -> Option<&'a CardRow> {
    let is_stuck = |row: &CardRow| {
        evidence
            .faults
            .iter()
            .any(|it| matches!(it, Fault::DeadCard { row: dead, never: None } if dead.card == row.card))
    };
    let part =
        |row: &CardRow| stake(evidence, row).max(if is_stuck(row) { DEAD_CARD * share(evidence, row) } else { 0.0 });
    let mut rows: Vec<(f64, &CardRow)> = evidence.sure_cards(deck, is_strong).map(|row| (part(row), row)).collect();
    rows.sort_by(|a, b| b.0.total_cmp(&a.0));
    let (&(most, row), next) = (rows.first()?, rows.get(1).map_or(0.0, |next| next.0));
    (most >= tilt / 3.0 && most >= 2.0 * next).then_some(row)
}

/// A fault of a deck or a matchup, as a term in a least-squares fit of the matchups' scores.
struct Term<'a> {
    fault: Fault<'a>,
    parts: Vec<Part>,
    way: f64,
    least: f64,
    tilt: f64,
}

impl<'a> Term<'a> {
    fn new(fault: Fault<'a>) -> Option<Self> {
        let (parts, way, least) = match fault {
            Fault::Deck { deck, is_strong, .. } => (deck.parts.clone(), sign(is_strong), LEAST_TILT),
            Fault::Matchup { winner, .. } => (vec![winner], 1.0, LEAST_MATCHUP_TILT),
            _ => return None,
        };
        Some(Self { fault, parts, way, least, tilt: 0.0 })
    }

    /// How much of what is `left` in its matchups leans its way.
    fn excess(&self, left: &[f64]) -> f64 {
        let sum: f64 = self.parts.iter().map(|part| sign(part.is_first) * left[part.matchup]).sum();
        self.way * sum / self.parts.len() as f64
    }

    fn absorb(&mut self, left: &mut [f64]) {
        let excess = self.excess(left);
        self.parts.iter().for_each(|part| left[part.matchup] -= sign(part.is_first) * self.way * excess);
        self.tilt += excess;
    }
}

/// The faults of decks and matchups that say something of their own, each with its tilt.
fn own_tilts<'a>(evidence: &Evidence<'a>, most: usize) -> Vec<(Fault<'a>, f64)> {
    let played = evidence.played;
    let score = |matchup| Metric::of_matchup(played.schedule, matchup).mean(played.arms(), None);
    let tilt = |matchup| score(matchup).map_or(0.0, |score| score.value - played.lab.fair_score());
    let mut left: Vec<f64> = (0..played.schedule.matchups.len()).map(tilt).collect();
    let (mut open, mut taken): (Vec<Term>, Vec<Term>) =
        (evidence.faults.iter().copied().filter_map(Term::new).collect(), Vec::new());
    // Of two that say the same, the later is told: a strong deck before a weak one, and that before a dominated one.
    open.sort_by_key(|term| match term.fault {
        Fault::Deck { finding, is_strong, .. } => (is_strong, finding.kind != "dominated_deck"),
        _ => (false, false),
    });
    while taken.len() < most {
        let tilted = open.iter().enumerate().filter(|(_, term)| term.excess(&left) >= term.least);
        let weights = tilted.map(|(place, term)| (place, term.excess(&left) * (term.parts.len() as f64).sqrt()));
        let Some((place, _)) = weights.max_by(|a, b| a.1.total_cmp(&b.1)) else { break };
        taken.push(open.remove(place));
        // An earlier term has taken some of what belongs to this one.
        for _ in 0..REFITS {
            taken.iter_mut().for_each(|term| term.absorb(&mut left));
        }
    }
    taken.into_iter().filter(|term| term.tilt >= term.least).map(|term| (term.fault, term.tilt)).collect()
}

/// A subject may come more than once. Of decks and matchups there are at most `most`.
pub(super) fn weighed<'a>(evidence: &Evidence<'a>, most: usize) -> Vec<(Fault<'a>, f64)> {
    let (played, mut weighed) = (evidence.played, Vec::new());
    let mut card_weights: HashMap<&str, f64> = HashMap::new();
    for fault in &evidence.faults {
        if let Fault::Card { row, .. } = fault {
            let weight = card_weights.entry(&row.card).or_default();
            *weight = libm::hypot(*weight, stake(evidence, row) * reach(evidence, &row.deck));
        }
    }
    for (fault, tilt) in own_tilts(evidence, most) {
        let Fault::Deck { deck, is_strong, .. } = fault else {
            weighed.push((fault, tilt));
            continue;
        };
        let weight = tilt * reach(evidence, &deck.deck);
        match culprit(evidence, &deck.deck, is_strong, tilt).and_then(|row| card_weights.get_mut(row.card.as_str())) {
            Some(of_card) => *of_card = of_card.max(weight),
            None => weighed.push((fault, weight)),
        }
    }
    let everywhere = (played.schedule.matchups.len() as f64).sqrt();
    let waste = |card: &str| {
        evidence.cards[card].iter().map(|row| share(evidence, row) * reach(evidence, &row.deck)).fold(0.0, libm::hypot)
    };
    for &fault in &evidence.faults {
        let weight = match fault {
            Fault::Deck { .. } | Fault::Matchup { .. } => continue,
            Fault::Unfinished(_) => {
                let [games, unfinished] =
                    played.labelled().fold([0, 0], |[a, b], (_, arm)| [a + arm.games(), b + arm.unfinished()]);
                unfinished as f64 / games as f64 * everywhere
            }
            Fault::FirstPlayer(finding) => (finding.size.unwrap_or(0.0) - played.lab.fair_score()).abs() * everywhere,
            // Of a card's findings, the greatest speaks for it.
            Fault::Card { row, .. } => card_weights[row.card.as_str()] + 1e-6 * stake(evidence, row),
            Fault::DeadCard { row, never: Some(_) } => DEAD_TEXT * waste(&row.card),
            Fault::DeadCard { row, never: None } => (DEAD_CARD * waste(&row.card))
                .max(card_weights.get(row.card.as_str()).map_or(0.0, |weight| weight + 1e-5)),
            Fault::Pair(pair) => pair.synergy.abs() * pair.per_hand * reach(evidence, &pair.deck),
        };
        weighed.push((fault, weight));
    }
    weighed
}
