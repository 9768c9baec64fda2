//! One row of a sheet.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::problem::{Located, Origin};

/// One row of a sheet. Each cell already fits the [`ValueKind`](super::ValueKind) of its column.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Card {
    /// As the designer spelt it.
    pub name: String,
    /// Canonical values under our column names. An empty cell is absent.
    pub(crate) cells: BTreeMap<String, Located>,
    /// Its text is not understood, and it plays without any of it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) is_unread: bool,
    /// The parts of its name that are other cards' names, and so cannot stand for it in its text.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) namesakes: Vec<String>,
    #[serde(default, skip_serializing_if = "Surroundings::is_empty")]
    pub(crate) surroundings: Surroundings,
    #[serde(skip)]
    pub(crate) origin: Origin,
}

/// What its text may speak of in the rest of the set.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Surroundings {
    /// Of the set's own, each with its meaning.
    pub keywords: Vec<(String, String)>,
    /// The other cards whose names it has in it, and those that their texts have.
    pub mentioned: Vec<Card>,
    /// It speaks of a cost, and some card has an `energy_cost`.
    pub has_costs: bool,
}

impl Surroundings {
    fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

impl Card {
    /// A card that no sheet holds.
    pub(crate) fn invent(name: &str, cells: &[(&str, &str)]) -> Self {
        let cell = |&(column, text): &(&str, &str)| (column.into(), Located::new(text, Origin::default()));
        Self { name: name.into(), cells: cells.iter().map(cell).collect(), ..Self::default() }
    }

    /// A cell, which may be empty.
    pub fn text(&self, column: &str) -> &str {
        self.cells.get(column).map_or("", |cell| &cell.text)
    }

    /// A cell as a number, unless it is empty.
    pub fn number<T: std::str::FromStr>(&self, column: &str) -> Option<T> {
        self.text(column).parse().ok()
    }

    /// Where a cell was written, or the row if the cell is empty.
    pub fn origin_of(&self, column: &str) -> &Origin {
        self.cells.get(column).map_or(&self.origin, |cell| &cell.origin)
    }

    /// The `kind` cell.
    pub fn kind(&self) -> &str {
        self.text("kind")
    }
}
