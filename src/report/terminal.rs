//! A report as plain text. The findings come last, where the eye is when a command ends.

use comfy_table::{CellAlignment, presets};

use super::document::{BRIEF_FINDINGS, Document, FULL_HEADLINES};
use super::file_names::PAGE;
use super::table::{Cell, Table};
use crate::input::names::printable;

const WIDTH: usize = 100;

pub(crate) fn table_text(table: &Table) -> String {
    let (columns, rows) = table.brief();
    let text = |cell: &Cell| match cell.detail.as_str() {
        "" => printable(&cell.text),
        detail => format!("{}\n{}", printable(&cell.text), printable(detail)),
    };
    let mut grid = comfy_table::Table::new();
    grid.load_style(presets::NOTHING).set_header(columns.iter().map(|column| printable(&column.heading)));
    grid.add_rows(rows.map(|row| row.into_iter().map(text)));
    for (drawn, column) in grid.column_iter_mut().zip(&columns) {
        drawn.set_padding((2, 0));
        drawn.set_cell_alignment(if column.is_numeric { CellAlignment::Right } else { CellAlignment::Left });
    }
    grid.trim_fmt() + "\n" + &table.left_out().map(|note| format!("  {note}\n")).unwrap_or_default()
}

/// Breaks the text between words, and indents the later lines as far as `lead` reaches.
pub(crate) fn paragraph(lead: &str, text: &str) -> String {
    let indent = " ".repeat(lead.len());
    let options = textwrap::Options::new(WIDTH)
        .initial_indent(lead)
        .subsequent_indent(&indent)
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(&printable(text), options) + "\n"
}

pub(super) fn render(document: &Document) -> String {
    let mut text = document.notice.as_ref().map_or(String::new(), |notice| paragraph("", notice) + "\n");
    text += &format!("{}\n{}", printable(&document.title), paragraph("", &document.subtitle));
    for section in document.brief_sections() {
        text += &format!("\n{}\n", printable(&section.title));
        text.extend(section.lines.iter().map(|line| paragraph("  ", line)));
        text.extend(section.table.iter().map(table_text));
    }
    text += if document.headlines.is_empty() { "\nFindings\n" } else { "\nHeadlines\n" };
    text.extend(
        document
            .notice
            .as_ref()
            .map(|_| paragraph("  ", "Some cards played without their text, as is said at the top.")),
    );
    text.extend(document.findings_note().map(|note| paragraph("  ", note)));
    if document.is_partial {
        text += &paragraph("  ", Document::PARTIAL);
    }
    text + &if document.headlines.is_empty() { findings(document) } else { headlines(document) }
}

fn headlines(document: &Document) -> String {
    let mut text: String = document.cautions.iter().map(|caution| paragraph("  ", caution)).collect();
    for (number, headline) in (1..).zip(&document.headlines) {
        text += &paragraph(&format!("{number:3}. "), &headline.text);
        if number <= FULL_HEADLINES {
            text += &paragraph("       Why:   ", &headline.why);
            text += &format!("       Next:  {}\n", printable(&headline.next));
            text.extend(headline.examples.iter().map(|it| format!("       Watch: {}\n", printable(&it.command))));
        }
    }
    text + &paragraph("  ", &document.where_the_rest_is())
}

fn findings(document: &Document) -> String {
    let mut text = String::new();
    for (number, finding) in (1..).zip(&document.findings).take(BRIEF_FINDINGS) {
        text += &paragraph(&format!("{number:3}. "), &finding.text);
        text.extend(finding.examples.iter().map(|example| format!("       {}\n", printable(&example.command))));
    }
    if document.findings.len() > BRIEF_FINDINGS {
        text += &format!("     … and {} more in {PAGE}\n", document.findings.len() - BRIEF_FINDINGS);
    }
    text
}
