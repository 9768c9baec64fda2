//! From the process's arguments to its exit code.

use std::ffi::OsString;
use std::process::ExitCode;

use clap::builder::PossibleValuesParser;
use clap::{Arg, CommandFactory, FromArgMatches, Parser};

use super::args::{Cli, Command, EXIT_CODES, Teach};
use super::arguments::{arguments, program_name, set_arguments};
use super::console::Exit;
use super::order::Order;
use super::progress::ProgressDisplay;
use super::{ask, bench, check, console, init, play, replay};
use crate::app::{App, Context, DONE, Error, INTERRUPTED};
use crate::input::refusal;

const BAD_INPUT: u8 = 2;

impl App {
    /// The whole command line, for this app's games. It reads the process's arguments, prints, and catches Ctrl-C.
    ///
    /// ```no_run
    /// fn main() -> std::process::ExitCode {
    ///     tiltlab::App::new().game::<tiltlab::biomes::Biomes>().main()
    /// }
    /// ```
    pub fn main(&self) -> ExitCode {
        ExitCode::from(self.carry_out_arguments())
    }

    /// The same for these words, of which the first names the program. It can be called once.
    #[doc(hidden)]
    pub fn main_with(&self, words: Vec<OsString>) -> u8 {
        set_arguments(words);
        self.carry_out_arguments()
    }

    /// Reads the words of a question, from its name on, and opens its sets.
    ///
    /// # Errors
    /// With what the command would print.
    #[doc(hidden)]
    pub fn order(&self, words: &[OsString]) -> Result<Order, Error> {
        let words = std::iter::once(env!("CARGO_PKG_NAME").into()).chain(words.iter().cloned());
        match Cli::try_parse_from(words).map(|cli| cli.command) {
            Ok(Command::Ask(ask)) => Order::new(self, &ask),
            Ok(_) => Err(refusal("that is not a question", "").into()),
            Err(error) => {
                // The usage and the pointer to `--help` are left out.
                let text = error.to_string();
                let cause = text.split("\n\n").next().unwrap_or_default();
                Err(refusal(cause.trim_start_matches("error: "), "").into())
            }
        }
    }

    fn carry_out_arguments(&self) -> u8 {
        let matches = interface(self).get_matches_from(arguments());
        let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
        let exit = match cli.command {
            Command::Init(args) => init::init(self, &args),
            Command::Check(args) => check::check(self, &args),
            Command::Ask(args) => ask::ask(self, &args),
            Command::Play(args) => play::play(self, &args),
            Command::Replay(args) => replay::replay(self, &args),
            Command::Merge(args) => ask::merge(self, &args),
            Command::Bench(args) => bench::bench(self, &args),
            Command::Completions { shell } => completions(self, shell),
            Command::Teach(args) => teach(self, &args),
            Command::Worker => work(self),
        };
        exit.unwrap_or_else(|error| {
            console::problems(&error.into_problems());
            BAD_INPUT
        })
    }
}

/// The commands, with this app's games and sets in their help.
fn interface(app: &App) -> clap::Command {
    let (games, sets) =
        (app.games().collect::<Vec<_>>().join(" or "), app.built_in_sets().collect::<Vec<_>>().join(" or "));
    let with_names = |arg: Arg| match arg.get_help().map(ToString::to_string) {
        Some(help) if help.contains('{') => arg.help(help.replace("{games}", &games).replace("{sets}", &sets)),
        _ => arg,
    };
    let interface = Cli::command().mut_subcommands(|command| command.mut_args(with_names));
    if program_name().starts_with(env!("CARGO_PKG_NAME")) {
        return interface;
    }
    // The examples are of games that another program may lack.
    interface.after_help(EXIT_CODES).mut_subcommands(|command| command.after_help(None))
}

fn completions(app: &App, shell: clap_complete::Shell) -> Exit {
    // The parser takes files and settings here too, so only the script learns the built-in names.
    let with_names = |arg: Arg| match arg.get_id().as_str() {
        "second_opinion" => arg.value_parser(PossibleValuesParser::new(app.built_in_bots().chain(["none"]))),
        "bot" | "bots" => arg.value_parser(PossibleValuesParser::new(app.built_in_bots())),
        "game" if arg.is_positional() => arg.value_parser(PossibleValuesParser::new(app.games())),
        _ => arg,
    };
    let mut command = interface(app).mut_subcommands(|command| command.mut_args(with_names));
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, program_name(), &mut script);
    console::print(&String::from_utf8_lossy(&script)).map(|()| DONE)
}

fn teach(app: &App, Teach { sets, games, bot, out }: &Teach) -> Exit {
    let (sets, display) =
        (sets.iter().map(|set| app.open(set)).collect::<Result<Vec<_>, _>>()?, ProgressDisplay::new(None));
    app.teach(&sets, bot, *games, out, &Context::default().on_progress(move |progress| display.show(progress)))
        .map(|()| DONE)
}

/// The process that a Dask task starts.
fn work(app: &App) -> Exit {
    let line = std::io::stdin().lines().next().and_then(Result::ok).unwrap_or_default();
    // The worker holds our input open, so its end means that the worker has died.
    if !line.is_empty() {
        std::thread::spawn(|| {
            std::io::stdin().lines().map_while(Result::ok).for_each(drop);
            std::process::exit(INTERRUPTED.into());
        });
    }
    console::print(&app.work(&line)?).map(|()| DONE)
}
