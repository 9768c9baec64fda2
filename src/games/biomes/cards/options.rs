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

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Starvation {
    EveryTurn,
    OwnTurn,
    AfterLoss,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Mulligan {
    None,
    Redraw,
    Choose,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum EmptyDeck {
    Nothing,
    Lose,
    Fatigue,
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
    pub(crate) starvation: Starvation,
    pub(crate) migrates_on_arrival: bool,
    pub(crate) deck_out_needs_failed_draws: bool,
    pub(crate) excess_damage_carries: bool,
    pub(crate) mulligan: Mulligan,
    pub(crate) hand_limit: Option<u8>,
    /// By kind of card.
    pub(crate) plays_per_turn: [Option<u8>; 3],
    pub(crate) has_counter_attacks: bool,
    pub(crate) second_player_energy: i32,
    pub(crate) empty_deck: EmptyDeck,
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
            starvation: options.text("starvation").parse().unwrap_or(Starvation::EveryTurn),
            migrates_on_arrival: options.flag("migrate_on_arrival"),
            deck_out_needs_failed_draws: options.text("deck_out") == "both_fail_to_draw",
            excess_damage_carries: options.text("excess_damage") == "carries",
            mulligan: options.text("mulligan").parse().unwrap_or(Mulligan::None),
            hand_limit: options.limit("hand_limit"),
            plays_per_turn: ["aliens_per_turn", "biomes_per_turn", "events_per_turn"].map(|name| options.limit(name)),
            has_counter_attacks: options.flag("counter_attack"),
            second_player_energy: options.number("second_player_energy"),
            empty_deck: options.text("empty_deck").parse().unwrap_or(EmptyDeck::Nothing),
        }
    }

    /// Whether a house rule is beyond the quick paths of a matchup with only basic text.
    pub(crate) fn needs_extras(&self) -> bool {
        self.plays_per_turn != [None; 3] || self.mulligan != Mulligan::None || self.has_counter_attacks
    }
}
