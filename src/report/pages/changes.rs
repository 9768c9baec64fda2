//! The reports of `compare`, `sweep` and `rulings`.

use super::gates::gates;
use super::words::{distinct, metric_label, units, word};
use crate::lab::compare::CompareResults;
use crate::lab::rulings::RulingsResults;
use crate::lab::sweep::SweepResults;
use crate::lab::{ChangeRow, ChangeVerdict, MetricKind, PointRow, Summary, percent, thousands};
use crate::report::chart::Chart;
use crate::report::document::Section;
use crate::report::table::{Builder, Cell, Table, Unit};
use crate::stats::Estimate;

const VERDICTS: &str = "`changed` means that the whole interval is beyond the tolerance, and `same` that it is all within \
                        it. The intervals are of the change, widened for the number of figures tested.";
/// A sweep draws no more charts than this. Its table has every figure.
const MOST_CHARTS: usize = 36;
const BRIEF_FIGURES: usize = 8;

fn before_and_after<T>(table: Builder<T>, row: impl Fn(&T) -> &ChangeRow) -> Builder<T> {
    let level = |item: &T, number| Cell::number(number, units(row(item).metric).0);
    table
        .text("Figure", |item| metric_label(row(item).metric, &row(item).subject))
        .cells("Before", |item| level(item, row(item).before))
        .cells("After", |item| level(item, row(item).after))
        .cells("Change", |item| Cell::number(row(item).change, units(row(item).metric).1))
        .cells("95% interval", |item| Cell::range(row(item).bounds.around(row(item).change), units(row(item).metric).1))
        .text("Verdict", |item| word(row(item).verdict))
}

fn savings(summary: &Summary, results: &CompareResults) -> Option<String> {
    if !results.paired {
        return Some("The old side is a stored report, so the games are not paired.".into());
    }
    let (fixed, saved) = results.fixed_unpaired_games.zip(results.games_saved)?;
    let start = format!(
        "A fixed, unpaired test would need about {} games to say as much, and this took {}",
        thousands(fixed),
        thousands(summary.games)
    );
    Some(match u64::try_from(saved) {
        Ok(saved) => format!(
            "{start}: pairing and early stopping saved {} ({}).",
            thousands(saved),
            percent(saved as f64 / fixed as f64)
        ),
        Err(_) => format!("{start}: nothing was saved."),
    })
}

pub(super) fn compare(summary: &Summary, results: &CompareResults) -> Vec<Section> {
    let inputs = Table::of(&results.differences)
        .text("What", |row| &row.key)
        .text("Before", |row| &row.before)
        .text("After", |row| &row.after);
    let is_quiet = |row: &ChangeRow| row.metric == MetricKind::MatchupScore && row.verdict == ChangeVerdict::Same;
    let mut rows: Vec<&ChangeRow> = results.compare.iter().collect();
    rows.sort_by_key(|row| (row.metric == MetricKind::MatchupScore, is_quiet(row)));
    let shown = rows.iter().filter(|row| !is_quiet(row)).count();
    let figures = before_and_after(Table::of(rows), |row| row).brief_rows(shown.clamp(16, 60));
    let same =
        results.differences.is_empty().then(|| "Nothing: the two sides have the same rules, cards and decks.".into());
    vec![
        Section::new("What differs", "").saying(same).showing(inputs.brief_rows(20)),
        Section::new("Before and after", VERDICTS).showing(figures),
        gates(&results.gates),
        Section::new("Games", "").saying(savings(summary, results)),
    ]
}

fn level(row: &ChangeRow) -> Option<Estimate> {
    Some(Estimate { value: row.after?, low: row.after_low?, high: row.after_high? })
}

fn setting(row: &PointRow) -> String {
    let second = row.key2.as_ref().zip(row.value2.as_ref()).map(|(key, value)| format!(", {key}={value}"));
    format!("{}={}{}", row.key, row.value, second.unwrap_or_default())
}

fn every_point(title: &str, rows: &[PointRow]) -> Section {
    let table = before_and_after(Table::of(rows).text("With", |row| setting(row)), |point| &point.row);
    Section::new(title, VERDICTS).showing(table).page_only()
}

