//! The `tiltlab` command.

use std::ffi::c_long;

/// The system's allocator keeps what the threads free, which adds half to the peak of a large run.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Freed memory goes back this soon, so that the report is not made on top of the tallies.
const PURGE_MILLISECONDS: c_long = 10;

fn main() -> std::process::ExitCode {
    mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, PURGE_MILLISECONDS);
    tiltlab::cli::main()
}
