//! The game in words, JSON and pictures, for replays and external bots.

mod ending;
mod faces;
mod json;
mod narration;
mod primer;
mod reasons;
mod remarks;
mod sums;
