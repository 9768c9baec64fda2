//! What each card did in a run.

use std::sync::Arc;

use serde::Serialize;

use super::bot_games::BotGames;
use crate::engine::WIN;
use crate::games::{CardMeasure, CheckedCard, Counter};
use crate::lab::shared::{Bounds, GameId, Lab, Schedule, Subject, game_id};
use crate::sim::{ArmTally, CardTally, DeckTally};
use crate::stats::{Estimate, Part, Regression};

/// An impact smaller than this does not matter.
pub(crate) const IMPACT_THAT_MATTERS: f64 = 0.02;

/// A card is seldom played if fewer than this share of the copies that come to hand are.
const SELDOM: f64 = 0.25;

/// Where a card's impact lies beside the smallest that matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/reports.md explains each column")]
pub enum CardVerdict {
    Strong,
    Weak,
    Fair,
    Unclear,
    /// It would be weak, but that may be the bot's doing.
    SeldomPlayed,
}

/// One card in one deck.
#[derive(Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/reports.md explains each column")]
pub struct CardRow {
    pub deck: String,
    pub card: String,
    pub copies: usize,
    pub impact: Option<f64>,
    #[serde(flatten)]
    pub bounds: Bounds,
    /// `None` in a game without a shuffle, and for a card that played without its text.
    pub verdict: Option<CardVerdict>,
    #[serde(flatten)]
    pub rates: Rates,
    pub example_game: Option<GameId>,
    pub bot: String,
    /// It played without its text.
    pub unread: bool,
}

impl CardRow {
    pub(super) fn play_rate(&self) -> Option<f64> {
        self.rates.play_rate()
    }
}

/// A card's plain figures, as its game measures them.
#[derive(Debug, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/reports.md explains each column")]
pub enum Rates {
    /// For each copy, as 17Lands counts them.
    OfHands {
        opening_hand_win_rate: Option<f64>,
        drawn_win_rate: Option<f64>,
        in_hand_win_rate: Option<f64>,
        never_seen_win_rate: Option<f64>,
        iih: Option<f64>,
        times_in_hand: u64,
        play_rate: Option<f64>,
        mean_turn_played: Option<f64>,
    },
    /// What the game counts for each card.
    OfCounters {
        games: u64,
        #[serde(flatten, serialize_with = "by_column")]
        counts: Vec<CardCount>,
    },
}

impl Rates {
    fn play_rate(&self) -> Option<f64> {
        if let Self::OfHands { play_rate, .. } = *self { play_rate } else { None }
    }
}

/// How often a card did something that its game counts.
#[derive(Debug)]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/reports.md explains each column")]
pub struct CardCount {
    pub column: &'static str,
    pub heading: &'static str,
    pub count: u64,
}

fn by_column<S: serde::Serializer>(counts: &[CardCount], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(counts.iter().map(|count| (count.column, count.count)))
}

fn ratio(sum: u64, count: u64) -> Option<f64> {
    (count > 0).then(|| sum as f64 / count as f64)
}

/// From a number of games and the points won in them.
fn win_rate([games, points]: [u64; 2]) -> Option<f64> {
    ratio(points, games * WIN as u64)
}

fn counted(counters: &[Counter], deck: &DeckTally, card: &CardTally) -> Rates {
    let count =
        |(counter, count): (&Counter, u64)| CardCount { column: counter.column, heading: counter.heading, count };
    let counts = counters.iter().zip(card.counted.counters).map(count).collect();
    Rates::OfCounters { games: deck.finished + deck.unfinished, counts }
}

fn of_hands(deck: &DeckTally, card: &CardTally, copies: u64) -> Rates {
    let in_hand = [0, 1].map(|index| card.opening[index] + card.drawn[index]);
    let seen = [0, 1].map(|index| in_hand[index] + card.searched[index]);
    let never_seen = win_rate([deck.finished * copies - seen[0], deck.points * copies - seen[1]]);
    Rates::OfHands {
        opening_hand_win_rate: win_rate(card.opening),
        drawn_win_rate: win_rate(card.drawn),
        in_hand_win_rate: win_rate(in_hand),
        never_seen_win_rate: never_seen,
        iih: win_rate(in_hand).zip(never_seen).map(|(seen, unseen)| seen - unseen),
        times_in_hand: in_hand[0],
        play_rate: ratio(card.played[0], in_hand[0]),
        mean_turn_played: ratio(card.played[1], card.played[0]),
    }
}

/// The regression takes in every game, so that only the shuffle decides which are compared. Unfinished ones count as
/// the deck's mean score for the value, and as losses and as wins for the interval.
fn impacts(deck: &DeckTally, parts: &[Part], z: f64) -> Option<Vec<Estimate>> {
    let (cards, win) = (0..deck.cards.len(), f64::from(WIN));
    let products = cards.clone().map(|a| cards.clone().map(|b| deck.product(a, b) as f64).collect()).collect();
    let regression = Regression::new(products, deck.finished + deck.unfinished, parts)?;
    let effects = |unfinished: f64| {
        let sums: Vec<f64> =
            deck.cards.iter().map(|card| card.top[0] as f64 / win + unfinished * card.top[1] as f64).collect();
        regression.effects(
            &sums,
            deck.squared_points as f64 / (win * win) + unfinished * unfinished * deck.unfinished as f64,
            z,
        )
    };
    let ends = effects(0.0).into_iter().zip(effects(1.0));
    let impacts = effects(win_rate([deck.finished, deck.points])?).into_iter().zip(ends);
    Some(impacts.map(|(impact, (lost, won))| impact.covering(lost).covering(won)).collect())
}

