//! How a set was understood: what `check` shows.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

use crate::games::{CheckedCard, CheckedDeck, CheckedSet, why_unread};
use crate::input::{Located, Problems};
use crate::lab::Unread;

/// How a set was understood.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SetReading {
    /// The cards that play without their text, if any do.
    pub unread: Option<Unread>,
    /// Each of the designer's headings that was taken for a column of ours, with ours.
    pub headings: Vec<(String, String)>,
    /// The value of every option.
    pub options: BTreeMap<String, String>,
    /// The names of those that differ from their defaults.
    pub changed_options: Vec<&'static str>,
    /// In alphabetical order.
    pub cards: Vec<CardReading>,
    /// In alphabetical order.
    pub decks: Vec<DeckReading>,
    /// The set's own, and one for each card that its deck can never play.
    pub warnings: Problems,
}

/// How a card was understood.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CardReading {
    /// Its name.
    pub name: String,
    /// Those that are filled, under our headings.
    pub cells: BTreeMap<String, String>,
    /// Its numbers in a line.
    pub summary: String,
    /// Each of its texts, as it runs.
    pub text: Vec<String>,
    /// Why it plays without its text, if it does.
    pub unread: Option<String>,
}

/// What a deck holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct DeckReading {
    /// Its name.
    pub name: String,
    /// Each card's name and copies.
    pub cards: Vec<(String, usize)>,
    /// How many cards it has of each kind.
    pub kinds: BTreeMap<String, usize>,
}

fn texts(values: &BTreeMap<String, Located>) -> BTreeMap<String, String> {
    values.iter().map(|(name, value)| (name.clone(), value.text.clone())).collect()
}

fn deck_reading(deck: &CheckedDeck) -> DeckReading {
    let mut kinds = BTreeMap::new();
    for card in &deck.slots {
        *kinds.entry(card.kind().to_owned()).or_default() += 1;
    }
    let cards = deck.counts().into_iter().map(|(card, copies)| (card.name.clone(), copies)).collect();
    DeckReading { name: deck.name.clone(), cards, kinds }
}

impl CheckedSet {
    /// How each heading, card and deck was understood.
    pub fn reading(&self) -> SetReading {
        let (source, mut warnings) = (self.source(), self.warnings());
        for deck in self.decks() {
            for (card, reason) in self.dyn_game().unplayable(&deck.slots) {
                warnings.warn(&deck.origin, format!("deck `{}` can never play `{card}`: {reason}", deck.name));
            }
        }
        let changed = source.schema.options.iter().filter(|option| source.options.text(option.name) != option.default);
        SetReading {
            unread: Unread::of(source, None, |_| true),
            headings: source.translated_headings(),
            options: texts(&source.options.0),
            changed_options: changed.map(|option| option.name).collect(),
            cards: self.cards().iter().map(|card| self.card_reading(card)).collect(),
            decks: self.decks().iter().map(deck_reading).collect(),
            warnings,
        }
    }

    fn card_reading(&self, card: &Arc<CheckedCard>) -> CardReading {
        let (summary, text) = self.dyn_game().explain(card, self.types());
        let reason =
            || why_unread(self.dyn_game(), card, self.types()).unwrap_or("it is listed in `unread_cards`".into());
        CardReading {
            name: card.name.clone(),
            cells: texts(&card.cells),
            summary,
            text,
            unread: card.is_unread.then(reason),
        }
    }
}
