//! Edits to a set: `--with`, `--vary` and patch files.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::export::toml_value;
use super::{Deck, Kind, Located, Origin, Problems, Set, limits, read_toml};

/// One value of a set, named as the set names it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Key {
    Option(String),
    Cell { card: String, column: String },
    Copies { deck: String, card: String },
}

impl fmt::Display for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Option(name) => write!(formatter, "{name}"),
            Self::Cell { card, column } => write!(formatter, "{card}.{column}"),
            Self::Copies { deck, card } => write!(formatter, "{deck}/{card}"),
        }
    }
}

impl Key {
    /// Reads `start_energy`, `Brine Eel.attack` or `tide/Reef`.
    pub fn parse(text: &str, set: &Set, origin: &Origin, problems: &mut Problems) -> Option<Self> {
        let copies = text.split_once('/');
        let cell = text.rsplit_once('.');
        let key = match (copies, cell) {
            (Some((deck, card)), _) if set.deck(deck).is_some() && set.card(card).is_some() => {
                Self::Copies { deck: deck.into(), card: card.into() }
            }
            (_, Some((card, column))) if copies.is_none() || set.schema.column(column).is_some() => {
                Self::Cell { card: card.into(), column: column.into() }
            }
            (Some((deck, card)), _) => Self::Copies { deck: deck.into(), card: card.into() },
            _ => Self::Option(text.into()),
        };
        key.resolve(set, origin, problems)
    }

    /// The key with the set's own spelling of each name.
    fn resolve(&self, set: &Set, origin: &Origin, problems: &mut Problems) -> Option<Self> {
        let mut find = |what: &str, name: &str, found: Option<&str>, known: &mut dyn Iterator<Item = &str>| {
            found.map(String::from).or_else(|| {
                problems.unknown(origin, what, name.trim(), known);
                None
            })
        };
        let card_name = |card: &str| set.card(card).map(|card| card.name.as_str());
        let schema = set.schema;
        match self {
            Self::Option(name) => {
                let found = schema.option(name).map(|option| option.name);
                find("option", name, found, &mut schema.options.iter().map(|option| option.name)).map(Self::Option)
            }
            Self::Cell { card, column } => {
                let card = find("card", card, card_name(card), &mut set.card_names());
                let found = schema.column(column).map(|column| column.name);
                let column = find("column", column, found, &mut schema.columns.iter().map(|column| column.name));
                Some(Self::Cell { card: card?, column: column? })
            }
            Self::Copies { deck, card } => {
                let deck = find("deck", deck, set.deck(deck).map(|deck| deck.name.as_str()), &mut set.deck_names());
                let card = find("card", card, card_name(card), &mut set.card_names());
                Some(Self::Copies { deck: deck?, card: card? })
            }
        }
    }

    pub fn kind(&self, set: &Set) -> Kind {
        match self {
            Self::Option(name) => set.schema.option(name).map_or(Kind::Text, |option| option.kind),
            Self::Cell { column, .. } => set.schema.column(column).map_or(Kind::Text, |column| column.kind),
            Self::Copies { .. } => Kind::Number(0, limits::COPIES as i64),
        }
    }

