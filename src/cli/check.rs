//! `check`: whether a set is valid, and how it was understood.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::args::Check;
use super::{DONE, Exit, console, request, settle};
use crate::catalog;
use crate::games::why_unread;
use crate::input::names::{and_list, counted, printable};
use crate::input::{Card, Deck, Problems, Set};
use crate::lab::Unread;
use crate::report::{Table, paragraph, table_text};

fn make_up(deck: &Deck) -> String {
    let mut kinds: BTreeMap<&str, usize> = BTreeMap::new();
    deck.slots.iter().for_each(|card| *kinds.entry(card.kind()).or_default() += 1);
    and_list(&kinds.into_iter().map(|(kind, count)| counted(count, kind)).collect::<Vec<_>>())
}

fn reason(set: &Set, card: &Card, types: &[String]) -> Option<String> {
    let listed = || "it is listed in `unread_cards`".into();
    card.is_unread.then(|| why_unread(catalog::kit(set), card, types).unwrap_or_else(listed))
}

fn text(set: &Set) -> String {
    let (kit, types) = (catalog::kit(set), set.types());
    let mut text =
        Unread::of(set, None, |_| true).map_or(String::new(), |unread| paragraph("", &unread.notice()) + "\n");
    let headings = set.translated_headings();
    if !headings.is_empty() {
        text += "Headings\n";
        text.extend(headings.iter().map(|(theirs, ours)| format!("  {}: {}\n", printable(theirs), printable(ours))));
        text += "\n";
    }
    text += "Cards\n";
    for card in &set.cards {
        let (numbers, sentences) = kit.explain(card, &types);
        text += &format!("  {}: {}\n", printable(&card.name), printable(&numbers));
        text.extend(sentences.iter().map(|sentence| format!("      {}\n", printable(sentence))));
        text.extend(
            reason(set, card, &types)
                .map(|reason| format!("      unread, so it has no text: {}\n", printable(&reason))),
        );
    }
    if !set.decks.is_empty() {
        let decks =
            Table::of(&set.decks).text("Deck", |deck| &deck.name).count("Cards", |deck| deck.slots.len() as u64);
        text += &format!(
            "\nDecks\n{}",
            table_text(&decks.text("Of which", |deck| make_up(deck)).brief_rows(usize::MAX).into())
        );
    }
    let changed = set.schema.options.iter().filter(|option| set.options.text(option.name) != option.default);
    let changed: Vec<String> =
        changed.map(|option| format!("{} = {}", option.name, set.options.text(option.name))).collect();
    let rules = if changed.is_empty() { "the standard rules".into() } else { and_list(&changed) };
    let (cards, decks) = (counted(set.cards.len(), "card"), counted(set.decks.len(), "deck"));
    text += &format!("\nThe set is valid: {}, with {cards}, {decks} and {rules}.\n", set.schema.game);
    if let unread @ 1.. = set.unread_cards().count() {
        text += &format!("It plays {} without the text.\n", counted(unread, "card"));
    }
    text
}

fn data(set: &Set) -> Value {
    let (kit, types) = (catalog::kit(set), set.types());
    let card = |card: &std::sync::Arc<Card>| {
        let (numbers, sentences) = kit.explain(card, &types);
        json!({ "name": card.name, "cells": card.cells, "summary": numbers, "text": sentences, "unread": reason(set, card, &types) })
    };
    let list = |deck: &Deck| -> Value {
        deck.counts().into_iter().map(|(card, copies)| (card.name.clone(), copies)).collect()
    };
    let decks: Value = set.decks.iter().map(|deck| (deck.name.clone(), list(deck))).collect();
    json!({ "unread": Unread::of(set, None, |_| true), "game": set.schema.game, "options": set.options, "cards": set.cards.iter().map(card).collect::<Value>(), "decks": decks })
}

pub(super) fn check(Check { source, json }: &Check) -> Exit {
    let mut problems = Problems::default();
    let set = request::open(&source.set, source.skip_unread, &mut problems);
    let set = set.map(|set| catalog::checked(request::changed(&set, &source.with, &mut problems), &mut problems));
    if let Some(set) = set.as_ref().filter(|_| problems.errors() == 0) {
        for deck in &set.decks {
            for (card, reason) in catalog::kit(set).unplayable(&deck.slots) {
                problems.warn(&deck.origin, format!("deck `{}` can never play `{card}`: {reason}", deck.name));
            }
        }
    }
    let set = settle(set, problems)?;
    console::print(&if *json { format!("{:#}\n", data(&set)) } else { text(&set) }).map(|()| DONE)
}
