//! The columns and options that a set of Skirmish has.

use super::team::CARDS;
use crate::input::{CardKind, Column, OptionSpec, Schema, ValueKind};

pub(crate) static SCHEMA: Schema =
    Schema::new("skirmish", COLUMNS, KINDS, OPTIONS).with_teams_of(&[("figure", CARDS), ("base", 1)]);

const COLUMNS: &[Column] = &[
    Column::new("kind", ValueKind::Choice(&["figure", "base"])).also_headed(&["type", "card type", "category"]),
    Column::new("combat", ValueKind::Number(0, 999)).also_headed(&["fight", "strength", "power", "attack"]),
    Column::new("roll", ValueKind::Number(0, 999)).also_headed(&["die", "dice", "luck"]),
    Column::new("figures", ValueKind::Number(1, 3)).also_headed(&["squad", "squad size", "models", "minis"]),
    Column::new("diameter", ValueKind::Number(10, 100)).also_headed(&["size", "base size", "mm", "width"]),
    Column::new("terrain", ValueKind::Text).also_headed(&["scenery", "pieces"]),
    Column::new("win", ValueKind::Prose)
        .also_headed(&["win condition", "victory", "goal", "objective"])
        .advising("write a sentence such as `Knock out 4 enemy figures.`"),
    Column::TEXT,
];

pub(crate) const MOST_DIRECTIONS: usize = 128;

const KINDS: &[CardKind] = &[
    CardKind::new("figure", &["combat", "roll"], &["figures", "diameter"]),
    CardKind::new("base", &["win"], &["terrain"]),
];

const OPTIONS: &[OptionSpec] = &[
    OptionSpec::new("players", ValueKind::Number(2, 4), "2"),
    OptionSpec::new("max_copies", ValueKind::Number(1, 3), "1"),
    OptionSpec::new("max_turns", ValueKind::Number(1, 10_000), "400"),
    OptionSpec::new("directions", ValueKind::Number(4, MOST_DIRECTIONS as i64), "16"),
    OptionSpec::new("terrain_clearance", ValueKind::Number(0, 1_000), "88").formerly("30"),
    OptionSpec::choice_ruling("first_player", &["owner", "drawer"]).since(1),
    OptionSpec::choice_ruling("card_touches", &["some", "all"]).since(1),
    OptionSpec::ruling("table_radius", ValueKind::Number(200, 5_000), &["450", "380", "600"]),
    OptionSpec::ruling("base_distance", ValueKind::Number(100, 4_000), &["264", "189"]),
    OptionSpec::ruling("friends_block_card", ValueKind::Flag, &["true", "false"]),
    OptionSpec::ruling("may_pass", ValueKind::Flag, &["true", "false"]),
    OptionSpec::choice_ruling("squad_redeploy", &["all", "one"]),
    OptionSpec::ruling("combat_cards", ValueKind::Number(1, 2), &["1", "2"]),
    OptionSpec::choice_ruling("eliminated", &["out", "may_redeploy"]),
];
