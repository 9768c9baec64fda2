//! Who leads, for a replay. It is judged alike whichever bots play.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::make_policy::read_weights;
use super::networks::read_network;
use crate::engine::{Seat, Status, WIN};
use crate::games::LabGame;
use crate::policy::{NetworkSource, Onlooker};

/// The built-in planner's weights are the greedy bot's, with its own over them.
const BOT_FILES: [&str; 2] = [include_str!("../../bots/greedy.toml"), include_str!("../../bots/planner.toml")];
/// Log-odds beyond this are all a sure thing.
const SURE: f32 = 1_000.0;

fn planner_weights<G: LabGame>() -> BTreeMap<String, f64> {
    let in_file = |file: &str| -> Option<BTreeMap<String, f64>> {
        file.parse::<toml::Table>().ok()?.get("weights")?.get(G::SCHEMA.game)?.clone().try_into().ok()
    };
    let declared = G::WEIGHTS.iter().map(|&(name, weight)| (name.to_owned(), weight));
    declared.chain(BOT_FILES.into_iter().filter_map(in_file).flatten()).collect()
}

pub(super) struct Lead<G: LabGame> {
    onlooker: Onlooker<G>,
    is_cooperative: bool,
    /// The turn and the seat that is deciding in it, with everyone's log-odds as that seat began.
    outset: Option<((u32, Seat), Vec<f32>)>,
}

impl<G: LabGame> Lead<G> {
    /// `None` for a game that the planner cannot judge.
    pub fn new(game: &G, is_cooperative: bool) -> Option<Self> {
        let network = read_network(&NetworkSource::Shipped(G::NETWORKS.len()), G::NETWORKS, G::INPUTS).ok()?;
        let weights = read_weights(&planner_weights::<G>()).ok()?;
        Some(Self { onlooker: Onlooker::new(game, weights, Arc::new(network)), is_cooperative, outset: None })
    }

    /// By seat, in percent. `None` in the middle of an action, and once the game is cut off.
    pub fn chances(&mut self, game: &G, state: &G::State) -> Option<Vec<u8>> {
        let shares: Vec<f32> = match game.status(state) {
            Status::Over(outcome) => {
                outcome.ending()?;
                (0..game.seats()).map(|seat| outcome.payoff(Seat::new(seat)) as f32 / WIN as f32).collect()
            }
            Status::Decide(_) if game.is_follow_up(state) => return None,
            Status::Decide(seat) => {
                let shares = shares_of(&self.log_odds(game, state, seat), self.is_cooperative);
                // Nothing is sure before the end.
                shares.into_iter().map(|share| share.min(0.99)).collect()
            }
        };
        Some(shares.into_iter().map(|share| (100.0 * share).round() as u8).collect())
    }

    /// The same for a state that does not follow the last one.
    pub fn chances_afresh(&mut self, game: &G, state: &G::State) -> Option<Vec<u8>> {
        self.outset = None;
        self.chances(game, state)
    }

    /// A seat that waits takes the other's whole turn to be still to come. So within a turn only the mover is asked.
    fn log_odds(&mut self, game: &G, state: &G::State, mover: Seat) -> Vec<f32> {
        let mut judged = |seat: Seat| self.onlooker.log_odds(game, state, seat).clamp(-SURE, SURE);
        let now = (game.turns(state), mover);
        let Some((_, outset)) = self.outset.as_ref().filter(|(then, _)| *then == now) else {
            let all = (0..game.seats()).map(Seat::new).map(judged).collect();
            return self.outset.insert((now, all)).1.clone();
        };
        let gain = judged(mover) - outset[mover.index()];
        let shift = |seat: usize| if seat == mover.index() || self.is_cooperative { gain } else { -gain };
        outset.iter().enumerate().map(|(seat, odds)| odds + shift(seat)).collect()
    }
}

/// Rivals' shares add up to 1, though each judges by what only it can see.
fn shares_of(log_odds: &[f32], is_cooperative: bool) -> Vec<f32> {
    if is_cooperative {
        let mean = log_odds.iter().sum::<f32>() / log_odds.len() as f32;
        return vec![1.0 / (1.0 + libm::expf(-mean)); log_odds.len()];
    }
    let best = log_odds.iter().copied().fold(f32::MIN, f32::max);
    // A lead counts once for the leader and once against the others, so it is halved.
    let strengths: Vec<f32> = log_odds.iter().map(|odds| libm::expf((odds - best) / 2.0)).collect();
    let total: f32 = strengths.iter().sum();
    strengths.into_iter().map(|strength| strength / total).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rivals_share_one_win_and_partners_have_it_together() {
        let percent = |log_odds: &[f32], is_cooperative| -> Vec<f32> {
            shares_of(log_odds, is_cooperative).iter().map(|share| (100.0 * share).round()).collect()
        };
        let three_to_one = libm::logf(3.0);
        assert_eq!(percent(&[three_to_one, -three_to_one], false), [75.0, 25.0]);
        assert_eq!(percent(&[-40.0, -40.0, -SURE], false), [50.0, 50.0, 0.0]);
        assert_eq!(percent(&[three_to_one; 2], true), [75.0; 2]);
    }
}
