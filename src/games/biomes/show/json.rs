//! Positions and actions as JSON.

use std::fmt;

use serde_json::{Value, json};

use crate::games::biomes::cards::{Body, Keyword, Kind, Piece, Pile};
use crate::games::biomes::rules::{Biomes, Scene, View};
use crate::games::biomes::state::{Action, BY_SLOT, Location, Note, Object, Powers, Spot, State};
use crate::games::biomes::text::power_names;
use crate::games::bits::{Bits, bit};

/// Sorted, so that the order of slots tells nothing.
fn names<'a>(scene: &Scene<'a>, side: usize, slots: u128) -> Vec<&'a str> {
    let mut names: Vec<&str> = slots.ones().map(|slot| scene.name(Object::in_pile(side, slot, Pile::Hand))).collect();
    names.sort_unstable();
    names
}

/// Adds a field unless it is empty, so that a set without a mechanic never shows it.
fn add_if_any(object: &mut Value, field: &str, value: Value) {
    if value.as_array().is_some_and(|list| !list.is_empty()) || value.as_object().is_some_and(|map| !map.is_empty()) {
        object[field] = value;
    }
}

impl Biomes {
    /// The position as `viewer` sees it, or with nothing hidden.
    pub(crate) fn table_json(&self, state: &State, viewer: Option<usize>) -> Value {
        let scene = self.scene(state);
        let player = |index: usize| {
            let (side, piles, deck) = (&state.sides[index], &state.piles[index], self.decks(state)[index]);
            let shown = if viewer.is_none_or(|viewer| viewer == index) { piles.hand } else { piles.revealed };
            let mut player = json!({
                "deck": deck.list.name,
                "energy": side.energy,
                "material": side.material,
                "deck_size": piles.deck.count_ones(),
                "hand_size": piles.hand.count_ones(),
                "hand": names(&scene, index, shown),
                "grave": names(&scene, index, piles.grave),
            });
            // Put within `json!`, a value would be copied whole.
            player["stacks"] = side.stacks.ones().map(|place| self.stack_json(state, index, place)).collect();
            add_if_any(&mut player, "exile", json!(names(&scene, index, state.pile(index, Pile::Exile))));
            add_if_any(&mut player, "effects", json!(self.effects_on(&scene, Object::player(index))));
            if let Some(stacked) = state.extras.as_ref().map(|extras| &extras.stacked[index]) {
                let is_known = |slot: u8| viewer.is_none_or(|viewer| stacked.seers(slot) >> viewer & 1 == 1);
                let known = |slots: &[u8]| -> Vec<_> {
                    slots
                        .iter()
                        .map(|&slot| is_known(slot).then(|| scene.name(Object::in_pile(index, slot, Pile::Deck))))
                        .collect()
                };
                add_if_any(&mut player, "deck_top", json!(known(&stacked.slots[..stacked.on_top])));
                add_if_any(&mut player, "deck_bottom", json!(known(&stacked.slots[stacked.on_top..])));
            }
            player
        };
        let resolving = state.waiting.first().map(|task| match scene.name(task.giver) {
            "" if state.flow.turn == 0 => "mulligan",
            "" => "hand limit",
            name => name,
        });
        let mut table = json!({
            "turn": state.flow.turn,
            "active": state.active(),
            "countdown": state.flow.countdown_started,
            "resolving": resolving,
        });
        table["players"] = (0..2).map(player).collect();
        table
    }

    fn stack_json(&self, state: &State, index: usize, place: u8) -> Value {
        let (side, deck) = (&state.sides[index], self.decks(state)[index]);
        let has = |mask: u16| mask & bit::<u16>(place) != 0;
        let (scene, spot) = (self.scene(state), Spot::new(index, place));
        let alien = has(side.aliens).then(|| {
            let card = state.piece(Piece::Alien, spot);
            let alien = json!({
                "name": scene.name(card),
                "attack": side.now.attack[place],
                "health": side.now.health[place],
                "damage": side.damage[place],
                "consumption": side.consumption[place],
                "can_attack": scene.may_attack(card) && index == state.active(),
                "stunned": has(side.marks.stunned_next_turn) || (has(side.marks.stunned) && index == state.active()),
            });
            self.with_marks(&scene, Piece::Alien, card, alien)
        });
        let mut stack = json!({
            "place": place,
            "zone": if place < 8 { "front" } else { "back" },
            "biomes": side.layers(Piece::Biome, place).map(|slot| scene.name(Object::on_table(spot, slot))).collect::<Vec<_>>(),
            "type": self.types.get(usize::from(side.data_at(deck, Piece::Biome, place).type_id)),
            "resources": side.now.resources[place],
            "toughness": side.toughness(&self.rules, place),
            "damage": side.stack_damage[place],
        });
        stack["alien"] = alien.into();
        self.with_marks(&scene, Piece::Biome, state.piece(Piece::Biome, spot), stack)
    }

