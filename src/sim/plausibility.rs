//! Whether counts that come from a file or another machine could be those of real games. The lab indexes by them, and
//! does sums with them.

use std::ops::Range;

use super::batch::Batch;
use super::card_tally::{CardTally, DeckTally};
use super::counts::{Counts, Seen};
use super::record::Class;
use super::sketch::Sketch;
use super::tally::{ArmTally, PairTally, Tally};
use crate::engine::WIN;
use crate::games::{CheckedDeck, MAX_DECK, MatchSetup};

/// Far beyond any run, and low enough that no tally overflows.
pub(crate) const MOST_GAMES: u64 = 1_000_000_000_000;
/// No sum that a tally keeps grows by more than this in one game.
const MOST_IN_A_GAME: u64 = 1 << 22;

fn total(counts: impl IntoIterator<Item = u64>) -> u64 {
    counts.into_iter().fold(0, u64::saturating_add)
}

/// The games that are counted.
struct Bounds<'a> {
    games: u64,
    indices: &'a Range<u64>,
    seats: usize,
    endings: usize,
}

impl Bounds<'_> {
    fn allow_seen(&self, Seen { games, example }: Seen) -> bool {
        games <= self.games && example.is_none_or(|index| self.indices.contains(&index))
    }

    fn allow_counts<K>(&self, counts: &Counts<K>, is_a_key: impl Fn(&K) -> bool) -> bool {
        counts.0.iter().all(|(key, seen)| is_a_key(key) && self.allow_seen(*seen))
            && total(counts.0.iter().map(|(_, seen)| seen.games)) == self.games
    }

    fn allow_sums(&self, sums: impl IntoIterator<Item = u64>) -> bool {
        sums.into_iter().all(|sum| sum <= self.games.saturating_mul(MOST_IN_A_GAME))
    }

    fn allow_class(&self, class: &Class) -> bool {
        [class.payoff, class.rival, class.first_player_payoff].iter().all(|&payoff| i32::from(payoff) <= WIN)
            && usize::from(class.seat) < self.seats
            && class.ending.is_none_or(|ending| usize::from(ending) < self.endings)
    }

    fn allow_outcomes(&self, arm: &ArmTally) -> bool {
        self.allow_counts(&arm.classes, |class| self.allow_class(class))
            && total(arm.lengths.iter().copied()) == self.games
            && self.allow_seen(arm.comebacks)
            && self.allow_sums([arm.decisions])
    }

    fn allow_deck(&self, tally: &DeckTally, deck: &CheckedDeck) -> bool {
        let (counts, played) = (deck.counts(), tally.finished.saturating_add(tally.unfinished));
        let allow_card = |(card, (_, copies)): (&CardTally, &(_, usize))| {
            let pairs = [card.opening, card.drawn, card.searched];
            let [seen, points] = [0, 1].map(|part| total(pairs.map(|pair| pair[part])));
            self.allow_sums([pairs.as_flattened(), &card.played, &card.top, &card.counted.counters].concat())
                && seen <= tally.finished * *copies as u64
                && points <= tally.points * *copies as u64
                && pairs.iter().all(|&[games, points]| points <= games * WIN as u64)
                && card.examples.iter().flatten().all(|index| self.indices.contains(index))
        };
        let pairs = DeckTally::pair(counts.len().min(MAX_DECK), 0);
        played <= self.games * self.seats as u64
            && tally.points <= tally.finished * WIN as u64
            && self.allow_sums([tally.squared_points])
            && (tally.cards.len() == counts.len() || tally.cards.is_empty() && played == 0)
            && tally.cards.iter().zip(&counts).all(allow_card)
            && [&tally.together, &tally.together_points, &tally.together_unfinished]
                .iter()
                .all(|sums| sums.len() <= pairs && self.allow_sums(sums.iter().copied()))
    }

    fn allow_sketch(&self, sketch: &Sketch, setup: &MatchSetup) -> bool {
        self.indices.contains(&sketch.index)
            && self.allow_class(&sketch.class)
            && sketch.hands.iter().all(|held| usize::from(held.deck) < setup.decks.len())
    }

    fn allow_arm(&self, arm: &ArmTally, setup: &MatchSetup) -> bool {
        self.allow_outcomes(arm)
            && arm.decks.len() <= setup.decks.len()
            && arm.decks.iter().zip(&setup.decks).all(|(tally, deck)| self.allow_deck(&tally.unpack(), deck))
            && arm.sketches.iter().all(|sketch| self.allow_sketch(sketch, setup))
            && arm.thinking.iter().all(|&nanoseconds| nanoseconds < u64::MAX >> 4)
    }

    fn allow_pair(&self, pair: &PairTally) -> bool {
        self.allow_counts(&pair.classes, |(first, this)| self.allow_class(first) && self.allow_class(this))
            && self.allow_counts(&pair.extra_turns, |_| true)
            && self.allow_seen(pair.different)
    }
}

impl Tally {
    /// Whether it could be of so many games of this batch.
    pub(super) fn is_plausible(&self, batch: &Batch, games: u64) -> bool {
        let bounds = |setup: &MatchSetup| Bounds {
            games,
            indices: &batch.games,
            seats: setup.options.players,
            endings: setup.endings,
        };
        let most_seats = batch.arms.iter().map(|arm| &arm.setup).max_by_key(|setup| setup.options.players);
        (self.arms.len(), self.pairs.len() + 1) == (batch.arms.len(), batch.arms.len())
            && self.arms.iter().zip(&batch.arms).all(|(tally, arm)| bounds(&arm.setup).allow_arm(tally, &arm.setup))
            && self.pairs.iter().all(|pair| most_seats.is_some_and(|setup| bounds(setup).allow_pair(pair)))
    }
}

impl ArmTally {
    /// Whether it could be the [outcomes](Self::outcomes) of a run's games.
    pub fn has_plausible_outcomes(&self, seats: usize) -> bool {
        // Outcomes are only ever asked whether they finished, so any ending will do.
        let endings = usize::MAX;
        let games = total(self.lengths.iter().copied());
        (1..=MOST_GAMES).contains(&games) && Bounds { games, indices: &(0..games), seats, endings }.allow_outcomes(self)
    }
}
