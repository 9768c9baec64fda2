//! The external bots that one worker keeps running, and what they are told of a matchup.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use serde_json::{Map, Value, json};

use super::networks::Networks;
use super::recordings::Recordings;
use crate::engine::{BotError, CancelToken};
use crate::games::MatchSetup;
use crate::input::Located;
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

fn typed(text: &str) -> Value {
    let number = text.parse::<i64>().map(Value::from);
    number.or_else(|_| text.parse::<bool>().map(Value::from)).unwrap_or_else(|_| text.into())
}

fn object(cells: &BTreeMap<String, Located>) -> Value {
    cells.iter().map(|(name, cell)| (name.clone(), typed(&cell.text))).collect()
}

/// The rules, and each deck with its cards.
pub(super) fn briefing(setup: &MatchSetup) -> String {
    let (mut decks, mut cards) = (Map::new(), Map::new());
    for deck in &setup.decks {
        let mut list = Map::new();
        for (card, copies) in deck.counts() {
            let mut cells = object(&card.cells);
            if card.is_unread {
                cells["unread"] = true.into();
            }
            cards.insert(card.name.clone(), cells);
            list.insert(card.name.clone(), copies.into());
        }
        decks.insert(deck.name.clone(), list.into());
    }
    json!({ "type": "table", "rules": object(&setup.options.values.0), "decks": decks, "cards": cards }).to_string()
}
