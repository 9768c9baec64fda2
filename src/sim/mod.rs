//! Plays games: one at a time, and in batches on threads, shards or a cluster.

mod batch;
mod card_recorder;
mod card_tally;
mod checkpoint;
mod cluster;
mod compiled_game;
pub mod conformance;
mod counts;
mod episode;
mod game_log;
mod game_rows;
mod lead;
mod live;
mod make_policy;
mod matches;
mod networks;
mod packed_tally;
mod plausibility;
mod play;
mod programs;
mod record;
mod recordings;
mod replay;
mod replay_writer;
mod runner;
mod seated_arm;
mod session;
mod shards;
mod sketch;
mod tally;
mod threads;
mod training;
mod work_queue;

pub(crate) use self::batch::{Arm, Batch, Detail, Sample};
pub(crate) use self::card_tally::{CardTally, DeckTally};
pub(crate) use self::checkpoint::Checkpoint;
pub use self::cluster::ClusterAddress;
pub(crate) use self::cluster::{Cluster, play_task};
pub(crate) use self::compiled_game::{Compiler, compile};
#[cfg(test)]
pub(crate) use self::counts::Seen;
pub use self::episode::{Episode, StepError};
pub(crate) use self::game_log::each_logged_game;
pub(crate) use self::game_rows::game_headings;
pub(crate) use self::live::{Deed, Errand, Hint, LiveGame, Move, Opener, Opening, Review, Thinker, open_live};
pub(crate) use self::make_policy::{own_policy_of, read_weights};
pub use self::matches::{Match, Results};
pub(crate) use self::networks::read_network;
pub(crate) use self::plausibility::MOST_GAMES;
pub(crate) use self::programs::Programs;
pub(crate) use self::record::Class;
#[cfg(test)]
pub(crate) use self::record::Record;
pub use self::replay::{Replay, Step};
pub(crate) use self::runner::{Played, Runner};
pub(crate) use self::session::{Monitor, Session};
pub use self::shards::Shard;
pub(crate) use self::shards::StoredShards;
pub(crate) use self::sketch::Sketch;
pub(crate) use self::tally::{ArmTally, PairTally, Tally};
pub(crate) use self::threads::Threads;
#[cfg(test)]
pub(crate) use self::threads::play_batch;
pub(crate) use self::training::{Course, Trained};
pub(crate) use self::work_queue::{Executor, WorkQueue};
pub use crate::engine::CancelToken;
