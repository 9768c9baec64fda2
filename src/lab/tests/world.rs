//! Made-up games whose results follow simple laws, so that millions cost nothing.

use crate::engine::{BotRng, Deal, Seat, WIN};
use crate::games::{CheckedDeck, MatchSetup};
use crate::sim::{Arm, Batch, Class, Played, Record, Runner, Seen, Tally};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// Even chances, and lengths that are all as likely.
    Flat,
    /// One side nearly always wins, and lengths have a long tail.
    Lopsided,
    /// Matchups lean far to either side, many games are drawn, and a few take twenty times as long as the rest.
    TwoHumped,
}

/// All the luck of one game, each part from 0 to 1.
type Luck = [f64; 3];

pub struct World {
    pub shape: Shape,
    rng: BotRng,
}

/// Attack counts for more in a deck with much health, so a card's value differs from deck to deck.
fn strength(deck: &CheckedDeck) -> f64 {
    let total = |column: &str| deck.slots.iter().filter_map(|card| card.number::<f64>(column)).sum::<f64>();
    total("attack") * total("health") / 6_000.0
}

impl World {
    pub fn new(shape: Shape, seed: u64) -> Self {
        Self { shape, rng: Deal::new(seed, 0).bot_rng(Seat::new(0)) }
    }

    fn draws(&self) -> f64 {
        if self.shape == Shape::TwoHumped { 0.3 } else { 0.0 }
    }

    /// The first deck's chance in a game that is not drawn. More `start_energy` helps it.
    fn chance(&self, setup: &MatchSetup, skill: f64) -> f64 {
        let lean = match self.shape {
            Shape::Flat => 0.0,
            Shape::Lopsided => 4.5,
            Shape::TwoHumped if setup.decks[1].name.ends_with(['e', '0', '2', '4', '6', '8']) => 2.5,
            Shape::TwoHumped => -2.5,
        };
        let energy = (setup.options.values.limit_if_any("start_energy").unwrap_or(50.0) - 50.0) / 20.0;
        1.0 / (1.0 + libm::exp(strength(&setup.decks[1]) - strength(&setup.decks[0]) - lean - energy - skill))
    }

    pub fn score(&self, setup: &MatchSetup) -> f64 {
        self.draws() / 2.0 + (1.0 - self.draws()) * self.chance(setup, 0.0)
    }

    fn luck(&mut self) -> Luck {
        [0; 3].map(|_| (self.rng.pick(1 << 20) as f64 + 0.5) / f64::from(1 << 20))
    }

    fn game(&self, [result, length, ending]: Luck, chance: f64, stretch: f64, seat: u8) -> Record {
        let won = (result - self.draws()) / (1.0 - self.draws()) < chance;
        let payoff = if result < self.draws() { WIN as u8 / 2 } else { WIN as u8 * u8::from(won) };
        let (turns, rare_ending) = match self.shape {
            Shape::Flat => (10.0 + 20.0 * length, 0.5),
            Shape::Lopsided => (8.0 / length.powf(0.4).max(0.02), 0.005),
            Shape::TwoHumped => (if length < 0.015 * (1.0 + stretch) { 300.0 } else { 12.0 + 6.0 * length }, 0.05),
        };
        let (rival, went_first) = (WIN as u8 - payoff, seat == 0);
        let first_player_payoff = if went_first { payoff } else { rival };
        let class = Class {
            ending: Some(u8::from(ending < rare_ending)),
            payoff,
            rival,
            seat,
            went_first,
            first_player_payoff,
        };
        Record { class, turns: (turns * stretch) as u32, decisions: 1 }
    }

    /// The arms share their luck in nine games of ten.
    fn play_batch(&mut self, batch: &Batch) -> Tally {
        let law = |arm: &Arm| {
            let skill = f64::from(arm.bots[0].name == "greedy") - f64::from(arm.bots[1].name == "greedy");
            (
                self.chance(&arm.setup, skill),
                arm.setup.options.values.limit_if_any("start_energy").unwrap_or(50.0) / 50.0,
            )
        };
        let laws: Vec<(f64, f64)> = batch.arms.iter().map(law).collect();
        let seats = batch.arms[0].setup.options.values.limit_if_any("players").unwrap_or(2);
        let mut tally = Tally::empty(laws.len());
        for index in batch.games.clone() {
            let (shared, seat) = (self.luck(), (index % seats) as u8);
            let first = self.game(shared, laws[0].0, laws[0].1, seat);
            tally.arms[0].record(index, first);
            if first.class.payoff != first.class.rival && first.class.ending == Some(1) {
                tally.arms[0].comebacks.merge(Seen::once(index));
            }
            for (arm, &(chance, stretch)) in laws.iter().enumerate().skip(1) {
                let luck = if self.rng.pick(10) == 0 { self.luck() } else { shared };
                let record = self.game(luck, chance, stretch, seat);
                tally.arms[arm].record(index, record);
                tally.pairs[arm - 1].record(index, first, record);
            }
        }
        tally
    }
}

impl Runner for World {
    fn play(&mut self, batches: &[Batch]) -> Result<Played, String> {
        Ok(Played { tallies: batches.iter().map(|batch| self.play_batch(batch)).collect(), interrupted: false })
    }
}
