//! The card language: English in, a syntax tree out, and English again for `check`.

mod cell;
mod conditions;
mod counts;
mod draws;
mod effects;
mod explain;
mod grants;
mod hints;
mod idioms;
mod inversions;
mod lasting;
mod limits;
mod memory;
mod nouns;
mod places;
mod predicates;
mod read_card;
mod records;
mod restatements;
mod scripts;
mod set_up;
mod terrain;
mod terrain_verbs;
mod triggers;
mod way_to_win;

pub(crate) use self::explain::{condition_text, lines_of, way_to_win};
#[cfg(test)]
pub(crate) use self::hints::{BASE_EXAMPLES, FIGURE_EXAMPLES};
