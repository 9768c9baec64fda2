//! Lays out charts, for the page to draw as SVG.

use super::table::Unit;
use crate::stats::Estimate;

const LEFT: f64 = 58.0;
const RIGHT: f64 = 425.0;
const TOP: f64 = 12.0;
const BOTTOM: f64 = 205.0;
const MOST_BARS: usize = 60;

/// A place along an axis, and what is written there.
pub(super) type Tick = (f64, String);

#[derive(Default)]
pub(super) struct Chart {
    pub title: String,
    pub x_title: String,
    pub x_ticks: Vec<Tick>,
    pub y_ticks: Vec<Tick>,
    pub marks: Vec<Mark>,
    /// The height of "even".
    pub reference: Option<f64>,
}

/// One path, with what the pointer shows over it.
pub(super) struct Mark {
    pub class: &'static str,
    pub path: String,
    pub tip: String,
}

/// Round numbers that span `least..=most`.
fn round_steps(least: f64, most: f64) -> Vec<f64> {
    let span = (most - least).max(0.005);
    let sizes = (-3..12).flat_map(|power| [1.0, 2.0, 5.0].map(|size| size * 10f64.powi(power)));
    let step = sizes.into_iter().find(|step| span / step <= 5.0).unwrap_or(span);
    let first = (least / step).floor() as i64;
    (first..=((most / step).ceil() as i64).max(first + 1)).map(|count| count as f64 * step).collect()
}

/// Maps numbers from `least` to `most` onto the plot's height.
fn y_axis(least: f64, most: f64, unit: Unit) -> (impl Fn(f64) -> f64, Vec<Tick>) {
    let steps = round_steps(least, most);
    let (low, high) = (steps[0], steps[steps.len() - 1]);
    let height = move |number: f64| BOTTOM - (BOTTOM - TOP) * (number - low) / (high - low);
    (height, steps.iter().map(|&step| (height(step), unit.show(step).replace(".0%", "%"))).collect())
}

impl Chart {
    /// The share of games at each length.
    pub fn histogram(title: String, x_title: &str, counts: &[u64]) -> Option<Self> {
        let total = Some(counts.iter().sum::<u64>()).filter(|&total| total > 0)? as f64;
        let (first, last) = (counts.iter().position(|&count| count > 0)?, counts.iter().rposition(|&count| count > 0)?);
        let width = (last - first + 1).div_ceil(MOST_BARS);
        let shares: Vec<f64> =
            counts[first..=last].chunks(width).map(|bin| bin.iter().sum::<u64>() as f64 / total).collect();
        let (height, y_ticks) = y_axis(0.0, shares.iter().copied().fold(0.0, f64::max), Unit::Percent);
        let pitch = (RIGHT - LEFT) / shares.len() as f64;
        let bar = |(bin, &share): (usize, &f64)| {
            let (x, start) = (LEFT + pitch * (bin as f64 + 0.08), first + bin * width);
            let lengths = if width == 1 { start.to_string() } else { format!("{start} to {}", start + width - 1) };
            Mark {
                class: "bar",
                path: format!("M{x:.1} {BOTTOM}V{:.1}h{:.1}V{BOTTOM}z", height(share), pitch * 0.84),
                tip: format!("{lengths}: {}", Unit::Percent.show(share)),
            }
        };
        let is_whole_and_inside = |step: &f64| step.fract() == 0.0 && (first as f64..=last as f64).contains(step);
        let tick = |step: f64| (LEFT + pitch * (step - first as f64 + 0.5) / width as f64, step.to_string());
        let x_ticks =
            round_steps(first as f64, last as f64).into_iter().filter(is_whole_and_inside).map(tick).collect();
        let marks = shares.iter().enumerate().map(bar).collect();
        Some(Self { title, x_title: x_title.into(), x_ticks, y_ticks, marks, reference: None })
    }

    /// A line in the band of its intervals. Labels that are all numbers are placed to scale.
    pub fn curve(
        title: String,
        x_title: &str,
        points: &[(&str, Estimate)],
        unit: Unit,
        even: Option<f64>,
    ) -> Option<Self> {
        let numbers: Option<Vec<f64>> =
            points.iter().map(|(label, _)| label.parse::<i64>().ok().map(|n| n as f64)).collect();
        let places = numbers.unwrap_or_else(|| (0..points.len()).map(|place| place as f64).collect());
        let mut placed: Vec<(f64, &(&str, Estimate))> = places.into_iter().zip(points).collect();
        placed.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (first, last) = (placed.first()?.0, placed.last()?.0);
        placed
            .iter_mut()
            .for_each(|(x, _)| *x = LEFT + 14.0 + (RIGHT - LEFT - 28.0) * (*x - first) / (last - first).max(1.0));

        let ends = || points.iter().flat_map(|(_, found)| [found.low, found.high]).chain(even);
        let (height, y_ticks) = y_axis(ends().fold(f64::MAX, f64::min), ends().fold(f64::MIN, f64::max), unit);
        let trace = |part: fn(&Estimate) -> f64| -> Vec<String> {
            placed.iter().map(|(x, (_, found))| format!("{x:.1} {:.1}", height(part(found)))).collect()
        };
        let outline: Vec<String> =
            trace(|found| found.high).into_iter().chain(trace(|found| found.low).into_iter().rev()).collect();
        let mut marks = vec![
            Mark { class: "band", path: format!("M{}z", outline.join("L")), tip: String::new() },
            Mark { class: "line", path: format!("M{}", trace(|found| found.value).join("L")), tip: String::new() },
        ];
        let mut x_ticks: Vec<Tick> = Vec::new();
        for &(x, (label, found)) in &placed {
            let [value, low, high] = [found.value, found.low, found.high].map(|number| unit.show(number));
            let path = format!("M{x:.1} {:.1}h0", height(found.value));
            marks.push(Mark { class: "dot", path, tip: format!("{label}: {value} ({low} to {high})") });
            if x_ticks.last().is_none_or(|(before, _)| x - before > 30.0) {
                x_ticks.push((x, (*label).into()));
            }
        }
        Some(Self { title, x_title: x_title.into(), x_ticks, y_ticks, marks, reference: even.map(height) })
    }
}
