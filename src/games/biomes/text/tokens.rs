//! Words, and a record of how far the grammar got, from which an error is made.

use std::cell::{Cell, RefCell};

use winnow::error::EmptyError;
use winnow::{Parser, Stateful};

use crate::games::biomes::cards::{Pick, Piece, Slot, TypeId, Who};
use crate::input::names::{keyboard, nearest, spelt_number};
use crate::language::{TextError, Token};

const MAX_NUMBER: i16 = 999;
const A_NUMBER: &str = "a number";

#[derive(Debug)]
pub(crate) struct Context<'a> {
    pub slot: Slot,
    pub types: &'a [String],
    /// What "it" means just now.
    pub it: Cell<Option<(Pick, Piece)>>,
    /// The pieces that this sentence named last.
    pub holder: Cell<Option<Pick>>,
    /// The player who was the last subject in this sentence.
    pub subject: Cell<Option<Who>>,
    failure: RefCell<Failure<'a>>,
}

/// The failure that got furthest.
#[derive(Debug)]
struct Failure<'a> {
    words_left: usize,
    expected: Vec<&'a str>,
    /// A phrase that was understood but cannot be meant, and the words left at its start. It outranks `expected`.
    objection: Option<(usize, usize, String)>,
}

impl Failure<'_> {
    const NONE: Self = Self { words_left: usize::MAX, expected: Vec::new(), objection: None };
}

pub(crate) type Input<'a> = Stateful<&'a [Token], &'a Context<'a>>;
pub(crate) type Parsed<T> = Result<T, EmptyError>;

impl<'a> Context<'a> {
    pub fn new(slot: Slot, types: &'a [String]) -> Self {
        Self {
            slot,
            types,
            it: Cell::new(None),
            holder: Cell::new(None),
            subject: Cell::new(None),
            failure: RefCell::new(Failure::NONE),
        }
    }

    fn expect<T>(&self, words_left: usize, words: impl IntoIterator<Item = &'a str>) -> Parsed<T> {
        let mut failure = self.failure.borrow_mut();
        if words_left < failure.words_left {
            failure.words_left = words_left;
            failure.expected.clear();
        }
        if words_left == failure.words_left {
            failure.expected.extend(words);
        }
        Err(EmptyError)
    }

    /// The error for `sentence`, which did not parse. `example` is the nearest that does.
    pub fn error(&self, sentence: &[Token], example: &str) -> TextError {
        let Failure { words_left, expected, objection } = self.failure.replace(Failure::NONE);
        let token = |left: usize| &sentence[sentence.len().saturating_sub(left).min(sentence.len() - 1)];
        if let Some((start, end, message)) = objection {
            return TextError {
                span: token(start).span.start..token(end + 1).span.end.max(token(start).span.end),
                message,
                help: None,
            };
        }
        let found = token(words_left);
        let mut choices: Vec<&str> = Vec::new();
        expected.into_iter().for_each(|word| choices.extend((!choices.contains(&word)).then_some(word)));
        let hint = match nearest(&found.word, choices.iter().copied().filter(|word| word.len() > 1))
            .filter(|_| words_left > 0)
        {
            Some(word) => format!("did you mean `{word}`? "),
            None if (1..=8).contains(&choices.len()) => {
                let quoted =
                    choices.iter().map(|&word| if word == A_NUMBER { word.into() } else { format!("`{word}`") });
                format!("expected {}. ", quoted.collect::<Vec<String>>().join(" or "))
            }
            None => String::new(),
        };
        let message = match words_left {
            0 => "the sentence ends too soon".into(),
            _ => format!("`{}` is not understood here", found.word.chars().take(40).collect::<String>()),
        };
        TextError {
            span: found.span.clone(),
            message,
            help: Some(format!("{hint}The nearest sentence that works: \"{example}\"")),
        }
    }
}

/// Refuses the phrase that began with `start` words left and ends here.
pub(crate) fn object<T>(input: &Input, start: usize, message: impl Into<String>) -> Parsed<T> {
    let objection = &mut input.state.failure.borrow_mut().objection;
    if objection.as_ref().is_none_or(|(_, end, _)| input.len() < *end) {
        *objection = Some((start, input.len(), message.into()));
    }
    Err(EmptyError)
}

/// Words in order. `card|cards` matches either, and a word that ends in `?` may be absent.
pub(crate) fn w<'a>(phrase: &'static str) -> impl Parser<Input<'a>, (), EmptyError> {
    move |input: &mut Input<'a>| {
        let mut rest = input.input;
        for part in phrase.split(' ') {
            let mut choices = part.trim_end_matches('?').split('|');
            if rest.first().is_some_and(|token| choices.clone().any(|word| word == token.word)) {
                rest = &rest[1..];
            } else if input.state.expect::<()>(rest.len(), &mut choices).is_err() && !part.ends_with('?') {
                return Err(EmptyError);
            }
        }
        input.input = rest;
        Ok(())
    }
}

/// Skips `phrase` if it comes next, and says whether it did.
pub(crate) fn took(input: &mut Input, phrase: &'static str) -> bool {
    w(phrase).parse_next(input).is_ok()
}

/// The meaning of the first phrase that matches.
pub(crate) fn one_of<'a, T: Copy>(phrases: &'a [(&'static str, T)]) -> impl Parser<Input<'a>, T, EmptyError> {
    move |input: &mut Input<'a>| {
        phrases.iter().find(|(phrase, _)| took(input, phrase)).map(|(_, meaning)| *meaning).ok_or(EmptyError)
    }
}

pub(crate) fn end(input: &mut Input) -> Parsed<()> {
    if input.is_empty() { Ok(()) } else { input.state.expect(input.len(), ["."]) }
}

pub(crate) fn number(input: &mut Input) -> Parsed<i16> {
    let word = input.first().map_or("", |token| token.word.as_str());
    match spelt_number(word) {
        Some(number) => {
            input.input = &input.input[1..];
            Ok(number as i16)
        }
        None => digits(input, 0, A_NUMBER),
    }
}

/// `+2` or `-1`.
pub(crate) fn signed_number(input: &mut Input) -> Parsed<i16> {
    match input.first().and_then(|token| token.word.chars().next()) {
        Some('+') => digits(input, 1, "+1"),
        Some('-') => digits(input, 1, "-1").map(|number| -number),
        _ => input.state.expect(input.len(), ["+1", "-1"]),
    }
}

fn digits(input: &mut Input, skip: usize, expected: &'static str) -> Parsed<i16> {
    let (start, tokens) = (input.len(), input.input);
    let digits = tokens.first().map_or("", |token| &token.word[skip..]);
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return input.state.expect(start, [expected]);
    }
    input.input = &tokens[1..];
    match digits.parse() {
        Ok(number) if number <= MAX_NUMBER => Ok(number),
        _ => object(input, start, format!("a number in card text is at most {MAX_NUMBER}")),
    }
}

/// One of the set's types. The longest wins, since a type may have several words.
pub(crate) fn type_name(input: &mut Input) -> Parsed<TypeId> {
    let (types, tokens) = (input.state.types, input.input);
    let is_next = |name: &str| {
        let mut words = tokens.iter();
        name.split(' ').all(|part| words.next().is_some_and(|token| token.word.chars().eq(part.chars().map(keyboard))))
    };
    match types.iter().enumerate().filter(|(_, name)| is_next(name)).max_by_key(|(_, name)| name.len()) {
        Some((id, name)) => {
            input.input = &tokens[name.split(' ').count()..];
            Ok(id as TypeId)
        }
        None => input.state.expect(tokens.len(), types.iter().map(String::as_str)),
    }
}
