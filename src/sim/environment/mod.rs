//! Many games at once, stepped by numbered actions, for programs that learn to play.

mod desk;
mod interface;
mod table;
mod tables;
mod venue;

pub use self::interface::{Environment, Outputs, Sight};
pub(crate) use self::tables::open_environment;
pub(crate) use self::venue::Programme;
