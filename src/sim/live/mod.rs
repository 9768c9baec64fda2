//! A game that people play: it can be taken back, written down and shown to each seat, while bots think elsewhere.

mod advice;
mod background;
mod history;
mod live_game;
mod position;
mod preview;

pub(crate) use self::advice::{Hint, Review};
pub(crate) use self::background::{Errand, Thinker};
pub(crate) use self::history::{Deed, Move};
pub(crate) use self::live_game::{LiveGame, Opener, Opening, open_live};
