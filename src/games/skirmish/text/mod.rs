//! Reads the cells of a card: its text, its terrain and its numbers.

mod read_card;
mod terrain;
mod way_to_win;
