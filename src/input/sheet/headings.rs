//! Works out what each column of a tab means.
//!
//! Our own headings and `[columns]` are certain. A designer's usual headings are taken only for a column that is
//! otherwise absent, and only in a sheet that cannot be read without them, so a sheet in our words keeps its meaning.

use super::roles::{COUNT_HEADINGS, Mapping, NAME_HEADINGS, Role, SHEET_DECK, split_type_line};
use crate::input::grid::{Grid, Row, letters};
use crate::input::names::{and_list, heading_key, key, nearest, tidy};
use crate::input::problem::{Origin, Problems};
use crate::input::schema::{CardKind, Column, Schema};

const DECK_HEADINGS: [&str; 6] = ["deck", "decks", "deckname", "indeck", "team", "teams"];
/// Beside a count these name no deck, as in `Max copies`.
const NOT_DECKS: [&str; 12] =
    ["total", "max", "maximum", "min", "minimum", "print", "printed", "word", "owned", "all", "card", "sold"];

/// A table of cards: a CSV file, or one tab of a workbook.
#[derive(Debug)]
pub(crate) struct Tab {
    pub grid: Grid,
    /// Indexes `grid.rows`.
    pub heading_row: usize,
    pub roles: Vec<Role>,
    /// The kind that the tab is named after.
    pub kind: Option<&'static CardKind>,
}

impl Tab {
    /// `None` if it is empty.
    pub fn new(grid: Grid, schema: &Schema, mapping: &Mapping, has_decklists: bool) -> Option<Self> {
        let (heading_row, _) = grid.heading_row(&|heading| mapping.likeness(schema, heading));
        let roles = grid.rows.get(heading_row)?.cells.iter().map(|heading| mapping.role(schema, heading)).collect();
        let kind = grid.tab.as_deref().and_then(|name| kind_named(schema, name));
        let mut tab = Self { grid, heading_row, roles, kind };
        tab.ignore_side_table();
        let is_in_our_words = tab.has("name") && tab.has("kind") && tab.lacks_nothing(schema);
        tab.find_kind(schema);
        if !is_in_our_words {
            tab.find_name(schema);
            tab.find_values(schema);
        }
        tab.find_text(schema, is_in_our_words);
        tab.find_decks(has_decklists);
        Some(tab)
    }

    pub fn headings(&self) -> &Row {
        &self.grid.rows[self.heading_row]
    }

    pub fn body(&self) -> &[Row] {
        &self.grid.rows[self.heading_row + 1..]
    }

    pub fn has(&self, ours: &str) -> bool {
        self.roles.iter().any(|role| role.fills(ours))
    }

    pub fn translations(&self, schema: &Schema) -> impl Iterator<Item = (String, String)> {
        self.headings()
            .cells
            .iter()
            .zip(&self.roles)
            .filter_map(move |(heading, role)| role.translation(schema, heading))
    }

    /// The columns that have no meaning yet, with the keys of their headings.
    fn unknown(&self) -> Vec<(usize, String)> {
        let columns = (0..self.roles.len()).filter(|&column| matches!(self.roles[column], Role::Unknown));
        columns.map(|column| (column, heading_key(self.headings().cell(column)))).collect()
    }

    fn first_unknown_of(&self, headings: &[&str]) -> Option<usize> {
        let unknown = self.unknown();
        headings.iter().find_map(|wanted| Some(unknown.iter().find(|(_, heading)| *heading == heading_key(wanted))?.0))
    }

    /// Past a gap, headings that repeat the table's, or that count something other than cards, belong to a summary.
    fn ignore_side_table(&mut self) {
        let labels: Vec<Option<String>> = self.roles.iter().map(Role::label).collect();
        let is_summary = |&gap: &usize| {
            let (table, side) = labels.split_at(gap);
            let counts_things = |column: usize| {
                heading_key(self.headings().cell(column)) == "count" && labels[column - 1].is_none() && column > gap + 1
            };
            table.iter().flatten().count() > 1
                && (side.iter().any(|label| label.is_some() && table.contains(label))
                    || (gap..labels.len()).any(counts_things))
        };
        let mut gaps = (0..labels.len()).rev().filter(|&column| self.headings().cell(column).is_empty());
        if let Some(gap) = gaps.find(is_summary) {
            self.roles[gap..].fill(Role::Ignored);
        }
    }

    /// Whether every kind of card in it has the columns that it needs.
    fn lacks_nothing(&self, schema: &Schema) -> bool {
        let Some(column) = self.roles.iter().position(|role| role.fills("kind")) else { return false };
        let mut kinds =
            schema.kinds.iter().filter(|kind| self.body().iter().any(|row| key(row.cell(column)) == kind.name));
        self.body().iter().all(|row| split_type_line(row.cell(column)).1.is_empty() || self.has("type"))
            && kinds.all(|kind| schema.missing(kind, |ours| self.has(ours)).is_empty())
    }

