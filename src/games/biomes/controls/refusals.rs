//! Why a card cannot be played, or an alien cannot attack. The rules decide that it cannot, and this finds the words.

use std::collections::{BTreeMap, HashSet};

use super::offers::in_hand;
use crate::engine::Game;
use crate::games::biomes::cards::{BackZoneReach, CardKind, Piece, Pile, Power};
use crate::games::biomes::rules::{Bar, Biomes, Scene, View};
use crate::games::biomes::show::{piece_name, place_name};
use crate::games::biomes::state::{Action, Object, Spot};
use crate::games::bits::{Bits, bit};
use crate::input::names::counted;

impl Biomes {
    /// By piece.
    pub(super) fn refusals(&self, view: &View<'_>, players: &[String]) -> BTreeMap<String, String> {
        let (scene, side, mut legal) = (&self.scene(view.state), view.side, Vec::new());
        self.actions(view.state, &mut legal);
        legal.retain(|action| !matches!(action, Action::Migrate { .. } | Action::Activate { .. }));
        let able: HashSet<String> = legal.iter().map(|&action| self.offer_of(view, action, players).from).collect();

        let hand = view.state.piles[side].hand.ones().map(|slot| Object::in_pile(side, slot, Pile::Hand));
        let cards = hand.map(|card| (in_hand(scene, card), card)).filter(|(piece, _)| !able.contains(piece));
        let aliens = view.state.sides[side].aliens.ones().map(|place| Spot::new(side, place));
        let aliens = aliens.map(|spot| view.state.piece(Piece::Alien, spot));
        let aliens = aliens.map(|alien| (piece_name(scene, alien), alien)).filter(|(piece, _)| !able.contains(piece));
        let cards = cards.map(|(piece, card)| {
            (piece, format!("{} cannot be played: {}.", scene.name(card), self.why_unplayable(scene, card)))
        });
        let aliens = aliens.map(|(piece, alien)| {
            (piece, format!("{} cannot attack: {}.", scene.name(alien), self.why_no_attack(scene, alien)))
        });
        cards.chain(aliens).collect()
    }

    fn why_unplayable(&self, scene: &Scene, card: Object) -> String {
        let (data, energy) = (scene.data(card), scene.state.sides[card.side()].energy);
        match scene.bar_to_playing(card) {
            Some(Bar::TurnLimit(most)) => {
                format!("a turn allows {}", counted(most, ["alien", "biome", "event"][data.kind as usize]))
            }
            Some(Bar::Cost(cost)) => format!("it costs {cost} energy, and you must keep 1 of your {energy}"),
            Some(Bar::Condition) => "its \"play this only if\" does not hold".into(),
            Some(Bar::Price) => "you cannot pay or do what its text asks first".into(),
            Some(Bar::Forbidden) => "text in force forbids it".into(),
            None if data.kind == CardKind::Event => "nothing on the table can be its target".into(),
            None if data.kind == CardKind::Biome => {
                "no stack may be covered, and there is no room for a new one".into()
            }
            None => self.why_homeless(scene, card),
        }
    }

    fn why_homeless(&self, scene: &Scene, alien: Object) -> String {
        let (side, data) = (alien.side(), scene.data(alien));
        let places = match &self.catalogue.definitions[usize::from(data.face)].evolves_from {
            Some(base) => {
                let (forms, ripe) = (scene.earlier_forms(side, data), scene.ripe_aliens(side));
                let known = self.catalogue.earlier_forms[usize::from(data.face)];
                let base = known.map_or(base, |face| &self.catalogue.definitions[usize::from(face)].name);
                match (forms, forms & ripe) {
                    (0, _) => return format!("it evolves from {base}, and you have none in play"),
                    (_, 0) => return format!("your {base} is new in this turn, or its text keeps it from evolving"),
                    (_, places) => places,
                }
            }
            None if scene.state.sides[side].stacks == 0 => {
                return "an alien needs a stack, so play a biome first".into();
            }
            None if scene.vacancies(side) == 0 => return "none of your stacks is free for an alien".into(),
            None => scene.vacancies(side),
        };
        let resources = |place: u8| scene.state.sides[side].now.resources[place];
        let of_its_type = places.ones().map(|place| Spot::new(side, place)).filter(|&spot| scene.suits(alien, spot));
        match of_its_type.max_by_key(|spot| resources(spot.place())) {
            None => format!("it needs a free stack with {} on top", self.type_name(data.type_id)),
            Some(spot) => format!(
                "it eats {}, and the best stack for it ({}) has {}",
                scene.needs(alien, spot).resources,
                place_name(spot.place()),
                resources(spot.place())
            ),
        }
    }

    fn why_no_attack(&self, scene: &Scene, alien: Object) -> &'static str {
        let (side, place) = (&scene.state.sides[alien.side()], alien.spot.place());
        let has = |mask: u16| mask & bit::<u16>(place) != 0;
        if scene.may_attack(alien) {
            let is_grounded = place >= 8 && self.rules.back_zone_reach == BackZoneReach::None;
            if is_grounded { "the back zone does not attack" } else { "nothing is within its reach" }
        } else if has(side.marks.stunned) {
            "text has stopped it for this turn"
        } else if has(side.cannot_attack) {
            "text forbids it"
        } else if has(side.marks.fresh) && !scene.has_power(alien, Power::Haste) {
            "it came into play in this turn"
        } else {
            "it has used its action for this turn"
        }
    }
}
