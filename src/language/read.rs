//! Strips a cell down to its abilities, and hands those to a game's grammar.

use super::grammar::{Grammar, Meaning, TextError};
use super::words::Token;
use super::{asides, own_name, reminders, titles, words};
use crate::input::{Card, Located, Problems};

/// The sentences of `text`, and a warning for each piece of decoration that may have been meant as a rule.
pub(crate) fn read<G: Grammar>(text: &str, card: &Card, grammar: &G) -> (Meaning<G::Sentence>, Vec<TextError>) {
    let mut furthest: Option<(Meaning<G::Sentence>, Vec<TextError>)> = None;
    let progress = |meaning: &Meaning<G::Sentence>| {
        meaning.as_ref().err().and_then(|errors| errors.first()).map(|error| error.span.start)
    };
    for tokens in own_name::readings(words::tokenize(text), card, grammar.types()) {
        let parse = |tokens: &[Token]| grammar.parse(&titles::abilities(tokens, grammar)?);
        let (tokens, about_reminders) = reminders::settle(tokens, grammar, parse);
        let (tokens, about_names) = titles::with_names_as_titles(tokens, grammar);
        let (meaning, about_asides) = asides::read_around(&tokens, parse);
        let doubts = [about_reminders, about_names, about_asides].concat();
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
