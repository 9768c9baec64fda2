//! Turns an answer into what people and programs read: terminal text, CSV, JSON, Markdown and HTML.

mod backdrop;
mod chart;
mod data;
mod document;
mod file_names;
mod html;
mod markdown;
mod pages;
mod play;
mod rendered;
pub(crate) mod replay;
mod replay_data;
mod suggested_commands;
mod table;
mod terminal;

pub(crate) use self::backdrop::{Backdrop, ExamplePage, example_games};
pub(crate) use self::file_names::{MARKDOWN, PAGE, SUMMARY};
pub(crate) use self::play::play_page;
pub(crate) use self::rendered::Rendered;
pub(crate) use self::suggested_commands::{CommandNames, replay_command};
pub(crate) use self::table::{Cell, Table};
pub(crate) use self::terminal::{paragraph, table_text};
