//! Bradley–Terry ratings on the Elo scale: 400 points are odds of ten to one.

use super::linear::{invert, times};

const POINTS_PER_LOG_ODDS: f64 = 400.0 / std::f64::consts::LN_10;

/// What player `a` scored against player `b`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pairing {
    pub a: usize,
    pub b: usize,
    pub score: f64,
    pub games: f64,
}

pub(crate) fn points_of_odds(odds: f64) -> f64 {
    POINTS_PER_LOG_ODDS * libm::log(odds)
}

/// The most likely ratings, with a mean of 0. One drawn game is added to each pairing, so that a player who never
/// loses has a finite rating. `None` if some players are not linked to the others by games.
pub(crate) fn ratings(players: usize, pairings: &[Pairing]) -> Option<Vec<f64>> {
    let mut strengths = vec![0.0; players];
    for _ in 0..200 {
        // The ones pin the mean, which the games leave free.
        let (mut curvature, mut slope) = (vec![vec![1.0; players]; players], vec![0.0; players]);
        for &Pairing { a, b, score, games } in pairings {
            let expected = 1.0 / (1.0 + libm::exp(strengths[b] - strengths[a]));
            let surplus = score * games + 0.5 - expected * (games + 1.0);
            let weight = (games + 1.0) * expected * (1.0 - expected);
            for (own, other, sign) in [(a, b, 1.0), (b, a, -1.0)] {
                slope[own] += sign * surplus;
                curvature[own][own] += weight;
                curvature[own][other] -= weight;
            }
        }
        let step = times(&invert(curvature)?, &slope);
        let longest = step.iter().fold(0.0, |longest, step| step.abs().max(longest));
        strengths.iter_mut().zip(step).for_each(|(strength, step)| *strength += step / longest.max(1.0));
        if longest < 1e-10 {
            break;
        }
    }
    Some(strengths.into_iter().map(|strength| strength * POINTS_PER_LOG_ODDS).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::assert_close;

    fn rated(scores: [f64; 3]) -> Option<Vec<f64>> {
        let pairings = [(0, 1), (0, 2), (1, 2)].into_iter().zip(scores).map(|((a, b), score)| Pairing {
            a,
            b,
            score,
            games: 100.0,
        });
        ratings(3, &pairings.collect::<Vec<_>>())
    }

    #[test]
    fn ratings_agree_with_a_logistic_model_in_statsmodels() {
        assert_close(&rated([0.6, 0.75, 0.55]).unwrap(), &[84.335_375_85, -12.068_151_21, -72.267_224_64]);
    }

    #[test]
    fn extremes_are_finite_and_strangers_are_not_rated() {
        assert!(rated([1.0; 3]).unwrap().iter().all(|rating| rating.abs() < 1_000.0));
        assert_close(&rated([1.0, 0.0, 1.0]).unwrap(), &[0.0; 3]);
        assert_eq!(ratings(3, &[Pairing { a: 0, b: 1, score: 0.5, games: 10.0 }]), None);
    }

    #[test]
    fn odds_of_ten_to_one_are_400_points() {
        assert_close(&[10.0, 0.01].map(points_of_odds), &[400.0, -800.0]);
    }
}
