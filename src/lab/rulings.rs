//! `rulings`: which readings of the rulebook matter?

use serde::{Deserialize, Serialize};

use super::shared::{
    Bounds, ChangeRow, ChangeVerdict, Effort, Finding, JobContext, Lab, Metric, MetricKind, Plan, PointRow, Points,
};
use crate::input::{Change, Key, Located, Origin};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct RulingsSettings {
    pub games: Option<u64>,
    pub tolerance: f64,
    /// Rulings that later editions of the options brought in are not tried.
    #[serde(default)]
    pub edition: u32,
}

/// A reading, and the score of a deck or of the first player that it moves most.
#[derive(Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/reports.md explains each column")]
pub struct RankRow {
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

/// What [`App::rulings`](crate::App::rulings) finds.
#[derive(Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/reports.md explains each column")]
pub struct RulingsResults {
    /// The reading that moves the balance most is first, in both lists.
    pub ranking: Vec<RankRow>,
    pub rulings: Vec<PointRow>,
}

/// Every other reading that the set allows, and a warning for each that it does not.
fn readings(lab: &Lab, settings: &RulingsSettings) -> (Points, Vec<String>) {
    let (mut points, mut warnings) = (Vec::new(), Vec::new());
    for option in lab.set.facts().schema.options {
        for &reading in option
            .readings_in(settings.edition)
            .iter()
            .filter(|reading| **reading != lab.set.source().options.text(option.name))
        {
            let changes =
                vec![Change { key: Key::Option(option.name.into()), value: Located::new(reading, Origin::default()) }];
            match lab.set.changed(&changes) {
                Err(fault) => warnings.push(format!("{} was not tried, because {fault}.", changes[0])),
                Ok(set) => points.push((changes, set)),
            }
        }
    }
    (Points(points), warnings)
}

pub(super) fn plan(lab: &Lab, settings: &RulingsSettings) -> Plan {
    readings(lab, settings).0.plan(lab, settings.games)
}

fn is_balance(row: &ChangeRow) -> bool {
    matches!(row.metric, MetricKind::DeckScore | MetricKind::FirstPlayer)
}

/// The place of the greatest change among the rows that pass `test`. Of two that are equal it is the first.
fn greatest(rows: &[ChangeRow], test: impl Fn(&ChangeRow) -> bool) -> Option<usize> {
    let weight = |index: &usize| rows[*index].weight() as f32;
    (0..rows.len()).rev().filter(|&index| test(&rows[index])).max_by(|a, b| weight(a).total_cmp(&weight(b)))
}

/// A reading leaves the balance the same only if no deck and neither seat moves.
fn overall_verdict(rows: &[ChangeRow]) -> ChangeVerdict {
    let has = |verdict: &ChangeVerdict| rows.iter().any(|row| is_balance(row) && row.verdict == *verdict);
    [ChangeVerdict::Changed, ChangeVerdict::Unclear].into_iter().find(has).unwrap_or(ChangeVerdict::Same)
}

pub(super) fn answer(
    lab: &Lab,
    settings: &RulingsSettings,
    context: &mut JobContext,
) -> Result<RulingsResults, String> {
    let ((points, warnings), schedule) = (readings(lab, settings), lab.schedule());
    context.warnings.extend(warnings);
    let (metrics, contrast) =
        (Metric::every(lab, &schedule), points.play(lab, &schedule, settings.games, Effort::None, context)?);
    let by_point = contrast.rows(&metrics, settings.tolerance);
    let mut order: Vec<(usize, &ChangeRow)> = Vec::new();
    for (point, rows) in by_point.iter().enumerate() {
        order.extend(greatest(rows, is_balance).map(|top| (point, &rows[top])));
    }
    order.sort_by(|a, b| b.1.weight().total_cmp(&a.1.weight()));

    let mut results = RulingsResults { ranking: Vec::new(), rulings: Vec::new() };
    for (point, top) in order {
        let (rows, name) = (&by_point[point], points.name(point));
        let PointRow { key, value, row: ChangeRow { metric, subject, change, bounds, .. }, .. } =
            points.row(point, top);
        results.ranking.push(RankRow { key, value, metric, subject, change, bounds, verdict: overall_verdict(rows) });
        results.rulings.extend(rows.iter().map(|row| points.row(point, row)));
        if let Some(index) = greatest(rows, |row| row.verdict == ChangeVerdict::Changed)
            && let Some(finding) = rows[index].finding(&format!("With {name}, "))
        {
            let finding = Finding { kind: "ruling", subject: name, ..finding };
            context
                .findings
                .push(finding.seen_in(contrast.example(point, &metrics[index])).in_version(points.version(point)));
        }
    }
    Ok(results)
}
