//! Writes sets as files, in our own layout.

use std::collections::BTreeMap;

use super::names::key;
use super::{Deck, Set};

/// Contents by relative path.
pub(crate) type Files = BTreeMap<String, Vec<u8>>;

pub(super) fn toml_value(text: &str) -> String {
    let is_bare = text.parse::<i64>().is_ok_and(|number| number.to_string() == text) || text.parse::<bool>().is_ok();
    if is_bare { text.into() } else { toml::Value::from(text).to_string() }
}

pub(super) fn toml_list<'a>(items: impl IntoIterator<Item = &'a str>) -> String {
    toml::Value::from(items.into_iter().collect::<Vec<_>>()).to_string()
}

pub(crate) fn decklist_text(deck: &Deck) -> String {
    let mut counts = deck.counts();
    counts.sort_by_cached_key(|(card, _)| (card.kind().to_owned(), key(&card.name)));
    counts.iter().map(|(card, copies)| format!("{copies} {}\n", card.name)).collect()
}

const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

/// Puts an apostrophe before text that a spreadsheet would run as a formula.
pub(crate) fn spreadsheet_text(text: &str) -> String {
    let is_formula = text.trim_start_matches([' ', '\'']).starts_with(FORMULA_STARTS) && text.parse::<i64>().is_err();
    if is_formula { format!("'{text}") } else { text.into() }
}

/// Undoes [`spreadsheet_text`].
pub(super) fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| spreadsheet_text(rest) == cell).unwrap_or(cell)
}

pub(crate) fn csv_bytes(rows: impl IntoIterator<Item = Vec<String>>) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    rows.into_iter().for_each(|row| writer.write_record(row).expect("writing to memory cannot fail"));
    writer.into_inner().expect("writing to memory cannot fail")
}

/// An option that once had another value is always written, since its absence would mean that value.
pub(super) fn option_lines(set: &Set, with_defaults: bool) -> String {
    let options = set.schema.options.iter();
    let options = options
        .filter(|option| with_defaults || option.former.is_some() || set.options.text(option.name) != option.default);
    let lines: String =
        options.map(|option| format!("{} = {}\n", option.name, toml_value(set.options.text(option.name)))).collect();
    let skipping = if set.unread_cards().next().is_some() { "skip_unread = true\n" } else { "" };
    format!("game = \"{}\"\n{lines}{skipping}", set.schema.game)
}

pub(super) fn add_decklists<'a>(files: &mut Files, decks: impl Iterator<Item = &'a Deck>) {
    files.extend(decks.map(|deck| (format!("{}.txt", deck.name), decklist_text(deck).into_bytes())));
}

/// The set in our own layout, with every option spelled out.
pub(crate) fn plain_files(set: &Set) -> Files {
    let columns = || set.schema.columns.iter().map(|column| column.name);
    let headings = std::iter::once("name").chain(columns()).map(String::from).collect();
    let rows = set.cards.iter().map(|card| {
        std::iter::once(card.name.as_str())
            .chain(columns().map(|column| card.text(column)))
            .map(spreadsheet_text)
            .collect()
    });
    let mut files = Files::new();
    let unread: Vec<&str> = set.unread_cards().map(|card| card.name.as_str()).collect();
    let unread = if unread.is_empty() { String::new() } else { format!("unread_cards = {}\n", toml_list(unread)) };
    files.insert("rules.toml".into(), (option_lines(set, true) + &unread).into_bytes());
    files.insert("cards.csv".into(), csv_bytes(std::iter::once(headings).chain(rows)));
    add_decklists(&mut files, set.decks.iter());
    files
}
