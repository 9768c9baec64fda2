//! Whether a row fills the columns of its kind of card.

use crate::input::names::and_list;
use crate::input::{Card, Column, Problems, Schema};

/// Reports each needed cell that is empty, and each filled cell that this kind of card would never read. `None` if
/// the card has no kind.
pub(crate) fn check_columns(card: &Card, schema: &Schema, problems: &mut Problems) -> Option<()> {
    // A kind that was there but refused has been reported already.
    if !card.cells.contains_key("kind") {
        let kinds: Vec<&str> = schema.kinds.iter().map(|kind| kind.name).collect();
        let help = format!("write {}", and_list(&kinds).replace(" and ", " or "));
        problems.error(&card.origin, "its `kind` is empty").about(&card.name).help(help);
    }
    let kind = schema.kind(card.kind())?;
    for column in schema.missing(kind, |column| card.cells.contains_key(column)) {
        let advice = schema.column(column).and_then(|column| column.advice);
        let message = format!("every {} needs `{column}`, and this has none", kind.name);
        problems.error(&card.origin, message).about(&card.name).help(advice.map(String::from));
    }
    for (column, cell) in &card.cells {
        if !kind.has(column) && !matches!(cell.text.as_str(), "" | "0") {
            let message = format!("no {} has `{column}`", kind.name);
            problems.error(&cell.origin, message).about(&card.name).advise("empty the cell");
        }
    }
    Some(())
}

/// The row as its game gets it when its text is not understood.
pub(super) fn without_text(card: &Card, schema: &Schema) -> Card {
    let mut card = card.clone();
    card.cells.retain(|column, _| !schema.column(column).is_some_and(Column::is_prose));
    card
}
