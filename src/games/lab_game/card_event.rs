//! What the card statistics learn from the events of a game.

use crate::engine::Seat;

/// The most cards in one deck. A pile of cards is then one 128-bit mask.
pub const MAX_DECK: usize = 128;

/// An event as the card statistics see it. `card` is the card's place in its [`GameDeck`](crate::GameDeck).
///
/// A game deals all its opening cards, then begins its first turn, and only then draws and plays.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are explained above")]
pub enum CardEvent {
    /// In the opening hand. `top` is false for extra cards that only this seat gets, which are dealt last.
    Dealt { seat: Seat, card: u8, top: bool },
    /// Drawn at random, later on.
    Drawn { seat: Seat, card: u8 },
    /// Picked out of the deck by choice, so its coming to hand is no luck of the draw.
    Searched { seat: Seat, card: u8 },
    /// Played from the hand.
    Played { seat: Seat, card: u8 },
    /// The card's text number `text`, as [`explain`](crate::LabGame::explain) lists them, had an effect. It is below 31.
    Fired { seat: Seat, card: u8, text: u8 },
    /// Adds one to each of the game's [counters](crate::CardMeasure::Counters) whose bit is set.
    Counted { seat: Seat, card: u8, counters: u8 },
    /// A turn begins. Bit `s` of `behind` is set if seat `s` trails the leader.
    Turn { behind: u8 },
}
