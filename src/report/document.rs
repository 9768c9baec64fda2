//! What a report says, apart from the form that it is shown in.

use super::chart::Chart;
use super::file_names::PAGE;
use super::table::Table;
use crate::input::names::counted;

/// More findings than this would push the first of them off a screen.
pub(super) const BRIEF_FINDINGS: usize = 12;

/// The terminal gives only so many headlines in full.
pub(super) const FULL_HEADLINES: usize = 3;

pub(super) struct Document {
    pub title: String,
    pub subtitle: String,
    /// What the reader must know before any result.
    pub notice: Option<String>,
    pub is_partial: bool,
    /// Whether the findings' intervals are wider than those of the tables.
    pub has_wider_findings: bool,
    /// Where there are any, the terminal shows them in place of the findings.
    pub headlines: Vec<Remark>,
    /// The findings that are no fault of the set, and that the headlines must not hide, such as a failed gate.
    pub cautions: Vec<String>,
    pub findings: Vec<Remark>,
    pub sections: Vec<Section>,
    /// Every card of the set, as JSON.
    pub cards: String,
    pub decks: Vec<DeckList>,
}

#[derive(Default)]
pub(super) struct Remark {
    pub text: String,
    /// Of a headline.
    pub why: String,
    pub next: String,
    pub examples: Vec<Example>,
}

/// A game that shows a finding.
pub(super) struct Example {
    pub command: String,
    /// Its page in the report's folder, if it has one.
    pub address: Option<String>,
    pub label: String,
}

pub(super) struct DeckList {
    pub name: String,
    /// By kind of card, each card with its copies.
    pub kinds: Vec<(String, Vec<(String, usize)>)>,
    pub size: usize,
}

#[derive(Default)]
pub(super) struct Section {
    pub title: String,
    /// Results in sentences.
    pub lines: Vec<String>,
    /// How to read it. Only the page has room for this.
    pub guide: &'static str,
    pub charts: Vec<Chart>,
    pub table: Option<Table>,
    pub is_for_page_only: bool,
}

impl Section {
    pub fn new(title: impl Into<String>, guide: &'static str) -> Self {
        Self { title: title.into(), guide, ..Self::default() }
    }

    pub fn saying(mut self, lines: impl IntoIterator<Item = String>) -> Self {
        self.lines.extend(lines);
        self
    }

    pub fn charting(mut self, charts: impl IntoIterator<Item = Chart>) -> Self {
        self.charts.extend(charts);
        self
    }

    pub fn showing(self, table: impl Into<Table>) -> Self {
        Self { table: Some(table.into()).filter(|table| !table.rows.is_empty()), ..self }
    }

    pub fn page_only_if(self, is_for_page_only: bool) -> Self {
        Self { is_for_page_only, ..self }
    }

    pub fn page_only(self) -> Self {
        self.page_only_if(true)
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty() && self.charts.is_empty() && self.table.is_none()
    }
}

impl Document {
    pub const PARTIAL: &'static str = "Partial report: the command was interrupted before all its games were played.";

    pub fn findings_note(&self) -> Option<&'static str> {
        self.has_wider_findings
            .then_some("These intervals allow for the many things tested, so they are wider than the tables'.")
    }

    /// What the terminal and Markdown say below the headlines.
    pub fn where_the_rest_is(&self) -> String {
        let findings = counted(self.findings.len(), "finding");
        format!("{PAGE} has the why, the next step and a game for each, and below them {findings}.")
    }

    /// The sections for the terminal and Markdown.
    pub fn brief_sections(&self) -> impl Iterator<Item = &Section> {
        self.sections.iter().filter(|section| !section.is_for_page_only)
    }
}
