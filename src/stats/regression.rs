//! Least squares on a hand's copies of each card, with each effect given relative to the deck's average card.
//!
//! That reference is a fixed sum of the coefficients, so its error is known, as a median's is not.

use super::estimate::Estimate;
use super::linear::{Matrix, dot, invert, times};

/// With fewer observations to spare than this, the normal approximation is not to be trusted.
const LEAST_FREEDOM: f64 = 30.0;

/// One card of the deck that hands are dealt from.
#[derive(Clone, Copy)]
pub(crate) struct Part {
    pub copies: usize,
    pub is_in_reference: bool,
}

pub(crate) struct Regression {
    inverse: Matrix,
    observations: f64,
    /// The cards in a hand.
    hand: f64,
    copies: Vec<f64>,
    /// Each card's weight in the average one.
    reference: Vec<f64>,
}

impl Regression {
    /// `products` is XᵀX. `None` if the observations cannot tell the cards apart.
    pub fn new(products: Matrix, observations: u64, parts: &[Part]) -> Option<Self> {
        let observations = observations as f64;
        let in_reference = || parts.iter().filter(|part| part.is_in_reference);
        if in_reference().count() < 2
            || products.len() != parts.len()
            || observations - (parts.len() as f64) < LEAST_FREEDOM
        {
            return None;
        }
        let total = in_reference().map(|part| part.copies).sum::<usize>() as f64;
        Some(Self {
            hand: (products.iter().flatten().sum::<f64>() / observations).sqrt(),
            inverse: invert(products)?,
            observations,
            copies: parts.iter().map(|part| part.copies as f64).collect(),
            reference: parts.iter().map(|part| f64::from(part.is_in_reference) * part.copies as f64 / total).collect(),
        })
    }

    /// The coefficients and the residual sum of squares, from Xᵀy and yᵀy.
    fn fit(&self, sums: &[f64], squares: f64) -> (Vec<f64>, f64) {
        let coefficients = times(&self.inverse, sums);
        let residual = (squares - dot(&coefficients, sums)).max(0.0);
        (coefficients, residual)
    }

    /// For outcomes from 0 to 1.
    pub fn effects(&self, sums: &[f64], squares: f64, z: f64) -> Vec<Estimate> {
        let (coefficients, residual) = self.fit(sums, squares);
        let noise = (residual + z * z / 4.0) / (self.observations - coefficients.len() as f64 + z * z);
        let (deck, mean) = (self.copies.iter().sum::<f64>(), sums.iter().sum::<f64>() / self.hand / self.observations);
        let (average, shared) = (dot(&coefficients, &self.reference), times(&self.inverse, &self.reference));
        let deck_average = dot(&coefficients, &self.copies) / deck;
        let effect = |card: usize| {
            // The effect's variance, for each unit of variance in an outcome.
            let leverage = (self.inverse[card][card] - 2.0 * shared[card] + dot(&shared, &self.reference)).max(0.0);
            let others = 1.0 - self.copies[card] / deck;
            // The score's slope in this card's copies, and their variance and skew, which a shuffle fixes.
            let slope = (coefficients[card] - deck_average) / others;
            let spread = self.hand * (1.0 - others) * others * (deck - self.hand) / (deck - 1.0);
            let skew = (2.0 * others - 1.0) * (deck - 2.0 * self.hand) / (deck - 2.0).max(1.0);
            // In a mirror both hands of a game are counted, and each is noise in the other's result.
            let noise = noise + slope * slope * spread;
            let dispersion = (noise / (mean * (1.0 - mean)).max(1e-12)).min(1.0);
            let value = coefficients[card] - average;
            let [down, up] = lopsided_errors(mean + slope * skew, skew / others, z * z * leverage * dispersion);
            Estimate::around(value, z * (leverage * noise).sqrt()).covering(Estimate {
                value,
                low: value + down,
                high: value + up,
            })
        };
        (0..coefficients.len()).map(effect).collect()
    }
}

