//! Starts a program so that it misses our Ctrl-C, and so that whatever it starts can be ended with it.

use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};

use process_wrap::std::{ChildWrapper, CommandWrap};

pub(crate) type Process = Box<dyn ChildWrapper>;

pub(crate) fn spawn_apart(command: Command) -> io::Result<Process> {
    let mut command = CommandWrap::from(command);
    #[cfg(unix)]
    command.wrap(process_wrap::std::ProcessGroup::leader());
    // process-wrap starts it suspended, and puts it in a job before it runs. Its `start_kill` terminates that job, which
    // holds every descendant, and its `wait` returns once the job is empty.
    #[cfg(windows)]
    command.wrap(process_wrap::std::JobObject);
    command.spawn()
}

/// A path such as `./bot` counts from the folder that the program runs in. `Command::current_dir` documents that as
/// "platform specific and unstable", and advises a whole path.
pub(crate) fn program_in(folder: &Path, program: &str) -> PathBuf {
    if Path::new(program).components().count() > 1 { folder.join(program) } else { program.into() }
}

/// Whether it seems to have ended by a signal, or to have said that it did.
pub(crate) fn was_signalled(status: ExitStatus) -> bool {
    // Unix gives no code then, and shells give 128 more than the signal. On Windows it is an NTSTATUS such as
    // STATUS_CONTROL_C_EXIT, which is negative as an `i32`.
    status.code().is_none_or(|code| !(0..=128).contains(&code))
}
