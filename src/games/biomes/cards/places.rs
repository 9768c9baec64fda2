//! The places on the table, as bits, and those that a card can reach.

use super::things::{Group, Kind, Who, Zone};

/// Places 0 to 7 are a side's front zone, and 8 to 15 its back zone.
pub(crate) const PLACES: usize = 16;
pub(crate) const FRONT: u16 = 0x00ff;
pub(crate) const BACK: u16 = 0xff00;

#[inline]
pub(crate) fn zone_mask(zone: Option<Zone>) -> u16 {
    zone.map_or(FRONT | BACK, |zone| if zone == Zone::Front { FRONT } else { BACK })
}

/// What an event may be aimed at, worked out once, since every decision asks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Aim {
    /// For a card on the first side, the spots where any piece will do.
    pub aliens: u32,
    pub biomes: u32,
    pub is_aimed: bool,
    /// Each piece must be tested instead.
    pub is_qualified: bool,
}

impl Aim {
    pub const NONE: Self = Self { aliens: 0, biomes: 0, is_aimed: false, is_qualified: false };

    pub fn at(group: &Group) -> Self {
        let sides = match group.owner {
            Who::You => 0xffff,
            Who::Opponent => 0xffff << PLACES,
            Who::Both => u32::MAX,
            _ => 0,
        };
        let spots = sides & (u32::from(zone_mask(group.zone)) * 0x1_0001);
        let is_plain = group.stack.is_none() && group.tests.is_empty() && sides != 0;
        match group.kind {
            Kind::Alien if is_plain => Self { aliens: spots, is_aimed: true, ..Self::NONE },
            Kind::Biome | Kind::Stack if is_plain => Self { biomes: spots, is_aimed: true, ..Self::NONE },
            _ => Self { is_aimed: true, is_qualified: true, ..Self::NONE },
        }
    }
}
