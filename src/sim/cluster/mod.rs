//! Plays batches on a Dask cluster, through a Python bridge that speaks JSON lines.

mod address;
mod client;
mod worker;

pub use self::address::{ClusterAddress, Host};
pub(crate) use self::client::Cluster;
pub(crate) use self::worker::play_task;
