//! The command line: flags in, text out. Use [`App::main`](crate::App::main) for one with your own games.

mod args;
mod arguments;
mod ask;
mod bench;
mod busy;
mod check;
mod console;
mod dispatch;
mod init;
mod order;
mod play;
mod progress;
mod replay;
mod requests;
mod results;
mod values;

use std::process::ExitCode;

pub use self::order::Order;
use crate::app::App;

/// Carries out the process's arguments, with the built-in games.
pub fn main() -> ExitCode {
    App::with_built_in_games().main()
}
