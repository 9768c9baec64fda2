//! A list of cards, before or after they are checked.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::card::Card;
use super::names::key;
use super::problem::Origin;

/// What a deck needs to know of a card.
pub(crate) trait Named {
    fn name(&self) -> &str;
}

impl Named for Card {
    fn name(&self) -> &str {
        &self.name
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Deck<C = Card> {
    pub name: String,
    /// One for each copy. The shuffle picks slots, so two decks that share slots get alike deals.
    pub slots: Vec<Arc<C>>,
    #[serde(skip)]
    pub origin: Origin,
}

impl<C: Named + Clone> Deck<C> {
    /// A deck with its slots in the order of card names.
    pub fn new(name: &str, mut slots: Vec<Arc<C>>, origin: Origin) -> Self {
        slots.sort_by_cached_key(|card| key(card.name()));
        Self { name: name.into(), slots, origin }
    }

    /// Each different card with its copies, in the order of first slots.
    pub fn counts(&self) -> Vec<(&Arc<C>, usize)> {
        let mut counts: Vec<(&Arc<C>, usize)> = Vec::new();
        for card in &self.slots {
            match counts.iter_mut().rev().find(|(known, _)| known.name() == card.name()) {
                Some((_, copies)) => *copies += 1,
                None => counts.push((card, 1)),
            }
        }
        counts
    }

    pub fn copies(&self, name: &str) -> usize {
        self.slots.iter().filter(|card| card.name() == name).count()
    }

    /// This deck with every card that `old` also has in its old slot, and new cards in the slots that fell free.
    pub fn aligned_with(&self, old: &Self) -> Self {
        let mut spare = self.slots.clone();
        let mut take = |wanted: &Arc<C>| {
            let found = spare.iter().position(|card| card.name() == wanted.name())?;
            Some(spare.remove(found))
        };
        let mut kept: Vec<Option<Arc<C>>> = old.slots.iter().map(&mut take).collect();
        // In a deck that shrinks, the last cards move into the gaps and all others stay where they were.
        while kept.len() > self.slots.len() {
            spare.extend(kept.pop().flatten());
        }
        let mut spare = spare.into_iter();
        let mut slots: Vec<Arc<C>> = kept.into_iter().filter_map(|slot| slot.or_else(|| spare.next())).collect();
        slots.extend(spare);
        Self { slots, ..self.clone() }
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
