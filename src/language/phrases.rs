//! The patterns of words that a grammar looks for, such as `draw~ a|one_more? card / dig`.
//!
//! ` / ` parts whole phrases, `|` parts the choices for one place, `_` joins words into one choice, `?` makes a place
//! optional, and a closing `~` allows an `s` or `es`.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

pub(super) struct Place {
    /// Each is one word or more.
    pub choices: Vec<Vec<&'static str>>,
    pub is_optional: bool,
}

/// The places of each whole phrase.
pub(super) type Phrases = Rc<[Vec<Place>]>;

pub(super) fn is_word(pattern: &str, word: &str) -> bool {
    pattern.as_bytes().first() == word.as_bytes().first()
        && match pattern.strip_suffix('~') {
            Some(stem) => matches!(word.strip_prefix(stem), Some("" | "s" | "es")),
            None => pattern == word,
        }
}

fn place(pattern: &'static str) -> Place {
    let choices = pattern.trim_end_matches('?').split('|').map(|choice| choice.split('_').collect()).collect();
    Place { choices, is_optional: pattern.ends_with('?') }
}

/// A sentence tries thousands of patterns, so each is split only once, and then known by its address.
pub(super) fn phrases(pattern: &'static str) -> Phrases {
    thread_local!(static KNOWN: RefCell<BTreeMap<(usize, usize), Phrases>> = const { RefCell::new(BTreeMap::new()) });
    let split = || pattern.split(" / ").map(|phrase| phrase.split(' ').map(place).collect()).collect();
    KNOWN.with_borrow_mut(|known| known.entry((pattern.as_ptr().addr(), pattern.len())).or_insert_with(split).clone())
}
