//! How much of a position a planner looks into.

use serde::{Deserialize, Serialize};

/// Of the built-in planner's search of replies, for one decision.
const USUAL_APPRAISALS: f64 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Reach {
    /// It judges so many of the actions of each kind that the game's own appraisal likes best.
    pub breadth: u32,
    /// It looks beyond so many of the best.
    pub finalists: u32,
    /// Where a turn has many actions: the finalists that it follows to the end of the turn.
    pub plays_out: PlaysOut,
    /// Where a turn is one action: the turns after it that they are followed through.
    pub turns: u32,
    /// How many actions it tries in each: of another seat's, and of its own.
    pub replies: u32,
    pub follow_ups: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum PlaysOut {
    None,
    /// And any other action that can wait.
    Attacks,
    All,
}

impl Reach {
    /// Roughly how long it takes, where the built-in planner's takes 1.
    pub fn cost(self) -> f64 {
        if self.turns == 0 {
            return if self.plays_out == PlaysOut::All { 2.0 } else { 1.0 };
        }
        let widths = [self.replies, self.follow_ups].into_iter().cycle().take(self.turns as usize);
        let (mut lines, mut appraisals) = (f64::from(self.finalists), 0.0);
        for width in widths {
            appraisals += lines;
            lines *= f64::from(width);
        }
        appraisals / USUAL_APPRAISALS
    }
}
