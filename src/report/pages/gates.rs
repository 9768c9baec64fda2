//! The table of gates.

use super::words::{metric_label, units, word};
use crate::lab::GateRow;
use crate::report::document::Section;
use crate::report::table::{Cell, Table};

pub(super) fn gates(rows: &[GateRow]) -> Section {
    let table = Table::of(rows)
        .text("Figure", |row| metric_label(row.metric, &row.subject))
        .text("Bot", |row| &row.bot)
        .only_if(rows.iter().any(|row| row.bot != rows[0].bot))
        .cells("Found", |row| Cell::number(row.value, units(row.metric).0))
        .cells("95% interval", |row| Cell::range(row.bounds.around(row.value), units(row.metric).0))
        .text("Required", |row| row.required())
        .text("Gate", |row| word(row.outcome));
    Section::new(
        "Gates",
        "A gate passes when its whole interval is in the range, and fails when none of it is. The intervals are \
         widened for the number of gates.",
    )
    .showing(table)
}
