//! The ways in which a game ends, and the limits at which one that loops is cut off.

pub(crate) const ENDINGS: [&str; 3] = ["energy", "material", "deck_out"];
pub(crate) const ENERGY: u8 = 0;
pub(crate) const MATERIAL: u8 = 1;
pub(crate) const DECK_OUT: u8 = 2;
pub(crate) const MAX_ACTIONS_IN_A_TURN: u16 = 1_000;
pub(crate) const MAX_CHAIN: u8 = 100;
/// A loop runs, and a coin is flipped, at most so often for one effect.
pub(crate) const MAX_REPEATS: i16 = 999;
