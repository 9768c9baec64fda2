//! The brackets after a keyword, which say what it means.

use super::asides::closing_bracket;
use super::grammar::{Grammar, Meaning, TextError};
use super::titles::is_title;
use super::words::{Token, span_of};

/// Past this many, brackets are left to be taken as any other aside.
const MOST_READ: usize = 8;
/// A keyword that nothing defines has at most so many words, with its number.
const LONGEST_KEYWORD: usize = 3;

/// Where the sentence that ends before `open` starts, and where it ends.
fn sentence_before(tokens: &[Token], open: usize) -> (usize, usize) {
    let end = open - usize::from(open > 0 && tokens[open - 1].is_stop());
    let starts_one =
        |&index: &usize| tokens[index].starts_line || tokens[index - 1].is_stop() || tokens[index - 1].word == ")";
    ((1..end).rfind(starts_one).unwrap_or(0), end)
}

/// Drops the reminder of a known keyword. A reminder that is a rule takes the place of a keyword that is unknown, or
/// that it contradicts, since it says what the designer means.
pub(super) fn settle<G: Grammar>(
    mut tokens: Vec<Token>,
    grammar: &G,
    parse: impl Fn(&[Token]) -> Meaning<G::Sentence>,
) -> (Vec<Token>, Vec<TextError>) {
    let (mut doubts, mut from) = (Vec::new(), 0);
    for _ in 0..MOST_READ {
        let Some(open) = (from..tokens.len()).find(|&index| tokens[index].word == "(") else { break };
        let Some(close) = closing_bracket(&tokens, open) else { break };
        let (start, end) = sentence_before(&tokens, open);
        let (sentence, inner) = (&tokens[start..end], &tokens[open + 1..close]);
        from = open + 1;
        if sentence.is_empty() || inner.is_empty() {
            continue;
        }
        let is_number = |token: &Token| token.word.parse::<u16>().is_ok();
        let name = if sentence.len() > 1 && sentence.last().is_some_and(is_number) {
            &sentence[..sentence.len() - 1]
        } else {
            sentence
        };
        let looks_like_one =
            sentence.len() <= LONGEST_KEYWORD && is_title(name, &[], grammar) && parse(sentence).is_err();
        let stop = tokens[close].saying(".");
        let ends_sentence = tokens.get(close + 1).is_none_or(|next| next.is_capitalised) && end == open;
        let rule = parse(inner).ok().filter(|_| grammar.is_rule_keyword(sentence) || looks_like_one);
        let own = parse(sentence).ok();
        if let Some(rule) = rule.filter(|rule| own.as_ref().is_none_or(|own| !grammar.agrees(own, rule))) {
            if own.is_some() && !rule.is_empty() {
                let message = "these brackets differ from what the keyword usually means, and are played in its place";
                let help = Some(
                    "remove them for the usual meaning, or define the keyword under [keywords] in rules.toml".into(),
                );
                doubts.push(TextError { help, ..TextError::new(span_of(&tokens[open..=close]), message) });
            }
            let words: Vec<Token> = inner.iter().cloned().chain([stop]).collect();
            from = start + words.len();
            tokens.splice(start..=close, words);
        } else if grammar.has_keyword(sentence) {
            from = open;
            tokens.splice(open..=close, ends_sentence.then_some(stop));
        }
    }
    (tokens, doubts)
}
