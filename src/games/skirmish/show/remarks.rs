//! Why each event came about, and which pieces it concerns.

use crate::games::bits::Bits;
use crate::games::lab_game::{Moment, Remark};
use crate::games::skirmish::cards::{BASE_CARD, Terrain};
use crate::games::skirmish::geometry::{TOUCH, millimetres};
use crate::games::skirmish::rules::Skirmish;
use crate::games::skirmish::state::{Happening, Holder, NO_FIGURE, State, seat_of};
use crate::input::names::{and_list, possessive};

/// As `paint.js` knows it.
pub(crate) fn piece_name(figure: u8) -> String {
    format!("figure {figure}")
}

fn effect_of(terrain: Terrain) -> &'static str {
    match terrain {
        Terrain::Wall => "It blocks cards and figures.",
        Terrain::Cover => "A figure that touches it has +1 combat.",
        Terrain::Hazard => "A figure that touches it has −1 combat.",
        Terrain::Flag => "It matters only to a base that wins by it.",
    }
}

impl Skirmish {
    pub(crate) fn remark_on(&self, now: &Moment<Self>, past: &[Moment<Self>], players: &[String]) -> Option<Remark> {
        let remark = Remark::default();
        if let Happening::First { .. } = now.event.0 {
            let is_by_text = past.is_empty();
            return Some(remark.because(if is_by_text {
                "Its base says so."
            } else {
                "The highest roll drawn starts."
            }));
        }
        let state: &State = now.detail()?;
        let task = state.extras.as_ref().and_then(|extras| extras.tasks.first());
        let by_text = task.map(|task| format!("By the text of {}.", self.holder_name(state, task.context.holder)));
        Some(match now.event.0 {
            Happening::Placed { terrain, .. } => {
                remark.by(format!("terrain {}", state.terrain.len() - 1)).because(effect_of(terrain))
            }
            Happening::Deployed { figure, again } => remark
                .by(piece_name(figure))
                .on(piece_name(figure), if again { "back" } else { "" })
                .because(by_text.unwrap_or_default()),
            Happening::Moved { figure } => {
                let words = self.move_text(state, figure, past, players);
                match by_text {
                    Some(by_text) => remark.on(piece_name(figure), "moved").because(format!("{by_text} {words}")),
                    None => remark.by(piece_name(figure)).because(words),
                }
            }
            Happening::Fight { figures, combat, draws } => remark
                .by(piece_name(figures[0]))
                .on(piece_name(figures[1]), "")
                .because(self.fight_sums(state, figures, combat, draws)),
            Happening::Fought { figure, .. } => remark.on(piece_name(figure), "knocked out"),
            Happening::Fell { figure, .. } => remark
                .on(piece_name(figure), "knocked out")
                .because(self.felled_by_text(figure, past).unwrap_or_default()),
            Happening::Survived { figure } => {
                remark.on(piece_name(figure), "saved").because(by_text.unwrap_or_default())
            }
            Happening::Resolved { seat, card: BASE_CARD, .. } => remark.by(format!("base {seat}")),
            Happening::Resolved { seat, card, .. } => {
                let context = task.map(|task| task.context).filter(|context| context.holder == Holder { seat, card });
                remark.by(piece_name(context.map(|context| context.this).filter(|&this| this != NO_FIGURE)?))
            }
            Happening::WonByBase { seat, .. } => remark.by(format!("base {seat}")),
            _ => remark,
        })
    }

    fn holder_name(&self, state: &State, holder: Holder) -> &str {
        self.team(state, holder.seat.into()).name_and_slot(holder.card).0
    }

    /// `None` if it lost the last fight, whose sums say why.
    fn felled_by_text(&self, figure: u8, past: &[Moment<Self>]) -> Option<String> {
        let mut this_turn = past.iter().rev().take_while(|moment| !matches!(moment.event.0, Happening::Turn { .. }));
        let cause = this_turn.find_map(|moment| {
            let state: &State = moment.detail()?;
            let extras = state.extras.as_ref()?;
            let is_doomed = extras.dooms.iter().any(|doom| doom.figure == figure);
            match moment.event.0 {
                Happening::Fight { .. } => Some(None),
                Happening::Resolved { seat, card, .. } if !is_doomed => Some(Some((state, Holder { seat, card }))),
                _ => None,
            }
        });
        cause.flatten().map(|(state, holder)| format!("By the text of {}.", self.holder_name(state, holder)))
    }

    /// How far it went, and what it now touches.
    fn move_text(&self, state: &State, figure: u8, past: &[Moment<Self>], players: &[String]) -> String {
        let disc = state.disc(figure);
        let from = past.iter().rev().find_map(Moment::detail).unwrap_or(state).disc(figure).centre;
        let enemies = state.those(state.enemies(seat_of(figure)), |enemy| enemy.touches(disc));
        let mut touched: Vec<String> = enemies.ones().map(|enemy| self.figure_name(state, enemy)).collect();
        let terrain = state.terrain.iter().filter(|piece| piece.disc().touches(disc));
        touched.extend(terrain.map(|piece| match piece.kind {
            Terrain::Cover => "cover".into(),
            kind => format!("a {}", kind.name()),
        }));
        let bases = (0..self.rules.players).filter(|&seat| self.rules.homes[seat].base.is_within(TOUCH, disc));
        touched.extend(bases.map(|seat| format!("{} base", possessive(&players[seat]))));
        let length = millimetres(from.distance(disc.centre) as i32).round();
        if touched.is_empty() {
            format!("{length} mm.")
        } else {
            format!("{length} mm, to touch {}.", and_list(&touched))
        }
    }
}
