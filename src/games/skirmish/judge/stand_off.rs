//! What brings planners out of a stand-off.

use crate::games::bits::Bits;
use crate::games::skirmish::geometry::{CARD_LENGTH, Point};
use crate::games::skirmish::rules::Skirmish;
use crate::games::skirmish::state::State;

/// The rounds without a fight that a planner waits: at the start of a game, and from its middle on. Whoever comes first
/// is attacked, so less patience loses games, and more leaves them unfinished.
const PATIENCE: [f32; 2] = [20.0, 3.0];
/// A seat feels behind, and the more so the lower its first estimate, below this.
const BEHIND: f32 = 0.2;
/// After so many more rounds, even one who is ahead seeks a fight, and all make for one meeting place: figures on two
/// sides of a wall look near, but never fight.
const DEADLOCK: f32 = 25.0;
/// A game that may last longer is paced as one of so many turns.
const LONGEST: f32 = 400.0;
/// The place moves on after so many rounds, in case something is in the way.
const ROUNDS_AT_A_PLACE: usize = 8;
/// In half lengths of a card, from the centre.
const PLACES: [[i32; 2]; 5] = [[0, 0], [3, 0], [0, 3], [-3, 0], [0, -3]];
const URGE: f32 = 0.002;

impl Skirmish {
    #[inline]
    pub(super) fn rounds_of_peace(&self, state: &State) -> f32 {
        f32::from(state.turn - state.last_fight) / self.rules.players as f32
    }

    /// The rounds of peace beyond the planners' patience.
    #[inline]
    pub(super) fn overdue(&self, state: &State) -> f32 {
        let elapsed = f32::from(state.turn) / f32::from(self.rules.max_turns).min(LONGEST);
        self.rounds_of_peace(state) - (PATIENCE[0] * (1.0 - 2.0 * elapsed)).max(PATIENCE[1])
    }

    /// What a stand-off costs a seat, given its first estimate. It is for the one who is behind to seek a fight.
    #[inline]
    pub(super) fn unrest(&self, state: &State, seat: usize, estimate: f32) -> f32 {
        let overdue = self.overdue(state);
        if overdue <= 0.0 {
            return 0.0;
        }
        let moves_to = |point: Point| {
            let discs = state.own(seat).ones().map(|figure| state.disc(figure));
            discs.map(|disc| disc.centre.distance(point) / disc.stride() as f32).fold(10.0, f32::min)
        };
        let enemies = (state.on_table & !state.own(seat)).ones();
        let apart = enemies.map(|enemy| moves_to(state.disc(enemy).centre)).fold(10.0, f32::min).max(1.0);
        let [x, y] = PLACES[overdue as usize / ROUNDS_AT_A_PLACE % PLACES.len()].map(|halves| halves * CARD_LENGTH / 2);
        let (behind, deadlock) = ((BEHIND - estimate).clamp(0.0, 1.0), (overdue - DEADLOCK).max(0.0));
        URGE * (behind * overdue * overdue * (1.0 + apart)
            + 4.0 * deadlock * deadlock * (1.0 + moves_to(Point { x, y })))
    }
}
