//! The places on the table, as bits, and those that a card can reach.

use super::ability::{Group, Piece, Selector, Traits, Verb, Zone};

/// Places 0 to 7 are a side's front zone, and 8 to 15 its back zone.
pub(crate) const PLACES: usize = 16;
pub(crate) const FRONT: u16 = 0x00ff;
pub(crate) const BACK: u16 = 0xff00;

pub(crate) fn zone_mask(zone: Option<Zone>) -> u16 {
    zone.map_or(FRONT | BACK, |zone| if zone == Zone::Front { FRONT } else { BACK })
}

/// The spots that a group's owner and zone allow, for a card on the first side.
#[inline]
pub(crate) fn territory(group: Group) -> u32 {
    [0xffff, 0xffff << PLACES, u32::MAX][group.owner as usize] & (u32::from(zone_mask(group.zone)) * 0x1_0001)
}

/// What an event may be aimed at, worked out once, since every decision asks.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Aim {
    /// Any piece on these spots.
    Anything { aliens: u32, biomes: u32 },
    /// Only pieces that pass a test.
    Qualified,
}

impl Aim {
    pub const NONE: Self = Self::Anything { aliens: 0, biomes: 0 };

    pub fn of(verb: Verb) -> Self {
        match verb {
            Verb::Affect(Selector { group, .. }, _)
                if !group.here && group.other.is_none() && group.traits == Traits::default() =>
            {
                let spots = |piece| if group.piece == piece { territory(group) } else { 0 };
                Self::Anything { aliens: spots(Piece::Alien), biomes: spots(Piece::Biome) }
            }
            _ => Self::Qualified,
        }
    }
}
