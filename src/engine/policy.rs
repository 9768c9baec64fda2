//! The trait that a bot implements.

use super::cancel::CancelToken;
use super::chance::BotRng;
use super::game::Game;

/// A way to choose actions. It gets a view, never the state.
///
/// One value plays many games. For a seed to give the same results on any number of threads, a choice must depend on
/// the arguments alone.
pub trait Policy<G: Game> {
    /// Returns one of `legal`, which is never empty.
    fn choose(
        &mut self,
        game: &G,
        view: &G::View<'_>,
        legal: &[G::Action],
        rng: &mut BotRng,
    ) -> Result<G::Action, BotError>;

    /// Whether every choice is uniformly random. The runner then asks [`Game::random_action`], and lists nothing.
    fn is_uniform(&self) -> bool {
        false
    }

    /// Once this is cancelled, a long search should give up with any error. The game is then dropped.
    fn stop_on(&mut self, _cancel: &CancelToken) {}

    /// How many simulations it has run in all, if it searches. Only benchmarks ask.
    fn simulations(&self) -> u64 {
        0
    }
}

/// Why a bot could not choose. It stops the run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BotError(String);

impl BotError {
    /// An error with this message for the user.
    pub fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }
}
