//! Tables of formatted cells, built a column at a time.

use super::file_names::PAGE;
use crate::lab::{decimal, percent, points, signed, thousands};
use crate::stats::Estimate;

/// How a column writes its numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Unit {
    Percent,
    /// A difference between percentages.
    Points,
    Decimals(usize),
    Signed(usize),
}

impl Unit {
    pub fn show(self, number: f64) -> String {
        match self {
            Self::Percent => percent(number),
            Self::Points => points(number),
            Self::Decimals(decimals) => decimal(number, decimals),
            Self::Signed(decimals) => signed(number, decimals),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Cell {
    pub text: String,
    /// A second, smaller line.
    pub detail: String,
    pub sort: Option<f64>,
    /// From -1 for far below even to 1 for far above.
    pub heat: Option<f64>,
    pub whisker: Option<Whisker>,
}

/// An interval and the line that it is judged against, in hundredths of the column's width.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Whisker {
    pub place: Estimate,
    pub reference: f64,
}

impl Cell {
    pub fn text(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    pub fn number(number: Option<f64>, unit: Unit) -> Self {
        Self { sort: number, ..Self::text(number.map_or("–".into(), |number| unit.show(number))) }
    }

    pub fn range(estimate: Option<Estimate>, unit: Unit) -> Self {
        let text =
            estimate.map_or("–".into(), |found| format!("{} to {}", unit.show(found.low), unit.show(found.high)));
        Self { sort: estimate.map(|found| found.low), ..Self::text(text) }
    }

    /// A cell of a heat map, at full colour `reach` away from `even`.
    pub fn heated(estimate: Option<Estimate>, unit: Unit, even: f64, reach: f64) -> Self {
        let end = |number: f64| unit.show(number).replace('%', "");
        Self {
            detail: estimate.map(|found| format!("{}–{}", end(found.low), end(found.high))).unwrap_or_default(),
            heat: estimate.map(|found| ((found.value - even) / reach).clamp(-1.0, 1.0)),
            ..Self::number(estimate.map(|found| found.value), unit)
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Column {
    pub heading: String,
    pub is_numeric: bool,
    pub is_for_page_only: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Table {
    pub columns: Vec<Column>,
    pub rows: Vec<Vec<Cell>>,
    /// How many rows the terminal and Markdown show.
    pub brief_rows: usize,
    pub is_heat_map: bool,
}

impl Table {
    pub fn of<T>(items: impl IntoIterator<Item = T>) -> Builder<T> {
        let items: Vec<T> = items.into_iter().collect();
        let rows = vec![Vec::new(); items.len()];
        Builder { items, table: Self { columns: Vec::new(), rows, brief_rows: 60, is_heat_map: false } }
    }

    /// The columns and rows that the terminal and Markdown show.
    pub fn brief(&self) -> (Vec<&Column>, impl Iterator<Item = Vec<&Cell>>) {
        let shown = |(_, column): &(&Cell, &Column)| !column.is_for_page_only;
        let rows = self.rows.iter().take(self.brief_rows);
        (
            self.columns.iter().filter(|column| !column.is_for_page_only).collect(),
            rows.map(move |row| row.iter().zip(&self.columns).filter(shown).map(|(cell, _)| cell).collect()),
        )
    }

    pub fn left_out(&self) -> Option<String> {
        let more = self.rows.len().checked_sub(self.brief_rows).filter(|&more| more > 0)?;
        Some(format!("… and {} more in {}", thousands(more as u64), PAGE))
    }
}

pub(crate) struct Builder<T> {
    items: Vec<T>,
    table: Table,
}

impl<T> From<Builder<T>> for Table {
    fn from(builder: Builder<T>) -> Self {
        builder.table
    }
}

impl<T> Builder<T> {
    pub fn cells(mut self, heading: &str, cell: impl Fn(&T) -> Cell) -> Self {
        let cells: Vec<Cell> = self.items.iter().map(cell).collect();
        let is_numeric = cells.iter().any(|cell| cell.sort.is_some());
        self.table.is_heat_map |= cells.iter().any(|cell| cell.heat.is_some());
        self.table.columns.push(Column { heading: heading.into(), is_numeric, is_for_page_only: false });
        self.table.rows.iter_mut().zip(cells).for_each(|(row, cell)| row.push(cell));
        self
    }

    pub fn text<S: Into<String>>(self, heading: &str, text: impl Fn(&T) -> S) -> Self {
        self.cells(heading, |item| Cell::text(text(item)))
    }

    pub fn count(self, heading: &str, count: impl Fn(&T) -> u64) -> Self {
        self.cells(heading, |item| Cell { sort: Some(count(item) as f64), ..Cell::text(thousands(count(item))) })
    }

    pub fn number<N: Into<Option<f64>>>(self, heading: &str, unit: Unit, number: impl Fn(&T) -> N) -> Self {
        self.cells(heading, |item| Cell::number(number(item).into(), unit))
    }

    /// Three columns: the value, its interval, and on the page a picture of both beside `reference`.
    pub fn estimate(
        self,
        heading: &str,
        unit: Unit,
        reference: f64,
        estimate: impl Fn(&T) -> Option<Estimate>,
    ) -> Self {
        let ends = self.items.iter().filter_map(&estimate).flat_map(|found| [found.low, found.high]);
        let [least, most] = ends.fold([reference; 2], |[least, most], end| [least.min(end), most.max(end)]);
        let across = |number: f64| 4.0 + 92.0 * (number - least) / (most - least).max(1e-9);
        let whisker = |found: Estimate| Whisker {
            place: Estimate { value: across(found.value), low: across(found.low), high: across(found.high) },
            reference: across(reference),
        };
        self.number(heading, unit, |item| estimate(item).map(|found| found.value))
            .cells("95% interval", |item| Cell::range(estimate(item), unit))
            .cells("", |item| Cell { whisker: estimate(item).map(whisker), ..Cell::default() })
            .page_only()
    }

    /// Keeps the last column off the terminal.
    pub fn page_only(mut self) -> Self {
        self.table.columns.last_mut().into_iter().for_each(|column| column.is_for_page_only = true);
        self
    }

    /// Drops the last column unless it has something to say.
    pub fn only_if(mut self, is_wanted: bool) -> Self {
        if !is_wanted {
            self.table.columns.pop();
            self.table.rows.iter_mut().for_each(|row| drop(row.pop()));
        }
        self
    }

    pub fn brief_rows(mut self, rows: usize) -> Self {
        self.table.brief_rows = rows;
        self
    }
}
