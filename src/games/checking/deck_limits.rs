//! The rules of deck building that any game can state: sizes, copies, and the make-up of a team.

use std::borrow::Borrow;
use std::sync::Arc;

use crate::engine::{BotRng, Chance, Stream};
use crate::games::lab_game::{CheckedCard, MAX_DECK};
use crate::input::names::{and_list, counted};
use crate::input::{Card, Deck, Named, Options, Problems, Schema};

#[derive(Clone, Copy, Debug)]
pub(crate) struct DeckLimits {
    least: usize,
    most: usize,
    copies: usize,
    /// For a team, how many cards it has of each kind.
    kinds: &'static [(&'static str, usize)],
}

impl DeckLimits {
    pub(super) fn read(schema: &Schema, options: &Options, problems: &mut Problems) -> Self {
        let limit = |name: &str| options.limit_if_any(name).unwrap_or(MAX_DECK).min(MAX_DECK);
        let (least, most) = (schema.least_deck(options), limit("max_deck"));
        if least > most {
            problems.error(&options.origin("min_deck"), "`min_deck` is above `max_deck`");
        }
        Self { least, most, copies: limit("max_copies"), kinds: schema.deck_kinds }
    }

    /// Whether a deck stays legal in its make-up when one of these cards replaces the other.
    pub fn allows_swap(&self, a: &Card, b: &Card) -> bool {
        self.kinds.is_empty() || a.kind() == b.kind()
    }

    pub(super) fn check<C: Named + Clone + Borrow<Card>>(&self, deck: &Deck<C>, problems: &mut Problems) {
        let Self { least, most, copies, kinds } = *self;
        let noun = if kinds.is_empty() { "deck" } else { "team" };
        let mut refuse = |fault: String, option: Option<&str>| {
            let help = option.map(|option| format!("change the {noun}, or `{option}` in rules.toml"));
            problems.error(&deck.origin, format!("{noun} `{}` {fault}", deck.name)).help(help);
        };
        let size = deck.slots.len();
        if !kinds.is_empty() {
            self.wrong_make_up(deck).into_iter().for_each(|fault| refuse(fault, None));
        } else if !(least..=most).contains(&size) {
            let option = if size < least { "min_deck" } else { "max_deck" };
            refuse(format!("has {size} cards, and needs {least} to {most}"), Some(option));
        }
        for (card, count) in deck.counts().into_iter().filter(|(_, count)| *count > copies) {
            refuse(format!("has {count} copies of `{}`, and may have {copies}", card.name()), Some("max_copies"));
        }
    }

    fn wrong_make_up<C: Borrow<Card>>(&self, team: &Deck<C>) -> Option<String> {
        let kinds: Vec<&str> = team.slots.iter().map(|card| C::borrow(card).kind()).collect();
        let count = |wanted: &str| kinds.iter().filter(|kind| **kind == wanted).count();
        let in_all: usize = self.kinds.iter().map(|(_, needed)| needed).sum();
        // A card without a kind has an error of its own.
        if kinds.contains(&"")
            || (kinds.len() == in_all && self.kinds.iter().all(|&(kind, needed)| count(kind) == needed))
        {
            return None;
        }
        let has: Vec<String> =
            self.kinds.iter().map(|(kind, _)| counted(count(kind), &format!("{kind} card"))).collect();
        let needs: Vec<String> = self.kinds.iter().map(|(_, needed)| needed.to_string()).collect();
        Some(format!("has {}, and needs {}", and_list(&has), and_list(&needs)))
    }

    /// The smallest deck that holds `core`, filled at random from `pool`.
    pub(super) fn draft(
        &self,
        pool: &[Arc<CheckedCard>],
        core: &[Arc<CheckedCard>],
        rng: &mut BotRng,
    ) -> Vec<Arc<CheckedCard>> {
        let mut pool: Vec<_> = pool.iter().flat_map(|card| std::iter::repeat_n(card, self.copies)).collect();
        rng.shuffle(Stream::DICE, &mut pool);
        let mut deck = core.to_vec();
        for card in pool {
            let of_its_kind = deck.iter().filter(|held| held.kind() == card.kind()).count();
            let has_room = match self.kinds {
                [] => deck.len() < self.least,
                kinds => kinds.iter().any(|&(kind, needed)| kind == card.kind() && of_its_kind < needed),
            };
            if has_room && deck.iter().filter(|held| held.name == card.name).count() < self.copies {
                deck.push(card.clone());
            }
        }
        deck
    }
}
