//! Writes a set in the designer's own layout, and drafts the `rules.toml` that explains one.

use super::card::Card;
use super::csv_text::{csv_bytes, spreadsheet_text};
use super::deck::Deck;
use super::export::{add_decklists, option_lines, table_lines, toml_list};
use super::folder::Files;
use super::grid::Row;
use super::names::{heading_key, key, tidy};
use super::problem::{Origin, Problems};
use super::schema::Schema;
use super::set::Set;
use super::sheet::{Layout, Role, SheetSettings, Tab};

/// A sheet as one table, with rows of equal length.
struct Page {
    /// Titles above the headings.
    titles: Vec<Vec<String>>,
    headings: Vec<String>,
    roles: Vec<Role>,
    rows: Vec<Vec<String>>,
}

impl Page {
    fn of_one_tab(tab: &Tab) -> Self {
        let width = tab.grid.rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        let padded = |row: &Row| (0..width).map(|column| row.cells.get(column).cloned().unwrap_or_default()).collect();
        Self {
            titles: tab.grid.rows[..tab.heading_row].iter().map(padded).collect(),
            headings: padded(tab.headings()),
            roles: (0..width).map(|column| tab.roles.get(column).cloned().unwrap_or(Role::Unknown)).collect(),
            rows: tab.body().iter().map(padded).collect(),
        }
    }

    /// The tabs one under another. They need not agree on headings, so columns that we read get ours.
    fn of_tabs(tabs: &[Tab], schema: &Schema) -> Self {
        let mut page = Self { titles: Vec::new(), headings: Vec::new(), roles: Vec::new(), rows: Vec::new() };
        let [name, kind] = ["name", "kind"].map(|ours| page.column(ours, Role::of(schema, ours)));
        for tab in tabs {
            let heading =
                |column: usize| tab.roles[column].label().unwrap_or_else(|| tidy(tab.headings().cell(column)));
            let headed = (0..tab.roles.len()).filter(|&column| !heading(column).is_empty());
            let places: Vec<_> =
                headed.map(|column| (column, page.column(&heading(column), tab.roles[column].clone()))).collect();
            for row in tab.body() {
                let mut cells = vec![String::new(); page.headings.len()];
                places.iter().for_each(|&(from, to)| cells[to] = row.cell(from).into());
                if cells[kind].is_empty() && !cells[name].is_empty() {
                    cells[kind] = tab.kind.map_or("", |kind| kind.name).into();
                }
                page.rows.push(cells);
            }
        }
        page
    }

    /// The place of the column with this heading, which is added if there is none.
    fn column(&mut self, heading: &str, role: Role) -> usize {
        self.headings
            .iter()
            .position(|known| heading_key(known) == heading_key(heading))
            .unwrap_or_else(|| self.add(heading, role))
    }

    fn add(&mut self, heading: &str, role: Role) -> usize {
        self.headings.push(heading.into());
        self.roles.push(role);
        self.rows.iter_mut().for_each(|row| row.resize(self.headings.len(), String::new()));
        self.headings.len() - 1
    }

    /// Rewrites the cells that differ between the two sets, and adds the cards that are new.
    fn edit(&mut self, original: &Set, set: &Set) {
        for column in set.schema.columns {
            if !self.roles.iter().any(|role| role.fills(column.name))
                && set.cards.iter().any(|card| !card.text(column.name).is_empty())
            {
                self.add(column.name, Role::Value(column));
            }
        }
        let Some(names) = self.roles.iter().position(|role| matches!(role, Role::Name)) else { return };
        for row in &mut self.rows {
            let Some((old, card)) = original.card(&row[names]).zip(set.card(&row[names])) else { continue };
            for (cell, role) in row.iter_mut().zip(&self.roles) {
                let after = content(role, card, set);
                if content(role, old, original) != after {
                    *cell = after;
                }
            }
        }
        for card in set.cards.iter().filter(|card| original.card(&card.name).is_none()) {
            self.rows.push(self.roles.iter().map(|role| content(role, card, set)).collect());
        }
    }

    fn translations(&self, schema: &Schema) -> Vec<(String, String)> {
        let translation = |(heading, role): (&String, &Role)| role.translation(schema, heading);
        self.headings.iter().zip(&self.roles).filter_map(translation).collect()
    }

    fn into_csv(mut self) -> Vec<u8> {
        // Only a formula in a column that we do not read can be one that the designer meant.
        for (index, _) in self.roles.iter().enumerate().filter(|(_, role)| role.label().is_some()) {
            let rows = self.titles.iter_mut().chain([&mut self.headings]).chain(&mut self.rows);
            rows.filter_map(|row| row.get_mut(index)).for_each(|cell| *cell = spreadsheet_text(cell));
        }
        csv_bytes(self.titles.into_iter().chain([self.headings]).chain(self.rows))
    }
}

