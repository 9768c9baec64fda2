//! One report from the shards of a command.

use std::collections::BTreeMap;
use std::path::Path;

use super::context::Context;
use super::error::Error;
use super::games_file::GamesSource;
use super::publish::{Kept, publish};
use super::registry::App;
use super::report::Report;
use super::store::{CHECKPOINT, Inputs, Manifest, MatchupRecorder, ReportFolder};
use crate::input::names::and_list;
use crate::input::{Origin, Problems, refusal};
use crate::lab::Answer;
use crate::sim::{Checkpoint, Programs, Shard, StoredShards};

struct StoredShard {
    name: String,
    shard: Shard,
    engine: u32,
    inputs: Inputs,
    checkpoint: Checkpoint,
}

fn read_shard(app: &App, folder: &Path, context: &Context) -> Result<StoredShard, Problems> {
    let (manifest, name) = (Manifest::read(folder)?, folder.display().to_string());
    manifest.warn_of_engine(folder, context);
    let shard = manifest.shard.ok_or_else(|| refusal(format!("{name} is a whole report, not a shard"), ""))?;
    let checkpoint = Checkpoint::open(&folder.join(CHECKPOINT))
        .map_err(|error| refusal(format!("cannot read {name}: {error}"), ""))?;
    Ok(StoredShard { name, shard, engine: manifest.engine, inputs: Inputs::read(app, folder, &manifest)?, checkpoint })
}

fn check_shards(parts: &[StoredShard], problems: &mut Problems) {
    let (first, mut by_index) = (&parts[0], BTreeMap::new());
    let mut refuse = |message: String| _ = problems.error(&Origin::default(), message);
    for StoredShard { name, shard, engine, inputs, .. } in parts {
        let count = (shard.count != first.shard.count).then(|| "the number of shards".into());
        if let Some(what) =
            first.inputs.difference(inputs).or(count).or_else(|| (*engine != first.engine).then(|| "the engine".into()))
        {
            refuse(format!("{name} does not match {}: {what} differs", first.name));
        } else if let Some(other) = by_index.insert(shard.index, name) {
            refuse(format!("shard {}/{} is given twice: {other} and {name}", shard.index, shard.count));
        }
    }
    let missing = (1..=first.shard.count).filter(|index| !by_index.contains_key(index));
    let mut missing: Vec<String> = missing.map(|index| format!("{index}/{}", first.shard.count)).collect();
    if missing.len() > 20 {
        let more = missing.drain(19..).count();
        missing.push(format!("{more} more"));
    }
    match &missing[..] {
        [] => {}
        [one] => refuse(format!("shard {one} is missing")),
        many => refuse(format!("shards {} are missing", and_list(many))),
    }
}

impl App {
    /// Joins the folders of all the shards of one request into the report that it would have given whole.
    ///
    /// # Errors
    /// If a shard is missing, unfinished or of another request, or the report cannot be written.
    pub fn merge(&self, shards: &[impl AsRef<Path>], context: &Context) -> Result<Report<Answer>, Error> {
        let parts =
            shards.iter().map(|folder| read_shard(self, folder.as_ref(), context)).collect::<Result<Vec<_>, _>>()?;
        let inputs = parts.first().ok_or_else(|| refusal("no shard is named", ""))?.inputs.clone();
        let mut problems = Problems::default();
        check_shards(&parts, &mut problems);
        inputs.lab().plan(&inputs.job.question, &mut problems);
        if problems.errors() > 0 {
            return Err(problems.into());
        }
        let stored = parts.into_iter().map(|part| (part.name, part.shard, part.checkpoint)).collect();
        let mut manifest = Manifest::new(inputs.job.scope.seed, None, context);
        let mut recorder =
            MatchupRecorder { runner: &mut StoredShards { shards: stored, round: 0 }, manifest: &mut manifest };
        let summary = inputs.lab().answer(&inputs.job.question, &mut recorder).map_err(|why| refusal(why, ""))?;
        let Some(destination) = &context.destination else { return publish(self, &inputs, summary, None, context) };
        let mut folder = ReportFolder::claim(destination)?;
        if shards.iter().any(|shard| shard.as_ref().canonicalize().ok() == folder.path.canonicalize().ok()) {
            return Err(Error::occupied(
                format!("{} is one of the shards", folder.path.display()),
                "give another --out",
            ));
        }
        folder.begin(&mut manifest, &inputs, context)?;
        let games = GamesSource::Checkpoints(shards.iter().map(|shard| shard.as_ref().join(CHECKPOINT)).collect());
        publish(
            self,
            &inputs,
            summary,
            Some(&mut Kept { folder, manifest, games, programs: Programs::none(context.cancel.clone()) }),
            context,
        )
    }
}
