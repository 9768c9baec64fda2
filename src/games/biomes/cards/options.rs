//! The options of Biomes, as the rules use them.

use crate::input::Options;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Countdown {
    Latched,
    WhileReached,
    Instant,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum BackZoneReach {
    Same,
    Front,
    Any,
    None,
}

#[derive(Clone, Debug)]
pub struct Rules {
    pub(crate) min_deck: usize,
    pub(crate) max_copies: usize,
    pub(crate) max_deck_resources: Option<usize>,
    pub(crate) cooperative: bool,
    pub(crate) start_energy: i32,
    pub(crate) start_hand: u8,
    pub(crate) draws_per_turn: u8,
    pub(crate) material_goal: i32,
    pub(crate) countdown_die: u32,
    pub(crate) second_player_cards: u8,
    pub(crate) max_turns: u16,
    /// The places that a stack may take.
    pub(crate) places: u16,
    /// The turns from the first on which nothing is drawn.
    pub(crate) turns_without_draw: u16,
    pub(crate) countdown: Countdown,
    pub(crate) back_zone_reach: BackZoneReach,
    pub(crate) aliens_shield_biomes: bool,
    pub(crate) whole_stack_is_tough: bool,
    pub(crate) starve_on_own_turn_only: bool,
}

impl Rules {
    pub(crate) fn new(options: &Options) -> Self {
        Self {
            min_deck: options.number("min_deck"),
            max_copies: options.number("max_copies"),
            max_deck_resources: options.limit("max_deck_resources"),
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
            countdown: options.text("countdown").parse().unwrap_or(Countdown::Latched),
            back_zone_reach: options.text("back_zone_reach").parse().unwrap_or(BackZoneReach::Same),
            aliens_shield_biomes: options.flag("aliens_shield_biomes"),
            whole_stack_is_tough: options.text("biome_toughness") == "stack",
            starve_on_own_turn_only: options.text("starvation") == "own_turn",
        }
    }
}
