//! Opens sets, from folders, git and reports, and starts new ones.

mod init;
mod open;
mod reading;

pub use self::init::{NewSet, WrittenSet};
pub use self::open::SetSource;
pub use self::reading::{CardReading, DeckReading, SetReading};
