//! xlsx, xlsm and ods workbooks.

use std::collections::BTreeMap;
use std::io::{BufReader, Cursor, Read};

use calamine::{Data, Reader, SheetType, SheetVisible, Sheets, Xlsx};
use zip::ZipArchive;

use super::grid::{Grid, Row, UNCOMPUTED, beyond_limits};
use super::limits;
use super::names::key;
use super::problem::{Origin, Problems};
use super::xml::{Element, each_element};

/// Text by row and column, both from 0.
type Cells = BTreeMap<(usize, usize), String>;

/// A cell that is merged with those under it.
struct Merge {
    top: usize,
    bottom: usize,
    column: usize,
}

/// Every tab, or the one that is `wanted`.
pub(super) fn read(bytes: &[u8], origin: &Origin, wanted: Option<&str>, problems: &mut Problems) -> Option<Vec<Grid>> {
    let tabs = check_unpacked_size(bytes).and_then(|()| read_tabs(bytes, origin, wanted));
    let mut tabs = tabs.map_err(|message| problems.error(origin, message)).ok()?;
    let Some(wanted) = wanted else { return Some(tabs) };
    let found = tabs.iter().position(|grid| grid.tab.as_deref().map(key) == Some(key(wanted)));
    if found.is_none() {
        problems.unknown(origin, "tab", wanted, tabs.iter().filter_map(|grid| grid.tab.as_deref()));
    }
    Some(vec![tabs.swap_remove(found?)])
}

fn damaged(error: impl std::fmt::Display) -> String {
    format!("cannot read this as an xlsx or ods workbook: {error}")
}

/// Unpacks to nowhere, because the sizes that an archive declares may be false.
fn check_unpacked_size(bytes: &[u8]) -> Result<(), String> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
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
    let (mut ods_merges, awaits_calculation) = (ods_merges(bytes)?, awaits_calculation(bytes)?);
    let mut grids = Vec::new();
    for tab in workbook.sheets_metadata().to_vec().into_iter().filter(|tab| tab.typ == SheetType::WorkSheet) {
        let (mut cells, merges) = match &mut workbook {
            _ if wanted.is_some_and(|wanted| key(wanted) != key(&tab.name)) => Default::default(),
            Sheets::Xlsx(xlsx) => (xlsx_cells(xlsx, &tab.name, awaits_calculation)?, xlsx_merges(xlsx, &tab.name)?),
            other => (any_cells(other, &tab.name)?, ods_merges.remove(&tab.name).unwrap_or_default()),
        };
        // A cell merged down a column speaks for each of its rows.
        for Merge { top, bottom, column } in merges {
            let Some(text) = cells.get(&(top, column)).cloned().map(Data::String) else { continue };
            (top + 1..=bottom).try_for_each(|row| put(&mut cells, (row, column), &text))?;
        }
        let is_hidden = tab.visible != SheetVisible::Visible;
        grids.push(Grid { file: origin.file.clone(), tab: Some(tab.name), is_hidden, rows: rows(cells)? });
    }
    Ok(grids)
}

fn any_cells(workbook: &mut Sheets<Cursor<&[u8]>>, tab: &str) -> Result<Cells, String> {
    let range = workbook.worksheet_range(tab).map_err(damaged)?;
    let ((top, left), mut cells) = (range.start().unwrap_or_default(), Cells::new());
    for (row, column, value) in range.used_cells() {
        put(&mut cells, (top as usize + row, left as usize + column), value)?;
    }
    Ok(cells)
}

/// Reads cell by cell, so that one stray cell far away does not allocate all the space between.
fn xlsx_cells(workbook: &mut Xlsx<Cursor<&[u8]>>, tab: &str, awaits_calculation: bool) -> Result<Cells, String> {
    let mut cells = Cells::new();
    let mut reader = workbook.worksheet_cells_reader(tab).map_err(damaged)?;
    while let Some(cell) = reader.next_cell_with_formula().map_err(damaged)? {
        let value = Data::from(cell.value);
        let is_no_result = value == Data::Empty || (awaits_calculation && (value == 0.0 || value == "0"));
        let value = if cell.formula.is_some() && is_no_result { Data::String(UNCOMPUTED.into()) } else { value };
        put(&mut cells, (cell.pos.0 as usize, cell.pos.1 as usize), &value)?;
    }
    Ok(cells)
}

fn xlsx_merges(workbook: &mut Xlsx<Cursor<&[u8]>>, tab: &str) -> Result<Vec<Merge>, String> {
    let regions = workbook.merge_cells_by_sheet_name(tab).map_err(damaged)?;
    let in_one_column = regions.into_iter().filter(|region| region.start.1 == region.end.1);
    Ok(in_one_column
        .map(|region| Merge {
            top: region.start.0 as usize,
            bottom: region.end.0 as usize,
            column: region.start.1 as usize,
        })
        .collect())
}

/// Visits the elements of one file in the workbook, if it has that file. It is for what calamine does not tell.
fn each_element_in(bytes: &[u8], part: &str, mut visit: impl FnMut(Element)) -> Result<(), String> {
    match ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?.by_name(part) {
        Ok(part) => each_element(BufReader::new(part), |element, _| visit(element)).map_err(damaged),
        Err(_) => Ok(()),
    }
}

/// Programs that write formulas but cannot work them out store 0 for each, and ask for a calculation on opening.
fn awaits_calculation(bytes: &[u8]) -> Result<bool, String> {
    let mut asks = false;
    each_element_in(bytes, "xl/workbook.xml", |element| {
        asks |= element.is("calcPr") && element.is_true("fullCalcOnLoad")
    })?;
    Ok(asks)
}

/// By tab.
fn ods_merges(bytes: &[u8]) -> Result<BTreeMap<String, Vec<Merge>>, String> {
    let mut merges = BTreeMap::<String, Vec<Merge>>::new();
    let (mut tab, mut row, mut next_row, mut column) = (String::new(), 0, 0, 0);
    each_element_in(bytes, "content.xml", |element| {
        let count = |name: &str| {
            element.attribute(name).and_then(|count| count.parse::<u32>().ok()).map_or(1, |count| count.max(1) as usize)
        };
        if element.is("table") {
            (tab, next_row) = (element.attribute("name").unwrap_or_default(), 0);
        } else if element.is("table-row") {
            (row, next_row, column) = (next_row, next_row + count("number-rows-repeated"), 0);
        } else if element.is("table-cell") || element.is("covered-table-cell") {
            let bottom = row + count("number-rows-spanned") - 1;
            if bottom > row && count("number-columns-spanned") == 1 {
                merges.entry(tab.clone()).or_default().push(Merge { top: row, bottom, column });
            }
            column += count("number-columns-repeated");
        }
    })?;
    Ok(merges)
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
            rows.push(Row { number: row + 1, line: row + 1, ..Row::default() });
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
