//! Where each sentence of an ability ends.

use super::words::Token;

/// How many of the line breaks in a sentence are tried as its end.
const MOST_BREAKS: usize = 12;

/// The words between stops, each with the stop before it. A stop within quotes ends nothing but the quotation.
pub(crate) fn between_stops(tokens: &[Token]) -> Vec<(&str, &[Token])> {
    let (mut parts, mut start, mut stop, mut is_quoted) = (Vec::new(), 0, "", false);
    let closes = |index: usize| tokens[index + 1..].iter().any(|token| token.word == "\"");
    for (index, token) in tokens.iter().enumerate() {
        let next = tokens.get(index + 1);
        if token.word == "\"" {
            let ends_sentence =
                is_quoted && tokens[index - 1].is_stop() && next.is_some_and(|next| next.is_capitalised);
            is_quoted = !is_quoted && closes(index);
            if ends_sentence {
                parts.push((stop, &tokens[start..=index]));
                (start, stop) = (index + 1, ".");
            }
        } else if !is_quoted
            && (token.is_stop() || token.word == "•" || (token.word == "," && next.is_some_and(is_an_alternative)))
        {
            parts.push((stop, &tokens[start..index]));
            (start, stop) = (index + 1, &token.word);
        }
    }
    parts.push((stop, &tokens[start..]));
    parts.retain(|(_, words)| !words.is_empty());
    parts
}

fn is_an_alternative(token: &Token) -> bool {
    token.word == "otherwise"
}

/// Reads the first sentence of `words`, and returns its length. A line break ends it only if it makes no sense as a
/// space, and one before a capital letter is then the likeliest to.
pub(crate) fn up_to_a_break<T, E>(words: &[Token], read: impl Fn(&[Token]) -> Result<T, E>) -> (usize, Result<T, E>) {
    let whole = read(words);
    let breaks = (1..words.len()).filter(|&index| words[index].starts_line).take(MOST_BREAKS);
    let (likely, others): (Vec<usize>, Vec<usize>) = breaks.partition(|&index| words[index].is_capitalised);
    let attempt = |&length: &usize| (length, read(&words[..length]));
    let mut attempts = likely.iter().chain(others.iter().rev()).map(attempt);
    // "For each alien, …" or "If …, …" on a new line opens a sentence, though it might also finish the one before.
    let opens_a_clause = |&&index: &&usize| {
        matches!(words[index].word.as_str(), "for" | "when" | "at" | "while")
            && words[index..].iter().any(|token| token.word == ",")
    };
    match whole {
        Ok(_) => likely
            .iter()
            .filter(opens_a_clause)
            .map(attempt)
            .find(|(_, step)| step.is_ok())
            .unwrap_or((words.len(), whole)),
        Err(_) => attempts
            .find(|(_, step)| step.is_ok())
            .or_else(|| likely.first().map(attempt))
            .unwrap_or((words.len(), whole)),
    }
}
