//! Reads the files of a folder as one set.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use super::card::Card;
use super::deck::Deck;
use super::deck_files::{can_name_a_deck, is_decklist, split_name, warn_of_strays};
use super::decklist::{Pool, read_list};
use super::folder::Folder;
use super::limits;
use super::names::{and_list, key, tidy};
use super::problem::Problems;
use super::rules_file::RulesFile;
use super::schema::Schema;
use super::set::Set;
use super::sheet::{Draft, Layout, SheetDeck};
use super::unfinished::without_unfinished;
use crate::platform::name_of_stem;

const SHEET_EXTENSIONS: [&str; 5] = ["csv", "tsv", "xlsx", "ods", "xlsm"];

/// The set, as far as it could be read. It is sound only if no error was added to `problems`.
pub(crate) fn load_set(folder: &Folder, schemas: &[&'static Schema], problems: &mut Problems) -> Option<Set> {
    let mut names = folder
        .names()
        .map_err(|error| problems.error(&folder.origin(""), format!("cannot read the folder: {error}")))
        .ok()?;
    let Some(rules_name) = names.iter().find(|name| name.eq_ignore_ascii_case("rules.toml")) else {
        let help = "a set is a folder with rules.toml, a card sheet and decklists; the command `init` makes one";
        problems.error(&folder.origin(""), "there is no rules.toml here").advise(help);
        return None;
    };
    let rules = RulesFile::read(&folder.read(rules_name, problems)?, &folder.origin(rules_name), schemas, problems)?;
    let is_wanted = |name: &String| !rules.ignored_files.iter().any(|ignored| key(ignored) == key(name));
    names.retain(is_wanted);
    let (schema, sheet) = (rules.schema, rules.sheet.clone().or_else(|| find_sheet(folder, &names, problems))?);
    let (lists, others): (Vec<String>, Vec<String>) =
        names.into_iter().filter(|name| *name != sheet).partition(|name| is_decklist(name));

    let bytes = folder.read(&sheet, problems)?;
    let layout = Layout::read(&bytes, &folder.origin(&sheet), schema, &rules.reading, !lists.is_empty(), problems)?;
    layout.check(schema, problems)?;
    let (mut drafts, sheet_decks) = layout.cards(schema, problems);
    if drafts.is_empty() {
        problems.error(&folder.origin(&sheet), "the sheet has headings but no cards");
        return None;
    }
    let all_cards = finish_cards(&mut drafts, &rules);
    let pool = Pool::new(&all_cards);
    let mut decks = read_lists(folder, lists, &pool, &rules, problems);
    for deck in sheet_decks.0.into_values() {
        add_sheet_deck(deck, &pool, &mut decks, problems);
    }
    decks.sort_by_cached_key(|deck| key(&deck.name));
    check_deck_names(&decks, problems);
    let strays =
        others.into_iter().chain(folder.names_one_level_down()).filter(|name| *name != sheet).filter(is_wanted);
    warn_of_strays(folder, strays, &pool, problems);

    let cards = without_unfinished(&all_cards, drafts, &decks, schema, problems);
    let RulesFile { options, words, keywords, skips_unread, .. } = rules;
    let keywords = keywords.into_iter().map(|(keyword, meaning)| (keyword, words.translate(&meaning, ""))).collect();
    let (layout, is_from_an_earlier_release) = (Arc::new(layout), false);
    let mut set =
        Set { schema, options, cards, decks, skips_unread, is_from_an_earlier_release, words, keywords, layout };
    set.link(|_| true);
    Some(set)
}

fn find_sheet(folder: &Folder, names: &[String], problems: &mut Problems) -> Option<String> {
    let mut sheets: Vec<&String> =
        names.iter().filter(|name| SHEET_EXTENSIONS.contains(&split_name(name).1.as_str())).collect();
    // A workbook with macros is often what the sheet beside it was exported from.
    let preferences: [fn(&str) -> bool; 2] =
        [|name| key(split_name(name).0) == "cards", |name| split_name(name).1 != "xlsm"];
    for is_preferred in preferences {
        if sheets.iter().any(|name| is_preferred(name)) {
            sheets.retain(|name| is_preferred(name));
        }
    }
    let message = match sheets[..] {
        [only] => return Some(only.clone()),
        [] => "there is no cards.csv, cards.tsv, cards.xlsx, cards.xlsm or cards.ods here".to_owned(),
        _ => format!("more than one file could hold the cards: {}", and_list(&sheets)),
    };
    problems.error(&folder.origin(""), message).advise("name the sheet in rules.toml, as `sheet = \"my cards.xlsx\"`");
    None
}

/// Takes each card out of its draft, with what the rest of the set says about it.
fn finish_cards(drafts: &mut BTreeMap<String, Draft>, rules: &RulesFile) -> Vec<Arc<Card>> {
    let whole: HashSet<String> =
        drafts.iter().filter(|(_, draft)| draft.unfinished.is_none()).map(|(name, _)| name.clone()).collect();
    let unread: HashSet<String> = rules.unread_cards.iter().map(|name| key(name)).collect();
    let finish = |(name, draft): (&String, &mut Draft)| {
        let mut card = std::mem::take(&mut draft.card);
        rules.words.translate_card(&mut card, rules.schema);
        let words: Vec<&str> = card.name.split([' ', ',']).filter(|word| !word.is_empty()).collect();
        let parts = (1..words.len()).flat_map(|cut| [words[..cut].join(" "), words[cut..].join(" ")]);
        let namesakes = parts.filter(|part| whole.contains(&key(part))).collect();
        Arc::new(Card { namesakes, is_unread: unread.contains(name), ..card })
    };
    drafts.iter_mut().map(finish).collect()
}

/// Where a deck has several files, the one in plain text is read.
fn read_lists(
    folder: &Folder,
    mut names: Vec<String>,
    pool: &Pool,
    rules: &RulesFile,
    problems: &mut Problems,
) -> Vec<Deck> {
    names.sort_by_key(|name| split_name(name).1 != "txt");
    let (mut decks, mut in_plain_text) = (Vec::new(), BTreeMap::new());
    for name in &names {
        let ((stem, extension), origin) = (split_name(name), folder.origin(name));
        if extension == "txt" {
            in_plain_text.insert(key(stem), name);
        } else if let Some(plain) = in_plain_text.get(&key(stem)) {
            problems.warn(&origin, format!("this is not read, since {plain} is the deck of that name"));
            continue;
        }
        let Some(bytes) = folder.read(name, problems) else { continue };
        // Spreadsheets export in a code page long after editors have stopped saving in one.
        let encoding = rules.reading.encoding.filter(|_| str::from_utf8(&bytes).is_err());
        let least = rules.schema.least_deck(&rules.options);
        let slots = read_list(&bytes, encoding, &origin, pool, Some(least), problems);
        decks.extend(slots.map(|slots| Deck::new(&tidy(&name_of_stem(stem)), slots, origin)));
    }
    decks
}

fn add_sheet_deck(
    SheetDeck { name, origin, is_certain, entries }: SheetDeck,
    pool: &Pool,
    decks: &mut Vec<Deck>,
    problems: &mut Problems,
) {
    if let Some(list) = decks.iter().find(|deck| key(&deck.name) == key(&name)).filter(|_| !is_certain) {
        problems.warn(&origin, format!("the deck `{name}` is read from {}, and not from the sheet", list.origin.file));
    } else if entries.iter().map(|(_, copies)| copies).sum::<usize>() > limits::DECK_CARDS {
        problems.error(&origin, format!("a deck is limited to {} cards", limits::DECK_CARDS));
    } else {
        let copies =
            entries.iter().filter_map(|(card, copies)| Some(std::iter::repeat_n(pool.find(card)?.clone(), *copies)));
        decks.push(Deck::new(&name, copies.flatten().collect(), origin));
    }
}

fn check_deck_names(decks: &[Deck], problems: &mut Problems) {
    for (index, deck) in decks.iter().enumerate() {
        if !can_name_a_deck(&deck.name) {
            let help =
                "deck names go into file names, lists and game ids: keep them short, and leave out / \\ : and commas";
            problems.error(&deck.origin, format!("`{}` cannot be the name of a deck", deck.name)).advise(help);
        } else if index > 0 && key(&decks[index - 1].name) == key(&deck.name) {
            let other = Path::new(&*decks[index - 1].origin.file).display();
            problems.error(&deck.origin, format!("{other} already defines a deck `{}`", deck.name));
        }
    }
}
