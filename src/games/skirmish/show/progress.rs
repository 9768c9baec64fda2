//! How near a base is to its win.

use serde::Serialize;
use serde_json::{Value, json};

use crate::games::bits::Bits;
use crate::games::skirmish::cards::{Amount, BASE_CARD, CARDS, Condition, Goal, Tracker};
use crate::games::skirmish::geometry::millimetres;
use crate::games::skirmish::rules::{Scene, Skirmish, gap_of};
use crate::games::skirmish::state::{Context, Holder, NO_FIGURE, State};
use crate::games::skirmish::text::condition_text;
use crate::language::Relation;

/// One thing that a way to win counts.
#[derive(Debug, Default, Serialize)]
pub(crate) struct Progress {
    pub of: String,
    pub have: i32,
    pub need: i32,
    /// Whether it begins another way to win, and is not one more part of the last.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_alternative: bool,
    /// How far the ground that counts reaches, in millimetres.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from_centre: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from_enemy_base: Option<f64>,
}

impl Progress {
    fn new(of: impl Into<String>, have: impl Into<i64>, need: impl Into<i64>) -> Self {
        Self { of: of.into(), have: have.into() as i32, need: need.into() as i32, ..Self::default() }
    }
}

/// Adds a count for each part of a condition, or 1 of 1 for a part that simply holds.
fn add_parts(scene: &Scene, context: &Context, condition: &Condition, parts: &mut Vec<Progress>) {
    let text = scene.game.text(scene.state, context.holder);
    let words = || condition_text(text, condition);
    match condition {
        Condition::At(_) | Condition::YourTurn => {}
        Condition::All(all) => all.iter().for_each(|part| add_parts(scene, context, part, parts)),
        Condition::Any(any) => add_ways(scene, context, any.iter(), parts),
        Condition::Compare(amount, Relation::AtLeast, Amount::Fixed(need @ 1..)) => {
            parts.push(Progress::new(words(), scene.amount(amount, context).max(0), *need));
        }
        Condition::EveryPiece(ground, halves) => {
            let (own, pieces) = (scene.state.own(context.seat()), || scene.pieces(*ground, *context));
            let reached = pieces().filter(|&piece| scene.is_reached(piece, own, *halves)).count();
            parts.push(Progress::new(words(), reached as u8, pieces().count().max(1) as u8));
        }
        Condition::EveryVisited(index) if let Tracker::Visits(ground) = text.trackers[usize::from(*index)] => {
            let all = scene.pieces(ground, *context).count().max(1);
            parts.push(Progress::new(words(), scene.amount(&Amount::Tally(*index), context), all as u8));
        }
        _ => parts.push(Progress::new(words(), scene.holds(condition, context), 1)),
    }
}

fn add_ways<'a>(
    scene: &Scene,
    context: &Context,
    ways: impl Iterator<Item = &'a Condition>,
    parts: &mut Vec<Progress>,
) {
    for (index, way) in ways.enumerate() {
        let first = parts.len();
        add_parts(scene, context, way, parts);
        parts.get_mut(first).into_iter().for_each(|part| part.is_alternative |= index > 0);
    }
}

impl Skirmish {
    /// What a bot is sent, with each base's progress and each card's counters.
    pub(crate) fn picture_json(&self, state: &State) -> Value {
        let mut picture = self.table_json(state);
        for seat in 0..self.rules.players {
            let player = &mut picture["players"][seat];
            player["progress"] = json!(self.progress(state, seat));
            let Some(extras) = &state.extras else { continue };
            for holder in (0..=BASE_CARD).map(|card| Holder { seat: seat as u8, card }) {
                let tallies = self.text(state, holder).trackers.iter().zip(extras.tallies[holder.index()]);
                let counters = tallies.filter_map(|(tracker, count)| match tracker {
                    Tracker::Counters(name) => Some((name.clone(), count)),
                    _ => None,
                });
                player["cards"][usize::from(holder.card)]["counters"] = counters.collect();
            }
        }
        picture
    }

    pub(crate) fn progress(&self, state: &State, seat: usize) -> Vec<Progress> {
        let (record, own) = (&state.records[seat], state.own(seat));
        vec![match self.team(state, seat).goal {
            Goal::Nothing => return Vec::new(),
            Goal::Text => return self.progress_by_text(state, seat),
            Goal::KnockOut(count) => Progress::new("Knock-outs", record.knock_outs, count),
            Goal::WinWithEach => Progress::new("Cards that have won", record.winners.count_ones(), CARDS as u8),
            Goal::Redeploy(count) => Progress::new("Redeployments", record.redeployments, count),
            Goal::Survive(turns) => Progress::new("Turns survived", record.turns.saturating_sub(1), turns),
            Goal::Hold { turns, cards } => Progress {
                from_centre: Some(millimetres(gap_of(cards))),
                ..Progress::new("Turns in a row", record.streak, turns)
            },
            Goal::Flags => {
                let touched =
                    state.flags(seat).filter(|&flag| own.ones().any(|figure| state.disc(figure).touches(flag)));
                Progress::new("Flags touched", touched.count() as u8, state.flags(seat).count().max(1) as u8)
            }
            Goal::Reach { figures, cards } => {
                let near =
                    |rival: usize| state.those(own, |disc| self.rules.homes[rival].base.is_within(gap_of(cards), disc));
                let most = state.rivals(seat).map(|rival| near(rival).count_ones()).max().unwrap_or(0);
                Progress {
                    from_enemy_base: Some(millimetres(gap_of(cards))),
                    ..Progress::new("Figures there", most, figures)
                }
            }
        }]
    }

    fn progress_by_text(&self, state: &State, seat: usize) -> Vec<Progress> {
        let (context, mut parts) = (Context::of(Holder { seat: seat as u8, card: BASE_CARD }, NO_FIGURE), Vec::new());
        if let Some(scene) = self.scene(state) {
            add_ways(&scene, &context, self.text(state, context.holder).wins(), &mut parts);
        }
        parts
    }
}
