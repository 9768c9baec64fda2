//! The bots that judge by a learned evaluation, and how that is learned.

mod expert;
mod falls;
mod finisher;
mod judge;
mod learner;
mod lessons;
mod lookahead;
mod network;
mod onlooker;
mod planner;
mod reach;
mod self_play;
mod turn_search;

pub(crate) use self::expert::{Expert, ExpertSettings};
pub(crate) use self::learner::Learner;
pub(crate) use self::lessons::Lessons;
pub(crate) use self::network::{Network, pack, unpack};
pub(crate) use self::onlooker::Onlooker;
pub(crate) use self::planner::Planner;
pub(crate) use self::reach::{PlaysOut, Reach};
pub(crate) use self::self_play::{Samples, self_play};
