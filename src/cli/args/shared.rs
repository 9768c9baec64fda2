//! The flags that many commands take: the set, who plays, the report's folder and long runs.

use std::path::PathBuf;

use clap::Args;

use crate::cli::values;
use crate::sim::Shard;

#[derive(Args)]
pub(in crate::cli) struct Source {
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
pub(in crate::cli) struct Study {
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
pub(in crate::cli) struct Output {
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
pub(in crate::cli) struct Work {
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
