//! A game as one person's page is told it. Nothing else about a game in progress leaves the program.

use serde_json::{Value, json};

use super::open_game::OpenGame;
use super::requests::Known;
use crate::games::CardFace;
use crate::sim::{Errand, Step};

/// The faces of the cards that are named in the text, or on those faces. The page learns of no other card.
fn faces_named(text: String, mut unnamed: Vec<CardFace>) -> Vec<CardFace> {
    let (mut named, mut text) = (Vec::new(), text);
    loop {
        let is_named = |face: &mut CardFace| {
            let quoted = json!(face.name).to_string();
            text.contains(&quoted[1..quoted.len() - 1])
        };
        let found: Vec<CardFace> = unnamed.extract_if(.., is_named).collect();
        if found.is_empty() {
            return named;
        }
        text = json!(found).to_string();
        named.extend(found);
    }
}

fn advice<T: serde::Serialize>(errand: Option<&Errand<Result<T, String>>>) -> Value {
    match errand.map(|errand| &errand.result) {
        None => Value::Null,
        Some(None) => json!({ "is_pending": true }),
        Some(Some(Ok(advice))) => json!(advice),
        Some(Some(Err(error))) => json!({ "error": error }),
    }
}

impl OpenGame {
    /// Only a person's seat can be looked from.
    fn viewer(&self, wished: Option<usize>) -> Option<usize> {
        let mut seats = wished.into_iter().chain(self.live.deciding()).chain(0..self.plan.seats.len());
        seats.find(|&seat| self.is_person(seat)).filter(|_| !self.is_open_to_all())
    }

    fn steps_for(&self, viewer: Option<usize>, known: &Known) -> (usize, Vec<Step>) {
        let count = self.live.steps().len();
        let first = if (known.line, known.seat) == (self.line, viewer) { known.steps.min(count) } else { 0 };
        let first_picture = if first > 0 || known.from_the_start { 0 } else { count.saturating_sub(2) };
        (first, (first..count).map(|step| self.live.step(viewer, step, step >= first_picture)).collect())
    }

    pub fn view(&self, known: &Known) -> Value {
        let (viewer, deciding) = (self.viewer(known.seat), self.live.deciding());
        if (known.stamp, known.seat) == (self.stamp, viewer) {
            return json!({ "stamp": self.stamp });
        }
        let ((first, steps), mut heading) = (self.steps_for(viewer, known), self.heading());
        let faces = std::mem::take(&mut heading.cards);
        let mut view = json!({
            "stamp": self.stamp, "version": self.version, "line": self.line, "first": first, "steps": steps,
            "heading": heading, "seats": self.plan.seats, "seed": self.plan.seed.to_string(),
            "viewer": viewer, "deciding": deciding, "is_thinking": self.awaits_bot(),
            "is_sandbox": self.plan.is_sandbox, "has_secrets": viewer.is_some() && self.live.has_secrets(),
            "has_own_picture": viewer.is_none() || self.live.has_own_picture(),
            "can_undo": self.live.moves().iter().any(|step| step.is_by_person),
            "bot_error": self.bot_error, "save_error": self.save_error, "review": advice(self.review.as_ref()),
        });
        let is_asked = self.awaits_person() && viewer.is_none_or(|viewer| Some(viewer) == deciding);
        if let Some((prompt, offers)) = self.live.prompt().filter(|_| is_asked) {
            let offers = offers.into_iter().enumerate().filter(|(_, offer)| offer.idea.is_none());
            view["offers"] = offers.map(|(index, offer)| json!({ "index": index, "offer": offer })).collect();
            (view["prompt"], view["hint"]) = (json!(prompt), advice(self.hint.as_ref()));
        }
        if is_asked && self.plan.is_sandbox {
            view["tools"] = (0..self.plan.seats.len()).map(|seat| json!(self.live.tools(seat))).collect();
        }
        view["cards"] = json!(faces_named(view.to_string(), faces));
        view
    }
}
