//! `LabGame`, which gives a game every command, and the types that it speaks in.

mod card_event;
mod card_face;
mod cards;
mod encoding;
mod interface;
mod measures;
mod prompt;
mod remarks;
mod sandbox;

pub use self::card_event::{CardEvent, MAX_DECK};
pub use self::card_face::CardFace;
pub(crate) use self::cards::{CheckedCard, CheckedDeck};
pub use self::cards::{GameCard, GameDeck};
pub use self::encoding::{Block, Encoder, Layout};
pub(crate) use self::encoding::{UNNUMBERED, put_row, short};
pub use self::interface::LabGame;
pub(crate) use self::interface::PLAIN_PAINTER;
pub(crate) use self::measures::MAX_COUNTERS;
pub use self::measures::{BalanceColumn, CardMeasure, Counter, FightOdds};
pub use self::prompt::{Offer, Prompt};
pub use self::remarks::{Moment, Remark};
pub(crate) use self::remarks::{signed, term};
pub use self::sandbox::{Edit, Tool};
