//! Plays a job's games, with a checkpoint if it has a folder.

use std::path::PathBuf;
use std::time::Instant;

use crate::app::context::{Context, OnEarlier, Progress};
use crate::app::error::{Error, cannot_write};
use crate::app::games_file::GamesSource;
use crate::app::publish::Kept;
use crate::app::registry::App;
use crate::app::report::{DONE, StoredReport};
use crate::app::store::{CHECKPOINT, Inputs, Manifest, MatchupRecorder, ReportFolder, Status, Timing};
use crate::input::{read_stored, refusal};
use crate::lab::{Plan, Summary};
use crate::platform::Shell;
use crate::report::{MARKDOWN, SUMMARY};
use crate::sim::{Cluster, Compiler, Executor, Monitor, Programs, Session, Shard, Threads};

pub(super) struct ReadyJob {
    pub app: App,
    pub inputs: Inputs,
    pub plan: Plan,
    pub compile: Compiler,
    /// The files and folders that it was read from.
    pub sources: Vec<PathBuf>,
}

impl ReadyJob {
    pub fn play(&self, shard: Option<Shard>, context: &Context) -> Result<(Summary, Option<Kept>), Error> {
        let mut manifest = Manifest::new(self.inputs.job.scope.seed, shard, context);
        let Some(destination) = &context.destination else {
            if self.inputs.job.question.lists_games() {
                return Err(refusal("games.csv needs a folder to be written to", "").into());
            }
            return Ok((self.answer(None, &mut manifest, context)?.0, None));
        };
        let mut folder = ReportFolder::claim(destination)?;
        let is_resumed = context.on_earlier == OnEarlier::Resume;
        if context.on_earlier == OnEarlier::Replace {
            folder.spare(&self.sources)?;
        }
        match folder.earlier().filter(|_| is_resumed) {
            Some(_) => manifest = self.resume(&mut folder, manifest, context)?,
            None => folder.begin(&mut manifest, &self.inputs, context)?,
        }
        match self.answer(Some(&folder), &mut manifest, context) {
            Ok((summary, programs)) => {
                let games = GamesSource::Checkpoints(vec![folder.path.join(CHECKPOINT)]);
                Ok((summary, Some(Kept { games, folder, manifest, programs })))
            }
            Err(cause) if folder.has_checkpoint() && (manifest.timing.games > 0 || is_resumed) => {
                Err(Error::Resumable { folder: folder.path, cause: Box::new(cause) })
            }
            Err(cause) => {
                folder.abandon(&manifest);
                Err(cause)
            }
        }
    }

    /// A replacement that was begun comes first, and then the report that it was to replace.
    fn resume(&self, folder: &mut ReportFolder, ours: Manifest, context: &Context) -> Result<Manifest, Error> {
        folder.turn_to_latest_work();
        match self.take_over(folder, ours.clone(), context) {
            Err(Error::Occupied { .. } | Error::Input(_)) if folder.path != folder.home => {
                folder.path = folder.home.clone();
                self.take_over(folder, ours, context)
            }
            result => result,
        }
    }

    /// The manifest to go on with, if the folder holds the start of this same job.
    fn take_over(&self, folder: &ReportFolder, ours: Manifest, context: &Context) -> Result<Manifest, Error> {
        let earlier = folder.earlier().ok_or_else(|| refusal("there is nothing to resume", ""))?;
        earlier.warn_of_engine(&folder.path, context);
        let difference = Inputs::read(&self.app, &folder.path, &earlier)?.difference(&self.inputs);
        if let Some(what) = difference.or_else(|| (earlier.shard != ours.shard).then(|| "the shard".into())) {
            let command = Shell::HERE.line(earlier.command.into_iter());
            let starter = if command.is_empty() { "a program".into() } else { format!("`{command}`") };
            let help = format!("it was started by {starter}; --force starts afresh");
            return Err(Error::occupied(format!("cannot resume {}: {what} differs", folder.path.display()), &help));
        }
        if earlier.status == Status::Complete {
            let [markdown, json] = [MARKDOWN, SUMMARY].map(|name| {
                let bytes = read_stored(&folder.path.join(name)).unwrap_or_default();
                String::from_utf8_lossy(&bytes).replace(|letter: char| letter.is_control() && letter != '\n', "")
            });
            let (folder, exit_code) = (folder.path.clone(), earlier.exit_code.unwrap_or(DONE));
            return Err(Error::AlreadyComplete(Box::new(StoredReport { folder, markdown, json, exit_code })));
        }
        let Manifest { files, inputs_sha256, status, reader, .. } = earlier;
        Ok(Manifest { files, inputs_sha256, status, reader, ..ours })
    }

    /// With how many threads it has.
    fn executor(&self, context: &Context) -> Result<(Box<dyn Executor>, usize), Error> {
        let Some(address) = &context.cluster else {
            let pool = Threads::new(context.threads, self.compile, &context.cancel).map_err(Error::Play)?;
            let threads = pool.count();
            return Ok((Box::new(pool), threads));
        };
        let listener = context.clone();
        let cluster = Cluster::connect(
            (address, self.app.host.as_ref()),
            &context.cancel,
            Box::new(move |warning| listener.warn(warning)),
        )?;
        let threads = cluster.threads;
        if threads == 0 {
            context.tell(Progress::WaitingForWorkers);
        }
        Ok((Box::new(cluster), threads))
    }

    /// With the external bots, still running, for the example games.
    fn answer(
        &self,
        folder: Option<&ReportFolder>,
        manifest: &mut Manifest,
        context: &Context,
    ) -> Result<(Summary, Programs), Error> {
        context.tell(Progress::Started(self.plan));
        let (mut executor, threads) = self.executor(context)?;
        let checkpoint = folder.map(ReportFolder::open_checkpoint).transpose()?.unwrap_or_default();
        let mut session = Session::new(executor.as_mut(), checkpoint, manifest.shard, context, &context.cancel);
        let started = Instant::now();
        let answer = self
            .inputs
            .lab()
            .answer(&self.inputs.job.question, &mut MatchupRecorder { runner: &mut session, manifest });
        let (games, seconds) = (session.games_played, started.elapsed().as_secs_f64());
        manifest.timing = Timing { games, seconds, threads };
        match folder {
            Some(folder) if manifest.shard.is_some() || self.inputs.job.question.lists_games() => {
                session.save().map_err(cannot_write(&folder.path.join(CHECKPOINT)))?
            }
            // With the last games saved too, a report that cannot be written costs none of them.
            Some(folder) if folder.has_checkpoint() => _ = session.save(),
            _ => {}
        }
        let summary = answer.map_err(Error::Play)?;
        let programs =
            executor.finish().map_err(Error::Play)?.unwrap_or_else(|| Programs::cancelled_by(context.cancel.clone()));
        context.tell(Progress::Finished { games, seconds });
        Ok((summary, programs))
    }
}
