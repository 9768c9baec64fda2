//! What another thread can be asked about a game as it stands.

use super::advice::{Adviser, Hint, Review};
use super::history::History;
use crate::engine::{CancelToken, Deal, Status};
use crate::games::{LabGame, MatchSetup};
use crate::policy::Bot;
use crate::sim::briefing::briefing;
use crate::sim::make_policy::policy_of;
use crate::sim::play::ask;
use crate::sim::programs::Programs;

pub(crate) trait Position: Send {
    /// The place of the bot's choice among the legal actions.
    fn decide(&self, bot: &Bot, programs: &mut Programs) -> Result<usize, String>;
    fn hint(&self, planner: &Bot, cancel: &CancelToken) -> Result<Hint, String>;
    fn review(&self, planner: &Bot, cancel: &CancelToken) -> Result<Review, String>;
}

pub(super) struct Standing<G> {
    pub history: History<G>,
    pub id: String,
    pub setup: MatchSetup,
}

impl<G: LabGame> Position for Standing<G> {
    fn decide(&self, bot: &Bot, programs: &mut Programs) -> Result<usize, String> {
        let Self { history, id, setup } = self;
        let (episode, mut channels) = (history.episode_at(history.moves.len())?, Vec::new());
        let Status::Decide(seat) = episode.status() else { return Err("the game is over".into()) };
        let mut policy =
            policy_of((episode.game(), setup), bot, programs, &mut channels).map_err(|error| error.to_string())?;
        policy.stop_on(&programs.cancel);
        channels
            .iter()
            .flat_map(|channel| channel.lock())
            .for_each(|mut channel| channel.begin(id.clone(), &briefing(setup)));
        // Each decision has randomness of its own, so that the bot plays alike after an undo or a restart.
        let rng = &mut Deal::new(history.seed, history.moves.len() as u64).bot_rng(seat);
        let action = ask(&mut *policy, episode.game(), episode.state(), seat, rng, &mut Vec::new());
        let action = action.map_err(|error| error.to_string())?;
        Ok(episode.legal_actions().iter().position(|legal| *legal == action).unwrap_or_default())
    }

    fn hint(&self, planner: &Bot, cancel: &CancelToken) -> Result<Hint, String> {
        Adviser::new(&self.history, self.setup.options.is_cooperative, planner, cancel)?.hint()
    }

    fn review(&self, planner: &Bot, cancel: &CancelToken) -> Result<Review, String> {
        Adviser::new(&self.history, self.setup.options.is_cooperative, planner, cancel)?.review()
    }
}
