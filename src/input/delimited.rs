//! CSV and its relatives.

use super::csv_text::unguarded;
use super::grid::{Grid, HeadingLikeness, Row, beyond_limits};
use super::limits::COLUMNS;
use super::problem::{Origin, Problems};

const SEPARATORS: [u8; 4] = *b",;\t|";

pub(super) fn read(text: &str, origin: &Origin, likeness: HeadingLikeness, problems: &mut Problems) -> Option<Grid> {
    let grid = |rows| Grid { file: origin.file.clone(), rows, ..Grid::default() };
    // The right separator is the one that reveals the most headings.
    let headings = |&separator: &u8| grid(rows(text, separator).take(50).collect()).heading_row(likeness).1;
    let separator = SEPARATORS.into_iter().rev().max_by_key(headings)?;
    let text = without_padding(text, separator).map_err(|line| {
        let place = Origin::line(&origin.file, line, text.split('\n').nth(line - 1).unwrap_or(""));
        problems.error(&place, "a quote that opens on this line is never closed").advise("close it, or remove it");
    });
    let mut kept = Vec::new();
    for row in rows(&text.ok()?, separator) {
        let mut filled = row.cells.iter().enumerate();
        if let Some(message) = filled.find_map(|(column, cell)| beyond_limits(row.number, column, cell)) {
            problems.error(&Origin { line: row.line, ..origin.clone() }, message);
            return None;
        }
        kept.push(row);
    }
    Some(grid(kept))
}

fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let reader =
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let mut breaks_in_cells = 0;
    reader.into_records().map_while(Result::ok).filter_map(move |record| {
        // The reader's position is before the blank lines that it skipped.
        let position = record.position()?;
        let blank = text.as_bytes()[position.byte() as usize..].iter().take_while(|&&byte| byte == b'\n').count();
        let line = position.line() as usize + blank;
        let number = line - breaks_in_cells;
        breaks_in_cells += record.as_slice().matches('\n').count();
        let filled = (0..record.len()).rev().find(|&column| !record[column].trim().is_empty())?;
        let cells = record.iter().take((filled + 1).min(COLUMNS + 1)).map(|cell| unguarded(cell).into()).collect();
        Some(Row { number, line, cells, width: record.len() })
    })
}

/// The text without spaces before a cell, which would hide its opening quote. The error is the line of a quote that
/// never closes, where the CSV reader would swallow the following rows in silence.
fn without_padding(text: &str, separator: u8) -> Result<String, usize> {
    let ends_cell = |character: char| character == char::from(separator) || character == '\n';
    let (mut kept, mut line, mut opened, mut at_start) = (String::with_capacity(text.len()), 1, None, true);
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        match (character, opened) {
            (' ', None) if at_start => continue,
            ('"', None) if at_start => opened = Some(line),
            ('"', Some(_)) if characters.next_if_eq(&'"').is_some() => kept.push('"'),
            ('"', Some(first)) => {
                if first < line && characters.peek().is_some_and(|&next| !ends_cell(next) && next != ' ') {
                    return Err(first);
                }
                opened = None;
            }
            _ => {}
        }
        line += usize::from(character == '\n');
        at_start = opened.is_none() && ends_cell(character);
        kept.push(character);
    }
    opened.map_or(Ok(kept), Err)
}
