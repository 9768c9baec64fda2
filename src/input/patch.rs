//! A file of changes.

use toml_edit::DocumentMut;

use super::change::{Change, Key};
use super::export::toml_value;
use super::names::tidy;
use super::problem::{Origin, Problems};
use super::set::Set;
use super::toml_file::read_toml;

/// Reads `[rules]`, `[cards."NAME"]` and `[decks.NAME]`. A card that the set lacks is added, if it is given a kind.
pub(crate) fn read_patch(bytes: &[u8], origin: &Origin, set: &Set, problems: &mut Problems) -> Vec<Change> {
    let mut changes = Vec::new();
    let (entries, mut set) = (read_toml(bytes, origin, problems).unwrap_or_default(), set.clone());
    for entry in &entries {
        if let ["cards", card, column] = entry.path()[..]
            && set.is_heading_of_kind(column)
            && !tidy(card).is_empty()
        {
            set.add_card(&tidy(card), &entry.key_origin);
        }
    }
    let set = &set;
    for entry in entries {
        let key = match entry.path()[..] {
            ["rules", name] => Key::Option(name.into()),
            ["cards", card, column] => Key::Cell { card: card.into(), column: column.into() },
            ["decks", deck, card] => Key::Copies { deck: deck.into(), card: card.into() },
            _ => {
                let help = "put it under [rules], [cards.\"NAME\"] or [decks.NAME]";
                problems
                    .error(&entry.key_origin, format!("`{}` has no meaning in a patch", entry.path.join(".")))
                    .advise(help);
                continue;
            }
        };
        if let Some(value) = entry.single(problems) {
            changes.extend(Change::read(key, &entry.key_origin, value, set, problems));
        }
    }
    changes
}

/// The patch file that [`read_patch`] reads back as these changes.
pub(crate) fn write_patch(changes: &[Change]) -> String {
    let mut sorted: Vec<&Change> = changes.iter().collect();
    sorted.sort_by_key(|change| &change.key);
    let mut patch = DocumentMut::new();
    for Change { key, value } in sorted {
        let (tables, name) = match key {
            Key::Option(name) => (vec!["rules"], name),
            Key::Cell { card, column } => (vec!["cards", card], column),
            Key::Copies { deck, card } => (vec!["decks", deck], card),
        };
        let mut table = patch.as_item_mut();
        for heading in tables {
            let mut empty = toml_edit::Table::new();
            empty.set_implicit(true);
            table = table[heading].or_insert(empty.into());
        }
        table[name] = toml_value(&value.text).into();
    }
    patch.to_string()
}
