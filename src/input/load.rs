//! Reads the files of a folder as one set.

use std::path::Path;
use std::sync::Arc;

use super::names::{and_list, heading_key, key, tidy};
use super::sheet::{Mapping, Role, read_sheet};
use super::{Deck, Entry, Folder, Located, Options, Problems, Schema, Set, decklist, grid, read_toml};

const SHEET_EXTENSIONS: [&str; 4] = ["csv", "tsv", "xlsx", "ods"];
/// Text files with these names are not decks.
const PROSE: [&str; 6] = ["readme", "license", "licence", "notes", "changelog", "credits"];

/// The set, as far as it could be read. It is sound only if no error was added to `problems`.
pub(crate) fn load_set(folder: &Folder, schemas: &[&'static Schema], problems: &mut Problems) -> Option<Set> {
    let names = folder
        .names()
        .map_err(|error| problems.error(&folder.origin(""), format!("cannot read the folder: {error}")))
        .ok()?;
    let Some(rules_name) = names.iter().find(|name| name.eq_ignore_ascii_case("rules.toml")) else {
        let help = "a set is a folder with rules.toml, a card sheet and decklists; `tiltlab init` makes one";
        problems.error(&folder.origin(""), "there is no rules.toml here").advise(help);
        return None;
    };
    let origin = folder.origin(rules_name);
    let entries = read_toml(&folder.read(rules_name, problems)?, &origin, problems)?;
    let games = schemas.iter().map(|schema| schema.game);
    let Some(game) = entries.iter().find(|entry| entry.path.len() == 1 && key(&entry.path[0]) == "game") else {
        let lines: Vec<String> = games.map(|game| format!("`game = \"{game}\"`")).collect();
        problems.error(&origin, "the game is not named").help(format!("begin the file with {}", lines.join(" or ")));
        return None;
    };
    let game = game.single(problems)?;
    let Some(&schema) = schemas.iter().find(|schema| schema.game == key(&game.text)) else {
        problems.unknown(&game.origin, "game", &game.text, games);
        return None;
    };
    let Rules { options, sheet, tab, mapping } = Rules::read(&entries, schema, problems);

    let sheet = sheet.or_else(|| find_sheet(folder, &names, problems))?;
    let is_heading = |heading: &str| mapping.role(schema, heading).label().is_some();
    let bytes = folder.read(&sheet, problems)?;
    let grid = grid::read_grid(&bytes, &folder.origin(&sheet), tab.as_deref(), &is_heading, problems)?;
    let (cards, mut decks, layout) = read_sheet(grid, schema, mapping, problems)?;

    let index = decklist::index(&cards);
    for name in names.iter().filter(|name| **name != sheet) {
        let (stem, extension) = split(name);
        if extension == "txt" && !PROSE.contains(&key(stem).as_str()) {
            let origin = folder.origin(name);
            let slots = folder
                .read(name, problems)
                .and_then(|bytes| decklist::read_indexed(&bytes, &origin, &cards, &index, problems));
            decks.extend(slots.map(|slots| Deck::new(&tidy(stem), slots, origin)));
        }
    }
    decks.sort_by_cached_key(|deck| key(&deck.name));
    check_deck_names(&decks, problems);
    Some(Set { schema, options, cards, decks, layout: Arc::new(layout) })
}

fn split(name: &str) -> (&str, String) {
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    (stem, extension.to_lowercase())
}

fn find_sheet(folder: &Folder, names: &[String], problems: &mut Problems) -> Option<String> {
    let mut sheets: Vec<&String> =
        names.iter().filter(|name| SHEET_EXTENSIONS.contains(&split(name).1.as_str())).collect();
    if sheets.iter().any(|name| key(split(name).0) == "cards") {
        sheets.retain(|name| key(split(name).0) == "cards");
    }
    let message = match sheets[..] {
        [only] => return Some(only.clone()),
        [] => "there is no cards.csv, cards.tsv, cards.xlsx or cards.ods here".to_owned(),
        _ => format!("more than one file could hold the cards: {}", and_list(&sheets)),
    };
    problems.error(&folder.origin(""), message).advise("name the sheet in rules.toml, as `sheet = \"my cards.xlsx\"`");
    None
}

fn check_deck_names(decks: &[Deck], problems: &mut Problems) {
    for (index, deck) in decks.iter().enumerate() {
        let reserved = |c: char| matches!(c, '/' | '\\' | ':' | ',') || c.is_control();
        if deck.name.contains(reserved)
            || deck.name.starts_with('.')
            || deck.name.len() > 200
            || PROSE.contains(&key(&deck.name).as_str())
        {
            let help =
                "deck names go into file names, lists and game ids: keep them short, and leave out / \\ : and commas";
            problems.error(&deck.origin, format!("`{}` cannot be the name of a deck", deck.name)).advise(help);
        } else if index > 0 && key(&decks[index - 1].name) == key(&deck.name) {
            let other = Path::new(&*decks[index - 1].origin.file).display();
            problems.error(&deck.origin, format!("{other} already defines a deck `{}`", deck.name));
        }
    }
}

/// What `rules.toml` says, apart from the game.
struct Rules {
    options: Options,
    sheet: Option<String>,
    tab: Option<String>,
    mapping: Mapping,
}

impl Rules {
    fn read(entries: &[Entry], schema: &Schema, problems: &mut Problems) -> Self {
        let mut rules = Self { options: schema.defaults(), sheet: None, tab: None, mapping: Mapping::default() };
        for entry in entries {
            match (heading_key(&entry.path[0]).as_str(), &entry.path[1..]) {
                ("game", []) => {}
                ("sheet", []) => rules.sheet = entry.single(problems).map(|value| value.text.clone()),
                ("tab", []) => rules.tab = entry.single(problems).map(|value| value.text.clone()),
                ("ignorecolumns", []) => {
                    rules.mapping.ignored.extend(entry.values.iter().map(|value| value.text.clone()))
                }
                ("columns", [heading]) => rules.map_column(heading, entry, schema, problems),
                (_, []) => rules.set_option(entry, schema, problems),
                _ => {
                    let message = format!("`{}` does not belong under [{}]", entry.path[1..].join("."), entry.path[0]);
                    problems
                        .error(&entry.key_origin, message)
                        .advise("options go at the top of the file, above any [heading]");
                }
            }
        }
        rules
    }

    fn map_column(&mut self, heading: &str, entry: &Entry, schema: &Schema, problems: &mut Problems) {
        let Some(ours) = entry.single(problems) else { return };
        let is_ours = |heading: &str| Role::of(schema, heading).label().is_some();
        if is_ours(&ours.text) {
            self.mapping.columns.push((Located::new(heading, entry.key_origin.clone()), ours.text.clone()));
        } else if is_ours(heading) {
            // Written the other way round, which can mean only one thing.
            self.mapping.columns.push((ours.clone(), heading.into()));
        } else if schema.option(heading).is_some() || ["sheet", "tab", "ignore_columns"].contains(&heading) {
            problems
                .error(&entry.key_origin, format!("`{heading}` is an option, not a column"))
                .advise("move it above [columns]");
        } else {
            let known = schema.columns.iter().map(|column| column.name).chain(["name", "qty"]);
            problems.unknown(&ours.origin, "column", &ours.text, known);
        }
    }

    fn set_option(&mut self, entry: &Entry, schema: &Schema, problems: &mut Problems) {
        let Some(option) = schema.option(&entry.path[0]) else {
            let known = schema.options.iter().map(|option| option.name).chain(["sheet", "tab", "ignore_columns"]);
            return problems.unknown(&entry.key_origin, "option", &entry.path[0], known);
        };
        if self.options.origin(option.name).line > 0 {
            problems.error(&entry.key_origin, format!("`{}` is set twice", option.name));
        }
        if let Some(value) = entry.single(problems).and_then(|value| option.kind.read(option.name, value, problems)) {
            self.options.0.insert(option.name.into(), value);
        }
    }
}
