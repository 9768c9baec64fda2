//! `run`: how does every deck do against every other, and which cards stand out?

mod card_stats;
mod findings;
mod metagame;
mod standings;

use serde::{Deserialize, Serialize};

pub(crate) use self::card_stats::{CardRow, DeadRow, Rates};
pub(crate) use self::findings::Agreement;
pub(crate) use self::standings::{DeckRow, EndingRow, MatchupRow, Overall, SeatRow};
use super::compare::StoredCounts;
use super::gate::checks;
use super::metric::Metric;
pub(crate) use super::precision::Length;
use super::schedule::Schedule;
use super::{Gate, GateRow, Lab, Notebook, Plan, Roster, arm, batch};
use crate::input::Problems;
use crate::sim::{ArmTally, Batch, Detail, Tally};
use crate::stats::{Z95, critical_z};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Settings {
    #[serde(flatten)]
    pub length: Length,
    pub gates: Vec<Gate>,
}

/// Every row names its bot.
#[derive(Debug, Default, Serialize)]
pub(crate) struct Results {
    pub overall: Vec<Overall>,
    pub decks: Vec<DeckRow>,
    pub matchups: Vec<MatchupRow>,
    pub seats: Vec<SeatRow>,
    pub endings: Vec<EndingRow>,
    pub card_stats: Vec<CardRow>,
    pub dead_content: Vec<DeadRow>,
    pub gates: Vec<GateRow>,
    /// What a later `compare` needs, to take this report as its baseline.
    pub counts: Vec<StoredCounts>,
}

/// One bot's games.
#[derive(Clone, Copy)]
struct Played<'a> {
    lab: &'a Lab<'a>,
    schedule: &'a Schedule,
    bot: &'a str,
    /// By matchup.
    tallies: &'a [Tally],
}

impl<'a> Played<'a> {
    fn arm(self, matchup: usize) -> &'a ArmTally {
        &self.tallies[matchup].arms[0]
    }

    fn arms(self) -> impl Fn(usize) -> &'a ArmTally + Copy {
        move |matchup| self.arm(matchup)
    }

    fn labelled(self) -> impl Iterator<Item = (&'a str, &'a ArmTally)> {
        self.schedule.labels().zip(self.tallies.iter().map(|tally| &tally.arms[0]))
    }

    /// What `replay` needs to show one of these games.
    fn flags(self) -> Vec<String> {
        if self.lab.job.bots.len() > 1 { vec!["--bot".into(), self.bot.into()] } else { Vec::new() }
    }
}

/// A run is the first thing that anyone tries, so it should answer in seconds.
fn first_look(lab: &Lab) -> u64 {
    lab.usual_games() / 2
}

pub(super) fn plan(lab: &Lab, settings: &Settings, problems: &mut Problems) -> Plan {
    let schedule = lab.schedule();
    checks(&settings.gates, &Metric::every(lab, &schedule), problems);
    settings.length.plan(first_look(lab), schedule.matchups.len() * lab.job.bots.len())
}

/// By bot and then by matchup.
fn play(lab: &Lab, schedule: &Schedule, length: Length, book: &mut Notebook) -> Result<Vec<Tally>, String> {
    let roster = Roster::new(lab.set);
    let matchups = || schedule.matchups.iter();
    let arms =
        lab.job.bots.iter().flat_map(|bot| matchups().map(|matchup| (matchup, vec![arm(roster.table(matchup), bot)])));
    let mut batches: Vec<Batch> =
        arms.map(|(matchup, arms)| batch(&matchup.label, arms, lab.job.seed, 0..0, Detail::Cards)).collect();
    let mut tallies = vec![Tally::empty(1); batches.len()];
    let score = Metric::of_matchup(schedule, 0);
    // Rounds are sized by Wilson's width, as they were for the checkpoints of format 1.
    let half_width = |tally: &Tally| {
        let mean = score.mean(|_| &tally.arms[0], None)?;
        let wilson = Some(mean.wilson_interval(Z95).half_width()).filter(|width| Some(*width) > length.precision);
        wilson.or(Some(mean.share_interval(Z95).half_width()))
    };
    while !book.interrupted {
        for (batch, tally) in batches.iter_mut().zip(&tallies) {
            batch.games = batch.games.end..length.next(first_look(lab), batch.games.end, half_width(tally));
        }
        if batches.iter().all(|batch| batch.games.is_empty()) {
            book.warnings.extend(length.shortfall(tallies.iter().map(half_width)));
            break;
        }
        book.play_into(&batches, &mut tallies)?;
    }
    Ok(tallies)
}

pub(super) fn answer(lab: &Lab, settings: &Settings, book: &mut Notebook) -> Result<Results, String> {
    let schedule = lab.schedule();
    let tallies = play(lab, &schedule, settings.length, book)?;
    let by_bot = lab.job.bots.iter().zip(tallies.chunks(schedule.matchups.len()));
    let by_bot: Vec<Played> =
        by_bot.map(|(bot, tallies)| Played { lab, schedule: &schedule, bot: &bot.name, tallies }).collect();

    let metrics = Metric::every(lab, &schedule);
    let checks = checks(&settings.gates, &metrics, &mut Problems::default());
    let z = critical_z(by_bot.len() * findings::tests(lab, &schedule));
    let gate_z = critical_z(by_bot.len() * checks.len());
    let (mut results, mut tests) = (Results::default(), Vec::new());
    for &played in &by_bot {
        standings::add(played, &mut results);
        let cards = card_stats::rows(played, z);
        tests.push(findings::run_tests(played, &metrics, &cards, z));
        results.card_stats.extend(cards);
        results.dead_content.extend(card_stats::dead_content(played));
        results
            .gates
            .extend(checks.iter().map(|check| check.judge(check.metric.sure_level(played.arms(), gate_z), played.bot)));
        results.counts.extend(played.labelled().map(|(label, arm)| StoredCounts::new(label, played.bot, arm)));
        book.watch_unfinished(played.labelled(), &played.flags());
    }
    book.findings.extend(findings::merge(&by_bot, &tests));
    book.close_gates(&results.gates);
    Ok(results)
}

/// Each deck's share of the equilibrium metagame, from one tally for each matchup.
pub(super) fn equilibrium_shares(lab: &Lab, schedule: &Schedule, tallies: &[Tally]) -> Option<Vec<f64>> {
    metagame::shares(Played { lab, schedule, bot: "", tallies })
}