/// In a lopsided matchup the hands that hold a card may be far less certain than the rest, and they decide its effect.
/// They score `score`, which moves by `pace` with the effect. As for Wilson's interval, these are the two errors e
/// for which e² = scale × p × (1 − p) at the score p that the error implies.
fn lopsided_errors(score: f64, pace: f64, scale: f64) -> [f64; 2] {
    let score = score.clamp(0.0, 1.0);
    let (square, linear, constant) =
        (1.0 + scale * pace * pace, scale * pace * (1.0 - 2.0 * score), scale * score * (1.0 - score));
    [-1.0, 1.0].map(|sign| (linear + sign * (linear * linear + 4.0 * square * constant).sqrt()) / (2.0 * square))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Deal, Seat};
    use crate::stats::assert_close;
    use crate::stats::estimate::Z95;

    const PART: Part = Part { copies: 1, is_in_reference: true };

    #[test]
    fn least_squares_agrees_with_statsmodels() {
        let products = vec![vec![7.0, 2.0, 1.0], vec![2.0, 7.0, 1.0], vec![1.0, 1.0, 6.0]];
        let regression = Regression::new(products, 100, &[PART; 3]).unwrap();
        let (coefficients, residual) = regression.fit(&[4.0, 1.0, 1.0], 3.0);
        assert_close(&coefficients, &[0.569_230_77, -0.030_769_23, 0.076_923_08]);
        assert_close(&[residual], &[0.676_923_077]);
        assert_close(&regression.inverse[0], &[0.157_692_31, -0.042_307_69, -0.019_230_77]);
    }

    /// The chance to win, given each card's copies in hand.
    type Chance = fn(&[f64]) -> f64;

    /// The effects from so many hands of 10.
    fn effects_of(copies: &[usize], chance: Chance, games: u64, seed: u64) -> Vec<Estimate> {
        let mut rng = Deal::new(seed, 0).bot_rng(Seat::new(0));
        let mut deck: Vec<usize> = (0..copies.len()).flat_map(|card| std::iter::repeat_n(card, copies[card])).collect();
        let (mut products, mut sums, mut wins) =
            (vec![vec![0.0; copies.len()]; copies.len()], vec![0.0; copies.len()], 0.0);
        for _ in 0..games {
            let mut hand = vec![0.0; copies.len()];
            for place in 0..10 {
                let other = place + rng.pick(deck.len() - place);
                deck.swap(place, other);
                hand[deck[place]] += 1.0;
            }
            let won = f64::from((rng.pick(10_000) as f64) < chance(&hand) * 10_000.0);
            wins += won;
            for &card in &deck[..10] {
                sums[card] += won;
                products[card].iter_mut().zip(&hand).for_each(|(product, count)| *product += count);
            }
        }
        let parts: Vec<Part> = copies.iter().map(|&copies| Part { copies, ..PART }).collect();
        Regression::new(products, games, &parts).unwrap().effects(&sums, wins, Z95)
    }

    #[test]
    fn each_effects_interval_covers_whatever_the_shape() {
        const RUNS: u64 = 600;
        let copies = [1, 2, 3, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4];
        let shapes: [(&str, Chance); 6] = [
            ("flat", |_| 0.5),
            ("two-humped", |hand| 0.15 + 0.07 * hand[..8].iter().sum::<f64>()),
            ("lopsided", |_| 0.985),
            ("lopsided but for one rare card", |hand| 0.01 + 0.4 * hand[0]),
            ("lopsided but for a small edge", |hand| 0.99 - 0.03 * hand[1]),
            ("lopsided but for two copies together", |hand| if hand[3] >= 2.0 { 0.5 } else { 0.02 }),
        ];
        for (shape, chance) in shapes {
            let (truth, mut misses) = (effects_of(&copies, chance, 400_000, 0), [0; 14]);
            for seed in 1..=RUNS {
                for (card, found) in effects_of(&copies, chance, 600, seed).into_iter().enumerate() {
                    misses[card] += u64::from(found.is_outside(truth[card].value, truth[card].value));
                }
            }
            // Of 600, 30 may miss, and by chance three standard errors more. Far fewer would mean needless width.
            assert!(misses.iter().all(|&misses| misses <= 46), "{shape}: {misses:?}");
            assert!(misses.iter().sum::<u64>() >= 14 * 10, "{shape}: {misses:?}");
        }
    }

    #[test]
    fn counts_that_never_vary_give_nothing() {
        assert!(Regression::new(vec![vec![100.0, 200.0], vec![200.0, 400.0]], 100, &[PART; 2]).is_none());
    }

    /// Worked out from 300 hands with NumPy's least squares, SciPy's hypergeometric moments and a root finder.
    #[test]
    fn effects_agree_with_numpy() {
        let products = vec![vec![210.0, 60.0, 410.0], vec![60.0, 320.0, 500.0], vec![410.0, 500.0, 2330.0]];
        let parts =
            [(2, true), (3, true), (7, false)].map(|(copies, is_in_reference)| Part { copies, is_in_reference });
        let effects = Regression::new(products, 300, &parts).unwrap().effects(&[27.0, 18.0, 71.0], 29.0, Z95);
        let expected = [
            [0.049_951_877, 0.012_411_146, 0.090_931_234],
            [-0.033_301_251, -0.056_768_335, -0.009_172_620],
            [-0.055_822_907, -0.106_934_947, -0.006_807_375],
        ];
        assert_eq!(effects.len(), 3);
        effects.iter().zip(expected).for_each(|(it, expected)| assert_close(&[it.value, it.low, it.high], &expected));
    }

    #[test]
    fn it_takes_thirty_games_to_spare_and_two_cards_to_compare() {
        let fits =
            |games, parts: &[Part]| Regression::new(vec![vec![7.0, 2.0], vec![2.0, 7.0]], games, parts).is_some();
        assert_eq!([31, 32].map(|games| fits(games, &[PART; 2])), [false, true]);
        assert!(!fits(100, &[PART, Part { is_in_reference: false, ..PART }]) && !fits(100, &[PART; 3]));
    }
}
