//! Prints what a request came to.

use std::path::Path;

use super::args::Output;
use super::arguments::program_name;
use super::console;
use super::console::Exit;
use super::progress::announcement;
use crate::app::{DONE, Error, INTERRUPTED, PlayedShard, Report, replaced_by};
use crate::lab::Plan;
use crate::platform::Shell;
use crate::report::{PAGE, SUMMARY};
use crate::sim::Shard;

fn how_to_resume(folder: &Path) -> String {
    let command = |folder: &Path| {
        format!("To go on, repeat the command with --out {} --resume", Shell::HERE.word(&folder.to_string_lossy()))
    };
    replaced_by(folder).map_or_else(
        || command(folder),
        |home| format!("The earlier report is untouched. {} in place of --force", command(home)),
    )
}

pub(super) fn show_plan(plan: Plan, shard: Option<Shard>, output: &Output) -> Exit {
    let text = if output.json {
        format!("{}\n", plan.to_json())
    } else {
        format!("This would play {}.\n", announcement(plan, shard))
    };
    console::print(&text).map(|()| DONE)
}

pub(super) fn show_shard(PlayedShard { folder, is_partial }: &PlayedShard) -> u8 {
    if *is_partial {
        console::note(&format!("Interrupted. {}", how_to_resume(folder)));
        return INTERRUPTED;
    }
    console::note(&format!(
        "The shard is in {}. `{} merge` makes a report from all of them.",
        folder.display(),
        program_name()
    ));
    DONE
}

fn print_report<T>(report: &Report<T>, output: &Output) -> Result<(), Error> {
    let summary = report.summary();
    // Unread text was spoken of before the games, and heads the report.
    summary.warnings.iter().skip(usize::from(summary.unread.is_some())).for_each(|warning| console::warn(warning));
    report.patch_basis().into_iter().for_each(console::note);
    match report.files().find(|(name, _)| output.json && *name == SUMMARY) {
        Some((_, json)) => console::print(&String::from_utf8_lossy(json)),
        None => console::print(report.text()),
    }
}

pub(super) fn show_report<T>(report: &Report<T>, output: &Output) -> Exit {
    let printed = print_report(report, output);
    if let Some(folder) = report.folder() {
        console::note(&format!("Report: {}", folder.join(PAGE).display()));
        if report.summary().partial {
            console::note(&how_to_resume(folder));
        }
    }
    printed.map(|()| report.exit_code())
}

/// Shows whatever a failed request still has to give.
pub(super) fn salvage(error: Error, output: &Output) -> Exit {
    match &error {
        Error::AlreadyComplete(stored) => {
            console::note(&error.to_string());
            return console::print(if output.json { &stored.json } else { &stored.markdown })
                .map(|()| stored.exit_code);
        }
        Error::Resumable { folder, .. } => {
            console::note(&format!("The games so far are saved. {}", how_to_resume(folder)))
        }
        Error::NotWritten { report, .. } => {
            let _ = print_report(report, output);
            report.folder().into_iter().for_each(|folder| console::note(&how_to_resume(folder)));
        }
        _ => {}
    }
    Err(error)
}
