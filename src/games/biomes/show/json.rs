//! Positions and actions as JSON.

use std::fmt;

use serde_json::{Value, json};

use crate::games::biomes::cards::{CompiledDeck, Piece, Verb};
use crate::games::biomes::rules::{Biomes, View};
use crate::games::biomes::state::{Action, Spot, State};
use crate::games::bits::{Bits, bit};

/// Sorted, so that the order of slots tells nothing.
fn names(deck: &CompiledDeck, slots: u128) -> Vec<&str> {
    let mut names: Vec<&str> = slots.ones().map(|slot| deck.name(slot)).collect();
    names.sort_unstable();
    names
}

impl Biomes {
    /// The position as `viewer` sees it, or with nothing hidden.
    pub(crate) fn table_json(&self, state: &State, viewer: Option<usize>) -> Value {
        let player = |index: usize| {
            let (side, piles, deck) = (&state.sides[index], &state.piles[index], self.decks(state)[index]);
            let shown = if viewer.is_none_or(|viewer| viewer == index) { piles.hand } else { piles.revealed };
            json!({
                "deck": deck.list.name,
                "energy": side.energy,
                "material": side.material,
                "deck_size": piles.deck.count_ones(),
                "hand_size": piles.hand.count_ones(),
                "hand": names(deck, shown),
                "grave": names(deck, piles.grave),
                "stacks": side.stacks.ones().map(|place| self.stack_json(state, index, place)).collect::<Vec<_>>(),
            })
        };
        let resolving = state.waiting.first().map(|task| self.decks(state)[task.here.side()].name(task.card));
        json!({
            "turn": state.flow.turn,
            "active": state.active(),
            "countdown": state.flow.countdown_started,
            "resolving": resolving,
            "players": [player(0), player(1)],
        })
    }

    fn stack_json(&self, state: &State, index: usize, place: u8) -> Value {
        let (side, deck) = (&state.sides[index], self.decks(state)[index]);
        let has = |mask: u16| mask & bit::<u16>(place) != 0;
        let alien = has(side.aliens).then(|| {
            json!({
                "name": deck.name(side.card(Piece::Alien, place)),
                "attack": side.now.attack[place],
                "health": side.now.health[place],
                "damage": side.damage[place],
                "consumption": side.consumption[place],
                "can_attack": has(side.attackers()) && index == state.active(),
                "stunned": has(side.marks.stunned_next_turn) || (has(side.marks.stunned) && index == state.active()),
            })
        });
        json!({
            "place": place,
            "zone": if place < 8 { "front" } else { "back" },
            "biomes": side.layers(Piece::Biome, place).map(|slot| deck.name(slot)).collect::<Vec<_>>(),
            "type": self.types.get(usize::from(deck.card(side.card(Piece::Biome, place)).type_id)),
            "resources": side.now.resources[place],
            "toughness": side.toughness(&self.rules, deck, place),
            "damage": side.stack_damage[place],
            "alien": alien,
        })
    }

    fn target_json(&self, state: &State, verb: Option<Verb>, target: u8) -> Value {
        let piece = if let Some(Verb::Affect(selector, _)) = verb { selector.group.piece } else { Piece::Alien };
        let (side, place) = (Spot(target).side(), Spot(target).place());
        json!({ "seat": side, "place": place, "name": self.decks(state)[side].name(state.sides[side].card(piece, place)) })
    }

    pub(crate) fn choice_json(&self, view: &View<'_>, action: Action) -> Value {
        let (state, deck) = (view.state, self.decks(view.state)[view.side]);
        let name = |card| deck.name(card);
        match action {
            Action::EndTurn => json!({ "type": "end_turn" }),
            Action::PlayBiome { card, place } => json!({ "type": "play_biome", "card": name(card), "place": place }),
            Action::PlayAlien { card, place } => json!({ "type": "play_alien", "card": name(card), "place": place }),
            Action::Evolve { card, place } => json!({ "type": "evolve", "card": name(card), "place": place }),
            Action::PlayEvent { card } => json!({ "type": "play_event", "card": name(card) }),
            Action::AimEvent { card, target } => {
                let verb = deck.card(card).aimed_op.map(|op| deck.ops[usize::from(op)].verb);
                json!({ "type": "play_event", "card": name(card), "target": self.target_json(state, verb, target) })
            }
            Action::AttackAlien { from, place } => json!({ "type": "attack_alien", "from": from, "place": place }),
            Action::AttackStack { from, place } => json!({ "type": "attack_stack", "from": from, "place": place }),
            Action::AttackEnergy { from } => json!({ "type": "attack_energy", "from": from }),
            Action::Migrate { from, place } => json!({ "type": "migrate", "from": from, "place": place }),
            Action::ChooseTarget { target } => {
                let verb = state.waiting.first().map(|task| self.scene(state).op(task).verb);
                json!({ "type": "choose_target", "target": self.target_json(state, verb, target) })
            }
            Action::ChooseCard { card } => json!({ "type": "choose_card", "card": name(card) }),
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
