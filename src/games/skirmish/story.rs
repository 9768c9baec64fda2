//! Skirmish in words and JSON, for replays and external bots.

use std::cmp::Ordering;

use serde_json::{Value, json};

use super::action::Happening;
use super::combat::INFINITY;
use super::geometry::{Point, Pose, TERRAIN_RADIUS, millimetres};
use super::state::{Phase, SQUAD, State, card_of, leader, seat_of};
use super::witness::{Destinations, movers};
use super::{Action, Aim, Event, Skirmish, View};
use crate::engine::Seat;
use crate::engine::study::{Note, Studied};
use crate::games::bits::Bits;
use crate::input::names::possessive;

fn pose_json(pose: Pose) -> Value {
    let degrees = libm::atan2(pose.axis().1, pose.axis().0).to_degrees();
    json!({ "centre": pose.centre.millimetres(), "angle": (degrees * 1e4).round() / 1e4 + 0.0 })
}

fn places_json(leader: u8, places: &Destinations, key: &str) -> Value {
    movers(leader, places).map(|(figure, place)| json!({ "figure": figure, key: place.millimetres() })).collect()
}

fn roll_text(roll: i16) -> String {
    if roll == INFINITY { "infinity".into() } else { roll.to_string() }
}

fn place_text(place: Point) -> String {
    let [x, y] = place.millimetres().map(|length| length.round() as i32);
    format!("({x}, {y})")
}

fn aim_json(aim: Aim) -> Value {
    match aim {
        Aim::Step { direction, half } => json!({ "aim": "step", "direction": direction, "half": half }),
        Aim::Engage { enemy, side } => json!({ "aim": "engage", "enemies": [enemy], "side": side }),
        Aim::EngageTwo { enemies } => json!({ "aim": "engage", "enemies": enemies }),
        Aim::Stalk { enemy } => json!({ "aim": "stalk", "enemy": enemy }),
        Aim::Skirt { enemy, leftwards } => json!({ "aim": "skirt", "enemy": enemy, "leftwards": leftwards }),
        Aim::Corner { seat, corner } => json!({ "aim": "corner", "seat": seat, "corner": corner }),
        Aim::Base { seat } => json!({ "aim": "base", "seat": seat }),
        Aim::Centre => json!({ "aim": "centre" }),
        Aim::Terrain { piece } => json!({ "aim": "terrain", "piece": piece }),
    }
}

impl Skirmish {
    fn figure_name(&self, state: &State, figure: u8) -> String {
        let card = self.card(state, figure);
        if card.figures > 1 { format!("{} {}", card.name, usize::from(figure) % SQUAD + 1) } else { card.name.clone() }
    }

    fn player_json(&self, state: &State, seat: usize) -> Value {
        let (team, record) = (self.team(state, seat), &state.records[seat]);
        let winners: Vec<&str> =
            record.winners.ones().map(|card| team.cards[usize::from(card)].name.as_str()).collect();
        json!({
            "deck": team.name, "base": team.base_name, "win": team.goal.to_string(),
            "base_pose": pose_json(self.rules.homes[seat].base), "out": state.playing >> seat & 1 == 0,
            "turns": record.turns, "knock_outs": record.knock_outs, "redeployments": record.redeployments,
            "turns_holding_centre": record.streak, "cards_that_won": winners,
        })
    }

    fn figure_json(&self, state: &State, figure: u8) -> Value {
        let (card, stands) = (self.card(state, figure), state.on_table >> figure & 1 == 1);
        json!({
            "figure": figure, "seat": seat_of(figure), "card": card_of(figure), "name": self.figure_name(state, figure),
            "combat": if stands { self.fighter(state, figure).combat } else { card.combat }, "roll": card.roll,
            "diameter": millimetres(2 * card.radius), "on_table": stands,
            "centre": (stands || state.turn > 0).then(|| state.disc(figure).centre.millimetres()),
        })
    }

    /// Lengths are in millimetres from the centre of the table, and angles in degrees anticlockwise.
    pub(super) fn table_json(&self, state: &State) -> Value {
        let phase = match state.phase {
            Phase::Terrain => "terrain",
            Phase::Deploy => "deploy",
            Phase::Turn => "turn",
            Phase::Fights => "fights",
        };
        let diameter = millimetres(2 * TERRAIN_RADIUS);
        let terrain = state.terrain.iter().map(|piece| {
            json!({ "kind": piece.kind.name(), "seat": piece.owner, "centre": piece.centre.millimetres(), "diameter": diameter })
        });
        let last_move = state.trail.map(
            |trail| json!({ "card": pose_json(trail.pose), "figures": places_json(trail.leader, &trail.from, "from") }),
        );
        json!({
            "turn": state.turn, "active": state.active, "phase": phase, "table_radius": millimetres(self.rules.table_radius),
            "players": (0..self.rules.players).map(|seat| self.player_json(state, seat)).collect::<Value>(),
            "figures": state.in_game.ones().map(|figure| self.figure_json(state, figure)).collect::<Value>(),
            "terrain": terrain.collect::<Value>(), "last_move": last_move,
        })
    }
}

