//! Each legal action in words, and as the pieces that make it.

use crate::games::biomes::cards::{Code, Effect, Piece, Pile, Within};
use crate::games::biomes::rules::{Biomes, Scene, View};
use crate::games::biomes::show::{piece_name, place_name};
use crate::games::biomes::state::{Action, BY_SLOT, Location, Object, Spot};
use crate::games::biomes::text::effects_text;
use crate::games::lab_game::Offer;
use crate::input::names::possessive;

/// As `paint.js` knows it. Copies are one piece.
pub(super) fn in_hand(scene: &Scene, card: Object) -> String {
    format!("hand {} {}", card.side, scene.name(card))
}

fn stack(spot: Spot) -> String {
    format!("stack {}", spot.0)
}

/// A stack by its top biome, or the place for a new one.
fn site(scene: &Scene, spot: Spot) -> String {
    match scene.state.piece(Piece::Biome, spot) {
        top if top.is_card() => format!("{} ({})", scene.name(top), place_name(spot.place())),
        _ => format!("a new stack in the {} zone", if spot.place() < 8 { "front" } else { "back" }),
    }
}

fn target(scene: &Scene, object: Object, viewer: usize, players: &[String]) -> String {
    let whose = if object.side() == viewer { "your".into() } else { possessive(&players[object.side()]) };
    match object.at {
        Location::Player if object.side() == viewer => "yourself".into(),
        Location::Player => players[object.side()].clone(),
        _ => format!("{whose} {} ({})", scene.name(object), place_name(object.spot.place())),
    }
}

impl Biomes {
    pub(crate) fn offer_of(&self, view: &View<'_>, action: Action, players: &[String]) -> Offer {
        let (scene, side) = (&self.scene(view.state), view.side);
        let (own, theirs) = (|place| Spot::new(side, place), |place| Spot::new(1 - side, place));
        let alien = |place| scene.state.piece(Piece::Alien, own(place));
        let named = |object| target(scene, object, side, players);
        let play = |card: u8, verb: &str, rest: String| {
            let held = Object::in_pile(side, scene.slot_in_hand(side, card), Pile::Hand);
            let is_changed = scene.state.marks().iter().any(|mark| mark.on == held);
            let label = format!("{verb} {}{}{rest}", if is_changed { "the changed " } else { "" }, scene.name(held));
            let cost = Some(scene.cost_of(held)).filter(|&cost| cost > 0).map(|cost| format!(", for {cost} energy"));
            Offer::new(label + &cost.unwrap_or_default()).from(in_hand(scene, held))
        };
        let attack = |from: u8, defender: Object| {
            let whom = if defender.is_card() { named(defender) } else { possessive(&players[1 - side]) + " energy" };
            let label = format!("Attack {whom} with {}", scene.name(alien(from)));
            Offer::new(label).from(piece_name(scene, alien(from))).to(piece_name(scene, defender))
        };
        match action {
            Action::EndTurn => Offer::new("End the turn"),
            Action::PlayBiome { card, place } | Action::PlayAlien { card, place } => {
                play(card, "Play", format!(" on {}", site(scene, own(place)))).to(stack(own(place)))
            }
            Action::Evolve { card, place } => {
                play(card, "Evolve", format!(" from {}", named(alien(place)))).to(piece_name(scene, alien(place)))
            }
            Action::PlayEvent { card } => play(card, "Play", String::new()).to("middle"),
            Action::AimEvent { card, target } => {
                let aim = scene.aimed_target(side, card, target);
                play(card, "Play", format!(" on {}", named(aim))).to(piece_name(scene, aim))
            }
            Action::AttackAlien { from, place } => attack(from, scene.state.piece(Piece::Alien, theirs(place))),
            Action::AttackStack { from, place } => attack(from, scene.state.piece(Piece::Biome, theirs(place))),
            Action::AttackEnergy { from } => attack(from, Object::player(1 - side)),
            Action::Migrate { from, place } => {
                let label = format!("Migrate {} to {}", scene.name(alien(from)), site(scene, own(place)));
                Offer::new(label).from(piece_name(scene, alien(from))).to(stack(own(place)))
            }
            Action::Activate { place, ability } => {
                let card = scene.state.piece(if place < 16 { Piece::Alien } else { Piece::Biome }, own(place % 16));
                let text = self.ability_text(scene, card, ability).unwrap_or_default();
                let text = text.split_once(": ").map_or("its ability", |(_, text)| text);
                Offer::new(format!("Use {}: {text}", scene.name(card))).from(piece_name(scene, card))
            }
            answer => self.offer_of_answer(view, answer, players),
        }
    }

    fn offer_of_answer(&self, view: &View<'_>, answer: Action, players: &[String]) -> Offer {
        let (scene, side) = (&self.scene(view.state), view.side);
        let is_from_hand = matches!(
            scene.question(),
            Some((Code::Do(Effect::Choose(choice) | Effect::Take(choice, _)), _)) if choice.group.within == Within::Pile(Pile::Hand)
        );
        let card = |owner: usize, card: u8| {
            let object = Object::in_pile(owner, card % BY_SLOT, Pile::Hand);
            let whose = if owner == side { String::new() } else { possessive(&players[owner]) + " " };
            let is_changed = card >= BY_SLOT && scene.state.marks().iter().any(|mark| mark.on == object);
            let label = format!("{whose}{}{}", scene.name(object), if is_changed { ", the changed one" } else { "" });
            let offer = Offer::new(label).showing(scene.name(object));
            if is_from_hand { offer.to(in_hand(scene, object)) } else { offer }
        };
        match (answer, scene.question()) {
            (Action::ChooseTarget { target: number }, _) => {
                let object = scene.chosen_target(number);
                Offer::new(format!("Choose {}", target(scene, object, side, players))).to(piece_name(scene, object))
            }
            (Action::ChooseCard { card: number }, _) => card(side, number),
            (Action::ChooseEnemyCard { card: number }, _) => card(1 - side, number),
            (Action::ChoosePlace { target }, _) => {
                Offer::new(format!("Put it on {}", site(scene, Spot(target)))).to(stack(Spot(target)))
            }
            (Action::ChooseMode { mode }, Some((Code::Modes { modes, .. }, task))) => {
                let kind = scene.data(task.context.this).kind.into();
                Offer::new(effects_text(&modes[usize::from(mode)].0, kind, &self.types))
            }
            (Action::Accept, _) => Offer::new("Yes"),
            (_, Some((Code::Offer { .. }, _))) => Offer::new("No"),
            _ => Offer::new("Choose no more"),
        }
    }
}
