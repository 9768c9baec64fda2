//! Intervals, corrections, regression, ratings and equilibria. This module uses no other part of the crate.

mod equilibrium;
mod estimate;
mod interaction;
mod linear;
mod mean;
mod quantile;
mod rating;
mod regression;

pub(crate) use self::equilibrium::equilibrium;
pub use self::estimate::Estimate;
pub(crate) use self::estimate::{Z95, critical_t, critical_z};
pub(crate) use self::interaction::Shuffle;
pub(crate) use self::mean::Mean;
pub(crate) use self::quantile::quantile;
pub(crate) use self::rating::{Pairing, points_of_odds, ratings};
pub(crate) use self::regression::{Part, Regression};

#[cfg(test)]
#[track_caller]
fn assert_close(found: &[f64], expected: &[f64]) {
    let is_close = found.len() == expected.len() && found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-6);
    assert!(is_close, "{found:?} is not {expected:?}");
}
