//! Makes a report of an answer, and writes it.

use super::bots::bot_file;
use super::context::{Context, Destination};
use super::error::Error;
use super::games_file::{GAMES_FILE, GamesSource, LoggedGames};
use super::next_commands::NextCommands;
use super::registry::App;
use super::report::Report;
use super::store::{INPUTS, Inputs, Manifest, PATCHED_SET, ReportFolder, Status, TRAINED_FILE, for_excel, in_folder};
use crate::games::rows_of;
use crate::input::names::{and_list, printable};
use crate::input::{Files, decklist_file, decklist_text, designer_files, write_patch};
use crate::lab::{Answer, Summary, differences};
use crate::platform::Shell;
use crate::report::{Backdrop, CommandNames, Rendered};
use crate::sim::Programs;

/// How the commands that a report suggests name it, if it has no folder.
const NO_FOLDER: &str = "REPORT";

/// A folder that has been begun, and its manifest.
pub(crate) struct Kept {
    pub folder: ReportFolder,
    pub manifest: Manifest,
    pub games: GamesSource,
    /// For playing its example games.
    pub programs: Programs,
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
            .map(|row| (decklist_file(&row.deck), decklist_text(&rows_of(&row.list)).into()))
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
    app: &App,
    inputs: &Inputs,
    mut summary: Summary,
    mut kept: Option<&mut Kept>,
    context: &Context,
) -> Result<Report<Answer>, Error> {
    let folder =
        kept.as_ref().map(|Kept { folder, .. }| if summary.partial { &folder.path } else { &folder.home }.clone());
    let is_named = !matches!(context.destination, Some(Destination::Scratch(_)));
    let folder_name = folder.as_ref().filter(|_| is_named).map_or(NO_FOLDER.into(), |folder| folder.to_string_lossy());
    let program = context.command_line.first().map_or(env!("CARGO_PKG_NAME"), String::as_str);
    let (names, mut next_commands) = (CommandNames { program, folder: &folder_name, shell: Shell::HERE }, Vec::new());
    if let Answer::Run(results) = &mut summary.answer
        && !results.headlines.is_empty()
    {
        let commands = NextCommands::new(app, inputs);
        for headline in &mut results.headlines {
            // The summary holds no path, and is the same on every system.
            headline.next = commands.of(headline, CommandNames { folder: ".", shell: Shell::Posix, ..names });
            next_commands.push(commands.of(headline, names));
        }
    }
    if let (Answer::Tune(results), Some(kept)) = (&summary.answer, &mut kept) {
        let slots = results.found.iter().take(1).flat_map(|row| &row.list.slots);
        kept.manifest.tuned_slots = slots.map(|card| card.name.clone()).collect();
    }
    let (pages, page_files) = kept
        .as_mut()
        .map(|kept| app.example_pages(inputs, &kept.manifest, &summary, &mut kept.programs))
        .unwrap_or_default();
    let mut rendered = Rendered::new(&mut summary, &Backdrop { names, lab: inputs.lab(), next_commands, pages });
    rendered.files.extend(products(inputs, &summary.answer).into_iter().chain(page_files));
    if context.is_for_excel {
        for_excel(&mut rendered.files);
    }
    let patch_basis = patch_basis(inputs).filter(|_| matches!(summary.answer, Answer::Balance(_)));
    let report = Report { summary, rendered, folder, patch_basis };
    match kept.map_or(Ok(()), |kept| kept.write(&report, inputs, context)) {
        Ok(()) => Ok(report),
        Err(cause) => Err(Error::NotWritten { report: Box::new(report), cause: Box::new(cause) }),
    }
}

impl Kept {
    /// The manifest lists each file before it is written, so that `--force` can always clear them away.
    fn write(&mut self, report: &Report<Answer>, inputs: &Inputs, context: &Context) -> Result<(), Error> {
        let (Self { folder, manifest, games: source, .. }, files) = (self, &report.rendered.files);
        let (games, set, is_for_excel) = (report.summary.games, &inputs.set, context.is_for_excel);
        let logged = (inputs.job.question.lists_games() && !report.summary.partial).then_some(LoggedGames {
            source,
            games,
            set,
            is_for_excel,
        });
        let (kept, stale): (Vec<_>, Vec<_>) = manifest.files.drain(..).partition(|name| name.starts_with(INPUTS));
        manifest.files =
            kept.into_iter().chain(files.keys().cloned()).chain(logged.as_ref().map(|_| GAMES_FILE.into())).collect();
        folder.remove(&stale)?;
        folder.save(manifest)?;
        logged.map_or(Ok(()), |logged| logged.write_into(&folder.path))?;
        folder.write(files)?;
        manifest.status = if report.summary.partial { Status::Unfinished } else { Status::Complete };
        manifest.exit_code = Some(report.exit_code());
        folder.save(manifest)?;
        if report.summary.partial { Ok(()) } else { folder.remove_checkpoint().and_then(|()| folder.finish()) }
    }
}
