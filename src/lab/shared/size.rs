//! What multiplies is counted before it is built, and refused if it would not fit in memory.

use super::scope::Lab;
use super::words::thousands;
use crate::input::{Origin, Problems};

/// Each holds tallies of its cards, and takes about 9 kB.
const MOST_MATCHUPS: u64 = 250_000;
/// A matchup in one version, or with one bot. Each takes about 1 kB.
pub(crate) const MOST_ARMS: u64 = 1_000_000;
const MOST_VERSIONS: u64 = 10_000;
/// Of the cards in the sheet and in the decks, over all versions.
const MOST_CARDS_IN_VERSIONS: u64 = 20_000_000;

/// Whether the count is within its limit. If not, that is reported.
pub(crate) fn is_within(count: u64, most: u64, (what, help): (&str, &str), problems: &mut Problems) -> bool {
    if count > most {
        let message = format!("that makes {} {what}, and the limit is {}", thousands(count), thousands(most));
        problems.error(&Origin::default(), message).advise(help);
    }
    count <= most
}

impl Lab<'_> {
    /// How many pairs of decks meet. At a larger table each deck's matchup lists the whole field, so that is as many.
    pub fn pairings(&self) -> u64 {
        let decks = self.scope.decks.len() as u64;
        self.scope
            .against
            .as_ref()
            .map_or(decks * decks.saturating_sub(1) / 2, |field| decks * field.len() as u64)
            .max(1)
    }

    /// Whether every matchup can be played in so many ways.
    pub fn has_room_for(&self, matchups: u64, ways: u64, problems: &mut Problems) -> bool {
        let fewer = "name fewer decks with --decks, or a small field with --against";
        let arms = ("versions of matchups to play", "name fewer decks, bots or values, or split the work");
        is_within(matchups, MOST_MATCHUPS, ("matchups", fewer), problems)
            && is_within(matchups.saturating_mul(ways), MOST_ARMS, arms, problems)
    }

    /// Whether so many versions of the set can be made.
    pub fn has_room_for_versions(&self, versions: u64, problems: &mut Problems) -> bool {
        let cards = self.set.cards().len() + self.set.decks().iter().map(|deck| deck.slots.len()).sum::<usize>();
        let most = MOST_VERSIONS.min(MOST_CARDS_IN_VERSIONS / cards.max(1) as u64);
        is_within(versions, most, ("versions of this set", "take larger steps, as in 30..70:10"), problems)
    }
}
