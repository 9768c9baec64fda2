//! Writes CSV in which text stays text.

const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

/// Puts an apostrophe before text that a spreadsheet would run as a formula.
pub(crate) fn spreadsheet_text(text: &str) -> String {
    let is_formula = text.trim_start_matches([' ', '\'']).starts_with(FORMULA_STARTS) && text.parse::<i64>().is_err();
    if is_formula { format!("'{text}") } else { text.into() }
}

/// Undoes [`spreadsheet_text`].
pub(crate) fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| spreadsheet_text(rest) == cell).unwrap_or(cell)
}

pub(crate) fn csv_bytes(rows: impl IntoIterator<Item = Vec<String>>) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    rows.into_iter().for_each(|row| writer.write_record(row).expect("writing to memory cannot fail"));
    writer.into_inner().expect("writing to memory cannot fail")
}
