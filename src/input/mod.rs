//! Reads what designers write: sheets, decklists and TOML. This module uses no other part of the crate.

mod change;
mod deck_files;
mod decklist;
mod delimited;
mod export;
mod folder;
mod grid;
pub(crate) mod limits;
mod load;
pub(crate) mod names;
mod own_words;
mod problem;
mod problem_text;
mod rules_file;
mod schema;
mod set;
mod sheet;
mod text;
mod toml_file;
mod unfinished;
mod workbook;
mod write_back;
mod xml;

pub(crate) use change::{Change, Key, read_patch, write_patch};
pub(crate) use deck_files::DECK_EXTENSIONS;
pub(crate) use decklist::read_decklist;
pub(crate) use export::{Files, csv_bytes, decklist_text, plain_files, spreadsheet_text};
pub(crate) use folder::{Folder, read_file};
pub(crate) use load::load_set;
pub(crate) use problem::{Located, Origin, Problems};
pub(crate) use schema::{CardKind, Column, EDITION, Kind, Options, Schema, Setting};
pub(crate) use set::{Card, Deck, Set, Table};
pub(crate) use toml_file::{Entry, read_toml};
pub(crate) use write_back::{designer_files, draft_rules};
