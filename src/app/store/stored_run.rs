//! A finished report of `run`, as the old side of a comparison.

use std::path::Path;

use serde::Deserialize;

use super::inputs::{Inputs, read_json};
use super::manifest::{Manifest, Status};
use crate::app::registry::App;
use crate::games::CheckedSet;
use crate::input::{Problems, refusal};
use crate::lab::{Baseline, Job, Question, StoredCounts};
use crate::report::SUMMARY;

pub(crate) struct StoredRun {
    pub job: Job,
    results: StoredResults,
}

#[derive(Deserialize)]
struct StoredResults {
    engine: u32,
    counts: Vec<StoredCounts>,
}

impl StoredRun {
    pub fn read(app: &App, report: &Path) -> Result<(CheckedSet, Self), Problems> {
        let manifest = Manifest::read(report)?;
        let Inputs { job, set, .. } = Inputs::read(app, report, &manifest)?;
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
        let results: StoredResults = read_json(&report.join(SUMMARY))?;
        if !results.counts.iter().all(|counts| counts.tally.has_plausible_outcomes(set.players())) {
            return Err(refusal(format!("the counts in {} do not add up", report.join(SUMMARY).display()), ""));
        }
        Ok((set, Self { job, results }))
    }

    /// The games of the bot of this name, or else of the first.
    pub fn baseline(&self, bot: &str) -> Baseline {
        let bot = self.job.scope.bots.iter().find(|known| known.name == bot).unwrap_or(&self.job.scope.bots[0]);
        let counts = self.results.counts.iter().filter(|counts| counts.bot == bot.name).cloned().collect();
        Baseline { engine: self.results.engine, bot: (**bot).clone(), counts }
    }
}
