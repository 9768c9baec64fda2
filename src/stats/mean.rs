//! Means of counted outcomes, with intervals that stay valid for few games and at the extremes.

use super::estimate::Estimate;

/// A share of at most this is a count of rare events.
const RARE: f64 = 0.1;
/// More extreme values than this average out well enough.
const FEW: f64 = 30.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Mean {
    pub value: f64,
    /// The size of a simple sample that would be as precise.
    size: f64,
    /// Of one observation.
    pub variance: f64,
    /// The degrees of freedom behind `variance`.
    freedom: f64,
}

impl Mean {
    /// A difference that is known to be nothing.
    pub const ZERO: Self = Self { value: 0.0, size: f64::INFINITY, variance: 0.0, freedom: 0.0 };

    /// From values and how often each came. `None` if none did.
    pub fn of(counts: impl Iterator<Item = (f64, u64)> + Clone) -> Option<Self> {
        let sum =
            |term: &dyn Fn(f64) -> f64| counts.clone().map(|(value, count)| term(value) * count as f64).sum::<f64>();
        let size = Some(sum(&|_| 1.0)).filter(|size| *size > 0.0)?;
        let value = sum(&|value| value) / size;
        let variance = sum(&|each| (each - value) * (each - value)) / (size - 1.0).max(1.0);
        Some(Self { value, size, variance, freedom: size - 1.0 })
    }

    /// The weighted mean of independent means.
    pub fn weighted(parts: impl IntoIterator<Item = (Self, f64)>) -> Option<Self> {
        let (mut total, mut value, mut inverse_size, mut error, mut freedom) = (0.0, 0.0, 0.0, 0.0, 0.0);
        for (part, weight) in parts {
            total += weight;
            value += weight * part.value;
            inverse_size += weight * weight / part.size;
            error += weight * weight * part.variance / part.size;
            freedom += part.freedom;
        }
        let variance = if inverse_size > 0.0 { error / inverse_size } else { 0.0 };
        (total > 0.0).then(|| Self { value: value / total, size: total * total / inverse_size, variance, freedom })
    }

    pub fn average(parts: impl IntoIterator<Item = Self>) -> Option<Self> {
        Self::weighted(parts.into_iter().map(|part| (part, 1.0)))
    }

    /// The variance, as if z² more observations had shown `prior`. Equal results then never mean certainty.
    fn guarded_variance(self, z: f64, prior: f64) -> f64 {
        (self.freedom * self.variance + z * z * prior) / (self.freedom + z * z)
    }

    /// How values from 0 to 1 vary, as a share of what coin tosses would. Draws and unlike parts make it less.
    fn dispersion(self, z: f64) -> f64 {
        let coin = self.value * (1.0 - self.value);
        if coin > 0.0 { (self.guarded_variance(z, coin) / coin).min(1.0) } else { 1.0 }
    }

    /// For values from 0 to 1. Wilson's interval stops too far from 0 after a handful of rare events, so there its end
    /// is a Poisson count's, by Byar's formula. The same goes for 1.
    pub fn share_interval(self, z: f64) -> Estimate {
        let wilson = self.wilson_interval(z);
        let rare = wilson.value.min(1.0 - wilson.value);
        let events = rare * self.size / self.dispersion(z);
        if rare == 0.0 || rare > RARE || events > z * z + 1.0 {
            return wilson;
        }
        let root = (1.0 - 1.0 / (9.0 * events) - z / (3.0 * events.sqrt())).max(0.0);
        let least = rare * root * root * root;
        let end = if wilson.value < 0.5 { least } else { 1.0 - least };
        wilson.covering(Estimate::around(end, 0.0))
    }

    /// Wilson's interval, narrowed by the dispersion.
    pub fn wilson_interval(self, z: f64) -> Estimate {
        let share = self.value.clamp(0.0, 1.0);
        let coin = share * (1.0 - share);
        let pull = z * z * self.dispersion(z) / self.size;
        let (centre, half_width) = (share + pull / 2.0, (pull * coin + pull * pull / 4.0).sqrt());
        let bound = |offset: f64| (centre + offset) / (1.0 + pull);
        Estimate { value: share, low: bound(-half_width).clamp(0.0, share), high: bound(half_width).clamp(share, 1.0) }
    }

    /// For any values. `scale` is how far from the mean a kind of outcome that has not been seen yet might lie.
    pub fn interval(self, z: f64, scale: f64) -> Estimate {
        Estimate::around(self.value, z * (self.guarded_variance(z, scale * scale) / self.size).sqrt())
    }

