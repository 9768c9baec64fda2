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

/// A figure and its interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/reports.md explains each column")]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    pub(crate) fn around(value: f64, half_width: f64) -> Self {
        Self { value, low: value - half_width, high: value + half_width }
    }

    pub(crate) fn half_width(self) -> f64 {
        (self.high - self.low) / 2.0
    }

    /// The same value, with an interval that also covers `other`'s.
    pub(crate) fn covering(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high), ..self }
    }

    /// The difference from an independent estimate, by Newcombe's method.
    pub(crate) fn minus(self, other: Self) -> Self {
        let value = self.value - other.value;
        let down = libm::hypot(self.value - self.low, other.high - other.value);
        Self { value, low: value - down, high: value + libm::hypot(self.high - self.value, other.value - other.low) }
    }

    /// The mean of independent estimates, in which the narrower count for more. `None` if there is none.
    pub(crate) fn pooled(parts: &[Self]) -> Option<Self> {
        let weight = |part: &Self| 1.0 / part.half_width().powi(2).max(1e-12);
        let total = Some(parts.iter().map(weight).sum::<f64>()).filter(|total| *total > 0.0)?;
        let value = parts.iter().map(|part| weight(part) * part.value).sum::<f64>() / total;
        let reach = |end: fn(&Self) -> f64| {
            parts.iter().map(|part| (weight(part) * (end(part) - part.value)).powi(2)).sum::<f64>().sqrt() / total
        };
        Some(Self { value, low: value - reach(|part| part.low), high: value + reach(|part| part.high) })
    }

    pub(crate) fn map(self, rising: impl Fn(f64) -> f64) -> Self {
        Self { value: rising(self.value), low: rising(self.low), high: rising(self.high) }
    }

    pub(crate) fn is_inside(self, low: f64, high: f64) -> bool {
        low <= self.low && self.high <= high
    }

    pub(crate) fn is_outside(self, low: f64, high: f64) -> bool {
        self.high < low || high < self.low
    }

    /// Whether the interval rules `fair` out, and the value is at least `size` away from it.
    pub(crate) fn departs_from(self, fair: f64, size: f64) -> bool {
        self.is_outside(fair, fair) && (self.value - fair).abs() >= size
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::assert_close;

    #[test]
    fn critical_values_agree_with_scipy() {
        assert_close(&[1, 10, 1000].map(critical_z), &[Z95, 2.807_033_768, 4.055_626_981]);
        assert_close(&[critical_t(1, 4.0), critical_t(10, 9.0)], &[2.776_445_105, 3.689_662_392]);
    }

    const SCORE: Estimate = Estimate { value: 0.5, low: 0.25, high: 1.0 };

    #[test]
    fn an_interval_includes_both_its_ends() {
        assert_eq!(
            [(0.25, 1.0), (0.3, 1.0), (0.25, 0.9)].map(|(low, high)| SCORE.is_inside(low, high)),
            [true, false, false]
        );
        let outside = [(0.0, 0.2), (0.0, 0.25), (0.4, 0.6), (1.0, 2.0), (1.1, 2.0)]
            .map(|(low, high)| SCORE.is_outside(low, high));
        assert_eq!(outside, [true, false, false, false, true]);
        assert_eq!(SCORE.half_width(), 0.375);
    }

    #[test]
    fn pooling_weighs_by_precision() {
        let pooled = Estimate::pooled(&[Estimate::around(1.0, 3.0), Estimate::around(6.0, 4.0)]).unwrap();
        assert_close(&[pooled.value, pooled.half_width()], &[2.8, 2.4]);
        assert_eq!(Estimate::pooled(&[]), None);
    }

    #[test]
    fn a_departure_is_both_sure_and_large_enough() {
        let departs = [(0.125, 0.375), (0.125, 0.4), (0.25, 0.1), (1.25, 0.75), (1.25, 1.0)];
        assert_eq!(departs.map(|(fair, size)| SCORE.departs_from(fair, size)), [true, false, false, true, false]);
    }
}
