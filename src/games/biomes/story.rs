//! Biomes in words and JSON, for replays, statistics and external bots.

use serde_json::{Value, json};

use super::action::What;
use super::pack::Pack;
use super::state::{Spot, State};
use super::text::{Piece, Stat, Verb};
use super::{Action, Biomes, BiomesKit, Event, View};
use crate::engine::Seat;
use crate::engine::study::{Note, Studied};
use crate::games::Kit;
use crate::games::bits::{Bits, bit};
use crate::input::names::counted;
use crate::input::names::possessive;

fn place_name(place: u8) -> String {
    format!("{} {}", if place < 8 { "front" } else { "back" }, place % 8 + 1)
}

/// Sorted, so that the order of slots tells nothing.
fn names(pack: &Pack, slots: u128) -> Vec<&str> {
    let mut names: Vec<&str> = slots.ones().map(|slot| pack.name(slot)).collect();
    names.sort_unstable();
    names
}

impl Biomes {
    /// The position as `viewer` sees it, or with nothing hidden.
    pub(super) fn table_json(&self, state: &State, viewer: Option<usize>) -> Value {
        let player = |index: usize| {
            let (side, piles, pack) = (&state.sides[index], &state.piles[index], self.packs(state)[index]);
            let shown = if viewer.is_none_or(|viewer| viewer == index) { piles.hand } else { piles.revealed };
            json!({
                "deck": pack.deck.name,
                "energy": side.energy,
                "material": side.material,
                "deck_size": piles.deck.count_ones(),
                "hand_size": piles.hand.count_ones(),
                "hand": names(pack, shown),
                "grave": names(pack, piles.grave),
                "stacks": side.stacks.ones().map(|place| self.stack_json(state, index, place)).collect::<Vec<_>>(),
            })
        };
        let resolving = state.waiting.first().map(|task| self.packs(state)[task.here.side()].name(task.card));
        json!({
            "turn": state.flow.turn,
            "active": state.active(),
            "countdown": state.flow.countdown_started,
            "resolving": resolving,
            "players": [player(0), player(1)],
        })
    }

