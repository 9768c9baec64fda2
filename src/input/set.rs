//! A set as plain data, and the part of it that one matchup needs.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::names::key;
use super::own_words::OwnWords;
use super::sheet::Layout;
use super::{Located, Options, Origin, Schema};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Card {
    pub name: String,
    /// Canonical values under our column names. An empty cell is absent.
    pub cells: BTreeMap<String, Located>,
    /// Its text is not understood, and it plays without any of it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_unread: bool,
    /// The parts of its name that are other cards' names, and so cannot stand for it in its text.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub namesakes: Vec<String>,
    #[serde(skip)]
    pub origin: Origin,
}

impl Card {
    /// A card that no sheet holds.
    pub fn invent(name: &str, cells: &[(&str, &str)]) -> Self {
        let cell = |&(column, text): &(&str, &str)| (column.into(), Located::new(text, Origin::default()));
        Self { name: name.into(), cells: cells.iter().map(cell).collect(), ..Self::default() }
    }

    pub fn text(&self, column: &str) -> &str {
        self.cells.get(column).map_or("", |cell| &cell.text)
    }

    pub fn number<T: std::str::FromStr>(&self, column: &str) -> Option<T> {
        self.text(column).parse().ok()
    }

    pub fn kind(&self) -> &str {
        self.text("kind")
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Deck {
    pub name: String,
    /// One for each copy. The shuffle picks slots, so two decks that share slots get alike deals.
    pub slots: Vec<Arc<Card>>,
    #[serde(skip)]
    pub origin: Origin,
}

impl Deck {
    /// A deck with its slots in the order of card names.
    pub fn new(name: &str, mut slots: Vec<Arc<Card>>, origin: Origin) -> Self {
        slots.sort_by_cached_key(|card| key(&card.name));
        Self { name: name.into(), slots, origin }
    }

    /// Each different card with its copies, in the order of first slots.
    pub fn counts(&self) -> Vec<(&Arc<Card>, usize)> {
        let mut counts: Vec<(&Arc<Card>, usize)> = Vec::new();
        for card in &self.slots {
            match counts.iter_mut().rev().find(|(known, _)| known.name == card.name) {
                Some((_, copies)) => *copies += 1,
                None => counts.push((card, 1)),
            }
        }
        counts
    }

    pub fn copies(&self, name: &str) -> usize {
        self.slots.iter().filter(|card| card.name == name).count()
    }

    /// This deck with every card that `old` also has in its old slot, and new cards in the slots that fell free.
    pub fn aligned_with(&self, old: &Self) -> Self {
        let mut spare = self.slots.clone();
        let mut take = |wanted: &Arc<Card>| {
            let found = spare.iter().position(|card| card.name == wanted.name)?;
            Some(spare.remove(found))
        };
        let mut kept: Vec<Option<Arc<Card>>> = old.slots.iter().map(&mut take).collect();
        // In a deck that shrinks, the last cards move into the gaps and all others stay where they were.
        while kept.len() > self.slots.len() {
            spare.extend(kept.pop().flatten());
        }
        let mut spare = spare.into_iter();
        let mut slots: Vec<Arc<Card>> = kept.into_iter().filter_map(|slot| slot.or_else(|| spare.next())).collect();
        slots.extend(spare);
        Self { slots, ..self.clone() }
    }
}

/// One game's rules, cards and decks. Cards and decks are in the order of their names.
#[derive(Clone, Debug)]
pub(crate) struct Set {
    pub schema: &'static Schema,
    pub options: Options,
    pub cards: Vec<Arc<Card>>,
    pub decks: Vec<Deck>,
    /// Whether cards whose text is not understood may play without it.
    pub skips_unread: bool,
    pub(super) words: OwnWords,
    pub(super) layout: Arc<Layout>,
}

impl Set {
    pub fn card(&self, name: &str) -> Option<&Arc<Card>> {
        self.card_index(name).map(|index| &self.cards[index])
    }

    pub fn card_index(&self, name: &str) -> Option<usize> {
        let wanted = key(name);
        self.cards.binary_search_by(|card| key(&card.name).cmp(&wanted)).ok()
    }

    pub fn deck(&self, name: &str) -> Option<&Deck> {
        let wanted = key(name);
        self.decks.iter().find(|deck| key(&deck.name) == wanted)
    }

    /// Changes each card that `edit` gives a new version of, in the decks too.
    pub fn edit_cards(&mut self, mut edit: impl FnMut(&Card) -> Option<Card>) {
        let mut edited = BTreeMap::new();
        for card in &mut self.cards {
            if let Some(version) = edit(card) {
                *card = Arc::new(version);
                edited.insert(card.name.clone(), card.clone());
            }
        }
        for slot in self.decks.iter_mut().flat_map(|deck| &mut deck.slots) {
            if let Some(version) = edited.get(&slot.name) {
                *slot = version.clone();
            }
        }
    }

    pub fn unread_cards(&self) -> impl Iterator<Item = &Arc<Card>> {
        self.cards.iter().filter(|card| card.is_unread)
    }

    /// The designer's headings that were taken for columns of ours, each with ours.
    pub fn translated_headings(&self) -> Vec<(String, String)> {
        let mut found: Vec<_> = self.layout.tabs.iter().flat_map(|tab| tab.translations(self.schema)).collect();
        let mut seen = std::collections::HashSet::new();
        found.retain(|translation| seen.insert(translation.clone()));
        found
    }

    /// For inputs that were stored before an option existed: gives it the value that they were played with.
    pub fn restore_former_options(&mut self) {
        for option in self.schema.options {
            if let Some(former) = option.former.filter(|_| !self.options.is_stated(option.name)) {
                self.options.0.insert(option.name.into(), Located::new(former, Origin::default()));
            }
        }
    }

    pub fn card_names(&self) -> impl Iterator<Item = &str> {
        self.cards.iter().map(|card| card.name.as_str())
    }

    pub fn deck_names(&self) -> impl Iterator<Item = &str> {
        self.decks.iter().map(|deck| deck.name.as_str())
    }

    /// The words in the `type` column.
    pub fn types(&self) -> Vec<String> {
        let types: std::collections::BTreeSet<&str> = self.cards.iter().map(|card| card.text("type")).collect();
        types.into_iter().filter(|word| !word.is_empty()).map(String::from).collect()
    }

    /// A table with these rules and no decks yet.
    pub fn empty_table(&self) -> Table {
        let (options, types) = (Arc::new(self.options.clone()), self.types().into());
        Table { game: self.schema.game.into(), options, types, decks: Vec::new() }
    }
}

/// All that is needed to play one matchup.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Table {
    pub game: String,
    pub options: Arc<Options>,
    /// The types that card text may name.
    pub types: Arc<[String]>,
    pub decks: Vec<Arc<Deck>>,
}

impl Table {
    pub fn with_decks(&self, decks: impl IntoIterator<Item = Arc<Deck>>) -> Self {
        Self { decks: decks.into_iter().collect(), ..self.clone() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn aligned(old: &str, new: &str) -> String {
        let card = |letter: char| Arc::new(Card::invent(&letter.to_string(), &[]));
        let deck = |letters: &str| Deck::new("deck", letters.chars().map(card).collect(), Origin::default());
        deck(new).aligned_with(&deck(old)).slots.iter().map(|card| card.name.as_str()).collect()
    }

    #[test]
    fn a_new_card_inherits_the_slot_of_the_one_it_replaces() {
        assert_eq!(aligned("aabbcc", "abbccz"), "azbbcc");
        assert_eq!(aligned("bbcc", "abbcc"), "bbcca");
        assert_eq!(aligned("aabbcd", "abbcd"), "adbbc");
    }
}
