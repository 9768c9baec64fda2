//! Pairs of cards that are worth more or less together than apart.

use serde::Serialize;

use super::bot_games::BotGames;
use super::card_stats::{DeckGames, IMPACT_THAT_MATTERS, deck_games};
use crate::engine::WIN;
use crate::games::CardMeasure;
use crate::input::Card;
use crate::lab::shared::{Bounds, Lab, Schedule};
use crate::stats::{Estimate, Shuffle, critical_z};

/// The run's other tests raise a false alarm at most 4.9 times in 100, by Šidák's inequality. The pairs get the rest,
/// which is one part in so many.
const PARTS_OF_THE_RISK: usize = 50;

/// Two cards of a deck that are surely not worth the sum of their impacts.
#[derive(Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/reports.md explains each column")]
pub struct PairRow {
    pub deck: String,
    pub card_a: String,
    pub card_b: String,
    /// What a copy of each in the opening hand adds, beyond their impacts and beyond other pairs of their kinds.
    pub synergy: f64,
    #[serde(flatten)]
    pub bounds: Bounds,
    /// How many such pairs of copies an opening hand holds, on average.
    pub per_hand: f64,
    pub bot: String,
}

/// For one bot.
fn tests(lab: &Lab, schedule: &Schedule) -> usize {
    let cards = schedule.subjects.iter().filter_map(|subject| lab.set.deck(&subject.deck)).map(|it| it.counts().len());
    cards.map(|cards| cards * cards.saturating_sub(1) / 2).sum()
}

/// `None` unless every hand had the same size.
fn shuffle_of(lab: &Lab, DeckGames { cards, sum, .. }: &DeckGames) -> Option<Shuffle> {
    let (numbers, games) = (0..sum.cards.len(), sum.finished + sum.unfinished);
    let squares: u64 = numbers.clone().flat_map(|a| numbers.clone().map(move |b| sum.product(a, b))).sum();
    let hand = squares.checked_div(games)?.isqrt();
    let kind = |card: &Card| lab.set.facts().schema.kinds.iter().position(|kind| kind.name == card.kind()).unwrap_or(0);
    let cards = cards.iter().map(|&(card, copies)| (copies, kind(card))).collect();
    (hand * hand * games == squares).then_some(Shuffle { hand: hand as usize, games, cards })
}

/// Each interval holds whether unfinished games count as wins or as losses.
fn synergies(lab: &Lab, deck: &DeckGames, z: f64) -> Option<Vec<([usize; 2], Estimate)>> {
    let interactions = shuffle_of(lab, deck)?.interactions()?;
    let [drawn, lost, won] = [0.5, 0.0, 1.0].map(|score| {
        let leaning = |[a, b]: [usize; 2]| {
            let [points, unfinished] = deck.sum.top_together(a, b).map(|sum| sum as f64);
            points / f64::from(WIN) + score * unfinished - deck.sum.product(a, b) as f64 / 2.0
        };
        interactions.effects(leaning, z)
    });
    let ends = lost.into_iter().zip(won);
    Some(
        drawn
            .into_iter()
            .zip(ends)
            .map(|((cards, found), (lost, won))| (cards, found.covering(lost.1).covering(won.1)))
            .collect(),
    )
}

/// The greatest first.
pub(super) fn rows(played: BotGames) -> Vec<PairRow> {
    let (lab, mut rows) = (played.lab, Vec::new());
    if !matches!(lab.set.facts().card_measure, CardMeasure::WhenDrawn) {
        return rows;
    }
    let z = critical_z(PARTS_OF_THE_RISK * lab.scope.bots.len() * tests(lab, played.schedule));
    for deck in deck_games(played) {
        let DeckGames { subject, cards, sum } = &deck;
        for ([a, b], found) in synergies(lab, &deck, z).unwrap_or_default() {
            let are_read = !cards[a].0.is_unread && !cards[b].0.is_unread;
            rows.extend((are_read && found.departs_from(0.0, IMPACT_THAT_MATTERS)).then(|| PairRow {
                deck: subject.deck.clone(),
                card_a: cards[a].0.name.clone(),
                card_b: cards[b].0.name.clone(),
                synergy: found.value,
                bounds: Bounds::split(Some(found)).1,
                per_hand: sum.product(a, b) as f64 / (sum.finished + sum.unfinished) as f64,
                bot: played.bot.into(),
            }));
        }
    }
    rows.sort_by(|a, b| b.synergy.abs().total_cmp(&a.synergy.abs()));
    rows
}
