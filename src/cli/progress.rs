//! The progress bar, and Ctrl-C.

use std::sync::atomic::{AtomicBool, Ordering};

use indicatif::{ProgressBar, ProgressState, ProgressStyle};

use super::{INTERRUPTED, console};
use crate::input::names::printable;
use crate::lab::Plan;
use crate::lab::words::thousands;
use crate::sim::Progress;

pub(super) static INTERRUPT: AtomicBool = AtomicBool::new(false);

/// The first Ctrl-C or SIGTERM asks the command to save and stop. The third stops it at once: some programs, such as
/// `timeout`, send one signal twice.
pub(super) fn catch_interrupts() {
    let mut signals = 0;
    let caught = ctrlc::set_handler(move || {
        INTERRUPT.store(true, Ordering::Relaxed);
        signals += 1;
        if signals > 2 {
            std::process::exit(INTERRUPTED.into());
        }
    });
    if let Err(error) = caught {
        console::warn(&format!("Ctrl-C will not write a partial report: {error}"));
    }
}

/// It is drawn only on a terminal, and leaves nothing behind.
pub(super) struct Bar(ProgressBar);

impl Bar {
    pub fn new(plan: Plan) -> Self {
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
        Self(ProgressBar::new(plan.likely.unwrap_or(plan.games)).with_style(style.with_key("rate", rate)))
    }
}

impl Progress for Bar {
    fn advance(&mut self, games: u64, restored: bool) {
        self.0.inc(games);
        if restored && games > 0 {
            self.0.reset_eta();
        }
    }

    fn report(&mut self, status: &str) {
        self.0.set_message(printable(status));
    }

    fn warn(&mut self, message: &str) {
        self.0.suspend(|| console::warn(message));
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
