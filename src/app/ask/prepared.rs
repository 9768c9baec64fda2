//! A request that has been checked, and can be played.

use super::answered::Answered;
use super::play::ReadyJob;
use super::request::Request;
use super::request_checker::RequestChecker;
use crate::app::context::{Context, Destination, OnEarlier};
use crate::app::error::Error;
use crate::app::publish::{Kept, publish};
use crate::app::registry::App;
use crate::app::report::{DONE, PlayedShard, Report};
use crate::app::store::{Earlier, Status};
use crate::games::CheckedSet;
use crate::input::{Problems, refusal};
use crate::lab::{Answer, Plan, Unread};
use crate::sim::Shard;

/// A request that is known to be sound. No game has been played yet, and nothing written.
pub struct Prepared<T> {
    job: ReadyJob,
    warnings: Problems,
    pick: fn(Answer) -> Option<T>,
}

impl App {
    /// Checks a request, plays it, and writes its report where the context says.
    ///
    /// # Errors
    /// If the request does not fit the set, a bot fails, or the report cannot be written.
    pub fn ask<T>(&self, set: &CheckedSet, request: Request<T>, context: &Context) -> Result<Report<T>, Error> {
        let prepared = self.prepare(set, request, context)?;
        context.tell_doubts(prepared.warnings());
        prepared.play(context)
    }

    /// The first half of [`ask`](Self::ask), for a caller who wants to know the size of the job, or to play a shard.
    ///
    /// ```
    /// use tiltlab::{App, Context, Sweep};
    ///
    /// let app = App::with_built_in_games();
    /// let sweep = Sweep::new().decks(["blitz", "tide"]).vary("start_energy", [30, 40]).games(100);
    /// assert_eq!(app.prepare(&app.open("biomes")?, sweep, &Context::default())?.plan().games, 300);
    /// # Ok::<(), tiltlab::Error>(())
    /// ```
    ///
    /// # Errors
    /// With all that is wrong with the request.
    pub fn prepare<T>(&self, set: &CheckedSet, request: Request<T>, context: &Context) -> Result<Prepared<T>, Error> {
        let (compile, mut problems) = (self.game_of(set)?.compile, Problems::default());
        let earlier = match (&context.destination, context.on_earlier) {
            (Some(Destination::Folder(folder)), OnEarlier::Resume) => Earlier::read(self, folder),
            _ => None,
        };
        let reader = RequestChecker {
            app: self,
            asked: &request.asked,
            earlier: earlier.as_ref(),
            context,
            problems: &mut problems,
        };
        let Some(inputs) = reader.read(set).filter(|_| problems.errors() == 0) else { return Err(problems.into()) };
        let plan = inputs.lab().plan(&inputs.job.question, &mut problems);
        if problems.errors() > 0 {
            return Err(problems.into());
        }
        Ok(Prepared {
            job: ReadyJob { app: self.clone(), sources: request.asked.sources(&inputs, set), inputs, plan, compile },
            warnings: problems,
            pick: request.pick,
        })
    }
}

impl<T> Prepared<T> {
    /// How many games it takes.
    pub fn plan(&self) -> Plan {
        self.job.plan
    }

    /// Doubts about the request. Those about a set are [the set's](CheckedSet::warnings).
    pub fn warnings(&self) -> &Problems {
        &self.warnings
    }

    /// The cards that will play without their text, if any will.
    pub fn unread(&self) -> Option<Unread> {
        self.job.inputs.lab().unread(&self.job.inputs.job.question)
    }

    /// Plays it. If it is cancelled, the report is partial.
    ///
    /// # Errors
    /// If a bot fails, or the report cannot be written.
    pub fn play(self, context: &Context) -> Result<Report<T>, Error> {
        let (summary, mut kept) = self.job.play(None, context)?;
        let Report { summary, rendered, folder, patch_basis } =
            publish(&self.job.app, &self.job.inputs, summary, kept.as_mut(), context)?;
        let summary = summary.narrowed(self.pick).expect("a question gets its own kind of answer");
        Ok(Report { summary, rendered, folder, patch_basis })
    }

    /// Whether its games are fixed beforehand, as they must be for shards.
    ///
    /// # Errors
    /// If they are not.
    pub fn check_shardable(&self) -> Result<(), Error> {
        if self.job.plan.stops_early {
            let message = "this command chooses its games by the results so far, so it cannot be split into shards";
            return Err(
                refusal(message, "use --cluster; shards need a number of games that is fixed beforehand").into()
            );
        }
        Ok(())
    }

    /// Plays one part of it into the context's folder.
    ///
    /// # Errors
    /// If it cannot be split, the context has no folder, a bot fails, or the games cannot be written.
    pub fn play_shard(self, shard: Shard, context: &Context) -> Result<PlayedShard, Error> {
        self.check_shardable()?;
        let no_folder = || refusal("a shard needs a folder to be written to", "");
        context.destination.as_ref().ok_or_else(no_folder)?;
        let (summary, kept) = self.job.play(Some(shard), context)?;
        let Kept { mut folder, mut manifest, .. } = kept.ok_or_else(no_folder)?;
        if !summary.partial {
            (manifest.status, manifest.exit_code) = (Status::Complete, Some(DONE));
            folder.save(&manifest)?;
            folder.finish()?;
        }
        Ok(PlayedShard { folder: folder.path, is_partial: summary.partial })
    }
}

impl Prepared<Answer> {
    /// Like [`play`](Self::play), for a report that may be saved again. The context must have a folder.
    ///
    /// # Errors
    /// As for that.
    #[doc(hidden)]
    pub fn play_to_keep(self, context: &Context) -> Result<Answered, Error> {
        Answered::play(self.job, context)
    }
}
