//! What the lab needs from a game beyond its rules: whose cards did what, and words and pictures for it.

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{Evaluate, Seat, Seating};

/// The most cards in one deck. A pile of cards is then one 128-bit mask.
pub(crate) const MAX_DECK: usize = 128;

/// An event as the card statistics see it. `card` is a slot of the seat's deck.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Note {
    /// In the opening hand. `top` is false for extra cards that only this seat gets.
    Dealt {
        seat: Seat,
        card: u8,
        top: bool,
    },
    Drawn {
        seat: Seat,
        card: u8,
    },
    /// Picked out of the deck by choice, so its coming to hand is no luck of the draw.
    Searched {
        seat: Seat,
        card: u8,
    },
    Played {
        seat: Seat,
        card: u8,
    },
    /// The card's text number `text` had an effect.
    Fired {
        seat: Seat,
        card: u8,
        text: u8,
    },
    Fought {
        seat: Seat,
        card: u8,
        knocked_out_enemy: bool,
        knocked_out: bool,
    },
    WonByBase {
        seat: Seat,
        card: u8,
    },
    /// A turn begins. Bit `s` of `behind` is set if seat `s` trails the leader.
    Turn {
        behind: u8,
    },
}

/// A game that is played from a set of cards and decks.
pub(crate) trait Studied:
    Evaluate<Setup = Seating, Weights: DeserializeOwned, Action: Send> + Send + 'static
{
    /// The name in `rules.toml`.
    const NAME: &'static str;

    fn turns(&self, state: &Self::State) -> u32;

    fn first_player(&self, state: &Self::State) -> Seat;

    fn note(event: Self::Event) -> Option<Note>;

    /// The event in a sentence, or `None` if it is not worth one. `players` names the seats.
    fn narrate(&self, state: &Self::State, event: Self::Event, players: &[String]) -> Option<String>;

    /// The whole state, hidden parts included, for a replay.
    fn picture(&self, state: &Self::State) -> Value;

    fn view_json(&self, view: &Self::View<'_>) -> Value;

    fn action_json(&self, view: &Self::View<'_>, action: Self::Action) -> Value;
}
