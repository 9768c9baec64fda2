//! The commands that ask a question of a set, and their own flags.

use std::path::PathBuf;

use clap::{Arg, Args, Subcommand};

use super::shared::Study;
use crate::cli::values;
use crate::lab::Gate;

/// Keeps shared flags out of the help of a command that has no use for them.
fn hiding(ids: &[&str]) -> impl FnMut(Arg) -> Arg {
    |arg| if ids.contains(&arg.get_id().as_str()) { arg.hide(true) } else { arg }
}

/// The commands that write a report.
#[derive(Subcommand)]
pub(in crate::cli) enum Ask {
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
pub(in crate::cli) struct Games {
    /// Games for each matchup, and the cap where the command stops early: 500, 100k, 1e6 [default: by game and bot]
    #[arg(long, value_name = "N", value_parser = values::count)]
    pub games: Option<u64>,
}

#[derive(Args)]
pub(in crate::cli) struct Length {
    #[command(flatten)]
    pub cap: Games,
    /// Play until every interval has this half-width, such as 0.5%
    #[arg(long, value_parser = values::margin)]
    pub precision: Option<f64>,
}

#[derive(Args)]
pub(in crate::cli) struct Contrast {
    #[command(flatten)]
    pub cap: Games,
    /// The smallest change in a score that matters. Lengths may move by twice this share
    #[arg(long, default_value = "1%", value_parser = values::margin)]
    pub tolerance: f64,
}

#[derive(Args)]
pub(in crate::cli) struct Gates {
    /// Exit 0 if the interval is in the range, 1 if it is outside, else 3. The metrics are deck_score, matchup_score,
    /// first_player, mean_turns and ending_share; and of the feel length_spread, lead_changes, comebacks, settled_turn,
    /// idle_turns, choices and opening_decides. Repeatable
    #[arg(long, value_name = "METRIC[:SUBJECT]=LOW..HIGH", value_parser = values::gate)]
    pub require: Vec<Gate>,
}

#[derive(Args)]
#[group(skip)]
pub(in crate::cli) struct TuneFlags {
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
pub(in crate::cli) struct BalanceFlags {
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
