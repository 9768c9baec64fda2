//! The card language: English in, a syntax tree out, and English again for `check`.

mod ast;
mod cell;
mod explain;
mod nouns;
mod sentences;
mod tokens;
mod triggers;

pub(super) use ast::*;
pub(super) use cell::{CellGrammar, MAX_SENTENCES};
pub(super) use explain::Words;

#[cfg(test)]
mod tests;
