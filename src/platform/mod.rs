//! All that differs between Linux, macOS and Windows. Only Linux is tested, so the rest cites what it relies on.

mod file_names;
mod files;
mod process;
mod shell;
mod signals;

pub(crate) use self::file_names::{name_of_stem, stem_for};
pub(crate) use self::files::{open_to_change, sync};
pub(crate) use self::process::{Process, program_in, spawn_apart, was_signalled};
pub(crate) use self::shell::Shell;
pub(crate) use self::signals::on_interrupt;
