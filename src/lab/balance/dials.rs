//! The values that a patch may change, and the settings to try for each.

use std::collections::BTreeSet;

use super::rivals::may_newly_outclass;
use super::settings::{BalanceSettings, EVERY_CARD, Lock};
use crate::games::{CheckedCard, CheckedSet};
use crate::input::{Change, Key, Located, Origin, Problems};
use crate::lab::shared::{CardNumber, Lab, editable_numbers, numbers_in, with_number};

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
            _ if matches!(change.key, Key::Cell { .. }) => {
                turned_numbers(lab, change).map(|(_, old, new)| old.abs_diff(new)).sum::<u64>().max(1) as f64
            }
            _ => 1.0,
        };
    (patch.len(), patch.iter().map(distance).sum())
}

/// The place of each number that an edit of a cell has changed, with its old value and its new.
fn turned_numbers(lab: &Lab, change: &Change) -> impl Iterator<Item = (usize, i64, i64)> + use<> {
    let pairs = numbers_in(&change.key.value(lab.set.source())).into_iter().zip(numbers_in(&change.value.text));
    pairs.enumerate().map(|(place, (old, new))| (place, old.1, new.1)).filter(|(_, old, new)| old != new)
}

/// `None` if the edit leaves a set that is not legal.
fn edited(set: &CheckedSet, edit: &Change) -> Option<CheckedSet> {
    set.changed(std::slice::from_ref(edit)).ok()
}

/// Whether the edited card outclasses no other and is outclassed by none, where it was not.
fn keeps_rivals(lab: &Lab, settings: &BalanceSettings, edited: &CheckedSet, edit: &Change) -> bool {
    let Key::Cell { card, .. } = &edit.key else { return true };
    let Some((was, now)) = lab.set.card(card).zip(edited.card(card)).filter(|_| settings.edits_as_a_designer) else {
        return true;
    };
    let mut others = lab.set.deck_cards().zip(edited.deck_cards()).filter(|(other, _)| other.name != *card);
    !others.any(|(other_was, other_now)| may_newly_outclass(edited.facts(), [was, other_was], [now, other_now]))
}

fn is_allowed(lab: &Lab, settings: &BalanceSettings, set: &CheckedSet, edit: &Change) -> bool {
    edited(set, edit).is_some_and(|edited| keeps_rivals(lab, settings, &edited, edit))
}

fn number_edit(set: &CheckedSet, key: &Key, place: usize, value: i64) -> Option<Change> {
    let text = Located::new(with_number(&key.value(set.source()), place, value)?, Origin::default());
    Change::new(key.clone(), &text, set.source(), &mut Problems::default())
}

fn is_locked(settings: &BalanceSettings, card: &CheckedCard, number: CardNumber) -> bool {
    let is_text = number.stronger.is_none();
    let covers = |lock: &Lock| {
        (lock.card == card.name || lock.card == EVERY_CARD)
            && lock.column.as_ref().is_none_or(|locked| locked == number.column || is_text && locked == "text")
    };
    is_text && !settings.edits_as_a_designer
        || settings.card.as_ref().is_some_and(|only| *only != card.name)
        || settings.locks.iter().any(covers)
}

/// For each deck, its cards' numbers, turned to make it stronger (1) or weaker (−1). Those of a text go both ways.
pub(super) fn card_dials(lab: &Lab, settings: &BalanceSettings, set: &CheckedSet, decks: &[(&str, i64)]) -> Vec<Edits> {
    let mut turns = BTreeSet::new();
    for &(deck, way) in decks {
        for card in set.deck(deck).into_iter().flat_map(|deck| &deck.slots) {
            for number in editable_numbers(set, card).filter(|number| !is_locked(settings, card, *number)) {
                let key = Key::Cell { card: card.name.clone(), column: number.column.into() };
                let ways = number.stronger.map_or(vec![-1, 1], |stronger| vec![way * stronger]);
                turns.extend(ways.into_iter().map(|way| (key.clone(), number.place, way)));
            }
        }
    }
    let dials = turns.into_iter().filter_map(|(key, place, way)| turned(lab, settings, set, (&key, place), way));
    dials.filter(|edits| !edits.is_empty()).collect()
}

/// Whether the card reads otherwise after the edit. A number in its flavour or its name changes nothing.
fn changes_meaning(set: &CheckedSet, edited: &CheckedSet, edit: &Change) -> bool {
    let Key::Cell { card, .. } = &edit.key else { return true };
    let meaning = |set: &CheckedSet| Some(set.dyn_game().explain(set.card(card)?, set.types()));
    edit.value.text.parse::<i64>().is_ok() || meaning(edited) != meaning(set)
}

/// The allowed settings of one number, each further this `way`.
fn turned(
    lab: &Lab,
    settings: &BalanceSettings,
    set: &CheckedSet,
    (key, place): (&Key, usize),
    way: i64,
) -> Option<Edits> {
    let [now, original] = [set, lab.set].map(|set| Some(numbers_in(&key.value(set.source())).get(place)?.1));
    let (now, original) = (now?, original?);
    // A card stays recognisable: no number falls below half of what it was, or more than doubles.
    let recognisable = (original + 1) / 2..=(2 * original).max(original + 2);
    let values = (1..=STEPS).map(|step| now + way * step).take_while(|value| recognisable.contains(value));
    let edits = values.map_while(|value| number_edit(set, key, place, value));
    let legal =
        edits.map_while(|edit| Some((edited(set, &edit).filter(|new| changes_meaning(set, new, &edit))?, edit)));
    Some(legal.filter(|(new, edit)| keeps_rivals(lab, settings, new, edit)).map(|(_, edit)| edit).collect())
}

/// Each value of `--vary` is a dial of its own, since nothing says which way it works.
pub(super) fn varied_dials(lab: &Lab, settings: &BalanceSettings, set: &CheckedSet) -> Vec<Edits> {
    let edits = settings.axes.iter().flat_map(|axis| axis.changes());
    edits
        .filter(|edit| edit.key.value(set.source()) != edit.value.text && is_allowed(lab, settings, set, edit))
        .map(|edit| vec![edit])
        .collect()
}

/// Each way to take back one edit of the patch, wholly or by one step.
pub(super) fn retreats(lab: &Lab, settings: &BalanceSettings, set: &CheckedSet, patch: &[Change]) -> Vec<Change> {
    let mut found = Vec::new();
    for change in patch {
        let turned: Vec<_> = turned_numbers(lab, change).filter(|_| matches!(change.key, Key::Cell { .. })).collect();
        let steps = turned.iter().filter(|(_, old, new)| turned.len() > 1 || old.abs_diff(*new) > 1);
        found.extend(
            steps.filter_map(|&(place, old, new)| number_edit(set, &change.key, place, new + (old - new).signum())),
        );
        let original = Located::new(change.key.value(lab.set.source()), Origin::default());
        found.push(Change { key: change.key.clone(), value: original });
    }
    found.retain(|edit| is_allowed(lab, settings, set, edit));
    found
}
