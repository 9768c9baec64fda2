//! The sentences that give a base its way to win.

use crate::games::skirmish::cards::Goal;
use crate::input::names::{keyboard, spelt_number};
use crate::language::{Ability, Grammar, Meaning, TextError, Token, span_of};

const MOST: u16 = 10_000;
/// No table is wider than this many cards.
const MOST_CARDS: u16 = 120;
const LEAD_INS: [&str; 5] = ["you win if you ", "win if you ", "you win when you ", "to win , ", "to win : "];

type FromNumbers = fn([u16; 2]) -> Goal;

/// Each sentence as an example. Any of its numbers may be another.
const SENTENCES: [(&str, FromNumbers); 8] = [
    ("Knock out 4 enemy figures.", |[count, _]| Goal::KnockOut(count)),
    ("Start your turn with 1 figure touching an enemy base.", |[figures, _]| Goal::Reach { figures, cards: 0 }),
    ("Start your turn with 2 figures within 1 card of an enemy base.", |[figures, cards]| Goal::Reach {
        figures,
        cards,
    }),
    ("Start 3 turns in a row with the only figures within 1 card of the centre.", |[turns, cards]| Goal::Hold {
        turns,
        cards,
    }),
    ("Touch all of your flags at once.", |_| Goal::Flags),
    ("Win a combat with each of your figure cards.", |_| Goal::WinWithEach),
    ("Redeploy 4 times.", |[count, _]| Goal::Redeploy(count)),
    ("Survive 20 turns.", |[count, _]| Goal::Survive(count)),
];

/// A number in digits or words.
pub(crate) fn number(word: &str) -> Option<u64> {
    match word {
        _ if !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit()) => {
            Some(word.parse().unwrap_or(u64::MAX))
        }
        _ => spelt_number(word).map(|number| number as u64),
    }
}

/// The words in one spelling, singular and without the optional ones.
fn words(text: &str) -> Vec<String> {
    let plain: String = text.to_lowercase().chars().map(keyboard).collect();
    let mut words = Vec::new();
    for word in plain.trim_end_matches(['.', '!', ' ']).split_whitespace() {
        match word.strip_suffix('s').unwrap_or(word) {
            "of" => {}
            "center" | "middle" => words.push("centre".into()),
            "ko" => words.extend(["knock".into(), "out".into()]),
            "fight" => words.push("combat".into()),
            "once" if words.last().is_some_and(|last| last == "redeploy") => words.extend(["1".into(), "time".into()]),
            "twice" => words.extend(["2".into(), "time".into()]),
            singular => words.push(singular.into()),
        }
    }
    words
}

/// The numbers that stand where the example has digits.
fn numbers_in(words: &[String], example: &[String]) -> Option<Vec<u64>> {
    let mut numbers = Vec::new();
    for (word, wanted) in words.iter().zip(example) {
        if wanted.starts_with(|first: char| first.is_ascii_digit()) {
            numbers.push(number(word)?);
        } else if word != wanted && (wanted.as_str(), word.as_str()) != ("an", "the") {
            return None;
        }
    }
    (words.len() == example.len()).then_some(numbers)
}

/// The grammar of a base's text: one sentence, which is its way to win.
pub(crate) struct WayToWin;

impl Grammar for WayToWin {
    type Sentence = Goal;

    fn parse(&self, abilities: &[Ability]) -> Meaning<Goal> {
        let sentences = abilities.iter().flat_map(|ability| ability.tokens.split(Token::is_stop));
        let (mut goals, mut errors) = (Vec::new(), Vec::new());
        for tokens in sentences.filter(|tokens| !tokens.is_empty()).take(3) {
            let text = tokens.iter().map(|token| token.word.as_str()).collect::<Vec<_>>().join(" ");
            match Goal::parse(LEAD_INS.iter().find_map(|lead_in| text.strip_prefix(lead_in)).unwrap_or(&text)) {
                Ok(goal) if goals.is_empty() => goals.push(goal),
                Ok(_) => errors.push(TextError::new(span_of(tokens), "a base has one way to win")),
                Err((message, help)) => errors.push(TextError { span: span_of(tokens), message, help: Some(help) }),
            }
        }
        if errors.is_empty() { Ok(goals) } else { Err(errors) }
    }
}

impl Goal {
    /// The goal, or why there is none and what would do.
    pub(crate) fn parse(text: &str) -> Result<Self, (String, String)> {
        let given = words(text);
        for (example, build) in SENTENCES {
            let Some(numbers) = numbers_in(&given, &words(example)) else { continue };
            let limits = numbers.iter().zip([MOST, MOST_CARDS]);
            if let Some((number, most)) =
                limits.into_iter().find(|(number, most)| !(1..=u64::from(*most)).contains(number))
            {
                return Err((format!("{number} is out of range"), format!("use a number from 1 to {most}")));
            }
            return Ok(build([0, 1].map(|index| numbers.get(index).map_or(0, |&number| number as u16))));
        }
        let start: String = text.to_lowercase().chars().take(200).collect();
        let likeness = |example: &str| strsim::sorensen_dice(&start, &example.to_lowercase());
        let nearest = SENTENCES.iter().map(|(example, _)| *example).max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
        Err((
            "this is not a known way to win".into(),
            format!("the nearest sentence is `{}`", nearest.unwrap_or_default()),
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sentence_reads_back_as_it_was_written() {
        for (example, _) in SENTENCES {
            assert_eq!(Goal::parse(example).unwrap().to_string(), example);
        }
    }

    #[test]
    fn numbers_and_spellings_may_vary() {
        let touch = Goal::parse("start your turn with a figure touching the enemy base");
        assert_eq!(touch, Ok(Goal::Reach { figures: 1, cards: 0 }));
        let hold = Goal::parse("Start one turn in a row with the only figure within 2 cards of the center.");
        assert_eq!(hold, Ok(Goal::Hold { turns: 1, cards: 2 }));
        assert_eq!(Goal::parse("Redeploy twice."), Ok(Goal::Redeploy(2)));
        assert_eq!(Goal::parse("Touch all your flags at once"), Ok(Goal::Flags));
    }

    #[test]
    fn anything_else_is_refused_with_the_nearest_sentence() {
        assert!(Goal::parse("Knock down 4 enemies.").unwrap_err().1.contains("Knock out 4 enemy figures."));
        for text in
            ["Survive 0 turns.", "Survive 99999999999999999999 turns.", "Survive 20 turns. Redeploy 4 times.", ""]
        {
            assert!(Goal::parse(text).is_err(), "{text}");
        }
    }
}
