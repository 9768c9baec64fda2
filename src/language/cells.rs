//! Which of a card's cells are its rules.

use crate::input::{Card, Located, Schema};

/// Whether the card has text in a column of its own, such as `wing`. Its `text` is then only a note.
pub(crate) fn has_text_elsewhere(card: &Card, schema: &Schema) -> bool {
    schema.columns.iter().any(|column| column.is_prose() && column.name != "text" && !card.text(column.name).is_empty())
}

/// The cells whose text runs, with their columns.
pub(crate) fn text_cells<'a>(
    card: &'a Card,
    schema: &'static Schema,
) -> impl Iterator<Item = (&'static str, &'a Located)> {
    let (kind, is_a_note) = (schema.kind(card.kind()), has_text_elsewhere(card, schema));
    let columns = schema.columns.iter().filter(|column| column.is_prose()).map(|column| column.name);
    columns
        .filter(move |column| kind.is_some_and(|kind| kind.has(column)) && !(is_a_note && *column == "text"))
        .filter_map(|column| Some((column, card.cells.get(column).filter(|cell| !cell.text.is_empty())?)))
}
