//! Ctrl-C, and the signals that ask a program to stop.

use std::io;
use std::sync::Arc;

/// Calls `handler` on a thread of its own for Ctrl-C, SIGTERM and a hang-up. A hang-up that is set to be ignored, as
/// by `nohup`, stays so.
pub(crate) fn on_interrupt(handler: impl Fn() + Send + Sync + 'static) -> io::Result<()> {
    let handler = Arc::new(handler);
    let first = handler.clone();
    // If any of its three signals is not as usual, this fails and leaves all three as they were.
    match ctrlc::try_set_handler(move || first()) {
        Ok(()) => Ok(()),
        #[cfg(unix)]
        Err(_) => {
            use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
            let hang_up = a_hang_up_kills().then_some(SIGHUP);
            let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM].into_iter().chain(hang_up))?;
            std::thread::spawn(move || signals.forever().for_each(|_| handler()));
            Ok(())
        }
        #[cfg(not(unix))]
        Err(error) => Err(io::Error::other(error)),
    }
}

/// A script's `&` ignores Ctrl-C but not a hang-up. Safe Rust cannot read which are ignored, but a child inherits that.
#[cfg(unix)]
fn a_hang_up_kills() -> bool {
    let child = std::process::Command::new("/bin/sh").args(["-c", "kill -HUP $$"]).status();
    child.is_ok_and(|status| !status.success())
}
