//! Each listed action in words. Those that put something at a place are only the bots' sample.

use crate::games::lab_game::Offer;
use crate::games::skirmish::cards::BASE_CARD;
use crate::games::skirmish::rules::{Skirmish, View, movers};
use crate::games::skirmish::show::{piece_name, place_text};
use crate::games::skirmish::state::{Action, Aim, Holder, Phase, State, leader, seat_of};
use crate::games::skirmish::text::lines_of;
use crate::input::names::{and_list, possessive};

const WAYS: [&str; 8] =
    ["ahead", "ahead and right", "right", "back and right", "back", "back and left", "left", "ahead and left"];

impl Skirmish {
    pub(crate) fn offer_of(&self, view: &View<'_>, action: Action, players: &[String]) -> Offer {
        let (state, seat) = (view.state, view.seat.index());
        let name = |figure: u8| self.figure_name(state, figure);
        let owned = |figure: u8| format!("{} {}", possessive(&players[seat_of(figure)]), name(figure));
        let card_name = |card: u8| self.team(state, seat).name_and_slot(card).0;
        let arrival = |verb: &str, card: u8, site: u8| {
            let place = self.arrival(state, card, site).into_iter().flatten().flatten().next().unwrap_or_default();
            Offer::new(format!("{verb} {} at {}", card_name(card), place_text(place)))
                .for_bots(format!("{verb} {card}"))
        };
        match action {
            Action::Place { terrain, site } => {
                let place = place_text(self.terrain_sites(state).place(site));
                Offer::new(format!("Place the {} at {place}", terrain.name())).for_bots(format!("{site}"))
            }
            Action::Deploy { card, site } => arrival("Deploy", card, site),
            Action::Redeploy { card, site } => arrival("Redeploy", card, site),
            Action::Move { .. } | Action::March { .. } | Action::Gang { .. } => {
                self.offer_of_move(state, action, players).unwrap_or_default()
            }
            Action::Fight { figure, enemy } => Offer::new(format!("Fight {} with {}", owned(enemy), name(figure))),
            Action::Pass if state.phase == Phase::Choice => Offer::new("No"),
            Action::Pass if state.phase == Phase::FollowUp => Offer::new("Do no more"),
            Action::Pass => Offer::new("Pass"),
            Action::Accept => Offer::new("Yes"),
            Action::Use { card, member, ability } => {
                let user = if card == BASE_CARD { card_name(card).into() } else { name(leader(seat, card) + member) };
                Offer::new(format!("Use {user}: {}", self.line_of(state, Holder { seat: seat as u8, card }, ability)))
            }
            Action::Choose { figure } => Offer::new(format!("Choose {}", owned(figure))).to(piece_name(figure)),
            Action::Shift { piece, direction } => {
                let moved = state.terrain[usize::from(piece)];
                let (kind, place, way) = (moved.kind.name(), place_text(moved.centre), WAYS[usize::from(direction)]);
                Offer::new(format!("Move the {kind} at {place} {way}, as seen from your base"))
                    .from(format!("terrain {piece}"))
            }
        }
    }

    pub(super) fn line_of(&self, state: &State, holder: Holder, ability: u8) -> String {
        lines_of(self.text(state, holder), holder.card == BASE_CARD).swap_remove(ability.into())
    }

    fn offer_of_move(&self, state: &State, action: Action, players: &[String]) -> Option<Offer> {
        let (witness, name) = (self.witness(state, action)?, |figure: u8| self.figure_name(state, figure));
        let who = and_list(&movers(witness.leader, &witness.to).map(|(figure, _)| name(figure)).collect::<Vec<_>>());
        let place = place_text(movers(witness.leader, &witness.to).next()?.1);
        let purpose = match action {
            Action::Gang { enemy, .. } | Action::Move { aim: Aim::Engage { enemy, .. }, .. } => {
                format!(", at {}", name(enemy))
            }
            Action::Move { aim, .. } => match aim {
                Aim::EngageTwo { enemies } => format!(", at {}", and_list(&enemies.map(name))),
                Aim::Stalk { enemy } | Aim::Skirt { enemy, .. } => format!(", out of the reach of {}", name(enemy)),
                Aim::Base { seat } | Aim::Corner { seat, .. } => {
                    format!(", towards {} base", possessive(&players[usize::from(seat)]))
                }
                Aim::Centre => ", towards the centre".into(),
                Aim::Terrain { piece } => format!(", towards the {}", state.terrain[usize::from(piece)].kind.name()),
                _ => String::new(),
            },
            _ => String::new(),
        };
        Some(Offer::new(format!("Move {who} to {place}{purpose}")).for_bots(who + &purpose))
    }
}
