//! Builds decks that keep to the rules and to the user's limits.

use std::sync::Arc;

use super::beliefs::Beliefs;
use super::settings::TuneSettings;
use crate::engine::BotRng;
use crate::games::{CheckedCard, CheckedDeck};
use crate::input::{Deck, Origin};
use crate::lab::shared::{Lab, sound_draft};

/// How many cards of `b` are not in `a`.
pub(super) fn swaps_between(a: &CheckedDeck, b: &CheckedDeck) -> usize {
    b.counts().into_iter().map(|(card, copies)| copies.saturating_sub(a.copies(&card.name))).sum()
}

/// How to vary a deck.
#[derive(Clone, Copy)]
pub(super) struct Recipe {
    pub swaps: usize,
    /// See [`Beliefs::guess`].
    pub daring: f64,
    /// What each further copy of one card, in or out, is assumed to be worth less. The more, the more cards are tried.
    pub spread: f64,
}

pub(super) struct DeckBuilder<'a> {
    lab: &'a Lab<'a>,
    settings: &'a TuneSettings,
    pub start: Option<Arc<CheckedDeck>>,
    /// Every card that a deck may hold, with its fewest and its most copies.
    limits: Vec<(Arc<CheckedCard>, usize, usize)>,
}

impl<'a> DeckBuilder<'a> {
    pub fn new(lab: &'a Lab, settings: &'a TuneSettings) -> Self {
        let start = lab.set.deck(&settings.deck).filter(|_| settings.starts.is_none()).cloned().map(Arc::new);
        let limits = lab.set.deck_cards().map(|card| {
            let held = start.as_ref().map_or(0, |start| start.copies(&card.name));
            let least = if settings.keep.contains(&card.name) { held.max(1) } else { 0 };
            if card.is_unread {
                // What it does here says nothing of the card as written, so it neither comes nor goes.
                return (card.clone(), least.max(held), least.max(held));
            }
            let most = settings
                .pool
                .as_ref()
                .map_or(usize::MAX, |pool| pool.get(&card.name).map_or(0, |most| most.unwrap_or(usize::MAX)));
            (card.clone(), least, most.max(held).max(least))
        });
        Self { lab, settings, limits: limits.filter(|(.., most)| *most > 0).collect(), start }
    }

    fn pool(&self) -> Vec<Arc<CheckedCard>> {
        self.limits.iter().map(|(card, ..)| card.clone()).collect()
    }

    fn unplayable(&self, deck: &CheckedDeck) -> Vec<String> {
        self.lab.set.dyn_game().unplayable(&deck.slots).into_iter().map(|(card, _)| card).collect()
    }

    fn is_legal(&self, deck: &CheckedDeck) -> bool {
        let is_near = |(start, most): (&Arc<CheckedDeck>, usize)| swaps_between(start, deck) <= most;
        self.lab.set.is_legal(deck) && self.start.as_ref().zip(self.settings.max_swaps).is_none_or(is_near)
    }

    fn keeps_limits(&self, deck: &CheckedDeck) -> bool {
        self.limits.iter().all(|(card, least, most)| (*least..=*most).contains(&deck.copies(&card.name)))
    }

    /// A first deck: the starting one or a random one, brought within the limits.
    pub fn opening(&self, rng: &mut BotRng) -> Option<Arc<CheckedDeck>> {
        let core: Vec<Arc<CheckedCard>> =
            self.limits.iter().filter(|(_, least, _)| *least > 0).map(|(card, ..)| card.clone()).collect();
        let mut attempt = || {
            let mut deck = match &self.start {
                Some(start) => (**start).clone(),
                None => sound_draft(self.lab.set, &self.pool(), &core, &self.settings.deck, rng)?,
            };
            for _ in 0..deck.slots.len() {
                if self.keeps_limits(&deck) {
                    break;
                }
                deck = self.vary(&deck, &Beliefs::default(), Recipe { swaps: 1, daring: 1.0, spread: 0.0 }, rng);
            }
            self.keeps_limits(&deck).then(|| Arc::new(deck))
        };
        (0..5).find_map(|_| attempt())
    }

