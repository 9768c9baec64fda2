//! The question of the moment, and what `controls.js` needs for the free moves.

use serde_json::{Value, json};

use crate::games::bits::Bits;
use crate::games::lab_game::Prompt;
use crate::games::skirmish::cards::{CARDS, Terrain};
use crate::games::skirmish::geometry::{Vector, millimetres};
use crate::games::skirmish::rules::{Mover, Skirmish, View};
use crate::games::skirmish::show::piece_name;
use crate::games::skirmish::state::{Phase, State, leader};

/// The reach is sampled along so many rays, at so many places on each.
const RAYS: usize = 120;
const RINGS: i32 = 24;

impl Skirmish {
    pub(crate) fn prompt_of(&self, view: &View<'_>, _: &[String]) -> Prompt {
        let (state, scene) = (view.state, self.scene(view.state));
        let is_ranged = scene.and_then(|scene| scene.follow_up()).is_some_and(|follow_up| follow_up.range.is_some());
        let prompt = match state.phase {
            Phase::Terrain => Prompt::new("Place your terrain.").because("Click a clear part of the field."),
            Phase::Deploy => Prompt::new("Deploy your figures.").because("Click on your base, or against its edge."),
            Phase::Turn => Prompt::new("Your turn: play one card.").because(
                "Click one of your figures and then a place, or drag it there. To fight, move it to an enemy.",
            ),
            Phase::Fights => Prompt::new("Choose which fight comes first."),
            Phase::FollowUp if is_ranged => Prompt::new("Card text lets you attack from a distance."),
            Phase::FollowUp => Prompt::new("Card text gives you a further move."),
            Phase::Choice => self.prompt_of_text(state).unwrap_or_default(),
        };
        let may_move = |&figure: &u8| scene.is_none_or(|scene| scene.may_move(figure));
        let own = if matches!(state.phase, Phase::Turn | Phase::FollowUp) { state.own(state.active()) } else { 0 };
        let held = own.ones().filter(|figure| !may_move(figure)).map(|figure| {
            (piece_name(figure), format!("Card text keeps {} from moving now.", self.figure_name(state, figure)))
        });
        let unplaced = Terrain::ALL.into_iter().zip(state.unplaced).filter(|(_, count)| *count > 0);
        prompt.refusing(held).with_aids(json!({
            "terrain": unplaced.map(|(kind, count)| json!({ "kind": kind.name(), "count": count })).collect::<Value>(),
            "clearance": millimetres(self.rules.terrain_clearance),
            "reserves": self.reserves(state),
            "movers": own.ones().filter(may_move).map(|figure| self.reach_of(state, figure)).collect::<Value>(),
        }))
    }

    fn prompt_of_text(&self, state: &State) -> Option<Prompt> {
        let task = state.extras.as_ref()?.tasks.first()?;
        let (holder, question) =
            (task.context.holder, if task.effect.is_some() { "Choose." } else { "Use this text?" });
        let name = self.team(state, holder.seat.into()).name_and_slot(holder.card).0;
        Some(Prompt::new(question).because(format!("{name}: {}", self.line_of(state, holder, task.ability))))
    }

    /// The cards with figures off the table, and why they must stay there if they must.
    fn reserves(&self, state: &State) -> Vec<Value> {
        let cards = (0..CARDS as u8).filter(|_| matches!(state.phase, Phase::Deploy | Phase::Turn));
        let reserve = |card: u8| {
            let figures: Vec<u8> = self.arriving(state, leader(state.active(), card)).collect();
            let first = *figures.first()?;
            let bar = self.bar_to_base(state, first).filter(|_| self.anchors_of(state, first).is_empty());
            let bar = bar.map(|fault| self.fault_text(state, fault));
            Some(json!({ "name": self.card(state, first).name, "figures": figures, "bar": bar }))
        };
        cards.filter_map(reserve).collect()
    }

    /// For each ray, clockwise from the x axis, a bit for each ring at which the figure could end a move alone.
    fn reach_of(&self, state: &State, figure: u8) -> Value {
        let (disc, mover) = (state.disc(figure), Mover::new(self, state, figure));
        let ray = |ray: usize| {
            let step = Vector::clockwise(ray, RAYS) * (f64::from(disc.stride()) / f64::from(RINGS));
            let place = |ring: i32| disc.centre + step * (f64::from(ring) + 0.5);
            let open = (0..RINGS).filter(|&ring| self.lone_move(state, &mover, figure, place(ring)).is_some());
            open.fold(0_u32, |bits, ring| bits | 1 << ring)
        };
        let rays: Vec<u32> = (0..RAYS).map(ray).collect();
        json!({ "figure": figure, "stride": millimetres(disc.stride()), "rings": RINGS, "rays": rays })
    }
}
