//! What to tell a designer whose sentence was not understood.

use super::grammar::TextError;
use super::parser::Failure;
use super::words::Token;

/// An example that is less alike than this would only mislead.
const LEAST_LIKENESS: f64 = 0.35;

/// What a game can say about a sentence of its own.
pub(crate) struct Advice<'a> {
    /// Words, parted by `|`, that speak of something that the game lacks, and what to say of it.
    pub missing: &'a [(&'a str, &'a str)],
    pub types: &'a [String],
    /// Sentences that work where this one stands.
    pub examples: &'a [&'a str],
    pub manual: &'a str,
    /// The words said back in full, if they make a sentence.
    pub reread: &'a dyn Fn(&[Token]) -> Option<String>,
}

fn nearest_example<'a>(words: &[Token], examples: &[&'a str]) -> Option<&'a str> {
    let text = words.iter().take(40).map(|token| token.word.as_str()).collect::<Vec<_>>().join(" ");
    let likeness = examples.iter().map(|example| (strsim::sorensen_dice(&text, &example.to_lowercase()), *example));
    likeness
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .filter(|(likeness, _)| *likeness >= LEAST_LIKENESS)
        .map(|(_, example)| example)
}

impl Advice<'_> {
    pub fn explain(&self, failure: Failure, words: &[Token]) -> TextError {
        let Some(index) = failure.word else { return failure.error };
        let is_among = |list: &str, token: &Token| list.split('|').any(|word| word == token.word);
        let missing = words
            .iter()
            .skip(index.saturating_sub(2))
            .find_map(|token| self.missing.iter().find(|(list, _)| is_among(list, token)).map(|(_, why)| (token, why)));
        if let Some((token, why)) = missing {
            return TextError::new(token.span.clone(), format!("`{}` cannot be played: {why}", token.word));
        }
        let mended = failure.respelling(words, self.types).and_then(|word| {
            let mut mended = words.to_vec();
            mended[index] = words[index].saying(word);
            Some(format!("did you mean `{word}`? That reads as \"{}\"", (self.reread)(&mended)?))
        });
        let example = nearest_example(words, self.examples)
            .map(|example| format!("a sentence like it that works: \"{example}\""));
        let parts: Vec<String> = [failure.choices(), example].into_iter().flatten().collect();
        let help = mended.or((!parts.is_empty()).then(|| parts.join("; ")));
        TextError { help: help.or(Some(format!("{} lists what text can say", self.manual))), ..failure.error }
    }
}
