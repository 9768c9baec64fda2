//! What an external bot is told of a matchup.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

use crate::games::MatchSetup;
use crate::input::Located;

fn typed(text: &str) -> Value {
    let number = text.parse::<i64>().map(Value::from);
    number.or_else(|_| text.parse::<bool>().map(Value::from)).unwrap_or_else(|_| text.into())
}

fn object(cells: &BTreeMap<String, Located>) -> Value {
    cells.iter().map(|(name, cell)| (name.clone(), typed(&cell.text))).collect()
}

/// The rules, and each deck with its cards.
pub(super) fn briefing(setup: &MatchSetup) -> String {
    let (mut decks, mut cards) = (Map::new(), Map::new());
    for deck in &setup.decks {
        let mut list = Map::new();
        for (card, copies) in deck.counts() {
            let mut cells = object(&card.cells);
            if card.is_unread {
                cells["unread"] = true.into();
            }
            cards.insert(card.name.clone(), cells);
            list.insert(card.name.clone(), copies.into());
        }
        decks.insert(deck.name.clone(), list.into());
    }
    json!({ "type": "table", "rules": object(&setup.options.values.0), "decks": decks, "cards": cards }).to_string()
}
