//! A report that can be written again, elsewhere.

use std::path::{Path, PathBuf};

use super::play::ReadyJob;
use crate::app::context::{Context, OnEarlier};
use crate::app::error::Error;
use crate::app::games_file::{GAMES_FILE, GamesSource};
use crate::app::publish::{Kept, publish};
use crate::app::report::Report;
use crate::app::store::{Manifest, ReportFolder, Status};
use crate::input::refusal;
use crate::lab::Answer;
use crate::sim::{CancelToken, Programs};

/// A report in a folder, with what it was made from.
pub struct Answered {
    job: ReadyJob,
    context: Context,
    manifest: Manifest,
    /// Only for what they recorded.
    programs: Programs,
    folder: PathBuf,
    /// It is gone only while it is being saved.
    report: Option<Report<Answer>>,
}

impl Answered {
    pub(super) fn play(job: ReadyJob, context: &Context) -> Result<Self, Error> {
        let (summary, kept) = job.play(None, context)?;
        let mut kept = kept.ok_or_else(|| refusal("this report needs a folder to be written to", ""))?;
        let report = Some(publish(&job.app, &job.inputs, summary, Some(&mut kept), context)?);
        let mut programs = Programs::none(CancelToken::default());
        programs.recordings = kept.programs.recordings;
        Ok(Self { job, context: context.clone(), manifest: kept.manifest, programs, folder: kept.folder.path, report })
    }

    /// As it was last written.
    pub fn report(&self) -> &Report<Answer> {
        self.report.as_ref().expect("saving puts it back")
    }

    /// Where it was first written.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Writes it as if it had been asked for there.
    ///
    /// # Errors
    /// If the folder holds something else, or cannot be written.
    pub fn save(&mut self, folder: &Path, replaces: bool) -> Result<(), Error> {
        let mut context = self.context.clone().write_to(folder);
        context.on_earlier = if replaces { OnEarlier::Replace } else { OnEarlier::Refuse };
        let mut folder = ReportFolder::claim(context.destination.as_ref().expect("it was just given"))?;
        folder.spare(if replaces { &self.job.sources } else { &[] })?;
        let mut manifest = Manifest { status: Status::Preparing, exit_code: None, ..self.manifest.clone() };
        folder.begin(&mut manifest, &self.job.inputs, &context)?;

        let (games, programs) = (GamesSource::File(self.folder.join(GAMES_FILE)), std::mem::take(&mut self.programs));
        let mut kept = Kept { folder, manifest, games, programs };
        let summary = self.report.take().expect("saving puts it back").summary;
        let (report, saved) = match publish(&self.job.app, &self.job.inputs, summary, Some(&mut kept), &context) {
            Ok(report) => (report, Ok(())),
            Err(Error::NotWritten { report, cause }) => (*report, Err(*cause)),
            Err(other) => unreachable!("only writing can fail: {other}"),
        };
        (self.report, self.programs) = (Some(report), kept.programs);
        saved
    }
}
