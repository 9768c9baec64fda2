//! The mix of decks that no deck beats.

use microlp::{ComparisonOp, OptimizationDirection, Problem};

/// `scores[a][b]` is what `a` scores against `b`, and `scores[b][a]` is the rest. `None` if the solver fails, or its
/// answer does.
pub(crate) fn equilibrium(scores: &[Vec<f64>]) -> Option<Vec<f64>> {
    let mut problem = Problem::new(OptimizationDirection::Maximize);
    let shares: Vec<_> = scores.iter().map(|_| problem.add_var(0.0, (0.0, 1.0))).collect();
    let worst = problem.add_var(1.0, (0.0, 1.0));
    problem.add_constraint(shares.iter().map(|&share| (share, 1.0)).collect::<Vec<_>>(), ComparisonOp::Eq, 1.0);
    for rival in 0..scores.len() {
        let terms = shares.iter().zip(scores).map(|(&share, row)| (share, row[rival])).chain([(worst, -1.0)]);
        problem.add_constraint(terms.collect::<Vec<_>>(), ComparisonOp::Ge, 0.0);
    }
    let solution = problem.solve().ok()?.into_solution().ok()?;
    let mix: Vec<f64> = shares.iter().map(|&share| solution.var_value(share).max(0.0)).collect();
    let holds = |rival: usize| mix.iter().zip(scores).map(|(share, row)| share * row[rival]).sum::<f64>() > 0.5 - 1e-6;
    ((0..scores.len()).all(holds) && (mix.iter().sum::<f64>() - 1.0).abs() < 1e-6).then_some(mix)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::assert_close;

    #[test]
    fn rock_paper_and_scissors_are_equal() {
        let scores = [[0.5, 0.0, 1.0], [1.0, 0.5, 0.0], [0.0, 1.0, 0.5]].map(Vec::from);
        assert_close(&equilibrium(&scores).unwrap(), &[1.0 / 3.0; 3]);
    }

    #[test]
    fn an_uneven_game_agrees_with_scipy() {
        let scores = [[0.5, 0.7, 0.4, 0.6], [0.3, 0.5, 0.8, 0.55], [0.6, 0.2, 0.5, 0.45], [0.4, 0.45, 0.55, 0.5]];
        assert_close(&equilibrium(&scores.map(Vec::from)).unwrap(), &[0.5, 1.0 / 6.0, 1.0 / 3.0, 0.0]);
    }

    #[test]
    fn scores_that_no_mix_breaks_even_on_have_no_equilibrium() {
        assert_eq!(equilibrium(&[vec![0.5, 0.2], vec![0.2, 0.5]]), None);
    }
}
