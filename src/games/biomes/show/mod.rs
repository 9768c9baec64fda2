//! The game in words, JSON and pictures, for replays and external bots.

mod card_rows;
mod encoding;
mod ending;
mod faces;
mod json;
mod narration;
mod observation;
mod primer;
mod reasons;
mod remarks;
mod sums;

pub(crate) use self::encoding::BiomesEncoder;
pub(crate) use self::narration::place_name;
pub(crate) use self::remarks::piece_name;
