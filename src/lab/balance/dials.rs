//! The values that a patch may change, and the settings to try for each.

use std::collections::BTreeSet;

use super::settings::{BalanceSettings, Lock};
use crate::games::{CheckedCard, CheckedSet};
use crate::input::{Change, Key, Located, Origin, Problems};
use crate::lab::shared::Lab;

/// How far one edit turns a card's number.
const STEPS: i64 = 4;

/// Edits of one value, from the mildest.
pub(super) type Edits = Vec<Change>;

/// The patch with one more edit, which replaces any of the same value. An edit back to the original leaves none.
pub(super) fn patched(lab: &Lab, patch: &[Change], edit: &Change) -> Vec<Change> {
    let others = patch.iter().filter(|change| change.key != edit.key);
    others.chain((edit.key.value(lab.set.source()) != edit.value.text).then_some(edit)).cloned().collect()
}

/// How many cells a patch changes, and by how much in all. An option's size is its change in tenths of itself.
pub(super) fn size(lab: &Lab, patch: &[Change]) -> (usize, f64) {
    let distance =
        |change: &Change| match (change.key.value(lab.set.source()).parse::<f64>(), change.value.text.parse::<f64>()) {
            (Ok(old), Ok(new)) if matches!(change.key, Key::Option(_)) => {
                (new - old).abs() / (old.abs() / 10.0).max(1.0)
            }
            (Ok(old), Ok(new)) => (new - old).abs(),
            _ => 1.0,
        };
    (patch.len(), patch.iter().map(distance).sum())
}

fn is_legal(set: &CheckedSet, edit: &Change) -> bool {
    set.changed(std::slice::from_ref(edit)).is_ok()
}

fn number_edit(set: &CheckedSet, key: &Key, value: i64) -> Option<Change> {
    Change::new(
        key.clone(),
        &Located::new(value.to_string(), Origin::default()),
        set.source(),
        &mut Problems::default(),
    )
}

fn is_locked(settings: &BalanceSettings, card: &CheckedCard, column: &str) -> bool {
    let covers = |lock: &Lock| lock.card == card.name && lock.column.as_ref().is_none_or(|locked| locked == column);
    card.is_unread || settings.locks.iter().any(covers)
}

/// For each deck, its cards' numbers, turned to make it stronger (1) or weaker (−1).
pub(super) fn card_dials(lab: &Lab, settings: &BalanceSettings, set: &CheckedSet, decks: &[(&str, i64)]) -> Vec<Edits> {
    let (facts, mut turns) = (set.facts(), BTreeSet::new());
    for &(deck, way) in decks {
        for card in set.deck(deck).into_iter().flat_map(|deck| &deck.slots) {
            let has = |column: &str| facts.schema.kind(card.kind()).is_some_and(|kind| kind.has(column));
            for dial in
                facts.balance_columns.iter().filter(|dial| has(dial.column) && !is_locked(settings, card, dial.column))
            {
                turns.insert((Key::Cell { card: card.name.clone(), column: dial.column.into() }, way * dial.stronger));
            }
        }
    }
    turns.into_iter().filter_map(|(key, way)| turned(lab, set, &key, way)).filter(|edits| !edits.is_empty()).collect()
}

/// The legal settings of one number, each a step further this `way`.
fn turned(lab: &Lab, set: &CheckedSet, key: &Key, way: i64) -> Option<Edits> {
    let now: i64 = key.value(set.source()).parse().ok()?;
    let original: i64 = key.value(lab.set.source()).parse().ok()?;
    // A card stays recognisable: no number falls below half of what it was, or more than doubles.
    let recognisable = (original + 1) / 2..=(2 * original).max(original + 2);
    let values = (1..=STEPS).map(|step| now + way * step).take_while(|value| recognisable.contains(value));
    Some(values.map_while(|value| number_edit(set, key, value)).take_while(|edit| is_legal(set, edit)).collect())
}

/// Each value of `--vary` is a dial of its own, since nothing says which way it works.
pub(super) fn varied_dials(settings: &BalanceSettings, set: &CheckedSet) -> Vec<Edits> {
    let edits = settings.axes.iter().flat_map(|axis| axis.changes());
    edits
        .filter(|edit| edit.key.value(set.source()) != edit.value.text && is_legal(set, edit))
        .map(|edit| vec![edit])
        .collect()
}

/// Each way to take back one edit of the patch, wholly or by one step.
pub(super) fn retreats(lab: &Lab, set: &CheckedSet, patch: &[Change]) -> Vec<Change> {
    let mut found = Vec::new();
    for change in patch {
        let original = change.key.value(lab.set.source());
        if let (Ok(old), Ok(new), Key::Cell { .. }) =
            (original.parse::<i64>(), change.value.text.parse::<i64>(), &change.key)
        {
            found.extend(
                number_edit(lab.set, &change.key, new + (old - new).signum()).filter(|_| old.abs_diff(new) > 1),
            );
        }
        found.push(Change { key: change.key.clone(), value: Located::new(original, Origin::default()) });
    }
    found.retain(|edit| is_legal(set, edit));
    found
}
