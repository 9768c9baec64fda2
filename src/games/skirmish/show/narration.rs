//! Events in words, for replays.

use std::cmp::Ordering;

use crate::games::skirmish::cards::{BASE_CARD, INFINITY};
use crate::games::skirmish::geometry::Point;
use crate::games::skirmish::rules::Skirmish;
use crate::games::skirmish::state::{Event, Happening, State, seat_of};
use crate::games::skirmish::text::{lines_of, way_to_win};
use crate::input::names::{counted, possessive};

fn roll_text(roll: i16) -> String {
    if roll == INFINITY { "infinity".into() } else { roll.to_string() }
}

pub(crate) fn place_text(place: Point) -> String {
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
            Happening::Joined { .. } | Happening::Struck { .. } => return None,
            Happening::Fought { figure, .. } | Happening::Fell { figure, .. } => {
                format!("{} is knocked out.", name(figure))
            }
            Happening::Survived { figure } => format!("{} stays on the table.", name(figure)),
            Happening::Resolved { seat, card, ability, .. } => {
                let team = self.team(state, seat.into());
                let line = lines_of(&team.texts[usize::from(card)], card == BASE_CARD).swap_remove(ability.into());
                format!("{} {}: {line}", possessive(player(seat)), team.name_and_slot(card).0)
            }
            Happening::Drew { figure, roll } => format!("{} draws {}.", name(figure), roll_text(roll)),
            Happening::DrawChanged { figure, roll } => {
                format!("{} now has a draw of {}.", name(figure), roll_text(roll))
            }
            Happening::Flipped { is_heads } => format!("The coin shows {}.", if is_heads { "heads" } else { "tails" }),
            Happening::Rolled { result } => format!("The die shows {result}."),
            Happening::Counters { seat, card, total } => {
                format!("{} has {}.", self.team(state, seat.into()).name_and_slot(card).0, counted(total, "counter"))
            }
            Happening::Cleared { terrain } => format!("A piece of terrain is removed: {}.", terrain.name()),
            Happening::Shifted { terrain } => format!("A piece of terrain is moved: {}.", terrain.name()),
            Happening::GaveUp => "The text goes on without end, so the game is cut off.".into(),
            Happening::Eliminated { seat } => format!("{} has no figure left, and is out.", player(seat)),
            Happening::WonByBase { seat, .. } => {
                let team = self.team(state, seat.into());
                format!("{} meets the goal of {}: {}", player(seat), team.base_name, way_to_win(team))
            }
        })
    }
}
