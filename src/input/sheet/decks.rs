//! The decks that columns of a sheet define.

use std::collections::BTreeMap;

use super::headings::Tab;
use super::roles::Role;
use super::rows::is_computed;
use crate::input::decklist::is_sideboard;
use crate::input::grid::Row;
use crate::input::limits;
use crate::input::names::{key, short_list, tidy};
use crate::input::problem::{Located, Origin, Problems};
use crate::input::value::ValueKind;

/// Beside other decks, these say that a card is in several.
const SEVERAL: [&str; 7] = ["both", "all", "alldecks", "bothdecks", "each", "any", "shared"];

pub(crate) struct SheetDeck {
    pub name: String,
    pub origin: Origin,
    /// It has a column headed in our words, so a decklist of its name is a mistake, and no replacement.
    pub is_certain: bool,
    /// Names of cards, with their copies.
    pub entries: Vec<(String, usize)>,
}

/// By the keys of their names.
#[derive(Default)]
pub(in crate::input) struct SheetDecks(pub BTreeMap<String, SheetDeck>);

fn copies(cell: &Located, problems: &mut Problems) -> usize {
    let count =
        is_computed(cell, problems).then(|| ValueKind::Number(0, limits::COPIES as i64).read("copies", cell, problems));
    count.flatten().and_then(|count| count.text.parse().ok()).unwrap_or(0)
}

/// The items of `hive, anvil`. Names of decks hold none of these marks.
fn items(cell: &Located) -> Vec<Located> {
    let parts = cell.text.split([',', ';', '/', '|', '\n']).map(tidy).filter(|part| !part.is_empty());
    parts.map(|part| Located::new(part, cell.origin.clone())).collect()
}

impl SheetDecks {
    fn deck(&mut self, name: &str, origin: &Origin, is_certain: bool) -> &mut SheetDeck {
        let new = || SheetDeck { name: name.into(), origin: origin.clone(), is_certain, entries: Vec::new() };
        self.0.entry(key(name)).or_insert_with(new)
    }

    /// A column defines its deck even if it is empty.
    pub(super) fn add_columns(&mut self, tab: &Tab) {
        for (column, role) in tab.roles.iter().enumerate() {
            if let Role::Deck(name) = role {
                self.deck(name, &tab.grid.origin(tab.headings(), column, ""), true);
            }
        }
    }

    /// Resolves each name in a `Deck` column that is no deck of its own: `hive & anvil`, `Both`, `Sideboard`.
    pub(super) fn resolve_names(&mut self, problems: &mut Problems) {
        let doubtful: Vec<String> =
            self.0.iter().filter(|(_, deck)| !deck.is_certain).map(|(name, _)| name.clone()).collect();
        for name in doubtful {
            let joined = self.0[&name].name.to_lowercase().replace(" and ", "&");
            let parts: Vec<String> = joined.split(['&', '+']).map(key).collect();
            let is_joint = parts.len() > 1 && parts.iter().all(|part| self.0.contains_key(part));
            let is_vague = SEVERAL.contains(&name.as_str()) && self.0.len() > 2;
            if !(is_joint || is_vague || is_sideboard(&name)) {
                continue;
            }
            let Some(SheetDeck { name, origin, entries, .. }) = self.0.remove(&name) else { continue };
            if is_joint {
                parts.iter().for_each(|part| self.deck(part, &origin, false).entries.extend(entries.clone()));
            } else if is_vague {
                let help = "name each deck that the card is in, with commas between them";
                problems.error(&origin, format!("`{name}` could be one deck or several")).advise(help);
            } else {
                let cards: Vec<String> = entries.iter().map(|(card, _)| format!("`{card}`")).collect();
                problems.warn(&origin, format!("a sideboard is left out of every deck: {}", short_list(&cards, 20)));
            }
        }
    }

    /// Puts a row's card in its decks, and says whether it is in any.
    pub(super) fn add_row(&mut self, tab: &Tab, row: &Row, card: &str, problems: &mut Problems) -> bool {
        let mut entries = named_decks(tab, row, card, problems);
        for (column, role) in tab.roles.iter().enumerate() {
            if let (Role::Deck(name), Some(cell)) = (role, tab.located(row, column)) {
                entries.push((Located::new(name, cell.origin.clone()), copies(&cell, problems)));
            }
        }
        entries.retain(|(_, copies)| *copies > 0);
        for (deck, copies) in &entries {
            self.deck(&deck.text, &deck.origin, false).entries.push((card.into(), *copies));
        }
        !entries.is_empty()
    }
}

/// The decks that a row names, each with its copies: one count for all, or a count for each.
fn named_decks(tab: &Tab, row: &Row, card: &str, problems: &mut Problems) -> Vec<(Located, usize)> {
    let Some(names) = tab.roles.iter().position(|role| matches!(role, Role::DeckNames)) else { return Vec::new() };
    let decks =
        tab.located(row, names).filter(|cell| is_computed(cell, problems)).map_or(Vec::new(), |cell| items(&cell));
    let Some(counts) = tab.roles.iter().position(|role| matches!(role, Role::Copies)) else {
        return decks.into_iter().map(|deck| (deck, 1)).collect();
    };
    let Some(counts) = tab.located(row, counts) else {
        if let Some(deck) = decks.first() {
            problems.warn(&deck.origin, format!("`{card}` has no count, so it is left out of the deck"));
        }
        return Vec::new();
    };
    let each = items(&counts);
    if decks.len() > 1 && each.len() == decks.len() && each.iter().all(|count| !count.text.starts_with("00")) {
        return decks.into_iter().zip(each.iter().map(|count| copies(count, problems))).collect();
    }
    let count = copies(&counts, problems);
    if decks.is_empty() && count > 0 {
        problems.warn(&counts.origin, format!("`{card}` has a count but names no deck, so it is in none"));
    }
    decks.into_iter().map(|deck| (deck, count)).collect()
}
