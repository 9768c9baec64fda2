//! The card language: English in, a syntax tree out, and English again for `check`.

mod ast;
mod explain;
mod nouns;
mod sentences;
mod tokens;
mod triggers;

pub(super) use ast::*;
pub(super) use explain::Words;
pub(super) use sentences::{MAX_SENTENCES, parse};
pub(super) use tokens::TextError;

#[cfg(test)]
mod tests;
