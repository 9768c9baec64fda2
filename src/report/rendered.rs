//! An answer in all its forms.

use super::backdrop::Backdrop;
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
    pub fn new(summary: &Summary, backdrop: &Backdrop) -> Self {
        let mut files = data::files(summary);
        let document = pages::document(summary, backdrop);
        files.insert(MARKDOWN.into(), markdown::render(&document).into_bytes());
        files.insert(PAGE.into(), html::render(&document).into_bytes());
        Self { files, screen: terminal::render(&document) }
    }
}
