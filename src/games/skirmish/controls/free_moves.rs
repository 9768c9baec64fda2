//! Free moves as JSON. They have the shape of the listed actions, with any places.

use serde::Deserialize;
use serde_json::{Value, json};

use crate::games::bits::{Bits, bit};
use crate::games::skirmish::cards::Terrain;
use crate::games::skirmish::geometry::{MILLIMETRE, Point, Pose, Vector};
use crate::games::skirmish::rules::{Destinations, Fault, FreeMove, Skirmish, Witness};
use crate::games::skirmish::show::{places_json, pose_json};
use crate::games::skirmish::state::{Figures, SQUAD, State, squad_of, team_of};

/// No place is taken to be further off the table than this, so that sums of lengths stay small.
const SURROUND: i32 = 300 * MILLIMETRE;

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Sent {
    Place {
        terrain: String,
        centre: [f64; 2],
    },
    #[serde(alias = "redeploy")]
    Deploy {
        figures: Vec<Going>,
    },
    Move {
        figures: Vec<Going>,
        witness: Option<Laid>,
    },
}

#[derive(Deserialize)]
struct Going {
    figure: u8,
    to: Option<[f64; 2]>,
}

#[derive(Deserialize)]
struct Laid {
    centre: [f64; 2],
    angle: f64,
}

/// Some of the deciding player's figures of one card. Those with no place yet are waiting for one.
#[derive(Clone, Copy)]
pub(super) struct Party {
    pub leader: u8,
    pub figures: Figures,
    /// The one that was named first.
    pub first: u8,
    pub to: Destinations,
}

/// A free move that may be unfinished.
enum Wish {
    Place(Terrain, Point),
    Arrive(Party),
    Move(Party, Option<Pose>),
}

impl Skirmish {
    pub(super) fn point_at(&self, place: [f64; 2]) -> Point {
        let most = f64::from(self.rules.table_radius + SURROUND);
        let [x, y] = place.map(|length| (length * f64::from(MILLIMETRE)).round().clamp(-most, most) as i32);
        Point { x, y }
    }

    fn party(&self, state: &State, going: &[Going]) -> Option<Party> {
        let own = state.in_game & team_of(state.active());
        let first = own.ones().find(|&figure| Some(figure) == going.first().map(|it| it.figure))?;
        let mut party = Party { leader: squad_of(first).lowest(), figures: 0, first, to: [None; SQUAD] };
        for Going { figure, to } in going {
            (own & squad_of(first) & !party.figures).ones().find(|mate| mate == figure)?;
            party.figures |= bit::<u64>(*figure);
            party.to[usize::from(figure - party.leader)] = to.map(|to| self.point_at(to));
        }
        Some(party)
    }

    fn wish(&self, state: &State, json: &Value) -> Option<Wish> {
        Some(match Sent::deserialize(json).ok()? {
            Sent::Place { terrain, centre } => {
                Wish::Place(Terrain::ALL.into_iter().find(|kind| kind.name() == terrain)?, self.point_at(centre))
            }
            Sent::Deploy { figures } => Wish::Arrive(self.party(state, &figures)?),
            Sent::Move { figures, witness } => {
                let pose = |Laid { centre, angle }| {
                    let (sin, cos) = libm::sincos(f64::to_radians(angle));
                    Pose::new(self.point_at(centre), Vector(cos, sin))
                };
                let party = self.party(state, &figures).filter(|party| party.figures & !state.on_table == 0)?;
                Wish::Move(party, witness.map(pose))
            }
        })
    }

    pub(crate) fn fitted_json(&self, state: &State, wish: &Value) -> Option<Value> {
        Some(match self.wish(state, wish)? {
            Wish::Place(terrain, centre) => {
                json!({ "type": "place", "terrain": terrain.name(), "centre": centre.millimetres() })
            }
            Wish::Arrive(party) => json!({
                "type": if state.turn == 0 { "deploy" } else { "redeploy" },
                "figures": places_json(party.leader, &self.fit_arrival(state, &party), "to"),
            }),
            Wish::Move(party, pose) => {
                let (to, pose) = self.fit_move(state, &party, pose);
                let place = |figure: u8| to[usize::from(figure - party.leader)].map(Point::millimetres);
                let figures = party.figures.ones().map(|figure| json!({ "figure": figure, "to": place(figure) }));
                json!({
                    "type": "move",
                    "figures": figures.collect::<Value>(),
                    "witness": pose.map(pose_json),
                    "fights": self.fights_after(state, party.leader, &to),
                })
            }
        })
    }

    pub(crate) fn checked_free_move(&self, state: &State, json: &Value) -> Result<FreeMove, String> {
        let words = |fault: Fault| self.fault_text(state, fault);
        let free_move = match self.wish(state, json).ok_or("That is no move of yours.")? {
            Wish::Place(terrain, centre) => FreeMove::Place(terrain, centre),
            Wish::Arrive(party) => FreeMove::Arrive(party.leader, party.to),
            Wish::Move(party, None) => return Err(self.why_no_pose(state, &party)),
            Wish::Move(party, Some(pose)) if party.to == [None; SQUAD] => {
                return Err(words(self.fault_of_card(state, pose, party.figures).unwrap_or(Fault::NoOneMoves)));
            }
            Wish::Move(Party { leader, to, .. }, Some(pose)) => FreeMove::Move(Witness { pose, leader, to }),
        };
        self.fault_of(state, &free_move).map(words).map_or(Ok(free_move), Err)
    }
}
