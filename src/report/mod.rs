//! Turns an answer into what people and programs read: terminal text, CSV, JSON, Markdown and HTML.

mod chart;
mod data;
mod document;
mod html;
mod markdown;
mod pages;
pub(crate) mod replay;
mod table;
mod terminal;

pub(crate) use document::shell_word;
pub(crate) use table::{Cell, Table};
pub(crate) use terminal::{paragraph, table_text};

use crate::input::Files;
use crate::lab::Summary;

pub(crate) const SUMMARY: &str = "summary.json";
pub(crate) const MARKDOWN: &str = "summary.md";
pub(crate) const PAGE: &str = "report.html";

/// An answer in all its forms.
pub(crate) struct Report {
    pub files: Files,
    pub screen: String,
}

impl Report {
    /// `folder` is how the commands that the report suggests name it.
    pub fn new(summary: &Summary, folder: &str) -> Self {
        let document = pages::document(summary, folder);
        let mut files = data::files(summary);
        files.insert(MARKDOWN.into(), markdown::render(&document).into_bytes());
        files.insert(PAGE.into(), html::render(&document).into_bytes());
        Self { files, screen: terminal::render(&document) }
    }
}
