//! The commands and their flags. The comments here are the help text.

use std::path::PathBuf;

use clap::{Arg, Args, Parser, Subcommand, ValueEnum};

use super::values;
use crate::lab::Gate;
use crate::sim::Shard;

pub(super) const EXIT_CODES: &str = "\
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
pub(super) struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub(super) enum Command {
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

/// Keeps shared flags out of the help of a command that has no use for them.
fn hiding(ids: &[&str]) -> impl FnMut(Arg) -> Arg {
    |arg| if ids.contains(&arg.get_id().as_str()) { arg.hide(true) } else { arg }
}

/// The commands that write a report.
#[derive(Subcommand)]
pub(super) enum Ask {
    /// Play every deck against every other, and find the cards that stand out
    #[command(after_help = "Example:\n  tiltlab run biomes --games 100k --require deck_score=45%..55%")]
    Run {
        #[command(flatten)]
        study: Study,
        #[command(flatten)]
        length: Length,
        /// Repeat the run under each of these bots, and say which findings hold for all
        #[arg(long, value_name = "A,B,…", value_delimiter = ',', conflicts_with = "bot")]
        bots: Vec<String>,
        /// Play again with this bot, at a quarter of the cost, and say which findings hold [default: greedy, or none if
        /// a bot is named]
        #[arg(long, value_name = "BOT|none")]
        second_opinion: Option<String>,
        /// Measure how the games feel on far more of them, and with the costly measures. It takes up to twice as long
        #[arg(long)]
        feel: bool,
        /// Also write games.csv, with a row for each game
        #[arg(long)]
        per_game: bool,
        #[command(flatten)]
        gates: Gates,
    },
    /// Measure what each card is worth, by playing its deck with and without it
    #[command(
        after_help = "Examples:\n  tiltlab cards biomes --decks blitz --against bloom,tide\n  tiltlab cards biomes --decks random:60"
    )]
    Cards {
        #[command(flatten)]
        study: Study,
        #[command(flatten)]
        length: Length,
    },
    /// Count the exact odds of every fight, in a game that has fights
    #[command(
        mut_args(hiding(&["bot", "seed", "threads", "resume", "shard", "cluster", "tls_ca_file", "tls_cert", "tls_key"])),
        after_help = "Example:\n  tiltlab odds skirmish --with combat_cards=2"
    )]
    Odds {
        #[command(flatten)]
        study: Study,
    },
    /// Play bots against each other on the same deals
    #[command(mut_args(hiding(&["bot"])), after_help = "Example:\n  tiltlab ladder biomes --bots random,greedy,mcts-quick --games 20")]
    Ladder {
        #[command(flatten)]
        study: Study,
        /// Two or more bots
        #[arg(long, value_name = "A,B,…", value_delimiter = ',', required = true, conflicts_with = "bot")]
        bots: Vec<String>,
        #[command(flatten)]
        games: Games,
    },
    /// Find out whether a change moved the balance
    #[command(
        mut_args(hiding(&["shard"])),
        mut_arg("set", |set| set.index(1).value_name("OLD").help("A set, git:REV:PATH, or the report of an earlier run")),
        mut_arg("with", |with| with.help("Change NEW only: KEY=VALUE or @patch.toml, as in the other commands")),
        after_help = "Examples:\n  tiltlab compare biomes --with start_energy=40\n  tiltlab compare git:main:my-set my-set"
    )]
    Compare {
        #[command(flatten)]
        study: Study,
        /// The changed set [default: OLD, changed by --with]
        #[arg(index = 2)]
        new: Option<PathBuf>,
        /// Like --with, for both sides
        #[arg(long, value_name = "KEY=VALUE")]
        with_both: Vec<String>,
        /// Let it start the external bot that the report names. That can be any program, so trust its sender
        #[arg(long)]
        run_stored_bots: bool,
        /// Compare how the games feel too: lead changes, comebacks, idle turns and more
        #[arg(long)]
        feel: bool,
        #[command(flatten)]
        contrast: Contrast,
        #[command(flatten)]
        gates: Gates,
    },
    /// Show how the balance moves with one or two numbers
    #[command(after_help = "Example:\n  tiltlab sweep biomes --vary start_energy=30..70:10")]
    Sweep {
        #[command(flatten)]
        study: Study,
        /// A key as in --with, and its values: 1,2,3 or 1..5 or 30..70:10. Give it once or twice
        #[arg(long, value_name = "KEY=VALUES", required = true, value_parser = values::axis)]
        vary: Vec<values::Axis>,
        /// Show how the feel of the games moves too: lead changes, comebacks, idle turns and more
        #[arg(long)]
        feel: bool,
        #[command(flatten)]
        contrast: Contrast,
    },
    /// Rank the other readings of the rulebook by how far they move the balance
    #[command(after_help = "Example:\n  tiltlab rulings biomes")]
    Rulings {
        #[command(flatten)]
        study: Study,
        #[command(flatten)]
        contrast: Contrast,
    },
    /// Search for the strongest version of a deck, or for broken decks from nothing
    #[command(
        mut_args(hiding(&["shard"])),
        mut_arg("decks", |decks| decks.help("The decks that make the metagame, where there is no --against [default: all]")),
        mut_arg("against", |field| field.help("The field to beat [default: the decks, by their share of the metagame]")),
        after_help = "Examples:\n  tiltlab tune biomes --deck blitz --max-swaps 8\n  tiltlab tune biomes --deck hunt --starts 6"
    )]
    Tune {
        #[command(flatten)]
        study: Study,
        #[command(flatten)]
        tune: TuneFlags,
    },
    /// Search for the smallest change to the cards that makes the decks fair
    #[command(mut_args(hiding(&["shard"])), after_help = "Example:\n  tiltlab balance biomes --target 49%..51% --vary start_energy=45..55")]
    Balance {
        #[command(flatten)]
        study: Study,
        #[command(flatten)]
        balance: BalanceFlags,
    },
    /// Fit the planner to a set by self-play, and write it as trained.toml
    #[command(
        mut_args(hiding(&["shard", "cluster", "tls_ca_file", "tls_cert", "tls_key"])),
        mut_arg("bot", |bot| bot.help("The planner to start from, such as an earlier trained.toml [default: planner]")),
        after_help = "Example:\n  tiltlab train my-set --out my-bot\n  tiltlab run my-set --bot my-bot/trained.toml"
    )]
    Train {
        #[command(flatten)]
        study: Study,
        /// All the games that may be played, tests included [default: about ten minutes' worth for one core]
        #[arg(long, value_name = "N", value_parser = values::count)]
        budget: Option<u64>,
    },
}