    /// `Some` if most of the column's cells begin with a kind: whether any goes on to a type.
    fn holds_kinds(&self, schema: &Schema, column: usize) -> Option<bool> {
        let rows = self.body().iter().filter(|row| row.cells.iter().filter(|cell| !cell.trim().is_empty()).count() > 1);
        let cells: Vec<_> =
            rows.map(|row| split_type_line(row.cell(column))).filter(|(kind, _)| !kind.is_empty()).collect();
        let kinds: Vec<_> = cells.iter().filter(|(kind, _)| schema.kind(kind).is_some()).collect();
        (kinds.len() * 2 > cells.len()).then(|| kinds.iter().any(|(_, rest)| !rest.is_empty()))
    }

    /// Designers head the kinds `Type` as often as not, so that column is known by what it holds.
    fn find_kind(&mut self, schema: &Schema) {
        let Some(kind) = schema.column("kind") else { return };
        let (has_kind, has_type) = (self.has("kind"), self.has("type"));
        if has_kind && (has_type || schema.column("type").is_none()) {
            return;
        }
        let may_hold = |role: &Role| matches!(role, Role::Unknown) || role.fills("type") || role.fills("kind");
        let found = (0..self.roles.len()).filter(|&column| may_hold(&self.roles[column]));
        let found: Vec<_> = found.filter_map(|column| Some((column, self.holds_kinds(schema, column)?))).collect();
        let is_type = |column: usize| self.roles[column].fills("type");
        match found.iter().find(|(column, has_types)| *has_types && (!has_type || is_type(*column))).or(found.first()) {
            Some(&(column, true)) => self.roles[column] = Role::TypeLine,
            Some(&(column, false)) if !has_kind => self.roles[column] = Role::Value(kind),
            _ => {}
        }
    }

    fn find_name(&mut self, schema: &Schema) {
        let after_a_kind =
            |(_, heading): &(usize, String)| schema.kind(heading.strip_suffix("name").unwrap_or(heading)).is_some();
        let found =
            self.first_unknown_of(&NAME_HEADINGS).or_else(|| Some(self.unknown().into_iter().find(after_a_kind)?.0));
        if let Some(column) = found.filter(|_| !self.has("name")) {
            self.roles[column] = Role::Name;
        }
    }

    /// Two headings for one column both get its role, which the check then refuses.
    fn find_values(&mut self, schema: &Schema) {
        let is_wanted = |ours: &Column| !self.has(ours.name) && !matches!(ours.name, "kind" | "text");
        let meaning = |(column, _): (usize, String)| {
            let heading = self.headings().cell(column);
            match (Role::pair(schema, heading), schema.synonym(heading)) {
                (Some(Role::Pair(pair)), _) if pair.into_iter().all(is_wanted) => Some((column, Role::Pair(pair))),
                (_, Some(ours)) if is_wanted(ours) => Some((column, Role::Value(ours))),
                _ => None,
            }
        };
        let found: Vec<(usize, Role)> = self.unknown().into_iter().filter_map(meaning).collect();
        found.into_iter().for_each(|(column, role)| self.roles[column] = role);
    }

    /// `Description` is as often flavour, so it counts only where nothing else could hold the text.
    fn find_text(&mut self, schema: &Schema, is_in_our_words: bool) {
        let Some(text) = schema.column("text").filter(|_| !self.has("text")) else { return };
        let has_other_text = schema.columns.iter().any(|column| column.is_prose() && self.has(column.name));
        let is_trusted = |synonym: &&str| *synonym != "description" || !(is_in_our_words || has_other_text);
        let synonyms: Vec<&str> = text.synonyms.iter().copied().filter(is_trusted).collect();
        if let Some(column) = self.first_unknown_of(&synonyms) {
            self.roles[column] = Role::Value(text);
        }
    }

    /// A column that may only be about decks defines them where nothing else does.
    fn find_decks(&mut self, has_decklists: bool) {
        let counts = self.roles.iter().position(|role| matches!(role, Role::Deck(name) if name == SHEET_DECK));
        let has_decks = has_decklists || self.roles.iter().any(|role| matches!(role, Role::Deck(_)));
        let stated = self.roles.iter().position(|role| matches!(role, Role::DeckNames));
        let names = stated.or_else(|| self.first_unknown_of(&DECK_HEADINGS).filter(|_| counts.is_some() || !has_decks));
        if let Some(names) = names {
            self.roles[names] = Role::DeckNames;
            let counts = counts.or_else(|| self.first_unknown_of(&["#", "amount", "number", "x", "in deck"]));
            counts.into_iter().for_each(|column| self.roles[column] = Role::Copies);
        } else if !has_decks {
            for (column, _) in self.unknown() {
                if let Some(deck) = deck_counted_by(self.headings().cell(column)) {
                    self.roles[column] = Role::Deck(deck);
                }
            }
        }
    }

