//! Errors and warnings that point at the place in a file.

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::limits::{NAME_CHARACTERS, SUGGESTIONS};
use super::names::suggestion;

/// Where a value was written. All origins are equal, because a value means the same wherever it stands.
#[derive(Clone, Debug, Default)]
pub struct Origin {
    /// A path, or a flag such as `--with`.
    pub(crate) file: Arc<str>,
    /// From 1, or 0 for the file as a whole.
    pub(crate) line: usize,
    /// Such as "cell D5 (health)".
    pub(crate) cell: Option<String>,
    /// The line or the cell, and the part of it to underline.
    pub(crate) excerpt: String,
    pub(crate) span: Range<usize>,
}

impl PartialEq for Origin {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Origin {
    pub(crate) fn file(file: impl Into<Arc<str>>) -> Self {
        Self { file: file.into(), ..Self::default() }
    }

    pub(crate) fn line(file: &Arc<str>, line: usize, excerpt: &str) -> Self {
        Self { file: file.clone(), line, cell: None, excerpt: excerpt.to_owned(), span: 0..excerpt.len() }
    }

    /// The same place, underlining `span` of `text`.
    pub(crate) fn within(&self, text: &str, span: Range<usize>) -> Self {
        Self { excerpt: text.replace('\n', " "), span, ..self.clone() }
    }

    pub(super) fn place(&self) -> String {
        let line = if self.line > 0 { format!(":{}", self.line) } else { String::new() };
        let cell = self.cell.as_ref().map_or(String::new(), |cell| format!(", {cell}"));
        format!("{}{line}{cell}", self.file)
    }
}

/// A value and where it was written.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Located {
    pub text: String,
    #[serde(skip)]
    pub origin: Origin,
}

impl Located {
    pub(crate) fn new(text: impl Into<String>, origin: Origin) -> Self {
        Self { text: text.into(), origin }
    }
}

/// One error or warning.
#[derive(Clone, Debug)]
pub struct Problem {
    pub(super) is_error: bool,
    pub(super) is_unread_text: bool,
    subject: Option<String>,
    pub(crate) fault: String,
    pub(super) origin: Origin,
    pub(super) help: Option<String>,
}

impl Problem {
    pub(crate) fn help(&mut self, help: impl Into<Option<String>>) {
        self.help = help.into();
    }

    /// Says what would mend it.
    pub fn advise(&mut self, help: &str) {
        self.help = Some(help.to_owned());
    }

    /// Names the card or option at fault. Problems that differ only in this have one cause.
    pub fn about(&mut self, subject: &str) -> &mut Self {
        self.subject = Some(subject.to_owned());
        self
    }

    /// Marks an error that `--skip-unread` gets round.
    pub fn in_card_text(&mut self) -> &mut Self {
        self.is_unread_text = true;
        self
    }

    /// Whether it is more than a warning.
    pub fn is_error(&self) -> bool {
        self.is_error
    }

    /// What would mend it, if that is known.
    pub fn advice(&self) -> Option<&str> {
        self.help.as_deref()
    }

    /// The file, line and cell, as far as they are known.
    pub fn place(&self) -> String {
        self.origin.place()
    }

    /// What is wrong, and with what.
    pub fn message(&self) -> String {
        self.subject.as_ref().map_or_else(|| self.fault.clone(), |subject| format!("{subject}: {}", self.fault))
    }
}

/// Everything found so far, so that the user hears of all of it at once.
#[derive(Clone, Debug, Default)]
pub struct Problems(pub(super) Vec<Problem>);

impl Problems {
    /// One error that belongs to no file.
    pub(crate) fn one(message: impl Into<String>, help: impl Into<Option<String>>) -> Self {
        let mut problems = Self::default();
        problems.error(&Origin::default(), message).help(help);
        problems
    }

    /// Adds an error.
    pub fn error(&mut self, origin: &Origin, message: impl Into<String>) -> &mut Problem {
        self.add(true, origin, message.into())
    }

    /// Adds a warning.
    pub fn warn(&mut self, origin: &Origin, message: impl Into<String>) -> &mut Problem {
        self.add(false, origin, message.into())
    }

    /// An error about a name that is not among `known`, with the nearest that is.
    pub(crate) fn unknown<'a>(
        &mut self,
        origin: &Origin,
        what: &str,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) {
        let help = (self.0.len() < SUGGESTIONS).then(|| suggestion(name, known)).flatten();
        let name: String = name.chars().take(NAME_CHARACTERS).collect();
        self.error(origin, format!("there is no {what} `{name}`")).help(help);
    }

    fn add(&mut self, is_error: bool, origin: &Origin, message: String) -> &mut Problem {
        self.0.push_mut(Problem {
            is_error,
            is_unread_text: false,
            subject: None,
            fault: message,
            origin: origin.clone(),
            help: None,
        })
    }

    /// Leaves out what has been said already, as it may have been of the other side of a comparison.
    pub(crate) fn extend(&mut self, more: Self) {
        let identity = |problem: &Problem| (problem.origin.file.clone(), problem.origin.line, problem.message());
        let known: std::collections::HashSet<_> = self.0.iter().map(identity).collect();
        self.0.extend(more.0.into_iter().filter(|problem| !known.contains(&identity(problem))));
    }

    /// How many are errors.
    pub fn errors(&self) -> usize {
        self.0.iter().filter(|problem| problem.is_error).count()
    }

    pub(crate) fn first_error(&self) -> Option<&Problem> {
        self.0.iter().find(|problem| problem.is_error)
    }

    /// In the order in which they were found.
    pub fn iter(&self) -> impl Iterator<Item = &Problem> {
        self.0.iter()
    }

    /// Whether there is neither an error nor a warning.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Takes over all of `more`, as it is.
    pub(crate) fn append(&mut self, mut more: Self) {
        self.0.append(&mut more.0);
    }

    /// The errors about card text that is not understood.
    pub(crate) fn unread_text(&self) -> impl Iterator<Item = &Problem> {
        self.0.iter().filter(|problem| problem.is_unread_text)
    }
}

/// One error that belongs to no file, with `help` unless that is empty.
pub(crate) fn refusal(message: impl Into<String>, help: &str) -> Problems {
    Problems::one(message, (!help.is_empty()).then(|| help.into()))
}
