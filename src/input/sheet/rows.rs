//! Reads one row of a tab as a card.

use std::collections::BTreeMap;

use super::headings::Tab;
use super::roles::{Role, split_type_line};
use crate::input::card::Card;
use crate::input::grid::{Row, UNCOMPUTED};
use crate::input::limits;
use crate::input::names::{and_list, key, nearest, tidy, tidy_lines};
use crate::input::problem::{Located, Problems};
use crate::input::schema::{CardKind, Column, Schema};
use crate::input::value::ValueKind;

const PLACEHOLDERS: [&str; 9] = ["", "tbd", "tba", "tbc", "todo", "wip", "xx", "xxx", "placeholder"];
const FAILED_FORMULAS: [&str; 9] =
    ["#REF!", "#NAME?", "#VALUE!", "#DIV/0!", "#N/A", "#NUM!", "#NULL!", "#SPILL!", "#CALC!"];

type Values = Vec<(&'static Column, Located)>;

/// A row that may be a card.
pub(crate) struct Draft {
    pub card: Card,
    /// Why it is not a whole card. Such a row is an error only if a deck uses it.
    pub unfinished: Option<String>,
    /// What is wrong with its cells.
    pub problems: Problems,
}

pub(super) enum Content {
    Card(Box<Draft>),
    /// A name and nothing more: a label, or another deck's row for a card.
    Name(Located),
    /// No card, for this reason.
    Other(&'static str),
    /// Nothing in any column that describes a card.
    Blank,
}

fn is_empty(text: &str) -> bool {
    matches!(text.to_lowercase().as_str(), "" | "-" | "–" | "—" | "−" | "--" | "n/a")
}

/// `TBD`, `?`, `[todo]`, `3?` or `...`.
fn is_placeholder(text: &str) -> bool {
    let bare: String = key(text).chars().filter(|character| !"?.…[]()<>!".contains(*character)).collect();
    PLACEHOLDERS.contains(&bare.as_str()) || (text.ends_with('?') && bare.parse::<i64>().is_ok())
}

pub(super) fn is_computed(cell: &Located, problems: &mut Problems) -> bool {
    let failed = FAILED_FORMULAS.contains(&cell.text.as_str());
    if failed {
        problems.error(&cell.origin, "this cell's formula has failed");
    } else if cell.text == UNCOMPUTED {
        let help = "open the workbook in a spreadsheet program, recalculate it and save it";
        problems.error(&cell.origin, "the workbook holds no result for this cell's formula").advise(help);
    }
    !failed && cell.text != UNCOMPUTED
}

/// The two halves of `3/4`. A spreadsheet takes that for a date, and writes it back in many ways.
fn split_pair(cell: &Located, problems: &mut Problems) -> [String; 2] {
    let halves: Vec<&str> = cell.text.trim_start_matches('\'').split('/').map(str::trim).collect();
    let is_padded = |half: &&str| half.len() > 1 && half.starts_with('0');
    let is_word = |half: &&str| half.contains(char::is_alphabetic) && !is_placeholder(half) && half.len() > 1;
    match halves[..] {
        [first, second] if !halves.iter().any(|half| is_padded(half) || is_word(half)) => {
            return [first.into(), second.into()];
        }
        [whole] if whole == "0" || is_placeholder(whole) => return [whole.into(), whole.into()],
        _ if !is_computed(cell, problems) => {}
        _ if cell.text.len() > 2 && cell.text.contains(|character: char| character.is_ascii_digit()) => {
            let help = "format the column as text and type the numbers again, or give each a column of its own";
            let message = "this should be two numbers, such as 3/4, and the spreadsheet seems to have made it a date";
            problems.error(&cell.origin, message).advise(help);
        }
        _ => problems.error(&cell.origin, "this should be two numbers, such as 3/4").help(None),
    }
    // Stand-ins keep later checks from reporting the same cell as missing.
    ["1".into(), "1".into()]
}

impl Tab {
    /// `None` for an empty cell.
    pub(super) fn located(&self, row: &Row, column: usize) -> Option<Located> {
        let text = tidy_lines(row.cell(column));
        (!is_empty(&text))
            .then(|| Located::new(text, self.grid.origin(row, column, &tidy(self.headings().cell(column)))))
    }

    fn values(&self, schema: &Schema, row: &Row, problems: &mut Problems) -> Values {
        let mut values = Values::new();
        for (index, role) in self.roles.iter().enumerate().filter(|(_, role)| role.label().is_some()) {
            let Some(cell) = self.located(row, index) else { continue };
            let parts = match role {
                Role::Value(column) => vec![(Some(*column), cell.text.clone())],
                Role::Pair(columns) => columns.map(Some).into_iter().zip(split_pair(&cell, problems)).collect(),
                Role::TypeLine => {
                    let (kind, subtype) = split_type_line(&cell.text);
                    let has_its_own =
                        |ours: &str| self.roles.iter().any(|role| matches!(role, Role::Value(_)) && role.fills(ours));
                    let parts = [("kind", kind), ("type", subtype)].into_iter().filter(|(ours, _)| !has_its_own(ours));
                    parts.map(|(ours, text)| (schema.column(ours), text.into())).collect()
                }
                _ => continue,
            };
            let filled = parts.into_iter().filter(|(_, text)| !is_empty(text));
            values.extend(filled.filter_map(|(column, text)| Some((column?, Located::new(text, cell.origin.clone())))));
        }
        values
    }

    pub(super) fn content(&self, schema: &Schema, row: &Row) -> Content {
        let Some(name_column) = self.roles.iter().position(|role| matches!(role, Role::Name)) else {
            return Content::Blank;
        };
        let name = self.located(row, name_column).map(|name| Located { text: tidy(&name.text), ..name });
        let mut problems = Problems::default();
        let mut values = self.values(schema, row, &mut problems);
        let kind_cell = values.iter().find(|(column, _)| column.name == "kind").map(|(_, cell)| cell.clone());
        let stated_kind = kind_cell.as_ref().and_then(|cell| schema.kind(&cell.text));
        if (stated_kind.is_none() || name.is_none())
            && let Some(content) = self.without_a_card(row, name.as_ref(), values.len())
        {
            return content;
        }
        let origin = self.grid.origin(row, name_column, "name");
        let kind = stated_kind.or(self.kind.filter(|_| kind_cell.is_none()));
        if let (None, Some(kind), Some(column)) = (&kind_cell, kind, schema.column("kind")) {
            values.push((column, Located::new(kind.name, origin.clone())));
        }
        values.retain(|(column, cell)| !kind.is_some_and(|kind| is_filler(kind, column, &cell.text)));
        self.check_overflow(row, &mut problems);
        let unfinished = match &name {
            None => Some("it has no name".into()),
            Some(_) => why_unfinished(schema, kind, &values),
        };
        let name = name.filter(|name| is_computed(name, &mut problems)).map(|name| name.text).unwrap_or_default();
        if !(1..=limits::NAME_CHARACTERS).contains(&name.chars().count()) {
            problems.error(&origin, format!("a card needs a name of 1 to {} characters", limits::NAME_CHARACTERS));
        }
        let name: String = name.chars().take(limits::NAME_CHARACTERS).collect();
        let cells = read_cells(&name, values, &mut problems);
        Content::Card(Box::new(Draft { card: Card { name, cells, origin, ..Card::default() }, unfinished, problems }))
    }

    /// What a row is that lacks a name or a kind, if it is plainly no card.
    fn without_a_card(&self, row: &Row, name: Option<&Located>, values: usize) -> Option<Content> {
        let is_total = |cell: &String| {
            let letters: String = key(cell).chars().filter(|character| character.is_alphabetic()).collect();
            let words = ["total", "subtotal", "grandtotal", "sum", "average"];
            // In a tab of one kind no row has a kind, so `Summoner` must not pass for a sum.
            let is_whole_cell = words.contains(&letters.trim_end_matches("cards").trim_end_matches('s'));
            is_whole_cell || (self.kind.is_none() && words.iter().any(|word| letters.starts_with(word)))
        };
        let first = row.cells.iter().find(|cell| !cell.trim().is_empty());
        if values == 0 && name.is_none() {
            Some(Content::Blank)
        } else if row.cells.iter().map(|cell| key(cell)).eq(self.headings().cells.iter().map(|cell| key(cell))) {
            Some(Content::Other("it repeats the headings"))
        } else if first.is_some_and(is_total) {
            Some(Content::Other("it is a row of totals"))
        } else if let Some(name) = name.filter(|_| values == 0) {
            Some(Content::Name(name.clone()))
        } else {
            (name.is_none() && values == 1 || row.cell(0).starts_with('#') && self.kind.is_none())
                .then_some(Content::Other(NOTE))
        }
    }

    /// A separator typed in a cell pushes the rest of its line past the headings. A note in the margin has room made
    /// for it, by the spreadsheet or by a gap.
    fn check_overflow(&self, row: &Row, problems: &mut Problems) {
        if row.width > self.headings().width && !row.cell(self.headings().width).is_empty() {
            let help =
                "put quotes around a cell that holds the separator; if this is a note, give its column a heading";
            let origin = self.grid.origin(row, self.headings().width, "");
            problems.error(&origin, "this cell is beyond the last heading").advise(help);
        }
    }
}

pub(super) const NOTE: &str = "it has no card values, so it is taken for a title or a note";

/// A 0 that only fills a cell which has nothing to say about this card.
fn is_filler(kind: &CardKind, column: &Column, text: &str) -> bool {
    let is_zero = ValueKind::Number(0, 0).canonical(text).is_ok();
    let may_be_zero = match column.kind {
        ValueKind::Prose | ValueKind::Text | ValueKind::Card => false,
        ValueKind::Word => column.name != "type" || kind.needs.contains(&column.name),
        _ => true,
    };
    is_zero && !(kind.has(column.name) && may_be_zero)
}

fn why_unfinished(schema: &Schema, kind: Option<&CardKind>, values: &Values) -> Option<String> {
    let cell = |name: &str| values.iter().find(|(column, _)| column.name == name).map(|(_, cell)| cell.text.as_str());
    let Some(kind) = kind else {
        let Some(stated) = cell("kind") else { return Some("it has no kind".into()) };
        // A slip in a kind, or a failed formula, would otherwise cost the card.
        let is_slip = nearest(stated, schema.kinds.iter().map(|kind| kind.name)).is_some() || stated.starts_with('#');
        return (!is_slip).then(|| format!("`{}` is no kind of card", stated.chars().take(40).collect::<String>()));
    };
    let can_wait = |column: &Column| !matches!(column.kind, ValueKind::Word) || kind.needs.contains(&column.name);
    let is_a_note = |column: &Column| {
        column.name == "text" && values.iter().any(|(other, _)| other.is_prose() && other.name != "text")
    };
    let open =
        values.iter().filter(|(column, cell)| can_wait(column) && !is_a_note(column) && is_placeholder(&cell.text));
    let open: Vec<&str> =
        open.map(|(column, _)| column.name).chain(schema.missing(kind, |name| cell(name).is_some())).collect();
    (!open.is_empty()).then(|| format!("it has no {} yet", and_list(&open)))
}

fn read_cells(name: &str, values: Values, problems: &mut Problems) -> BTreeMap<String, Located> {
    let mut cells = BTreeMap::new();
    for (column, value) in values {
        let read = is_computed(&value, problems).then(|| column.kind.read(name, &value, problems)).flatten();
        // A stand-in for a refused value keeps later checks from reporting the same cell as missing.
        let value = read.unwrap_or_else(|| match column.kind {
            ValueKind::Number(low, _) => Located::new(low.to_string(), value.origin),
            _ => Located::new("", value.origin),
        });
        if !(matches!(column.kind, ValueKind::Flag) && value.text == "false") {
            cells.insert(column.name.into(), value);
        }
    }
    cells
}
