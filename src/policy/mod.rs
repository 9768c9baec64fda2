//! The built-in ways to choose an action.

mod bot;
mod external;
mod greedy;
mod guide;
mod mcts;
mod random;
mod tree;

pub(crate) use bot::{Algorithm, Bot, Program};
pub(crate) use external::{Channel, External};
pub use greedy::Greedy;
pub use mcts::{Mcts, MctsSettings, Rollout};
pub use random::Random;
