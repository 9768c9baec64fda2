//! Seats, and how a game stands or ended.

/// The most players that a game may have.
pub const MAX_SEATS: usize = 4;

/// The payoff of a sole winner. Two, three or four players can share it without a remainder.
pub const WIN: i32 = 12;

/// A player's place at the table, counted from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seat(u8);

impl Seat {
    /// The seat with this index.
    ///
    /// # Panics
    /// If `index` is not below [`MAX_SEATS`].
    #[inline]
    pub const fn new(index: usize) -> Self {
        assert!(index < MAX_SEATS, "a game has at most four seats");
        Self(index as u8)
    }

    /// The seat's index.
    #[inline]
    pub const fn index(self) -> usize {
        // The remainder changes nothing, but spares callers a bounds check.
        self.0 as usize % MAX_SEATS
    }
}

/// Which deck each seat plays: the set-up of the built-in games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seating([u16; MAX_SEATS]);

impl Seating {
    /// Seat `s` plays the game's deck number `decks[s]`. Further seats play deck 0. Several seats may play one
    /// deck, and numbers past the game's last deck go round to its first.
    #[inline]
    pub fn new(decks: &[usize]) -> Self {
        Self(std::array::from_fn(|seat| decks.get(seat).map_or(0, |&deck| deck as u16)))
    }

    /// The number of the deck in this seat.
    #[inline]
    pub fn deck(self, seat: Seat) -> usize {
        self.0[seat.index()].into()
    }
}

impl Default for Seating {
    /// Each deck in the seat of its own number.
    fn default() -> Self {
        Self([0, 1, 2, 3])
    }
}

/// Who decides next, or how the game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// This seat must choose an action.
    Decide(Seat),
    /// The game is over.
    Over(Outcome),
}

/// An ending and a payoff for each seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Outcome {
    ending: Option<u8>,
    payoffs: [i16; MAX_SEATS],
}

impl Outcome {
    /// A game that was cut off. It has no ending, and is never a draw.
    pub const UNFINISHED: Self = Self { ending: None, payoffs: [0; MAX_SEATS] };

    /// Any payoffs, by seat. `ending` is the game's own number for the way it ended.
    ///
    /// # Panics
    /// If there are more than [`MAX_SEATS`] payoffs.
    pub fn with_payoffs(ending: u8, payoffs: &[i16]) -> Self {
        let mut padded = [0; MAX_SEATS];
        padded[..payoffs.len()].copy_from_slice(payoffs);
        Self { ending: Some(ending), payoffs: padded }
    }

    /// One seat gets [`WIN`] and the others nothing.
    #[inline]
    pub fn win(ending: u8, winner: Seat) -> Self {
        let mut payoffs = [0; MAX_SEATS];
        payoffs[winner.index()] = WIN as i16;
        Self { ending: Some(ending), payoffs }
    }

    /// These seats share [`WIN`] equally.
    pub fn draw(ending: u8, seats: impl IntoIterator<Item = Seat>) -> Self {
        let mut shares = [0; MAX_SEATS];
        seats.into_iter().for_each(|seat| shares[seat.index()] = 1);
        let each = WIN as i16 / shares.iter().sum::<i16>().max(1);
        Self { ending: Some(ending), payoffs: shares.map(|share| share * each) }
    }

    /// The game's number for the ending, or `None` if the game is unfinished.
    #[inline]
    pub fn ending(&self) -> Option<u8> {
        self.ending
    }

    /// What this seat got. It means nothing in an unfinished game.
    #[inline]
    pub fn payoff(&self, seat: Seat) -> i32 {
        i32::from(self.payoffs[seat.index()])
    }

    /// The seat whose payoff is above all others among the first `seats`, if there is one.
    pub fn winner(&self, seats: usize) -> Option<Seat> {
        self.ending?;
        let payoffs = &self.payoffs[..seats];
        let best = payoffs.iter().max()?;
        let mut leaders = (0..seats).filter(|&seat| payoffs[seat] == *best);
        leaders.next().filter(|_| leaders.next().is_none()).map(Seat::new)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn draws_and_unfinished_games_have_no_winner() {
        let draw = Outcome::draw(0, [0, 1, 3].map(Seat::new));
        assert_eq!([0, 1, 2, 3].map(|seat| draw.payoff(Seat::new(seat))), [4, 4, 0, 4]);
        assert_eq!(draw.winner(4), None);
        assert_eq!(Outcome::UNFINISHED.winner(1), None);
        assert_eq!(Outcome::win(0, Seat::new(1)).winner(2), Some(Seat::new(1)));
    }
}
