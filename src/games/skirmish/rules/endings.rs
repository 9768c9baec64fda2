//! The ways in which a game ends.

pub(crate) const ENDINGS: [&str; 2] = ["elimination", "base"];
pub(crate) const ELIMINATION: u8 = 0;
pub(crate) const BASE: u8 = 1;
