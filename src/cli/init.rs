//! `init`: starts a designer's own set.

use std::fs;
use std::path::Path;

use super::args::Init;
use super::out::cannot_write;
use super::{DONE, Exit, console, refusal, settle};
use crate::catalog;
use crate::games::Kit;
use crate::input::names::{and_list, printable};
use crate::input::{Files, Folder, Origin, Problems, draft_rules, read_file};
use crate::lab::Unread;
use crate::report::shell_word;

fn from_sheet(kit: &dyn Kit, sheet: &Path, options: &str, problems: &mut Problems) -> Option<Files> {
    let (bytes, name) = (read_file(sheet, problems)?, sheet.file_name()?.to_string_lossy().into_owned());
    let rules = draft_rules(kit.schema(), &name, &bytes, options, problems)?;
    Some(Files::from([("rules.toml".into(), rules.into_bytes()), (name, bytes)]))
}

pub(super) fn init(Init { game, dir, from, skip_unread }: &Init) -> Exit {
    let mut problems = Problems::default();
    let options = if *skip_unread { "skip_unread = true\n" } else { "" };
    let files = match (catalog::kit_named(game), from) {
        (Some(kit), Some(sheet)) => from_sheet(kit, sheet, options, &mut problems),
        (Some(_), None) => catalog::built_in_files(game).map(|mut files| {
            files.entry("rules.toml".into()).or_default().extend(options.as_bytes());
            files
        }),
        (None, _) => {
            problems.unknown(&Origin::default(), "game", game, catalog::games());
            None
        }
    };
    let mut files = settle(files, problems)?;
    // The sheet may be in the folder already.
    files.retain(|name, bytes| {
        name == "rules.toml" || from.is_none() || fs::read(dir.join(name)).ok().as_ref() != Some(bytes)
    });
    if let Some(name) = files.keys().find(|name| dir.join(name).exists()) {
        return Err(refusal(format!("{} exists already", dir.join(name).display()), "give a new folder"));
    }
    fs::create_dir_all(dir).map_err(cannot_write(dir))?;
    files
        .iter()
        .try_for_each(|(name, bytes)| fs::write(dir.join(name), bytes).map_err(cannot_write(&dir.join(name))))?;

    let mut problems = Problems::default();
    let set =
        catalog::read_set(&Folder::Disk(dir.clone()), &mut problems).map(|set| catalog::checked(set, &mut problems));
    console::problems(&problems);
    set.iter().filter_map(|set| Unread::of(set, None, |_| true)).for_each(|unread| console::warn(&unread.notice()));
    let folder = printable(&shell_word(&dir.to_string_lossy()));
    let mut text = format!("Wrote {} in {folder}.\n", printable(&and_list(&files.keys().collect::<Vec<_>>())));
    if from.is_some() {
        let rules = String::from_utf8_lossy(&files["rules.toml"])
            .lines()
            .map(|line| format!("  {}\n", printable(line)))
            .collect::<String>();
        text += &format!("See that rules.toml reads your headings as you mean them:\n\n{rules}\n");
    }
    text += &match set {
        Some(set) if problems.errors() == 0 && set.decks.is_empty() => {
            format!(
                "Next: add a file NAME.txt for each deck, with a count and a card on each line, then\n  tiltlab check {folder}\n"
            )
        }
        Some(_) if problems.errors() == 0 => format!("Next:\n  tiltlab check {folder}\n  tiltlab run {folder}\n"),
        _ => format!("Next: mend the errors above, then\n  tiltlab check {folder}\n"),
    };
    console::print(&text).map(|()| DONE)
}