fn verdict(impact: Option<Estimate>) -> CardVerdict {
    match impact {
        Some(impact) if impact.departs_from(0.0, IMPACT_THAT_MATTERS) => {
            if impact.value > 0.0 {
                CardVerdict::Strong
            } else {
                CardVerdict::Weak
            }
        }
        Some(impact) if impact.is_inside(-IMPACT_THAT_MATTERS, IMPACT_THAT_MATTERS) => CardVerdict::Fair,
        _ => CardVerdict::Unclear,
    }
}

/// The deck's tally in each of its matchups, with both sides of a mirror.
fn tallies_of<'s, 'a>(
    schedule: &'s Schedule,
    arm: impl Fn(usize) -> &'a ArmTally,
    subject: &'s Subject,
) -> impl Iterator<Item = (&'s str, DeckTally)> {
    subject.parts.iter().flat_map(move |part| {
        let matchup = &schedule.matchups[part.matchup];
        let own = matchup.decks.iter().zip(&arm(part.matchup).decks).filter(|(name, _)| **name == subject.deck);
        own.map(|(_, tally)| (matchup.label.as_str(), tally.unpack()))
    })
}

/// One deck's cards with their copies, and its games summed.
pub(super) struct DeckGames<'a> {
    pub subject: &'a Subject,
    pub cards: Vec<(&'a Arc<CheckedCard>, usize)>,
    pub sum: DeckTally,
}

pub(super) fn deck_games<'a>(played: BotGames<'a>) -> impl Iterator<Item = DeckGames<'a>> {
    played.schedule.subjects.iter().filter_map(move |subject| {
        let mut sum = DeckTally::default();
        tallies_of(played.schedule, played.arms(), subject).for_each(|(_, tally)| sum.merge(&tally));
        Some(DeckGames { subject, cards: played.lab.set.deck(&subject.deck)?.counts(), sum })
    })
}

fn parts_of(cards: &[(&Arc<CheckedCard>, usize)]) -> Vec<Part> {
    cards.iter().map(|&(card, copies)| Part { copies, is_in_reference: !card.is_unread }).collect()
}

/// A card's impact, pooled over the schedule's decks that hold it. `arm` gives a matchup's tally.
pub(crate) fn pooled_impact<'a>(
    lab: &Lab,
    schedule: &Schedule,
    arm: impl Fn(usize) -> &'a ArmTally,
    name: &str,
    z: f64,
) -> Option<Estimate> {
    let in_deck = |subject: &Subject| {
        let (cards, mut sum) = (lab.set.deck(&subject.deck)?.counts(), DeckTally::default());
        let place = cards.iter().position(|(card, _)| card.name == name)?;
        tallies_of(schedule, &arm, subject).for_each(|(_, tally)| sum.merge(&tally));
        Some(impacts(&sum, &parts_of(&cards), z)?[place])
    };
    Estimate::pooled(&schedule.subjects.iter().filter_map(in_deck).collect::<Vec<_>>())
}

pub(super) fn rows(played: BotGames, z: f64, tells_seldom_played: bool) -> Vec<CardRow> {
    let mut rows = Vec::new();
    for DeckGames { subject, cards, sum } in deck_games(played) {
        let impacts = impacts(&sum, &parts_of(&cards), z);
        let tallies: Vec<_> = tallies_of(played.schedule, played.arms(), subject).collect();
        for (index, (&(card, copies), tally)) in cards.iter().zip(&sum.cards).enumerate() {
            let estimate = impacts.as_ref().filter(|_| !card.is_unread).map(|impacts| impacts[index]);
            let (impact, bounds) = Bounds::split(estimate);
            let lost = usize::from(impact < Some(0.0));
            let (verdict, rates) = match played.lab.set.facts().card_measure {
                CardMeasure::WhenDrawn => (Some(verdict(estimate)), of_hands(&sum, tally, copies as u64)),
                CardMeasure::Counters(counters) => (None, counted(counters, &sum, tally)),
            };
            let is_seldom_played = rates.play_rate().is_some_and(|rate| rate < SELDOM);
            let is_excused = tells_seldom_played && is_seldom_played && verdict == Some(CardVerdict::Weak);
            let verdict = if is_excused { Some(CardVerdict::SeldomPlayed) } else { verdict };
            rows.push(CardRow {
                deck: subject.deck.clone(),
                card: card.name.clone(),
                copies,
                impact,
                bounds,
                verdict: verdict.filter(|_| !card.is_unread),
                rates,
                example_game: tallies
                    .iter()
                    .find_map(|(label, tally)| game_id(label, tally.cards[index].examples[lost])),
                bot: played.bot.into(),
                unread: card.is_unread,
            });
        }
    }
    rows
}
