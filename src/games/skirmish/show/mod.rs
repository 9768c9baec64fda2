//! The game in words, JSON and pictures, for replays and external bots.

mod encoding;
mod ending;
mod fights;
mod json;
mod narration;
mod primer;
mod progress;
mod remarks;

pub(crate) use self::encoding::SkirmishEncoder;
pub(crate) use self::json::{places_json, pose_json};
pub(crate) use self::narration::place_text;
pub(crate) use self::remarks::piece_name;