    /// What the set has there now.
    pub fn value(&self, set: &Set) -> String {
        match self {
            Self::Option(name) => set.options.text(name).into(),
            Self::Cell { card, column } => set.card(card).map_or("", |card| card.text(column)).into(),
            Self::Copies { deck, card } => set.deck(deck).map_or(0, |deck| deck.copies(card)).to_string(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Change {
    pub key: Key,
    /// Canonical. An empty value empties a cell.
    pub value: Located,
}

impl fmt::Display for Change {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}={}", self.key, self.value.text)
    }
}

impl Change {
    pub fn new(key: Key, value: &Located, set: &Set, problems: &mut Problems) -> Option<Self> {
        let value = match key {
            Key::Cell { .. } if value.text.trim().is_empty() => Located::new("", value.origin.clone()),
            _ => key.kind(set).read(&key.to_string(), value, problems)?,
        };
        Some(Self { key, value })
    }

    /// Reads `KEY=VALUE`.
    pub fn parse(text: &str, set: &Set, origin: &Origin, problems: &mut Problems) -> Option<Self> {
        let Some((key, value)) = text.rsplit_once('=') else {
            let help = "for example start_energy=40, \"Brine Eel.attack=2\", \"tide/Reef=3\" or @patch.toml";
            problems.error(origin, "expected KEY=VALUE").advise(help);
            return None;
        };
        Self::new(Key::parse(key, set, origin, problems)?, &Located::new(value, origin.clone()), set, problems)
    }
}

impl Set {
    /// The set with these changes, in order. It may no longer be legal.
    pub fn with(&self, changes: &[Change]) -> Self {
        let mut set = self.clone();
        for Change { key, value } in changes {
            match key {
                Key::Option(name) => drop(set.options.0.insert(name.clone(), value.clone())),
                Key::Cell { card, column } => set.set_cell(card, column, value),
                Key::Copies { deck, card } => set.set_copies(deck, card, value.text.parse().unwrap_or(0)),
            }
        }
        set
    }

    fn set_cell(&mut self, name: &str, column: &str, value: &Located) {
        let Some(index) = self.card_index(name) else { return };
        let is_flag = self.schema.column(column).is_some_and(|column| matches!(column.kind, Kind::Flag));
        let cells = &mut Arc::make_mut(&mut self.cards[index]).cells;
        if value.text.is_empty() || (is_flag && value.text == "false") {
            cells.remove(column);
        } else {
            cells.insert(column.into(), value.clone());
        }
        let card = &self.cards[index];
        let slots = self.decks.iter_mut().flat_map(|deck| &mut deck.slots);
        slots.filter(|slot| slot.name == card.name).for_each(|slot| *slot = card.clone());
    }

    fn set_copies(&mut self, deck: &str, card: &str, copies: usize) {
        let Some(card) = self.card(card).cloned() else { return };
        for deck in self.decks.iter_mut().filter(|known| known.name == deck) {
            let others = deck.slots.iter().filter(|slot| slot.name != card.name).cloned();
            let slots = others.chain(std::iter::repeat_n(card.clone(), copies)).collect();
            *deck = Deck::new(&deck.name, slots, deck.origin.clone());
        }
    }
}

/// Reads `[rules]`, `[cards."NAME"]` and `[decks.NAME]`.
pub(crate) fn read_patch(bytes: &[u8], origin: &Origin, set: &Set, problems: &mut Problems) -> Vec<Change> {
    let mut changes = Vec::new();
    for entry in read_toml(bytes, origin, problems).unwrap_or_default() {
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
        if let (Some(key), Some(value)) = (key.resolve(set, &entry.key_origin, problems), entry.single(problems)) {
            changes.extend(Change::new(key, value, set, problems));
        }
    }
    changes
}

/// The patch file that [`read_patch`] reads back as these changes.
pub(crate) fn write_patch(changes: &[Change]) -> String {
    let quoted = |name: &str| toml::Value::from(name).to_string();
    let mut sorted: Vec<&Change> = changes.iter().collect();
    sorted.sort_by_key(|change| &change.key);
    let (mut text, mut open) = (String::new(), String::new());
    for Change { key, value } in sorted {
        let (table, name) = match key {
            Key::Option(name) => ("[rules]".into(), name.clone()),
            Key::Cell { card, column } => (format!("[cards.{}]", quoted(card)), column.clone()),
            Key::Copies { deck, card } => (format!("[decks.{}]", quoted(deck)), quoted(card)),
        };
        if table != open {
            text += &format!("{}{table}\n", if text.is_empty() { "" } else { "\n" });
            open = table;
        }
        text += &format!("{name} = {}\n", toml_value(&value.text));
    }
    text
}
