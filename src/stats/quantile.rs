//! A quantile of whole numbers, with Woodruff's interval.

use std::collections::BTreeMap;

use super::estimate::Estimate;

/// Each sample counts equally, whatever its size. The shares below each value are joined by straight lines, so the
/// quantile moves smoothly with them. `None` if there are too few values for the interval to have an upper end.
pub(crate) fn quantile(samples: &[Vec<u32>], share: f64, z: f64) -> Option<Estimate> {
    let samples: Vec<_> = samples.iter().filter(|sample| !sample.is_empty()).collect();
    let (mut weights, mut inverse_size) = (BTreeMap::<u32, f64>::new(), 0.0);
    for sample in &samples {
        let weight = 1.0 / (sample.len() * samples.len()) as f64;
        inverse_size += weight / samples.len() as f64;
        sample.iter().for_each(|value| *weights.entry(*value).or_default() += weight);
    }
    let at = |wanted: f64| {
        let (mut below, mut last) = (0.0, None);
        weights.iter().find_map(|(&value, &weight)| {
            let (value, part) = (f64::from(value), (wanted - below) / weight);
            let before = last.replace(value).unwrap_or(value);
            below += weight;
            (part <= 1.0).then(|| before + (value - before) * part.max(0.0))
        })
    };
    // The second term keeps the interval honest for a few dozen values.
    let error = z * (share * (1.0 - share) * inverse_size).sqrt() + inverse_size;
    Some(Estimate { value: at(share)?, low: at(share - error)?, high: at(share + error)? })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Deal, Seat};
    use crate::stats::assert_close;
    use crate::stats::estimate::Z95;

    #[test]
    fn unequal_samples_count_equally_and_too_few_values_give_nothing() {
        let samples = [vec![10; 300], [vec![20; 50], vec![30; 50]].concat()];
        assert_close(&[quantile(&samples, 0.8, Z95).unwrap().value], &[22.0]);
        assert_eq!(quantile(&[vec![1, 2, 3, 4, 5]], 0.8, Z95), None);
        assert_eq!(quantile(&[], 0.8, Z95), None);
    }

    #[test]
    fn the_interval_covers_the_truth() {
        let mut rng = Deal::new(1, 0).bot_rng(Seat::new(0));
        for size in [40, 400] {
            let mut misses = |_: &u32| {
                let sample = (0..size).map(|_| 1 + rng.pick(50) as u32).collect();
                quantile(&[sample], 0.8, Z95).unwrap().is_outside(40.0, 40.0)
            };
            let count = (0..2_000).filter(|run| misses(run)).count();
            assert!((20..=120).contains(&count), "{size}: {count}");
        }
    }
}