    fn stack_json(&self, state: &State, index: usize, place: u8) -> Value {
        let (side, pack) = (&state.sides[index], self.packs(state)[index]);
        let has = |mask: u16| mask & bit::<u16>(place) != 0;
        let alien = has(side.aliens).then(|| {
            json!({
                "name": pack.name(side.card(Piece::Alien, place)),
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
            "biomes": side.layers(Piece::Biome, place).map(|slot| pack.name(slot)).collect::<Vec<_>>(),
            "type": self.table.types.get(usize::from(pack.face(side.card(Piece::Biome, place)).type_id)),
            "resources": side.now.resources[place],
            "toughness": self.rules.toughness(side, pack, place),
            "damage": side.stack_damage[place],
            "alien": alien,
        })
    }

    fn target_json(&self, state: &State, verb: Option<Verb>, target: u8) -> Value {
        let piece = if let Some(Verb::Affect(selector, _)) = verb { selector.group.piece } else { Piece::Alien };
        let (side, place) = (Spot(target).side(), Spot(target).place());
        json!({ "seat": side, "place": place, "name": self.packs(state)[side].name(state.sides[side].card(piece, place)) })
    }
}

impl Studied for Biomes {
    const NAME: &'static str = "biomes";

    #[inline]
    fn turns(&self, state: &State) -> u32 {
        state.flow.turn.into()
    }

    #[inline]
    fn first_player(&self, _: &State) -> Seat {
        Seat::new(0)
    }

    #[inline(always)]
    fn note(Event { seat, card, what }: Event) -> Option<Note> {
        match what {
            What::Dealt { top } => Some(Note::Dealt { seat, card, top }),
            What::Drawn => Some(Note::Drawn { seat, card }),
            What::Found => Some(Note::Searched { seat, card }),
            What::Played { .. } | What::Evolved { .. } | What::Cast => Some(Note::Played { seat, card }),
            What::Applied { sentence } => Some(Note::Fired { seat, card, text: sentence }),
            What::TurnStarted { behind, .. } => Some(Note::Turn { behind }),
            _ => None,
        }
    }

    fn narrate(&self, state: &State, Event { seat, card: slot, what }: Event, players: &[String]) -> Option<String> {
        let (packs, side) = (self.packs(state), seat.index());
        let (player, card) = (&players[side], packs[side].name(slot));
        let whose = possessive(player);
        Some(match what {
            What::Applied { .. } | What::Healed(0) => return None,
            What::Dealt { .. } => format!("{player} is dealt {card}."),
            What::TurnStarted { turn, .. } => format!("Turn {turn}: {player}."),
            What::Drawn => format!("{player} draws {card}."),
            What::Found => format!("{player} takes {card} from the deck."),
            What::Played { place } => format!("{player} plays {card} at {}.", place_name(place)),
            What::Evolved { from } => format!("{player} evolves {} into {card}.", packs[side].name(from)),
            What::Cast => format!("{player} plays {card}."),
            What::Attacked { target: Some(target) } => {
                format!("{whose} {card} attacks {}.", packs[1 - side].name(target))
            }
            What::Attacked { target: None } => {
                format!("{whose} {card} attacks {} energy.", possessive(&players[1 - side]))
            }
            What::Migrated { place } => format!("{whose} {card} migrates to {}.", place_name(place)),
            What::Resolved { sentence } => {
                let (_, texts) = BiomesKit.explain(&packs[side].deck.slots[usize::from(slot)], &self.table.types);
                format!("{card}, {}", texts.get(usize::from(sentence))?)
            }
            What::Damaged(amount) => format!("{whose} {card} takes {amount} damage."),
            What::Starved(amount) => format!("{whose} {card} starves for {amount} damage."),
            What::Healed(amount) => format!("{whose} {card} heals {amount} damage."),
            What::Prevented(i16::MAX) => "All the damage is prevented.".into(),
            What::Prevented(amount) => format!("Up to {} of damage will be prevented.", counted(amount, "point")),
            What::Boosted(stat, amount) => {
                let stat = [(Stat::Resources, "resources"), (Stat::Attack, "attack")]
                    .iter()
                    .find(|known| known.0 == stat)
                    .map_or("health", |known| known.1);
                format!("{whose} {card} gets {amount:+} {stat} this turn.")
            }
            What::Stunned => format!("{whose} {card} is stopped from attacking."),
            What::Died => format!("{whose} {card} dies."),
            What::Destroyed => format!("{whose} {card} is destroyed."),
            What::Returned => format!("{card} returns to {whose} hand."),
            What::Discarded => format!("{player} discards {card}."),
            What::Milled => format!("{card} goes from {whose} deck to the grave."),
            What::Energy { change, now } => format!(
                "{player} {} {} energy, and has {now}.",
                if change > 0 { "gains" } else { "loses" },
                change.abs()
            ),
            What::Rolled(roll) => format!("The die shows {roll}."),
            What::CountdownStarted => format!("{player} reaches the material goal."),
            What::CountdownRolled(roll) => format!("The countdown die shows {roll}."),
        })
    }

    fn picture(&self, state: &State) -> Value {
        self.table_json(state, None)
    }

    fn view_json(&self, view: &View<'_>) -> Value {
        view.to_json()
    }

    fn action_json(&self, view: &View<'_>, action: Action) -> Value {
        let (state, pack) = (view.state, self.packs(view.state)[view.side]);
        let name = |card| pack.name(card);
        match action {
            Action::EndTurn => json!({ "type": "end_turn" }),
            Action::PlayBiome { card, place } => json!({ "type": "play_biome", "card": name(card), "place": place }),
            Action::PlayAlien { card, place } => json!({ "type": "play_alien", "card": name(card), "place": place }),
            Action::Evolve { card, place } => json!({ "type": "evolve", "card": name(card), "place": place }),
            Action::PlayEvent { card } => json!({ "type": "play_event", "card": name(card) }),
            Action::AimEvent { card, target } => {
                let verb = pack.face(card).aimed_op.map(|op| pack.ops[usize::from(op)].verb);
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
