//! The external bots that one worker keeps running.

use std::sync::{Arc, Mutex, PoisonError};

use super::networks::Networks;
use super::recordings::Recordings;
use crate::engine::{BotError, CancelToken};
use crate::policy::{Channel, Program};

#[derive(Default)]
pub(crate) struct Programs {
    channels: Vec<(Program, Arc<Mutex<Channel>>)>,
    /// What it keeps for its own bots.
    pub(super) networks: Networks,
    pub(super) cancel: CancelToken,
    /// Whether no program may be started.
    is_closed: bool,
    /// Of the games that have been replayed, or may be.
    pub recordings: Recordings,
}

impl Programs {
    /// Once that is cancelled, no answer is waited for.
    pub(crate) fn cancelled_by(cancel: CancelToken) -> Self {
        Self { cancel, ..Self::default() }
    }

    /// One that starts no program.
    pub(crate) fn none(cancel: CancelToken) -> Self {
        Self { is_closed: true, ..Self::cancelled_by(cancel) }
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancel.is_cancelled()
    }

    /// Once the games are over: whether each program has said no more than it was asked.
    pub(super) fn check_silence(&self) -> Result<(), String> {
        let check = |(program, channel): &(Program, Arc<Mutex<Channel>>)| {
            let silence = channel.lock().unwrap_or_else(PoisonError::into_inner).check_silence();
            silence.map_err(|error| format!("the bot {} failed: {error}", program.in_words()))
        };
        self.channels.iter().try_for_each(check)
    }

    pub(super) fn channel(&mut self, program: &Program, game: &str) -> Result<Arc<Mutex<Channel>>, BotError> {
        if let Some((_, channel)) = self.channels.iter().find(|(known, _)| known == program) {
            return Ok(channel.clone());
        }
        if self.is_closed {
            return Err(BotError::new(program.refusal()));
        }
        let channel = Arc::new(Mutex::new(Channel::open(program, game, self.cancel.clone())?));
        self.channels.push((program.clone(), channel.clone()));
        Ok(channel)
    }
}
