//! The list of commands, and the flags of those that ask no question.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};

use super::questions::Ask;
use super::shared::{Output, Source};
use crate::cli::values;

pub(in crate::cli) const EXIT_CODES: &str = "\
Exit codes: 0 done; 1 something changed, or missed its gate or target; 2 bad input or output; 3 too few games \
to decide; 130 interrupted.";

/// Plays seeded games with bots, and says which way a card or miniatures game tilts.
#[derive(Parser)]
#[command(
    name = "tiltlab",
    version,
    max_term_width = 110,
    after_help = format!("Examples:\n  tiltlab run biomes\n  tiltlab init biomes my-set --from cards.xlsx\n\n{EXIT_CODES}")
)]
pub(in crate::cli) struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub(in crate::cli) enum Command {
    /// Start a set of your own, from the built-in one or from a spreadsheet
    #[command(after_help = "Example:\n  tiltlab init biomes my-set --from cards.xlsx")]
    Init(Init),
    /// Check a set's files, and show how each card was understood
    #[command(after_help = "Example:\n  tiltlab check biomes")]
    Check(Check),
    #[command(flatten)]
    Ask(Box<Ask>),
    /// Play the set yourself in the browser, against bots or other people
    #[command(after_help = "Examples:\n  tiltlab play biomes\n  tiltlab play my-set --bot my-bot/trained.toml")]
    Play(PlayFlags),
    /// Show one game of a report as text, JSON lines or a page
    #[command(after_help = "Example:\n  tiltlab replay reports/0001 --game blitz:bloom:7 --out game.html")]
    Replay(ReplayFlags),
    /// Join the shards of a command into one report
    #[command(after_help = "Example:\n  tiltlab merge shards/1 shards/2 --out reports/whole")]
    Merge(Merge),
    /// Measure how fast this machine plays
    #[command(after_help = "Example:\n  tiltlab bench --json")]
    Bench(Bench),
    /// Print a script for tab completion
    #[command(after_help = "Example:\n  source <(tiltlab completions bash)")]
    Completions {
        /// The shell that will read it
        shell: clap_complete::Shell,
    },
    /// Play one batch for a cluster
    #[command(hide = true)]
    Worker,
    /// Train the weights that a game comes with, over many sets
    #[command(hide = true)]
    Teach(Teach),
}

#[derive(Args)]
pub(in crate::cli) struct PlayFlags {
    #[command(flatten)]
    pub source: Source,
    /// Offer this bot too, beside the built-in ones: a trained or an external one, or one with settings. Repeatable
    #[arg(long)]
    pub bot: Vec<String>,
    /// The folder for saved games
    #[arg(long, value_name = "DIR", default_value = "played")]
    pub out: PathBuf,
    /// The port to listen on, at 127.0.0.1. 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub port: u16,
    /// Print the address, and do not open a browser
    #[arg(long)]
    pub no_open: bool,
}

#[derive(Args)]
pub(in crate::cli) struct Init {
    /// {games}
    pub game: String,
    /// The folder to make
    pub dir: PathBuf,
    /// Copy this CSV, TSV, xlsx, xlsm or ods file, and draft what its headings mean
    #[arg(long, value_name = "SHEET")]
    pub from: Option<PathBuf>,
    /// Write `skip_unread = true`, so that cards whose text is not understood play without it
    #[arg(long)]
    pub skip_unread: bool,
}

#[derive(Args)]
pub(in crate::cli) struct Check {
    #[command(flatten)]
    pub source: Source,
    /// Print JSON in place of the tables
    #[arg(long)]
    pub json: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(in crate::cli) enum SideFlag {
    Old,
    New,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(in crate::cli) enum Format {
    Text,
    #[value(alias = "json")]
    Jsonl,
    Html,
}

#[derive(Args)]
pub(in crate::cli) struct ReplayFlags {
    /// A report's folder, or a replay saved as JSON lines
    pub report: PathBuf,
    /// DECK_A:DECK_B:INDEX, as the report gives it
    #[arg(long, value_name = "ID", allow_hyphen_values = true)]
    pub game: Option<String>,
    /// [default: by the ending of --out, or text]
    #[arg(long)]
    pub format: Option<Format>,
    /// The same as --format jsonl
    #[arg(long, conflicts_with = "format")]
    pub json: bool,
    /// Write to this file: .txt, .jsonl or .html
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    /// Replace that file if it exists
    #[arg(long)]
    pub force: bool,
    /// In compare, tune and balance: before the change or after it [default: new]
    #[arg(long)]
    pub side: Option<SideFlag>,
    /// In sweep and rulings: the setting to play under
    #[arg(long, value_name = "KEY=VALUE", allow_hyphen_values = true)]
    pub with: Vec<String>,
    /// A report remembers which cards played without their text, so this changes nothing
    #[arg(long, hide = true)]
    pub skip_unread: bool,
    /// In cards: play the deck with another card, or (blank), in place of this one
    #[arg(long, value_name = "DECK/CARD=OTHER", allow_hyphen_values = true)]
    pub swap: Option<String>,
    /// Which of the report's bots plays. With two, the first has DECK_A
    #[arg(long, visible_alias = "bot", value_name = "A[,B]", value_delimiter = ',')]
    pub bots: Vec<String>,
    /// Let it start the external bot that the report names. That can be any program, so trust its sender
    #[arg(long)]
    pub run_stored_bots: bool,
}

#[derive(Args)]
pub(in crate::cli) struct Merge {
    /// The folders of all the shards
    #[arg(required = true, value_name = "DIR")]
    pub shards: Vec<PathBuf>,
    #[command(flatten)]
    pub output: Output,
}

#[derive(Args)]
pub(in crate::cli) struct Teach {
    /// Sets of one game. Each of their matchups is played about as often
    #[arg(required = true, value_name = "SET")]
    pub sets: Vec<PathBuf>,
    /// The games of self-play
    #[arg(long, value_name = "N", value_parser = values::count)]
    pub games: u64,
    /// The planner to start from
    #[arg(long, default_value = "planner:network=0")]
    pub bot: String,
    /// The file to write, for `LabGame::NETWORKS`
    #[arg(long, value_name = "FILE")]
    pub out: PathBuf,
}

#[derive(Args)]
pub(in crate::cli) struct Bench {
    /// How long each measurement takes
    #[arg(long, default_value_t = 1.0, value_parser = values::seconds)]
    pub seconds: f64,
    /// To measure beside one thread [default: all cores]
    #[arg(long, value_name = "T", value_parser = clap::value_parser!(u16).range(1..=4096))]
    pub threads: Option<u16>,
    /// Print JSON in place of the table
    #[arg(long)]
    pub json: bool,
}
