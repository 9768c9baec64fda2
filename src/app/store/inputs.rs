//! `inputs/`: all that a report's results depend on.

use std::path::Path;
use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::manifest::Manifest;
use crate::app::bots::bot_file;
use crate::app::registry::App;
use crate::games::CheckedSet;
use crate::input::{Files, Folder, Problems, digest, limits, plain_files, read_stored, refusal};
use crate::lab::{Baseline, Job, Lab, Question};
use crate::policy::{Algorithm, Bot};

pub(crate) const INPUTS: &str = "inputs/";
const NEW: &str = "inputs/new/";
const JOB: &str = "inputs/job.json";
const BASELINE: &str = "inputs/baseline.json";

#[derive(Clone)]
pub(crate) struct Inputs {
    pub job: Job,
    pub set: CheckedSet,
    pub new_set: Option<CheckedSet>,
    pub baseline: Option<Baseline>,
}

pub(crate) fn in_folder(folder: &str, files: Files) -> impl Iterator<Item = (String, Vec<u8>)> {
    files.into_iter().map(move |(name, bytes)| (format!("{folder}{name}"), bytes))
}

/// Where a report keeps its bot of this number, from 1.
pub(crate) fn bot_path(number: usize, bot: &Bot) -> String {
    let stem: String = bot.name.chars().take_while(|&it| it.is_ascii_alphanumeric() || it == '-').take(40).collect();
    format!("{INPUTS}bots/{number}-{stem}.toml")
}

/// The files that the manifest lists under this folder, which ends in `/`. One that cannot be read is empty.
fn listed_files(report: &Path, manifest: &Manifest, folder: &str) -> Files {
    let (mut files, mut room) = (Files::new(), limits::STORED_BYTES as usize);
    for name in manifest.files.iter().filter(|name| name.starts_with(folder)) {
        let bytes = read_stored(&report.join(name)).ok().filter(|bytes| bytes.len() <= room).unwrap_or_default();
        room -= bytes.len();
        files.insert(name.clone(), bytes);
    }
    files
}

/// It is read from those files alone, whatever paths its `rules.toml` names.
fn set_among(app: &App, report: &Path, files: &Files, folder: &str) -> Result<CheckedSet, Problems> {
    let within = |(name, bytes): (&String, &Vec<u8>)| Some((name.strip_prefix(folder)?.to_owned(), bytes.clone()));
    let label = report.join(folder.trim_end_matches('/')).display().to_string();
    stored_set_in(app, &Folder::Memory { label, files: files.iter().filter_map(within).collect() })
}

/// A set that a report holds in this folder.
pub(crate) fn stored_set(app: &App, report: &Path, manifest: &Manifest, folder: &str) -> Result<CheckedSet, Problems> {
    set_among(app, report, &listed_files(report, manifest, folder), folder)
}

pub(crate) fn stored_set_in(app: &App, folder: &Folder) -> Result<CheckedSet, Problems> {
    let mut problems = Problems::default();
    let Some((mut set, game)) = app.read_set(folder, &mut problems) else { return Err(problems) };
    set.restore_former_options();
    CheckedSet::check(game, set, &mut problems).ok_or(problems)
}

/// Whether the folder is a report's copy of the set that it played.
pub(crate) fn is_stored_set(folder: &Path) -> bool {
    folder.join("job.json").is_file() || (folder.ends_with("inputs/new") && folder.join("../job.json").is_file())
}

/// Marks each CSV file as UTF-8, without which Excel reads it in the machine's own code page.
pub(crate) fn for_excel(files: &mut Files) {
    for (_, bytes) in files.iter_mut().filter(|(name, _)| name.ends_with(".csv")) {
        bytes.splice(..0, "\u{feff}".bytes());
    }
}

pub(crate) fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T, Problems> {
    let read = read_stored(path).and_then(|bytes| Ok(serde_json::from_slice(&bytes)?));
    read.map_err(|error| refusal(format!("cannot read {}: {error}", path.display()), ""))
}

impl Inputs {
    pub fn lab(&self) -> Lab<'_> {
        let Self { job, set, new_set, baseline, .. } = self;
        Lab { scope: &job.scope, set, new_set: new_set.as_ref(), baseline: baseline.as_ref() }
    }

    pub fn files(&self) -> Files {
        let mut files: Files = in_folder(INPUTS, plain_files(self.set.source())).collect();
        files.extend(self.new_set.iter().flat_map(|set| in_folder(NEW, plain_files(set.source()))));
        files.insert(JOB.into(), serde_json::to_vec_pretty(&self.job).unwrap_or_default());
        files.extend(
            self.baseline.iter().map(|baseline| (BASELINE.into(), serde_json::to_vec(baseline).unwrap_or_default())),
        );
        for (number, bot) in (1..).zip(&self.job.scope.bots) {
            files.insert(bot_path(number, bot), bot_file(bot, self.set.game()).into_bytes());
        }
        files
    }

    pub fn read(app: &App, report: &Path, manifest: &Manifest) -> Result<Self, Problems> {
        let files = listed_files(report, manifest, INPUTS);
        if digest(&files) != manifest.inputs_sha256 {
            let message =
                format!("the files in {} are not those that the report was made from", report.join(INPUTS).display());
            return Err(refusal(message, "restore them, or run the command afresh"));
        }
        let job: Job = read_json(&report.join(JOB))?;
        let new_set =
            matches!(job.question, Question::Compare(_)).then(|| set_among(app, report, &files, NEW)).transpose()?;
        let baseline = files.contains_key(BASELINE).then(|| read_json(&report.join(BASELINE))).transpose()?;
        let inputs = Self { job, set: set_among(app, report, &files, INPUTS)?, new_set, baseline };
        inputs
            .fault(app)
            .map_or(Ok(inputs), |fault| Err(refusal(format!("cannot use {}: {fault}", report.join(JOB).display()), "")))
    }

    /// What keeps the games of the two from being added together.
    pub fn difference(&self, other: &Self) -> Option<String> {
        let [ours, theirs] = [self, other].map(Self::without_paths);
        let (a, b) = (&ours.job, &theirs.job);
        let parts = [
            ("the command", a.question.command() != b.question.command()),
            ("the seed", a.scope.seed != b.scope.seed),
            ("the bot", a.scope.bots != b.scope.bots),
            ("the choice of decks", (&a.scope.decks, &a.scope.against) != (&b.scope.decks, &b.scope.against)),
            ("the number of games or another flag", a.question != b.question),
        ];
        parts.into_iter().find(|(_, differs)| *differs).map(|(what, _)| what.into()).or_else(|| {
            let (ours, theirs) = (ours.files(), theirs.files());
            let name = ours.keys().chain(theirs.keys()).find(|name| ours.get(*name) != theirs.get(*name))?;
            Some(format!("the set ({})", &name[INPUTS.len()..]))
        })
    }

    /// An external bot may live elsewhere on another machine.
    fn without_paths(&self) -> Self {
        let mut inputs = self.clone();
        let second = inputs.job.question.second_opinion().and_then(Option::as_mut);
        for bot in inputs.job.scope.bots.iter_mut().chain(second) {
            if let Algorithm::External(program) = &mut Arc::make_mut(bot).algorithm {
                program.folder.clear();
            }
        }
        inputs
    }
}
