//! The game in words, JSON and pictures, for replays and external bots.

mod json;
mod narration;
