//! `sweep`: how does the balance move with one or two numbers?

use serde::{Deserialize, Serialize};

use super::shared::{
    Axis, Bounds, ChangeVerdict, Contrast, Effort, Finding, JobContext, Lab, Metric, MetricKind, Plan, PointRow,
    Points, decimal,
};
use crate::input::{Change, Problems};
use crate::stats::{Estimate, critical_z};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SweepSettings {
    pub games: Option<u64>,
    pub tolerance: f64,
    pub axes: Vec<Axis>,
    /// Whether the figures of feel are compared too.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub feel: bool,
}

/// Where a score passes through even. A bound is empty if no value tried is surely on that side.
#[derive(Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/reports.md explains each column")]
pub struct Crossing {
    pub metric: MetricKind,
    pub subject: String,
    pub key: String,
    pub value: f64,
    #[serde(flatten)]
    pub bounds: Bounds,
    /// The other key's setting, in a sweep of two.
    pub given: Option<String>,
}

/// What [`App::sweep`](crate::App::sweep) finds.
#[derive(Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/reports.md explains each column")]
pub struct SweepResults {
    pub sweep: Vec<PointRow>,
    pub crossings: Vec<Crossing>,
}

pub(super) fn plan(lab: &Lab, settings: &SweepSettings, problems: &mut Problems) -> Plan {
    let before = problems.errors();
    let points = Points::of_axes(lab, &settings.axes, problems);
    if problems.errors() > before { Plan::exactly(0) } else { points.plan(lab, settings.games) }
}

/// Where the curve, which is sorted by x, passes through 0. The value follows straight lines between the points. The
/// bounds are the points beyond which the curve is surely off 0, since it may have any shape between them.
fn crossing(curve: &[(f64, Estimate)]) -> Option<(f64, Bounds)> {
    let pairs = curve.windows(2).map(|pair| [0, 1].map(|index| (pair[index].0, pair[index].1.value)));
    let zeros: Vec<f64> =
        pairs.filter(|[a, b]| (a.1 < 0.0) != (b.1 < 0.0)).map(|[a, b]| a.0 + (b.0 - a.0) * a.1 / (a.1 - b.1)).collect();
    let side = |point: &(f64, Estimate)| point.1.is_outside(0.0, 0.0).then_some(point.1.value > 0.0);
    let [first, last] = [curve.first()?, curve.last()?].map(side);
    let low = curve.iter().take_while(|point| first.is_some() && side(point) == first).last();
    let high = curve.iter().rev().take_while(|point| last.is_some() && side(point) == last).last();
    let bounds = Bounds { low: low.map(|point| point.0), high: high.map(|point| point.0) };
    // A curve that is even throughout crosses by chance alone.
    Some((*zeros.get(zeros.len() / 2)?, bounds)).filter(|_| curve.iter().any(|point| side(point).is_some()))
}

fn crossing_finding(crossing: &Crossing) -> Finding {
    let range = match (crossing.bounds.low, crossing.bounds.high) {
        (Some(low), Some(high)) => format!("is even with {} between {low} and {high}", crossing.key),
        (Some(low), None) => format!("may be even with {} above {low}", crossing.key),
        (None, Some(high)) => format!("may be even with {} below {high}", crossing.key),
        (None, None) => format!("may be even at some {}", crossing.key),
    };
    let text = format!(
        "{}{} {range}. A straight line between the values tried gives {}.",
        crossing.given.as_ref().map_or("Fair: ".into(), |given| format!("With {given}, ")),
        crossing.metric.describe(&crossing.subject),
        decimal(crossing.value, 1),
    );
    let weight = if crossing.metric == MetricKind::MatchupScore { 0.0 } else { 3.0 };
    Finding {
        size: Some(crossing.value),
        bounds: crossing.bounds,
        ..Finding::new("crossing", &crossing.subject, text, weight)
    }
}

