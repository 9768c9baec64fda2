//! A cursor over a sentence's words that can back up, and that makes an error from how far it got.
//!
//! What a grammar remembers, such as what "it" means, must back up with the words. Parser libraries keep such state
//! apart from the position, so this is our own.

use super::grammar::TextError;
use super::phrases::{Place, is_word, phrases};
use super::words::{Token, span_of};
use crate::input::names::{nearest, spelt_number};

pub(crate) const MAX_NUMBER: i16 = 999;
const A_NUMBER: &str = "a number";
pub(crate) const A_TYPE: &str = "a type";
/// A sentence that takes more attempts than this is refused, so that no text is slow to read.
const MOST_ATTEMPTS: u32 = 200_000;
const MOST_NESTING: usize = 60;

pub(crate) type Rule<'r, P, T> = &'r dyn Fn(&mut P) -> Option<T>;

pub(crate) struct Parser<'a, M> {
    pub tokens: &'a [Token],
    pub at: usize,
    pub memory: M,
    /// The furthest word that a failure got to, and what would have done there.
    furthest: usize,
    expected: Vec<&'static str>,
    objection: Option<Objection>,
    attempts: u32,
    /// Where each attempt that is under way began, and what was remembered there.
    under_way: Vec<(usize, M)>,
}

/// A phrase that was understood but cannot be meant.
struct Objection {
    words: std::ops::Range<usize>,
    message: String,
    help: Option<String>,
}

impl<'a, M: Clone> Parser<'a, M> {
    pub fn new(tokens: &'a [Token], memory: M) -> Self {
        Self {
            tokens,
            at: 0,
            memory,
            furthest: 0,
            expected: Vec::new(),
            objection: None,
            attempts: 0,
            under_way: Vec::new(),
        }
    }

