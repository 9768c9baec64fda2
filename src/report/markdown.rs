//! A report for a pull request.

use super::document::{BRIEF_FINDINGS, Document};
use super::file_names::PAGE;
use super::table::{Cell, Table};
use crate::input::names::printable;

fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for character in printable(text).chars() {
        match character {
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '&' => escaped += "&amp;",
            '\\' | '|' | '*' | '_' | '[' | ']' | '`' | '#' | '~' | '$' | '@' => escaped.extend(['\\', character]),
            _ => escaped.push(character),
        }
    }
    escaped
}

fn table_lines(table: &Table) -> String {
    let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
    let text = |cell: &Cell| match cell.detail.as_str() {
        "" => escape(&cell.text),
        detail => escape(&format!("{} ({detail})", cell.text)),
    };
    let (columns, rows) = table.brief();
    let mut lines = line(columns.iter().map(|column| escape(&column.heading)).collect());
    lines += &line(columns.iter().map(|column| if column.is_numeric { "---:" } else { "---" }.into()).collect());
    lines.extend(rows.map(|row| line(row.into_iter().map(text).collect())));
    lines + &table.left_out().map(|note| format!("\n{note}\n")).unwrap_or_default()
}

pub(super) fn render(document: &Document) -> String {
    let mut text = format!("## {}\n\n{}\n\n", escape(&document.title), escape(&document.subtitle));
    text.extend(document.notice.iter().map(|notice| format!("**{}**\n\n", escape(notice))));
    if document.is_partial {
        text += &format!("**{}**\n\n", Document::PARTIAL);
    }
    if document.headlines.is_empty() {
        text.extend(
            document.findings.iter().take(BRIEF_FINDINGS).map(|finding| format!("- {}\n", escape(&finding.text))),
        );
        if document.findings.len() > BRIEF_FINDINGS {
            text += &format!("- … and {} more in {PAGE}\n", document.findings.len() - BRIEF_FINDINGS);
        }
    } else {
        text.extend(document.cautions.iter().map(|caution| format!("- **{}**\n", escape(caution))));
        text.extend(document.headlines.iter().map(|it| format!("- {} {}\n", escape(&it.text), escape(&it.why))));
        text += &format!("\n{}\n", document.where_the_rest_is());
    }
    for section in document.brief_sections() {
        text += &format!("\n### {}\n", escape(&section.title));
        text.extend(section.lines.iter().map(|line| format!("\n{}\n", escape(line))));
        text.extend(section.table.iter().map(|table| format!("\n{}", table_lines(table))));
    }
    text
}
