//! `init`: starts a designer's own set.

use super::args::Init;
use super::arguments::program_name;
use super::busy::{READING, while_busy};
use super::console;
use super::console::Exit;
use super::requests::Given;
use crate::app::{App, DONE, NewSet};
use crate::input::names::{and_list, printable};
use crate::platform::Shell;

pub(super) fn init(app: &App, Init { game, dir, from, skip_unread }: &Init) -> Exit {
    let written = while_busy(READING, || {
        app.init(&NewSet::new(game, dir).skip_unread(*skip_unread).given(from, NewSet::from_sheet))
    })?;
    console::problems(&written.warnings);
    let folder = printable(&Shell::HERE.word(&dir.to_string_lossy()));
    let mut text = format!("Wrote {} in {folder}.\n", printable(&and_list(&written.files)));
    if from.is_some() {
        let rules: String = written.rules.lines().map(|line| format!("  {}\n", printable(line))).collect();
        text += &format!("See that rules.toml reads your headings as you mean them:\n\n{rules}\n");
    }
    let program = program_name();
    let check = format!("  {program} check {folder}\n");
    text += &match while_busy(READING, || app.open(dir)) {
        Ok(set) => {
            console::problems(&set.warnings());
            set.reading().unread.into_iter().for_each(|unread| console::warn(&unread.notice()));
            match set.deck_names().next() {
                Some(_) => format!("Next:\n{check}  {program} run {folder}\n"),
                None => format!(
                    "Next: add a file NAME.txt for each deck, with a count and a card on each line, then\n{check}"
                ),
            }
        }
        Err(error) => {
            console::problems(&error.into_problems());
            format!("Next: mend the errors above, then\n{check}")
        }
    };
    console::print(&text).map(|()| DONE)
}