#[derive(Args)]
pub(super) struct Source {
    /// A folder, or a built-in set: {sets}
    pub set: PathBuf,
    /// Change an option (start_energy=40), a card ("Brine Eel.attack=2") or a deck's copies ("tide/Reef=3"), or apply
    /// @patch.toml. Repeatable
    #[arg(long, value_name = "KEY=VALUE", allow_hyphen_values = true)]
    pub with: Vec<String>,
    /// Play each card whose text is not understood without any of its text, and say so first
    #[arg(long)]
    pub skip_unread: bool,
}

#[derive(Args)]
pub(super) struct PlayFlags {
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
pub(super) struct Study {
    #[command(flatten)]
    pub source: Source,
    /// The decks to study; a lone one plays itself [default: all]. In `cards`, random:N rates the whole sheet over N random decks
    #[arg(long, value_name = "A,B,…", value_delimiter = ',')]
    pub decks: Vec<String>,
    /// The field that they play [default: each other]
    #[arg(long, value_name = "A,B,…", value_delimiter = ',')]
    pub against: Vec<String>,
    /// planner, expert, random, greedy, mcts, mcts-quick, mcts-strong or a bot file, with any settings:
    /// mcts:iterations=200 [default: planner]
    #[arg(long)]
    pub bot: Option<String>,
    /// The same seed gives the same games
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
    #[command(flatten)]
    pub output: Output,
    #[command(flatten)]
    pub work: Work,
}

#[derive(Args)]
pub(super) struct Output {
    /// The folder for the report [default: a new one under reports/]
    #[arg(long, value_name = "DIR", help_heading = "Output")]
    pub out: Option<PathBuf>,
    /// Replace an earlier report in that folder
    #[arg(long, help_heading = "Output")]
    pub force: bool,
    /// Print summary.json in place of the tables
    #[arg(long, help_heading = "Output")]
    pub json: bool,
    /// Start CSV files with a byte-order mark, so that Excel shows names with accents rightly
    #[arg(long, help_heading = "Output")]
    pub excel: bool,
}

#[derive(Args)]
pub(super) struct Work {
    /// Print how many games would be played, and stop
    #[arg(long, help_heading = "Output")]
    pub dry_run: bool,
    /// [default: all cores]
    #[arg(long, value_name = "T", value_parser = clap::value_parser!(u16).range(1..=4096), help_heading = "Long runs")]
    pub threads: Option<u16>,
    /// Go on from the checkpoint in --out, if there is one
    #[arg(long, requires = "out", conflicts_with = "force", help_heading = "Long runs")]
    pub resume: bool,
    /// Play only part I of N, for `merge` to join
    #[arg(long, value_name = "I/N", value_parser = values::shard, help_heading = "Long runs")]
    pub shard: Option<Shard>,
    /// Play on the Dask cluster whose scheduler is here, such as tcp://10.0.0.1:8786
    #[arg(long, value_name = "ADDRESS", help_heading = "Long runs")]
    pub cluster: Option<String>,
    /// For a tls:// cluster: the authority's certificate
    #[arg(long, value_name = "FILE", requires_all = ["cluster", "tls_cert"], help_heading = "Long runs")]
    pub tls_ca_file: Option<PathBuf>,
    /// For a tls:// cluster: your certificate
    #[arg(long, value_name = "FILE", requires = "tls_ca_file", help_heading = "Long runs")]
    pub tls_cert: Option<PathBuf>,
    /// For a tls:// cluster: its private key
    #[arg(long, value_name = "FILE", requires = "tls_cert", help_heading = "Long runs")]
    pub tls_key: Option<PathBuf>,
}

#[derive(Args)]
pub(super) struct Games {
    /// Games for each matchup, and the cap where the command stops early: 500, 100k, 1e6 [default: by game and bot]
    #[arg(long, value_name = "N", value_parser = values::count)]
    pub games: Option<u64>,
}

#[derive(Args)]
pub(super) struct Length {
    #[command(flatten)]
    pub cap: Games,
    /// Play until every interval has this half-width, such as 0.5%
    #[arg(long, value_parser = values::margin)]
    pub precision: Option<f64>,
}

#[derive(Args)]
pub(super) struct Contrast {
    #[command(flatten)]
    pub cap: Games,
    /// The smallest change in a score that matters. Lengths may move by twice this share
    #[arg(long, default_value = "1%", value_parser = values::margin)]
    pub tolerance: f64,
}

#[derive(Args)]
pub(super) struct Gates {
    /// Exit 0 if the interval is in the range, 1 if it is outside, else 3. The metrics are deck_score, matchup_score,
    /// first_player, mean_turns and ending_share; and of the feel length_spread, lead_changes, comebacks, settled_turn,
    /// idle_turns, choices and opening_decides. Repeatable
    #[arg(long, value_name = "METRIC[:SUBJECT]=LOW..HIGH", value_parser = values::gate)]
    pub require: Vec<Gate>,
}

#[derive(Args)]
#[group(skip)]
pub(super) struct TuneFlags {
    /// The deck to start from. A new name starts from nothing
    #[arg(long, value_name = "NAME")]
    pub deck: String,
    /// Start from nothing this many times, and show the distinct decks found [default: 4 for a new name]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=100))]
    pub starts: Option<u8>,
    /// All the games that may be played, confirmation included
    #[arg(long, value_name = "N", value_parser = values::count)]
    pub budget: Option<u64>,
    /// The cards that may come in: names of cards or decks, or a decklist file [default: the whole sheet]
    #[arg(long, value_name = "A,B,…")]
    pub pool: Vec<String>,
    /// A card that must stay in. Repeatable
    #[arg(long, value_name = "CARD")]
    pub keep: Vec<String>,
    /// The most copies that may be replaced
    #[arg(long, value_name = "N", conflicts_with = "starts")]
    pub max_swaps: Option<usize>,
}

#[derive(Args)]
#[group(skip)]
pub(super) struct BalanceFlags {
    /// All the games that may be played, confirmation included
    #[arg(long, value_name = "N", value_parser = values::count)]
    pub budget: Option<u64>,
    /// The range for every deck's score [default: 2 points either side of fair, so 48%..52% for two players]
    #[arg(long, value_name = "LOW..HIGH", value_parser = values::target)]
    pub target: Option<[f64; 2]>,
    /// A range for every matchup too, such as 35%..65%
    #[arg(long, value_name = "LOW..HIGH", value_parser = values::target)]
    pub matchup_target: Option<[f64; 2]>,
    /// Change only this card, and as little as makes it fair
    #[arg(long, value_name = "NAME")]
    pub card: Option<String>,
    /// Try the patch again with this bot [default: greedy, or planner if the bot is greedy or random]
    #[arg(long, value_name = "BOT|none")]
    pub second_opinion: Option<String>,
    /// Leave this card, or this cell of it, alone. '*.health' is every card's, and '*.text' all card text. Repeatable
    #[arg(long, value_name = "CARD[.COLUMN]")]
    pub lock: Vec<String>,
    /// An option that may change too, and its values. Repeatable
    #[arg(long, value_name = "KEY=VALUES", value_parser = values::axis)]
    pub vary: Vec<values::Axis>,
}

#[derive(Args)]
pub(super) struct Init {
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
pub(super) struct Check {
    #[command(flatten)]
    pub source: Source,
    /// Print JSON in place of the tables
    #[arg(long)]
    pub json: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(super) enum SideFlag {
    Old,
    New,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(super) enum Format {
    Text,
    #[value(alias = "json")]
    Jsonl,
    Html,
}

#[derive(Args)]
pub(super) struct ReplayFlags {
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
pub(super) struct Merge {
    /// The folders of all the shards
    #[arg(required = true, value_name = "DIR")]
    pub shards: Vec<PathBuf>,
    #[command(flatten)]
    pub output: Output,
}

#[derive(Args)]
pub(super) struct Teach {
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
pub(super) struct Bench {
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
