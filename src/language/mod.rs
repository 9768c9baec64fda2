//! What every game's card text shares: its words, its decoration, its keywords, and a parser to read sentences with.

mod asides;
mod cells;
mod comparison;
mod grammar;
mod hints;
mod keywords;
mod own_name;
mod parser;
mod phrases;
mod read;
mod reminders;
mod sentences;
mod titles;
mod words;

pub(crate) use self::cells::{has_text_elsewhere, text_cells};
pub(crate) use self::comparison::Limits;
pub use self::comparison::Relation;
pub(crate) use self::grammar::{Ability, Grammar, Meaning, TextError};
pub(crate) use self::hints::Advice;
pub(crate) use self::keywords::{Definition as KeywordDefinition, keyword_at};
pub(crate) use self::parser::{A_TYPE, Failure, Parser};
#[cfg(test)]
pub(crate) use self::read::read;
pub(crate) use self::read::{read_cell, refuse};
pub(crate) use self::sentences::{between_stops, up_to_a_break};
pub(crate) use self::words::{Token, span_of, words_of};
