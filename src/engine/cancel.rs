//! Asks games to stop, from any thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// Stops the requests whose [`Context`](crate::Context) holds it or a clone of it. Each then saves its games, and
/// returns a partial report.
#[derive(Clone, Debug, Default)]
pub struct CancelToken(Arc<AtomicBool>);

impl CancelToken {
    /// Asks them to stop. That cannot be taken back.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Until it is cancelled, or for so long.
    pub(crate) fn wait(&self, longest: Duration) {
        let start = Instant::now();
        while !self.is_cancelled() && start.elapsed() < longest {
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    pub(crate) fn check(&self) -> Result<(), String> {
        if self.is_cancelled() { Err("it was stopped".into()) } else { Ok(()) }
    }

    /// Whether they have been asked.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
