//! Plays games: one at a time, and in batches on threads, shards or a cluster.

mod batch;
mod card_tally;
pub mod conformance;
mod contest;
mod journal;
mod ledger;
mod matches;
mod play;
mod replay;
mod session;
mod tally;
mod threads;

pub(crate) use batch::{Arm, Batch, Detail};
pub(crate) use card_tally::{CardTally, DeckTally};
pub(crate) use contest::{Compiler, Contest, contest};
pub(crate) use journal::Journal;
pub(crate) use ledger::{Executor, Ledger};
pub use matches::{Match, Results};
pub(crate) use replay::Replay;
pub(crate) use session::{Played, Progress, Runner, Session, Shard, Stored};
pub(crate) use tally::{ArmTally, Class, PairTally, Tally};
#[cfg(test)]
pub(crate) use tally::{Record, Seen};
pub(crate) use threads::{Threads, play_batch};
