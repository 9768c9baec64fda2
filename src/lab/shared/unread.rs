//! How much of a set plays without its text. Every result is said after this, since all of them rest on it.

use serde::Serialize;

use super::words::percent;
use crate::input::names::{counted, short_list};
use crate::input::{Deck, Set};

const DECKS_SHOWN: usize = 12;

/// The cards that play without their text.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/reports.md explains each column")]
pub struct Unread {
    /// How many cards play without their text.
    pub count: usize,
    pub cards_with_text: usize,
    /// The most affected first.
    pub decks: Vec<UnreadShare>,
    pub cards: Vec<String>,
    /// For the old side of a comparison, where that differs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub before: Option<Box<Unread>>,
}

/// How much of one deck plays without its text.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/reports.md explains each column")]
pub struct UnreadShare {
    pub deck: String,
    pub copies: usize,
    pub deck_size: usize,
    pub share: f64,
}

impl Unread {
    /// `None` if all text is understood. `is_played` picks the decks.
    pub(crate) fn of(set: &Set, old_set: Option<&Set>, is_played: impl Fn(&str) -> bool + Copy) -> Option<Self> {
        let unread = Self::in_one(set, is_played);
        let before = old_set
            .map(|old| Self::in_one(old, is_played))
            .filter(|before| (&before.cards, &before.decks) != (&unread.cards, &unread.decks));
        let has_any = unread.count > 0 || before.as_ref().is_some_and(|before| before.count > 0);
        has_any.then(|| Self { before: before.map(Box::new), ..unread })
    }

    fn in_one(set: &Set, is_played: impl Fn(&str) -> bool) -> Self {
        let share = |deck: &Deck| {
            let (copies, deck_size) = (deck.slots.iter().filter(|card| card.is_unread).count(), deck.slots.len());
            UnreadShare { deck: deck.name.clone(), copies, deck_size, share: copies as f64 / deck_size.max(1) as f64 }
        };
        let mut decks: Vec<UnreadShare> = set.decks.iter().filter(|deck| is_played(&deck.name)).map(share).collect();
        decks.sort_by(|a, b| b.share.total_cmp(&a.share));
        let text_columns = || set.schema.columns.iter().filter(|column| column.is_prose());
        let with_text = set.cards.iter().filter(|card| text_columns().any(|column| !card.text(column.name).is_empty()));
        let cards: Vec<String> = set.unread_cards().map(|card| card.name.clone()).collect();
        Self { count: cards.len(), cards_with_text: with_text.count(), decks, cards, before: None }
    }

    fn extent(&self) -> String {
        let share = |row: &UnreadShare| format!("{} of {}", percent(row.share), row.deck);
        let shares = short_list(&self.decks.iter().map(share).collect::<Vec<_>>(), DECKS_SHOWN);
        let shares = if self.decks.is_empty() || self.count == 0 { String::new() } else { format!(": {shares}") };
        format!("{}, of {} with text{shares}", counted(self.count, "card"), self.cards_with_text)
    }

    /// The same in a sentence, to be said before any result.
    pub fn notice(&self) -> String {
        let extent = match &self.before {
            None => self.extent(),
            Some(before) => format!("{} on the new side, and {} on the old", self.extent(), before.extent()),
        };
        format!(
            "Unread text was skipped on {extent}. Such a card plays without any of its text and gets no verdict, \
             so these results are not yet those of the game as written."
        )
    }
}
