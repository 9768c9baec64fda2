//! xlsx and ods workbooks.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};

use calamine::{Data, Reader, SheetType, Sheets, Xlsx};

use super::grid::{Grid, Row, UNCOMPUTED, beyond_limits};
use super::names::{and_list, key};
use super::{Origin, Problems, limits};

/// Text by row and column, both from 0.
type Cells = BTreeMap<(usize, usize), String>;

pub(super) fn read(
    bytes: &[u8],
    origin: &Origin,
    tab: Option<&str>,
    is_heading: &dyn Fn(&str) -> bool,
    problems: &mut Problems,
) -> Option<Grid> {
    let tabs = check_unpacked_size(bytes).and_then(|()| read_tabs(bytes, origin, tab));
    let mut tabs = tabs.map_err(|message| problems.error(origin, message)).ok()?;
    let names = |tabs: &[Grid]| tabs.iter().filter_map(|grid| grid.tab.clone()).collect::<Vec<_>>();
    if let Some(tab) = tab {
        let found = tabs.iter().position(|grid| grid.tab.as_deref().map(key) == Some(key(tab)));
        if found.is_none() {
            problems.unknown(origin, "tab", tab, names(&tabs).iter().map(String::as_str));
        }
        return Some(tabs.swap_remove(found?));
    }
    let most = tabs.iter().map(|grid| grid.heading_row(is_heading).1).max().unwrap_or(0);
    tabs.retain(|grid| grid.heading_row(is_heading).1 >= most.min(3));
    if tabs.len() > 1 && most > 0 {
        let message = format!("more than one tab looks like the cards: {}", and_list(&names(&tabs)));
        problems.error(origin, message).advise("name the right one in rules.toml, as `tab = \"Cards\"`");
        return None;
    }
    Some(tabs.into_iter().next().unwrap_or_else(|| Grid { file: origin.file.clone(), ..Grid::default() }))
}

fn damaged(error: impl std::fmt::Display) -> String {
    format!("cannot read this as an xlsx or ods workbook: {error}")
}

/// Unpacks to nowhere, because the sizes that an archive declares may be false.
fn check_unpacked_size(bytes: &[u8]) -> Result<(), String> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut left = limits::UNPACKED_BYTES;
    for index in 0..archive.len() {
        let mut part = archive.by_index(index).map_err(damaged)?.take(left);
        left -= std::io::copy(&mut part, &mut std::io::sink()).map_err(damaged)?;
        if left == 0 {
            return Err(format!("the workbook unpacks to more than the limit of {} MB", limits::UNPACKED_BYTES >> 20));
        }
    }
    Ok(())
}

/// Every tab. If one is `wanted`, the others are left empty.
fn read_tabs(bytes: &[u8], origin: &Origin, wanted: Option<&str>) -> Result<Vec<Grid>, String> {
    let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(damaged)?;
    let tabs = workbook.sheets_metadata().iter().filter(|tab| tab.typ == SheetType::WorkSheet);
    let names: Vec<String> = tabs.map(|tab| tab.name.clone()).collect();
    let read_tab = |name: String| {
        let cells = match &mut workbook {
            _ if wanted.is_some_and(|wanted| key(wanted) != key(&name)) => Cells::new(),
            Sheets::Xlsx(xlsx) => xlsx_cells(xlsx, &name)?,
            other => {
                let range = other.worksheet_range(&name).map_err(damaged)?;
                let (top, left) = range.start().unwrap_or_default();
                let mut cells = Cells::new();
                for (row, column, value) in range.used_cells() {
                    put(&mut cells, (top as usize + row, left as usize + column), value)?;
                }
                cells
            }
        };
        Ok(Grid { file: origin.file.clone(), tab: Some(name), rows: rows(cells)? })
    };
    names.into_iter().map(read_tab).collect()
}

/// Reads cell by cell, so that one stray cell far away does not allocate all the space between.
fn xlsx_cells(workbook: &mut Xlsx<Cursor<&[u8]>>, tab: &str) -> Result<Cells, String> {
    let mut cells = Cells::new();
    let mut reader = workbook.worksheet_cells_reader(tab).map_err(damaged)?;
    while let Some(cell) = reader.next_cell_with_formula().map_err(damaged)? {
        let value = match Data::from(cell.value) {
            Data::Empty if cell.formula.is_some() => Data::String(UNCOMPUTED.into()),
            value => value,
        };
        put(&mut cells, (cell.pos.0 as usize, cell.pos.1 as usize), &value)?;
    }
    drop(reader);
    // A cell merged down a column speaks for each of its rows.
    for region in workbook.merge_cells_by_sheet_name(tab).map_err(damaged)? {
        let (top, column) = (region.start.0 as usize, region.start.1 as usize);
        if let Some(text) = cells.get(&(top, column)).cloned().filter(|_| region.end.1 == region.start.1) {
            for row in top + 1..=region.end.0 as usize {
                put(&mut cells, (row, column), &Data::String(text.clone()))?;
            }
        }
    }
    Ok(cells)
}

fn put(cells: &mut Cells, (row, column): (usize, usize), value: &Data) -> Result<(), String> {
    let text = match value {
        // A date's serial number must not pass for the number that the spreadsheet turned into a date.
        Data::DateTime(_) | Data::DateTimeIso(_) | Data::DurationIso(_) => format!("a date ({value})"),
        other => other.to_string(),
    };
    if !text.trim().is_empty() {
        beyond_limits(row + 1, column, &text).map_or(Ok(()), Err)?;
        cells.insert((row, column), text);
    }
    Ok(())
}

fn rows(cells: Cells) -> Result<Vec<Row>, String> {
    let (mut rows, mut total) = (Vec::<Row>::new(), 0);
    for ((row, column), text) in cells {
        if rows.last().is_none_or(|last| last.number != row + 1) {
            rows.push(Row { number: row + 1, line: row + 1, cells: Vec::new() });
        }
        if let Some(Row { cells, .. }) = rows.last_mut() {
            total += column + 1 - cells.len();
            cells.resize(column, String::new());
            cells.push(text);
        }
        if total > limits::CELLS {
            return Err(format!("the sheet is larger than the limit of {} cells", limits::CELLS));
        }
    }
    Ok(rows)
}
