//! An answer in all its forms.

use super::file_names::{MARKDOWN, PAGE};
use super::{data, html, markdown, pages, terminal};
use crate::input::Files;
use crate::lab::Summary;

#[derive(Debug)]
pub(crate) struct Rendered {
    pub files: Files,
    pub screen: String,
}

impl Rendered {
    /// `folder` is how the commands that the report suggests name it.
    pub fn new(summary: &Summary, folder: &str) -> Self {
        let document = pages::document(summary, folder);
        let mut files = data::files(summary);
        files.insert(MARKDOWN.into(), markdown::render(&document).into_bytes());
        files.insert(PAGE.into(), html::render(&document).into_bytes());
        Self { files, screen: terminal::render(&document) }
    }
}
