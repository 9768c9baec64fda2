//! Says what is going on, once it has gone on for long enough to wonder.

use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::thread::JoinHandle;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::console;

pub(super) const READING: &str = "Reading the set";

const PATIENCE: Duration = Duration::from_millis(800);
const FRAME: Duration = Duration::from_millis(100);

/// It shows until it is dropped: as a spinner on a terminal, and otherwise as one line.
pub(super) struct Busy(Option<(Sender<()>, JoinHandle<()>)>);

impl Busy {
    pub fn with(doing: &'static str) -> Self {
        let (done, is_done) = channel();
        let thread = std::thread::spawn(move || {
            let goes_on = |time| is_done.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
            if !goes_on(PATIENCE) {
                return;
            }
            let style = ProgressStyle::with_template("{spinner} {msg}, {elapsed}")
                .unwrap_or_else(|_| ProgressStyle::default_spinner());
            let spinner = ProgressBar::new_spinner().with_style(style).with_message(doing);
            if spinner.is_hidden() {
                return console::note(&format!("{doing}..."));
            }
            while goes_on(FRAME) {
                spinner.tick();
            }
            spinner.finish_and_clear();
        });
        Self(Some((done, thread)))
    }
}

impl Drop for Busy {
    fn drop(&mut self) {
        if let Some((done, thread)) = self.0.take() {
            drop(done);
            drop(thread.join());
        }
    }
}

pub(super) fn while_busy<T>(doing: &'static str, work: impl FnOnce() -> T) -> T {
    let _busy = Busy::with(doing);
    work()
}