/// What a card's cell holds in a column with this role.
fn content(role: &Role, card: &Card, set: &Set) -> String {
    match role {
        Role::Name => card.name.clone(),
        Role::Value(column) => card.text(column.name).into(),
        Role::TypeLine => format!("{} - {}", card.kind(), card.text("type")).trim_end_matches([' ', '-']).into(),
        Role::Pair(both) if both.iter().all(|column| card.text(column.name).is_empty()) => String::new(),
        Role::Pair([first, second]) => format!("{}/{}", card.text(first.name), card.text(second.name)),
        Role::Deck(deck) => set.deck(deck).map_or(0, |deck| deck.copies(&card.name)).to_string(),
        _ => String::new(),
    }
}

/// The set in the designer's layout: only the cells that differ from `original`, as it was loaded, are rewritten.
pub(crate) fn designer_files(original: &Set, set: &Set) -> Files {
    let Layout { tabs, mapping } = &*set.layout;
    let mut page = match &tabs[..] {
        [only] if only.has("kind") => Page::of_one_tab(only),
        _ => Page::of_tabs(tabs, set.schema),
    };
    page.edit(original, set);
    let is_in_sheet = |deck: &Deck| {
        let has_a_column =
            page.roles.iter().any(|role| matches!(role, Role::Deck(name) if key(name) == key(&deck.name)));
        let names = |deck: &Deck| deck.slots.iter().map(|card| card.name.clone()).collect::<Vec<_>>();
        has_a_column || (deck.origin.cell.is_some() && original.deck(&deck.name).map(names) == Some(names(deck)))
    };
    let mut files = Files::new();
    add_decklists(&mut files, set.decks.iter().filter(|deck| !is_in_sheet(deck)));
    let rules = option_lines(set, false)
        + &mapping_lines(&mapping.ignored, &page.translations(set.schema))
        + &table_lines("[words]", &set.words.0)
        + &table_lines("[keywords]", &set.keywords);
    files.extend([("rules.toml".into(), rules.into_bytes()), ("cards.csv".into(), page.into_csv())]);
    files
}

fn mapping_lines(ignored: &[String], columns: &[(String, String)]) -> String {
    let list = toml_list(ignored.iter().map(String::as_str));
    let ignored = if ignored.is_empty() {
        String::new()
    } else {
        format!("\n# Kept in the sheet, and not read.\nignore_columns = {list}\n")
    };
    ignored + &table_lines("# Your headings, and what each one means.\n[columns]", columns)
}

/// A `rules.toml` for a designer's sheet, with our best guess at what each heading means. `options` go at its top.
pub(crate) fn draft_rules(schema: &Schema, name: &str, bytes: &[u8], problems: &mut Problems) -> Option<String> {
    let mut found = Problems::default();
    let Some(layout) = Layout::read(bytes, &Origin::file(name), schema, &SheetSettings::default(), false, &mut found)
    else {
        problems.append(found);
        return None;
    };
    let mut meanings: Vec<(String, Option<String>)> = Vec::new();
    for tab in &layout.tabs {
        for (heading, role) in
            tab.headings().cells.iter().zip(&tab.roles).filter(|(heading, _)| !heading.trim().is_empty())
        {
            let guess = || {
                let synonym = schema
                    .synonym(heading)
                    .map(|column| column.name)
                    .filter(|ours| !matches!(*ours, "kind" | "text") && !tab.has(ours));
                synonym.or_else(|| tab.misspelt(schema, heading)).map(String::from)
            };
            if !matches!(role, Role::Ignored) {
                meanings.push((tidy(heading), role.label().or_else(guess)));
            }
        }
    }
    let (mut ignored, mut columns) = (Vec::new(), Vec::new());
    for (index, (heading, meaning)) in meanings.iter().enumerate() {
        let namesakes =
            || meanings.iter().enumerate().filter(|(_, (other, _))| heading_key(other) == heading_key(heading));
        // A heading that means different things in different tabs is left to each tab.
        let is_settled = namesakes().all(|(other, (_, other_meaning))| other >= index && other_meaning == meaning);
        match meaning {
            None if is_settled => ignored.push(heading.clone()),
            Some(ours) if is_settled => columns.extend(Role::labelled(schema, ours).translation(schema, heading)),
            _ => {}
        }
    }
    let sheet = toml::Value::from(name);
    Some(format!("game = \"{}\"\nsheet = {sheet}\n{}", schema.game, mapping_lines(&ignored, &columns)))
}
