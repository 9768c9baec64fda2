//! Judges positions by a network, working only on the inputs that differ from the last position's.

use std::sync::Arc;

use wide::bytemuck::cast;
use wide::{f32x8, i16x16, i32x8};

use super::network::{BLOCK, HIDDEN, Network, SUM_UNIT};
use crate::engine::{Description, Evaluate, Game, Outcome, Seat, ZONES, with_best_instructions};
use crate::policy::greedy::share;

/// A game that is cut off is no loss, but a bot should rather play one out.
const UNFINISHED: f64 = -0.6;

/// What [`Stance::Wary`] adds to the trust. Scores are the same from 3 to 100.
const WARINESS: f32 = 4.0;

/// From -1 for a sure loss to 1 for a sure win. It is like the logistic curve near the middle, but slower to flatten, so
/// that a lost position still has better and worse.
#[inline]
pub(super) fn worth_of_odds(log_odds: f32) -> f64 {
    let log_odds = f64::from(log_odds);
    log_odds / (log_odds * log_odds + 4.0).sqrt()
}

#[inline]
pub(super) fn worth_of_outcome<G: Game>(game: &G, outcome: Outcome, seat: Seat) -> f64 {
    outcome.ending().map_or(UNFINISHED, |_| 2.0 * f64::from(share(game, outcome.payoff(seat))) - 1.0)
}

/// How a position is taken.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stance {
    Acting,
    /// The seat does no more in its turn.
    AtRest,
    /// At rest, and with more trust in the game's own estimate than the network has.
    Wary,
}

pub(super) struct Judge<G: Evaluate> {
    pub weights: G::Weights,
    network: Arc<Network>,
    description: Description,
    /// Of the last position: its inputs, the hidden units' sums for them, and the game's own estimate.
    pub inputs: Vec<i16>,
    sums: [i32x8; HIDDEN / 8],
    pub estimate: f32,
    /// What the network added to that, and how far the game asked to go by the estimate alone.
    learned: f32,
    settled: f32,
}

impl<G: Evaluate> Judge<G> {
    /// The network has the game's number of inputs.
    pub fn new(game: &G, weights: G::Weights, network: Arc<Network>) -> Self {
        let first_input = |name: &str| {
            let place = network.names.iter().position(|known| known == name)?;
            u16::try_from(G::INPUTS + ZONES * place).ok()
        };
        let names = if network.names.is_empty() { Vec::new() } else { game.card_names() };
        let (inputs, by_card) = (vec![0; network.width()], names.into_iter().map(first_input).collect());
        let description = Description { numbers: inputs.clone(), by_card, is_at_rest: false, settled: 0.0 };
        Self {
            weights,
            description,
            inputs,
            sums: cast(network.biases),
            estimate: 0.0,
            learned: 0.0,
            settled: 0.0,
            network,
        }
    }

    /// Of an unfinished position.
    #[inline(never)]
    pub fn worth(&mut self, game: &G, state: &G::State, seat: Seat, stance: Stance) -> f64 {
        with_best_instructions(
            #[inline(always)]
            || self.worth_here(game, state, seat, stance),
        )
    }

    #[inline(always)]
    fn worth_here(&mut self, game: &G, state: &G::State, seat: Seat, stance: Stance) -> f64 {
        self.description.is_at_rest = stance != Stance::Acting;
        self.estimate = game.describe(state, seat, &self.weights, &mut self.description);
        self.take_in();
        let mut total = f32x8::ZERO;
        for (sums, outputs) in self.sums.into_iter().zip(self.network.outputs.as_chunks::<8>().0) {
            total += sums.round_float().fast_max(f32x8::ZERO) * f32x8::from(*outputs);
        }
        // In this order on every processor, which a library's sum of lanes does not promise.
        let [a, b, c, d, e, f, g, h] = total.to_array();
        let total = ((a + e) + (c + g)) + ((b + f) + (d + h));
        (self.learned, self.settled) =
            (total / SUM_UNIT + self.network.output_bias, std::mem::take(&mut self.description.settled));
        self.worth_of_last(stance == Stance::Wary)
    }

    /// Of the last position again, with the usual trust in the game's own estimate or with more.
    #[inline(always)]
    pub fn worth_of_last(&self, is_wary: bool) -> f64 {
        worth_of_odds(self.log_odds_of_last(is_wary))
    }

    #[inline(always)]
    pub fn log_odds_of_last(&self, is_wary: bool) -> f32 {
        let learned = self.learned + (self.network.trust + if is_wary { WARINESS } else { 0.0 }) * self.estimate;
        learned + self.settled * (self.estimate - learned)
    }

    /// Brings the sums up to date with the description, and wipes that for the next.
    #[inline(always)]
    fn take_in(&mut self) {
        let (mut sums, limit) = (self.sums, i16x16::splat(Description::LIMIT));
        let blocks = self.description.numbers.as_chunks_mut::<BLOCK>().0.iter_mut();
        let blocks = blocks.zip(self.inputs.as_chunks_mut::<BLOCK>().0);
        for ((new, old), weights) in blocks.zip(self.network.pairs.as_chunks::<{ BLOCK / 2 }>().0) {
            let new = i16x16::from(std::mem::take(new)).min(limit).max(-limit);
            let changes: i32x8 = cast(new - i16x16::from(std::mem::replace(old, new.to_array())));
            let mut changed = !changes.simd_eq(i32x8::ZERO).to_bitmask() as u8;
            while changed != 0 {
                let pair = changed.trailing_zeros() as usize % (BLOCK / 2);
                let change: i16x16 = cast(i32x8::splat(changes.as_array()[pair]));
                for (sum, weights) in sums.iter_mut().zip(weights[pair]) {
                    *sum += change.dot(cast(weights));
                }
                changed &= changed - 1;
            }
        }
        self.sums = sums;
    }
}