    /// For values of which a few may lie as far as `reach` from the mean. Where so few carry much of the variance,
    /// as many again could have been missed, and the interval allows for that.
    pub fn long_tailed_interval(self, z: f64, scale: f64, reach: f64) -> Estimate {
        let is_carried_by_few = FEW * reach * reach > self.freedom * self.variance;
        self.interval(z, if is_carried_by_few { scale.max(reach) } else { scale })
    }

    /// For differences between two shares in the same games.
    pub fn difference_interval(self, z: f64) -> Estimate {
        self.interval(z, 1.0).map(|bound| bound.clamp(-1.0, 1.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Deal, Seat};
    use crate::stats::assert_close;
    use crate::stats::estimate::Z95;

    fn wilson(wins: u64, games: u64) -> Estimate {
        Mean::of([(1.0, wins), (0.0, games - wins)].into_iter()).unwrap().share_interval(Z95)
    }

    #[test]
    fn shares_agree_with_statsmodels() {
        for (wins, games, expected) in [
            (0, 10, [0.0, 0.277_532_800]),
            (10, 10, [0.722_467_200, 1.0]),
            (1, 1, [0.206_549_314, 1.0]),
            (37, 100, [0.281_823_605, 0.467_794_704]),
            (5230, 10_000, [0.513_203_598, 0.532_778_738]),
        ] {
            assert_close(&[wilson(wins, games).low, wilson(wins, games).high], &expected);
        }
        let difference = wilson(56, 70).minus(wilson(48, 80));
        assert_close(&[difference.low, difference.high], &[0.052_431_472, 0.333_872_654]);
    }

    #[test]
    fn one_rare_event_does_not_rule_out_a_far_rarer_one() {
        // The exact lower end is 0.000025, and Wilson's 0.000177.
        assert!(wilson(1, 1000).low < 0.000_026 && wilson(1, 1000).low > 0.000_01);
        assert_close(&[wilson(999, 1000).high], &[1.0 - wilson(1, 1000).low]);
    }

    #[test]
    fn equal_results_never_give_an_empty_interval() {
        let draws = Mean::of([(0.5, 100)].into_iter()).unwrap().share_interval(Z95);
        assert!(draws.low < 0.485 && draws.low > 0.45, "{draws:?}");
        let unchanged = Mean::of([(0.0, 100)].into_iter()).unwrap().difference_interval(Z95);
        assert!((unchanged.high - wilson(0, 100).high).abs() < 0.002, "{unchanged:?}");
        assert_eq!(Mean::of([(1.0, 0)].into_iter()), None);
        assert_eq!(Mean::average([Mean::ZERO; 2]).unwrap().difference_interval(Z95), Estimate::around(0.0, 0.0));
    }

    /// Each part is a number of games and the percentages of three values.
    fn coverage(values: [f64; 3], parts: &[(u64, [usize; 3])], interval: fn(Mean, f64) -> Estimate) -> f64 {
        let mut rng = Deal::new(1, 0).bot_rng(Seat::new(0));
        let expected = |chances: &[usize; 3]| {
            values.iter().zip(chances).map(|(value, &chance)| value * chance as f64 / 100.0).sum::<f64>()
        };
        let truth = parts.iter().map(|(_, chances)| expected(chances)).sum::<f64>() / parts.len() as f64;
        let mut sample = |&(games, [first, second, _]): &(u64, [usize; 3])| {
            let mut counts = [0; 3];
            for roll in (0..games).map(|_| rng.pick(100)) {
                counts[usize::from(roll >= first) + usize::from(roll >= first + second)] += 1;
            }
            Mean::of(values.into_iter().zip(counts)).unwrap()
        };
        let covers =
            |_: &u32| !interval(Mean::average(parts.iter().map(&mut sample)).unwrap(), Z95).is_outside(truth, truth);
        (0..5_000).filter(covers).count() as f64 / 5_000.0
    }

    #[test]
    fn intervals_cover_a_known_truth_93_to_97_times_in_100() {
        let scores = |parts: &[(u64, [usize; 3])]| coverage([1.0, 0.5, 0.0], parts, Mean::share_interval);
        let differences = |parts: &[(u64, [usize; 3])]| coverage([1.0, 0.0, -1.0], parts, Mean::difference_interval);
        let found = [
            scores(&[(30, [50, 0, 50])]),
            scores(&[(500, [97, 0, 3])]),
            scores(&[(300, [30, 50, 20])]),
            scores(&[(200, [90, 0, 10]), (50, [15, 5, 80]), (400, [50, 10, 40])]),
            scores(&[(2, [55, 0, 45]); 40]),
            differences(&[(1000, [6, 90, 4])]),
            differences(&[(300, [30, 50, 20]), (300, [2, 97, 1])]),
        ];
        assert!(found.iter().all(|coverage| (0.93..=0.97).contains(coverage)), "{found:?}");
    }

    #[test]
    fn the_lower_end_after_a_few_events_is_near_the_exact_poisson_one() {
        // From SciPy's chi-square quantiles, for 2, 3 and 4 events in 1,000.
        for (events, exact) in [(2, 0.000_242_209), (3, 0.000_618_672), (4, 0.001_089_865)] {
            assert!((0.92..1.0).contains(&(wilson(events, 1000).low / exact)), "{events}");
        }
        let plain = |wins: u64, games: u64| {
            Mean::of([(1.0, wins), (0.0, games - wins)].into_iter()).unwrap().wilson_interval(Z95)
        };
        assert_eq!(
            [wilson(5, 1000), wilson(2, 19), wilson(999, 1000)].map(|it| it.low),
            [plain(5, 1000), plain(2, 19), plain(999, 1000)].map(|it| it.low)
        );
        assert!(wilson(2, 20).low < plain(2, 20).low);
    }

    #[test]
    fn means_are_weighted_as_by_hand() {
        let a = Mean::of([(1.0, 2), (4.0, 1)].into_iter()).unwrap();
        let b = Mean::of([(10.0, 2), (14.0, 2)].into_iter()).unwrap();
        assert_close(&[a.value, a.variance, a.freedom, b.variance], &[2.0, 3.0, 2.0, 16.0 / 3.0]);
        // The variance of (2a + 3b) / 5 is (4 × 1 + 9 × 4/3) / 25.
        let both = Mean::weighted([(a, 2.0), (b, 3.0)]).unwrap();
        assert_close(
            &[both.value, both.variance / both.size, both.size, both.freedom],
            &[8.0, 0.64, 300.0 / 43.0, 5.0],
        );
        assert_eq!(Mean::weighted([]), None);
    }

    #[test]
    fn an_interval_allows_for_what_has_not_been_seen() {
        let mean = Mean { value: 10.0, size: 25.0, variance: 6.0, freedom: 21.0 };
        // With z = 2, as if 4 more observations lay `scale` away: (21 × 6 + 4 × scale²) / 25, over 25.
        let half_width = |scale: f64| 2.0 * (126.0 + 4.0 * scale * scale).sqrt() / 25.0;
        assert_close(&[mean.interval(2.0, 3.0).half_width()], &[half_width(3.0)]);
        // Thirty values 2.05 away would carry all of the variance.
        let tailed = [2.0, 2.1, 9.0].map(|reach| mean.long_tailed_interval(2.0, 1.5, reach).half_width());
        assert_close(&tailed, &[1.5, 2.1, 9.0].map(half_width));
    }

    #[test]
    fn draws_narrow_the_interval_of_a_score() {
        let mean = Mean { value: 0.25, size: 100.0, variance: 0.05, freedom: 96.0 };
        // (96 × 0.05 + 4 × 0.1875) / 100, as a share of a coin's 0.1875.
        assert_close(&[mean.dispersion(2.0)], &[0.296]);
        let Estimate { low, high, .. } = mean.share_interval(2.0);
        let [below, above] = [low, high].map(|end| (end - 0.25).powi(2) / (end * (1.0 - end)));
        assert_close(&[below, above], &[4.0 * 0.296 / 100.0; 2]);
        // Three events' worth, so the end is a Poisson count's.
        let rare = Mean { value: 0.01, size: 100.0, variance: 0.003, freedom: 99.0 };
        assert!((0.0019..0.0021).contains(&rare.share_interval(Z95).low), "{:?}", rare.share_interval(Z95));
    }

    #[test]
    fn a_wider_interval_allows_for_more() {
        let mean = Mean { value: 10.0, size: 25.0, variance: 6.0, freedom: 16.0 };
        assert_close(&[mean.guarded_variance(3.0, 2.0)], &[(96.0 + 18.0) / 25.0]);
        // At z = 3 a count is Poisson's up to ten events.
        let is_poisson = |wins: u64| {
            let mean = Mean::of([(1.0, wins), (0.0, 1000 - wins)].into_iter()).unwrap();
            mean.share_interval(3.0) != mean.wilson_interval(3.0)
        };
        assert_eq!([9, 11].map(is_poisson), [true, false]);
    }
}
