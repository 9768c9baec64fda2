//! A game written down, so that it can be read without the engine that played it.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::play::Spectator;
use crate::engine::study::Studied;
use crate::engine::{ENGINE, Observer, Outcome, Seat, Seating};
use crate::input::Table;
use crate::input::names::and_list;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Replay {
    pub format: u32,
    pub engine: u32,
    pub game: String,
    pub id: String,
    /// By seat.
    pub players: Vec<String>,
    /// `None` if the game is unfinished.
    pub ending: Option<String>,
    /// The seats with a payoff above 0.
    pub winners: Vec<usize>,
    pub result: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub steps: Vec<Step>,
}

impl Replay {
    pub const FORMAT: u32 = 1;
}

/// The set-up, or one decision and all that followed from it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Step {
    pub seat: Option<usize>,
    pub action: Value,
    pub events: Vec<String>,
    /// Afterwards, with nothing hidden.
    pub state: Value,
}

pub(super) struct Chronicler<G: Studied> {
    players: Vec<String>,
    decision: Option<(usize, Value)>,
    events: Vec<G::Event>,
    steps: Vec<Step>,
}

impl<G: Studied> Chronicler<G> {
    pub fn new() -> Self {
        Self { players: Vec::new(), decision: None, events: Vec::new(), steps: Vec::new() }
    }

    /// Names each player after their deck, and adds the seat where two play the same.
    pub fn seat(&mut self, table: &Table, seating: Seating, seats: usize) {
        let decks: Vec<&str> =
            (0..seats).map(|seat| table.decks[seating.deck(Seat::new(seat))].name.as_str()).collect();
        let is_shared = |deck: &str| decks.iter().filter(|other| **other == deck).count() > 1;
        self.players = (1..)
            .zip(&decks)
            .map(|(seat, deck)| if is_shared(deck) { format!("{deck} {seat}") } else { (*deck).into() })
            .collect();
    }

    pub fn finish(self, id: String, outcome: Outcome, endings: &[&str]) -> Replay {
        let ending = outcome.ending().map(|ending| endings[usize::from(ending)].to_owned());
        let winners: Vec<usize> = (0..self.players.len()).filter(|&seat| outcome.payoff(Seat::new(seat)) > 0).collect();
        let names = and_list(&winners.iter().map(|&seat| &self.players[seat]).collect::<Vec<_>>());
        let result = match (&ending, &winners[..]) {
            (None, _) => "The game is cut off, unfinished.".into(),
            (Some(ending), []) => format!("Everyone loses, by {ending}."),
            (Some(ending), [_]) => format!("{names} wins by {ending}."),
            (Some(ending), [first, ..]) if outcome.payoff(Seat::new(*first)) == crate::engine::WIN => {
                format!("{names} win together, by {ending}.")
            }
            (Some(ending), _) => format!("{names} draw, by {ending}."),
        };
        Replay {
            format: Replay::FORMAT,
            engine: ENGINE,
            game: G::NAME.into(),
            id,
            players: self.players,
            ending,
            winners,
            result,
            steps: self.steps,
        }
    }
}

impl<G: Studied> Observer<G::Event> for Chronicler<G> {
    fn observe(&mut self, event: G::Event) {
        self.events.push(event);
    }
}

impl<G: Studied> Spectator<G> for Chronicler<G> {
    fn pause(&mut self, game: &G, state: &G::State) {
        let events = self.events.drain(..).filter_map(|event| game.narrate(state, event, &self.players)).collect();
        let (seat, action) = self.decision.take().unzip();
        self.steps.push(Step { seat, action: action.unwrap_or_default(), events, state: game.picture(state) });
    }

    fn decided(&mut self, game: &G, state: &G::State, seat: Seat, action: G::Action) {
        self.decision = Some((seat.index(), game.action_json(&game.view(state, seat), action)));
    }
}
