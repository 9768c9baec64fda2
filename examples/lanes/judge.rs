//! How the bots judge a position.

use serde::Deserialize;
use tiltlab::{Description, Evaluate, Seat};

use crate::rules::{Action, LANES, Lanes, Player, State, Unit, cards};

#[derive(Clone, Deserialize)]
pub struct Weights {
    /// A lane that is far ahead.
    lane: f32,
    /// The greater this is, the more slowly a lead approaches that.
    margin: f32,
    /// A point of energy, while there is a turn left to spend it in.
    energy: f32,
}

impl Evaluate for Lanes {
    type Weights = Weights;

    const INPUTS: usize = 4 * LANES + 7;

    fn evaluate(&self, state: &State, seat: Seat, weights: &Weights) -> f32 {
        let worth = |lead: i32| weights.lane * lead as f32 / (1.0 + weights.margin + lead.abs() as f32);
        let lanes: f32 = state.leads().map(worth).iter().sum();
        let has_time = state.turn + 2 <= 2 * self.options.rounds;
        let saved = if has_time { weights.energy * state.players[seat.index()].energy as f32 } else { 0.0 };
        saved + if seat.index() == 0 { lanes } else { -lanes }
    }

    fn can_wait(&self, action: Action) -> bool {
        action == Action::EndTurn
    }

    fn end_of_turn(&self) -> Option<Action> {
        Some(Action::EndTurn)
    }

    /// Only the last turn ends the game.
    fn nearness_to_win(&self, state: &State, seat: Seat, weights: &Weights) -> Option<f32> {
        (state.turn == 2 * self.options.rounds).then(|| self.evaluate(state, seat, weights))
    }

    /// With this, `train` can learn what `evaluate` overlooks. Each input is scaled to vary by about 16.
    fn describe(&self, state: &State, seat: Seat, weights: &Weights, out: &mut Description) -> f32 {
        let (me, enemy) = (&state.players[seat.index()], &state.players[1 - seat.index()]);
        let mut lanes: [[i32; 4]; LANES] = std::array::from_fn(|lane| {
            let lead = me.power[lane] - enemy.power[lane];
            let room = |player: &Player| self.options.lane_size - player.units[lane];
            [4 * lead.clamp(-12, 12), 12 * lead.signum(), 12 * room(me), 12 * room(enemy)]
        });
        // The lanes are alike, so one order of them is enough to learn.
        lanes.sort_unstable();
        let held = |size: fn(&Unit) -> i32| -> i32 {
            cards(me.hand).map(|card| size(&self.decks[me.list].cards[usize::from(card)])).sum()
        };
        let is_acting = state.active() == seat && !out.is_at_rest();
        let rest = [
            6 * (2 * self.options.rounds - state.turn) as i32,
            6 * me.energy as i32,
            6 * me.energy as i32 * i32::from(is_acting),
            6 * enemy.energy as i32,
            3 * held(|unit| unit.power),
            3 * held(|unit| unit.cost as i32),
            10 * enemy.hand.count_ones() as i32,
        ];
        for (input, number) in out.inputs().iter_mut().zip(lanes.as_flattened().iter().chain(&rest)) {
            *input = (*number).clamp(-255, 255) as i16;
        }
        self.evaluate(state, seat, weights)
    }
}