    /// Every deck within the limits, in the starting deck's slots, if there are at most `most`.
    pub fn every_deck(&self, most: usize) -> Option<Vec<Arc<CheckedDeck>>> {
        const MOST_TO_SIFT: usize = 200_000;
        let decks = self.lab.set.dyn_game().every_deck(self.lab.set.options(), &self.pool(), MOST_TO_SIFT)?.into_iter();
        let decks = decks.map(|slots| Deck::new(&self.settings.deck, slots, Origin::default()));
        let sound =
            decks.filter(|deck| self.keeps_limits(deck) && self.is_legal(deck) && self.unplayable(deck).is_empty());
        let aligned =
            sound.map(|deck| Arc::new(self.start.as_ref().map_or(deck.clone(), |start| deck.aligned_with(start))));
        Some(aligned.take(most + 1).collect::<Vec<_>>()).filter(|decks| (1..=most).contains(&decks.len()))
    }

    /// Swaps the cards that seem worst for those that seem best. Each newcomer takes the slot of the card that left.
    pub fn vary(&self, deck: &CheckedDeck, beliefs: &Beliefs, recipe: Recipe, rng: &mut BotRng) -> CheckedDeck {
        let (mut deck, dead) = (deck.clone(), self.unplayable(deck));
        let mut dead_count = dead.len();
        // For each card: the worth of its last copy, and of one more.
        let mut worths: Vec<[f64; 2]> = Vec::new();
        for (card, least, most) in &self.limits {
            let copies = deck.copies(&card.name);
            let is_unwanted = copies > *most || dead.contains(&card.name);
            let bias = f64::from(copies < *least) - f64::from(is_unwanted);
            worths.push([beliefs.guess(&card.name, recipe.daring, rng) + bias; 2]);
        }
        let mut swaps = 0;
        while swaps < recipe.swaps {
            let Some((leaving, coming)) = self.next_swap(&deck, &worths) else { break };
            let mut next = deck.clone();
            let Some(slot) = next.slots.iter().rposition(|card| card.name == self.limits[leaving].0.name) else {
                break;
            };
            next.slots[slot] = self.limits[coming].0.clone();
            let dead = self.unplayable(&next);
            if dead.contains(&self.limits[coming].0.name) || !self.is_legal(&next) {
                worths[coming][1] = f64::NEG_INFINITY;
            } else if dead.len() > dead_count {
                worths[leaving][0] = f64::INFINITY;
            } else {
                (deck, dead_count, swaps) = (next, dead.len(), swaps + 1);
                worths[leaving] = [worths[leaving][0] + recipe.spread, f64::NEG_INFINITY];
                worths[coming] = [f64::INFINITY, worths[coming][1] - recipe.spread];
            }
        }
        deck
    }

    /// The card to leave and the card to come, by their places in `limits`.
    fn next_swap(&self, deck: &CheckedDeck, worths: &[[f64; 2]]) -> Option<(usize, usize)> {
        let copies: Vec<usize> = self.limits.iter().map(|(card, ..)| deck.copies(&card.name)).collect();
        let leaving =
            (0..copies.len()).filter(|&card| copies[card] > self.limits[card].1 && worths[card][0].is_finite());
        let pairs = leaving.flat_map(|leaving| (0..copies.len()).map(move |coming| (leaving, coming)));
        let fits = |&(leaving, coming): &(usize, usize)| {
            leaving != coming
                && copies[coming] < self.limits[coming].2
                && worths[coming][1].is_finite()
                && self.lab.set.options().deck_limits.allows_swap(&self.limits[leaving].0, &self.limits[coming].0)
        };
        let gain = |(leaving, coming): (usize, usize)| worths[coming][1] - worths[leaving][0];
        pairs.filter(fits).max_by(|&a, &b| gain(a).total_cmp(&gain(b)))
    }
}
