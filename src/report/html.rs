//! A report as one page that needs no network.

use askama::Template;

use super::document::{BRIEF_FINDINGS, Document};
use super::table::Whisker;

/// A table with more rows than this gets a search box.
const SEARCHABLE: usize = 8;

#[derive(Template)]
#[template(path = "report.html", whitespace = "minimize")]
struct Page<'a> {
    document: &'a Document,
    open_findings: usize,
    searchable: usize,
}

/// The class for a side of even. Blue and orange stay apart for colour-blind readers.
fn side(offset: f64) -> &'static str {
    if offset < 0.0 { "below" } else { "above" }
}

impl Whisker {
    fn class(&self) -> &'static str {
        let is_clear = self.place.is_outside(self.reference, self.reference);
        if is_clear { side(self.place.value - self.reference) } else { "level" }
    }
}

/// With no `<` in it, nothing in the data can end its script element.
pub(super) fn script_data(data: &serde_json::Value) -> String {
    data.to_string().replace('<', "\\u003c")
}

pub(super) fn render(document: &Document) -> String {
    let open_findings = if document.headlines.is_empty() { BRIEF_FINDINGS } else { 0 };
    Page { document, open_findings, searchable: SEARCHABLE }.to_string() + "\n"
}
