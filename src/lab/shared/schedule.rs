//! Who plays whom.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::games::{CheckedDeck, CheckedSet, MatchSetup};
use crate::input::Deck;
use crate::input::names::key;

/// Stands for the second deck in the ids of games whose tables are sampled.
pub(crate) const FIELD: &str = "field";

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Matchup {
    pub label: String,
    /// The one whose results are tallied, and then its opponent or its field.
    pub decks: Vec<String>,
}

impl Matchup {
    pub fn pair(a: &str, b: &str) -> Self {
        Self { label: format!("{a}:{b}"), decks: vec![a.into(), b.into()] }
    }

    /// `deck` at tables drawn from the others of `field`, or against itself if there are none.
    pub fn pooled(deck: &str, field: &[String]) -> Self {
        let mut decks: Vec<String> = std::iter::once(deck)
            .chain(field.iter().map(String::as_str).filter(|other| *other != deck))
            .map(String::from)
            .collect();
        decks.resize(decks.len().max(2), deck.into());
        Self { label: format!("{deck}:{FIELD}"), decks }
    }
}

/// One side of one matchup.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Part {
    pub matchup: usize,
    pub is_first: bool,
}

/// A deck that the job is about, and where it plays.
#[derive(Clone, Debug)]
pub(crate) struct Subject {
    pub deck: String,
    pub parts: Vec<Part>,
}

#[derive(Clone, Debug)]
pub(crate) struct Schedule {
    pub matchups: Vec<Matchup>,
    pub subjects: Vec<Subject>,
    /// Tables are sampled, as they are for three or four players.
    pub is_pooled: bool,
    /// Some version of the set is played co-operatively.
    pub has_partners: bool,
}

impl Schedule {
    pub fn new(decks: &[String], against: Option<&[String]>, is_pooled: bool) -> Self {
        let field = against.unwrap_or(decks);
        if !is_pooled {
            return Self::of_pairs(decks, |deck| field.iter().filter(|other| **other != decks[deck]).collect());
        }
        let subject = |(matchup, deck): (usize, &String)| Subject {
            deck: deck.clone(),
            parts: vec![Part { matchup, is_first: true }],
        };
        let matchups = decks.iter().map(|deck| Matchup::pooled(deck, field)).collect();
        Self { matchups, subjects: decks.iter().enumerate().map(subject).collect(), is_pooled, has_partners: false }
    }

    /// Each deck plays its two neighbours on either side, so that the games grow in step with the decks.
    pub fn ring(decks: &[String]) -> Self {
        let count = decks.len();
        Self::of_pairs(decks, |deck| {
            let near: BTreeSet<usize> =
                [1, 2].iter().flat_map(|step| [deck + step, deck + 2 * count - step]).map(|at| at % count).collect();
            near.into_iter().filter(|&other| other != deck).map(|other| &decks[other]).collect()
        })
    }

    /// A deck with no opponent plays itself.
    fn of_pairs<'a>(decks: &'a [String], opponents: impl Fn(usize) -> Vec<&'a String>) -> Self {
        let sorted = |a: &'a String, b: &'a String| {
            let [a, b] = [a, b].map(|name| (key(name), name));
            if a <= b { [a, b] } else { [b, a] }
        };
        let pairs_of = |deck: usize| {
            let opponents =
                Some(opponents(deck)).filter(|found| !found.is_empty()).unwrap_or_else(|| vec![&decks[deck]]);
            opponents.into_iter().map(|other| sorted(&decks[deck], other)).collect::<Vec<_>>()
        };
        let by_deck: Vec<_> = (0..decks.len()).map(pairs_of).collect();
        let mut pairs: Vec<_> = by_deck.iter().flatten().collect();
        pairs.sort();
        pairs.dedup();
        let subject = |(deck, own): (&String, &Vec<[(String, &String); 2]>)| {
            let part =
                |pair| Part { matchup: pairs.partition_point(|known| *known < pair), is_first: pair[0].1 == deck };
            Subject { deck: deck.clone(), parts: own.iter().map(part).collect() }
        };
        let subjects = decks.iter().zip(&by_deck).map(subject).collect();
        Self {
            matchups: pairs.iter().map(|[(_, a), (_, b)]| Matchup::pair(a, b)).collect(),
            subjects,
            is_pooled: false,
            has_partners: false,
        }
    }

    pub fn labels(&self) -> impl Iterator<Item = &str> {
        self.matchups.iter().map(|matchup| matchup.label.as_str())
    }
}

/// A set's rules and decks, ready to be seated.
pub(crate) struct Roster {
    empty: MatchSetup,
    decks: BTreeMap<String, Arc<CheckedDeck>>,
}

impl Roster {
    pub fn new(set: &CheckedSet) -> Self {
        Self {
            empty: MatchSetup::of(set),
            decks: set.decks().iter().map(|deck| (deck.name.clone(), Arc::new(deck.clone()))).collect(),
        }
    }

    /// For another version of `old`: each deck takes the name and, as far as it can, the slots that it has there.
    pub fn aligned(set: &CheckedSet, old: &CheckedSet) -> Self {
        let aligned = |deck: &CheckedDeck| match old.deck(&deck.name) {
            Some(old) => Deck { name: old.name.clone(), ..deck.aligned_with(old) },
            None => deck.clone(),
        };
        Self {
            empty: MatchSetup::of(set),
            decks: set.decks().iter().map(aligned).map(|deck| (deck.name.clone(), Arc::new(deck))).collect(),
        }
    }

    pub fn deck(&self, name: &str) -> &Arc<CheckedDeck> {
        &self.decks[name]
    }

    pub fn setup(&self, matchup: &Matchup) -> MatchSetup {
        self.empty.with_decks(matchup.decks.iter().map(|name| self.deck(name).clone()))
    }

    /// The matchup's table with another deck in place `index`.
    pub fn setup_with(&self, matchup: &Matchup, index: usize, deck: &Arc<CheckedDeck>) -> MatchSetup {
        let seated = |(place, name): (usize, &String)| if place == index { deck } else { self.deck(name) }.clone();
        self.empty.with_decks(matchup.decks.iter().enumerate().map(seated))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(decks: &str, against: Option<&str>, is_pooled: bool) -> String {
        let names = |letters: &str| letters.chars().map(String::from).collect::<Vec<_>>();
        Schedule::new(&names(decks), against.map(names).as_deref(), is_pooled).labels().collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn a_matchup_is_two_decks_in_alphabetical_order_or_a_lone_deck_twice() {
        assert_eq!(labels("aBc", None, false), "a:B a:c B:c");
        assert_eq!(labels("a", None, false), "a:a");
        assert_eq!(labels("bc", Some("ab"), false), "a:b a:c b:c");
        assert_eq!(labels("ab", None, true), "a:field b:field");
    }
}
