//! Events in words, for replays.

use std::cmp::Ordering;

use crate::games::skirmish::cards::INFINITY;
use crate::games::skirmish::geometry::Point;
use crate::games::skirmish::rules::Skirmish;
use crate::games::skirmish::state::{Event, Happening, State, seat_of};
use crate::input::names::possessive;

fn roll_text(roll: i16) -> String {
    if roll == INFINITY { "infinity".into() } else { roll.to_string() }
}

fn place_text(place: Point) -> String {
    let [x, y] = place.millimetres().map(|length| length.round() as i32);
    format!("({x}, {y})")
}

impl Skirmish {
    pub(crate) fn sentence_for(&self, state: &State, event: Event, players: &[String]) -> Option<String> {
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
}
