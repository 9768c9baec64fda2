//! Positions and actions as JSON.

use serde_json::{Value, json};

use crate::games::bits::Bits;
use crate::games::skirmish::cards::{BASE_CARD, INFINITY};
use crate::games::skirmish::geometry::{Pose, TERRAIN_RADIUS, millimetres};
use crate::games::skirmish::rules::{Destinations, Skirmish, View, movers};
use crate::games::skirmish::state::{Action, Aim, Holder, Phase, Round, SQUAD, State, card_of, leader, seat_of};
use crate::games::skirmish::text::{lines_of, way_to_win};

pub(crate) fn pose_json(pose: Pose) -> Value {
    let degrees = libm::atan2(pose.axis().1, pose.axis().0).to_degrees();
    json!({ "centre": pose.centre.millimetres(), "angle": (degrees * 1e4).round() / 1e4 + 0.0 })
}

pub(crate) fn places_json(leader: u8, places: &Destinations, key: &str) -> Value {
    movers(leader, places).map(|(figure, place)| json!({ "figure": figure, key: place.millimetres() })).collect()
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
    pub(crate) fn figure_name(&self, state: &State, figure: u8) -> String {
        let card = self.card(state, figure);
        if card.figures > 1 { format!("{} {}", card.name, usize::from(figure) % SQUAD + 1) } else { card.name.clone() }
    }

    fn player_json(&self, state: &State, seat: usize) -> Value {
        let (team, record) = (self.team(state, seat), &state.records[seat]);
        let winners: Vec<&str> =
            record.winners.ones().map(|card| team.cards[usize::from(card)].name.as_str()).collect();
        let mut player = json!({
            "deck": team.name, "base": team.base_name, "win": way_to_win(team),
            "base_pose": pose_json(self.rules.homes[seat].base), "out": state.playing >> seat & 1 == 0,
            "turns": record.turns, "knock_outs": record.knock_outs, "redeployments": record.redeployments,
            "turns_holding_centre": record.streak, "cards_that_won": winners,
        });
        if let Some(extras) = &state.extras {
            let card = |card: u8| {
                let (text, index) = (&team.texts[usize::from(card)], Holder { seat: seat as u8, card }.index());
                let (lines, used) = (lines_of(text, card == BASE_CARD), extras.used_in_game[index].ones());
                let tallies = &extras.tallies[index][..text.trackers.len()];
                json!({ "name": team.name_and_slot(card).0, "text": lines, "used": used.collect::<Value>(), "tallies": tallies })
            };
            player["cards"] = (0..=BASE_CARD).map(card).collect();
        }
        player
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
    pub(crate) fn table_json(&self, state: &State) -> Value {
        let phase = match state.phase {
            Phase::Terrain => "terrain",
            Phase::Deploy => "deploy",
            Phase::Turn => "turn",
            Phase::Fights => "fights",
            Phase::Choice => "choice",
            Phase::FollowUp => "follow_up",
        };
        let diameter = millimetres(2 * TERRAIN_RADIUS);
        let terrain = state.terrain.iter().map(|piece| {
            json!({ "kind": piece.kind.name(), "seat": piece.owner, "centre": piece.centre.millimetres(), "diameter": diameter })
        });
        let last_move = state.trail.map(
            |trail| json!({ "card": self.pose_of(state, &trail).map(pose_json), "figures": places_json(trail.leader, &trail.from, "from") }),
        );
        let mut table = json!({
            "turn": state.turn, "active": state.active, "phase": phase, "table_radius": millimetres(self.rules.table_radius),
        });
        // Put within `json!`, a value would be copied whole.
        table["players"] = (0..self.rules.players).map(|seat| self.player_json(state, seat)).collect();
        table["figures"] = state.in_game.ones().map(|figure| self.figure_json(state, figure)).collect();
        table["terrain"] = terrain.collect();
        table["last_move"] = last_move.into();
        if let Some(extras) = &state.extras {
            let name = |holder: Holder| self.team(state, holder.seat.into()).name_and_slot(holder.card).0;
            let drawn = |draw: i16| if draw == INFINITY { json!("infinity") } else { json!(draw) };
            table["resolving"] = json!(extras.tasks.first().map(|task| name(task.context.holder)));
            table["fight"] = json!(extras.bout.map(|bout| {
                json!({ "figures": bout.figures, "draws": (bout.round > Round::Draw).then(|| bout.draws.map(drawn)) })
            }));
        }
        table
    }

    pub(crate) fn choice_json(&self, view: &View<'_>, action: Action) -> Value {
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
            Action::Use { card, member, ability } => {
                json!({ "type": "use", "card": card, "member": member, "ability": ability })
            }
            Action::Shift { piece, direction } => json!({ "type": "shift", "piece": piece, "direction": direction }),
            Action::Accept => json!({ "type": "accept" }),
            Action::Choose { figure } => json!({ "type": "choose", "figure": figure }),
        };
        if let Some(witness) = self.witness(state, action) {
            (json["figures"], json["witness"]) =
                (places_json(witness.leader, &witness.to, "to"), pose_json(witness.pose));
        }
        json
    }
}

impl View<'_> {
    /// All that the view shows, as an external bot gets it.
    pub fn to_json(&self) -> Value {
        self.game.table_json(self.state)
    }
}
