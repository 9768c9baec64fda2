//! The lab as a library: typed requests in, typed reports and errors out. It never prints or exits.

mod ask;
mod bench;
mod bots;
mod built_in_games;
mod context;
mod embedding;
mod error;
mod example_pages;
mod games_file;
mod git;
mod merge;
mod next_commands;
mod play;
mod publish;
mod registry;
mod replay;
mod replay_files;
mod report;
mod set_files;
mod sets;
mod store;
mod teach;
mod worker;

pub use self::ask::{
    Answered, Balance, Cards, Compare, Ladder, Odds, Prepared, Request, Rulings, Run, Sweep, Train, Tune,
};
pub use self::bench::Speed;
pub use self::built_in_games::LoadError;
pub use self::context::{Context, Progress};
pub use self::embedding::{EnvironmentSettings, SheetBasis};
pub use self::error::Error;
pub(crate) use self::play::{PlaySettings, Server};
pub use self::registry::App;
pub use self::replay_files::ReplayFormat;
pub(crate) use self::report::{DONE, INTERRUPTED};
pub use self::report::{DeckScore, NoScore, PlayedShard, Report, StoredReport};
pub use self::sets::{CardReading, DeckReading, NewSet, SetReading, SetSource, WrittenSet};
pub(crate) use self::store::{is_part_of, replaced_by};
