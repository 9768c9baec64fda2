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
    pub fn new(summary: &mut Summary, backdrop: &Backdrop) -> Self {
        // The document is gone before the data is written, since both can be large.
        let (texts, screen) = {
            let document = pages::document(summary, backdrop);
            ([(MARKDOWN, markdown::render(&document)), (PAGE, html::render(&document))], terminal::render(&document))
        };
        let mut files = data::files(summary);
        files.extend(texts.map(|(name, text)| (name.into(), text.into_bytes())));
        Self { files, screen }
    }
}
