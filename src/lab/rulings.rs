//! `rulings`: which readings of the rulebook matter?

use serde::{Deserialize, Serialize};

use super::metric::Metric;
use super::sweep::{PointRow, Points};
use super::{Bounds, ChangeRow, ChangeVerdict, Lab, MetricKind, Notebook, Plan, fault};
use crate::input::{Change, Key, Located, Origin};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Settings {
    pub games: Option<u64>,
    pub tolerance: f64,
    /// Rulings that later editions of the options brought in are not tried.
    #[serde(default)]
    pub edition: u32,
}

/// A reading, and the score of a deck or of the first player that it moves most.
#[derive(Debug, Serialize)]
pub(crate) struct RankRow {
    pub key: String,
    pub value: String,
    pub metric: MetricKind,
    pub subject: String,
    pub change: Option<f64>,
    #[serde(flatten)]
    pub bounds: Bounds,
    /// `same` only if no deck and neither seat moves.
    pub verdict: ChangeVerdict,
}

#[derive(Debug, Serialize)]
pub(crate) struct Results {
    /// The reading that moves the balance most is first, in both lists.
    pub ranking: Vec<RankRow>,
    pub rulings: Vec<PointRow>,
}

/// Every other reading that the set allows, and a warning for each that it does not.
fn readings(lab: &Lab, settings: &Settings) -> (Points, Vec<String>) {
    let (mut points, mut warnings) = (Vec::new(), Vec::new());
    for option in lab.set.schema.options.iter().filter(|option| option.since <= settings.edition) {
        for &reading in option.readings.iter().filter(|reading| **reading != lab.set.options.text(option.name)) {
            let changes =
                vec![Change { key: Key::Option(option.name.into()), value: Located::new(reading, Origin::default()) }];
            let set = lab.set.with(&changes);
            match fault(lab.kit, &set) {
                Some(fault) => warnings.push(format!("{} was not tried, because {fault}.", changes[0])),
                None => points.push((changes, set)),
            }
        }
    }
    (Points(points), warnings)
}

pub(super) fn plan(lab: &Lab, settings: &Settings) -> Plan {
    readings(lab, settings).0.plan(lab, settings.games)
}

fn is_balance(row: &ChangeRow) -> bool {
    matches!(row.metric, MetricKind::DeckScore | MetricKind::FirstPlayer)
}

pub(super) fn answer(lab: &Lab, settings: &Settings, book: &mut Notebook) -> Result<Results, String> {
    let ((points, warnings), schedule) = (readings(lab, settings), lab.schedule());
    book.warnings.extend(warnings);
    let (metrics, contrast) = (Metric::every(lab, &schedule), points.play(lab, &schedule, settings.games, book)?);
    let rows = contrast.rows(&metrics, settings.tolerance);
    let most = |point: usize, test: &dyn Fn(&ChangeRow) -> bool| {
        let rows = &rows[point];
        // From the end, so that the first of two equal changes is taken.
        (0..rows.len())
            .rev()
            .filter(|&index| test(&rows[index]))
            .max_by(|&a, &b| (rows[a].weight() as f32).total_cmp(&(rows[b].weight() as f32)))
    };
    let mut order: Vec<(usize, &ChangeRow)> =
        (0..rows.len()).filter_map(|point| Some((point, &rows[point][most(point, &is_balance)?]))).collect();
    order.sort_by(|a, b| b.1.weight().total_cmp(&a.1.weight()));

    let mut results = Results { ranking: Vec::new(), rulings: Vec::new() };
    for (point, top) in order {
        let any = |verdict: ChangeVerdict| rows[point].iter().any(|row| is_balance(row) && row.verdict == verdict);
        let verdict = [ChangeVerdict::Changed, ChangeVerdict::Unclear]
            .into_iter()
            .find(|&verdict| any(verdict))
            .unwrap_or(ChangeVerdict::Same);
        let PointRow { key, value, row, .. } = points.row(point, top);
        results.ranking.push(RankRow {
            key,
            value,
            metric: row.metric,
            subject: row.subject,
            change: row.change,
            bounds: row.bounds,
            verdict,
        });
        results.rulings.extend(rows[point].iter().map(|row| points.row(point, row)));
        if let Some(index) = most(point, &|row| row.verdict == ChangeVerdict::Changed) {
            let finding = rows[point][index].finding(&format!("With {}, ", points.name(point)));
            let finding =
                finding.map(|finding| super::Finding { kind: "ruling", subject: points.name(point), ..finding });
            book.findings.extend(finding.map(|finding| {
                finding.seen_in(contrast.example(point, &metrics[index])).with_flags(&points.flags(point))
            }));
        }
    }
    Ok(results)
}