    /// The next word, or nothing at the end.
    pub fn word(&self) -> &'a str {
        self.word_at(self.at)
    }

    pub fn word_at(&self, index: usize) -> &'a str {
        self.tokens.get(index).map_or("", |token| &token.word)
    }

    pub fn back_to(&mut self, start: usize) -> &mut Self {
        self.at = start;
        self
    }

    pub fn rest(&self) -> &'a [Token] {
        &self.tokens[self.at..]
    }

    /// Whether any word since `start` is one of these, parted by `|`.
    pub fn has_said(&self, start: usize, words: &str) -> bool {
        self.tokens[start..self.at].iter().any(|token| words.split('|').any(|word| is_word(word, &token.word)))
    }

    pub fn expect(&mut self, at: usize, word: &'static str) {
        if at > self.furthest {
            self.furthest = at;
            self.expected.clear();
        }
        if at == self.furthest {
            self.expected.push(word);
        }
    }

    /// Where the places end, if they match from `at`.
    fn match_places(&mut self, places: &[Place], at: usize) -> Option<usize> {
        let Some((place, later)) = places.split_first() else { return Some(at) };
        for choice in &place.choices {
            match choice.iter().zip(at..).find(|(word, index)| !is_word(word, self.word_at(*index))) {
                Some((word, index)) => self.expect(index, word),
                None => {
                    if let Some(end) = self.match_places(later, at + choice.len()) {
                        return Some(end);
                    }
                }
            }
        }
        if place.is_optional { self.match_places(later, at) } else { None }
    }

    /// Skips a phrase if it comes next. [`super::phrases`] explains the pattern.
    #[inline(never)]
    pub fn took(&mut self, phrase: &'static str) -> bool {
        let end = phrases(phrase).iter().find_map(|places| self.match_places(places, self.at));
        self.at = end.unwrap_or(self.at);
        end.is_some()
    }

    pub fn need(&mut self, phrase: &'static str) -> Option<()> {
        self.took(phrase).then_some(())
    }

    /// Whether a phrase comes next, without skipping it.
    #[inline(never)]
    pub fn sees(&mut self, phrase: &'static str) -> bool {
        let start = self.at;
        let is_next = self.took(phrase);
        self.at = start;
        is_next
    }

    /// The meaning of the first phrase that comes next.
    pub fn one_of<T: Clone>(&mut self, phrases: &[(&'static str, T)]) -> Option<T> {
        phrases.iter().find(|(phrase, _)| self.took(phrase)).map(|(_, meaning)| meaning.clone())
    }

    /// Skips these very words if they come next.
    pub fn took_words(&mut self, words: &[String]) -> bool {
        let is_next =
            !words.is_empty() && words.iter().enumerate().all(|(offset, word)| self.word_at(self.at + offset) == word);
        self.at += if is_next { words.len() } else { 0 };
        is_next
    }

    /// Tries a rule, and backs up if it fails.
    pub fn attempt<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.begin_attempt().then_some(())?;
        let found = rule(self);
        self.end_attempt(found.is_some());
        found
    }

    /// These two are apart, so that they are not compiled again for each of a thousand rules.
    #[inline(never)]
    fn begin_attempt(&mut self) -> bool {
        if self.attempts >= MOST_ATTEMPTS || self.under_way.len() >= MOST_NESTING {
            self.attempts = MOST_ATTEMPTS;
            return false;
        }
        self.attempts += 1;
        self.under_way.push((self.at, self.memory.clone()));
        true
    }

    #[inline(never)]
    fn end_attempt(&mut self, has_succeeded: bool) {
        if let Some(before) = self.under_way.pop().filter(|_| !has_succeeded) {
            (self.at, self.memory) = before;
        }
    }

    /// The same for a rule that skips ahead. How far it got says nothing of where the fault is.
    pub fn quietly<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let before = (self.furthest, self.expected.clone());
        let found = self.attempt(rule);
        if found.is_none() {
            (self.furthest, self.expected) = before;
        }
        found
    }

    /// A rule after a phrase, or neither.
    pub fn after<T>(&mut self, phrase: &'static str, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        if self.sees(phrase) { self.attempt(|parser| parser.need(phrase).and_then(|()| rule(parser))) } else { None }
    }

    /// A rule before a phrase, or neither.
    pub fn before<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>, phrase: &'static str) -> Option<T> {
        self.attempt(|parser| rule(parser).filter(|_| parser.took(phrase)))
    }

    /// The first of the rules that fits.
    pub fn first<T>(&mut self, rules: &[Rule<Self, T>]) -> Option<T> {
        rules.iter().find_map(|rule| self.attempt(rule))
    }

    pub fn end(&mut self) -> Option<()> {
        if self.attempts >= MOST_ATTEMPTS {
            return None;
        }
        self.expect(self.at, ".");
        (self.at == self.tokens.len()).then_some(())
    }

    /// Refuses the words from `start` to here. Of several such, the one that got furthest is reported.
    pub fn object<T>(&mut self, start: usize, message: impl Into<String>) -> Option<T> {
        self.object_with(start, message, None)
    }

    /// The same, with words that would do.
    pub fn advise<T>(&mut self, start: usize, message: impl Into<String>, help: impl Into<String>) -> Option<T> {
        self.object_with(start, message, Some(help.into()))
    }

    fn object_with<T>(&mut self, start: usize, message: impl Into<String>, help: Option<String>) -> Option<T> {
        if self.objection.as_ref().is_none_or(|earlier| self.at > earlier.words.end) {
            self.objection = Some(Objection { words: start..self.at, message: message.into(), help });
        }
        None
    }

    /// Digits, or a word up to twenty. "A" and "an" are 1.
    pub fn number(&mut self) -> Option<i16> {
        match spelt_number(self.word()) {
            Some(number) => {
                self.at += 1;
                Some(number as i16)
            }
            None => self.digits(0, A_NUMBER),
        }
    }

    /// A number that is not "a" or "an".
    pub fn figure(&mut self) -> Option<i16> {
        if matches!(self.word(), "a" | "an") { None } else { self.number() }
    }

    /// `+2` or `-1`.
    pub fn signed_number(&mut self) -> Option<i16> {
        match self.word().chars().next() {
            Some('+') => self.digits(1, "+1"),
            Some('-') => self.digits(1, "-1").map(|number| -number),
            _ => {
                self.expect(self.at, "+1");
                None
            }
        }
    }

    fn digits(&mut self, skip: usize, expected: &'static str) -> Option<i16> {
        let digits = self.word().get(skip..).unwrap_or("");
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            self.expect(self.at, expected);
            return None;
        }
        self.at += 1;
        let number = digits.parse().ok().filter(|&number| number <= MAX_NUMBER);
        number.or_else(|| {
            self.object::<()>(self.at - 1, format!("a number in card text is at most {MAX_NUMBER}"));
            self.at -= 1;
            None
        })
    }

    /// Why the sentence did not parse. It has at least one word.
    pub fn failure(self) -> Failure {
        let last = self.tokens.len() - 1;
        if self.attempts >= MOST_ATTEMPTS {
            let error = TextError::new(span_of(self.tokens), "this sentence is too involved to read; split it");
            return Failure { error, word: None, expected: Vec::new() };
        }
        // An objection that another reading got well past was to a reading that was not meant.
        if let Some(Objection { words, message, help }) = self.objection.filter(|it| it.words.end + 1 >= self.furthest)
        {
            let words = words.start.min(last)..words.end.clamp(words.start.min(last) + 1, last + 1);
            return Failure {
                error: TextError { span: span_of(&self.tokens[words]), message, help },
                word: None,
                expected: Vec::new(),
            };
        }
        let mut expected: Vec<String> = Vec::new();
        for word in self.expected {
            let forms = word.strip_suffix('~').map_or(vec![word.into()], |stem| vec![stem.into(), format!("{stem}s")]);
            forms.into_iter().for_each(|form| expected.extend((!expected.contains(&form)).then_some(form)));
        }
        let found = &self.tokens[self.furthest.min(last)];
        let message = match self.furthest > last {
            true => "the sentence ends too soon".into(),
            false => format!("`{}` is not understood here", found.word.chars().take(40).collect::<String>()),
        };
        Failure { error: TextError::new(found.span.clone(), message), word: Some(self.furthest), expected }
    }
}

pub(crate) struct Failure {
    pub error: TextError,
    /// The place of the word that was not understood, unless the fault is of another kind.
    pub word: Option<usize>,
    expected: Vec<String>,
}

impl Failure {
    /// The expected word that the one in its place may be a slip for.
    pub fn respelling<'s>(&'s self, tokens: &[Token], types: &'s [String]) -> Option<&'s str> {
        let types = types.iter().filter(|_| self.expected.iter().any(|word| word == A_TYPE));
        let words =
            types.chain(&self.expected).map(String::as_str).filter(|word| word.len() > 2 && !word.starts_with("a "));
        nearest(&tokens.get(self.word?)?.word, words)
    }

    /// What could have stood there, if that is little.
    pub fn choices(&self) -> Option<String> {
        let quoted =
            self.expected.iter().map(|word| if word.starts_with("a ") { word.clone() } else { format!("`{word}`") });
        (1..=8).contains(&self.expected.len()).then(|| format!("expected {}", quoted.collect::<Vec<_>>().join(" or ")))
    }
}
