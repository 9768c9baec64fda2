//! Successive halving: each stage of a race gets an equal share of the games, and then the worse half drops out.

/// How many candidates play in each stage, down to `finalists`.
pub(crate) fn stages(candidates: usize, finalists: usize) -> Vec<usize> {
    std::iter::successors(Some(candidates), |&count| (count > finalists).then(|| count.div_ceil(2).max(finalists)))
        .collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_race_halves_down_to_its_finalists() {
        assert_eq!(super::stages(13, 2), [13, 7, 4, 2]);
        assert_eq!(super::stages(1, 2), [1]);
    }
}
