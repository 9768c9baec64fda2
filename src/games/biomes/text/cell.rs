//! A cell's abilities as sentences: where each ends, and which part of the card it belongs to.

use super::sentences::{nearest_example, sentence};
use super::tokens::{Context, Input};
use super::triggers::{Occasion, slot_by_trigger};
use crate::games::biomes::cards::{Pick, Piece, Sentence, Slot};
use crate::language::{Ability, Grammar, Meaning, TextError, Token};

/// On one card.
pub const MAX_SENTENCES: usize = 16;
/// How many of the line breaks in a sentence are tried as its end.
const MOST_BREAKS: usize = 12;
const LABELS: [&str; 3] = ["wing", "claw", "scales"];
/// After one of these, "it" may mean something other than the card.
const OTHER_THINGS: [&str; 12] =
    ["alien", "biome", "event", "card", "attacker", "defender", "stack", "zone", "deck", "hand", "grave", "die"];

/// The grammar of a cell whose sentences belong to `home`, unless a label or their own form says otherwise.
pub struct CellGrammar<'a> {
    pub home: Slot,
    pub types: &'a [String],
}

/// What one sentence leaves for the next.
#[derive(Clone)]
struct Carry {
    slot: Slot,
    open: Occasion,
    it: Option<(Pick, Piece)>,
    /// A label has just named the slot, so this sentence must fit it.
    is_labelled: bool,
}

impl Carry {
    fn new(slot: Slot) -> Self {
        Self { slot, open: Occasion::of(slot), it: None, is_labelled: false }
    }
}

type Step = Result<(Vec<Sentence>, Carry), TextError>;

impl Grammar for CellGrammar<'_> {
    type Sentence = (Slot, Sentence);

    fn labels(&self) -> &'static [&'static str] {
        &LABELS
    }

    fn types(&self) -> &[String] {
        self.types
    }

    fn parse(&self, abilities: &[Ability]) -> Meaning<(Slot, Sentence)> {
        let (mut sentences, mut errors) = (Vec::new(), Vec::new());
        for ability in abilities {
            let mut carry = match &ability.label {
                None => Carry::new(self.home),
                Some((label, span)) if matches!(self.home, Slot::Event | Slot::Biome) => {
                    errors.push(TextError::new(span.clone(), format!("only an alien has `{label}` text")));
                    continue;
                }
                Some(("claw", _)) => Carry { is_labelled: true, ..Carry::new(Slot::Claw) },
                Some(("scales", _)) => Carry { is_labelled: true, ..Carry::new(Slot::Scales) },
                Some(_) => Carry::new(Slot::Wing),
            };
            for mut words in self.with_one_word_for_this(&ability.tokens, carry.slot).split(Token::is_stop) {
                // One past the limit is enough for the caller to refuse the card.
                while !words.is_empty() && sentences.len().max(errors.len()) <= MAX_SENTENCES {
                    let (length, step) = self.next_sentence(words, &carry);
                    match step {
                        Ok((found, next)) => {
                            sentences.extend(found.into_iter().map(|sentence| (next.slot, sentence)));
                            carry = next;
                        }
                        Err(error) => errors.push(error),
                    }
                    words = &words[length..];
                }
            }
        }
        if errors.is_empty() { Ok(sentences) } else { Err(errors) }
    }
}

impl CellGrammar<'_> {
    /// "This alien" and "this card" become "this", and so does an "it" that has nothing else to mean.
    fn with_one_word_for_this(&self, tokens: &[Token], slot: Slot) -> Vec<Token> {
        let own_kind = match slot {
            Slot::Event => "event",
            Slot::Biome => "biome",
            _ => "alien",
        };
        // In an attack there is always the other alien to mean, until the text has named this one.
        let (mut has_named_this, mut has_named_other) = (!matches!(slot, Slot::Claw | Slot::Scales), false);
        let mut words: Vec<Token> = Vec::new();
        for token in tokens {
            let (word, this) = (token.word.as_str(), words.last_mut().filter(|last| last.word == "this"));
            match this {
                Some(this) if word == own_kind || word == "card" => this.span.end = token.span.end,
                Some(this) if word == "deals" => this.word = "deal".into(),
                _ if word == "it" && has_named_this && !has_named_other => words.push(token.saying("this")),
                _ => {
                    has_named_this |= word == "this";
                    has_named_other |= OTHER_THINGS.iter().any(|thing| word.starts_with(thing) && word != "dies");
                    words.push(token.clone());
                }
            }
        }
        words
    }

    /// The next sentence and its length. A line break ends it only if it makes no sense as a space, and one before
    /// a capital letter is then the likeliest to.
    fn next_sentence(&self, words: &[Token], carry: &Carry) -> (usize, Step) {
        let whole = self.sentence(words, carry);
        let breaks = (1..words.len()).filter(|&index| words[index].starts_line).take(MOST_BREAKS);
        let (likely, others): (Vec<usize>, Vec<usize>) = breaks.partition(|&index| words[index].is_capitalised);
        let attempt = |&length: &usize| (length, self.sentence(&words[..length], carry));
        let mut attempts = likely.iter().chain(others.iter().rev()).map(attempt);
        // "For each alien, …" on a new line opens a sentence, though it would also finish the one before.
        let opens_a_clause =
            |&&index: &&usize| words[index].word == "for" && words[index..].iter().any(|token| token.word == ",");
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

    /// In an alien's general text, a trigger says which part a sentence belongs to, and what lasts is its wing.
    fn sentence(&self, words: &[Token], carry: &Carry) -> Step {
        if self.home != Slot::Wing || carry.is_labelled {
            return self.sentence_in(words, carry.clone());
        }
        let by_trigger = slot_by_trigger(&mut Input { input: words, state: &Context::new(Slot::Wing, self.types) });
        match by_trigger {
            Some(slot) if slot != carry.slot => self.sentence_in(words, Carry::new(slot)),
            None if carry.slot != Slot::Wing => self
                .sentence_in(words, carry.clone())
                .or_else(|error| self.sentence_in(words, Carry::new(Slot::Wing)).map_err(|_| error)),
            _ => self.sentence_in(words, carry.clone()),
        }
    }

    fn sentence_in(&self, words: &[Token], Carry { slot, mut open, it, .. }: Carry) -> Step {
        let context = Context::new(slot, self.types);
        context.it.set(it);
        match sentence(&mut Input { input: words, state: &context }, &mut open) {
            Ok(found) => Ok((found, Carry { slot, open, it: context.it.get(), is_labelled: false })),
            Err(_) => Err(context.error(words, nearest_example(words, slot))),
        }
    }
}
