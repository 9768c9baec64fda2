//! A sheet as rows of text, whichever format it came in.

use std::sync::Arc;

use super::limits;
use super::problem::Origin;

/// Stands for a formula whose result the workbook does not hold.
pub(super) const UNCOMPUTED: &str = "#FORMULA!";

#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    /// The row's number in a spreadsheet program.
    pub number: usize,
    /// Its first line in a text file, which is later if earlier cells hold line breaks.
    pub line: usize,
    /// As far as the last filled one.
    pub cells: Vec<String>,
    /// How many cells its line in a text file has, empty ones included.
    pub width: usize,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.trim())
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Grid {
    pub file: Arc<str>,
    /// The tab of a workbook.
    pub tab: Option<String>,
    pub is_hidden: bool,
    /// Without the empty ones.
    pub rows: Vec<Row>,
}

impl Grid {
    pub fn origin(&self, row: &Row, column: usize, heading: &str) -> Origin {
        let tab = self.tab.as_ref().map_or(String::new(), |tab| format!("{tab}!"));
        let heading = if heading.is_empty() { String::new() } else { format!(" ({heading})") };
        let cell = Some(format!("cell {tab}{}{}{heading}", letters(column), row.number));
        Origin { cell, ..Origin::line(&self.file, row.line, &row.cell(column).replace('\n', " ")) }
    }

    /// The first row that looks most like headings, and its score.
    pub fn heading_row(&self, likeness: HeadingLikeness) -> (usize, usize) {
        let score =
            |row: &Row| row.cells.iter().filter(|cell| cell.len() < 200).map(|cell| likeness(cell)).sum::<usize>();
        let scores = self.rows.iter().take(50).map(score).enumerate();
        scores.min_by_key(|&(index, score)| (std::cmp::Reverse(score), index)).unwrap_or((0, 0))
    }
}

/// How much a cell looks like a heading: 0 for not at all.
pub(super) type HeadingLikeness<'a> = &'a dyn Fn(&str) -> usize;

/// `A` for 0, `AA` for 26.
pub(super) fn letters(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    if column < 26 { last.into() } else { format!("{}{last}", letters(column / 26 - 1)) }
}

/// Why a cell at this place and of this length is beyond the limits, if it is.
pub(super) fn beyond_limits(row: usize, column: usize, text: &str) -> Option<String> {
    if row > limits::ROWS {
        Some(format!("the sheet is longer than the limit of {} rows", limits::ROWS))
    } else if column >= limits::COLUMNS {
        Some(format!("the sheet is wider than the limit of {} columns", limits::COLUMNS))
    } else if text.len() > limits::CELL_CHARACTERS && text.chars().count() > limits::CELL_CHARACTERS {
        let place = format!("{}{row}", letters(column));
        Some(format!("cell {place} is longer than the limit of {} characters", limits::CELL_CHARACTERS))
    } else {
        None
    }
}
