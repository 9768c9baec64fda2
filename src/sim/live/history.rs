//! The moves of a game, from which any thread can make its state again. A state itself need not be `Send`.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::engine::{Deal, Seat, Seating, Status};
use crate::games::{Edit, LabGame};
use crate::sim::episode::{Details, Episode, StepError};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Move {
    pub is_by_person: bool,
    #[serde(flatten)]
    pub deed: Deed,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Deed {
    /// `action` says which is meant. It was at `index` in the list, and is looked for there first.
    Listed {
        index: usize,
        action: Value,
    },
    Free(Value),
    Edit(Edit),
}

impl Move {
    pub(super) fn card_edit(&self) -> Option<&Edit> {
        if let Deed::Edit(edit @ Edit { card: Some(_), .. }) = &self.deed { Some(edit) } else { None }
    }
}

pub(super) struct History<G> {
    pub game: Arc<G>,
    pub seed: u64,
    pub players: Vec<String>,
    pub moves: Vec<Move>,
}

impl<G> Clone for History<G> {
    fn clone(&self) -> Self {
        Self { game: self.game.clone(), seed: self.seed, players: self.players.clone(), moves: self.moves.clone() }
    }
}

/// What a move came to.
pub(super) enum Done<A> {
    Listed(A),
    Free,
    Edited(String),
}

pub(super) fn deciding<G: LabGame>(episode: &Episode<G>) -> Result<Seat, String> {
    if let Status::Decide(seat) = episode.status() { Ok(seat) } else { Err("The game is over.".into()) }
}

/// The legal action that a listed deed names.
pub(super) fn listed<G: LabGame>(episode: &Episode<G>, index: usize, json: &Value) -> Option<G::Action> {
    let (view, legal) = (episode.view(deciding(episode).ok()?), episode.legal_actions());
    legal
        .get(index)
        .into_iter()
        .chain(legal)
        .copied()
        .find(|&action| episode.game().action_json(&view, action) == *json)
}

impl<G: LabGame> History<G> {
    pub fn start(&self) -> Episode<G> {
        Episode::new(self.game.clone(), &Seating::default(), Deal::new(self.seed, 0))
    }

    /// Plays a deed in an episode that has had the first `made` moves. If it fails, the episode is as it was.
    pub fn carry_out(
        &self,
        episode: &mut Episode<G>,
        (made, deed): (usize, &Deed),
        details: Option<&mut Details>,
    ) -> Result<Done<G::Action>, String> {
        deciding(episode)?;
        match deed {
            Deed::Listed { index, action } => {
                let action = listed(episode, *index, action).ok_or_else(|| StepError::Illegal.to_string())?;
                episode.step_with(action, details).map(|_| Done::Listed(action)).map_err(|error| error.to_string())
            }
            Deed::Free(free_move) => episode
                .change(details, |game, state, dice, log| game.play_free_move(state, free_move, dice, log))
                .map(|()| Done::Free),
            Deed::Edit(edit) => {
                let earlier: Vec<&Edit> = self.moves[..made].iter().filter_map(Move::card_edit).collect();
                episode
                    .change(details, |game, state, dice, log| {
                        game.edit(state, (edit, &earlier), &self.players, dice, log)
                    })
                    .map(Done::Edited)
            }
        }
    }

    /// After so many of the moves.
    pub fn episode_at(&self, count: usize) -> Result<Episode<G>, String> {
        let mut episode = self.start();
        for (made, step) in self.moves[..count].iter().enumerate() {
            self.carry_out(&mut episode, (made, &step.deed), None)?;
        }
        Ok(episode)
    }
}
