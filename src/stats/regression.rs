//! Least squares on counts that sum to a constant, with each effect given relative to the median one.

use std::f64::consts::FRAC_PI_2;

use super::Estimate;
use super::linear::{Matrix, dot, invert, times};

/// With fewer observations to spare than this, the normal approximation is not to be trusted.
const LEAST_FREEDOM: f64 = 30.0;

pub(crate) struct Regression {
    inverse: Matrix,
    freedom: f64,
}

impl Regression {
    /// `products` is XᵀX. `None` if the observations cannot tell the counts apart.
    pub fn new(products: Matrix, observations: u64) -> Option<Self> {
        let freedom = observations as f64 - products.len() as f64;
        (products.len() > 1 && freedom >= LEAST_FREEDOM).then(|| Some(Self { inverse: invert(products)?, freedom }))?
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
        let noise = (residual + z * z / 4.0) / (self.freedom + z * z);
        // Since the counts sum to a constant, all coefficients share one error, which a difference cancels.
        let count = coefficients.len() as f64;
        let own = |index: usize| self.inverse[index][index];
        let shared = |index: usize| (self.inverse[index].iter().sum::<f64>() - own(index)) / (count - 1.0);
        let variances: Vec<f64> = (0..coefficients.len()).map(|index| noise * (own(index) - shared(index))).collect();

        let mut sorted = coefficients.clone();
        sorted.sort_by(f64::total_cmp);
        let median = (sorted[(sorted.len() - 1) / 2] + sorted[sorted.len() / 2]) / 2.0;
        // The median is uncertain too. It moves with those effects that are within their errors of it.
        let nearness =
            |(effect, variance): (&f64, &f64)| libm::exp(-(effect - median).powi(2) / (8.0 * variance)) + 1e-12;
        let weights: Vec<f64> = coefficients.iter().zip(&variances).map(nearness).collect();
        let total: f64 = weights.iter().sum();
        let pull = |index: usize| (weights[index] / total).powi(2) * variances[index];
        let reference: f64 = (0..weights.len()).map(pull).sum();
        let effect = |index: usize| {
            let variance =
                variances[index] * (1.0 - weights[index] / total).powi(2) + FRAC_PI_2 * (reference - pull(index));
            Estimate::around(coefficients[index] - median, z * variance.max(0.0).sqrt())
        };
        (0..coefficients.len()).map(effect).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::super::assert_close;
    use super::*;

    #[test]
    fn least_squares_agrees_with_statsmodels() {
        let products = vec![vec![7.0, 2.0, 1.0], vec![2.0, 7.0, 1.0], vec![1.0, 1.0, 6.0]];
        let regression = Regression::new(products, 100).unwrap();
        let (coefficients, residual) = regression.fit(&[4.0, 1.0, 1.0], 3.0);
        assert_close(&coefficients, &[0.569_230_77, -0.030_769_23, 0.076_923_08]);
        assert_close(&[residual], &[0.676_923_077]);
        assert_close(&regression.inverse[0], &[0.157_692_31, -0.042_307_69, -0.019_230_77]);
    }

    #[test]
    fn counts_that_never_vary_give_nothing() {
        assert!(Regression::new(vec![vec![100.0, 200.0], vec![200.0, 400.0]], 100).is_none());
    }
}
