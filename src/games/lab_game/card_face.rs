//! A card as a replay shows it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::input::{Card, Schema};
use crate::language::text_cells;

/// What is printed on a card.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct CardFace {
    /// Its name.
    pub name: String,
    /// Its filled cells, by column, but for those of text.
    pub cells: BTreeMap<String, String>,
    /// Its text as it was written, each cell after the name of its column.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub text: Vec<(String, String)>,
    /// Its text as it was understood.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub reading: Vec<String>,
    /// Whether it is played without its text.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_unread: bool,
}

impl CardFace {
    pub(crate) fn of_row(row: &Card, schema: &'static Schema, reading: Vec<String>) -> Self {
        let columns = schema.columns.iter().filter(|column| !column.is_prose() && !row.text(column.name).is_empty());
        Self {
            name: row.name.clone(),
            cells: columns.map(|column| (column.name.into(), row.text(column.name).into())).collect(),
            text: text_cells(row, schema).map(|(column, cell)| (column.into(), cell.text.to_string())).collect(),
            reading,
            is_unread: row.is_unread,
        }
    }
}
