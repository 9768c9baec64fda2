//! The one piece of linear algebra that ratings and regression share.

pub(super) type Matrix = Vec<Vec<f64>>;

/// The inverse of a symmetric positive definite matrix, by Gauss–Jordan elimination. `None` if it is singular.
pub(super) fn invert(mut matrix: Matrix) -> Option<Matrix> {
    let diagonal: Vec<f64> = matrix.iter().enumerate().map(|(index, row)| row[index]).collect();
    for (step, original) in diagonal.into_iter().enumerate() {
        let mut pivot_row = std::mem::take(&mut matrix[step]);
        let pivot = Some(std::mem::replace(&mut pivot_row[step], 1.0)).filter(|pivot| *pivot > 1e-9 * original)?;
        pivot_row.iter_mut().for_each(|entry| *entry /= pivot);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[step]);
            row.iter_mut().zip(&pivot_row).for_each(|(entry, pivot)| *entry -= factor * pivot);
        }
        matrix[step] = pivot_row;
    }
    Some(matrix)
}

pub(super) fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

pub(super) fn times(matrix: &Matrix, vector: &[f64]) -> Vec<f64> {
    matrix.iter().map(|row| dot(row, vector)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_counts_as_singular_does_not_depend_on_the_scale() {
        for scale in [1e-6, 1.0, 1e6] {
            let nearly_alike = |gap: f64| invert(vec![vec![scale, scale], vec![scale, scale * (1.0 + gap)]]);
            assert!(nearly_alike(1e-11).is_none() && nearly_alike(1e-7).is_some(), "{scale}");
        }
    }
}