    /// The names of the cards whose text is still at work on something.
    fn effects_on<'a>(&self, scene: &Scene<'a>, object: Object) -> Vec<&'a str> {
        let is_on_it = |on: Object, from: Object| {
            on.is_still(object) || (on == Object::NONE && object == Object::player(from.side()))
        };
        let sources = scene.state.marks().iter().filter(|mark| mark.turns[0] <= mark.turns[1]).filter_map(|mark| {
            match mark.note {
                Note::Rule { this: from, .. } | Note::Attached(from) => {
                    is_on_it(mark.on, from).then(|| scene.name(from))
                }
                _ => None,
            }
        });
        let mut names: Vec<&str> = sources.collect();
        names.dedup();
        names
    }

    fn with_marks(&self, scene: &Scene, piece: Piece, card: Object, mut shown: Value) -> Value {
        let Some(extras) = &scene.state.extras else { return shown };
        let (program, powers) = (&self.catalogue.program, extras.powers.0[Powers::index(piece, card.spot)]);
        let counters = program.counters.iter().map(|kind| (kind.to_string(), scene.counters(card, Some(kind.id()))));
        let named =
            program.keywords.iter().filter(|name| powers & program.bit_of(&Keyword::Named((*name).clone())) != 0);
        add_if_any(
            &mut shown,
            "counters",
            counters.filter(|(_, count)| *count > 0).map(|(kind, count)| (kind, json!(count))).collect(),
        );
        add_if_any(&mut shown, "keywords", power_names(powers).chain(named.map(|name| name.text.clone())).collect());
        add_if_any(&mut shown, "effects", json!(self.effects_on(scene, card)));
        shown
    }

    fn target_json(scene: &Scene, kind: Kind, number: u8) -> Value {
        let target = scene.numbered_target(kind, number);
        match target.at {
            Location::Player => json!({ "seat": target.side, "kind": "player" }),
            _ if matches!(kind, Kind::Card | Kind::Anything) => {
                let kind = if scene.active_piece(target) == Some(Piece::Alien) { "alien" } else { "biome" };
                json!({ "seat": target.side, "place": target.spot.place(), "name": scene.name(target), "kind": kind })
            }
            _ => json!({ "seat": target.side, "place": target.spot.place(), "name": scene.name(target) }),
        }
    }

    /// The line of its card's text that an activated ability is.
    pub(crate) fn ability_text(&self, scene: &Scene, card: Object, ability: u8) -> Option<String> {
        let mut rules = Vec::new();
        scene.each_activated(|rule, _| rules.extend((rule.context.this == card).then_some(rule)));
        let rule = rules.get(usize::from(ability))?;
        let stated = self.catalogue.program.rule(rule.address);
        let texts = scene.definition(rule.giver.side(), scene.name_of(rule.giver))?.texts(&self.types);
        texts.into_iter().nth(stated.line.into()).filter(|_| matches!(stated.body, Body::Script(_)))
    }

    pub(crate) fn choice_json(&self, view: &View<'_>, action: Action) -> Value {
        let scene = self.scene(view.state);
        let card_of = |side: usize, card: u8| Object::in_pile(side, card % BY_SLOT, Pile::Hand);
        let name = |card| scene.name(card_of(view.side, card));
        match action {
            Action::EndTurn => json!({ "type": "end_turn" }),
            Action::PlayBiome { card, place } => json!({ "type": "play_biome", "card": name(card), "place": place }),
            Action::PlayAlien { card, place } => json!({ "type": "play_alien", "card": name(card), "place": place }),
            Action::Evolve { card, place } => json!({ "type": "evolve", "card": name(card), "place": place }),
            Action::PlayEvent { card } => json!({ "type": "play_event", "card": name(card) }),
            Action::AimEvent { card, target } => {
                let kind = scene.aim_of(card_of(view.side, card)).map_or(Kind::Alien, |choice| choice.group.kind);
                json!({ "type": "play_event", "card": name(card), "target": Self::target_json(&scene, kind, target) })
            }
            Action::AttackAlien { from, place } => json!({ "type": "attack_alien", "from": from, "place": place }),
            Action::AttackStack { from, place } => json!({ "type": "attack_stack", "from": from, "place": place }),
            Action::AttackEnergy { from } => json!({ "type": "attack_energy", "from": from }),
            Action::Migrate { from, place } => json!({ "type": "migrate", "from": from, "place": place }),
            Action::ChooseTarget { target } => {
                json!({ "type": "choose_target", "target": Self::target_json(&scene, scene.kind_asked_for(), target) })
            }
            Action::ChooseCard { card } => json!({ "type": "choose_card", "card": name(card) }),
            Action::ChooseEnemyCard { card } => {
                json!({ "type": "choose_card", "card": scene.name(card_of(1 - view.side, card)), "seat": 1 - view.side })
            }
            Action::ChoosePlace { target } => {
                json!({ "type": "choose_place", "seat": Spot(target).side(), "place": Spot(target).place() })
            }
            Action::ChooseMode { mode } => json!({ "type": "choose_mode", "mode": mode }),
            Action::Accept => json!({ "type": "accept" }),
            Action::Decline => json!({ "type": "decline" }),
            Action::Activate { place, ability } => {
                let card = view
                    .state
                    .piece(if place < 16 { Piece::Alien } else { Piece::Biome }, Spot::new(view.side, place % 16));
                let text = self.ability_text(&scene, card, ability);
                json!({ "type": "activate", "card": scene.name(card), "place": place % 16, "ability": ability, "text": text })
            }
        }
    }
}

impl View<'_> {
    /// All that the view shows, as an external bot gets it.
    pub fn to_json(&self) -> Value {
        self.game.table_json(self.state, Some(self.side))
    }
}

impl fmt::Debug for View<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_json().fmt(formatter)
    }
}
