//! What two cards in one hand add, beyond what each adds alone and what any two of their kinds add.
//!
//! Count each pair of cards in a hand, and weigh the counts so that single cards and kinds cancel out. That sum has a
//! mean of 0 and a variance that the shuffle fixes. Its covariance with the score is the effect, with no model of the rest.

use std::collections::BTreeMap;

use super::estimate::Estimate;
use super::linear::{Matrix, invert, times};

/// With the two in fewer hands than this, the normal approximation is not to be trusted far out in its tails.
const LEAST_MEETINGS: f64 = 50.0;
/// Two kinds that make fewer pairs than this have no usual pair to measure one against.
const LEAST_ALIKE: usize = 4;
/// The kinds' columns are partly sums of the cards', and this picks one of the equal fits.
const RIDGE: f64 = 1e-7;

/// Hands of `hand` cards, dealt at random.
pub(crate) struct Shuffle {
    pub hand: usize,
    pub games: u64,
    /// Each different card's copies, and the number of its kind.
    pub cards: Vec<(usize, usize)>,
}

struct Pair {
    cards: [usize; 2],
    /// The pairs of copies in the deck.
    weight: f64,
    /// Of the fit: one for each card, and perhaps one for their kinds.
    columns: Vec<usize>,
}

pub(crate) struct Interactions {
    pairs: Vec<Pair>,
    inverse: Matrix,
    /// Over all games, for one pair of copies: how often it is dealt, and the variance of that beyond single cards'.
    meetings: f64,
    variance: f64,
}

impl Shuffle {
    /// That so many given copies are all in the hand.
    fn chance(&self, copies: usize) -> f64 {
        let deck: usize = self.cards.iter().map(|(copies, _)| copies).sum();
        (0..copies)
            .map(|dealt| self.hand.saturating_sub(dealt) as f64 / deck.saturating_sub(dealt).max(1) as f64)
            .product()
    }

    /// `None` if the deck has too few different cards.
    pub fn interactions(&self) -> Option<Interactions> {
        let count = self.cards.len();
        let mut by_kinds: BTreeMap<[usize; 2], Vec<Pair>> = BTreeMap::new();
        for (a, b) in (0..count).flat_map(|a| (a + 1..count).map(move |b| (a, b))) {
            let [(copies_a, kind_a), (copies_b, kind_b)] = [self.cards[a], self.cards[b]];
            let pair = Pair { cards: [a, b], weight: (copies_a * copies_b) as f64, columns: vec![a, b] };
            by_kinds.entry([kind_a.min(kind_b), kind_a.max(kind_b)]).or_default().push(pair);
        }
        let mut columns = count;
        for alike in by_kinds.values_mut().filter(|alike| alike.len() >= LEAST_ALIKE) {
            alike.iter_mut().for_each(|pair| pair.columns.push(columns));
            columns += 1;
        }
        let (pairs, mut products): (Vec<Pair>, _) =
            (by_kinds.into_values().flatten().collect(), vec![vec![0.0; columns]; columns]);
        for Pair { weight, columns, .. } in &pairs {
            for (&row, &column) in columns.iter().flat_map(|row| columns.iter().map(move |column| (row, column))) {
                products[row][column] += weight * if row == column { 1.0 + RIDGE } else { 1.0 };
            }
        }
        let ([two, three, four], games) = ([2, 3, 4].map(|copies| self.chance(copies)), self.games as f64);
        Some(Interactions {
            pairs,
            inverse: invert(products)?,
            meetings: games * two,
            variance: games * (two - 2.0 * three + four),
        })
    }
}

