//! The rule that ended a game, with its figures.

use crate::engine::{Outcome, Seat};
use crate::games::skirmish::cards::{BASE_CARD, CARDS};
use crate::games::skirmish::rules::{BASE, Skirmish};
use crate::games::skirmish::state::State;
use crate::games::skirmish::text::{lines_of, way_to_win};
use crate::input::names::{and_list, counted, possessive};

impl Skirmish {
    fn goal_met(&self, state: &State, seat: usize, player: &str) -> String {
        let team = self.team(state, seat);
        let text = &team.texts[CARDS];
        let goal = if text.wins_by_a_script() { lines_of(text, true).join(" ") } else { way_to_win(team) };
        let met = self.progress(state, seat).into_iter().filter(|part| part.have >= part.need);
        let counts: String = met.map(|part| format!(" {}: {} of {}.", part.of, part.have, part.need)).collect();
        format!("{} base, {}, says: “{goal}”{counts}", possessive(player), team.name_and_slot(BASE_CARD).0)
    }

    pub(crate) fn ending_text(&self, state: &State, outcome: Outcome, players: &[String]) -> Option<String> {
        let seats = 0..self.rules.players;
        Some(match outcome.ending() {
            Some(BASE) => {
                let winners = seats.filter(|&seat| outcome.payoff(Seat::new(seat)) > 0);
                winners.map(|seat| self.goal_met(state, seat, &players[seat])).collect::<Vec<_>>().join(" ")
            }
            Some(_) => {
                let out: Vec<_> = seats.filter(|&seat| state.own(seat) == 0).map(|seat| &players[seat]).collect();
                let have = if out.len() == 1 { "has" } else { "have" };
                let rule =
                    if out.len() == players.len() { "The last to go out draw" } else { "The last player in wins" };
                format!("{} {have} no figure left on the table. {rule}.", and_list(&out))
            }
            None if state.turn >= self.rules.max_turns => {
                format!("No one had won after {}, which is the limit.", counted(self.rules.max_turns, "turn"))
            }
            None => "Card text ran into a limit that keeps a game from going on for ever.".into(),
        })
    }
}
