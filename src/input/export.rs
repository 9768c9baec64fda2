//! Writes sets back as files.

use std::collections::BTreeMap;

use super::names::{heading_key, key, tidy};
use super::sheet::{Layout, Role};
use super::{Deck, Origin, Problems, Schema, Set, grid};

/// Contents by relative path.
pub(crate) type Files = BTreeMap<String, Vec<u8>>;

pub(super) fn toml_value(text: &str) -> String {
    let is_bare = text.parse::<i64>().is_ok_and(|number| number.to_string() == text) || text.parse::<bool>().is_ok();
    if is_bare { text.into() } else { toml::Value::from(text).to_string() }
}

fn toml_list<'a>(items: impl IntoIterator<Item = &'a str>) -> String {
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

fn option_lines(set: &Set, with_defaults: bool) -> String {
    let options =
        set.schema.options.iter().filter(|option| with_defaults || set.options.text(option.name) != option.default);
    let lines: String =
        options.map(|option| format!("{} = {}\n", option.name, toml_value(set.options.text(option.name)))).collect();
    format!("game = \"{}\"\n{lines}", set.schema.game)
}

fn add_decklists<'a>(files: &mut Files, decks: impl Iterator<Item = &'a Deck>) {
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
    files.insert("rules.toml".into(), option_lines(set, true).into_bytes());
    files.insert("cards.csv".into(), csv_bytes(std::iter::once(headings).chain(rows)));
    add_decklists(&mut files, set.decks.iter());
    files
}

/// The set in the designer's layout: only the cells that differ from `original`, as it was loaded, are rewritten.
pub(crate) fn designer_files(original: &Set, set: &Set) -> Files {
    let Layout { grid, mapping, heading_row, roles, card_rows } = &*set.layout;
    let mut roles = roles.clone();
    let mut rows: Vec<Vec<String>> = grid.rows.iter().map(|row| row.cells.clone()).collect();
    for column in set.schema.columns {
        let is_present = roles.iter().any(|role| matches!(role, Role::Value(known) if known.name == column.name));
        if !is_present && set.cards.iter().any(|card| !card.text(column.name).is_empty()) {
            roles.push(Role::Value(column));
            rows[*heading_row].push(column.name.into());
        }
    }
    rows.iter_mut().for_each(|row| row.resize(row.len().max(roles.len()), String::new()));
    for (old, card) in original.cards.iter().zip(&set.cards) {
        for (index, role) in roles.iter().enumerate() {
            let copies = |set: &Set, deck: &str| set.deck(deck).map_or(0, |deck| deck.copies(&card.name)).to_string();
            let (before, after) = match role {
                Role::Value(column) => (old.text(column.name).to_owned(), card.text(column.name).to_owned()),
                Role::Deck(deck) => (copies(original, deck), copies(set, deck)),
                _ => continue,
            };
            if before != after {
                rows[card_rows[&card.name]][index] = after;
            }
        }
    }
    // Only a formula in a column that we do not read can be one that the designer meant.
    for (index, _) in roles.iter().enumerate().filter(|(_, role)| role.label().is_some()) {
        rows.iter_mut().for_each(|row| row[index] = spreadsheet_text(&row[index]));
    }
    let columns: Vec<_> = mapping.columns.iter().map(|(theirs, ours)| (theirs.text.as_str(), ours.as_str())).collect();
    let rules =
        option_lines(set, false) + &mapping_lines(mapping.ignored.iter().map(String::as_str).collect(), &columns);
    let mut files = Files::from([("rules.toml".into(), rules.into_bytes()), ("cards.csv".into(), csv_bytes(rows))]);
    let in_sheet = |deck: &&Deck| roles.iter().any(|role| matches!(role, Role::Deck(name) if *name == deck.name));
    add_decklists(&mut files, set.decks.iter().filter(|deck| !in_sheet(deck)));
    files
}

fn mapping_lines(ignored: Vec<&str>, columns: &[(&str, &str)]) -> String {
    let mut text = String::new();
    if !ignored.is_empty() {
        text += &format!("\n# Kept in the sheet, and not read.\nignore_columns = {}\n", toml_list(ignored));
    }
    if !columns.is_empty() {
        text += "\n# Your headings, and what each one means.\n[columns]\n";
        text.extend(
            columns.iter().map(|(theirs, ours)| format!("{} = {}\n", toml::Value::from(*theirs), toml_value(ours))),
        );
    }
    text
}

/// A `rules.toml` for a designer's sheet, with our best guess at what each heading means.
pub(crate) fn draft_rules(schema: &Schema, name: &str, bytes: &[u8], problems: &mut Problems) -> Option<String> {
    let guess = |heading: &str| -> Option<&'static str> {
        let wanted = heading_key(heading);
        let is_like = |ours: &str, synonyms: &[&str]| {
            synonyms.iter().any(|synonym| heading_key(synonym) == wanted)
                || strsim::osa_distance(&wanted, &heading_key(ours)) < 2
        };
        let column = schema.columns.iter().find(|column| is_like(column.name, column.synonyms));
        is_like("name", &["card", "card name", "title", "unit"]).then_some("name").or(column.map(|column| column.name))
    };
    let exact = |heading: &str| Role::of(schema, heading).label();
    let is_heading = |heading: &str| exact(heading).is_some() || guess(heading).is_some();
    let grid = grid::read_grid(bytes, &Origin::file(name), None, &is_heading, problems)?;
    let (heading_row, _) = grid.heading_row(&is_heading);
    let headings: Vec<String> =
        grid.rows.get(heading_row).iter().flat_map(|row| &row.cells).map(|cell| tidy(cell)).collect();

    // Designers often head the kinds "Type", so that column is known by what it holds.
    let kind = schema.column("kind")?.kind;
    let body = grid.rows.get(heading_row + 1..).unwrap_or_default();
    let holds_kinds =
        |column: &usize| body.iter().filter(|row| kind.canonical(row.cell(*column)).is_ok()).count() * 2 > body.len();
    let kind_column = (0..headings.len()).find(holds_kinds);
    let mut meanings: Vec<Option<String>> = headings.iter().map(|heading| exact(heading)).collect();
    kind_column.into_iter().for_each(|column| meanings[column] = Some("kind".into()));
    for (column, heading) in headings.iter().enumerate() {
        let free = guess(heading).map(String::from).filter(|ours| !meanings.contains(&Some(ours.clone())));
        meanings[column] = meanings[column].take().or(free);
    }
    let (mut ignored, mut columns) = (Vec::new(), Vec::new());
    for (heading, meaning) in headings.iter().zip(&meanings).filter(|(heading, _)| !heading.is_empty()) {
        match meaning {
            None => ignored.push(heading.as_str()),
            Some(ours) if exact(heading) != *meaning => columns.push((heading.as_str(), ours.as_str())),
            Some(_) => {}
        }
    }
    Some(format!(
        "game = \"{}\"\nsheet = {}\n{}",
        schema.game,
        toml::Value::from(name),
        mapping_lines(ignored, &columns)
    ))
}
