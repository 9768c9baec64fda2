//! `check`: whether a set is valid, and how it was understood.

use serde_json::{Value, json};

use super::args::Check;
use super::busy::{READING, while_busy};
use super::console;
use super::console::Exit;
use super::requests::set_source;
use crate::app::{App, CardReading, DONE, DeckReading, SetReading};
use crate::input::names::{and_list, counted, printable};
use crate::report::{Table, paragraph, table_text};

fn make_up(deck: &DeckReading) -> String {
    and_list(&deck.kinds.iter().map(|(kind, count)| counted(*count, kind)).collect::<Vec<_>>())
}

fn card_text(card: &CardReading) -> String {
    let mut text = format!("  {}: {}\n", printable(&card.name), printable(&card.summary));
    let unread = card.unread.as_ref().map(|reason| format!("unread, so it has no text: {reason}"));
    text.extend(card.text.iter().chain(&unread).map(|line| format!("      {}\n", printable(line))));
    text
}

fn text(game: &str, reading: &SetReading) -> String {
    let mut text = reading.unread.as_ref().map_or(String::new(), |unread| paragraph("", &unread.notice()) + "\n");
    if !reading.headings.is_empty() {
        text += "Headings\n";
        for (theirs, ours) in &reading.headings {
            text += &format!("  {}: {}\n", printable(theirs), printable(ours));
        }
        text += "\n";
    }
    text += "Cards\n";
    text.extend(reading.cards.iter().map(card_text));
    if !reading.decks.is_empty() {
        let decks = Table::of(&reading.decks)
            .text("Deck", |deck| &deck.name)
            .count("Cards", |deck| deck.kinds.values().sum::<usize>() as u64)
            .text("Of which", |deck| make_up(deck));
        text += &format!("\nDecks\n{}", table_text(&decks.brief_rows(usize::MAX).into()));
    }
    let changed: Vec<String> =
        reading.changed_options.iter().map(|&name| format!("{name} = {}", reading.options[name])).collect();
    let rules = if changed.is_empty() { "the standard rules".into() } else { and_list(&changed) };
    let (cards, decks) = (counted(reading.cards.len(), "card"), counted(reading.decks.len(), "deck"));
    text += &format!("\nThe set is valid: {game}, with {cards}, {decks} and {rules}.\n");
    if let Some(unread) = &reading.unread {
        text += &format!("It plays {} without the text.\n", counted(unread.count, "card"));
    }
    text
}

fn data(game: &str, SetReading { unread, options, cards, decks, .. }: &SetReading) -> Value {
    let decks: Value =
        decks.iter().map(|deck| (deck.name.clone(), deck.cards.iter().cloned().collect::<Value>())).collect();
    json!({ "unread": unread, "game": game, "options": options, "cards": cards, "decks": decks })
}

pub(super) fn check(app: &App, Check { source, json }: &Check) -> Exit {
    let set = while_busy(READING, || app.open_source(&set_source(source)))?;
    let reading = set.reading();
    console::problems(&reading.warnings);
    console::print(&if *json { format!("{:#}\n", data(set.game(), &reading)) } else { text(set.game(), &reading) })
        .map(|()| DONE)
}
