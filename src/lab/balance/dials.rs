//! The values that a patch may change, and the settings to try for each.

use std::collections::BTreeSet;

use super::Settings;
use crate::input::{Change, Key, Located, Origin, Problems, Set};
use crate::lab::Lab;

/// How far one edit turns a card's number.
const STEPS: i64 = 4;

/// Edits of one value, from the mildest.
pub(super) type Dial = Vec<Change>;

/// The patch with one more edit, which replaces any of the same value. An edit back to the original leaves none.
pub(super) fn patched(lab: &Lab, patch: &[Change], edit: &Change) -> Vec<Change> {
    let others = patch.iter().filter(|change| change.key != edit.key);
    others.chain((edit.key.value(lab.set) != edit.value.text).then_some(edit)).cloned().collect()
}

/// How many cells a patch changes, and by how much in all. An option's size is its change in tenths of itself.
pub(super) fn size(lab: &Lab, patch: &[Change]) -> (usize, f64) {
    let distance = |change: &Change| match (change.key.value(lab.set).parse::<f64>(), change.value.text.parse::<f64>())
    {
        (Ok(old), Ok(new)) if matches!(change.key, Key::Option(_)) => (new - old).abs() / (old.abs() / 10.0).max(1.0),
        (Ok(old), Ok(new)) => (new - old).abs(),
        _ => 1.0,
    };
    (patch.len(), patch.iter().map(distance).sum())
}

fn is_legal(lab: &Lab, set: &Set, edit: &Change) -> bool {
    let (set, mut problems) = (set.with(std::slice::from_ref(edit)), Problems::default());
    if matches!(edit.key, Key::Option(_)) {
        lab.kit.check_cards(&set, &mut problems);
    }
    set.decks.iter().for_each(|deck| lab.kit.check_deck(&set.options, deck, &mut problems));
    problems.errors() == 0
}

fn number_edit(set: &Set, key: &Key, value: i64) -> Option<Change> {
    Change::new(key.clone(), &Located::new(value.to_string(), Origin::default()), set, &mut Problems::default())
}

/// For each deck, its cards' numbers, turned to make it stronger (1) or weaker (−1).
pub(super) fn card_dials(lab: &Lab, settings: &Settings, set: &Set, decks: &[(&str, i64)]) -> Vec<Dial> {
    let mut turns = BTreeSet::new();
    for (deck, way) in decks.iter().filter_map(|&(deck, way)| Some((set.deck(deck)?, way))) {
        for (card, &(column, stronger)) in
            deck.slots.iter().flat_map(|card| lab.kit.dials(card).iter().map(move |dial| (card, dial)))
        {
            let is_locked = card.is_unread
                || settings
                    .locks
                    .iter()
                    .any(|lock| lock.card == card.name && lock.column.as_ref().is_none_or(|locked| locked == column));
            turns.extend(
                (!is_locked).then(|| (Key::Cell { card: card.name.clone(), column: column.into() }, way * stronger)),
            );
        }
    }
    let dial = |(key, way): (Key, i64)| {
        let (now, original): (i64, i64) = (key.value(set).parse().ok()?, key.value(lab.set).parse().ok()?);
        // A card stays recognisable: no number falls below half of what it was, or more than doubles.
        let values = (1..=STEPS)
            .map(|step| now + way * step)
            .take_while(|value| ((original + 1) / 2..=(2 * original).max(original + 2)).contains(value));
        Some(
            values
                .map_while(|value| number_edit(set, &key, value))
                .take_while(|edit| is_legal(lab, set, edit))
                .collect::<Dial>(),
        )
    };
    turns.into_iter().filter_map(dial).filter(|dial| !dial.is_empty()).collect()
}

/// Each value of `--vary` is a dial of its own, since nothing says which way it works.
pub(super) fn varied_dials(lab: &Lab, settings: &Settings, set: &Set) -> Vec<Dial> {
    let edits = settings.axes.iter().flat_map(|axis| axis.changes());
    edits
        .filter(|edit| edit.key.value(set) != edit.value.text && is_legal(lab, set, edit))
        .map(|edit| vec![edit])
        .collect()
}

/// Each way to take back one edit of the patch, wholly or by one step.
pub(super) fn retreats(lab: &Lab, patch: &[Change]) -> Vec<Change> {
    let mut found = Vec::new();
    for change in patch {
        let original = change.key.value(lab.set);
        if let (Ok(old), Ok(new), Key::Cell { .. }) =
            (original.parse::<i64>(), change.value.text.parse::<i64>(), &change.key)
        {
            found.extend(
                number_edit(lab.set, &change.key, new + (old - new).signum()).filter(|_| old.abs_diff(new) > 1),
            );
        }
        found.push(Change { key: change.key.clone(), value: Located::new(original, Origin::default()) });
    }
    let set = lab.set.with(patch);
    found.retain(|edit| is_legal(lab, &set, edit));
    found
}
