//! What a game's grammar is given, and what it returns.

use std::ops::Range;

use super::words::Token;

/// A fault in a cell, or a doubt about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TextError {
    pub span: Range<usize>,
    pub message: String,
    pub help: Option<String>,
}

impl TextError {
    pub fn new(span: Range<usize>, message: impl Into<String>) -> Self {
        Self { span, message: message.into(), help: None }
    }
}

pub(crate) type Meaning<T> = Result<Vec<T>, Vec<TextError>>;

/// A game's card language, for one cell.
pub(crate) trait Grammar {
    type Sentence: PartialEq;

    /// The words that may stand where a title does, and mean something, as `Claw:` does.
    fn labels(&self) -> &'static [&'static str] {
        &[]
    }

    /// The set's types, which are never a title or short for a card's name.
    fn types(&self) -> &[String] {
        &[]
    }

    /// Whether the words say when or whether the rest happens, and so are no title.
    fn is_keyword(&self, _words: &[Token]) -> bool {
        false
    }

    /// Whether the words are a keyword that is a whole rule.
    fn is_rule_keyword(&self, _words: &[Token]) -> bool {
        false
    }

    /// Whether the sentence has a keyword in it, which brackets after it may explain.
    fn has_keyword(&self, _sentence: &[Token]) -> bool {
        false
    }

    /// Whether a keyword's own meaning is the one that a reminder gives it.
    fn agrees(&self, keyword: &[Self::Sentence], reminder: &[Self::Sentence]) -> bool {
        keyword == reminder
    }

    /// Each ability has at least one word.
    fn parse(&self, abilities: &[Ability]) -> Meaning<Self::Sentence>;
}

/// The words under one title or label, or before the first.
pub(crate) struct Ability {
    /// One of the grammar's labels, and where it stands.
    pub label: Option<(&'static str, Range<usize>)>,
    pub tokens: Vec<Token>,
}
