//! How a state refers to a place, a card or a player.

use crate::games::biomes::cards::{NO_CARD, PLACES, Pile, Role};
use crate::games::bits::bit;

/// A place on either side: 16 × side + place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Spot(pub u8);

impl Spot {
    pub const NONE: Self = Self(u8::MAX);

    #[inline]
    pub fn new(side: usize, place: u8) -> Self {
        Self(side as u8 * PLACES as u8 + place)
    }

    #[inline]
    pub fn side(self) -> usize {
        usize::from(self.0) / PLACES % 2
    }

    #[inline]
    pub fn place(self) -> u8 {
        self.0 % PLACES as u8
    }

    #[inline]
    pub fn mask(self) -> u32 {
        if self == Self::NONE { 0 } else { bit(self.0) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Location {
    Table,
    Pile(Pile),
    /// An event that is being played.
    Resolving,
    /// Not a card, but its side's player.
    Player,
    Gone,
}

/// A card or a player, and where text last knew it to be. It is lost to the text once it is somewhere else.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(4))]
pub(crate) struct Object {
    pub side: u8,
    pub slot: u8,
    /// Where it stands, or last stood.
    pub spot: Spot,
    pub at: Location,
}

impl Object {
    pub const NONE: Self = Self { side: 0, slot: NO_CARD, spot: Spot::NONE, at: Location::Gone };

    #[inline]
    pub fn player(side: usize) -> Self {
        Self { side: side as u8, at: Location::Player, ..Self::NONE }
    }

    #[inline]
    pub fn on_table(spot: Spot, slot: u8) -> Self {
        Self { side: spot.side() as u8, slot, spot, at: Location::Table }
    }

    #[inline]
    pub fn in_pile(side: usize, slot: u8, pile: Pile) -> Self {
        Self { side: side as u8, slot, spot: Spot::NONE, at: Location::Pile(pile) }
    }

    #[inline]
    pub fn side(self) -> usize {
        usize::from(self.side % 2)
    }

    #[inline]
    pub fn is_card(self) -> bool {
        self.slot != NO_CARD
    }

    /// Wherever either is.
    #[inline]
    pub fn is(self, other: Self) -> bool {
        (self.side, self.slot) == (other.side, other.slot) && (self.is_card() || self.at == other.at)
    }

    /// The same card, in the same part of the game.
    #[inline]
    pub fn is_still(self, other: Self) -> bool {
        self.is(other) && self.at == other.at
    }

    /// What is remembered of it, wherever it goes.
    pub fn in_memory(self) -> Self {
        Self { spot: Spot::NONE, at: Location::Gone, ..self }
    }
}

/// What the words of an ability stand for, on one occasion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Context {
    pub this: Object,
    pub cause: Object,
    pub other: Object,
    pub each: Object,
    pub kept: Object,
    pub heard: i16,
}

impl Context {
    #[inline]
    pub fn of(this: Object) -> Self {
        Self { this, cause: Object::NONE, other: Object::NONE, each: Object::NONE, kept: Object::NONE, heard: 0 }
    }

    /// The side that "you" is.
    #[inline]
    pub fn you(&self) -> usize {
        self.this.side()
    }

    #[inline]
    pub fn about(&self, each: Object) -> Self {
        Self { each, ..*self }
    }

    /// Nothing for a pick, which the state holds.
    #[inline]
    pub fn get(&self, role: Role) -> Object {
        match role {
            Role::This => self.this,
            Role::Cause => self.cause,
            Role::Other => self.other,
            Role::Each => self.each,
            Role::Kept => self.kept,
            Role::Picked(_) => Object::NONE,
        }
    }
}
