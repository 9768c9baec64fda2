//! What a game tells a person who is to decide.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::Value;

/// The question before a person. Pieces are named by the `data-piece` that the game's
/// [painter](crate::LabGame::PAINTER) gives them.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Prompt {
    pub(crate) question: String,
    pub(crate) detail: String,
    pub(crate) refusals: BTreeMap<String, String>,
    pub(crate) aids: Value,
}

impl Prompt {
    /// In a sentence.
    pub fn new(question: impl Into<String>) -> Self {
        Self { question: question.into(), ..Self::default() }
    }

    /// With a line beneath, such as the text that asks.
    #[must_use]
    pub fn because(self, detail: impl Into<String>) -> Self {
        Self { detail: detail.into(), ..self }
    }

    /// With pieces that cannot do what a player may expect of them, each with the reason.
    #[must_use]
    pub fn refusing(self, refusals: impl IntoIterator<Item = (String, String)>) -> Self {
        Self { refusals: refusals.into_iter().collect(), ..self }
    }

    /// With data for the game's own [controls](crate::LabGame::CONTROLS).
    #[must_use]
    pub fn with_aids(self, aids: Value) -> Self {
        Self { aids, ..self }
    }
}

/// A legal action as a person is offered it: a button, or a piece to click or to drag to another.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Offer {
    pub(crate) label: String,
    pub(crate) from: String,
    pub(crate) to: String,
    pub(crate) card: String,
    #[serde(skip)]
    pub(crate) idea: Option<String>,
}

impl Offer {
    /// The words on its button.
    pub fn new(label: impl Into<String>) -> Self {
        Self { label: label.into(), ..Self::default() }
    }

    /// Offered once this piece is picked up.
    #[must_use]
    pub fn from(self, piece: impl Into<String>) -> Self {
        Self { from: piece.into(), ..self }
    }

    /// Taken by a click or a drop on this piece.
    #[must_use]
    pub fn to(self, piece: impl Into<String>) -> Self {
        Self { to: piece.into(), ..self }
    }

    /// Shown as the card of this name.
    #[must_use]
    pub fn showing(self, card: impl Into<String>) -> Self {
        Self { card: card.into(), ..self }
    }

    /// Shown only in a hint, since it is a sample of the [free moves](crate::LabGame::play_free_move). A hint has one
    /// move of each `idea`.
    #[must_use]
    pub fn for_bots(self, idea: impl Into<String>) -> Self {
        Self { idea: Some(idea.into()), ..self }
    }

    /// `{"type": "send", "card": "Ogre", "lane": 1}` is "Send Ogre, lane 1".
    pub(crate) fn of_json(action: &Value) -> Self {
        let text = words(action);
        let mut letters = text.chars();
        Self::new(letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>())
    }
}

fn words(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(words).collect::<Vec<_>>().join(" "),
        Value::Object(fields) => {
            let field = |(key, value): (&String, &Value)| match key.as_str() {
                "name" | "card" | "target" => words(value),
                _ => format!("{} {}", key.replace('_', " "), words(value)),
            };
            let rest: Vec<String> = fields.iter().filter(|(key, _)| *key != "type").map(field).collect();
            let verb = fields.get("type").map(words).unwrap_or_default().replace('_', " ");
            format!("{verb} {}", rest.join(", ")).trim().into()
        }
        other => other.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn an_action_without_words_of_its_own_is_read_from_its_json() {
        let label = |action| Offer::of_json(&action).label;
        assert_eq!(label(json!({ "type": "send", "card": "Ogre_2", "to_lane": 1 })), "Send Ogre_2, to lane 1");
        assert_eq!(label(json!({ "type": "end_turn" })), "End turn");
        assert_eq!(label(json!(3)), "3");
    }
}
