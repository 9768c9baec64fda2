//! The gains of all the actions of a decision, with the quiet moves of each card taken together.

use super::action_gains::{LastFight, final_worth};
use super::quiet_moves::{Hotspots, Model, Places};
use super::weights::Weights;
use crate::engine::with_best_instructions;
use crate::games::bits::{Bits, bit};
use crate::games::skirmish::geometry::{LANES, Point};
use crate::games::skirmish::rules::{Skirmish, movers};
use crate::games::skirmish::state::{Action, Figures, Phase, SQUAD, State, leader, squad_of};

/// The most moves that share a model: one for each bit of a mask.
const RUN: usize = u64::BITS as usize;
/// Fewer quiet moves than this are not worth a model.
const FEWEST: u32 = 3;

fn move_alike(a: &Action, b: &Action) -> bool {
    match (*a, *b) {
        (Action::Move { figure: a, .. }, Action::Move { figure: b, .. }) => a == b,
        (Action::March { card: a, .. }, Action::March { card: b, .. }) => a == b,
        (Action::Redeploy { card: a, .. }, Action::Redeploy { card: b, .. }) => a == b,
        _ => false,
    }
}

impl Skirmish {
    pub(super) fn appraise_all(&self, state: &State, actions: &[Action], weights: &Weights, gains: &mut [Option<f32>]) {
        let (seat, mut last) = (state.active(), LastFight::default());
        let before = self.prospect(state, seat, weights);
        if state.extras.is_some() || state.phase == Phase::Terrain {
            let gain = |action: &Action| Some(self.prospect_after(state, *action, seat, weights) - before);
            return gains.iter_mut().zip(actions).for_each(|(found, action)| *found = gain(action));
        }
        let mut scratch = state.clone();
        gains.fill(None);
        if self.has_quiet_moves(state) {
            with_best_instructions(
                #[inline(always)]
                || self.appraise_quiet_moves(&mut scratch, actions, weights, before, gains),
            );
        }
        for (gain, &action) in gains.iter_mut().zip(actions).filter(|(gain, _)| gain.is_none()) {
            *gain = Some(self.prospect_after_in(&mut scratch, action, seat, weights, &mut last) - before);
        }
    }

    /// It leaves the state as it was, and the gains of other actions alone.
    #[inline(always)]
    fn appraise_quiet_moves(
        &self,
        state: &mut State,
        actions: &[Action],
        weights: &Weights,
        before: f32,
        mut gains: &mut [Option<f32>],
    ) {
        let (seat, mut places) = (state.active(), [Places::default(); RUN / LANES]);
        let mut model = Model::new(self, weights, seat);
        for run in actions.chunk_by(move_alike).flat_map(|run| run.chunks(RUN)) {
            let Some(gains) = gains.split_off_mut(..run.len()).filter(|_| run.len() >= FEWEST as usize) else {
                continue;
            };
            let (movers, places) = (self.lay_out(state, run, &mut places), &places[..run.len().div_ceil(LANES)]);
            let (hotspots, mut quiet) = (Hotspots::new(self, state, state.disc(movers.lowest()).radius), 0);
            for (group, places) in places.iter().enumerate() {
                let mut clear = u8::MAX;
                for figure in movers.ones() {
                    clear &= hotspots.clear(&places[usize::from(figure) % SQUAD]);
                }
                quiet |= u64::from(clear) << (group * LANES);
            }
            quiet &= u64::MAX >> (RUN - run.len());
            if quiet.count_ones() < FEWEST {
                continue;
            }
            let first = run[usize::from(quiet.lowest())];
            let destinations = self.destinations(state, first);
            let bookmark = state.bookmark(destinations.0);
            self.begin(state, first, &destinations);
            let ended = final_worth(state, seat);
            if ended.is_none() {
                model.take(state, movers);
            }
            for ((places, gains), quiet) in places.iter().zip(gains.chunks_mut(LANES)).zip(quiet.to_le_bytes()) {
                let outlooks = if let Some(worth) = ended { [worth; LANES] } else { model.outlooks(state, places) };
                for (lane, (gain, outlook)) in gains.iter_mut().zip(outlooks).enumerate() {
                    *gain = (quiet >> lane & 1 == 1).then_some(outlook - before);
                }
            }
            state.rewind(&bookmark);
        }
    }

    /// Notes where each action of a run leaves the figures that any of them may move, and returns those.
    #[inline(always)]
    fn lay_out(&self, state: &State, run: &[Action], places: &mut [Places; RUN / LANES]) -> Figures {
        if let Action::Move { figure, .. } = run[0] {
            for (index, &action) in (0..RUN).zip(run) {
                if let Action::Move { aim, .. } = action
                    && let Some(place) = self.destination_inline(state, figure, aim)
                {
                    places[index / LANES][usize::from(figure) % SQUAD].set(index, place);
                }
            }
            return bit(figure);
        }
        let mut moved = 0;
        for (index, &action) in (0..RUN).zip(run) {
            let mut put = |figure: u8, place: Point| {
                places[index / LANES][usize::from(figure) % SQUAD].set(index, place);
                moved |= bit::<u64>(figure);
            };
            if let Action::March { card, .. } = action {
                let squad = state.on_table & squad_of(leader(state.active(), card));
                squad.ones().for_each(|figure| put(figure, state.disc(figure).centre));
            }
            let (leader, to) = self.destinations(state, action);
            movers(leader, &to).for_each(|(figure, place)| put(figure, place));
        }
        moved
    }
}
