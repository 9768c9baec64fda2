//! The cards that a decklist may name.

use std::collections::HashMap;
use std::sync::Arc;

use crate::input::card::Card;
use crate::input::names::key;
use crate::input::problem::{Origin, Problems};

/// The cards that a list may name.
pub(crate) struct Pool<'a> {
    cards: &'a [Arc<Card>],
    by_key: HashMap<String, &'a Arc<Card>>,
}

impl<'a> Pool<'a> {
    pub fn new(cards: &'a [Arc<Card>]) -> Self {
        Self { cards, by_key: cards.iter().map(|card| (key(&card.name), card)).collect() }
    }

    pub fn find(&self, name: &str) -> Option<&'a Arc<Card>> {
        self.by_key.get(&key(name)).copied()
    }

    pub(super) fn refuse(&self, name: &str, origin: &Origin, problems: &mut Problems) {
        problems.unknown(origin, "card", name, self.cards.iter().map(|card| card.name.as_str()));
    }

    pub(super) fn find_or_refuse(&self, name: &str, origin: &Origin, problems: &mut Problems) -> Option<&'a Arc<Card>> {
        let found = self.find(name);
        if found.is_none() {
            self.refuse(name, origin, problems);
        }
        found
    }
}
