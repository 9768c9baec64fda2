//! Plays a job's games, with a checkpoint if it has a folder.

use std::time::Instant;

use crate::app::context::{Context, OnEarlier, Progress};
use crate::app::error::{Error, cannot_write};
use crate::app::publish::Kept;
use crate::app::registry::App;
use crate::app::report::{DONE, StoredReport};
use crate::app::store::{CHECKPOINT, Inputs, Manifest, MatchupRecorder, ReportFolder, Status, Timing};
use crate::input::refusal;
use crate::lab::{Plan, Summary};
use crate::report::{MARKDOWN, SUMMARY, shell_word};
use crate::sim::{Cluster, Compiler, Executor, Session, Shard, Threads};

pub(super) struct ReadyJob {
    pub app: App,
    pub inputs: Inputs,
    pub plan: Plan,
    pub compile: Compiler,
}

impl ReadyJob {
    pub fn play(&self, shard: Option<Shard>, context: &Context) -> Result<(Summary, Option<Kept>), Error> {
        let mut manifest = Manifest::new(self.inputs.job.scope.seed, shard, context);
        let Some(destination) = &context.destination else {
            if self.inputs.job.question.lists_games() {
                return Err(refusal("games.csv needs a folder to be written to", "").into());
            }
            return Ok((self.answer(None, &mut manifest, context)?, None));
        };
        let folder = ReportFolder::claim(destination)?;
        let is_resumed = context.on_earlier == OnEarlier::Resume;
        match folder.earlier().filter(|_| is_resumed) {
            Some(earlier) => manifest = self.take_over(&folder, earlier, manifest, context)?,
            None => folder.begin(&mut manifest, &self.inputs, context)?,
        }
        match self.answer(Some(&folder), &mut manifest, context) {
            Ok(summary) => {
                Ok((summary, Some(Kept { checkpoints: vec![folder.path.join(CHECKPOINT)], folder, manifest })))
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

    /// The manifest to go on with, if the folder holds the start of this same job.
    fn take_over(
        &self,
        folder: &ReportFolder,
        earlier: Manifest,
        ours: Manifest,
        context: &Context,
    ) -> Result<Manifest, Error> {
        earlier.warn_of_engine(&folder.path, context);
        let difference = Inputs::read(&self.app, &folder.path, &earlier)?.difference(&self.inputs);
        if let Some(what) = difference.or_else(|| (earlier.shard != ours.shard).then(|| "the shard".into())) {
            let words: Vec<String> = earlier.command.iter().map(|word| shell_word(word)).collect();
            let starter = if words.is_empty() { "a program".into() } else { format!("`{}`", words.join(" ")) };
            let help = format!("it was started by {starter}; --force starts afresh");
            return Err(Error::occupied(format!("cannot resume {}: {what} differs", folder.path.display()), &help));
        }
        if earlier.status == Status::Complete {
            let [markdown, json] =
                [MARKDOWN, SUMMARY].map(|name| std::fs::read_to_string(folder.path.join(name)).unwrap_or_default());
            let (folder, exit_code) = (folder.path.clone(), earlier.exit_code.unwrap_or(DONE));
            return Err(Error::AlreadyComplete(Box::new(StoredReport { folder, markdown, json, exit_code })));
        }
        let Manifest { files, inputs_sha256, status, reader, .. } = earlier;
        Ok(Manifest { files, inputs_sha256, status, reader, ..ours })
    }

    /// With how many threads it has.
    fn executor(&self, context: &Context) -> Result<(Box<dyn Executor>, usize), Error> {
        let Some(address) = &context.cluster else {
            let pool = Threads::new(context.threads, self.compile).map_err(Error::Play)?;
            let threads = pool.count();
            return Ok((Box::new(pool), threads));
        };
        let cluster = Cluster::connect(address, &context.cancel)?;
        let threads = cluster.threads;
        if threads == 0 {
            context.tell(Progress::WaitingForWorkers);
        }
        Ok((Box::new(cluster), threads))
    }

    fn answer(
        &self,
        folder: Option<&ReportFolder>,
        manifest: &mut Manifest,
        context: &Context,
    ) -> Result<Summary, Error> {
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
        context.tell(Progress::Finished { games, seconds });
        Ok(summary)
    }
}
