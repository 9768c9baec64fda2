//! The options and columns of Biomes.

use super::pack::Pack;
use super::side::Side;
use crate::engine::study::MAX_DECK;
use crate::input::{CardKind, Column, Kind, Options, Schema, Setting};

const DECK: Kind = Kind::Number(1, MAX_DECK as i64);
const HAND: Kind = Kind::Number(0, MAX_DECK as i64);

pub(super) static SCHEMA: Schema = Schema {
    game: "biomes",
    columns: &[
        Column {
            name: "kind",
            kind: Kind::Choice(&["alien", "biome", "event"]),
            synonyms: &["card type", "category", "class"],
        },
        Column {
            name: "type",
            kind: Kind::Word,
            synonyms: &["element", "faction", "colour", "color", "habitat", "terrain", "subtype"],
        },
        Column { name: "resources", kind: Kind::Number(0, 200), synonyms: &["res", "yield", "supply", "resource"] },
        Column { name: "consumption", kind: Kind::Number(0, 200), synonyms: &["cost", "cons", "upkeep"] },
        Column { name: "health", kind: Kind::Number(1, 999), synonyms: &["hp", "life", "toughness", "hit points"] },
        Column { name: "attack", kind: Kind::Number(0, 999), synonyms: &["atk", "att", "power", "damage", "dmg"] },
        Column { name: "adaptable", kind: Kind::Flag, synonyms: &["adapt", "adaptive"] },
        Column {
            name: "evolves_from",
            kind: Kind::Card,
            synonyms: &["evolves", "evolution", "evolution of", "base form"],
        },
        Column { name: "weakness", kind: Kind::Word, synonyms: &["weak", "weak to"] },
        Column { name: "resistance", kind: Kind::Word, synonyms: &["resist", "resists"] },
        Column { name: "wing", kind: Kind::Prose, synonyms: &["wing text", "wing ability", "passive"] },
        Column { name: "claw", kind: Kind::Prose, synonyms: &["claw text", "on attack"] },
        Column { name: "scales", kind: Kind::Prose, synonyms: &["scales text", "when attacked"] },
        Column { name: "effect", kind: Kind::Prose, synonyms: &[] },
        Column::TEXT,
    ],
    kinds: &[
        CardKind {
            name: "alien",
            needs: &["type", "consumption", "health", "attack"],
            may_have: &["adaptable", "evolves_from", "weakness", "resistance", "wing", "claw", "scales", "effect"],
        },
        CardKind { name: "biome", needs: &["type", "resources"], may_have: &["effect"] },
        CardKind { name: "event", needs: &["effect"], may_have: &["type"] },
    ],
    least_deck: |options| options.number("min_deck"),
    options: &[
        Setting::new("mode", Kind::Choice(&["duel", "coop"]), "duel"),
        Setting::new("start_energy", Kind::Number(1, 1_000_000), "50"),
        Setting::new("start_hand", HAND, "10"),
        Setting::new("draws_per_turn", HAND, "1"),
        Setting::new("material_goal", Kind::Number(1, 1_000_000), "50"),
        Setting::new("countdown_die", Kind::Number(1, 1_000), "6"),
        Setting::new("min_deck", DECK, "50"),
        Setting::new("max_deck", DECK, "100"),
        Setting::new("max_copies", DECK, "4"),
        Setting::new("max_deck_resources", Kind::Limit(0, 1_000_000), "none"),
        Setting::new("second_player_cards", HAND, "0"),
        Setting::new("max_turns", Kind::Number(1, 10_000), "500"),
        Setting::ruling("stacks_per_zone", Kind::Number(1, 8), &["8", "7", "6", "5", "4", "3", "2", "1"]),
        Setting::choice_ruling("first_draw_skipped_by", &["first", "both"]),
        Setting::choice_ruling("countdown", &["latched", "while_reached", "instant"]),
        Setting::choice_ruling("back_zone_reach", &["same", "front", "any", "none"]),
        Setting::ruling("aliens_shield_biomes", Kind::Flag, &["false", "true"]),
        Setting::choice_ruling("biome_toughness", &["top_card", "stack"]),
        Setting::choice_ruling("starvation", &["every_turn", "own_turn"]),
    ],
};

pub(super) const ENDINGS: [&str; 3] = ["energy", "material", "deck_out"];
pub(super) const ENERGY: u8 = 0;
pub(super) const MATERIAL: u8 = 1;
pub(super) const DECK_OUT: u8 = 2;

pub(super) const MAX_ACTIONS_IN_A_TURN: u16 = 1_000;
pub(super) const MAX_CHAIN: u8 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Countdown {
    Latched,
    WhileReached,
    Instant,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum BackZoneReach {
    Same,
    Front,
    Any,
    None,
}

#[derive(Clone, Debug)]
pub(super) struct Rules {
    pub cooperative: bool,
    pub start_energy: i32,
    pub start_hand: u8,
    pub draws_per_turn: u8,
    pub material_goal: i32,
    pub countdown_die: u32,
    pub second_player_cards: u8,
    pub max_turns: u16,
    /// The places that a stack may take.
    pub places: u16,
    /// The turns from the first on which nothing is drawn.
    pub turns_without_draw: u16,
    pub countdown: Countdown,
    pub back_zone_reach: BackZoneReach,
    pub aliens_shield_biomes: bool,
    pub whole_stack_is_tough: bool,
    pub starve_on_own_turn_only: bool,
}

impl Rules {
    pub fn new(options: &Options) -> Self {
        Self {
            cooperative: options.text("mode") == "coop",
            start_energy: options.number("start_energy"),
            start_hand: options.number("start_hand"),
            draws_per_turn: options.number("draws_per_turn"),
            material_goal: options.number("material_goal"),
            countdown_die: options.number("countdown_die"),
            second_player_cards: options.number("second_player_cards"),
            max_turns: options.number("max_turns"),
            places: ((1 << options.number::<u16>("stacks_per_zone")) - 1) * 0x0101,
            turns_without_draw: if options.text("first_draw_skipped_by") == "both" { 2 } else { 1 },
            countdown: match options.text("countdown") {
                "while_reached" => Countdown::WhileReached,
                "instant" => Countdown::Instant,
                _ => Countdown::Latched,
            },
            back_zone_reach: match options.text("back_zone_reach") {
                "front" => BackZoneReach::Front,
                "any" => BackZoneReach::Any,
                "none" => BackZoneReach::None,
                _ => BackZoneReach::Same,
            },
            aliens_shield_biomes: options.flag("aliens_shield_biomes"),
            whole_stack_is_tough: options.text("biome_toughness") == "stack",
            starve_on_own_turn_only: options.text("starvation") == "own_turn",
        }
    }

    /// The damage that destroys a stack's top biome.
    #[inline]
    pub fn toughness(&self, side: &Side, pack: &Pack, place: u8) -> i16 {
        if self.whole_stack_is_tough { side.now.resources[place] } else { side.top_resources(pack, place) }
    }
}
