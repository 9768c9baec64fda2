//! An answer in all its forms.

use super::file_names::{MARKDOWN, PAGE};
use super::suggested_commands::CommandNames;
use super::{data, html, markdown, pages, terminal};
use crate::input::Files;
use crate::lab::Summary;

#[derive(Debug)]
pub(crate) struct Rendered {
    pub files: Files,
    pub screen: String,
}

impl Rendered {
    pub fn new(summary: &Summary, names: CommandNames) -> Self {
        let mut files = data::files(summary);
        let document = pages::document(summary, names);
        files.insert(MARKDOWN.into(), markdown::render(&document).into_bytes());
        files.insert(PAGE.into(), html::render(&document).into_bytes());
        Self { files, screen: terminal::render(&document) }
    }
}
