//! Makes a report of an answer, and writes it.

use super::bots::bot_file;
use super::context::Context;
use super::error::Error;
use super::report::Report;
use super::store::{INPUTS, Inputs, Manifest, ReportFolder, Status, for_excel, in_folder};
use crate::games::rows_of;
use crate::input::names::{and_list, printable};
use crate::input::{Files, decklist_text, designer_files, write_patch};
use crate::lab::{Answer, Summary, differences};
use crate::report::{CommandNames, Rendered};

pub(crate) const PATCHED_SET: &str = "set/";
pub(crate) const TRAINED_FILE: &str = "trained.toml";
/// How the commands that a report suggests name it, if it has no folder.
const NO_FOLDER: &str = "REPORT";

/// A folder that has been begun, and its manifest.
pub(crate) struct Kept {
    pub folder: ReportFolder,
    pub manifest: Manifest,
}

/// What a patch takes for granted, if `--with` changed the set.
fn patch_basis(inputs: &Inputs) -> Option<String> {
    let changes = differences(inputs.set.original(), inputs.set.source());
    let changes: Vec<_> = changes.iter().map(|change| format!("{}={}", change.key, change.after)).collect();
    (!changes.is_empty())
        .then(|| format!("The patch goes on top of the changes of --with: {}.", printable(&and_list(&changes))))
}

/// The decks, patches and bots that a search made.
fn products(inputs: &Inputs, answer: &Answer) -> Files {
    match answer {
        Answer::Tune(results) => results
            .found
            .iter()
            .map(|row| (format!("{}.txt", row.deck), decklist_text(&rows_of(&row.list)).into()))
            .collect(),
        Answer::Balance(results) => {
            let set = designer_files(inputs.set.original(), &inputs.set.source().with(&results.changes));
            let basis = patch_basis(inputs);
            let notes = basis.iter().chain(results.edits.iter().map(|edit| &edit.note));
            let notes: String = notes.map(|note| format!("{note}\n")).collect();
            let heading = basis.as_ref().map_or(String::new(), |basis| format!("# {basis}\n"));
            let patch = [("patch.toml", heading + &write_patch(&results.changes)), ("patch-notes.txt", notes)];
            in_folder(PATCHED_SET, set).chain(patch.map(|(name, text)| (name.into(), text.into()))).collect()
        }
        Answer::Train(results) => [(TRAINED_FILE.into(), bot_file(&results.bot, inputs.set.game()).into())].into(),
        _ => Files::new(),
    }
}

pub(crate) fn publish(
    inputs: &Inputs,
    summary: Summary,
    kept: Option<&mut Kept>,
    context: &Context,
) -> Result<Report<Answer>, Error> {
    let folder = kept.as_ref().map(|kept| kept.folder.path.clone());
    let folder_name = folder.as_ref().map_or(NO_FOLDER.into(), |folder| folder.to_string_lossy());
    let program = context.command_line.first().map_or(env!("CARGO_PKG_NAME"), String::as_str);
    let mut rendered = Rendered::new(&summary, CommandNames { program, folder: &folder_name });
    rendered.files.extend(products(inputs, &summary.answer));
    if context.is_for_excel {
        for_excel(&mut rendered.files);
    }
    let patch_basis = patch_basis(inputs).filter(|_| matches!(summary.answer, Answer::Balance(_)));
    let report = Report { summary, rendered, folder, patch_basis };
    match kept.map_or(Ok(()), |kept| kept.write(&report)) {
        Ok(()) => Ok(report),
        Err(cause) => Err(Error::NotWritten { report: Box::new(report), cause: Box::new(cause) }),
    }
}

impl Kept {
    /// The manifest lists each file before it is written, so that `--force` can always clear them away.
    fn write(&mut self, report: &Report<Answer>) -> Result<(), Error> {
        let (Self { folder, manifest }, files) = (self, &report.rendered.files);
        if let Answer::Tune(results) = report.results() {
            let slots = results.found.iter().take(1).flat_map(|row| &row.list.slots);
            manifest.tuned_slots = slots.map(|card| card.name.clone()).collect();
        }
        let (inputs, stale): (Vec<_>, Vec<_>) = manifest.files.drain(..).partition(|name| name.starts_with(INPUTS));
        manifest.files = inputs.into_iter().chain(files.keys().cloned()).collect();
        folder.remove(&stale)?;
        folder.save(manifest)?;
        folder.write(files)?;
        manifest.status = if report.summary.partial { Status::Unfinished } else { Status::Complete };
        manifest.exit_code = Some(report.exit_code());
        folder.save(manifest)?;
        if report.summary.partial { Ok(()) } else { folder.remove_checkpoint() }
    }
}
