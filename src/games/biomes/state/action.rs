//! What a player can do, and what can happen.

use crate::engine::Seat;
use crate::games::biomes::cards::{CounterId, Destination, Power, Stat};

/// Added to the slot of a card that an action cannot name by its id, since it differs from its copies.
pub(crate) const BY_SLOT: u8 = 128;

/// One choice. A `card` is the first slot of the player's deck that holds it; see
/// [`View::card_name`](crate::biomes::View::card_name). One that text has made or changed is 128 more than its own slot.
/// Places 0 to 7 are a side's front zone, and 8 to 15 its back zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are explained above")]
pub enum Action {
    /// End the turn.
    EndTurn,
    /// Put a biome on the stack there, or start one.
    PlayBiome { card: u8, place: u8 },
    /// Put an alien on an empty stack.
    PlayAlien { card: u8, place: u8 },
    /// Put an evolution on the alien there.
    Evolve { card: u8, place: u8 },
    /// Play an event that has no target.
    PlayEvent { card: u8 },
    /// Play an event on a target: 16 × the seat whose side it is on, plus its place. Where the text allows
    /// more than one kind of target, a biome is 32 more than that, and a player is 64 plus the seat.
    AimEvent { card: u8, target: u8 },
    /// Attack the enemy alien at `place`.
    AttackAlien { from: u8, place: u8 },
    /// Attack the enemy stack at `place`.
    AttackStack { from: u8, place: u8 },
    /// Attack the opponent's energy.
    AttackEnergy { from: u8 },
    /// Move an alien to another stack.
    Migrate { from: u8, place: u8 },
    /// Name the target of text that is resolving, numbered as in [`AimEvent`](Self::AimEvent).
    ChooseTarget { target: u8 },
    /// Name the card that resolving text takes or discards.
    ChooseCard { card: u8 },
    /// The same, for one of the opponent's cards.
    ChooseEnemyCard { card: u8 },
    /// Name the stack that resolving text puts a card on: 16 × the seat, plus the place.
    ChoosePlace { target: u8 },
    /// Take one of the options of "choose one", counted from 0.
    ChooseMode { mode: u8 },
    /// Do what resolving text offers.
    Accept,
    /// Turn an offer down, or choose no more.
    Decline,
    /// Use an ability of the alien at `place`, or of the top biome at `place` less 16. Its abilities count from 0.
    Activate { place: u8, ability: u8 },
}

/// Something that happened in a game of Biomes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    pub(crate) seat: Seat,
    pub(crate) card: CardName,
    pub(crate) what: What,
}

/// A slot of a seat's deck or, for a card that text made, 256 more than its face.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct CardName(pub u16);

impl CardName {
    pub const FIRST_MADE: u16 = 256;
}

/// A limit that a game may run into, which leaves it unfinished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Overflow {
    Actions,
    Chain,
    Waiting,
    MadeCards,
    /// Of marks, choices or changes to one hit.
    Memory,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum What {
    Dealt {
        top: bool,
    },
    TurnStarted {
        turn: u16,
        behind: u8,
    },
    Drawn,
    Found,
    Played {
        place: u8,
    },
    Evolved {
        from: CardName,
    },
    Cast,
    /// The card under attack, or none for energy.
    Attacked {
        target: Option<CardName>,
    },
    Migrated {
        place: u8,
    },
    Resolved {
        sentence: u8,
    },
    Applied {
        sentence: u8,
    },
    Damaged(i16),
    Starved(i16),
    Healed(i16),
    Prevented(i16),
    Boosted(Stat, i16),
    Stunned,
    Died,
    Destroyed,
    Returned,
    Discarded,
    Milled,
    Energy {
        change: i32,
        now: i32,
    },
    Rolled(i16),
    Flipped {
        is_heads: bool,
    },
    Made,
    /// Put on the table, or elsewhere on it, by text.
    Placed {
        place: u8,
    },
    /// To anywhere but the hand, and to the grave from no hand, deck or table.
    Moved(Destination),
    /// A made card that has ceased to be.
    Vanished,
    Seen {
        by_both: bool,
    },
    Shuffled,
    Activated,
    Declined,
    Changed(Stat, i16),
    Set(Stat, i16),
    Counters(CounterId, i16),
    Granted,
    Spent(Power),
    Reset,
    Attached {
        to: CardName,
        is_own: bool,
    },
    Saved,
    Strengthened(i16),
    StruckBack,
    FailedToDraw,
    GaveUp(Overflow),
    CountdownStarted,
    CountdownRolled(u16),
}
