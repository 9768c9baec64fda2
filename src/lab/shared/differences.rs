//! What differs between two sets.

use std::collections::BTreeSet;

use serde::Serialize;

use crate::input::names::tidy;
use crate::input::{Key, Set};

/// One thing that differs between two sets.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/reports.md explains each column")]
pub struct Difference {
    /// As `--with` names it, or `card NAME` or `deck NAME` for one that only one side has.
    pub key: String,
    pub before: String,
    pub after: String,
}

impl Difference {
    pub(crate) fn new(key: &str, before: String, after: String) -> Self {
        Self { key: key.into(), before, after }
    }
}

pub(crate) fn differences(old: &Set, new: &Set) -> Vec<Difference> {
    let (mut found, mut keys) = (Vec::new(), Vec::new());
    keys.extend(old.schema.options.iter().map(|option| Key::Option(option.name.into())));
    for card in old.cards.iter().filter(|card| new.card(&card.name).is_some_and(|other| other.cells != card.cells)) {
        keys.extend(
            old.schema.columns.iter().map(|column| Key::Cell { card: card.name.clone(), column: column.name.into() }),
        );
    }
    for key in keys {
        // Format 1 stored card text on one line.
        let (before, after) = (tidy(&key.value(old)), tidy(&key.value(new)));
        found.extend((before != after).then(|| Difference::new(&key.to_string(), before, after)));
    }
    for (deck, other) in old.decks.iter().filter_map(|deck| Some((deck, new.deck(&deck.name)?))) {
        for card in deck.slots.iter().chain(&other.slots).map(|card| &card.name).collect::<BTreeSet<_>>() {
            let [before, after] = [deck, other].map(|deck| deck.copies(card).to_string());
            found.extend((before != after).then(|| Difference::new(&format!("{}/{card}", deck.name), before, after)));
        }
    }
    for (own, other, [before, after]) in [(old, new, ["present", "absent"]), (new, old, ["absent", "present"])] {
        let cards = own.card_names().filter(|name| other.card(name).is_none()).map(|name| format!("card {name}"));
        let decks = own.deck_names().filter(|name| other.deck(name).is_none()).map(|name| format!("deck {name}"));
        found.extend(cards.chain(decks).map(|key| Difference::new(&key, before.into(), after.into())));
    }
    found
}
