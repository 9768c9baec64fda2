//! The sets that a job works on: one, or the two sides of `compare`.

use std::path::Path;

use serde::Deserialize;

use super::{changed, open};
use crate::catalog;
use crate::cli::args::{Source, Study};
use crate::cli::inputs::{Inputs, read_json};
use crate::cli::manifest::{Manifest, Status};
use crate::cli::refusal;
use crate::input::{Origin, Problems, Set};
use crate::lab::compare::{Baseline, StoredCounts};
use crate::lab::{Job, Question, check_set};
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

impl Sides {
    pub fn one(source: &Source, problems: &mut Problems) -> Option<Self> {
        let loaded_set = open(&source.set, problems)?;
        let set = changed(&loaded_set, &source.with, problems);
        check_set(catalog::kit(&set), &set, problems);
        Some(Self { loaded_set, set, new_set: None, stored: None })
    }
}

pub(super) fn read(study: &Study, new: Option<&Path>, with_both: &[String], problems: &mut Problems) -> Option<Sides> {
    let (loaded_set, stored) = if Manifest::is_in(&study.source.set) {
        let (set, stored) = StoredRun::read(&study.source.set).map_err(|found| problems.extend(found)).ok()?;
        (Some(set), Some(stored))
    } else {
        (open(&study.source.set, problems), None)
    };
    if stored.is_some() && !with_both.is_empty() {
        problems.error(&Origin::file("--with-both"), "a stored report cannot be changed").advise("use --with");
    }
    let other = new.map(|path| open(path, problems));
    let loaded_set = loaded_set?;
    let set = changed(&loaded_set, with_both, problems);
    let new_set = match other {
        Some(other) => changed(&other?, with_both, problems),
        None => set.clone(),
    };
    let new_set = changed(&new_set, &study.source.with, problems);
    let kit = catalog::kit(&set);
    if set.schema.game != new_set.schema.game {
        problems.error(
            &Origin::default(),
            format!("one set is of {} and the other of {}", set.schema.game, new_set.schema.game),
        );
        return None;
    }
    check_set(kit, &set, problems);
    let mut of_new_set = Problems::default();
    check_set(kit, &new_set, &mut of_new_set);
    problems.extend(of_new_set);
    Some(Sides { loaded_set, set, new_set: Some(new_set), stored })
}
