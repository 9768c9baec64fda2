//! The options and the two decks of one matchup, compiled.

use std::hint::select_unpredictable;

use crate::games::biomes::cards::{Catalogue, CompiledDeck, Definition, Rules};
use crate::games::biomes::state::State;
use crate::games::lab_game::{GameCard, GameDeck};

/// The rules of Biomes with two decks compiled. Seat 0 goes first.
#[derive(Clone, Debug)]
pub struct Biomes {
    pub(crate) rules: Rules,
    pub(crate) catalogue: Catalogue,
    pub(crate) decks: Box<[CompiledDeck; 2]>,
    pub(crate) types: Vec<String>,
}

impl Biomes {
    /// With one deck, both seats play it.
    pub(crate) fn new(rules: &Rules, decks: &[GameDeck<Definition>], types: &[String]) -> Self {
        let lists = [0, 1].map(|index| &decks[index % decks.len()]);
        let catalogue = Catalogue::new(rules, lists.iter().flat_map(|list| &list.cards).map(GameCard::shared));
        let decks = Box::new(lists.map(|list| CompiledDeck::compile(list, &catalogue)));
        Self { rules: rules.clone(), catalogue, decks, types: types.into() }
    }

    /// By side.
    #[inline]
    pub(crate) fn decks(&self, state: &State) -> [&CompiledDeck; 2] {
        [self.deck(state, 0), self.deck(state, 1)]
    }

    #[inline]
    pub(crate) fn deck(&self, state: &State, side: usize) -> &CompiledDeck {
        select_unpredictable(state.flow.decks >> side & 1 == 0, &self.decks[0], &self.decks[1])
    }
}
