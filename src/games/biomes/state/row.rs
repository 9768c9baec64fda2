//! Numbers by place, in rows that SIMD works on at once.

use wide::i16x16;

use crate::games::biomes::cards::{PLACES, Stat};

/// One number for each place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Row(pub [i16; PLACES]);

impl Row {
    #[inline]
    pub fn lanes(&self) -> i16x16 {
        i16x16::from_array(self.0)
    }

    /// The places where this is above `other`.
    #[inline]
    pub fn above(&self, other: i16x16) -> u16 {
        self.lanes().simd_gt(other).to_bitmask() as u16
    }

    /// All ones in these places, and 0 in the others.
    #[inline]
    pub fn selecting(places: u16) -> i16x16 {
        let bits = i16x16::from_array(std::array::from_fn(|place| 1 << place));
        (i16x16::splat(places as i16) & bits).simd_eq(bits)
    }

    #[inline]
    pub fn plus(&self, other: i16x16) -> Self {
        Self(self.lanes().saturating_add(other).to_array())
    }

    #[inline]
    pub fn at_least_zero(&self) -> Self {
        Self(self.lanes().max(i16x16::ZERO).to_array())
    }

    #[inline]
    pub fn total(&self) -> i32 {
        self.lanes().dot(i16x16::ONE).reduce_add()
    }

    #[inline]
    pub fn add(&mut self, place: u8, amount: i16) {
        self[place] = self[place].saturating_add(amount);
    }
}

impl std::ops::Index<u8> for Row {
    type Output = i16;

    #[inline]
    fn index(&self, place: u8) -> &i16 {
        &self.0[usize::from(place) % PLACES]
    }
}

impl std::ops::IndexMut<u8> for Row {
    #[inline]
    fn index_mut(&mut self, place: u8) -> &mut i16 {
        &mut self.0[usize::from(place) % PLACES]
    }
}

/// The numbers that text can change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Numbers {
    pub resources: Row,
    pub attack: Row,
    pub health: Row,
}

impl Numbers {
    #[inline]
    pub fn any(&self) -> bool {
        self.resources.lanes() | self.attack.lanes() | self.health.lanes() != i16x16::ZERO
    }

    #[inline]
    pub fn row(&mut self, stat: Stat) -> &mut Row {
        match stat {
            Stat::Resources => &mut self.resources,
            Stat::Attack => &mut self.attack,
            _ => &mut self.health,
        }
    }
}
