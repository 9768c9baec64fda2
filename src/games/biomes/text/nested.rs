//! Text within text: what a set's keyword stands for, and an ability in quotes.

use super::abilities::{Draft, MAX_DEPTH};
use super::memory::{Memory, Slot};
use super::triggers::occasion;
use super::vocabulary::in_our_words;
use crate::games::biomes::cards::{Ability, Kind};
use crate::language::{Parser, TextError, Token, keyword_at, span_of};

impl Draft<'_> {
    /// Reads an ability, with the set's keywords spelt out.
    pub fn read_all(&mut self, tokens: &[Token], errors: &mut Vec<TextError>) {
        self.read_sentences(&with_macros(tokens, &self.memory), errors);
    }
}

/// Puts its text in place of each of the set's keywords that is an effect, a trigger or some other part of a sentence.
fn with_macros(tokens: &[Token], memory: &Memory) -> Vec<Token> {
    let (mut words, mut rest) = (Vec::new(), tokens);
    while let Some(next) = rest.first() {
        let found = keyword_at(rest, &memory.lexicon.keywords).filter(|_| memory.depth < MAX_DEPTH);
        let stands_alone = |meaning: &[Token]| {
            [Kind::Alien, Kind::Biome].into_iter().any(|kind| abilities_in(memory, meaning, kind).is_ok())
        };
        match found
            .map(|found| (found.meaning(rest), found.length))
            .filter(|(meaning, _)| !meaning.is_empty() && !stands_alone(meaning) && is_a_fragment(memory, meaning))
        {
            Some((meaning, length)) => {
                let deeper = Memory { depth: memory.depth + 1, ..memory.fresh() };
                let mut meaning = with_macros(&meaning, &deeper);
                meaning.pop_if(|last| last.is_stop() || matches!(last.word.as_str(), "," | ":"));
                meaning.iter_mut().take(1).for_each(|first| first.starts_line = next.starts_line);
                words.extend(meaning);
                rest = &rest[length..];
            }
            None => {
                words.push(next.clone());
                rest = &rest[1..];
            }
        }
    }
    words
}

/// Anything but a whole ability with a fault in it, which is better reported under its keyword.
fn is_a_fragment(memory: &Memory, meaning: &[Token]) -> bool {
    let words = in_our_words(meaning, memory.lexicon.types);
    let mut probe = Parser::new(&words, Memory { slot: Slot::Wing, ..memory.fresh() });
    !(probe.attempt(occasion).is_some() && probe.took(",") && !probe.rest().is_empty()
        || probe.sees("this has|can|can't|takes|deals"))
}

pub(super) fn abilities_in(memory: &Memory, words: &[Token], kind: Kind) -> Result<Vec<Ability>, TextError> {
    let whole = |message: &str| TextError::new(span_of(words), message);
    if memory.depth >= MAX_DEPTH {
        return Err(whole("abilities lie too deep within one another, or a keyword stands for itself"));
    }
    let slot = if matches!(kind, Kind::Biome | Kind::Stack) { Slot::Biome } else { Slot::Wing };
    let (mut draft, mut errors) = (Draft::new(Memory::new(memory.lexicon, slot, memory.depth + 1)), Vec::new());
    let label = match words {
        [label, colon, rest @ ..] if colon.word == ":" && slot == Slot::Wing => {
            [("claw", Slot::Claw), ("scales", Slot::Scales)]
                .into_iter()
                .find(|(word, _)| label.word == *word)
                .map(|(_, slot)| (slot, rest))
        }
        _ => None,
    };
    label.into_iter().for_each(|(slot, _)| draft.head(slot));
    draft.read_all(label.map_or(words, |(_, rest)| rest), &mut errors);
    let abilities = errors.into_iter().next().map_or_else(|| draft.finish().map_err(whole), Err)?;
    let is_about_playing = |ability: &Ability| {
        matches!(ability, Ability::Requires(_) | Ability::AlsoType(_))
            || matches!(ability, Ability::Script(script) if !script.cost.is_empty())
    };
    if abilities.is_empty() || abilities.iter().any(is_about_playing) {
        return Err(whole("there must be an ability that a card in play can have"));
    }
    Ok(abilities)
}
