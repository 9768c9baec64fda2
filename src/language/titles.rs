//! The titles and labels of abilities: `Ambush — …`, `Venom Bite: …`, `Claw: …`.
//!
//! A title is dropped. What stands in its place and is a cost, a condition or a keyword is left for the grammar.

use super::grammar::{Ability, Grammar, TextError};
use super::words::{Token, span_of};
use crate::input::names::spelt_number;

const LONGEST_TITLE: usize = 5;
const MOST_NAMES: usize = 8;
/// What begins with one of these is an instruction, a cost or a condition.
const OPENERS: &str = "choose pay spend sacrifice discard exile banish reveal return remove destroy draw mill lose gain deal \
    heal tap untap exhaust roll flip heads tails when whenever while at on during after before until unless once each every \
    as with without for in against then otherwise either or attacking defending attacked damaged evolved undamaged upkeep \
    activate activated action reaction response optional instant target enemy friendly first second \
    odd odds even evens success failure fail miss starving stunned frozen poisoned honorable honourable";
/// No title holds one of these.
const RULE_WORDS: &str = "if only per may can can't you your opponent this turn zone cost instead aliens biomes events figures \
    player players everyone both defeat loss";
const WORDS_OF_NAMES: &str = ", & you everyone both";
/// In other games these say when or whether the rest happens. They are titles only where the rest says so itself.
const KEYWORDS: &str = "battlecry deathrattle combo outcast inspire overkill spellburst frenzy enrage corrupt finale secret \
    quest overload kicker flashback cycling landfall threshold delirium metalcraft hellbent raid revolt morbid ferocious \
    formidable bloodthirst boast channel infuse manathirst quickdraw fanfare evolve upgrade upgraded \
    delayed later day night dawn dusk wounded injured bloodied empowered awakened transformed alone kill lethal hit crit";
const TRIGGER_WORDS: &str = "when whenever at while if";

fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

pub(super) fn is_title(words: &[Token], rest: &[Token], grammar: &impl Grammar) -> bool {
    // Rules text has no capitals past its first word, so with those a few more words can be part of a name.
    let is_a_name = words.len() > 1 && words.last().is_some_and(|last| last.is_capitalised);
    let is_plain = |token: &Token| {
        let is_a_word = token.word.trim_start_matches('\'').starts_with(char::is_alphabetic)
            && token.word.chars().all(|c| c.is_alphabetic() || matches!(c, '\'' | '-'));
        (is_a_word && !is_among(RULE_WORDS, &token.word)) || (is_a_name && is_among(WORDS_OF_NAMES, &token.word))
    };
    let phrase = words.iter().map(|token| token.word.as_str()).collect::<Vec<_>>().join(" ");
    let ends_in_a_number = words.len() > 1 && words.last().is_some_and(|last| spelt_number(&last.word).is_some());
    let says_when = rest.first().is_some_and(|next| is_among(TRIGGER_WORDS, &next.word));
    // The card's own name, as the title of its one ability.
    phrase == "this"
        || matches!(phrase.as_str(), "passive" | "ability")
        || (words.iter().all(is_plain)
            && !ends_in_a_number
            && !is_among(OPENERS, &words[0].word)
            && !grammar.types().contains(&phrase)
            && (says_when || !(is_among(KEYWORDS, &phrase) || grammar.is_keyword(words))))
}

/// The words before a colon or a dash at the start of `tokens`, if they are few and on one line.
fn heading(tokens: &[Token]) -> Option<&[Token]> {
    let end = tokens.iter().take(LONGEST_TITLE + 1).position(|token| token.word == ":" || token.is_dash())?;
    (end > 0 && !tokens[1..=end].iter().any(|token| token.starts_line)).then(|| &tokens[..end])
}

/// A label without its colon, as `[Claw] Gain 1 energy` has.
fn bare_label(tokens: &[Token], grammar: &impl Grammar) -> Option<&'static str> {
    let [first, second, ..] = tokens else { return None };
    grammar.labels().iter().copied().find(|label| first.word == *label && second.is_capitalised)
}

