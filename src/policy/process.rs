//! Starts a program so that it misses our Ctrl-C, and so that whatever it starts can be ended with it.

use std::io;
use std::process::Command;

use process_wrap::std::{ChildWrapper, CommandWrap};

pub(crate) type Process = Box<dyn ChildWrapper>;

pub(crate) fn spawn_apart(command: Command) -> io::Result<Process> {
    let mut command = CommandWrap::from(command);
    #[cfg(unix)]
    command.wrap(process_wrap::std::ProcessGroup::leader());
    #[cfg(windows)]
    command.wrap(process_wrap::std::JobObject);
    command.spawn()
}
