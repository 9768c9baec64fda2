//! Finds the cards, and any decks, in a sheet.

mod decks;
mod headings;
mod roles;
mod rows;
mod tabs;

use std::collections::BTreeMap;

use encoding_rs::Encoding;

pub(crate) use self::decks::SheetDeck;
use self::decks::SheetDecks;
pub(crate) use self::headings::Tab;
use self::roles::Mapping;
pub(crate) use self::roles::{Role, split_type_line};
pub(crate) use self::rows::Draft;
use self::rows::{Content, NOTE};
use super::grid::Row;
use super::names::{heading_key, key, tidy};
use super::problem::{Origin, Problems};
use super::schema::Schema;
use super::sheet_file::read_grids;

/// How `rules.toml` says that the sheet is to be read.
#[derive(Clone, Debug, Default)]
pub(super) struct SheetSettings {
    pub tab: Option<String>,
    pub encoding: Option<&'static Encoding>,
    pub mapping: Mapping,
}

/// The designer's own sheet, kept so that it can be written back with edits.
#[derive(Debug, Default)]
pub(super) struct Layout {
    pub tabs: Vec<Tab>,
    pub mapping: Mapping,
}

impl Layout {
    /// Finds the tabs that hold the cards, and what their columns mean.
    pub fn read(
        bytes: &[u8],
        origin: &Origin,
        schema: &Schema,
        settings: &SheetSettings,
        has_decklists: bool,
        problems: &mut Problems,
    ) -> Option<Self> {
        let mut mapping = settings.mapping.clone();
        let likeness = |heading: &str| settings.mapping.likeness(schema, heading);
        let grids = read_grids(bytes, origin, settings.tab.as_deref(), settings.encoding, &likeness, problems)?;
        let heading_rows: Vec<&Row> =
            grids.iter().filter_map(|grid| grid.rows.get(grid.heading_row(&likeness).0)).collect();
        mapping.face(schema, |heading| heading_rows.iter().any(|row| has_heading(row, heading)));
        let tabs = grids.into_iter().filter_map(|grid| Tab::new(grid, schema, &mapping, has_decklists)).collect();
        Some(Self { tabs: tabs::choose(tabs, schema, &mapping, origin, problems)?, mapping })
    }

    /// `None` if the headings are too wrong to read the rows by.
    pub fn check(&self, schema: &Schema, problems: &mut Problems) -> Option<()> {
        let before = problems.errors();
        self.tabs.iter().for_each(|tab| tab.check(schema, problems));
        for (theirs, _) in &self.mapping.columns {
            if !self.tabs.iter().any(|tab| has_heading(tab.headings(), &theirs.text)) {
                let known = self.tabs.iter().flat_map(|tab| &tab.headings().cells).map(|cell| cell.trim());
                problems.unknown(&theirs.origin, "heading", &theirs.text, known);
            }
        }
        (problems.errors() == before).then_some(())
    }

    /// What one of the designer's headings means.
    pub fn role_of(&self, heading: &str) -> Option<&Role> {
        let mut columns = self.tabs.iter().flat_map(|tab| tab.headings().cells.iter().zip(&tab.roles));
        columns
            .find(|(known, role)| heading_key(known) == heading_key(heading) && role.label().is_some())
            .map(|(_, role)| role)
    }

    /// The cards by the keys of their names, and the decks that columns define.
    pub fn cards(&self, schema: &Schema, problems: &mut Problems) -> (BTreeMap<String, Draft>, SheetDecks) {
        let (mut drafts, mut decks, mut lone_names) = (BTreeMap::new(), SheetDecks::default(), Vec::new());
        for tab in &self.tabs {
            decks.add_columns(tab);
            for row in tab.body() {
                match tab.content(schema, row) {
                    Content::Blank => {}
                    Content::Other(reason) => skip(tab, row, reason, problems),
                    Content::Name(name) => lone_names.push((tab, row, name)),
                    Content::Card(draft) => add_card(*draft, tab, row, &mut drafts, &mut decks, problems),
                }
            }
        }
        for (tab, row, name) in lone_names {
            let is_in_a_deck = drafts.contains_key(&key(&name.text)) && decks.add_row(tab, row, &name.text, problems);
            if !is_in_a_deck {
                skip(tab, row, NOTE, problems);
            }
        }
        decks.resolve_names(problems);
        (drafts, decks)
    }
}

fn has_heading(row: &Row, heading: &str) -> bool {
    row.cells.iter().any(|cell| heading_key(cell) == heading_key(heading))
}

fn skip(tab: &Tab, row: &Row, reason: &str, problems: &mut Problems) {
    let name = tab.roles.iter().position(|role| matches!(role, Role::Name)).map(|column| row.cell(column));
    let first = name.into_iter().chain(row.cells.iter().map(String::as_str)).map(tidy).find(|cell| !cell.is_empty());
    let message = format!("skipping `{}`: {reason}", first.unwrap_or_default());
    problems.warn(&Origin::line(&tab.grid.file, row.line, ""), message);
}

/// Of two rows with one name, a whole card outranks an unfinished one. Two whole ones must be a card of two decks.
fn add_card(
    draft: Draft,
    tab: &Tab,
    row: &Row,
    drafts: &mut BTreeMap<String, Draft>,
    decks: &mut SheetDecks,
    problems: &mut Problems,
) {
    let Draft { card, unfinished, .. } = &draft;
    if card.name.is_empty() {
        // Sums under the table have no name either, but nor do they have a kind.
        let is_in_a_deck = !card.kind().is_empty() && decks.add_row(tab, row, "", problems);
        return match unfinished {
            Some(reason) if !is_in_a_deck => skip(tab, row, reason, problems),
            _ => problems.append(draft.problems),
        };
    }
    let is_a_note = unfinished.is_some() && card.kind().is_empty();
    let mut of_counts = Problems::default();
    let is_in_a_deck = decks.add_row(tab, row, &card.name, &mut of_counts);
    if !is_a_note {
        problems.append(of_counts);
    }
    let Some(first) = drafts.get_mut(&key(&card.name)) else {
        drafts.insert(key(&card.name), draft);
        return;
    };
    let agrees = |a: &Draft, b: &Draft| a.card.cells.iter().all(|(column, cell)| b.card.text(column) == cell.text);
    let names_decks = tab.roles.iter().any(|role| matches!(role, Role::DeckNames));
    if names_decks && agrees(&draft, first) {
    } else if names_decks && agrees(first, &draft) {
        *first = draft;
    } else if unfinished.is_some() && !is_in_a_deck {
        skip(tab, row, "another row is the card of that name", problems);
    } else if first.unfinished.is_some() {
        let message = format!("skipping `{}`: another row is the card of that name", first.card.name);
        problems.warn(&Origin::line(&tab.grid.file, first.card.origin.line, ""), message);
        *first = draft;
    } else {
        let help = if names_decks {
            "the rows of one card must agree"
        } else {
            "give each card one row; copies belong in a deck"
        };
        let message = format!("`{}` is already a card, on line {}", card.name, first.card.origin.line);
        problems.error(&card.origin, message).advise(help);
    }
}
