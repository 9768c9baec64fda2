//! The command line. It is public only for the binary's sake, and is no part of the library's promise.

mod args;
mod bench;
mod check;
mod cluster;
mod console;
mod execute;
mod git;
mod init;
mod inputs;
mod manifest;
mod merge;
mod out;
mod progress;
mod replay;
mod request;
mod values;

use std::process::ExitCode;

use clap::builder::PossibleValuesParser;
use clap::{Arg, CommandFactory, Parser};

use self::args::{Cli, Command};
use crate::catalog;
use crate::input::Problems;

const DONE: u8 = 0;
const GATE_FAILED: u8 = 1;
const BAD_INPUT: u8 = 2;
const GATE_UNDECIDED: u8 = 3;
const INTERRUPTED: u8 = 130;

/// An exit code, or why the command could not be carried out.
type Exit = Result<u8, Problems>;

fn refusal(message: impl Into<String>, help: &str) -> Problems {
    Problems::one(message, (!help.is_empty()).then(|| help.into()))
}

/// Shows the warnings and hands on `value`, unless there is an error.
fn settle<T>(value: Option<T>, problems: Problems) -> Result<T, Problems> {
    match value {
        Some(value) if problems.errors() == 0 => {
            console::problems(&problems);
            Ok(value)
        }
        _ => Err(problems),
    }
}

fn completions(shell: clap_complete::Shell) -> Exit {
    // The parser takes files and settings here too, so only the script learns the built-in names.
    let with_names = |arg: Arg| match arg.get_id().as_str() {
        "bot" | "bots" => arg.value_parser(PossibleValuesParser::new(catalog::built_in_bots())),
        "game" if arg.is_positional() => arg.value_parser(PossibleValuesParser::new(catalog::games())),
        _ => arg,
    };
    let mut command = Cli::command().mut_subcommands(|command| command.mut_args(with_names));
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "tiltlab", &mut script);
    console::print(&String::from_utf8_lossy(&script)).map(|()| DONE)
}

/// Carries out the process's arguments.
pub fn main() -> ExitCode {
    let exit = match Cli::parse().command {
        Command::Init(args) => init::init(&args),
        Command::Check(args) => check::check(&args),
        Command::Ask(ask) => execute::ask(&ask),
        Command::Replay(args) => replay::replay(&args),
        Command::Merge(args) => merge::merge(&args),
        Command::Bench(args) => bench::bench(&args),
        Command::Completions { shell } => completions(shell),
        Command::Worker => cluster::work(),
    };
    ExitCode::from(exit.unwrap_or_else(|problems| {
        console::problems(&problems);
        BAD_INPUT
    }))
}
