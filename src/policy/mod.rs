//! The built-in ways to choose an action.

mod bot;
mod external;
mod function;
mod greedy;
mod guide;
mod mcts;
mod mcts_settings;
mod planning;
mod random;
mod tree;

pub(crate) use self::bot::{Algorithm, Bot, NetworkSource, PlannerSettings, Program};
pub(crate) use self::external::{Channel, External, question};
pub(crate) use self::function::Function;
pub use self::function::{Chooser, Decision};
pub use self::greedy::Greedy;
pub use self::mcts::Mcts;
pub use self::mcts_settings::{MctsSettings, Rollout};
pub(crate) use self::planning::{
    Expert, ExpertSettings, Learner, Lessons, Network, Onlooker, Planner, PlaysOut, Reach, Samples, pack, self_play,
    unpack,
};
pub use self::random::Random;
