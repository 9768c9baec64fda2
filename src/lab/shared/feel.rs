//! How a game feels, measured on the sketches of a sample of its games.

use serde::{Deserialize, Serialize};

use super::metric_kind::MetricKind;
use super::schedule::Schedule;
use super::scope::Lab;
use crate::engine::{MAX_SEATS, WIN};
use crate::sim::{ArmTally, Sample, Sketch};
use crate::stats::{Estimate, Mean, quantile};

/// A game is seldom in doubt after the turn from which the winner leads in this share of games.
const SETTLED: f64 = 0.8;
/// It shares no factor with any number of seats, so the sample takes each seat in turn.
const STRIDE: u64 = 7;

/// How much is spent on measuring the feel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Effort {
    #[default]
    None,
    /// What comes with no more play or listing of actions.
    Free,
    /// The costly measures too, on a few games.
    Light,
    Full,
}

impl Effort {
    pub fn is_none(&self) -> bool {
        *self == Self::None
    }

    /// It is bounded in all, so that neither many games nor many decks make it costly.
    pub fn sample(self, matchups: usize) -> Sample {
        let (in_all, in_each, thorough_every) = match self {
            Self::None => return Sample::default(),
            Self::Free => (30_000, 1_000, None),
            Self::Light => (30_000, 1_000, Some(STRIDE)),
            Self::Full => (400_000, 50_000, Some(1)),
        };
        Sample { games: (in_all / matchups.max(1) as u64).clamp(2, in_each), thorough_every }
    }
}

/// The figures of feel that this game has.
pub(super) fn kinds(lab: &Lab, schedule: &Schedule) -> impl Iterator<Item = MetricKind> + use<> {
    let (facts, has_rivals) = (lab.set.facts(), !schedule.has_partners);
    MetricKind::FEEL.into_iter().filter(move |kind| match kind {
        MetricKind::LeadChanges | MetricKind::Comebacks | MetricKind::SettledTurn => {
            facts.notes_who_trails && has_rivals
        }
        MetricKind::OpeningDecides => facts.draws_as_it_goes,
        _ => true,
    })
}

/// One game's part in the figure, if it has one.
fn value(kind: MetricKind, sketch: &Sketch) -> Option<f64> {
    let options = sketch.options.filter(|options| options.turns > 0);
    match kind {
        MetricKind::LeadChanges => Some(sketch.race.lead_changes.into()),
        MetricKind::Comebacks => sketch.race.settled_on.map(|_| f64::from(sketch.race.is_comeback)),
        MetricKind::SettledTurn => sketch.race.settled_on.map(f64::from),
        MetricKind::IdleTurns => options.map(|it| 1.0 - f64::from(it.busy_turns) / f64::from(it.turns)),
        MetricKind::Choices => options.map(|it| f64::from(it.choices) / f64::from(it.turns)),
        MetricKind::OpeningDecides => {
            Some((sketch.class.score()? - f64::from(sketch.second_payoff?) / f64::from(WIN)).powi(2))
        }
        _ => None,
    }
}

fn values(kind: MetricKind, arm: &ArmTally) -> impl Iterator<Item = f64> + Clone {
    arm.sketches.iter().filter_map(move |sketch| value(kind, sketch))
}

/// The games that the figure rests on.
pub(crate) fn games_behind(kind: MetricKind, arm: &ArmTally) -> u64 {
    if kind == MetricKind::LengthSpread { arm.games() } else { values(kind, arm).count() as u64 }
}

/// For counts, which have a floor and may have a long tail. Each matchup counts equally.
fn mean_count(counts: Vec<Vec<(f64, u64)>>, z: f64) -> Option<Estimate> {
    let mean = Mean::average(counts.iter().filter_map(|counts| Mean::of(counts.iter().copied())))?;
    let reach = counts.iter().flatten().map(|(value, _)| value - mean.value).fold(0.0, f64::max);
    let scale = mean.value.max(1.0) / 2.0;
    let high = mean.long_tailed_interval(z, scale, reach).high;
    Some(Estimate { high, ..mean.interval(z, scale) }.map(|count| count.max(0.0)))
}

/// The standard deviation of the turns, within a matchup.
fn length_spread(arms: &[&ArmTally], z: f64) -> Option<Estimate> {
    let squares = |arm: &&ArmTally| {
        let (mean, games) = (Mean::of(arm.turns()).filter(|_| arm.games() > 1)?.value, arm.games() as f64);
        Some(arm.turns().map(|(turns, count)| ((turns - mean).powi(2) * games / (games - 1.0), count)).collect())
    };
    Some(mean_count(arms.iter().filter_map(squares).collect(), z)?.map(f64::sqrt))
}

/// The mean squared gap between the scores of two unrelated games from one seat.
fn gap_by_chance(arm: &ArmTally) -> Option<Mean> {
    let scores =
        || arm.classes.iter().filter_map(|(class, games)| Some((usize::from(class.seat), class.score()?, games)));
    let by_seat: [Option<Mean>; MAX_SEATS] = std::array::from_fn(|wanted| {
        Mean::of(scores().filter(|(seat, ..)| *seat == wanted).map(|(_, score, games)| (score, games)))
    });
    Mean::of(scores().filter_map(|(seat, score, games)| Some((2.0 * (score - by_seat[seat]?.value).powi(2), games))))
}

/// The share of the variance of the score that the opening hands explain. If the hands settled this share of games and
/// left the rest to luck, games from the same hands would differ as seldom as they do.
fn opening_decides(arms: &[&ArmTally], gap: Estimate, z: f64) -> Option<Estimate> {
    let sampled = arms.iter().filter(|arm| games_behind(MetricKind::OpeningDecides, arm) > 0);
    let by_chance = Mean::average(sampled.filter_map(|arm| gap_by_chance(arm))).filter(|mean| mean.value > 0.0)?;
    let by_chance = by_chance.interval(z, 0.5);
    let share = |gap: f64, by_chance: f64| (1.0 - gap / by_chance.max(1e-9)).clamp(0.0, 1.0);
    Some(Estimate {
        value: share(gap.value, by_chance.value),
        low: share(gap.high, by_chance.low),
        high: share(gap.low, by_chance.high),
    })
}

/// `None` if no game of these matchups was measured for it.
pub(super) fn estimate(kind: MetricKind, arms: &[&ArmTally], z: f64) -> Option<Estimate> {
    let counts = |arm| values(kind, arm).map(|value| (value, 1));
    let share = || Some(Mean::average(arms.iter().filter_map(|arm| Mean::of(counts(arm))))?.share_interval(z));
    match kind {
        MetricKind::LengthSpread => length_spread(arms, z),
        MetricKind::SettledTurn => {
            let turns = |arm: &&ArmTally| values(kind, arm).map(|turn| turn as u32).collect();
            quantile(&arms.iter().map(turns).collect::<Vec<_>>(), SETTLED, z)
        }
        MetricKind::OpeningDecides => opening_decides(arms, share()?, z),
        _ if kind.is_count() => mean_count(arms.iter().map(|arm| counts(arm).collect()).collect(), z),
        _ => share(),
    }
}
