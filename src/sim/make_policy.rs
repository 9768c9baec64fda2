//! Makes the policy that a bot describes.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::function_bot::FunctionBot;
use super::networks::Networks;
use super::programs::Programs;
use crate::engine::{BotError, Policy};
use crate::games::{LabGame, MatchSetup};
use crate::policy::{Algorithm, Bot, Channel, Expert, External, Greedy, Mcts, Planner};
use crate::policy::{PlannerSettings, Random};

/// A game with nothing to weigh has `()` for its weights, which JSON writes as null.
pub(crate) fn read_weights<W: DeserializeOwned>(weights: &BTreeMap<String, f64>) -> Result<W, BotError> {
    let read = serde_json::from_value(json!(weights));
    read.or_else(|error| serde_json::from_value(Value::Null).map_err(|_| error))
        .map_err(|error| BotError::new(format!("its weights are wrong: {error}")))
}

pub(super) fn planner_of<G: LabGame>(
    game: &G,
    bot: &Bot,
    settings: &PlannerSettings,
    networks: &mut Networks,
) -> Result<Planner<G>, BotError> {
    let network = networks.read(&settings.network, G::NETWORKS, G::INPUTS).map_err(BotError::new)?;
    Ok(Planner::new(game, read_weights(&bot.weights)?, network, settings.reach))
}

/// The policy of a bot that needs no other program.
pub(crate) fn own_policy_of<G: LabGame>(
    game: &G,
    bot: &Bot,
    networks: &mut Networks,
) -> Result<Box<dyn Policy<G>>, BotError> {
    let mut planner_of = |settings| planner_of(game, bot, settings, networks);
    Ok(match &bot.algorithm {
        Algorithm::Random => Box::new(Random),
        Algorithm::Greedy => Box::new(Greedy::new(read_weights(&bot.weights)?)),
        Algorithm::Mcts(settings) => Box::new(Mcts::guided(*settings, read_weights(&bot.weights)?)),
        Algorithm::Planner(settings) => Box::new(planner_of(settings)?),
        Algorithm::Expert { planner, search } => Box::new(Expert::new(planner_of(planner)?, *search)),
        Algorithm::External(_) => return Err(BotError::new("an external bot plays only in a job")),
    })
}

pub(super) fn policy_of<G: LabGame>(
    (game, setup): (&G, &MatchSetup),
    bot: &Bot,
    programs: &mut Programs,
    channels: &mut Vec<Arc<Mutex<Channel>>>,
) -> Result<Box<dyn Policy<G>>, BotError> {
    let Algorithm::External(program) = &bot.algorithm else { return own_policy_of(game, bot, &mut programs.networks) };
    if let Some(function) = &program.function {
        let chooser = function.chooser.clone().ok_or_else(|| BotError::new(program.refusal()))?;
        return Ok(Box::new(FunctionBot::new(game, setup, chooser, function.card_kinds)));
    }
    let channel = programs.channel(program, G::SCHEMA.game)?;
    channels.push(channel.clone());
    Ok(Box::new(External { channel, view_json: G::view_json, action_json: G::action_json }))
}
