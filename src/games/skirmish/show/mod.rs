//! The game in words, JSON and pictures, for replays and external bots.

mod ending;
mod fights;
mod json;
mod narration;
mod primer;
mod progress;
mod remarks;
