//! The options and the two decks of one matchup, compiled.

use super::play::Play;
use super::select::Scene;
use crate::games::biomes::cards::{CompiledDeck, Definition, Rules};
use crate::games::biomes::state::State;
use crate::games::lab_game::GameDeck;

/// The rules of Biomes with two decks compiled. Seat 0 goes first.
#[derive(Clone, Debug)]
pub struct Biomes {
    pub(crate) rules: Rules,
    pub(crate) decks: Box<[CompiledDeck; 2]>,
    pub(crate) types: Vec<String>,
}

impl Biomes {
    /// With one deck, both seats play it.
    pub(crate) fn new(rules: &Rules, decks: &[GameDeck<Definition>], types: &[String]) -> Self {
        let decks = [0, 1].map(|index| CompiledDeck::compile(&decks[index % decks.len()]));
        Self { rules: rules.clone(), decks: Box::new(decks), types: types.into() }
    }

    /// By side.
    #[inline]
    pub(crate) fn decks(&self, state: &State) -> [&CompiledDeck; 2] {
        let decks = usize::from(state.flow.decks);
        [&self.decks[decks & 1], &self.decks[decks >> 1 & 1]]
    }

    #[inline]
    pub(crate) fn scene<'a>(&'a self, state: &'a State) -> Scene<'a> {
        Scene { state, decks: self.decks(state) }
    }

    #[inline]
    pub(crate) fn play<'a, C, L>(&'a self, state: &'a mut State, chance: &'a mut C, log: &'a mut L) -> Play<'a, C, L> {
        Play { rules: &self.rules, decks: self.decks(state), state, chance, log, depth: 0 }
    }
}
