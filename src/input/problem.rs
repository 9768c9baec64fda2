//! Errors and warnings that point at the place in a file.

use std::ops::Range;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use serde::{Deserialize, Serialize};

use super::names::{counted, printable, suggestion};

/// More problems than this are counted but not shown.
const SHOWN: usize = 200;

/// Where a value was written. All origins are equal, because a value means the same wherever it stands.
#[derive(Clone, Debug, Default)]
pub(crate) struct Origin {
    /// A path, or a flag such as `--with`.
    pub file: Arc<str>,
    /// From 1, or 0 for the file as a whole.
    pub line: usize,
    /// Such as "cell D5 (health)".
    pub cell: Option<String>,
    /// The line or the cell, and the part of it to underline.
    pub excerpt: String,
    pub span: Range<usize>,
}

impl PartialEq for Origin {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Origin {
    pub fn file(file: impl Into<Arc<str>>) -> Self {
        Self { file: file.into(), ..Self::default() }
    }

    pub fn line(file: &Arc<str>, line: usize, excerpt: &str) -> Self {
        Self { file: file.clone(), line, cell: None, excerpt: excerpt.to_owned(), span: 0..excerpt.len() }
    }

    /// The same place, underlining `span` of `text`.
    pub fn within(&self, text: &str, span: Range<usize>) -> Self {
        Self { excerpt: text.to_owned(), span, ..self.clone() }
    }

    fn place(&self) -> String {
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
    pub fn new(text: impl Into<String>, origin: Origin) -> Self {
        Self { text: text.into(), origin }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Problem {
    is_error: bool,
    pub message: String,
    origin: Origin,
    help: Option<String>,
}

impl Problem {
    pub fn help(&mut self, help: impl Into<Option<String>>) {
        self.help = help.into();
    }

    pub fn advise(&mut self, help: &str) {
        self.help = Some(help.to_owned());
    }

    fn render(&self, renderer: &Renderer) -> String {
        let Origin { file, line, excerpt, span, .. } = &self.origin;
        let place = if file.is_empty() { String::new() } else { format!("{}: ", self.origin.place()) };
        let level = if self.is_error { Level::ERROR } else { Level::WARNING };
        let mut group = Group::with_title(level.primary_title(printable(&format!("{place}{}", self.message))));
        if !excerpt.is_empty() && excerpt.len() < 2_000 && excerpt.get(span.clone()).is_some() {
            let underline = AnnotationKind::Primary.span(span.clone());
            group = group.element(Snippet::source(excerpt).line_start((*line).max(1)).annotation(underline));
        }
        if let Some(help) = &self.help {
            group = group.element(Level::HELP.message(printable(help)));
        }
        renderer.render(&[group])
    }
}

/// Everything found so far, so that the user hears of all of it at once.
#[derive(Clone, Debug, Default)]
pub(crate) struct Problems(Vec<Problem>);

impl Problems {
    /// One error that belongs to no file.
    pub fn one(message: impl Into<String>, help: impl Into<Option<String>>) -> Self {
        let mut problems = Self::default();
        problems.error(&Origin::default(), message).help(help);
        problems
    }

    pub fn error(&mut self, origin: &Origin, message: impl Into<String>) -> &mut Problem {
        self.add(true, origin, message.into())
    }

    pub fn warn(&mut self, origin: &Origin, message: impl Into<String>) -> &mut Problem {
        self.add(false, origin, message.into())
    }

    /// An error about a name that is not among `known`, with the nearest that is.
    pub fn unknown<'a>(&mut self, origin: &Origin, what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) {
        let help = (self.0.len() < super::limits::SUGGESTIONS).then(|| suggestion(name, known)).flatten();
        let name: String = name.chars().take(super::limits::NAME_CHARACTERS).collect();
        self.error(origin, format!("there is no {what} `{name}`")).help(help);
    }

    fn add(&mut self, is_error: bool, origin: &Origin, message: String) -> &mut Problem {
        self.0.push_mut(Problem { is_error, message, origin: origin.clone(), help: None })
    }

    /// Leaves out what has been said already, as it may have been of the other side of a comparison.
    pub fn extend(&mut self, more: Self) {
        let identity = |problem: &Problem| (problem.origin.file.clone(), problem.origin.line, problem.message.clone());
        let known: std::collections::HashSet<_> = self.0.iter().map(identity).collect();
        self.0.extend(more.0.into_iter().filter(|problem| !known.contains(&identity(problem))));
    }

    pub fn errors(&self) -> usize {
        self.0.iter().filter(|problem| problem.is_error).count()
    }

    pub fn first_error(&self) -> Option<&Problem> {
        self.0.iter().find(|problem| problem.is_error)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Warnings first, so that the errors are what stays on screen.
    pub fn render(&self, colour: bool) -> String {
        let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
        let mut sorted: Vec<&Problem> = self.0.iter().collect();
        sorted.sort_by_key(|problem| (!problem.is_error, problem.origin.file.clone(), problem.origin.line));
        sorted.truncate(SHOWN);
        sorted.sort_by_key(|problem| problem.is_error);
        let mut parts: Vec<String> = sorted.iter().map(|problem| problem.render(&renderer)).collect();
        if self.0.len() > SHOWN {
            parts.push(format!("… and {} more", counted(self.0.len() - SHOWN, "problem")));
        }
        parts.join("\n")
    }
}
