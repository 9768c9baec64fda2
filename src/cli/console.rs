//! Standard output and standard error, without a panic when either is closed.

use std::io::{self, IsTerminal, Write};

use super::refusal;
use crate::input::Problems;
use crate::input::names::printable;

/// A reader that has gone away, as `head` does, is no error.
pub(super) fn print(text: &str) -> Result<(), Problems> {
    let mut out = io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(refusal(format!("cannot write the output: {error}"), ""))
        }
        _ => Ok(()),
    }
}

/// One line on standard error.
pub(super) fn note(line: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(line));
}

pub(super) fn warn(message: &str) {
    note(&format!("warning: {message}"));
}

pub(super) fn problems(problems: &Problems) {
    let colour = io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    if !problems.is_empty() {
        let _ = writeln!(io::stderr(), "{}", problems.render(colour));
    }
}
