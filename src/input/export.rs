//! Writes sets as files, in our own layout.

use sha2::{Digest, Sha256};

use super::csv_text::{csv_bytes, spreadsheet_text};
use super::deck::Deck;
use super::deck_files::decklist_file;
use super::folder::Files;
use super::names::key;
use super::set::Set;

/// A number or a flag is written bare.
pub(super) fn toml_value(text: &str) -> toml_edit::Value {
    let number = text.parse::<i64>().ok().filter(|number| number.to_string() == text);
    number.map(Into::into).or_else(|| text.parse::<bool>().ok().map(Into::into)).unwrap_or_else(|| text.into())
}

/// The `rules.toml` with `skip_unread` set, and its comments kept.
pub(crate) fn skipping_unread(rules: &[u8]) -> Option<Vec<u8>> {
    let mut rules: toml_edit::DocumentMut = str::from_utf8(rules).ok()?.parse().ok()?;
    rules["skip_unread"] = toml_edit::value(true);
    Some(rules.to_string().into_bytes())
}

pub(super) fn toml_list<'a>(items: impl IntoIterator<Item = &'a str>) -> String {
    toml::Value::from(items.into_iter().collect::<Vec<_>>()).to_string()
}

pub(crate) fn decklist_text(deck: &Deck) -> String {
    let mut counts = deck.counts();
    counts.sort_by_cached_key(|(card, _)| (card.kind().to_owned(), key(&card.name)));
    counts.iter().map(|(card, copies)| format!("{copies} {}\n", card.name)).collect()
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
    files.extend(decks.map(|deck| (decklist_file(&deck.name), decklist_text(deck).into_bytes())));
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
    files.insert(
        "rules.toml".into(),
        (option_lines(set, true) + &unread + &table_lines("[keywords]", &set.keywords)).into_bytes(),
    );
    files.insert("cards.csv".into(), csv_bytes(std::iter::once(headings).chain(rows)));
    add_decklists(&mut files, set.decks.iter());
    files
}

pub(super) fn table_lines(heading: &str, entries: &[(String, String)]) -> String {
    let line =
        |(key, value): &(String, String)| format!("{} = {}\n", toml::Value::from(key.as_str()), toml_value(value));
    if entries.is_empty() {
        String::new()
    } else {
        format!("\n{heading}\n{}", entries.iter().map(line).collect::<String>())
    }
}

/// Line ends do not count, since version control may change them.
pub(crate) fn digest(files: &Files) -> String {
    let mut hash = Sha256::new();
    for (name, bytes) in files {
        hash.update(name);
        bytes.split(|&byte| byte == b'\r').for_each(|part| hash.update(part));
    }
    hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
}
