//! Cards that the designer has not finished. They are no fault until a deck needs them.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use super::card::Card;
use super::deck::Deck;
use super::names::key;
use super::problem::{Origin, Problems};
use super::schema::Schema;
use super::sheet::Draft;
use super::value::ValueKind;

/// Leaves out the unfinished cards that no deck needs, and those that build on one, as an evolution does.
/// `cards` and `drafts` are in one order.
pub(super) fn without_unfinished(
    cards: &[Arc<Card>],
    mut drafts: BTreeMap<String, Draft>,
    decks: &[Deck],
    schema: &Schema,
    problems: &mut Problems,
) -> Vec<Arc<Card>> {
    let naming_columns: Vec<_> =
        schema.columns.iter().filter(|column| matches!(column.kind, ValueKind::Card)).collect();
    let named_by =
        |card: &Card| -> Vec<String> { naming_columns.iter().map(|column| key(card.text(column.name))).collect() };
    let by_key: BTreeMap<String, &Arc<Card>> = cards.iter().map(|card| (key(&card.name), card)).collect();
    let mut to_visit: Vec<String> = decks.iter().flat_map(|deck| &deck.slots).map(|card| key(&card.name)).collect();
    let mut needed = HashSet::new();
    while let Some(name) = to_visit.pop() {
        if let Some(card) = by_key.get(&name).filter(|_| needed.insert(name.clone())) {
            to_visit.extend(named_by(card));
        }
    }
    let mut builders: BTreeMap<String, Vec<&String>> = BTreeMap::new();
    for (name, card) in &by_key {
        named_by(card).into_iter().for_each(|base| builders.entry(base).or_default().push(name));
    }
    let is_spare = |name: &&String| drafts[*name].unfinished.is_some() && !needed.contains(*name);
    let mut skipped: Vec<&String> = by_key.keys().filter(is_spare).collect();
    while let Some(base) = skipped.pop() {
        for name in builders.remove(base).unwrap_or_default() {
            let reason = format!("it needs `{}`, which is skipped", by_key[base].name);
            drafts.entry(name.clone()).and_modify(|draft| _ = draft.unfinished.get_or_insert(reason));
            skipped.push(name);
        }
    }
    let mut kept = Vec::new();
    for ((name, draft), card) in drafts.into_iter().zip(cards) {
        if let Some(reason) = draft.unfinished.filter(|_| !needed.contains(&name)) {
            let place = Origin::line(&card.origin.file, card.origin.line, "");
            problems.warn(&place, format!("skipping `{}`, which no deck uses: {reason}", card.name));
        } else {
            problems.append(draft.problems);
            kept.push(card.clone());
        }
    }
    kept
}
