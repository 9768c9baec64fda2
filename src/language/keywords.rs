//! Keywords that stand for text: a set's own from `[keywords]`, and those that a game defines in the same way.

use super::words::{Token, span_of, tokenize};
use crate::input::names::spelt_number;

/// What stands for the number, in a keyword and in its text.
const PLACEHOLDERS: [&str; 3] = ["n", "x", "#"];

#[derive(Clone, Debug)]
pub(crate) struct Definition {
    /// Without its number.
    pub words: Vec<String>,
    placeholder: Option<String>,
    text: String,
}

/// A keyword as it stands in a text.
pub(crate) struct Use<'a> {
    pub definition: &'a Definition,
    pub number: Option<i16>,
    /// In words.
    pub length: usize,
}

impl Definition {
    pub fn new(keyword: &str, text: &str) -> Self {
        let mut words: Vec<String> = tokenize(keyword).into_iter().map(|token| token.word).collect();
        words.retain(|word| !matches!(word.as_str(), "(" | ")" | ":"));
        let has_name = words.len() > 1;
        let placeholder = words.pop_if(|last| has_name && PLACEHOLDERS.contains(&last.as_str()));
        Self { words, placeholder, text: text.into() }
    }

    pub fn name(&self) -> String {
        self.words.join(" ")
    }

    pub fn takes_a_number(&self) -> bool {
        self.placeholder.is_some()
    }
}

impl Use<'_> {
    /// Its text with the number put in. Every word of that stands where the keyword does, at the start of `tokens`.
    pub fn meaning(&self, tokens: &[Token]) -> Vec<Token> {
        let mut text = self.definition.text.clone();
        if let (Some(placeholder), Some(number)) = (&self.definition.placeholder, self.number) {
            let is_it = |word: &str| word.eq_ignore_ascii_case(placeholder);
            let pieces = text.split_inclusive(|c: char| !c.is_alphanumeric() && c != '#' && c != '\'').map(|piece| {
                let word = piece.trim_end_matches(|c: char| !c.is_alphanumeric() && c != '#');
                if is_it(word) { format!("{number}{}", &piece[word.len()..]) } else { piece.into() }
            });
            text = pieces.collect();
        }
        let span = span_of(&tokens[..self.length]);
        tokenize(&text).into_iter().map(|token| Token { span: span.clone(), ..token }).collect()
    }
}

/// The keyword that `tokens` start with. Of several the longest counts, and of equals the first.
pub(crate) fn keyword_at<'a>(tokens: &[Token], definitions: &'a [Definition]) -> Option<Use<'a>> {
    let uses = definitions.iter().filter_map(|definition| {
        let (name, after) = tokens.split_at_checked(definition.words.len())?;
        (!name.is_empty() && name.iter().map(|token| &token.word).eq(&definition.words)).then_some(())?;
        let number = after.first().and_then(|next| {
            let spelt = spelt_number(&next.word).filter(|_| !matches!(next.word.as_str(), "a" | "an"));
            spelt
                .map(|number| number as i16)
                .or(next.word.trim_start_matches('+').parse().ok())
                .filter(|number| (0..=999).contains(number))
        });
        let number = if definition.takes_a_number() { Some(number?) } else { None };
        Some(Use { definition, number, length: name.len() + usize::from(number.is_some()) })
    });
    uses.rev().max_by_key(|found| found.length)
}
