//! What the lab needs beyond the rules: the sheet, what can be measured, and words for replays.

use serde_json::{Value, json};
use tiltlab::sheet::{self, Card, CardKind, Column, OptionSpec, Problems, Schema, ValueKind};
use tiltlab::{BalanceColumn, CardEvent, CardMeasure, GameDeck, LabGame, Moment, Remark, Seat};

use crate::rules::{Ability, Action, Event, Lanes, Options, Player, State, Unit, View, cards};

const COLUMNS: &[Column] = &[
    Column::new("kind", ValueKind::Choice(&["unit"])),
    Column::new("cost", ValueKind::Number(0, 99)).also_headed(&["energy"]),
    Column::new("power", ValueKind::Number(0, 99)).also_headed(&["strength"]),
    Column::new("ability", ValueKind::Choice(&["scout", "rally", "snipe"])),
];
const KINDS: &[CardKind] = &[CardKind::new("unit", &["cost", "power"], &["ability"])];
const OPTIONS: &[OptionSpec] = &[
    OptionSpec::new("rounds", ValueKind::Number(1, 50), "6"),
    OptionSpec::new("income", ValueKind::Number(0, 50), "3"),
    OptionSpec::new("start_hand", ValueKind::Number(0, 32), "3"),
    OptionSpec::new("first_player_energy", ValueKind::Number(0, 50), "2"),
    OptionSpec::new("min_deck", ValueKind::Number(1, 32), "16"),
    OptionSpec::new("max_deck", ValueKind::Number(1, 32), "16"),
    OptionSpec::new("max_copies", ValueKind::Number(1, 32), "3"),
    OptionSpec::ruling("lane_size", ValueKind::Number(1, 9), &["3", "2", "4"]),
    OptionSpec::choice_ruling("tie_break", &["power", "none"]),
];

impl Lanes {
    fn name(&self, player: &Player, card: u8) -> &str {
        self.decks[player.list].cards[usize::from(card)].name()
    }
}

impl LabGame for Lanes {
    const SCHEMA: &'static Schema = &Schema::new("lanes", COLUMNS, KINDS, OPTIONS);
    const ENDINGS: &'static [&'static str] = &["lanes", "power"];
    const WEIGHTS: &'static [(&'static str, f64)] = &[("lane", 2.0), ("margin", 3.0), ("energy", 0.05)];
    const CARD_MEASURE: CardMeasure = CardMeasure::WhenDrawn;
    const BALANCE_COLUMNS: &'static [BalanceColumn] =
        &[BalanceColumn::more_is_stronger("power"), BalanceColumn::less_is_stronger("cost")];
    const BLANK: Option<&'static [(&'static str, &'static str)]> =
        Some(&[("kind", "unit"), ("cost", "9999"), ("power", "0")]);

    type Options = Options;
    type Card = Unit;

    fn built_in_set() -> Vec<(&'static str, &'static str)> {
        vec![
            ("rules.toml", include_str!("set/rules.toml")),
            ("cards.csv", include_str!("set/cards.csv")),
            ("giants.txt", include_str!("set/giants.txt")),
            ("hunters.txt", include_str!("set/hunters.txt")),
            ("militia.txt", include_str!("set/militia.txt")),
        ]
    }

    fn read_options(options: &sheet::Options, _: &mut Problems) -> Options {
        Options {
            rounds: options.number("rounds"),
            income: options.number("income"),
            start_hand: options.number("start_hand"),
            first_player_energy: options.number("first_player_energy"),
            lane_size: options.number("lane_size"),
            power_breaks_ties: options.text("tie_break") == "power",
        }
    }

    fn read_card(card: &Card, _: &[String], _: &mut Problems) -> Option<Unit> {
        let ability = match card.text("ability") {
            "scout" => Some(Ability::Scout),
            "rally" => Some(Ability::Rally),
            "snipe" => Some(Ability::Snipe),
            _ => None,
        };
        Some(Unit { cost: card.number("cost")?, power: card.number("power")?, ability })
    }

    fn compile(options: &Options, decks: Vec<GameDeck<Unit>>, _: &[String]) -> Self {
        Self { options: *options, decks }
    }

    fn turns(&self, state: &State) -> u32 {
        state.turn.min(2 * self.options.rounds)
    }

    fn card_event(event: Event) -> Option<CardEvent> {
        Some(match event {
            Event::Turn(_) => CardEvent::Turn { behind: 0 },
            Event::Drew { seat, card, is_dealt: true } => CardEvent::Dealt { seat, card, top: true },
            Event::Drew { seat, card, is_dealt: false } => CardEvent::Drawn { seat, card },
            Event::Sent { seat, card, .. } => CardEvent::Played { seat, card },
        })
    }

    fn narrate(&self, state: &State, event: Event, players: &[String]) -> Option<String> {
        let (Event::Turn(seat) | Event::Drew { seat, .. } | Event::Sent { seat, .. }) = event;
        let (who, player) = (&players[seat.index()], &state.players[seat.index()]);
        Some(match event {
            Event::Turn(_) => format!("Turn {}: {who}.", state.turn),
            Event::Drew { card, .. } => format!("{who} draws {}.", self.name(player, card)),
            Event::Sent { card, lane, .. } => format!("{who} sends {} to lane {}.", self.name(player, card), lane + 1),
        })
    }

    fn narrate_to(
        &self,
        viewer: Seat,
        state: &State,
        now: &Moment<Self>,
        _: &[Moment<Self>],
        players: &[String],
    ) -> Option<(String, Remark)> {
        let sentence = match now.event {
            Event::Drew { seat, .. } if seat != viewer => format!("{} draws a card.", players[seat.index()]),
            event => self.narrate(state, event, players)?,
        };
        Some((sentence, Remark::default()))
    }

    fn picture(&self, state: &State) -> Value {
        let side = |player: &Player| {
            let hand: Vec<&str> = cards(player.hand).map(|card| self.name(player, card)).collect();
            json!({ "energy": player.energy, "power": player.power, "units": player.units, "hand": hand })
        };
        json!({ "turn": self.turns(state), "players": state.players.each_ref().map(side) })
    }

    fn view_json(&self, view: &View) -> Value {
        json!({ "table": self.picture(&view.known), "enemy_hand_size": view.enemy_hand_size })
    }

    fn action_json(&self, view: &View, action: Action) -> Value {
        let Action::Send { card, lane } = action else { return json!({ "type": "end_turn" }) };
        json!({ "type": "send", "card": self.name(&view.known.players[view.seat.index()], card), "lane": lane })
    }
}
