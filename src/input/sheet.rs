//! Finds the cards, and any decks, in a grid.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::grid::{Grid, Row, UNCOMPUTED};
use super::names::{and_list, heading_key, key, nearest, tidy};
use super::{Card, Column, Deck, Kind, Located, Origin, Problems, Schema, limits};

const COUNT_HEADINGS: [&str; 4] = ["qty", "count", "copies", "quantity"];
/// The name of the deck that a column of counts defines.
const SHEET_DECK: &str = "main";

/// What `rules.toml` says about the sheet's headings.
#[derive(Clone, Debug, Default)]
pub(super) struct Mapping {
    /// The designer's heading, and ours.
    pub columns: Vec<(Located, String)>,
    pub ignored: Vec<String>,
}

#[derive(Clone, Debug)]
pub(super) enum Role {
    Name,
    Value(&'static Column),
    Deck(String),
    Ignored,
    Unknown,
}

impl Role {
    /// What one of our own headings means.
    pub fn of(schema: &Schema, heading: &str) -> Self {
        let (wanted, heading) = (heading_key(heading), tidy(heading));
        match heading.split_once(':') {
            Some((deck, name)) if key(deck) == "deck" && !name.is_empty() => Self::Deck(name.trim().into()),
            _ if wanted == "name" => Self::Name,
            _ if COUNT_HEADINGS.contains(&wanted.as_str()) => Self::Deck(SHEET_DECK.into()),
            _ => schema.column(&heading).map_or(Self::Unknown, Self::Value),
        }
    }

    /// Our heading for it. Two columns may not share one.
    pub fn label(&self) -> Option<String> {
        match self {
            Self::Name => Some("name".into()),
            Self::Value(column) => Some(column.name.into()),
            Self::Deck(name) => Some(format!("deck: {name}")),
            Self::Ignored | Self::Unknown => None,
        }
    }
}

impl Mapping {
    pub fn role(&self, schema: &Schema, heading: &str) -> Role {
        let wanted = heading_key(heading);
        match self.columns.iter().find(|(theirs, _)| heading_key(&theirs.text) == wanted) {
            Some((_, ours)) => Role::of(schema, ours),
            None if self.ignored.iter().any(|ignored| heading_key(ignored) == wanted) => Role::Ignored,
            None => Role::of(schema, heading),
        }
    }
}

/// The designer's own sheet, kept so that it can be written back with edits.
#[derive(Debug, Default)]
pub(super) struct Layout {
    pub grid: Grid,
    pub mapping: Mapping,
    /// Indexes `grid.rows`.
    pub heading_row: usize,
    pub roles: Vec<Role>,
    /// Indexes `grid.rows`, by card name.
    pub card_rows: BTreeMap<String, usize>,
}

/// The cards in the order of their names, and the decks that columns define.
pub(super) fn read_sheet(
    grid: Grid,
    schema: &Schema,
    mapping: Mapping,
    problems: &mut Problems,
) -> Option<(Vec<Arc<Card>>, Vec<Deck>, Layout)> {
    let (heading_row, _) = grid.heading_row(&|heading| mapping.role(schema, heading).label().is_some());
    let Some(headings) = grid.rows.get(heading_row) else {
        problems.error(&Origin::file(grid.file.clone()), "the sheet is empty");
        return None;
    };
    let roles: Vec<Role> = headings.cells.iter().map(|heading| mapping.role(schema, heading)).collect();
    let sheet = Sheet { grid: &grid, headings, roles: &roles };
    sheet.check_headings(schema, &mapping, problems)?;

    let mut cards: BTreeMap<String, Arc<Card>> = BTreeMap::new();
    let mut card_rows = BTreeMap::new();
    let mut slots: Vec<Vec<Arc<Card>>> = vec![Vec::new(); roles.len()];
    for (index, row) in grid.rows.iter().enumerate().skip(heading_row + 1) {
        let Some(card) = sheet.card(row, problems).map(Arc::new) else { continue };
        if let Some(first) = cards.get(&key(&card.name)) {
            let message = format!("`{}` is already a card, on line {}", card.name, first.origin.line);
            problems.error(&card.origin, message).advise("give each card one row; copies belong in a deck");
            continue;
        }
        for (column, slots) in slots.iter_mut().enumerate().filter(|(_, slots)| slots.len() <= limits::DECK_CARDS) {
            slots.extend(std::iter::repeat_n(card.clone(), sheet.copies(row, column, problems)));
        }
        card_rows.insert(card.name.clone(), index);
        cards.insert(key(&card.name), card);
    }
    if cards.is_empty() {
        problems.error(&Origin::file(grid.file.clone()), "the sheet has headings but no cards");
        return None;
    }
    let deck = |(column, (role, slots)): (usize, (&Role, _))| match role {
        Role::Deck(name) => Some(Deck::new(name, slots, grid.origin(headings, column, ""))),
        _ => None,
    };
    let decks = roles.iter().zip(slots).enumerate().filter_map(deck).collect();
    Some((cards.into_values().collect(), decks, Layout { grid, mapping, heading_row, roles, card_rows }))
}

struct Sheet<'a> {
    grid: &'a Grid,
    headings: &'a Row,
    roles: &'a [Role],
}