pub(super) fn abilities(tokens: &[Token], grammar: &impl Grammar) -> Result<Vec<Ability>, Vec<TextError>> {
    let mut abilities = vec![Ability { label: None, tokens: Vec::new() }];
    let (mut rest, mut open_heading, mut is_at_start, mut is_quoted) = (tokens, None, true, false);
    let mut follows_a_stop = false;
    while let Some(next) = rest.first() {
        let words =
            heading(rest).filter(|_| is_at_start || (next.starts_line && next.is_capitalised)).unwrap_or_default();
        let label = grammar.labels().iter().find(|label| matches!(words, [only] if only.word == **label));
        if label.is_some() || (!words.is_empty() && is_title(words, &rest[words.len() + 1..], grammar)) {
            // A label and a title may stand together, in either order.
            let earlier = abilities.pop_if(|last| last.tokens.is_empty()).and_then(|last| last.label);
            abilities
                .push(Ability { label: label.map(|label| (*label, span_of(words))).or(earlier), tokens: Vec::new() });
            (rest, open_heading, is_at_start) = (&rest[words.len() + 1..], Some(span_of(words)), true);
        } else if let Some(label) = bare_label(rest, grammar).filter(|_| is_at_start || next.starts_line) {
            abilities.push(Ability { label: Some((label, next.span.clone())), tokens: Vec::new() });
            (rest, is_at_start) = (&rest[1..], true);
        } else {
            abilities.last_mut().into_iter().for_each(|last| last.tokens.push(next.clone()));
            is_quoted ^= next.word == "\"";
            let closes_a_sentence = next.word == "\"" && follows_a_stop;
            (rest, is_at_start) = (&rest[1..], (next.is_stop() || closes_a_sentence) && !is_quoted);
            follows_a_stop = next.is_stop();
            if let Some(span) = open_heading.take().filter(|_| next.is_stop()) {
                return Err(vec![TextError::new(span, "no sentence follows this title")]);
            }
        }
    }
    if let Some(span) = open_heading {
        return Err(vec![TextError::new(span, "no sentence follows this title")]);
    }
    abilities.retain(|ability| !ability.tokens.iter().all(Token::is_stop));
    if abilities.is_empty() {
        Err(vec![TextError::new(span_of(tokens), "there is no sentence here")])
    } else {
        Ok(abilities)
    }
}

/// The words with a colon after each name that ends in a full stop, as in `Claw: Sap Sip. Heal 2.`, or is a cry, as
/// in `Chomp! +2 combat.` There is a warning for each, since an unknown keyword looks the same.
pub(super) fn with_names_as_titles(mut tokens: Vec<Token>, grammar: &impl Grammar) -> (Vec<Token>, Vec<TextError>) {
    let mut doubts = Vec::new();
    for start in 0..tokens.len() {
        let follows_a_label =
            start > 1 && tokens[start - 1].word == ":" && grammar.labels().contains(&&*tokens[start - 2].word);
        let length = tokens[start..].iter().take(LONGEST_TITLE + 1).position(Token::is_stop).unwrap_or(0);
        let (words, rest) = tokens[start..].split_at(length);
        let is_capitalised =
            [words.first(), words.last()].iter().all(|token| token.is_some_and(|token| token.is_capitalised));
        let is_a_cry =
            length > 0 && rest[0].word == "!" && (start == 0 || follows_a_label || tokens[start - 1].is_stop());
        let is_a_name = (is_a_cry || (follows_a_label && is_capitalised))
            && rest.len() > 1
            && doubts.len() < MOST_NAMES
            && is_title(words, &[], grammar)
            && grammar.parse(&[Ability { label: None, tokens: words.to_vec() }]).is_err();
        if is_a_name {
            let help = Some("end a name with a colon, or define a keyword under [keywords] in rules.toml".into());
            let message = "this is taken for the name of the ability, and has no effect";
            doubts.push(TextError { help, ..TextError::new(span_of(words), message) });
            tokens[start + length].word = ":".into();
        }
    }
    (tokens, doubts)
}
