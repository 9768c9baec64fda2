//! The kinds of terrain.

pub(crate) const MAX_TERRAIN_OF_A_BASE: u64 = 12;

/// A kind of terrain piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Terrain {
    /// Blocks cards and figures.
    Wall,
    /// +1 combat for a figure that touches it.
    Cover,
    /// −1 combat for a figure that touches it.
    Hazard,
    /// Matters only to a win.
    Flag,
}

impl Terrain {
    pub(crate) const ALL: [Self; 4] = [Self::Wall, Self::Cover, Self::Hazard, Self::Flag];

    pub(crate) fn name(self) -> &'static str {
        self.into()
    }
}

/// How many pieces of each kind.
pub(crate) type Pieces = [u8; 4];
