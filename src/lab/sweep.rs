//! `sweep`: how does the balance move with one or two numbers?

use serde::{Deserialize, Serialize};

use super::contrast::Contrast;
use super::metric::Metric;
use super::words::decimal;
use super::{Bounds, ChangeRow, ChangeVerdict, Finding, Lab, MetricKind, Notebook, Plan, fault};
use crate::input::{Change, Key, Located, Origin, Problems, Set};
use crate::stats::{Estimate, critical_z};

/// A key and the values to try.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Axis {
    pub key: Key,
    pub values: Vec<String>,
}

impl Axis {
    pub(super) fn changes(&self) -> impl Iterator<Item = Change> {
        self.values
            .iter()
            .map(|value| Change { key: self.key.clone(), value: Located::new(value, Origin::file("--vary")) })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Settings {
    pub games: Option<u64>,
    pub tolerance: f64,
    pub axes: Vec<Axis>,
}

/// A row of a comparison with the set as it stands.
#[derive(Debug, Serialize)]
pub(crate) struct PointRow {
    pub key: String,
    pub value: String,
    #[serde(flatten)]
    pub row: ChangeRow,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub key2: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value2: Option<String>,
}

/// Where a score passes through even. A bound is empty if no value tried is surely on that side.
#[derive(Debug, Serialize)]
pub(crate) struct Crossing {
    pub metric: MetricKind,
    pub subject: String,
    pub key: String,
    pub value: f64,
    #[serde(flatten)]
    pub bounds: Bounds,
    /// The other key's setting, in a sweep of two.
    pub given: Option<String>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Results {
    pub sweep: Vec<PointRow>,
    pub crossings: Vec<Crossing>,
}

/// The versions of a set that a sweep or `rulings` plays, each with the changes that make it.
pub(super) struct Points(pub Vec<(Vec<Change>, Set)>);

impl Points {
    fn of_axes(lab: &Lab, axes: &[Axis]) -> Self {
        let mut points: Vec<Vec<Change>> = vec![Vec::new()];
        for axis in axes {
            points = axis
                .changes()
                .flat_map(|change| points.iter().map(move |point| [&point[..], std::slice::from_ref(&change)].concat()))
                .collect();
        }
        Self(points.into_iter().map(|changes| (changes.clone(), lab.set.with(&changes))).collect())
    }

    pub fn sets(&self) -> impl Iterator<Item = &Set> {
        self.0.iter().map(|(_, set)| set)
    }

    pub fn plan(&self, lab: &Lab, games: Option<u64>) -> Plan {
        let arms = Contrast::new(lab, &lab.schedule_with(self.sets()), lab.set, self.sets()).arms();
        Plan::exactly(games.unwrap_or(lab.usual_games_among(arms)).saturating_mul(arms as u64))
    }

    pub fn play<'a>(
        &self,
        lab: &Lab,
        schedule: &'a super::Schedule,
        games: Option<u64>,
        book: &mut Notebook,
    ) -> Result<Contrast<'a>, String> {
        let mut contrast = Contrast::new(lab, schedule, lab.set, self.sets());
        let games = games.unwrap_or(lab.usual_games_among(contrast.arms()));
        contrast.play(book, lab.job.seed, |_| 0..games)?;
        let unfinished = |point: &usize| {
            (0..schedule.matchups.len())
                .map(|matchup| contrast.sides(*point, matchup).after.classes.count(|class| class.ending.is_none()))
                .sum::<u64>()
        };
        (0..self.0.len())
            .max_by_key(unfinished)
            .into_iter()
            .for_each(|worst| contrast.watch_unfinished(worst, book, &self.flags(worst)));
        Ok(contrast)
    }

    pub fn name(&self, point: usize) -> String {
        self.0[point].0.iter().map(Change::to_string).collect::<Vec<_>>().join(" and ")
    }

    /// What `replay` needs to show a game of this point.
    pub fn flags(&self, point: usize) -> Vec<String> {
        self.0[point].0.iter().flat_map(|change| ["--with".into(), change.to_string()]).collect()
    }

    pub fn row(&self, point: usize, row: &ChangeRow) -> PointRow {
        let mut parts = self.0[point].0.iter().map(|change| (change.key.to_string(), change.value.text.clone()));
        let ((key, value), (key2, value2)) = (parts.next().unwrap_or_default(), parts.next().unzip());
        PointRow { key, value, row: row.clone(), key2, value2 }
    }
}

pub(super) fn plan(lab: &Lab, settings: &Settings, problems: &mut Problems) -> Plan {
    let (points, before) = (Points::of_axes(lab, &settings.axes), problems.errors());
    for (point, set) in points.sets().enumerate() {
        if let Some(fault) = fault(lab.kit, set) {
            problems
                .error(&Origin::file("--vary"), format!("with {}, {fault}", points.name(point)))
                .advise("try other values, or loosen the rule with --with");
        }
    }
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

fn crossings(lab: &Lab, axes: &[Axis], points: &Points, contrast: &Contrast, metrics: &[Metric]) -> Vec<Crossing> {
    let Ok(xs) = axes[0].values.iter().map(|value| value.parse()).collect::<Result<Vec<f64>, _>>() else {
        return Vec::new();
    };
    // There is nothing between three players and four.
    if points.sets().take(xs.len()).any(|set| lab.kit.seats(&set.options) != lab.kit.seats(&points.0[0].1.options)) {
        return Vec::new();
    }
    let (z, mut found) = (critical_z(metrics.len() * points.0.len()), Vec::new());
    for first in (0..points.0.len()).step_by(xs.len()).filter(|_| !contrast.schedule.has_partners) {
        for metric in metrics.iter().filter(|metric| metric.kind.is_score()) {
            let tilt = |(point, &x): (usize, &f64)| {
                let fair = 1.0 / lab.kit.seats(&points.0[point].1.options) as f64;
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

pub(super) fn answer(lab: &Lab, settings: &Settings, book: &mut Notebook) -> Result<Results, String> {
    let points = Points::of_axes(lab, &settings.axes);
    let schedule = lab.schedule_with(points.sets());
    let (metrics, contrast) = (Metric::every(lab, &schedule), points.play(lab, &schedule, settings.games, book)?);
    let rows = contrast.rows(&metrics, settings.tolerance);
    for (index, metric) in metrics.iter().enumerate().filter(|(_, metric)| !metric.is_echo(&schedule)) {
        let changed = (0..rows.len()).filter(|&point| rows[point][index].verdict == ChangeVerdict::Changed);
        if let Some(point) = changed.max_by(|&a, &b| rows[a][index].weight().total_cmp(&rows[b][index].weight())) {
            let finding = rows[point][index].finding(&format!("With {}, ", points.name(point)));
            book.findings.extend(
                finding
                    .map(|finding| finding.seen_in(contrast.example(point, metric)).with_flags(&points.flags(point))),
            );
        }
    }
    book.watch_seats(lab, points.sets());
    let crossings = crossings(lab, &settings.axes, &points, &contrast, &metrics);
    let is_news = |crossing: &&Crossing| {
        metrics.iter().any(|metric| metric.subject == crossing.subject && !metric.is_echo(&schedule))
    };
    book.findings.extend(crossings.iter().filter(is_news).map(crossing_finding));
    let sweep = rows
        .iter()
        .enumerate()
        .flat_map(|(point, rows)| rows.iter().map(move |row| (point, row)))
        .map(|(point, row)| points.row(point, row));
    Ok(Results { sweep: sweep.collect(), crossings })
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
