//! What a player can do, and what can happen.

use crate::engine::Seat;
use crate::games::biomes::cards::Stat;

/// One choice. A `card` is the first slot of the player's deck that holds it; see
/// [`View::card_name`](crate::biomes::View::card_name). Places 0 to 7 are a side's front zone, and 8 to 15 its back zone.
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
    /// Play an event on a target: 16 × the seat whose side it is on, plus its place.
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
}

/// Something that happened in a game of Biomes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    pub(crate) seat: Seat,
    /// A slot of that seat's deck, where one is involved.
    pub(crate) card: u8,
    pub(crate) what: What,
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
        from: u8,
    },
    Cast,
    /// The card under attack, or none for energy.
    Attacked {
        target: Option<u8>,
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
    Rolled(u8),
    CountdownStarted,
    CountdownRolled(u16),
}
