//! What the games so far say about each card.

use std::collections::BTreeMap;

use crate::engine::{BotRng, WIN};
use crate::games::CheckedDeck;
use crate::sim::DeckTally;

/// Before any game, a card is as uncertain as after this many: about four points either way.
const PRIOR_GAMES: f64 = 150.0;
/// The standard deviation of one game's score.
const NOISE: f64 = 0.5;

/// For each card, the score beyond its deck's usual one, summed, and the games that this is from.
#[derive(Default)]
pub(super) struct Beliefs(BTreeMap<String, (f64, f64)>);

impl Beliefs {
    fn add(&mut self, card: &str, excess: f64, games: f64) {
        let sums = self.0.entry(card.into()).or_default();
        *sums = (sums.0 + excess, sums.1 + games);
    }

    /// The shuffle is an experiment on every card at once: a good one wins more when it is in the opening hand.
    pub fn learn_from_hands(&mut self, deck: &CheckedDeck, tally: &DeckTally) {
        let usual = tally.points as f64 / tally.finished.max(1) as f64;
        for ((card, _), counts) in deck.counts().into_iter().zip(&tally.cards) {
            let [games, points] = counts.opening.map(|count| count as f64);
            self.add(&card.name, (points - usual * games) / f64::from(WIN), games);
        }
    }

    /// Without a shuffle, each card gets the credit for how its deck did beside the others on the same deals.
    pub fn learn_from_score(&mut self, deck: &CheckedDeck, lead: f64, games: u64) {
        deck.counts().into_iter().for_each(|(card, _)| self.add(&card.name, lead * games as f64, games as f64));
    }

    /// A card's worth depends on the deck around it, so old games count for less once that has changed.
    pub fn fade(&mut self, share_kept: f64) {
        self.0.values_mut().for_each(|sums| *sums = (sums.0 * share_kept, sums.1 * share_kept));
    }

    /// A worth that the card may well have. `daring` scales the doubt: 0 gives the best guess.
    pub fn guess(&self, card: &str, daring: f64, rng: &mut BotRng) -> f64 {
        let (excess, games) = self.0.get(card).copied().unwrap_or_default();
        // The sum of three uniform draws is near enough to normal, and has a variance of 1.
        let bell = (0..3).map(|_| rng.pick(2001) as f64 / 1000.0 - 1.0).sum::<f64>();
        excess / (games + PRIOR_GAMES) + daring * bell * NOISE / (games + PRIOR_GAMES).sqrt()
    }
}
