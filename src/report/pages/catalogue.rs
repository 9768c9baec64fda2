//! The cards and the decks that a report is about.

use serde_json::{Value, json};

use super::words::distinct;
use crate::games::{CardFace, CheckedDeck, CheckedSet};
use crate::lab::Lab;
use crate::report::document::DeckList;
use crate::report::html::script_data;

fn face(set: &CheckedSet, name: &str) -> Option<CardFace> {
    let card = set.card(name)?;
    Some(CardFace::of_row(card, set.facts().schema, set.dyn_game().explain(card, set.types()).1))
}

/// In a comparison a card that changes has its later face as `after`.
pub(super) fn cards(lab: &Lab) -> String {
    let described = |name: &str| {
        let (before, after) = (face(lab.set, name), lab.new_set.and_then(|set| face(set, name)));
        let mut card = json!(before.as_ref().or(after.as_ref()));
        if before.is_some() && after.is_some() && before != after {
            card["after"] = json!(after);
        }
        card
    };
    let names = distinct(lab.set.card_names().chain(lab.new_set.into_iter().flat_map(CheckedSet::card_names)));
    script_data(&names.into_iter().map(described).collect::<Value>())
}

pub(super) fn decks(lab: &Lab) -> Vec<DeckList> {
    let list = |deck: &CheckedDeck| {
        let of_kind = |kind: &str| {
            let cards = deck.counts().into_iter().filter(|(card, _)| card.kind() == kind);
            (kind.to_owned(), cards.map(|(card, copies)| (card.name.clone(), copies)).collect::<Vec<_>>())
        };
        let kinds = lab.set.facts().schema.kinds.iter().map(|kind| of_kind(kind.name));
        DeckList {
            name: deck.name.clone(),
            kinds: kinds.filter(|(_, cards)| !cards.is_empty()).collect(),
            size: deck.slots.len(),
        }
    };
    let played = distinct(lab.scope.decks.iter().chain(lab.scope.against.iter().flatten()));
    played.into_iter().filter_map(|name| lab.set.deck(name)).map(list).collect()
}
