//! The numbers on a card that a designer could turn: those of its columns, and those in its text.

use std::ops::Range;

use crate::games::CheckedSet;
use crate::input::Card;
use crate::input::names::spelt_number;

/// What a number in a text may count, where the noun must agree with it.
const NOUNS: [&str; 13] = [
    "card", "turn", "time", "alien", "biome", "event", "counter", "token", "figure", "fight", "flag", "round", "stack",
];
/// How many words after its number the noun may come, as in "2 enemy lava aliens".
const NOUN_REACH: usize = 3;

/// One number of a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct CardNumber {
    pub column: &'static str,
    /// Among the numbers of its cell.
    pub place: usize,
    /// The step that makes the card stronger. In a text only play can tell.
    pub stronger: Option<i64>,
}

fn words(text: &str) -> impl Iterator<Item = (Range<usize>, &str)> {
    text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).map(move |word| {
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        (start..start + word.len(), word)
    })
}

/// In digits or in a word. "A" and "one" are more often no count.
pub(crate) fn numbers_in(text: &str) -> Vec<(Range<usize>, i64)> {
    let spelt = |word: &str| spelt_number(word).filter(|number| *number > 1).map(|number| number as i64);
    let number = |word: &str| word.parse::<u16>().ok().map(i64::from).or_else(|| spelt(word));
    words(text).filter_map(|(span, word)| Some((span, number(word)?))).collect()
}

/// The text with one of its numbers changed, and the noun that it counts made to agree.
pub(crate) fn with_number(text: &str, place: usize, value: i64) -> Option<String> {
    let (span, before) = numbers_in(text).into_iter().nth(place)?;
    let mut rest = text[span.end..].to_owned();
    let clause = rest.split(['.', ',', ';', ':']).next().unwrap_or_default();
    let is_link =
        |word: &str| matches!(word, "of" | "or" | "to" | "from" | "for" | "and" | "this" | "next" | "each" | "per");
    let noun = words(clause).take(NOUN_REACH).take_while(|(_, word)| !is_link(word)).find_map(|(span, word)| {
        let singular = if before == 1 { word } else { word.strip_suffix('s')? };
        NOUNS.contains(&singular).then(|| (span, format!("{singular}{}", if value == 1 { "" } else { "s" })))
    });
    // In "a +1/+1 counter" the number counts nothing.
    if let Some((noun_span, noun)) = noun.filter(|_| !text[..span.start].ends_with(['+', '-'])) {
        rest.replace_range(noun_span, &noun);
    }
    Some(format!("{}{value}{rest}", &text[..span.start]))
}

/// A card whose text is unread has none, since its play says nothing of it.
pub(crate) fn editable_numbers<'a>(set: &CheckedSet, card: &'a Card) -> impl Iterator<Item = CardNumber> + use<'a> {
    let facts = set.facts();
    let in_columns = facts.balance_columns.iter().filter(|dial| card.text(dial.column).parse::<i64>().is_ok());
    let in_columns = in_columns.map(|dial| CardNumber { column: dial.column, place: 0, stronger: Some(dial.stronger) });
    let in_text = facts.schema.columns.iter().filter(|column| column.is_prose()).flat_map(|column| {
        (0..numbers_in(card.text(column.name)).len()).map(|place| CardNumber {
            column: column.name,
            place,
            stronger: None,
        })
    });
    in_columns.chain(in_text).filter(|_| !card.is_unread)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_changed_number_takes_its_noun_with_it() {
        for (text, place, value, expected) in [
            ("Draw 2 cards. Lose 6 energy.", 0, 1, "Draw 1 card. Lose 6 energy."),
            ("Draw 2 cards. Lose 6 energy.", 1, 10, "Draw 2 cards. Lose 10 energy."),
            ("Knock out 1 enemy figure.", 0, 2, "Knock out 2 enemy figures."),
            ("Deal 1 damage to target alien.", 0, 2, "Deal 2 damage to target alien."),
            ("It gets +1 attack this turn.", 0, 3, "It gets +3 attack this turn."),
            ("Put a +1/+1 counter on this.", 1, 2, "Put a +1/+2 counter on this."),
            ("Choose one — draw two cards; or gain 3 energy.", 0, 3, "Choose one — draw 3 cards; or gain 3 energy."),
        ] {
            assert_eq!(with_number(text, place, value).as_deref(), Some(expected));
        }
        assert_eq!(with_number("Roll a d6.", 0, 2), None);
    }
}