impl Studied for Skirmish {
    const NAME: &'static str = "skirmish";

    #[inline]
    fn turns(&self, state: &State) -> u32 {
        state.turn.into()
    }

    #[inline]
    fn first_player(&self, state: &State) -> Seat {
        Seat::new(state.first.into())
    }

    #[inline(always)]
    fn note(event: Event) -> Option<Note> {
        Some(match event.0 {
            Happening::Turn { behind, .. } => Note::Turn { behind },
            Happening::Fought { figure, slot: card, result } => Note::Fought {
                seat: Seat::new(seat_of(figure)),
                card,
                knocked_out_enemy: result.is_ge(),
                knocked_out: result.is_le(),
            },
            Happening::WonByBase { seat, slot: card } => Note::WonByBase { seat: Seat::new(seat.into()), card },
            _ => return None,
        })
    }

    fn narrate(&self, state: &State, event: Event, players: &[String]) -> Option<String> {
        let player = |seat: u8| &players[usize::from(seat)];
        let name =
            |figure: u8| format!("{} {}", possessive(&players[seat_of(figure)]), self.figure_name(state, figure));
        let place = |figure: u8| place_text(state.disc(figure).centre);
        Some(match event.0 {
            Happening::OpeningDraw { seat, roll } => {
                format!("{} draws {} for the first turn.", player(seat), roll_text(roll))
            }
            Happening::First { seat } => format!("{} goes first.", player(seat)),
            Happening::Placed { seat, terrain } => {
                format!(
                    "{} places terrain: {} at {}.",
                    player(seat),
                    terrain.name(),
                    place_text(state.terrain.last()?.centre)
                )
            }
            Happening::LeftOut { seat, terrain } => {
                format!("{} {} has no place, and is left out.", possessive(&players[usize::from(seat)]), terrain.name())
            }
            Happening::Deployed { figure, again } => {
                format!("{} {}deploys at {}.", name(figure), if again { "re" } else { "" }, place(figure))
            }
            Happening::Turn { seat, number, .. } => format!("Turn {number}: {}.", player(seat)),
            Happening::Moved { figure } => format!("{} moves to {}.", name(figure), place(figure)),
            Happening::Passed { seat } => format!("{} passes.", player(seat)),
            Happening::Fight { figures, combat, draws } => {
                let [a, b] = [0, 1]
                    .map(|side| format!("{} ({} + {})", name(figures[side]), combat[side], roll_text(draws[side])));
                format!("{a} fights {b}.")
            }
            Happening::Fought { result: Ordering::Greater, .. } => return None,
            Happening::Fought { figure, .. } => format!("{} is knocked out.", name(figure)),
            Happening::Eliminated { seat } => format!("{} has no figure left, and is out.", player(seat)),
            Happening::WonByBase { seat, .. } => {
                let team = self.team(state, seat.into());
                format!("{} meets the goal of {}: {}", player(seat), team.base_name, team.goal)
            }
        })
    }

    fn picture(&self, state: &State) -> Value {
        self.table_json(state)
    }

    fn view_json(&self, view: &View<'_>) -> Value {
        view.to_json()
    }

    fn action_json(&self, view: &View<'_>, action: Action) -> Value {
        let state = view.state;
        let arrival = |kind: &str, card: u8, site: u8| {
            let to = self.arrival(state, card, site).unwrap_or_default();
            json!({ "type": kind, "card": card, "site": site, "figures": places_json(leader(state.active(), card), &to, "to") })
        };
        let mut json = match action {
            Action::Place { terrain, site } => {
                let centre = self.terrain_sites(state).place(site).millimetres();
                json!({ "type": "place", "terrain": terrain.name(), "site": site, "centre": centre })
            }
            Action::Deploy { card, site } => arrival("deploy", card, site),
            Action::Redeploy { card, site } => arrival("redeploy", card, site),
            Action::Move { aim, .. } => json!({ "type": "move", "intent": aim_json(aim) }),
            Action::March { way, .. } => json!({ "type": "move", "intent": { "aim": "march", "way": way } }),
            Action::Gang { enemy, .. } => json!({ "type": "move", "intent": { "aim": "engage", "enemies": [enemy] } }),
            Action::Fight { figure, enemy } => json!({ "type": "fight", "figure": figure, "enemy": enemy }),
            Action::Pass => json!({ "type": "pass" }),
        };
        if let Some(witness) = self.witness(state, action) {
            (json["figures"], json["witness"]) =
                (places_json(witness.leader, &witness.to, "to"), pose_json(witness.pose));
        }
        json
    }
}
