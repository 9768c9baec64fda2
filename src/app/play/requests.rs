//! All that the page can ask. It names no file and no program: only numbers and names that it was offered.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::games::Edit;

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "snake_case")]
pub(super) enum Request {
    Lobby,
    Start {
        /// As the lobby gave it, so that a request that comes twice starts one game.
        version: u64,
        seats: Vec<SeatPlan>,
        /// In digits, since JavaScript's numbers are too small.
        seed: String,
        is_sandbox: bool,
    },
    View {
        game: u32,
        #[serde(flatten)]
        known: Known,
    },
    /// It is refused unless the game is still at this version.
    Act {
        game: u32,
        version: u64,
        #[serde(flatten)]
        act: Act,
    },
}

/// What the page has already.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Known {
    pub seat: Option<usize>,
    pub line: u64,
    pub stamp: u64,
    pub steps: usize,
    /// Whether a page that has no steps will show them one by one.
    pub from_the_start: bool,
}

#[derive(Deserialize)]
#[serde(tag = "act", rename_all = "snake_case")]
pub(super) enum Act {
    Choose {
        index: usize,
    },
    Free {
        action: Value,
    },
    Edit {
        edit: Edit,
    },
    /// The adviser makes this one move.
    Delegate,
    Undo,
    OpenSandbox,
    /// Another bot takes a seat, or the same one starts afresh.
    Seat {
        seat: usize,
        bot: Option<String>,
    },
    /// The same moves, with the set as it is now.
    Refresh,
    Preview {
        indices: Vec<usize>,
    },
    Fit {
        wish: Value,
    },
    Hint,
    Review,
    Cards,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct SeatPlan {
    pub deck: String,
    /// As the command line names it. `None` is a person.
    pub bot: Option<String>,
}

/// Why a request changed nothing.
#[derive(Debug, PartialEq)]
pub(super) enum Refusal {
    Unknown(String),
    Stale,
    Illegal(String),
}

impl From<String> for Refusal {
    fn from(why: String) -> Self {
        Self::Illegal(why)
    }
}

impl From<&str> for Refusal {
    fn from(why: &str) -> Self {
        Self::Illegal(why.into())
    }
}
