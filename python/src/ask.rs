//! A question, from its words to its report.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;
use tiltlab::embedding::{Answered, Order};
use tiltlab::sheet::Problems;
use tiltlab::{App, CancelToken, Error, Progress};

use crate::errors::{OutputError, exception};
use crate::functions::{Failure, chooser};
use crate::sets::Files;
use crate::waiting::{Teller, interruptibly};
use crate::{HostPaths, hosted_app};

/// Its kind, and its number or text.
type News = (&'static str, u64, String);

/// What a question came to.
#[pyclass(frozen, module = "tiltlab._native")]
#[derive(Default)]
pub(crate) struct Outcome {
    /// Where its files are. A dry run has none.
    #[pyo3(get)]
    folder: Option<PathBuf>,
    /// For a dry run, as `--json` prints it.
    #[pyo3(get)]
    plan: Option<String>,
    #[pyo3(get)]
    exit_code: u8,
    /// For what has no new report.
    note: String,
    answered: Option<Mutex<Answered>>,
}

#[pymethods]
impl Outcome {
    fn text(&self, py: Python<'_>) -> String {
        let text =
            |answered: &Mutex<Answered>| answered.lock().unwrap_or_else(PoisonError::into_inner).report().text().into();
        py.detach(|| self.answered.as_ref().map_or_else(|| self.note.clone(), text))
    }

    fn save(&self, py: Python<'_>, folder: PathBuf, force: bool) -> PyResult<()> {
        let answered = self.answered.as_ref().ok_or_else(|| OutputError::new_err("this call made no new report"))?;
        py.detach(|| answered.lock().unwrap_or_else(PoisonError::into_inner).save(&folder, force)).map_err(exception)
    }
}

fn news_of(progress: Progress<'_>) -> Option<News> {
    Some(match progress {
        Progress::Doubts(problems) => ("warning", 0, problems.to_string()),
        Progress::Warning(warning) => ("warning", 0, warning.into()),
        Progress::Started(plan) => ("started", plan.likely.unwrap_or(plan.games) + plan.second_opinion, String::new()),
        Progress::WaitingForWorkers => ("status", 0, "waiting for a worker".into()),
        Progress::Played(games) | Progress::Restored(games) => ("played", games, String::new()),
        Progress::Status(status) => ("status", 0, status.into()),
        _ => return None,
    })
}

fn answer(
    app: &App,
    words: &[OsString],
    scratch: Option<PathBuf>,
    (cancel, teller): (&CancelToken, Teller<News>),
) -> Result<Outcome, Error> {
    let Order { set, doubts, request, context, shard, is_dry_run } = app.order(words)?;
    let command = std::iter::once("tiltlab".into()).chain(words.iter().map(|word| word.to_string_lossy().into_owned()));
    let context = context.command_line(command).cancelled_by(cancel.clone());
    let context = if let Some(folder) = scratch { context.write_aside(folder) } else { context };
    let prepared = app.prepare(&set, request, &context)?;
    let doubts = [&doubts, prepared.warnings()].into_iter().filter(|doubts| !doubts.is_empty());
    for warning in doubts.map(Problems::to_string).chain(prepared.unread().map(|unread| unread.notice())) {
        teller.tell(("warning", 0, warning));
    }
    if is_dry_run {
        let plan = prepared.plan().to_json().to_string();
        return Ok(Outcome { note: plan.clone(), plan: Some(plan), ..Outcome::default() });
    }
    let context = context.on_progress(move |progress| news_of(progress).into_iter().for_each(|news| teller.tell(news)));
    let outcome = match shard {
        Some(shard) => prepared.play_shard(shard, &context).map(|played| Outcome {
            note: format!("The shard is in {}.", played.folder.display()),
            folder: Some(played.folder),
            ..Outcome::default()
        }),
        None => prepared.play_to_keep(&context).map(|answered| Outcome {
            folder: Some(answered.folder().into()),
            exit_code: answered.report().exit_code(),
            answered: Some(Mutex::new(answered)),
            ..Outcome::default()
        }),
    };
    outcome.or_else(|error| match error {
        Error::AlreadyComplete(stored) => Ok(Outcome {
            folder: Some(stored.folder),
            exit_code: stored.exit_code,
            note: stored.markdown,
            ..Outcome::default()
        }),
        other => Err(other),
    })
}

/// `words` may name any of `sets` and `functions`. Without `--out` among them, the report goes to `scratch`.
#[pyfunction]
pub(crate) fn ask(
    py: Python<'_>,
    words: Vec<OsString>,
    sets: BTreeMap<String, Files>,
    functions: BTreeMap<String, Py<PyAny>>,
    scratch: Option<PathBuf>,
    host: HostPaths,
    listener: Py<PyAny>,
) -> PyResult<Outcome> {
    let (mut app, failure) = (hosted_app(Some(host)), Failure::default());
    sets.into_iter().for_each(|(name, files)| app.add_set(name, files));
    functions.into_iter().for_each(|(name, function)| app.add_function(name, chooser(function, failure.clone())));
    let work = |cancel: &CancelToken, teller| answer(&app, &words, scratch, (cancel, teller));
    interruptibly(py, work, |py, news: News| listener.call1(py, news).map(drop))?.map_err(|error| {
        let raised = exception(error);
        raised.set_cause(py, failure.get().map(|cause| cause.clone_ref(py)));
        raised
    })
}
