//! What becomes of text that is not understood, or that is only a note.

use super::dyn_game::DynGame;
use crate::input::names::{counted, short_list};
use crate::input::{Card, Origin, Problems, Set};
use crate::language::has_text_elsewhere;

const NAMES_SHOWN: usize = 20;

/// The first thing in the card's text that is not understood, whether or not it plays without that text.
pub(crate) fn why_unread(game: &dyn DynGame, card: &Card, types: &[String]) -> Option<String> {
    let mut problems = Problems::default();
    game.read_card(&Card { is_unread: false, ..card.clone() }.into(), types, &mut problems);
    problems.unread_text().next().map(|problem| problem.fault.clone())
}

/// Marks each card whose text is not understood, if the set allows those to play without it.
pub(crate) fn mark_unread(game: &dyn DynGame, set: &mut Set) {
    if set.skips_unread {
        let types = set.types();
        set.edit_cards(|card| why_unread(game, card, &types).map(|_| Card { is_unread: true, ..card.clone() }));
        set.link(|card| !card.surroundings.mentioned.is_empty());
    }
}

/// Where `text` is a note on some cards and a rule on none, the sheet keeps its notes there, on cards without rules too.
pub(crate) fn drop_column_of_notes(game: &dyn DynGame, set: &mut Set, problems: &mut Problems) {
    let with_text = set.cards.iter().filter(|card| card.cells.contains_key("text"));
    let (notes, others): (Vec<_>, Vec<_>) = with_text.partition(|card| has_text_elsewhere(card, set.schema));
    if notes.is_empty() || others.is_empty() {
        return;
    }
    let (types, without_text) = (set.types(), |card: &Card| {
        let mut card = card.clone();
        card.cells.remove("text");
        card
    });
    let is_whole_without_it = |card: &Card| {
        set.schema.kind(card.kind()).is_some_and(|kind| {
            set.schema.missing(kind, |column| column != "text" && card.cells.contains_key(column)).is_empty()
        })
    };
    if others.iter().all(|card| is_whole_without_it(card) && why_unread(game, card, &types).is_some()) {
        let names: Vec<&str> = others.iter().map(|card| card.name.as_str()).collect();
        let message =
            format!("the `text` column is taken for notes, and has no effect on {}", short_list(&names, NAMES_SHOWN));
        let help = "it is a note on cards with text in other columns, and is understood on none; to silence this, list it in `ignore_columns`";
        problems.warn(&Origin::file(others[0].origin.file.clone()), message).advise(help);
        set.edit_cards(|card| card.cells.contains_key("text").then(|| without_text(card)));
    }
}

pub(crate) fn warn_of_notes(set: &Set, problems: &mut Problems) {
    let notes: Vec<_> =
        set.cards.iter().filter(|card| !card.text("text").is_empty() && has_text_elsewhere(card, set.schema)).collect();
    if let Some(first) = notes.first() {
        let names = short_list(&notes.iter().map(|card| card.name.as_str()).collect::<Vec<_>>(), NAMES_SHOWN);
        let message =
            format!("`text` is only a note on {} with text in another column: {names}", counted(notes.len(), "card"));
        let help =
            "put all of a card's text in one place; to silence this, list the column in `ignore_columns` in rules.toml";
        problems.warn(&Origin { excerpt: String::new(), ..first.cells["text"].origin.clone() }, message).advise(help);
    }
}
