//! The part of a checked set that one matchup needs.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::checked_set::CheckedSet;
use super::dyn_game::{CheckedOptions, DynGame};
use crate::games::lab_game::{CheckedDeck, GameDeck, LabGame};
use crate::input::{Deck, Options, Problems};

#[derive(Clone, Debug)]
pub(crate) struct MatchSetup {
    game: &'static str,
    /// How many ways the game has to end.
    pub endings: usize,
    pub options: Arc<CheckedOptions>,
    /// The types that card text may name.
    pub types: Arc<[String]>,
    pub decks: Vec<Arc<CheckedDeck>>,
}

impl MatchSetup {
    /// The set's options, and no decks yet.
    pub fn of(set: &CheckedSet) -> Self {
        let (game, endings) = (set.game(), set.facts().endings.len());
        Self { game, endings, options: set.options().clone(), types: set.types().clone(), decks: Vec::new() }
    }

    pub fn with_decks(&self, decks: impl IntoIterator<Item = Arc<CheckedDeck>>) -> Self {
        Self { decks: decks.into_iter().collect(), ..self.clone() }
    }

    /// The list of types only names what the cards' text already holds, so it does not count.
    pub fn plays_as(&self, other: &Self) -> bool {
        (&self.options.values, &self.decks) == (&other.options.values, &other.decks)
    }

    /// `G` is the game that checked the set.
    pub fn compile<G: LabGame>(&self) -> G {
        G::compile(self.options.of::<G>(), self.decks.iter().map(|deck| GameDeck::of(deck)).collect(), &self.types)
    }

    pub fn to_send(&self) -> SentSetup {
        let (options, types) = (self.options.values.clone(), self.types.to_vec());
        SentSetup {
            game: self.game.into(),
            options,
            types,
            decks: self.decks.iter().map(|deck| rows_of(deck)).collect(),
        }
    }
}

/// The deck as a set's files would give it.
pub(crate) fn rows_of(deck: &CheckedDeck) -> Deck {
    let slots = deck.slots.iter().map(|card| card.row.clone()).collect();
    Deck { name: deck.name.clone(), slots, origin: deck.origin.clone() }
}

/// A setup on its way to another process, which must read its cards again.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct SentSetup {
    pub game: String,
    options: Options,
    types: Vec<String>,
    decks: Vec<Deck>,
}

impl SentSetup {
    pub fn check(self, game: &dyn DynGame, problems: &mut Problems) -> Option<MatchSetup> {
        let options = Arc::new(game.read_options(&self.options, problems));
        let mut decks = Vec::new();
        for Deck { name, slots, origin } in self.decks {
            let slots = slots.iter().map(|row| game.read_card(row, &self.types, problems).map(Arc::new));
            decks.push(Arc::new(Deck { name, slots: slots.collect::<Option<_>>()?, origin }));
        }
        let (game, endings) = (game.facts().schema.game, game.facts().endings.len());
        let setup = MatchSetup { game, endings, options, types: self.types.into(), decks };
        (problems.errors() == 0).then_some(setup)
    }
}
