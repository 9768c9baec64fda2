//! What each card did in a run, and what never happened.

use serde::Serialize;

use super::Played;
use crate::engine::WIN;
use crate::input::Card;
use crate::lab::Bounds;
use crate::lab::schedule::{Subject, game_id};
use crate::sim::{CardTally, DeckTally};
use crate::stats::{Estimate, Part, Regression};

/// An impact smaller than this does not matter.
pub(super) const IMPACT_THAT_MATTERS: f64 = 0.02;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum CardVerdict {
    Strong,
    Weak,
    Fair,
    Unclear,
}

#[derive(Debug, Serialize)]
pub(crate) struct CardRow {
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
    pub example_game: Option<String>,
    pub bot: String,
    /// It played without its text.
    pub unread: bool,
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
pub(crate) enum Rates {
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
    OfFights {
        games: u64,
        fights: u64,
        knock_outs: u64,
        knocked_out: u64,
        base_wins: u64,
    },
}

#[derive(Debug, Serialize)]
pub(crate) struct DeadRow {
    /// `never_played`, `never_fired`, `never_fought`, `never_won` or `never_reached`.
    pub kind: &'static str,
    /// A card or an ending.
    pub subject: String,
    pub text: String,
    /// In which it could have happened.
    pub games: u64,
    pub bot: String,
}

fn ratio(sum: u64, count: u64) -> Option<f64> {
    (count > 0).then(|| sum as f64 / count as f64)
}

/// From a number of games and the points won in them.
fn win_rate([games, points]: [u64; 2]) -> Option<f64> {
    ratio(points, games * WIN as u64)
}

fn rates(shuffles: bool, deck: &DeckTally, card: &CardTally, copies: u64) -> Rates {
    if !shuffles {
        let [fights, knock_outs, knocked_out] = card.fights;
        return Rates::OfFights {
            games: deck.finished + deck.unfinished,
            fights,
            knock_outs,
            knocked_out,
            base_wins: card.base_wins,
        };
    }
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
fn tallies_of<'a>(played: Played<'a>, subject: &'a Subject) -> impl Iterator<Item = (&'a str, &'a DeckTally)> {
    subject.parts.iter().flat_map(move |part| {
        let matchup = &played.schedule.matchups[part.matchup];
        let own = matchup.decks.iter().zip(&played.arm(part.matchup).decks).filter(|(name, _)| **name == subject.deck);
        own.map(|(_, tally)| (matchup.label.as_str(), tally))
    })
}

/// Each deck's cards with their copies, and its games summed.
fn decks<'a>(played: Played<'a>) -> impl Iterator<Item = (&'a Subject, Vec<(&'a Card, usize)>, DeckTally)> {
    played.schedule.subjects.iter().filter_map(move |subject| {
        let cards =
            played.lab.set.deck(&subject.deck)?.counts().into_iter().map(|(card, copies)| (&**card, copies)).collect();
        let mut sum = DeckTally::default();
        tallies_of(played, subject).for_each(|(_, tally)| sum.merge(tally));
        Some((subject, cards, sum))
    })
}

pub(super) fn rows(played: Played, z: f64) -> Vec<CardRow> {
    let (mut rows, shuffles) = (Vec::new(), played.lab.kit.shuffles());
    for (subject, cards, sum) in decks(played) {
        let parts: Vec<Part> =
            cards.iter().map(|&(card, copies)| Part { copies, is_in_reference: !card.is_unread }).collect();
        let impacts = impacts(&sum, &parts, z);
        for (index, (&(card, copies), tally)) in cards.iter().zip(&sum.cards).enumerate() {
            let estimate = impacts.as_ref().filter(|_| !card.is_unread).map(|impacts| impacts[index]);
            let (impact, bounds) = Bounds::split(estimate);
            let lost = usize::from(impact < Some(0.0));
            rows.push(CardRow {
                deck: subject.deck.clone(),
                card: card.name.clone(),
                copies,
                impact,
                bounds,
                verdict: (shuffles && !card.is_unread).then(|| verdict(estimate)),
                rates: rates(shuffles, &sum, tally, copies as u64),
                example_game: tallies_of(played, subject)
                    .find_map(|(label, tally)| game_id(label, tally.cards[index].examples[lost])),
                bot: played.bot.into(),
                unread: card.is_unread,
            });
        }
    }
    rows
}

pub(super) fn dead_content(played: Played) -> Vec<DeadRow> {
    let (kit, mut rows) = (played.lab.kit, Vec::new());
    let mut add = |kind: &'static str, subject: &str, text: String, games: u64| {
        rows.push(DeadRow { kind, subject: subject.into(), text, games, bot: played.bot.into() });
    };
    let types = played.lab.set.types();
    for (subject, cards, sum) in decks(played) {
        let games = sum.finished + sum.unfinished;
        for (&(card, _), tally) in cards.iter().zip(&sum.cards).filter(|((card, _), _)| !card.is_unread) {
            let name = format!("{} in {}", card.name, subject.deck);
            if !kit.shuffles() {
                match card.kind() {
                    "base" if tally.base_wins == 0 => {
                        add("never_won", &card.name, format!("{name} never wins a game"), games)
                    }
                    "figure" if tally.fights[0] == 0 => {
                        add("never_fought", &card.name, format!("{name} never fights"), games)
                    }
                    _ => {}
                }
            } else if tally.ever & CardTally::PLAYED == 0 {
                add("never_played", &card.name, format!("{name} is never played"), games);
            } else {
                let silent =
                    kit.explain(card, &types).1.into_iter().enumerate().filter(|(text, _)| tally.ever >> text & 1 == 0);
                for (_, text) in silent.filter(|(_, text)| !text.ends_with("No effect.")) {
                    add(
                        "never_fired",
                        &card.name,
                        format!("{name} never uses its {}", text.trim_end_matches('.')),
                        games,
                    );
                }
            }
        }
    }
    let games = played.labelled().map(|(_, arm)| arm.games()).sum();
    for (number, ending) in (0..).zip(kit.endings()) {
        if games > 0 && played.labelled().all(|(_, arm)| arm.classes.count(|class| class.ending == Some(number)) == 0) {
            add("never_reached", ending, format!("no game ends by {ending}"), games);
        }
    }
    rows
}
