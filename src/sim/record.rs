//! One game in brief.

use serde::{Deserialize, Serialize};

use crate::engine::WIN;

/// How a game ended, as the arm's first deck sees it. Payoffs are out of [`WIN`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Class {
    /// `None` if the game is unfinished.
    pub ending: Option<u8>,
    pub payoff: u8,
    /// The best payoff among the other seats.
    pub rival: u8,
    pub seat: u8,
    pub went_first: bool,
    pub first_player_payoff: u8,
}

impl Class {
    fn share(self, payoff: u8) -> Option<f64> {
        self.ending.map(|_| f64::from(payoff) / f64::from(WIN))
    }

    pub fn score(self) -> Option<f64> {
        self.share(self.payoff)
    }

    pub fn rival_score(self) -> Option<f64> {
        self.share(self.rival)
    }

    pub fn first_player_score(self) -> Option<f64> {
        self.share(self.first_player_payoff)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Record {
    pub class: Class,
    pub turns: u32,
    pub decisions: u32,
}
