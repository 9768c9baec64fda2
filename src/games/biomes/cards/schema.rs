//! The columns and options that a set of Biomes has.

use crate::games::lab_game::MAX_DECK;
use crate::input::{CardKind, Column, OptionSpec, Schema, ValueKind};

const DECK: ValueKind = ValueKind::Number(1, MAX_DECK as i64);
const HAND: ValueKind = ValueKind::Number(0, MAX_DECK as i64);
const CARDS_OR_NO_LIMIT: ValueKind = ValueKind::Limit(0, MAX_DECK as i64);

pub(crate) static SCHEMA: Schema = Schema::new("biomes", COLUMNS, KINDS, OPTIONS);

const COLUMNS: &[Column] = &[
    Column::new("kind", ValueKind::Choice(&["alien", "biome", "event", "token"])).also_headed(&[
        "card type",
        "category",
        "class",
    ]),
    Column::new("type", ValueKind::Word)
        .also_headed(&["element", "faction", "colour", "color", "habitat", "terrain", "subtype"]),
    Column::new("resources", ValueKind::Number(0, 200)).also_headed(&["res", "yield", "supply", "resource"]),
    Column::new("consumption", ValueKind::Number(0, 200)).also_headed(&["cost", "cons", "upkeep"]),
    Column::new("health", ValueKind::Number(1, 999)).also_headed(&["hp", "life", "toughness", "hit points"]),
    Column::new("attack", ValueKind::Number(0, 999)).also_headed(&["atk", "att", "power", "damage", "dmg"]),
    Column::new("energy_cost", ValueKind::Number(0, 999)),
    Column::new("adaptable", ValueKind::Flag).also_headed(&["adapt", "adaptive"]),
    Column::new("evolves_from", ValueKind::Card).also_headed(&["evolves", "evolution", "evolution of", "base form"]),
    Column::new("weakness", ValueKind::Word).also_headed(&["weak", "weak to"]),
    Column::new("resistance", ValueKind::Word).also_headed(&["resist", "resists"]),
    Column::new("wing", ValueKind::Prose).also_headed(&["wing text", "wing ability", "passive"]),
    Column::new("claw", ValueKind::Prose).also_headed(&["claw text", "on attack"]),
    Column::new("scales", ValueKind::Prose).also_headed(&["scales text", "when attacked"]),
    Column::new("effect", ValueKind::Prose)
        .advising("is its text under another heading? For a blank, write \"No effect.\""),
    Column::TEXT,
];

const KINDS: &[CardKind] = &[
    CardKind::new(
        "alien",
        &["type", "consumption", "health", "attack"],
        &["adaptable", "evolves_from", "weakness", "resistance", "wing", "claw", "scales", "effect", "energy_cost"],
    ),
    CardKind::new("biome", &["type", "resources"], &["effect", "energy_cost"]),
    CardKind::new("event", &["effect"], &["type", "energy_cost"]),
    CardKind::new(
        "token",
        &[],
        &[
            "type",
            "resources",
            "consumption",
            "health",
            "attack",
            "energy_cost",
            "adaptable",
            "weakness",
            "resistance",
            "wing",
            "claw",
            "scales",
            "effect",
        ],
    )
    .in_no_deck(),
];

const OPTIONS: &[OptionSpec] = &[
    OptionSpec::new("mode", ValueKind::Choice(&["duel", "coop"]), "duel"),
    OptionSpec::new("start_energy", ValueKind::Number(1, 1_000_000), "50"),
    OptionSpec::new("start_hand", HAND, "10"),
    OptionSpec::new("draws_per_turn", HAND, "1"),
    OptionSpec::new("material_goal", ValueKind::Number(1, 1_000_000), "50"),
    OptionSpec::new("countdown_die", ValueKind::Number(1, 1_000), "6"),
    OptionSpec::new("min_deck", DECK, "50"),
    OptionSpec::new("max_deck", DECK, "100"),
    OptionSpec::new("max_copies", DECK, "4"),
    OptionSpec::new("max_deck_resources", ValueKind::Limit(0, 1_000_000), "none"),
    OptionSpec::new("second_player_cards", HAND, "0"),
    OptionSpec::new("max_turns", ValueKind::Number(1, 10_000), "500"),
    OptionSpec::new("mulligan", ValueKind::Choice(&["none", "redraw", "choose"]), "none"),
    OptionSpec::new("hand_limit", CARDS_OR_NO_LIMIT, "none"),
    OptionSpec::new("biomes_per_turn", CARDS_OR_NO_LIMIT, "none"),
    OptionSpec::new("aliens_per_turn", CARDS_OR_NO_LIMIT, "none"),
    OptionSpec::new("events_per_turn", CARDS_OR_NO_LIMIT, "none"),
    OptionSpec::new("counter_attack", ValueKind::Flag, "false"),
    OptionSpec::new("second_player_energy", ValueKind::Number(0, 1_000_000), "0"),
    OptionSpec::new("empty_deck", ValueKind::Choice(&["nothing", "lose", "fatigue"]), "nothing"),
    OptionSpec::ruling("stacks_per_zone", ValueKind::Number(1, 8), &["8", "7", "6", "5", "4", "3", "2", "1"]),
    OptionSpec::choice_ruling("first_draw_skipped_by", &["first", "both"]),
    OptionSpec::choice_ruling("countdown", &["latched", "while_reached", "instant"]),
    OptionSpec::choice_ruling("back_zone_reach", &["same", "front", "any", "none"]),
    OptionSpec::ruling("aliens_shield_biomes", ValueKind::Flag, &["false", "true"]),
    OptionSpec::choice_ruling("biome_toughness", &["top_card", "stack"]),
    OptionSpec::choice_ruling("starvation", &["every_turn", "own_turn", "after_loss"]).with_later_readings(1, 1),
    OptionSpec::ruling("migrate_on_arrival", ValueKind::Flag, &["true", "false"]).since(1),
    OptionSpec::choice_ruling("deck_out", &["both_empty", "both_fail_to_draw"]).since(1),
    OptionSpec::choice_ruling("excess_damage", &["lost", "carries"]).since(1),
];
