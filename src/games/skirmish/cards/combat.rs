//! Who wins a fight, and how often.

use std::cmp::Ordering;

/// The infinity card's roll. It is beyond any total of numbers, and two of them cancel and leave the combat values.
pub(crate) const INFINITY: i16 = 10_000;

/// The three equally likely things that a fighter may add to its combat.
pub(crate) type Draws = [i16; 3];

/// A fight's results for the first fighter, in the order of [`ways`].
pub(crate) const RESULTS: [Ordering; 3] = [Ordering::Greater, Ordering::Equal, Ordering::Less];

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Fighter {
    /// With terrain.
    pub combat: i16,
    pub draws: Draws,
}

/// In how many of the nine pairs of draws `a` wins, both are knocked out, and `a` loses.
#[inline]
pub(crate) fn ways(a: Fighter, b: Fighter) -> [u8; 3] {
    let (mut wins, mut losses) = (0, 0);
    for own in a.draws.map(|draw| draw + a.combat - b.combat) {
        for other in b.draws {
            wins += u8::from(own > other);
            losses += u8::from(own < other);
        }
    }
    [wins, 9 - wins - losses, losses]
}
