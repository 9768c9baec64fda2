//! How a request is carried out, as against what it asks. Nothing here changes a result.

use std::path::PathBuf;
use std::sync::Arc;

use crate::input::Problems;
use crate::lab::Plan;
use crate::sim::{CancelToken, ClusterAddress, Monitor};

type Listener = Arc<dyn Fn(Progress<'_>) + Send + Sync>;

/// Where a request plays, where it writes, who hears of its progress, and what can stop it. The default plays on all
/// cores, in silence, and writes nothing.
///
/// ```
/// use tiltlab::{App, CancelToken, Context, Progress, Run};
///
/// let (app, token) = (App::with_built_in_games(), CancelToken::default());
/// let context = Context::default().threads(1).cancelled_by(token.clone()).on_progress(move |progress| {
///     if let Progress::Played(1..) = progress {
///         token.cancel();
///     }
/// });
/// let report = app.run(&app.open("biomes")?, Run::new().games(1_000_000_000), &context)?;
/// assert!(report.summary().partial);
/// # Ok::<(), tiltlab::Error>(())
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Context {
    pub(crate) threads: usize,
    pub(crate) cluster: Option<ClusterAddress>,
    pub(crate) cancel: CancelToken,
    pub(crate) destination: Option<Destination>,
    pub(crate) on_earlier: OnEarlier,
    pub(crate) is_for_excel: bool,
    pub(crate) runs_stored_bots: bool,
    pub(crate) command_line: Vec<String>,
    listener: Option<Listener>,
}

#[derive(Clone)]
pub(crate) enum Destination {
    Folder(PathBuf),
    NumberedUnder(PathBuf),
    /// One that the report's commands do not name, since it will not last.
    Scratch(PathBuf),
}

/// What to do about an earlier report in the folder.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum OnEarlier {
    #[default]
    Refuse,
    Replace,
    Resume,
}

/// News of a request, given on the thread that made it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Progress<'a> {
    /// Doubts about the files or the request, which do not stop it.
    Doubts(&'a Problems),
    /// Something else that the user should know.
    Warning(&'a str),
    /// The games begin.
    Started(Plan),
    /// The cluster has no workers yet.
    WaitingForWorkers,
    /// So many more games have been played.
    Played(u64),
    /// So many more came from a checkpoint, and took no time.
    Restored(u64),
    /// How a search is going.
    Status(&'a str),
    /// The games are over.
    Finished {
        /// Those that were played just now.
        games: u64,
        /// How long they took.
        seconds: f64,
    },
}

impl Context {
    /// Plays on this many threads. 0 means all cores.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Plays on a cluster instead.
    pub fn cluster(self, address: ClusterAddress) -> Self {
        Self { cluster: Some(address), ..self }
    }

    /// Stops early once this is cancelled.
    pub fn cancelled_by(self, cancel: CancelToken) -> Self {
        Self { cancel, ..self }
    }

    /// Tells `listener` how it is going.
    pub fn on_progress(self, listener: impl Fn(Progress<'_>) + Send + Sync + 'static) -> Self {
        Self { listener: Some(Arc::new(listener)), ..self }
    }

    /// Writes the report, and checkpoints on the way, to this folder.
    pub fn write_to(self, folder: impl Into<PathBuf>) -> Self {
        Self { destination: Some(Destination::Folder(folder.into())), ..self }
    }

    /// Writes them to a new numbered folder within this one.
    pub fn write_under(self, parent: impl Into<PathBuf>) -> Self {
        Self { destination: Some(Destination::NumberedUnder(parent.into())), ..self }
    }

    /// Writes them to a temporary folder.
    #[doc(hidden)]
    pub fn write_aside(self, folder: PathBuf) -> Self {
        Self { destination: Some(Destination::Scratch(folder)), ..self }
    }

    /// Replaces an earlier report in the folder.
    pub fn replace(self) -> Self {
        Self { on_earlier: OnEarlier::Replace, ..self }
    }

    /// Goes on from the folder's checkpoint, if it has one. For a checkpoint of an earlier release, open the set with
    /// [`SetSource::resuming`](crate::SetSource::resuming).
    pub fn resume(self) -> Self {
        Self { on_earlier: OnEarlier::Resume, ..self }
    }

    /// Starts CSV files with a byte-order mark, so that Excel shows accents rightly.
    pub fn for_excel(self) -> Self {
        Self { is_for_excel: true, ..self }
    }

    /// Lets a replay or a comparison start the external bots that a stored report names. Those can be any program.
    pub fn run_stored_bots(self) -> Self {
        Self { runs_stored_bots: true, ..self }
    }

    /// The words that a report records as the command that made it. The commands that it suggests begin with the first.
    pub fn command_line(self, words: impl IntoIterator<Item = String>) -> Self {
        Self { command_line: words.into_iter().collect(), ..self }
    }

    pub(crate) fn tell(&self, progress: Progress) {
        if let Some(listener) = &self.listener {
            listener(progress);
        }
    }

    pub(crate) fn tell_doubts(&self, problems: &Problems) {
        if !problems.is_empty() {
            self.tell(Progress::Doubts(problems));
        }
    }
}

impl Monitor for Context {
    fn advance(&self, games: u64, restored: bool) {
        self.tell(if restored { Progress::Restored(games) } else { Progress::Played(games) });
    }

    fn report(&self, status: &str) {
        self.tell(Progress::Status(status));
    }

    fn warn(&self, message: &str) {
        self.tell(Progress::Warning(message));
    }
}
