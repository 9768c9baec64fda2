//! Which files of a set's folder are decks, and which only look like one.

use std::collections::HashSet;
use std::io::{Cursor, Read};

use super::decklist::Pool;
use super::folder::Folder;
use super::names::{key, tidy};
use super::problem::Problems;
use super::sheet_file::is_archive;
use super::{limits, text};
use crate::platform::stem_for;

pub(crate) const DECK_EXTENSIONS: [&str; 6] = ["txt", "dek", "cod", "dck", "dec", "mwdeck"];
/// These hold decks in forms that are not read, and may not name a card at all.
const OTHER_DECK_EXTENSIONS: [&str; 5] = ["ydk", "o8d", "deck", "cor", "jdck"];
/// No deck is kept in one of these, and a set may hold thousands.
const NEVER_DECKS: [&str; 12] = ["toml", "png", "jpg", "jpeg", "gif", "webp", "psd", "svg", "ttf", "otf", "wav", "mp3"];
/// Text files with these names are not decks.
const PROSE: [&str; 6] = ["readme", "license", "licence", "notes", "changelog", "credits"];

/// The stem, and the extension in lower case.
pub(super) fn split_name(name: &str) -> (&str, String) {
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    (stem, extension.to_lowercase())
}

pub(super) fn is_prose(stem: &str) -> bool {
    PROSE.contains(&key(stem).as_str())
}

/// Deck names go into file names, lists and game ids.
pub(crate) fn can_name_a_deck(name: &str) -> bool {
    let is_reserved = |letter: char| matches!(letter, '/' | '\\' | ':' | ',') || letter.is_control();
    !(name.contains(is_reserved)
        || name.starts_with('.')
        || stem_for(name).len() > 240
        || name.len() > 200
        || is_prose(name))
}

pub(crate) fn decklist_file(deck: &str) -> String {
    format!("{}.txt", stem_for(deck))
}

pub(super) fn is_decklist(name: &str) -> bool {
    let (stem, extension) = split_name(name);
    DECK_EXTENSIONS.contains(&extension.as_str()) && !is_prose(stem)
}

/// Warns of each of these files that looks like a deck, since none of them is read.
pub(super) fn warn_of_strays(
    folder: &Folder,
    names: impl Iterator<Item = String>,
    pool: &Pool,
    problems: &mut Problems,
) {
    for name in names {
        let extension = split_name(&name).1;
        let is_stray = OTHER_DECK_EXTENSIONS.contains(&extension.as_str())
            || (!NEVER_DECKS.contains(&extension.as_str()) && lists_cards(&folder.glance_at(&name), pool));
        if is_stray {
            let help = "to play it, save it beside rules.toml as NAME.txt, with lines such as `4 Brine Eel`; \
                        to silence this, list it in `ignore_files` in rules.toml";
            problems.warn(&folder.origin(&name), "this looks like a deck, but is not read").advise(help);
        }
    }
}

/// Whether several of its lines, cells or quoted strings are each a card, as prose about cards seldom has.
fn lists_cards(bytes: &[u8], pool: &Pool) -> bool {
    let parts = if is_archive(bytes) { unpacked_parts(bytes) } else { vec![bytes.to_vec()] };
    let texts = parts.iter().filter_map(|part| text::decode(part, None, &Default::default(), &mut Problems::default()));
    let mut cards = HashSet::new();
    for text in texts {
        let pieces = text.split(['\n', '"', '<', '>', '\\', '{', '}', '|']).chain(text.split(['\n', ',', ';', '\t']));
        let short = pieces.filter(|piece| (1..2 * limits::NAME_CHARACTERS).contains(&piece.len()));
        cards.extend(short.filter_map(|piece| pool.card_on_line(&tidy(piece)).map(|card| card.name.clone())));
    }
    cards.len() > 1
}

/// The parts of a document or workbook that hold its words.
fn unpacked_parts(bytes: &[u8]) -> Vec<Vec<u8>> {
    let Ok(mut archive) = zip::ZipArchive::new(Cursor::new(bytes)) else { return Vec::new() };
    let unpack = |name: &str| {
        let mut part = Vec::new();
        archive.by_name(name).ok()?.take(limits::GLANCE_BYTES).read_to_end(&mut part).ok()?;
        Some(part)
    };
    ["word/document.xml", "xl/sharedStrings.xml", "xl/worksheets/sheet1.xml", "content.xml"]
        .into_iter()
        .filter_map(unpack)
        .collect()
}
