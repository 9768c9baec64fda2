//! What a profile counts.

/// The things that text changes. Each is counted for the card's owner, and then for the opponent.
#[derive(Clone, Copy)]
pub(crate) enum Part {
    Energy,
    Cards,
    /// Harm to aliens, less healing and protection.
    Wounds,
    /// Harm to biomes, less what is added to them.
    Erosion,
    Attack,
    /// Pieces that are made, and powers, less those that are taken away or held back.
    Forces,
    /// Cards that leave the deck for the grave.
    Milled,
    /// Whatever else it does.
    Other,
}

pub(crate) const PARTS: usize = 16;

/// The most that a card may do within one turn towards taking the opponent's energy.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Burst {
    pub drain: i32,
    /// Damage to pieces.
    pub damage: i32,
    pub attack: i32,
    pub removals: i32,
    /// Cards that it takes from the decks, which may bring on deck-out.
    pub mills: i32,
}

impl std::ops::AddAssign for Burst {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        (self.drain, self.damage) = (self.drain + other.drain, self.damage + other.damage);
        (self.attack, self.removals) = (self.attack + other.attack, self.removals + other.removals);
        self.mills += other.mills;
    }
}

/// A network's input for one point of each part.
pub(crate) const PART_UNITS: [f32; PARTS / 2] = [4.0, 12.0, 4.0, 4.0, 8.0, 8.0, 4.0, 8.0];
