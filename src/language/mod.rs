//! What every game's card text shares: its words, its decoration, and how a card speaks of itself.

mod asides;
mod cells;
mod grammar;
mod own_name;
mod read;
mod titles;
mod words;

pub(crate) use self::cells::{has_text_elsewhere, text_cells};
pub(crate) use self::grammar::{Ability, Grammar, Meaning, TextError};
#[cfg(test)]
pub(crate) use self::read::read;
pub(crate) use self::read::{read_cell, refuse};
pub(crate) use self::words::{Token, span_of};
