//! Decklists: which cards are in the deck, and which are beside it.

mod entry;
mod line;
mod pool;
#[cfg(test)]
mod tests;
mod text_deck;
mod xml_deck;

use std::sync::Arc;

use encoding_rs::Encoding;

use self::entry::Entry;
pub(crate) use self::line::is_sideboard;
pub(crate) use self::pool::Pool;
use super::card::Card;
use super::names::and_list;
use super::problem::{Origin, Problems};
use super::{limits, text};

/// The most cards that a sideboard has.
const SIDEBOARD: usize = 15;

fn size(entries: &[Entry]) -> usize {
    let copies = |entry: &Entry| if let Entry::Cards { copies, .. } = entry { *copies } else { 0 };
    entries.iter().map(copies).fold(0, usize::saturating_add)
}

/// A list of cards that is no deck, so that it has no sideboard but one that it names.
pub(crate) fn read_decklist(
    bytes: &[u8],
    origin: &Origin,
    cards: &[Arc<Card>],
    problems: &mut Problems,
) -> Option<Vec<Arc<Card>>> {
    read_list(bytes, None, origin, &Pool::new(cards), None, problems)
}

/// One card for each copy. `None` if any line was refused. `least` is the size of the smallest legal deck.
pub(super) fn read_list(
    bytes: &[u8],
    encoding: Option<&'static Encoding>,
    origin: &Origin,
    pool: &Pool,
    least: Option<usize>,
    problems: &mut Problems,
) -> Option<Vec<Arc<Card>>> {
    let text = text::decode(bytes, encoding, origin, problems)?;
    let before = problems.errors();
    let lines;
    let is_xml = ["<?xml", "<Deck", "<cockatrice"].iter().any(|start| text.trim_start().starts_with(start));
    let mut entries = if is_xml {
        xml_deck::entries(&text, origin, pool, problems)
    } else {
        lines = text_deck::lines(&text, origin, problems)?;
        text_deck::entries(&lines, origin, pool, problems)
    };
    if let Some(least) = least.filter(|_| problems.errors() == before) {
        set_last_block_aside(&mut entries, least, problems);
    }
    let (mut slots, mut left_out, mut stated) = (Vec::new(), Vec::new(), None);
    for entry in entries {
        match entry {
            Entry::Cards { copies, origin, .. }
                if copies > limits::COPIES || slots.len() + copies > limits::DECK_CARDS =>
            {
                let message = format!(
                    "a decklist is limited to {} copies a line and {} cards",
                    limits::COPIES,
                    limits::DECK_CARDS
                );
                problems.error(&origin, message);
                break;
            }
            Entry::Cards { copies, card, .. } => slots.extend(std::iter::repeat_n(card.clone(), copies)),
            Entry::LeftOut { name, origin } => left_out.push((name, origin)),
            Entry::Total { count, origin } => stated = Some((count, origin)),
            _ => {}
        }
    }
    if let Some((_, origin)) = left_out.first() {
        let names = quoted(left_out.iter().map(|(name, _)| name));
        problems.warn(origin, format!("the sideboard is left out of the deck: {names}"));
    }
    let is_clean = problems.errors() == before;
    if let Some((count, origin)) = stated.filter(|(count, _)| is_clean && *count != slots.len()) {
        problems.warn(&origin, format!("this says {count} cards, but the list has {}", slots.len()));
    }
    is_clean.then_some(slots)
}

fn quoted<'a>(names: impl Iterator<Item = &'a String>) -> String {
    and_list(&names.map(|name| format!("`{name}`")).collect::<Vec<_>>())
}

/// Programs export a sideboard as a few cards after the list's only blank line. A last block that could as well be
/// one more group stays in the deck.
fn set_last_block_aside(entries: &mut Vec<Entry>, least: usize, problems: &mut Problems) {
    let is_cards = |entry: &Entry| matches!(entry, Entry::Cards { .. });
    let Some(last_card) = entries.iter().rposition(is_cards) else { return };
    let Some(gap) = entries[..last_card].iter().rposition(|entry| matches!(entry, Entry::Gap)) else { return };
    let (earlier, block) = entries[..=last_card].split_at(gap);
    let since_cards = &entries[earlier.iter().rposition(is_cards).unwrap_or(0)..=last_card];
    let says_what_it_is = since_cards.iter().any(|entry| matches!(entry, Entry::Heading))
        || entries.iter().any(|entry| match entry {
            Entry::Total { count, .. } => *count == size(entries),
            _ => matches!(entry, Entry::SideboardHeading | Entry::LeftOut { .. }),
        });
    if says_what_it_is || size(earlier) < least.max(1) || size(block) > SIDEBOARD {
        return;
    }
    let cards = || {
        block.iter().filter_map(|entry| {
            if let Entry::Cards { card, origin, .. } = entry { Some((&card.name, origin)) } else { None }
        })
    };
    let (names, Some((_, origin))) = (quoted(cards().map(|(name, _)| name)), cards().next()) else { return };
    let groups = earlier.split(|entry| matches!(entry, Entry::Gap)).filter(|group| group.iter().any(is_cards));
    if groups.count() > 1 || since_cards.iter().any(|entry| matches!(entry, Entry::Comment)) {
        let message = format!("these last cards could be a sideboard, and are kept in the deck: {names}");
        problems
            .warn(origin, message)
            .advise("put a `Sideboard` heading above them to leave them out, or `Deck` to keep them");
    } else {
        let message =
            format!("the cards after the blank line are taken for a sideboard, and left out of the deck: {names}");
        problems
            .warn(origin, message)
            .advise("remove the blank line to keep them, or put a `Sideboard` heading above them");
        entries.drain(gap..=last_card);
    }
}
