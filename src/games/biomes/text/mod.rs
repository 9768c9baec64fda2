//! The card language: English in, a syntax tree out, and English again for `check`.

mod cell;
mod explain;
mod nouns;
mod read_card;
mod sentences;
mod tokens;
mod triggers;

#[cfg(test)]
mod tests;
