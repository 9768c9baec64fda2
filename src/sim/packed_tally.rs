//! A deck's tally in a few bytes, since a run keeps two for every pair of decks and most of their counts are small.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::card_tally::{CardTally, Counted, DeckTally};
use crate::games::MAX_COUNTERS;

type CardNumbers = ([[u64; 2]; 5], [u64; MAX_COUNTERS], u32, [Option<u64>; 2]);
type DeckNumbers = ([u64; 4], Vec<CardNumbers>, [Vec<u64>; 3]);

/// In files it is a plain [`DeckTally`]. The copies that a checkpoint and a sum hold share their bytes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "DeckTally", into = "DeckTally")]
pub(crate) struct PackedTally(Arc<[u8]>);

impl PackedTally {
    pub fn unpack(&self) -> DeckTally {
        let ([finished, unfinished, points, squared_points], cards, [together, together_points, together_unfinished]): DeckNumbers =
            postcard::from_bytes(&self.0).expect("it was packed from such numbers");
        let card = |([opening, drawn, searched, played, top], counters, ever, examples): CardNumbers| CardTally {
            opening,
            drawn,
            searched,
            played,
            top,
            counted: Counted { counters },
            ever,
            examples,
        };
        DeckTally {
            finished,
            unfinished,
            points,
            squared_points,
            cards: cards.into_iter().map(card).collect(),
            together,
            together_points,
            together_unfinished,
        }
    }

    pub(super) fn merge(&mut self, other: &Self) {
        let mut sum = self.unpack();
        sum.merge(&other.unpack());
        *self = sum.into();
    }
}

impl From<DeckTally> for PackedTally {
    fn from(tally: DeckTally) -> Self {
        let DeckTally { finished, unfinished, points, squared_points, cards, .. } = tally;
        let together = [tally.together, tally.together_points, tally.together_unfinished];
        let card = |CardTally { opening, drawn, searched, played, top, counted, ever, examples }| {
            ([opening, drawn, searched, played, top], counted.counters, ever, examples)
        };
        let numbers: DeckNumbers =
            ([finished, unfinished, points, squared_points], cards.into_iter().map(card).collect(), together);
        Self(postcard::to_stdvec(&numbers).expect("writing to memory cannot fail")[..].into())
    }
}

impl From<PackedTally> for DeckTally {
    fn from(packed: PackedTally) -> Self {
        packed.unpack()
    }
}
