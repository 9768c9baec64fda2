//! Steps through one game of a batch, and writes it down.

use std::sync::Arc;

use serde_json::Value;

use super::batch::{Arm, Batch};
use super::episode::Episode;
use super::programs::Programs;
use super::replay::{Replay, Step};
use super::seated_arm::{SeatedArm, bot_in};
use crate::engine::{ENGINE, Outcome, Seat, Seating, Status, WIN};
use crate::games::{LabGame, MatchSetup};
use crate::input::names::and_list;

pub(super) fn write_replay<G: LabGame>(game: &Arc<G>, batch: &Batch, arm: &Arm, index: u64) -> Result<Replay, String> {
    let mut seated = SeatedArm::new(&**game, batch, arm, index, &mut Programs::default())?;
    let (deal, seating) = seated.begin(index);
    let players = player_names(&arm.setup, seating, game.seats());
    let mut episode = Episode::<G>::new(game.clone(), &seating, deal);
    let mut steps = vec![last_step(&episode, 0, &players)];
    let outcome = loop {
        let seat = match episode.status() {
            Status::Decide(seat) => seat,
            Status::Over(outcome) => break outcome,
        };
        let bot = bot_in(seating, seat);
        let policy = &mut *seated.players.policies[bot];
        let action = episode.choose(policy).map_err(|error| seated.failure(bot, index, &error))?;
        let (described, known) = (game.action_json(&episode.view(seat), action), episode.events().len());
        episode.step(action).map_err(|error| error.to_string())?;
        steps.push(Step { seat: Some(seat.index()), action: described, ..last_step(&episode, known, &players) });
    };
    let ending = outcome.ending().and_then(|ending| G::ENDINGS.get(usize::from(ending))).copied();
    let winners: Vec<usize> = (0..players.len()).filter(|&seat| outcome.payoff(Seat::new(seat)) > 0).collect();
    Ok(Replay {
        format: Replay::FORMAT,
        engine: ENGINE,
        game: G::SCHEMA.game.into(),
        id: format!("{}:{index}", batch.label),
        result: result_text(outcome, ending, &winners, &players),
        ending: ending.map(String::from),
        players,
        winners,
        steps,
    })
}

/// The events after the first `known`, and the state that they left.
fn last_step<G: LabGame>(episode: &Episode<G>, known: usize, players: &[String]) -> Step {
    let (game, state) = (episode.game(), episode.state());
    let events = episode.events()[known..].iter().filter_map(|&event| game.narrate(state, event, players));
    Step { seat: None, action: Value::Null, events: events.collect(), state: game.picture(state) }
}

/// Each player is named after their deck, with the seat added where two play the same.
fn player_names(setup: &MatchSetup, seating: Seating, seats: usize) -> Vec<String> {
    let decks: Vec<&str> = (0..seats).map(|seat| setup.decks[seating.deck(Seat::new(seat))].name.as_str()).collect();
    let is_shared = |deck: &str| decks.iter().filter(|other| **other == deck).count() > 1;
    let name = |(seat, deck): (usize, &&str)| if is_shared(deck) { format!("{deck} {seat}") } else { (*deck).into() };
    (1..).zip(&decks).map(name).collect()
}

fn result_text(outcome: Outcome, ending: Option<&str>, winners: &[usize], players: &[String]) -> String {
    let names = and_list(&winners.iter().map(|&seat| &players[seat]).collect::<Vec<_>>());
    match (ending, winners) {
        (None, _) => "The game is cut off, unfinished.".into(),
        (Some(ending), []) => format!("Everyone loses, by {ending}."),
        (Some(ending), [_]) => format!("{names} wins by {ending}."),
        (Some(ending), [first, ..]) if outcome.payoff(Seat::new(*first)) == WIN => {
            format!("{names} win together, by {ending}.")
        }
        (Some(ending), _) => format!("{names} draw, by {ending}."),
    }
}
