//! A set as its files give it, before it is checked.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::card::Card;
use super::deck::Deck;
use super::names::key;
use super::options::Options;
use super::own_words::OwnWords;
use super::problem::{Located, Origin};
use super::schema::Schema;
use super::sheet::Layout;

/// One game's rules, cards and decks. Cards and decks are in the order of their names.
#[derive(Clone, Debug)]
pub(crate) struct Set {
    pub schema: &'static Schema,
    pub options: Options,
    pub cards: Vec<Arc<Card>>,
    pub decks: Vec<Deck>,
    /// Whether cards whose text is not understood may play without it.
    pub skips_unread: bool,
    /// It is a report's copy, from before some of today's options.
    pub is_from_an_earlier_release: bool,
    pub(super) words: OwnWords,
    /// From `[keywords]`, each with its meaning in our words.
    pub(super) keywords: Vec<(String, String)>,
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
        // A report states every option that its release had.
        self.is_from_an_earlier_release |= self.schema.options.iter().any(|it| !self.options.is_stated(it.name));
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
}