    pub fn check(&self, schema: &Schema, problems: &mut Problems) {
        let row_origin = Origin { line: self.headings().line, ..Origin::file(self.grid.file.clone()) };
        for required in ["name", "kind"] {
            if !self.has(required) && (required, self.kind.is_some()) != ("kind", true) {
                let help = format!(
                    "if it has another heading, add `\"Your heading\" = \"{required}\"` under [columns] in rules.toml"
                );
                problems.error(&row_origin, format!("the sheet has no `{required}` column")).help(help);
            }
        }
        let mut ignored = Vec::new();
        let width = self.body().iter().map(|row| row.cells.len()).fold(self.roles.len(), usize::max);
        for column in 0..width {
            let (heading, origin) = (self.headings().cell(column), self.grid.origin(self.headings(), column, ""));
            if let Some((earlier, ours)) = self.earlier_twin(schema, column) {
                let message =
                    format!("a second column means `{ours}`, after `{}`", tidy(self.headings().cell(earlier)));
                problems
                    .error(&origin, message)
                    .advise("remove one of them, or list it in `ignore_columns` in rules.toml");
            } else if !matches!(self.roles.get(column), None | Some(Role::Unknown)) {
            } else if let Some(ours) = self.misspelt(schema, heading) {
                // To ignore a misspelt `weakness` would change every result with only a warning.
                let help = format!("did you mean `{ours}`? If not, list it in `ignore_columns` in rules.toml");
                problems.error(&origin, format!("there is no column `{heading}`")).help(help);
            } else if !heading.is_empty() {
                ignored.push(format!("`{}`", tidy(heading)));
            } else if self.body().iter().any(|row| !row.cell(column).is_empty()) {
                ignored.push(format!("column {} (no heading)", letters(column)));
            }
        }
        if !ignored.is_empty() {
            let help =
                "to use a column, map it under [columns] in rules.toml; to silence this, list it in `ignore_columns`";
            let tab = self.grid.tab.as_ref().map_or(String::new(), |tab| format!(" in the tab `{tab}`"));
            problems.warn(&row_origin, format!("ignoring {}{tab}", and_list(&ignored))).advise(help);
        }
    }

    /// An earlier column with a meaning that this one has too, and that meaning.
    fn earlier_twin(&self, schema: &Schema, column: usize) -> Option<(usize, String)> {
        let role = self.roles.get(column)?;
        let label = role.label()?;
        let shared = |other: &Role| {
            let numbers = schema.columns.iter().map(|ours| ours.name).filter(|ours| !matches!(*ours, "kind" | "type"));
            let number = numbers.into_iter().find(|ours| role.fills(ours) && other.fills(ours)).map(String::from);
            number.or_else(|| other.label().filter(|other| key(other) == key(&label)))
        };
        self.roles[..column].iter().enumerate().find_map(|(earlier, other)| Some((earlier, shared(other)?)))
    }

    /// The absent column that this heading is one letter away from. `Test` and `Next` are words in their own right.
    pub fn misspelt(&self, schema: &Schema, heading: &str) -> Option<&'static str> {
        let absent = schema.columns.iter().map(|column| column.name).filter(|ours| !self.has(ours) && *ours != "text");
        nearest(heading, absent).filter(|ours| strsim::osa_distance(&key(heading), ours) < 2)
    }
}

/// The kind in `Aliens`, `Alien cards` or `2. Alien list`.
fn kind_named(schema: &Schema, tab: &str) -> Option<&'static CardKind> {
    let words = tab.split(|character: char| !character.is_alphabetic()).map(key);
    let words: Vec<String> =
        words.filter(|word| !matches!(word.as_str(), "" | "card" | "cards" | "list" | "all")).collect();
    let [word] = &words[..] else { return None };
    schema.kind(word.strip_suffix('s').unwrap_or(word))
}

/// The deck in `Qty hive`, `hive copies`, `Copies in hive` or `Count (hive)`.
fn deck_counted_by(heading: &str) -> Option<String> {
    let is_gap = |character: char| {
        character.is_whitespace() || matches!(character, '_' | '-' | '–' | '—' | ':' | '.' | '(' | ')' | '[' | ']')
    };
    let is_count = |word: &str| COUNT_HEADINGS.contains(&key(word).as_str()) || word == "#";
    let heading = tidy(heading);
    let heading = heading.trim_matches(is_gap);
    let after =
        heading.split_once(is_gap).filter(|(word, _)| is_count(word)).map(|(_, rest)| rest.trim_matches(is_gap));
    let after = after.map(|rest| rest.strip_prefix("in ").unwrap_or(rest));
    let before =
        heading.rsplit_once(is_gap).filter(|(_, word)| is_count(word)).map(|(rest, _)| rest.trim_matches(is_gap));
    after.or(before).filter(|deck| !deck.is_empty() && !NOT_DECKS.contains(&key(deck).as_str())).map(String::from)
}
