//! Makes the policy that a bot describes.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::programs::Programs;
use crate::engine::{BotError, Policy};
use crate::games::LabGame;
use crate::policy::{Algorithm, Bot, Channel, External, Greedy, Mcts, Random};

/// A game with nothing to weigh has `()` for its weights, which JSON writes as null.
pub(crate) fn read_weights<W: DeserializeOwned>(weights: &BTreeMap<String, f64>) -> Result<W, BotError> {
    let read = serde_json::from_value(json!(weights));
    read.or_else(|error| serde_json::from_value(Value::Null).map_err(|_| error))
        .map_err(|error| BotError::new(format!("its weights are wrong: {error}")))
}

pub(super) fn policy_of<G: LabGame>(
    bot: &Bot,
    programs: &mut Programs,
    channels: &mut Vec<Arc<Mutex<Channel>>>,
) -> Result<Box<dyn Policy<G>>, BotError> {
    Ok(match &bot.algorithm {
        Algorithm::Random => Box::new(Random),
        Algorithm::Greedy => Box::new(Greedy::new(read_weights(&bot.weights)?)),
        Algorithm::Mcts(settings) => Box::new(Mcts::guided(*settings, read_weights(&bot.weights)?)),
        Algorithm::External(program) => {
            let channel = programs.channel(program, G::SCHEMA.game)?;
            channels.push(channel.clone());
            Box::new(External { channel, view_json: G::view_json, action_json: G::action_json })
        }
    })
}
