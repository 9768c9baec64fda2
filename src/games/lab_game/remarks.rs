//! What a game adds to the sentences of a replay, and what it has to go by.

use std::any::Any;

use serde::{Deserialize, Serialize};

use crate::engine::Game;

/// One event of a game that is being replayed.
pub struct Moment<G: Game> {
    /// How many decisions have been made, this one's included.
    pub step: usize,
    /// The last of them. `None` in the set-up.
    pub action: Option<G::Action>,
    /// What happened.
    pub event: G::Event,
    pub(crate) detail: Option<Box<dyn Any>>,
}

impl<G: Game> Moment<G> {
    /// What the game gave to [`observe_with`](crate::Observer::observe_with). The set-up's events have none.
    pub fn detail<T: Any>(&self) -> Option<&T> {
        self.detail.as_ref()?.downcast_ref()
    }
}

/// What a replay page shows with an event's sentence. Any part may be empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Remark {
    /// The sum or the rule behind it. It may have several lines.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub why: String,
    /// The piece that acts, by the `data-piece` that the game's [painter](crate::LabGame::PAINTER) gives it.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub actor: String,
    /// The piece that is acted on.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub target: String,
    /// What becomes of the target, in a word or two.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub change: String,
}

impl Remark {
    /// As when a card is played, and is both the actor and the target.
    pub(crate) fn is_the_move_itself(&self) -> bool {
        self.actor == self.target && matches!(self.change.as_str(), "played" | "evolved" | "migrated" | "back")
    }

    /// With this reason.
    #[must_use]
    pub fn because(self, why: impl Into<String>) -> Self {
        Self { why: why.into(), ..self }
    }

    /// With this actor.
    #[must_use]
    pub fn by(self, actor: impl Into<String>) -> Self {
        Self { actor: actor.into(), ..self }
    }

    /// With this target, and what becomes of it.
    #[must_use]
    pub fn on(self, target: impl Into<String>, change: impl Into<String>) -> Self {
        Self { target: target.into(), change: change.into(), ..self }
    }
}

/// A term that follows another in a sum: ` + 2 cover`. Nothing for 0.
pub(crate) fn term(amount: impl Into<i32>, what: &str) -> String {
    match amount.into() {
        0 => String::new(),
        amount => format!(" {} {} {what}", if amount > 0 { '+' } else { '−' }, amount.abs()),
    }
}

/// With a true minus sign, or a plus.
pub(crate) fn signed(amount: impl Into<i32>) -> String {
    format!("{:+}", amount.into()).replace('-', "−")
}
