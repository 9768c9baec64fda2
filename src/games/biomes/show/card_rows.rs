//! The rows by which actions and observations name a deck's cards.

use crate::games::biomes::cards::{CardData, CompiledDeck, NO_CARD};
use crate::games::biomes::state::{Action, BY_SLOT};
use crate::games::bits::{Bits, bit};

/// For the cards that text has made or changed, and that can be played now.
pub(super) const SPARE_ROWS: usize = 8;
pub(super) const CARD: [&str; 8] = ["kind", "type", "attack", "health", "consumption", "resources", "cost", "copies"];

/// A row for each different card, in the order of the deck, and then the spare ones.
pub(super) struct CardRows {
    /// By slot: the card's row plus 1, or -1 for a made card, so that 0 is no card.
    labels: [i16; 256],
    pub rows: Vec<[i16; CARD.len()]>,
}

/// From 1, and 0 for none.
#[inline]
pub(super) fn type_of(card: &CardData) -> i16 {
    card.type_id.wrapping_add(1) as i16
}

pub(super) fn card_row(card: &CardData, copies: i16) -> [i16; CARD.len()] {
    let CardData { attack, health, consumption, resources, cost, .. } = *card;
    [card.kind as i16 + 1, type_of(card), attack, health, consumption, resources, cost, copies]
}

impl CardRows {
    pub fn new(deck: &CompiledDeck, listed: usize) -> Self {
        let (mut labels, mut rows) = ([-1; _], Vec::new());
        labels[usize::from(NO_CARD)] = 0;
        for first in deck.all.ones().filter(|&slot| deck.card(slot).id == slot).take(listed) {
            rows.push(card_row(deck.card(first), deck.copies(first).count_ones() as i16));
            deck.copies(first).ones().for_each(|slot| labels[usize::from(slot)] = rows.len() as i16);
        }
        rows.resize(listed + SPARE_ROWS, [0; _]);
        Self { labels, rows }
    }

    #[inline(always)]
    pub fn label(&self, slot: u8) -> i16 {
        self.labels[usize::from(slot)]
    }

    #[inline(always)]
    pub fn of(&self, slot: u8) -> Option<usize> {
        usize::try_from(self.label(slot).wrapping_sub(1)).ok()
    }
}

/// The slots of the made and changed cards that these actions play. The first few take the spare rows.
pub(super) fn unusual_slots(legal: &[Action]) -> u128 {
    let slot = |action: &Action| match *action {
        Action::PlayBiome { card, .. }
        | Action::PlayAlien { card, .. }
        | Action::Evolve { card, .. }
        | Action::PlayEvent { card }
        | Action::AimEvent { card, .. } => card.checked_sub(BY_SLOT),
        _ => None,
    };
    legal.iter().filter_map(slot).fold(0, |slots, slot| slots | bit::<u128>(slot))
}
