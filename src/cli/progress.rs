//! The progress bar, and Ctrl-C.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use indicatif::{ProgressBar, ProgressState, ProgressStyle};

use super::busy::Busy;
use super::console;
use crate::app::{INTERRUPTED, Progress};
use crate::input::names::printable;
use crate::lab::{Plan, decimal, thousands};
use crate::platform::on_interrupt;
use crate::sim::{CancelToken, Shard};

/// The first Ctrl-C or SIGTERM asks the command to save and stop. The third stops it at once: some programs, such as
/// `timeout`, send one signal twice.
pub(super) fn catch_interrupts(token: CancelToken) {
    let signals = AtomicU32::new(0);
    let caught = on_interrupt(move || {
        token.cancel();
        match signals.fetch_add(1, Ordering::Relaxed) {
            0 => console::note_afresh("Stopping, and saving the work so far."),
            1 => {}
            _ => std::process::exit(INTERRUPTED.into()),
        }
    });
    if let Err(error) = caught {
        console::warn(&format!("Ctrl-C will stop at once, without saving: {error}"));
    }
}

/// How many games there are, in words.
pub(super) fn announcement(plan: Plan, shard: Option<Shard>) -> String {
    let main = match (shard, plan.stops_early) {
        (Some(Shard { index, count }), _) => format!("shard {index} of {count} of {} games", thousands(plan.games)),
        (None, true) => {
            let likely = plan.likely.map(|likely| format!(", and probably no more than about {}", thousands(likely)));
            format!("at most {} games{}", thousands(plan.games), likely.unwrap_or_default())
        }
        (None, false) => format!("{} games", thousands(plan.games)),
    };
    match plan.second_opinion {
        0 => main,
        _ if plan.stops_early => format!("{main}, and more for a second opinion"),
        games => format!("{main}, and {} for a second opinion", thousands(games)),
    }
}

/// Shows news on standard error. Its bar is drawn only on a terminal, and leaves nothing behind.
#[derive(Clone)]
pub(super) struct ProgressDisplay {
    bar: ProgressBar,
    shard: Option<Shard>,
    /// From the end of the games until it is cleared.
    writing: Arc<Mutex<Option<Busy>>>,
}

impl ProgressDisplay {
    pub fn new(shard: Option<Shard>) -> Self {
        Self { bar: ProgressBar::no_length(), shard, writing: Arc::default() }
    }

    pub fn show(&self, progress: Progress) {
        match progress {
            Progress::Doubts(problems) => console::problems(problems),
            Progress::Warning(message) if self.bar.length().is_none() => console::warn(message),
            Progress::Warning(message) => self.bar.suspend(|| console::warn(message)),
            Progress::Started(plan) => self.start(plan),
            Progress::WaitingForWorkers => {
                self.bar.suspend(|| console::note("The cluster has no workers yet. Waiting for one."))
            }
            Progress::Played(games) => self.bar.inc(games),
            Progress::Restored(0) => {}
            Progress::Restored(games) => {
                self.bar.inc(games);
                self.bar.reset_eta();
            }
            Progress::Status(status) => self.bar.set_message(printable(status)),
            Progress::Finished { games, seconds } => self.finish(games, seconds),
        }
    }

    fn start(&self, plan: Plan) {
        if plan.games > 0 {
            console::note(&format!("Playing {}.", announcement(plan, self.shard)));
        }
        let left = match (plan.likely, plan.stops_early) {
            (Some(_), _) => "about {eta} left",
            (None, true) => "at most {eta} left",
            (None, false) => "{eta} left",
        };
        let template = format!("{{bar:24.cyan}} {{human_pos}} games, {{rate}} a second, {left}  {{wide_msg}}");
        let rate = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
            _ = out.write_str(&thousands(state.per_sec() as u64))
        };
        let style = ProgressStyle::with_template(&template).unwrap_or_else(|_| ProgressStyle::default_bar());
        self.bar.set_style(style.with_key("rate", rate));
        let games = plan.likely.unwrap_or(plan.games / self.shard.map_or(1, |shard| shard.count)) as f64;
        self.bar.set_length((games * (1.0 + plan.second_opinion as f64 / plan.games.max(1) as f64)).round() as u64);
        self.bar.reset();
        self.bar.enable_steady_tick(std::time::Duration::from_millis(250));
    }

    fn finish(&self, games: u64, seconds: f64) {
        self.clear();
        if games > 0 {
            let rate = games as f64 / seconds;
            let rate = if rate < 10.0 { decimal(rate, 2) } else { thousands(rate as u64) };
            console::note(&format!("Played {} games in {} s, {rate} a second.", thousands(games), decimal(seconds, 1)));
        }
        *self.writing.lock().unwrap_or_else(PoisonError::into_inner) = Some(Busy::with("Writing the report"));
    }

    pub fn clear(&self) {
        self.bar.finish_and_clear();
        self.writing.lock().unwrap_or_else(PoisonError::into_inner).take();
    }
}
