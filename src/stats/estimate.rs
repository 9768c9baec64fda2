//! A figure with its interval, and how wide intervals must be.

use serde::Serialize;
use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

const ALPHA: f64 = 0.05;

/// The half-width of one 95% interval, in standard errors.
pub(crate) const Z95: f64 = 1.959_963_984_540_054;

/// The half-width at which `tests` intervals all hold at once, 95% of the time (Bonferroni).
pub(crate) fn critical_z(tests: usize) -> f64 {
    steady(-Normal::standard().inverse_cdf(tail(tests)))
}

/// The same for a standard error that rests on few observations.
pub(crate) fn critical_t(tests: usize, freedom: f64) -> f64 {
    StudentsT::new(0.0, 1.0, freedom.max(1.0)).map_or(f64::INFINITY, |t| steady(-t.inverse_cdf(tail(tests))))
}

fn tail(tests: usize) -> f64 {
    ALPHA / 2.0 / tests.max(1) as f64
}

/// Drops the last digits, which depend on the platform's logarithm.
fn steady(number: f64) -> f64 {
    (number * 1e8).round() / 1e8
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    pub fn around(value: f64, half_width: f64) -> Self {
        Self { value, low: value - half_width, high: value + half_width }
    }

    pub fn half_width(self) -> f64 {
        (self.high - self.low) / 2.0
    }

    /// The same value, with an interval that also covers `other`'s.
    pub fn covering(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high), ..self }
    }

    /// The difference from an independent estimate, by Newcombe's method.
    pub fn minus(self, other: Self) -> Self {
        let value = self.value - other.value;
        let down = libm::hypot(self.value - self.low, other.high - other.value);
        Self { value, low: value - down, high: value + libm::hypot(self.high - self.value, other.value - other.low) }
    }

    pub fn map(self, rising: impl Fn(f64) -> f64) -> Self {
        Self { value: rising(self.value), low: rising(self.low), high: rising(self.high) }
    }

    pub fn is_inside(self, low: f64, high: f64) -> bool {
        low <= self.low && self.high <= high
    }

    pub fn is_outside(self, low: f64, high: f64) -> bool {
        self.high < low || high < self.low
    }

    /// Whether the interval rules `fair` out, and the value is at least `size` away from it.
    pub fn departs_from(self, fair: f64, size: f64) -> bool {
        self.is_outside(fair, fair) && (self.value - fair).abs() >= size
    }
}

#[cfg(test)]
mod tests {
    use super::super::assert_close;
    use super::*;

    #[test]
    fn critical_values_agree_with_scipy() {
        assert_close(&[1, 10, 1000].map(critical_z), &[Z95, 2.807_033_768, 4.055_626_981]);
        assert_close(&[critical_t(1, 4.0), critical_t(10, 9.0)], &[2.776_445_105, 3.689_662_392]);
    }
}