impl Interactions {
    /// For each two cards of which anything can be said: the effect of a copy of one beside a copy of the other.
    /// `leaning` is their copies' product times the score less a half, summed over the games. The intervals are for the
    /// noisiest scores that there can be, so they hold in a lopsided matchup too.
    pub fn effects(&self, leaning: impl Fn([usize; 2]) -> f64, z: f64) -> Vec<([usize; 2], Estimate)> {
        let mut sums = vec![0.0; self.inverse.len()];
        self.pairs.iter().for_each(|pair| pair.columns.iter().for_each(|&column| sums[column] += leaning(pair.cards)));
        let fit = times(&self.inverse, &sums);
        let effect = |&Pair { cards, weight, ref columns }: &Pair| {
            let leverage: f64 =
                columns.iter().flat_map(|&row| columns.iter().map(move |&column| self.inverse[row][column])).sum();
            let own_share = 1.0 - weight * leverage;
            let variance = self.variance * weight * own_share;
            let excess = leaning(cards) - weight * columns.iter().map(|&column| fit[column]).sum::<f64>();
            (own_share > 0.01 && variance > 1e-6 && weight * self.meetings >= LEAST_MEETINGS)
                .then(|| (cards, Estimate::around(excess / variance, z * 0.5 / variance.sqrt())))
        };
        self.pairs.iter().filter_map(effect).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Deal, Seat};
    use crate::stats::estimate::Z95;

    /// The first six are of one kind, and the rest of another.
    const COPIES: [usize; 12] = [4, 3, 4, 4, 2, 4, 4, 4, 1, 4, 4, 4];
    /// The chance to win, given each card's copies in hand.
    type Chance = fn(&[f64; 12]) -> f64;

    fn shuffle(hand: usize, games: u64) -> Interactions {
        Shuffle { hand, games, cards: (0..12).map(|card| (COPIES[card], card / 6)).collect() }.interactions().unwrap()
    }

    /// Of the first two cards.
    fn found(chance: Chance, games: u64, seed: u64) -> Estimate {
        let (mut rng, mut leanings) = (Deal::new(seed, 0).bot_rng(Seat::new(0)), [[0.0; 12]; 12]);
        let mut deck: Vec<usize> = (0..12).flat_map(|card| std::iter::repeat_n(card, COPIES[card])).collect();
        for _ in 0..games {
            let mut hand = [0.0; 12];
            for place in 0..10 {
                let other = place + rng.pick(deck.len() - place);
                deck.swap(place, other);
                hand[deck[place]] += 1.0;
            }
            let lean = f64::from((rng.pick(10_000) as f64) < chance(&hand) * 10_000.0) - 0.5;
            for &card in &deck[..10] {
                leanings[card].iter_mut().zip(hand).for_each(|(sum, copies)| *sum += lean * copies);
            }
        }
        let effects = shuffle(10, games).effects(|[a, b]| leanings[a][b], Z95);
        effects.into_iter().find(|(cards, _)| *cards == [0, 1]).unwrap().1
    }

    #[test]
    fn the_interval_covers_a_planted_effect_and_none_whatever_single_cards_and_kinds_do() {
        let laws: [(&str, Chance, f64); 6] = [
            ("flat", |_| 0.5, 0.0),
            ("strong cards", |hand| 0.3 + 0.1 * hand[0] + 0.1 * hand[1] - 0.07 * hand[7], 0.0),
            ("lopsided", |hand| 0.02 + 0.01 * hand[0], 0.0),
            ("a need of both kinds", |hand| if (4.0..=6.0).contains(&hand[..6].iter().sum()) { 0.7 } else { 0.1 }, 0.0),
            ("only the first copy helps", |hand| if hand[0] > 0.0 { 0.7 } else { 0.3 }, 0.0),
            ("a pair", |hand| 0.3 + 0.02 * hand[0] + 0.05 * hand[0] * hand[1], 0.05),
        ];
        for (law, chance, truth) in laws {
            let misses = (1..=400).filter(|&seed| found(chance, 1_000, seed).is_outside(truth, truth)).count();
            // Of 400, 20 may miss, give or take three standard errors.
            assert!((7..=33).contains(&misses), "{law}: {misses}");
            assert!((found(chance, 300_000, 0).value - truth).abs() < 0.008, "{law}");
        }
    }

    #[test]
    fn nothing_is_said_of_cards_that_seldom_meet_or_always_do() {
        let pairs = |hand, games| shuffle(hand, games).effects(|_| 0.0, Z95).len();
        assert_eq!([pairs(10, 10_000), pairs(10, 30), pairs(COPIES.iter().sum(), 10_000)], [66, 0, 0]);
    }
}
