//! Standard output and standard error, without a panic when either is closed.

use std::io::{self, IsTerminal, Write};

use crate::app::Error;
use crate::input::Problems;
use crate::input::names::printable;

/// An exit code, or why the command could not be carried out.
pub(super) type Exit = Result<u8, Error>;

/// A reader that has gone away, as `head` does, is no error.
pub(super) fn print(text: &str) -> Result<(), Error> {
    let mut out = io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::Write { path: "the output".into(), cause })
        }
        _ => Ok(()),
    }
}

/// One line on standard error.
pub(super) fn note(line: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(line));
}

/// The same, clear of a bar or a `^C` that a terminal is showing.
pub(super) fn note_afresh(line: &str) {
    if io::stderr().is_terminal() {
        note("");
    }
    note(line);
}

pub(super) fn warn(message: &str) {
    note(&format!("warning: {message}"));
}

pub(super) fn problems(problems: &Problems) {
    if !problems.is_empty() {
        let _ = writeln!(anstream::stderr(), "{}", problems.render(true));
    }
}
