//! Reminders in round brackets, and quoted flavour. They are dropped, unless they could be rules.

use std::ops::Range;

use super::grammar::{Meaning, TextError};
use super::words::{Token, span_of};

/// Past this many, an aside is not tried as a rule.
const MOST_TRIED: usize = 8;

struct Aside {
    /// Among the tokens, with its marks and any speaker's name.
    whole: Range<usize>,
    /// Between its marks.
    inner: Range<usize>,
    is_reminder: bool,
}

pub(super) fn closing_bracket(tokens: &[Token], open: usize) -> Option<usize> {
    let mut depth = 0;
    (open..tokens.len()).find(|&index| {
        depth += i32::from(tokens[index].word == "(") - i32::from(tokens[index].word == ")");
        depth == 0
    })
}

/// A quotation that stands by itself, with a speaker after a dash if it has one.
fn flavour(tokens: &[Token], open: usize) -> Option<Aside> {
    let is_after_a_sentence = |index: usize| tokens[index - 1].is_stop() || tokens[index - 1].word == ")";
    (open == 0 || tokens[open].starts_line || is_after_a_sentence(open)).then_some(())?;
    let close = (open + 1..tokens.len()).find(|&index| tokens[index].word == "\"")?;
    let line_end = (close + 2..tokens.len()).find(|&index| tokens[index].starts_line).unwrap_or(tokens.len());
    let end = match tokens.get(close + 1) {
        Some(next) if next.word.starts_with('-') && !next.word.contains(|c: char| c.is_ascii_digit()) => {
            // A speaker's name is a few words. More than that has a rule in it.
            Some(line_end)
                .filter(|end| end - close <= 9 && !tokens[close..end - 1].iter().skip(3).any(Token::is_stop))?
        }
        Some(next) if !(next.starts_line || next.is_stop() || is_after_a_sentence(close)) => return None,
        _ => close + 1,
    };
    Some(Aside { whole: open..end, inner: open + 1..close, is_reminder: false })
}

fn find(tokens: &[Token]) -> Vec<Aside> {
    let (mut asides, mut index) = (Vec::new(), 0);
    while index < tokens.len() {
        let aside = match tokens[index].word.as_str() {
            "(" => {
                let Some(close) = closing_bracket(tokens, index) else { break };
                Some(Aside { whole: index..close + 1, inner: index + 1..close, is_reminder: true })
            }
            // The quotes round a granted ability are passed over as a pair.
            "\"" if flavour(tokens, index).is_none() => {
                index = (index + 1..tokens.len()).find(|&close| tokens[close].word == "\"").unwrap_or(index);
                None
            }
            "\"" => flavour(tokens, index),
            _ => None,
        };
        index = aside.as_ref().map_or(index + 1, |aside| aside.whole.end);
        asides.extend(aside);
    }
    asides
}

/// The tokens without the asides, apart from the words of the one that is `kept`.
fn without(tokens: &[Token], asides: &[Aside], kept: Option<&Aside>) -> Vec<Token> {
    let mut is_dropped = vec![false; tokens.len()];
    asides.iter().for_each(|aside| is_dropped[aside.whole.clone()].fill(true));
    kept.into_iter().for_each(|aside| is_dropped[aside.inner.clone()].fill(false));
    let (mut rest, mut starts_line) = (Vec::new(), false);
    for (token, is_dropped) in tokens.iter().zip(is_dropped) {
        starts_line |= token.starts_line;
        if !is_dropped {
            rest.push(Token { starts_line: std::mem::take(&mut starts_line), ..token.clone() });
        }
    }
    rest
}

/// What `parse` makes of the words around the asides, and a warning for each reminder, since any may be more than that.
pub(super) fn read_around<T: PartialEq>(
    tokens: &[Token],
    parse: impl Fn(&[Token]) -> Meaning<T>,
) -> (Meaning<T>, Vec<TextError>) {
    let asides = find(tokens);
    let bare = without(tokens, &asides, None);
    let has_no_words = bare.iter().all(Token::is_stop);
    let meaning = if has_no_words && !asides.is_empty() { Ok(Vec::new()) } else { parse(&bare) };
    for aside in asides.iter().take(MOST_TRIED).filter(|aside| !aside.inner.is_empty()) {
        let Ok(as_a_rule) = parse(&without(tokens, &asides, Some(aside))) else { continue };
        match &meaning {
            Ok(sentences) if *sentences == as_a_rule => {}
            Ok(_) if !has_no_words && !matches!(tokens[aside.inner.start].word.as_str(), "max" | "maximum" | "up") => {
                let (what, marks) = if aside.is_reminder { ("a reminder", "brackets") } else { ("flavour", "quotes") };
                let help = Some(format!("remove the {marks} to make it a rule, or remove all of it"));
                let error =
                    TextError::new(span_of(&tokens[aside.whole.clone()]), format!("this could be {what} or a rule"));
                return (Err(vec![TextError { help, ..error }]), Vec::new());
            }
            _ => return (Ok(as_a_rule), Vec::new()),
        }
    }
    let doubtful = asides.iter().filter(|aside| aside.is_reminder);
    let doubt = |aside: &Aside| TextError {
        help: Some("if it is a rule, write it as a sentence without brackets".into()),
        ..TextError::new(
            span_of(&tokens[aside.whole.clone()]),
            "the words in brackets are taken for a reminder, and have no effect",
        )
    };
    (meaning, doubtful.map(doubt).collect())
}
