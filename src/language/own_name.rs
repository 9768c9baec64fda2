//! A card's own name in its text, which means "this".

use super::words::{Token, span_of, words_of};
use crate::input::Card;

/// A name before one of these says what sort of card, as in "each Reef biome".
const NOUNS: [&str; 6] = ["alien", "biome", "event", "card", "figure", "base"];
/// After one of these, a name is that of any copy of the card.
const BEFORE_A_NAMESAKE: [&str; 7] = ["named", "called", "a", "an", "other", "another", "each"];
/// A name is never shortened to one of these.
const SMALL_WORDS: [&str; 9] = ["the", "a", "an", "of", "and", "in", "to", ",", "'s"];
/// Nor to one of these, which rules text uses for someone else.
const OTHERS: [&str; 8] = ["attacker", "defender", "opponent", "enemy", "player", "target", "alien", "biome"];

/// The ways to read the words, from the one that takes the fewest of them for the card's name. A name may also be a
/// word of the rules, as `Mill` is, so the first that makes sense is meant.
pub(super) fn readings(tokens: Vec<Token>, card: &Card, types: &[String]) -> Vec<Vec<Token>> {
    let name = words_of(&card.name);
    if !tokens.iter().any(|token| name.contains(&token.word)) {
        return vec![tokens];
    }
    let is_taken =
        |form: &[String]| types.contains(&form.join(" ")) || card.namesakes.iter().any(|other| words_of(other) == form);
    let is_small = |word: &String| SMALL_WORDS.contains(&word.as_str());
    let mut short_forms: Vec<&[String]> = (1..name.len()).flat_map(|cut| [&name[..cut], &name[cut..]]).collect();
    let ends = [name[0].clone(), name[name.len() - 1].clone()];
    short_forms.extend((name.len() > 2).then_some(&ends[..]));
    short_forms.extend(name.chunks(1).skip(1).take(name.len().saturating_sub(2)));
    short_forms.retain(|form| {
        !is_taken(form)
            && !matches!(form, [only] if OTHERS.contains(&only.as_str()))
            && !form.last().is_some_and(is_small)
            && (form[0] == "the" || !is_small(&form[0]))
    });
    short_forms.sort_by_key(|form| std::cmp::Reverse(form.len()));

    let as_printed = replaced(&tokens, &[&name], true);
    let in_any_case = replaced(&tokens, &[&name], false);
    let shortened = replaced(&in_any_case, &short_forms, true);
    let mut readings = vec![tokens, as_printed, in_any_case, shortened];
    readings.dedup();
    readings
}

fn replaced(tokens: &[Token], forms: &[&[String]], needs_capital: bool) -> Vec<Token> {
    let (mut result, mut rest) = (Vec::new(), tokens);
    while let Some(first) = rest.first() {
        let is_next = |form: &&&[String]| {
            let Some((found, after)) = rest.split_at_checked(form.len()) else { return false };
            found.iter().map(|token| &token.word).eq(form.iter())
                && (!needs_capital || found.iter().any(|token| token.is_capitalised))
                && !result.last().is_some_and(|last: &Token| BEFORE_A_NAMESAKE.contains(&last.word.as_str()))
                && !after.first().is_some_and(|next| NOUNS.contains(&next.word.trim_end_matches('s')))
        };
        let length = forms.iter().find(is_next).map(|form| form.len());
        result.pop_if(|last| length.is_some() && last.word == "the");
        result.push(
            length.map_or(first.clone(), |length| Token { span: span_of(&rest[..length]), ..first.saying("this") }),
        );
        rest = &rest[length.unwrap_or(1)..];
    }
    result
}