/// One figure over both keys.
fn heat_map(title: String, rows: &[&PointRow], even: Option<f64>) -> Section {
    let (first, before) = (rows[0], rows[0].row.before.unwrap_or(0.0));
    let centre = even.unwrap_or(before);
    let farthest =
        rows.iter().filter_map(|point| point.row.after).map(|after| (after - centre).abs()).fold(0.05, f64::max);
    let corner = format!("{} ↓  {} →", first.key, first.key2.as_deref().unwrap_or_default());
    let mut table = Table::of(distinct(rows.iter().map(|point| &point.value))).text(&corner, |value| *value);
    for column in distinct(rows.iter().map(|point| &point.value2)) {
        table = table.cells(column.as_deref().unwrap_or_default(), |&value| {
            let point = rows.iter().find(|point| point.value == *value && point.value2 == *column);
            Cell::heated(point.and_then(|point| level(&point.row)), units(first.row.metric).0, centre, farthest)
        });
    }
    let guide = if even.is_some() {
        "Blue is above even and orange below."
    } else {
        "Blue is above the set as it stands and orange below."
    };
    Section::new(title, guide).showing(table)
}

pub(super) fn sweep(summary: &Summary, results: &SweepResults) -> Vec<Section> {
    let rows = &results.sweep;
    let mut figures = distinct(rows.iter().map(|point| (point.row.metric, point.row.subject.as_str())));
    figures.sort_by_key(|(metric, _)| *metric == MetricKind::MatchupScore);
    figures.truncate(MOST_CHARTS);
    let points_of = |(metric, subject): (MetricKind, &str)| -> Vec<&PointRow> {
        rows.iter().filter(|point| point.row.metric == metric && point.row.subject == subject).collect()
    };
    let has_one_even = !summary.cooperative && summary.findings.iter().all(|finding| finding.kind != "players");
    let even = |metric: MetricKind| (metric.is_score() && has_one_even).then(|| 1.0 / summary.players as f64);
    let mut sections = Vec::new();
    if rows.iter().any(|point| point.key2.is_some()) {
        for (place, &(metric, subject)) in figures.iter().enumerate() {
            let map = heat_map(metric.describe(subject), &points_of((metric, subject)), even(metric));
            sections.push(map.page_only_if(place >= BRIEF_FIGURES || metric == MetricKind::MatchupScore));
        }
    } else if let Some(first) = rows.first() {
        let curve = |&(metric, subject): &(MetricKind, &str)| {
            let points: Vec<_> = points_of((metric, subject))
                .into_iter()
                .filter_map(|point| Some((point.value.as_str(), level(&point.row)?)))
                .collect();
            Chart::curve(metric.describe(subject), &first.key, &points, units(metric).0, even(metric))
        };
        let cell_at = |points: &[&PointRow], value: &String| {
            let Some(PointRow { row, .. }) = points.iter().find(|point| point.value == *value) else {
                return Cell::default();
            };
            let cell = Cell::heated(level(row), units(row.metric).0, even(row.metric).unwrap_or(0.0), 0.25);
            Cell { heat: even(row.metric).and(cell.heat), ..cell }
        };
        let mut table = Table::of(distinct(rows.iter().map(|point| &point.value))).text(&first.key, |value| *value);
        for &(metric, subject) in figures
            .iter()
            .filter(|(metric, _)| *metric != MetricKind::MatchupScore && !metric.is_feel())
            .take(BRIEF_FIGURES)
        {
            let points = points_of((metric, subject));
            table = table.cells(&metric_label(metric, subject), |&value| cell_at(&points, value));
        }
        let guide = "The band, and the small figures in the table, are 95% intervals. The dashed line is even.";
        let mut feel = Table::of(distinct(rows.iter().filter(|it| it.row.metric.is_feel()).map(|it| &it.value)))
            .text(&first.key, |value| *value);
        for &(metric, subject) in figures.iter().filter(|(metric, _)| metric.is_feel()) {
            let points = points_of((metric, subject));
            feel = feel.cells(&metric_label(metric, subject), |&value| cell_at(&points, value));
        }
        sections.push(Section::new("At each value", guide).charting(figures.iter().filter_map(curve)).showing(table));
        sections.push(Section::new("The feel at each value", "").showing(feel));
    }
    sections.push(every_point("Against the set as it stands", rows));
    sections
}

pub(super) fn rulings(results: &RulingsResults) -> Vec<Section> {
    let table = Table::of(&results.ranking)
        .text("Ruling", |row| &row.key)
        .text("Read as", |row| &row.value)
        .text("Moves most", |row| metric_label(row.metric, &row.subject))
        .estimate("Points", Unit::Points, 0.0, |row| row.bounds.around(row.change))
        .text("Verdict", |row| word(row.verdict));
    let guide =
        "Each other reading of the rulebook, with the score that it moves most. Close the gaps at the top first.";
    vec![
        Section::new("Readings, by how far they move the balance", guide).showing(table),
        every_point("Every figure", &results.rulings),
    ]
}
