//! Random legal decks that between them hold as much of the sheet as they can.

use std::sync::Arc;

use crate::engine::{BotRng, Chance, Deal, Seat, Stream};
use crate::games::{CheckedCard, CheckedDeck, CheckedSet};
use crate::input::{Deck, Origin};

const TRIES: usize = 30;

/// A legal deck that can play all its cards, if one turns up.
pub(crate) fn sound_draft(
    set: &CheckedSet,
    pool: &[Arc<CheckedCard>],
    core: &[Arc<CheckedCard>],
    name: &str,
    rng: &mut BotRng,
) -> Option<CheckedDeck> {
    let mut drafts =
        (0..TRIES).map(|_| Deck::new(name, set.dyn_game().draft(set.options(), pool, core, rng), Origin::default()));
    drafts.find(|deck| set.is_sound(deck))
}

/// Each is built around a card that the others hold least. `None` if the sheet allows no deck.
pub(crate) fn random_decks(set: &CheckedSet, count: usize, seed: u64) -> Option<Vec<CheckedDeck>> {
    let mut rng = Deal::new(seed, u64::MAX).bot_rng(Seat::new(0));
    let pool: Vec<Arc<CheckedCard>> = set.deck_cards().filter(|card| !card.is_unread).cloned().collect();
    let mut uses: Vec<(usize, &Arc<CheckedCard>)> = pool.iter().map(|card| (0, card)).collect();
    rng.shuffle(Stream::DICE, &mut uses);
    let mut decks = Vec::new();
    while decks.len() < count {
        let name = format!("random-{:01$}", decks.len() + 1, count.to_string().len());
        let least_used = (0..uses.len()).min_by_key(|&index| uses[index].0)?;
        let Some(deck) = sound_draft(set, &pool, std::slice::from_ref(uses[least_used].1), &name, &mut rng) else {
            uses.remove(least_used);
            continue;
        };
        uses.iter_mut().for_each(|(uses, card)| *uses += usize::from(deck.copies(&card.name) > 0));
        decks.push(deck);
    }
    Some(decks)
}
