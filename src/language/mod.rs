//! What every game's card text shares: its words, its decoration, and how a card speaks of itself.
//!
//! [`read`] strips a cell down to its abilities, and hands those to a game's grammar. This module uses only `input`.

mod asides;
mod own_name;
mod titles;
mod words;

use std::ops::Range;

pub(crate) use self::titles::Ability;
pub(crate) use self::words::{Token, span_of};
use crate::input::{Card, Located, Problems};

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

    /// Each ability has at least one word.
    fn parse(&self, abilities: &[Ability]) -> Meaning<Self::Sentence>;
}

/// The sentences of `text`, and a warning for each piece of decoration that may have been meant as a rule.
pub(crate) fn read<G: Grammar>(text: &str, card: &Card, grammar: &G) -> (Meaning<G::Sentence>, Vec<TextError>) {
    let mut furthest: Option<(Meaning<G::Sentence>, Vec<TextError>)> = None;
    let progress = |meaning: &Meaning<G::Sentence>| {
        meaning.as_ref().err().and_then(|errors| errors.first()).map(|error| error.span.start)
    };
    for tokens in own_name::readings(words::tokenize(text), card, grammar.types()) {
        let (meaning, doubts) =
            asides::read_around(&tokens, |tokens| grammar.parse(&titles::abilities(tokens, grammar)?));
        if meaning.is_ok() {
            return (meaning, doubts);
        }
        if furthest.as_ref().is_none_or(|(best, _)| progress(&meaning) >= progress(best)) {
            furthest = Some((meaning, doubts));
        }
    }
    furthest.unwrap_or((Ok(Vec::new()), Vec::new()))
}

/// Reads one cell of a card. `None` if it is not understood, which is then among the `problems`.
pub(crate) fn read_cell<G: Grammar>(
    cell: &Located,
    card: &Card,
    grammar: &G,
    problems: &mut Problems,
) -> Option<Vec<G::Sentence>> {
    let (meaning, doubts) = read(&cell.text, card, grammar);
    for TextError { span, message, help } in doubts.into_iter().filter(|_| meaning.is_ok()) {
        problems.warn(&cell.origin.within(&cell.text, span), message).about(&card.name).help(help);
    }
    meaning.map_err(|errors| errors.into_iter().for_each(|error| refuse(cell, card, error, problems))).ok()
}

pub(crate) fn refuse(
    cell: &Located,
    card: &Card,
    TextError { span, message, help }: TextError,
    problems: &mut Problems,
) {
    problems.error(&cell.origin.within(&cell.text, span), message).about(&card.name).in_card_text().help(help);
}
