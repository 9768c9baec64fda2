//! `compare` where the truth is known exactly: its games are tosses of a coin.

use super::fixtures::{bot, set};
use crate::engine::{BotRng, Deal, ENGINE, Seat, WIN};
use crate::lab::compare::CompareSettings;
use crate::lab::job::Question;
use crate::lab::shared::{Baseline, ChangeVerdict, Lab, MetricKind, Scope, StoredCounts};
use crate::lab::summary::Answer;
use crate::sim::{Batch, Class, Played, Record, Runner, Tally};

const RUNS: u64 = 200;
const ENERGY: &str = "start_energy";
const OLD_CHANCE: usize = 500;

/// The first deck wins with a chance in a thousand that the set's `start_energy` states.
struct Coins {
    rng: BotRng,
    /// In how many games of a hundred the arms share their luck.
    shared: usize,
}

impl Coins {
    fn toss(&mut self, chances: &[usize], games: std::ops::Range<u64>) -> Tally {
        let mut tally = Tally::empty(chances.len());
        for index in games {
            let (luck, mut first) = (self.rng.pick(1000), None);
            for (arm, &chance) in chances.iter().enumerate() {
                let luck = if arm == 0 || self.rng.pick(100) < self.shared { luck } else { self.rng.pick(1000) };
                let (payoff, seat) = (WIN as u8 * u8::from(luck < chance), (index % 2) as u8);
                let (rival, went_first) = (WIN as u8 - payoff, seat == 0);
                let first_player_payoff = if went_first { payoff } else { rival };
                let class = Class { ending: Some(0), payoff, rival, seat, went_first, first_player_payoff };
                let record = Record { class, turns: 20, decisions: 1 };
                tally.arms[arm].record(index, record);
                if let Some(first) = first {
                    tally.pairs[arm - 1].record(index, first, record);
                }
                first.get_or_insert(record);
            }
        }
        tally
    }
}

impl Runner for Coins {
    fn play(&mut self, batches: &[Batch]) -> Result<Played, String> {
        let toss = |batch: &Batch| {
            let chances: Vec<usize> = batch.arms.iter().map(|arm| arm.setup.options.values.number(ENERGY)).collect();
            self.toss(&chances, batch.games.clone())
        };
        Ok(Played { tallies: batches.iter().map(toss).collect(), interrupted: false })
    }
}

/// Of [`RUNS`] comparisons, how many call anything changed, and how many of them the matchup.
fn alarms(shift_in_thousandths: usize, shared: usize, baseline_games: Option<u64>) -> [u64; 2] {
    // An idle change, so that both sides are played even when nothing real differs.
    let new_set = set("biomes", &[&format!("{ENERGY}={}", OLD_CHANCE + shift_in_thousandths), "max_turns=499"]);
    let set = set("biomes", &[&format!("{ENERGY}={OLD_CHANCE}")]);
    let bot = bot("greedy", &set);
    let question =
        Question::Compare(CompareSettings { feel: false, games: Some(100_000), tolerance: 0.01, gates: Vec::new() });
    let decks = vec!["blitz".into(), "tide".into()];
    let scope = Scope { seed: 1, bots: vec![bot.clone()], decks, against: None };
    let mut found = [0; 2];
    for run in 0..RUNS {
        let mut coins = Coins { rng: Deal::new(run, 0).bot_rng(Seat::new(0)), shared };
        let baseline = baseline_games.map(|games| {
            let counts = StoredCounts::new("blitz:tide", "greedy", &coins.toss(&[OLD_CHANCE], 0..games).arms[0]);
            Baseline { engine: ENGINE, bot: (*bot).clone(), counts: vec![counts] }
        });
        let lab = Lab { scope: &scope, set: &set, new_set: Some(&new_set), baseline: baseline.as_ref() };
        let Answer::Compare(results) = lab.answer(&question, &mut coins).unwrap().answer else { unreachable!() };
        let changed = || results.compare.iter().filter(|row| row.verdict == ChangeVerdict::Changed);
        found[0] += u64::from(changed().count() > 0);
        found[1] += u64::from(changed().any(|row| row.metric == MetricKind::MatchupScore));
    }
    found
}

#[test]
fn no_change_or_half_the_tolerance_is_called_changed_in_at_most_one_run_in_twenty() {
    for (shift, shared, baseline) in
        [(0, 0, None), (5, 0, None), (5, 90, None), (0, 0, Some(10_000)), (5, 0, Some(10_000))]
    {
        assert!(alarms(shift, shared, baseline)[0] <= RUNS / 20, "{shift}, {shared}, {baseline:?}");
    }
}

#[test]
fn even_a_change_of_the_whole_tolerance_is_rarely_called_changed() {
    assert!(alarms(10, 50, None)[0] <= RUNS / 20);
}

#[test]
fn three_points_are_caught_in_nineteen_runs_of_twenty() {
    for (shared, baseline) in [(0, None), (90, None), (0, Some(50_000))] {
        assert!(alarms(30, shared, baseline)[1] >= RUNS - RUNS / 20, "{shared}, {baseline:?}");
    }
}