fn crossings(axes: &[Axis], points: &Points, contrast: &Contrast, metrics: &[Metric]) -> Vec<Crossing> {
    let Ok(xs) = axes[0].values.iter().map(|value| value.parse()).collect::<Result<Vec<f64>, _>>() else {
        return Vec::new();
    };
    // There is nothing between three players and four.
    if points.sets().take(xs.len()).any(|set| set.players() != points.0[0].1.players()) {
        return Vec::new();
    }
    let (z, mut found) = (critical_z(metrics.len() * points.0.len()), Vec::new());
    for first in (0..points.0.len()).step_by(xs.len()).filter(|_| !contrast.schedule.has_partners) {
        for metric in metrics.iter().filter(|metric| metric.kind.is_score()) {
            let tilt = |(point, &x): (usize, &f64)| {
                let fair = 1.0 / points.0[point].1.players() as f64;
                Some((
                    x,
                    metric.sure_level(|matchup| contrast.sides(point, matchup).after, z)?.map(|score| score - fair),
                ))
            };
            let mut curve: Vec<(f64, Estimate)> = (first..).zip(&xs).filter_map(tilt).collect();
            curve.sort_by(|a, b| a.0.total_cmp(&b.0));
            let (subject, key, given) =
                (metric.subject.clone(), axes[0].key.to_string(), points.0[first].0.get(1).map(Change::to_string));
            found.extend(crossing(&curve).map(|(value, bounds)| Crossing {
                metric: metric.kind,
                subject,
                key,
                value,
                bounds,
                given,
            }));
        }
    }
    found
}

pub(super) fn answer(lab: &Lab, settings: &SweepSettings, context: &mut JobContext) -> Result<SweepResults, String> {
    let points = Points::of_axes(lab, &settings.axes, &mut Problems::default());
    let schedule = lab.schedule_with(points.sets());
    let (mut metrics, feel) = (Metric::every(lab, &schedule), if settings.feel { Effort::Full } else { Effort::None });
    metrics.extend(Metric::of_feel(lab, &schedule).into_iter().filter(|_| settings.feel));
    let contrast = points.play(lab, &schedule, settings.games, feel, context)?;
    let rows = contrast.rows(&metrics, settings.tolerance);
    for (index, metric) in metrics.iter().enumerate().filter(|(_, metric)| !metric.is_echo(&schedule)) {
        let changed = (0..rows.len()).filter(|&point| rows[point][index].verdict == ChangeVerdict::Changed);
        if let Some(point) = changed.max_by(|&a, &b| rows[a][index].weight().total_cmp(&rows[b][index].weight())) {
            let finding = rows[point][index].finding(&format!("With {}, ", points.name(point)));
            context.findings.extend(
                finding
                    .map(|finding| finding.seen_in(contrast.example(point, metric)).in_version(points.version(point))),
            );
        }
    }
    context.watch_seats(lab, points.sets());
    let crossings = crossings(&settings.axes, &points, &contrast, &metrics);
    let is_news = |crossing: &&Crossing| {
        metrics.iter().any(|metric| metric.subject == crossing.subject && !metric.is_echo(&schedule))
    };
    context.findings.extend(crossings.iter().filter(is_news).map(crossing_finding));
    let sweep = rows
        .iter()
        .enumerate()
        .flat_map(|(point, rows)| rows.iter().map(move |row| (point, row)))
        .map(|(point, row)| points.row(point, row));
    Ok(SweepResults { sweep: sweep.collect(), crossings })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cross(values: &[f64]) -> Option<(f64, Option<f64>, Option<f64>)> {
        let curve: Vec<_> = (0..).zip(values).map(|(x, &value)| (f64::from(x), Estimate::around(value, 1.0))).collect();
        crossing(&curve).map(|(value, bounds)| (value, bounds.low, bounds.high))
    }

    #[test]
    fn a_crossing_is_bounded_by_the_values_tried_and_noise_has_none() {
        assert_eq!(cross(&[-6.0, -2.0, 2.0]), Some((1.5, Some(1.0), Some(2.0))));
        assert_eq!(cross(&[-6.0, -0.5, 0.5, 2.0]), Some((1.5, Some(0.0), Some(3.0))));
        assert_eq!(cross(&[3.5, -0.5]), Some((0.875, Some(0.0), None)));
        assert_eq!(cross(&[0.5, -0.5, 0.5]), None);
        assert_eq!(cross(&[2.0, 3.0]), None);
    }
}
