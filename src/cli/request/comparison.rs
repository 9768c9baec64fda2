//! The sets that a job works on: one, or the two sides of `compare`.

use std::path::Path;

use serde::Deserialize;

use super::{Earlier, changed, open};
use crate::catalog;
use crate::cli::args::{Source, Study};
use crate::cli::inputs::{Inputs, read_json};
use crate::cli::manifest::{Manifest, Status};
use crate::cli::refusal;
use crate::input::{Origin, Problems, Set};
use crate::lab::compare::{Baseline, StoredCounts};
use crate::lab::{Job, Question};
use crate::report::SUMMARY;

pub(super) struct Sides {
    pub loaded_set: Set,
    pub set: Set,
    pub new_set: Option<Set>,
    pub stored: Option<StoredRun>,
}

pub(super) struct StoredRun {
    pub job: Job,
    results: StoredResults,
}

#[derive(Deserialize)]
struct StoredResults {
    engine: u32,
    counts: Vec<StoredCounts>,
}

impl StoredRun {
    fn read(report: &Path) -> Result<(Set, Self), Problems> {
        let manifest = Manifest::read(report)?;
        let Inputs { job, set, .. } = Inputs::read(report, &manifest)?;
        let name = report.display();
        if !matches!(job.question, Question::Run(_)) {
            let message =
                format!("{name} is a report of `{}`, and a baseline must come from `run`", job.question.command());
            return Err(refusal(message, &format!("its set is in {}", report.join("inputs").display())));
        }
        if manifest.status != Status::Complete || manifest.shard.is_some() {
            return Err(refusal(
                format!("{name} is only part of a run"),
                "finish it with --resume, or merge its shards",
            ));
        }
        Ok((set, Self { job, results: read_json(&report.join(SUMMARY))? }))
    }

    /// The games of the bot of this name, or else of the first.
    pub fn baseline(&self, bot: &str) -> Baseline {
        let bot = self.job.bots.iter().find(|known| known.name == bot).unwrap_or(&self.job.bots[0]);
        let counts = self.results.counts.iter().filter(|counts| counts.bot == bot.name).cloned().collect();
        Baseline { engine: self.results.engine, bot: (**bot).clone(), counts }
    }
}

fn skips_unread(source: &Source, earlier: Option<&Earlier>) -> bool {
    let sets = earlier.iter().flat_map(|earlier| std::iter::once(&earlier.inputs.set).chain(&earlier.inputs.new_set));
    source.skip_unread || sets.into_iter().any(|set| set.skips_unread)
}

/// The set at `path` with these changes, or the one that a resumed command stored in its place.
fn to_play(
    loaded: &Set,
    path: &Path,
    with: &[String],
    stored: Option<(&Earlier, &Set)>,
    problems: &mut Problems,
) -> Set {
    let set = changed(loaded, with, problems);
    match stored {
        Some((earlier, stored)) => earlier.continued(stored, path, set, with, problems),
        None => set,
    }
}

impl Sides {
    pub fn one(source: &Source, earlier: Option<&Earlier>, problems: &mut Problems) -> Option<Self> {
        let loaded_set = open(&source.set, skips_unread(source, earlier), problems)?;
        let stored = earlier.map(|earlier| (earlier, &earlier.inputs.set));
        let set = catalog::checked(to_play(&loaded_set, &source.set, &source.with, stored, problems), problems);
        Some(Self { loaded_set, set, new_set: None, stored: None })
    }
}

pub(super) fn read(
    study: &Study,
    new: Option<&Path>,
    with_both: &[String],
    earlier: Option<&Earlier>,
    problems: &mut Problems,
) -> Option<Sides> {
    let (old, skips_unread) = (&study.source.set, skips_unread(&study.source, earlier));
    let (loaded_set, stored) = if Manifest::is_in(old) {
        let (mut set, stored) = StoredRun::read(old).map_err(|found| problems.extend(found)).ok()?;
        set.skips_unread |= skips_unread;
        (Some(set), Some(stored))
    } else {
        (open(old, skips_unread, problems), None)
    };
    if stored.is_some() && !with_both.is_empty() {
        problems.error(&Origin::file("--with-both"), "a stored report cannot be changed").advise("use --with");
    }
    let other = new.map(|path| open(path, skips_unread, problems));
    let loaded_set = loaded_set?;
    let other = other.unwrap_or_else(|| Some(loaded_set.clone()))?;
    if loaded_set.schema.game != other.schema.game {
        let message = format!("one set is of {} and the other of {}", loaded_set.schema.game, other.schema.game);
        problems.error(&Origin::default(), message);
        return None;
    }
    let stored_old = earlier.map(|earlier| (earlier, &earlier.inputs.set));
    let set = catalog::checked(to_play(&loaded_set, old, with_both, stored_old, problems), problems);

    let stored_new = earlier.and_then(|earlier| Some((earlier, earlier.inputs.new_set.as_ref()?)));
    let (with, mut of_new_set) = ([with_both, &study.source.with].concat(), Problems::default());
    let new_set = to_play(&other, new.unwrap_or(old), &with, stored_new, &mut of_new_set);
    let new_set = catalog::checked(new_set, &mut of_new_set);
    problems.extend(of_new_set);
    Some(Sides { loaded_set, set, new_set: Some(new_set), stored })
}
