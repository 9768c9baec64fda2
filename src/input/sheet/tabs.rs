//! Picks the tabs of a workbook that hold the cards.

use super::headings::Tab;
use super::roles::{Mapping, Role};
use crate::input::names::and_list;
use crate::input::problem::{Origin, Problems};
use crate::input::schema::Schema;

/// With this many headings that are certain, a tab looks like cards.
const CERTAIN_HEADINGS: usize = 3;

fn names(tabs: &[Tab]) -> String {
    and_list(&tabs.iter().filter_map(|tab| Some(format!("`{}`", tab.grid.tab.as_ref()?))).collect::<Vec<_>>())
}

fn known_columns(tab: &Tab) -> usize {
    tab.roles.iter().filter_map(Role::label).count()
}

fn holds_cards(tab: &Tab) -> bool {
    tab.has("name") && (tab.has("kind") || tab.kind.is_some())
}

/// Where each kind of card has a tab, a hidden one may be the only place for its kind.
fn warn_of_hidden_kinds(mut hidden: Vec<Tab>, shown: &[Tab], origin: &Origin, problems: &mut Problems) {
    let kind = |tab: &Tab| tab.kind.map(|kind| kind.name);
    let is_shown = |wanted| shown.iter().any(|tab| holds_cards(tab) && kind(tab).is_none_or(|kind| kind == wanted));
    hidden.retain(|tab| kind(tab).is_some_and(|kind| !is_shown(kind)));
    if !hidden.is_empty() {
        problems
            .warn(origin, format!("hidden tabs are not read: {}", names(&hidden)))
            .advise("unhide any that holds cards");
    }
}

/// One tab with all the cards, or a tab for each kind. Hidden tabs count only if no other has cards.
pub(super) fn choose(
    mut tabs: Vec<Tab>,
    schema: &Schema,
    mapping: &Mapping,
    origin: &Origin,
    problems: &mut Problems,
) -> Option<Vec<Tab>> {
    if tabs.iter().any(|tab| holds_cards(tab) && !tab.grid.is_hidden) {
        let hidden: Vec<Tab> = tabs.extract_if(.., |tab| tab.grid.is_hidden).collect();
        warn_of_hidden_kinds(hidden, &tabs, origin, problems);
    }
    let (mut chosen, mut others): (Vec<Tab>, Vec<Tab>) = tabs.into_iter().partition(holds_cards);
    if chosen.is_empty() {
        // Its check will say what it lacks.
        let likeliest = others.into_iter().rev().max_by_key(known_columns);
        if likeliest.is_none() {
            problems.error(origin, "the sheet is empty");
        }
        return Some(vec![likeliest?]);
    }
    if chosen.len() > 1 && chosen.iter().any(|tab| tab.kind.is_none()) {
        let certain =
            |tab: &Tab| tab.headings().cells.iter().filter(|cell| mapping.role(schema, cell).label().is_some()).count();
        let is_sure = |tab: &Tab| certain(tab) >= CERTAIN_HEADINGS;
        if chosen.iter().filter(|tab| is_sure(tab)).map(|tab| tab.has("kind")).ne([true]) {
            let help = "name the right one in rules.toml, as `tab = \"Cards\"`, or name each after its kind of card";
            problems.error(origin, format!("more than one tab looks like the cards: {}", names(&chosen))).advise(help);
            return None;
        }
        others.extend(chosen.extract_if(.., |tab| !is_sure(tab)));
    }
    let is_a_deck = |tab: &Tab| tab.has("name") && tab.roles.iter().any(|role| matches!(role, Role::Deck(_)));
    for deck in others.extract_if(.., |tab| is_a_deck(tab) && known_columns(tab) < CERTAIN_HEADINGS) {
        let help = "to play it, save it beside rules.toml as NAME.txt, with lines such as `4 Brine Eel`";
        problems.warn(origin, format!("the tab {} looks like a deck, but is not read", names(&[deck]))).advise(help);
    }
    others.retain(|tab| tab.kind.is_some() || (tab.has("name") && known_columns(tab) >= CERTAIN_HEADINGS));
    if !others.is_empty() {
        let help = "a tab of cards needs a column of names, and a `kind` column or a name such as `Aliens`";
        problems
            .warn(origin, format!("the cards are read from {}, and not from {}", names(&chosen), names(&others)))
            .advise(help);
    }
    Some(chosen)
}
