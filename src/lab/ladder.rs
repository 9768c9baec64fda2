//! `ladder`: which bot is stronger? Each deal is played twice, with the bots changing places.

use serde::{Deserialize, Serialize};

use super::metric::either_way;
use super::schedule::{Schedule, game_id};
use super::words::{percent_range, points_range};
use super::{Bounds, Finding, Lab, Notebook, Plan, Roster, batch};
use crate::sim::{Arm, Class, Detail, Tally};
use crate::stats::{Estimate, Mean, Pairing, Z95, critical_z, ratings};

/// A smaller lead over even is no reason to prefer a bot.
const LEAD_THAT_MATTERS: f64 = 0.01;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Settings {
    /// For each two bots in each matchup.
    pub games: Option<u64>,
}

#[derive(Debug, Serialize)]
pub(crate) struct LadderRow {
    pub bot_a: String,
    pub bot_b: String,
    pub games: u64,
    pub score_a: Option<f64>,
    #[serde(flatten)]
    pub bounds: Bounds,
    pub unfinished: u64,
}

#[derive(Debug, Serialize)]
pub(crate) struct BotRow {
    pub bot: String,
    pub rating: Option<f64>,
    /// For one seat in one game. It differs from run to run, so the summary leaves it out.
    #[serde(skip)]
    pub milliseconds: Option<f64>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Results {
    pub ladder: Vec<LadderRow>,
    pub ratings: Vec<BotRow>,
}

fn pairs(lab: &Lab) -> Vec<[usize; 2]> {
    let bots = lab.job.bots.len();
    (0..bots).flat_map(|a| (a + 1..bots).map(move |b| [a, b])).collect()
}

fn deals(lab: &Lab, settings: &Settings) -> u64 {
    settings.games.unwrap_or((lab.usual_games() / 10).max(40)).div_ceil(2)
}

pub(super) fn plan(lab: &Lab, settings: &Settings) -> Plan {
    Plan::exactly(deals(lab, settings).saturating_mul((2 * pairs(lab).len() * lab.schedule().matchups.len()) as u64))
}

/// Who plays the first deck and who the rest, in each arm. Partners are measured in pairs of their own kind.
fn seatings(lab: &Lab, [a, b]: [usize; 2]) -> [[usize; 2]; 2] {
    if lab.is_cooperative() { [[a, a], [b, b]] } else { [[a, b], [b, a]] }
}

/// Even, plus half of what the first deck scores with `a` beyond what it scores with `b`. Between two players that
/// is `a`'s mean score in the two games.
fn score(tallies: &[Tally], unfinished: Option<f64>, z: f64) -> Option<Estimate> {
    let of_deal = |(with_a, with_b): (Class, Class)| {
        Some(0.5 + (with_a.score().or(unfinished)? - with_b.score().or(unfinished.map(|score| 1.0 - score))?) / 2.0)
    };
    let of_matchup = |tally: &Tally| {
        Mean::of(tally.pairs[0].classes.iter().filter_map(|(classes, deals)| Some((of_deal(classes)?, deals))))
    };
    Some(Mean::average(tallies.iter().filter_map(of_matchup))?.share_interval(z))
}

fn finding(lab: &Lab, schedule: &Schedule, tallies: &[Tally], [a, b]: [&str; 2], z: f64) -> Option<Finding> {
    let sure = either_way(score(tallies, None, z)?, |unfinished| score(tallies, Some(unfinished), z))?;
    let is_ahead = sure.departs_from(0.5, LEAD_THAT_MATTERS).then_some(sure.value > 0.5)?;
    let reversed = Estimate { value: 1.0 - sure.value, low: 1.0 - sure.high, high: 1.0 - sure.low };
    let (winner, loser, lead) = if is_ahead { (a, b, sure) } else { (b, a, reversed) };
    let (arm, score, bots) = match lab.is_cooperative() {
        true => (usize::from(!is_ahead), 1.0, winner.into()),
        false => (0, f64::from(is_ahead), format!("{a},{b}")),
    };
    let is_won = |class: Class| class.score() == Some(score);
    let example = schedule
        .labels()
        .zip(tallies)
        .find_map(|(label, tally)| game_id(label, tally.arms[arm].classes.seen(is_won).example));
    let text = if lab.is_cooperative() || lab.seats() > 2 {
        let gap = points_range(lead.map(|score| 2.0 * score - 1.0));
        format!("{winner} is stronger than {loser}: with the bots exchanged, its score is ahead by {gap}.")
    } else {
        format!("{winner} is stronger than {loser}: it scores {}.", percent_range(lead))
    };
    let finding = Finding::new("stronger_bot", winner, text, lead.value).sized(Some(lead)).seen_in(example);
    Some(finding.with_flags(&["--bots".into(), bots]))
}

pub(super) fn answer(lab: &Lab, settings: &Settings, book: &mut Notebook) -> Result<Results, String> {
    let (schedule, roster, pairs, bots) = (lab.schedule(), Roster::new(lab.set), pairs(lab), &lab.job.bots);
    let mut batches = Vec::new();
    for (&pair, matchup) in pairs.iter().flat_map(|pair| schedule.matchups.iter().map(move |matchup| (pair, matchup))) {
        let arms = seatings(lab, pair)
            .map(|seating| Arm { table: roster.table(matchup), bots: seating.map(|bot| bots[bot].clone()) });
        batches.push(batch(&matchup.label, arms.into(), lab.job.seed, 0..deals(lab, settings), Detail::Thinking));
    }
    let tallies = book.play(&batches)?;

    let (mut ladder, mut pairings, mut thinking) = (Vec::new(), Vec::new(), vec![(0, 0); bots.len()]);
    for (&[a, b], tallies) in pairs.iter().zip(tallies.chunks(schedule.matchups.len())) {
        for (arm, seating) in tallies.iter().flat_map(|tally| tally.arms.iter().zip(seatings(lab, [a, b]))) {
            for ((bot, nanoseconds), seats) in seating.into_iter().zip(&arm.thinking).zip([1, lab.seats() as u64 - 1]) {
                thinking[bot] = (thinking[bot].0 + nanoseconds, thinking[bot].1 + seats * arm.games());
            }
        }
        let arms = || tallies.iter().flat_map(|tally| &tally.arms);
        let (games, unfinished) = (
            arms().map(|arm| arm.games()).sum(),
            arms().map(|arm| arm.classes.count(|class| class.ending.is_none())).sum(),
        );
        let (score_a, bounds) = Bounds::split(score(tallies, None, Z95));
        let (bot_a, bot_b) = (bots[a].name.clone(), bots[b].name.clone());
        pairings.extend(score_a.map(|score| Pairing { a, b, score, games: games as f64 }));
        book.findings.extend(finding(lab, &schedule, tallies, [&bot_a, &bot_b], critical_z(pairs.len())));
        let cut_off = |arm: &usize| {
            tallies.iter().map(|tally| tally.arms[*arm].classes.count(|class| class.ending.is_none())).sum::<u64>()
        };
        let arm = [1, 0].into_iter().max_by_key(cut_off).unwrap_or(0);
        let names = seatings(lab, [a, b])[arm].map(|bot| bots[bot].name.as_str()).join(",");
        book.watch_unfinished(
            schedule.labels().zip(tallies.iter().map(|tally| &tally.arms[arm])),
            &["--bots".into(), names],
        );
        ladder.push(LadderRow { bot_a, bot_b, games, score_a, bounds, unfinished });
    }
    let ratings = ratings(bots.len(), &pairings);
    let row = |(index, (nanoseconds, games)): (usize, (u64, u64))| BotRow {
        bot: bots[index].name.clone(),
        rating: ratings.as_ref().map(|ratings| ratings[index]),
        milliseconds: (games > 0).then(|| nanoseconds as f64 / 1e6 / games as f64),
    };
    Ok(Results { ladder, ratings: thinking.into_iter().enumerate().map(row).collect() })
}
