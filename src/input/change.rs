//! Edits to a set: `--with`, `--vary` and patch files.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::card::Card;
use super::deck::Deck;
use super::limits;
use super::names::key;
use super::problem::{Located, Origin, Problems};
use super::set::Set;
use super::sheet::{Role, split_type_line};
use super::value::ValueKind;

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
        Self::split(text, set).resolve(set, origin, problems)
    }

    fn split(text: &str, set: &Set) -> Self {
        let copies = text.split_once('/');
        let cell = text.rsplit_once('.');
        match (copies, cell) {
            (Some((deck, card)), _) if set.deck(deck).is_some() && set.card(card).is_some() => {
                Self::Copies { deck: deck.into(), card: card.into() }
            }
            (_, Some((card, column))) if copies.is_none() || set.role_of(column).is_some() => {
                Self::Cell { card: card.into(), column: column.into() }
            }
            (Some((deck, card)), _) => Self::Copies { deck: deck.into(), card: card.into() },
            _ => Self::Option(text.into()),
        }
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
                let found = match set.role_of(column) {
                    Some(Role::Value(column)) => Some(column.name),
                    Some(Role::Deck(deck)) => {
                        let deck =
                            find("deck", &deck, set.deck(&deck).map(|deck| deck.name.as_str()), &mut set.deck_names());
                        return Some(Self::Copies { deck: deck?, card: card? });
                    }
                    _ => None,
                };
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

    pub fn kind(&self, set: &Set) -> ValueKind {
        match self {
            Self::Option(name) => set.schema.option(name).map_or(ValueKind::Text, |option| option.kind),
            Self::Cell { column, .. } => set.schema.column(column).map_or(ValueKind::Text, |column| column.kind),
            Self::Copies { .. } => ValueKind::Number(0, limits::COPIES as i64),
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
            Key::Cell { ref card, .. } if matches!(key.kind(set), ValueKind::Prose) => {
                let text = ValueKind::Prose.read(&key.to_string(), value, problems)?.text;
                Located::new(set.words.translate(&text, card), value.origin.clone())
            }
            _ => key.kind(set).read(&key.to_string(), value, problems)?,
        };
        Some(Self { key, value })
    }

    /// Reads `KEY=VALUE`. That is one change, or two under a heading such as `ATK/HP`.
    pub fn parse(text: &str, set: &Set, origin: &Origin, problems: &mut Problems) -> Vec<Self> {
        let Some((key, value)) = text.rsplit_once('=') else {
            let help = "for example start_energy=40, \"Brine Eel.attack=2\", \"tide/Reef=3\" or @patch.toml";
            problems.error(origin, "expected KEY=VALUE").advise(help);
            return Vec::new();
        };
        Self::read(Key::split(key, set), origin, &Located::new(value, origin.clone()), set, problems)
    }

    /// `key` is as it was written, at `origin`.
    pub(super) fn read(key: Key, origin: &Origin, value: &Located, set: &Set, problems: &mut Problems) -> Vec<Self> {
        let parts = match &key {
            Key::Cell { card, column } => set.values_under(column, &value.text).map(|parts| (card, parts)),
            _ => None,
        };
        let cells = match parts {
            Some((card, parts)) => parts
                .into_iter()
                .map(|(ours, text)| (Key::Cell { card: card.clone(), column: ours.into() }, text))
                .collect(),
            None => vec![(key, value.text.as_str())],
        };
        let change = |(key, text): (Key, &str)| {
            Self::new(key.resolve(set, origin, problems)?, &Located::new(text, value.origin.clone()), set, problems)
        };
        cells.into_iter().filter_map(change).collect()
    }
}

impl Set {
    /// What a heading in a change means: as the sheet has it, as we do, or as designers usually do.
    fn role_of(&self, heading: &str) -> Option<Role> {
        let (ours, theirs) = (self.schema.column(heading), self.layout.role_of(heading).cloned());
        let usual = || self.schema.synonym(heading).map(Role::Value).or_else(|| Role::pair(self.schema, heading));
        match ours {
            // Scripts name our columns, whatever a sheet means by `Type`. Only `text` has always been the sheet's word.
            Some(column) if column.name != "text" => Some(Role::Value(column)),
            _ => theirs.or(ours.map(Role::Value)).or_else(usual),
        }
    }

    pub(super) fn is_heading_of_kind(&self, heading: &str) -> bool {
        self.role_of(heading).is_some_and(|role| role.fills("kind"))
    }

    /// The columns of ours and their values, where the sheet's heading holds a pair, a type line or the kind.
    fn values_under<'a>(&self, heading: &str, value: &'a str) -> Option<Vec<(&'static str, &'a str)>> {
        let (kind, subtype) = split_type_line(value);
        match self.layout.role_of(heading).cloned().or_else(|| self.role_of(heading))? {
            Role::Pair([first, second]) => value.split_once('/').map(|(a, b)| vec![(first.name, a), (second.name, b)]),
            role if role.fills("kind") && self.schema.kind(kind).is_some() => {
                let has_type = !subtype.is_empty() && self.schema.column("type").is_some();
                Some([("kind", kind)].into_iter().chain(has_type.then_some(("type", subtype))).collect())
            }
            _ => None,
        }
    }

    /// The set with these changes, in order. It may no longer be legal.
    pub fn with(&self, changes: &[Change]) -> Self {
        let mut set = self.clone();
        for change in changes {
            let value = &change.value;
            match &change.key {
                Key::Option(name) => drop(set.options.0.insert(name.clone(), value.clone())),
                Key::Cell { card, column } => set.set_cell(card, column, value),
                Key::Copies { deck, card } => set.set_copies(deck, card, value.text.parse().unwrap_or(0)),
            }
        }
        let edited = |column: fn(&str) -> bool| {
            let cells = changes.iter().filter_map(move |change| match &change.key {
                Key::Cell { card, column: changed } if column(changed) => Some(card.as_str()),
                _ => None,
            });
            cells.collect::<Vec<_>>()
        };
        let is_news_to_all = set.cards.len() > self.cards.len() || !edited(|column| column == "energy_cost").is_empty();
        let (changed, reworded) =
            (edited(|_| true), edited(|column| !matches!(column, "attack" | "health" | "consumption" | "resources")));
        set.link(|card| {
            let names_a_changed_card =
                card.surroundings.mentioned.iter().any(|other| changed.contains(&other.name.as_str()));
            is_news_to_all || reworded.contains(&card.name.as_str()) || names_a_changed_card
        });
        set
    }

    /// The set with an empty row of this name, unless it has that card.
    pub(super) fn add_card(&mut self, name: &str, origin: &Origin) -> usize {
        self.card_index(name).unwrap_or_else(|| {
            let index = self.cards.partition_point(|card| key(&card.name) < key(name));
            self.cards.insert(index, Arc::new(Card { origin: origin.clone(), ..Card::invent(name, &[]) }));
            index
        })
    }

    fn set_cell(&mut self, name: &str, column: &str, value: &Located) {
        let index = self.add_card(name, &value.origin);
        let kind = self.schema.column(column).map(|column| column.kind);
        let Card { cells, is_unread, .. } = Arc::make_mut(&mut self.cards[index]);
        // New text gets a new reading.
        *is_unread &= !matches!(kind, Some(ValueKind::Prose));
        if value.text.is_empty() || (matches!(kind, Some(ValueKind::Flag)) && value.text == "false") {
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
