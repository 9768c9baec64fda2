//! What all the games of an environment share.

use std::sync::{Arc, OnceLock};

use crate::engine::{Deal, Seat};
use crate::games::{Encoder, LabGame, MatchSetup};
use crate::policy::Bot;

/// What is to be played.
pub(crate) struct Programme {
    /// Each with a deck for each seat. A game takes one by its seed.
    pub setups: Vec<MatchSetup>,
    /// The most different cards in any deck of the set.
    pub card_kinds: usize,
    /// It plays every seat but the learner's.
    pub opponent: Option<Bot>,
    /// The learner's. Without one it takes each in turn.
    pub seat: Option<usize>,
    pub games: usize,
    /// Whether a game that ends gives way to the next at once.
    pub restarts: bool,
    pub threads: usize,
}

pub(super) struct Matchup<G: LabGame> {
    pub game: Arc<G>,
    pub encoder: Box<dyn Encoder<G>>,
}

pub(super) struct Venue<G: LabGame> {
    pub programme: Programme,
    pub seed: u64,
    matchups: Vec<OnceLock<Matchup<G>>>,
}

impl<G: LabGame> Venue<G> {
    pub fn new(programme: Programme) -> Self {
        Self { matchups: programme.setups.iter().map(|_| OnceLock::new()).collect(), programme, seed: 0 }
    }

    pub fn matchup(&self, index: usize) -> &Matchup<G> {
        self.matchups[index].get_or_init(|| {
            let game = self.programme.setups[index].compile::<G>();
            let encoder = game.encoder(self.programme.card_kinds).expect("only a game with an encoder has a venue");
            Matchup { game: Arc::new(game), encoder }
        })
    }

    pub fn seats(&self) -> usize {
        self.programme.setups[0].decks.len()
    }

    /// A table's game in some round: its deal, its matchup, and the learner's seat if bots play the rest.
    pub fn fixture(&self, table: usize, round: u64) -> (Deal, usize, Option<Seat>) {
        let Programme { games, seat, opponent, setups, .. } = &self.programme;
        let deal = Deal::new(self.seed, round * *games as u64 + table as u64);
        let matchup = if setups.len() > 1 { deal.seating_rng().pick(setups.len()) } else { 0 };
        let in_turn = ((table as u64 + round) % self.seats() as u64) as usize;
        (deal, matchup, opponent.as_ref().map(|_| Seat::new(seat.unwrap_or(in_turn))))
    }
}