impl Sheet<'_> {
    fn check_headings(&self, schema: &Schema, mapping: &Mapping, problems: &mut Problems) -> Option<()> {
        let before = problems.errors();
        let labels: Vec<Option<String>> = self.roles.iter().map(|role| role.label().as_deref().map(key)).collect();
        let has = |ours: &str| labels.contains(&Some(key(ours)));
        let row_origin = Origin { line: self.headings.line, ..Origin::file(self.grid.file.clone()) };
        for required in ["name", "kind"].into_iter().filter(|required| !has(required)) {
            let help = format!(
                "if it has another heading, add `\"Your heading\" = \"{required}\"` under [columns] in rules.toml"
            );
            problems.error(&row_origin, format!("the sheet has no `{required}` column")).help(help);
        }
        for (theirs, _) in &mapping.columns {
            if !self.headings.cells.iter().any(|heading| heading_key(heading) == heading_key(&theirs.text)) {
                problems.unknown(
                    &theirs.origin,
                    "heading",
                    &theirs.text,
                    self.headings.cells.iter().map(|cell| cell.trim()),
                );
            }
        }
        let mut unknown = Vec::new();
        for (column, role) in self.roles.iter().enumerate() {
            let (heading, origin) = (self.headings.cell(column), self.grid.origin(self.headings, column, ""));
            let absent = schema.columns.iter().map(|column| column.name).filter(|ours| !has(ours));
            if labels[column].is_some() && labels[..column].contains(&labels[column]) {
                let message = format!("a second column means `{}`", role.label().unwrap_or_default());
                problems.error(&origin, message).advise("rename or remove one of them");
            } else if !matches!(role, Role::Unknown) {
            } else if let Some(ours) =
                nearest(heading, absent).filter(|ours| strsim::osa_distance(&key(heading), ours) < 2)
            {
                // To ignore a misspelt `weakness` would change every result with only a warning.
                let help = format!("did you mean `{ours}`? If not, list it in `ignore_columns` in rules.toml");
                problems.error(&origin, format!("there is no column `{heading}`")).help(help);
            } else if !heading.is_empty() {
                unknown.push(format!("`{}`", tidy(heading)));
            } else if self.grid.rows.iter().any(|row| row.line > self.headings.line && !row.cell(column).is_empty()) {
                unknown.push(format!("column {} (no heading)", super::grid::letters(column)));
            }
        }
        if !unknown.is_empty() {
            let help =
                "to use a column, map it under [columns] in rules.toml; to silence this, list it in `ignore_columns`";
            problems.warn(&row_origin, format!("ignoring {}", and_list(&unknown))).advise(help);
        }
        (problems.errors() == before).then_some(())
    }

    fn located(&self, row: &Row, column: usize) -> Option<Located> {
        let text = tidy(row.cell(column));
        let is_empty = matches!(text.to_lowercase().as_str(), "" | "-" | "–" | "—" | "n/a");
        (!is_empty).then(|| Located::new(text, self.grid.origin(row, column, &tidy(self.headings.cell(column)))))
    }

    fn card(&self, row: &Row, problems: &mut Problems) -> Option<Card> {
        let name_column = self.roles.iter().position(|role| matches!(role, Role::Name))?;
        let name = self.located(row, name_column);
        let values: Vec<(&Column, Located)> =
            (self.roles.iter().enumerate())
                .filter_map(|(index, role)| {
                    if let Role::Value(column) = role { Some((*column, self.located(row, index)?)) } else { None }
                })
                .collect();
        let origin = self.grid.origin(row, name_column, "name");
        if let Some(reason) = self.reason_to_skip(row, name.as_ref(), &values) {
            let first = row.cells.iter().map(|cell| tidy(cell)).find(|cell| !cell.is_empty()).unwrap_or_default();
            problems.warn(&Origin::line(&self.grid.file, row.line, ""), format!("skipping `{first}`: {reason}"));
            return None;
        }
        if row.cells.len() > self.roles.len() {
            let help = "give the column a heading, or put quotes around a cell that holds the separator";
            problems
                .error(&self.grid.origin(row, row.cells.len() - 1, ""), "this cell is beyond the last heading")
                .advise(help);
        }
        let Some(name) =
            name.filter(|name| name.text.chars().count() <= limits::NAME_CHARACTERS && is_computed(name, problems))
        else {
            problems.error(&origin, format!("a card needs a name of 1 to {} characters", limits::NAME_CHARACTERS));
            return None;
        };
        let mut card = Card { name: name.text, cells: BTreeMap::new(), origin };
        for (column, value) in values {
            let read = is_computed(&value, problems).then(|| column.kind.read(&card.name, &value, problems)).flatten();
            // A stand-in for a refused value keeps later checks from reporting the same cell as missing.
            let value = read.unwrap_or_else(|| match column.kind {
                Kind::Number(low, _) => Located::new(low.to_string(), value.origin),
                _ => Located::new("", value.origin),
            });
            if !(matches!(column.kind, Kind::Flag) && value.text == "false") {
                card.cells.insert(column.name.into(), value);
            }
        }
        Some(card)
    }

    fn reason_to_skip(&self, row: &Row, name: Option<&Located>, values: &[(&Column, Located)]) -> Option<&'static str> {
        let kind = values.iter().find(|(column, _)| column.name == "kind");
        let is_total = |cell: &String| {
            ["total", "subtotal", "grandtotal", "sum", "average"].iter().any(|word| key(cell).starts_with(word))
        };
        if kind.is_some_and(|(column, kind)| column.kind.canonical(&kind.text).is_ok()) && name.is_some() {
            None
        } else if row.cells.iter().map(|cell| key(cell)).eq(self.headings.cells.iter().map(|cell| key(cell))) {
            Some("it repeats the headings")
        } else if row.cells.iter().find(|cell| !cell.trim().is_empty()).is_some_and(is_total)
            && (kind.is_none() || name.is_none())
        {
            Some("it is a row of totals")
        } else if values.len() + usize::from(name.is_some()) <= 1 || row.cell(0).starts_with('#') {
            Some("it has no card values, so it is taken for a title or a note")
        } else {
            None
        }
    }

    fn copies(&self, row: &Row, column: usize, problems: &mut Problems) -> usize {
        let Role::Deck(_) = self.roles[column] else { return 0 };
        let cell = self.located(row, column).filter(|cell| is_computed(cell, problems));
        let count = cell.and_then(|cell| Kind::Number(0, limits::COPIES as i64).read("copies", &cell, problems));
        count.and_then(|count| count.text.parse().ok()).unwrap_or(0)
    }
}

fn is_computed(cell: &Located, problems: &mut Problems) -> bool {
    let failed = ["#REF!", "#NAME?", "#VALUE!", "#DIV/0!", "#N/A", "#NUM!", "#NULL!"].contains(&cell.text.as_str());
    if failed {
        problems.error(&cell.origin, "this cell's formula has failed");
    } else if cell.text == UNCOMPUTED {
        let help = "open the workbook in a spreadsheet program and save it";
        problems.error(&cell.origin, "the workbook holds no result for this cell's formula").advise(help);
    }
    !failed && cell.text != UNCOMPUTED
}
