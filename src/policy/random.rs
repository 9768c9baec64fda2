//! The bot that does not think.

use crate::engine::{BotError, BotRng, Game, Policy};

/// Picks uniformly among the legal actions.
#[derive(Clone, Copy, Debug, Default)]
pub struct Random;

impl<G: Game> Policy<G> for Random {
    fn choose(&mut self, _: &G, _: &G::View<'_>, legal: &[G::Action], rng: &mut BotRng) -> Result<G::Action, BotError> {
        Ok(legal[rng.pick(legal.len())])
    }

    fn is_uniform(&self) -> bool {
        true
    }
}
