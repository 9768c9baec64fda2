//! `ladder`: which bot is stronger? Each deal is played twice, with the bots changing places.

use serde::{Deserialize, Serialize};

use super::shared::{
    Bounds, Finding, JobContext, Lab, Plan, Roster, Schedule, Version, batch, either_way, game_id, percent_range,
    points_range,
};
use crate::sim::{Arm, Batch, Class, Detail, Tally};
use crate::stats::{Estimate, Mean, Pairing, Z95, critical_z, ratings};

/// A smaller lead over even is no reason to prefer a bot.
const LEAD_THAT_MATTERS: f64 = 0.01;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct LadderSettings {
    /// For each two bots in each matchup.
    pub games: Option<u64>,
}

/// One bot against another.
#[derive(Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/reports.md explains each column")]
pub struct LadderRow {
    pub bot_a: String,
    pub bot_b: String,
    pub games: u64,
    pub score_a: Option<f64>,
    #[serde(flatten)]
    pub bounds: Bounds,
    pub unfinished: u64,
}

/// A bot's rating.
#[derive(Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/reports.md explains each column")]
pub struct BotRow {
    pub bot: String,
    pub rating: Option<f64>,
    /// For one seat in one game. It differs from run to run, so the summary leaves it out.
    #[serde(skip)]
    pub milliseconds: Option<f64>,
}

/// What [`App::ladder`](crate::App::ladder) finds.
#[derive(Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/reports.md explains each column")]
pub struct LadderResults {
    pub ladder: Vec<LadderRow>,
    pub ratings: Vec<BotRow>,
}

fn pairs(lab: &Lab) -> Vec<[usize; 2]> {
    let bots = lab.scope.bots.len();
    (0..bots).flat_map(|a| (a + 1..bots).map(move |b| [a, b])).collect()
}

fn deals(lab: &Lab, settings: &LadderSettings) -> u64 {
    settings.games.unwrap_or((lab.usual_games() / 10).max(40)).div_ceil(2)
}

pub(super) fn plan(lab: &Lab, settings: &LadderSettings) -> Plan {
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
        true => (usize::from(!is_ahead), 1.0, vec![winner.into()]),
        false => (0, f64::from(is_ahead), vec![a.into(), b.into()]),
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
    Some(finding.in_version(Version::Bots(bots)))
}

/// The games between two bots.
struct Meeting<'a> {
    lab: &'a Lab<'a>,
    bots: [usize; 2],
    /// By matchup, each with an arm for each of [`seatings`].
    tallies: &'a [Tally],
}

/// One bot's time, and the seats that it has played in all its games.
#[derive(Clone, Copy, Default)]
struct Thinking {
    nanoseconds: u64,
    seats: u64,
}

impl Meeting<'_> {
    fn names(&self, bots: [usize; 2]) -> [String; 2] {
        bots.map(|bot| self.lab.scope.bots[bot].name.clone())
    }

    fn unfinished_in(&self, arm: usize) -> u64 {
        self.tallies.iter().map(|tally| tally.arms[arm].unfinished()).sum()
    }

    fn row(&self) -> LadderRow {
        let ([bot_a, bot_b], (score_a, bounds)) =
            (self.names(self.bots), Bounds::split(score(self.tallies, None, Z95)));
        let games = 2 * self.tallies.iter().map(Tally::games).sum::<u64>();
        LadderRow { bot_a, bot_b, games, score_a, bounds, unfinished: self.unfinished_in(0) + self.unfinished_in(1) }
    }

    fn add_thinking(&self, by_bot: &mut [Thinking]) {
        let seats_of_each = [1, self.lab.seats() as u64 - 1];
        for tally in self.tallies {
            for (arm, seating) in tally.arms.iter().zip(seatings(self.lab, self.bots)) {
                for (place, nanoseconds) in arm.thinking.iter().enumerate() {
                    by_bot[seating[place]].nanoseconds += nanoseconds;
                    by_bot[seating[place]].seats += seats_of_each[place] * arm.games();
                }
            }
        }
    }

    /// Warns of the seating that left more games unfinished.
    fn watch_unfinished(&self, schedule: &Schedule, context: &mut JobContext) {
        let arm = usize::from(self.unfinished_in(1) > self.unfinished_in(0));
        let version = Version::Bots(self.names(seatings(self.lab, self.bots)[arm]).into());
        context
            .watch_unfinished(schedule.labels().zip(self.tallies.iter().map(|tally| &tally.arms[arm])), Some(version));
    }
}

/// By pair of bots and then by matchup.
fn batches(lab: &Lab, schedule: &Schedule, deals: u64) -> Vec<Batch> {
    let (roster, mut batches) = (Roster::new(lab.set), Vec::new());
    for pair in pairs(lab) {
        for matchup in &schedule.matchups {
            let arm = |seating: [usize; 2]| Arm {
                setup: roster.setup(matchup),
                bots: seating.map(|bot| lab.scope.bots[bot].clone()),
            };
            let arms = seatings(lab, pair).map(arm).into();
            batches.push(batch(&matchup.label, arms, lab.scope.seed, 0..deals, Detail::Thinking));
        }
    }
    batches
}

pub(super) fn answer(lab: &Lab, settings: &LadderSettings, context: &mut JobContext) -> Result<LadderResults, String> {
    let (schedule, pairs, bots) = (lab.schedule(), pairs(lab), &lab.scope.bots);
    let tallies = context.play(&batches(lab, &schedule, deals(lab, settings)))?;

    let (mut ladder, mut pairings, mut thinking) = (Vec::new(), Vec::new(), vec![Thinking::default(); bots.len()]);
    for (&[a, b], tallies) in pairs.iter().zip(tallies.chunks(schedule.matchups.len())) {
        let meeting = Meeting { lab, bots: [a, b], tallies };
        let row = meeting.row();
        meeting.add_thinking(&mut thinking);
        pairings.extend(row.score_a.map(|score| Pairing { a, b, score, games: row.games as f64 }));
        context.findings.extend(finding(lab, &schedule, tallies, [&row.bot_a, &row.bot_b], critical_z(pairs.len())));
        meeting.watch_unfinished(&schedule, context);
        ladder.push(row);
    }

    let ratings = ratings(bots.len(), &pairings);
    let row = |(index, Thinking { nanoseconds, seats }): (usize, Thinking)| BotRow {
        bot: bots[index].name.clone(),
        rating: ratings.as_ref().map(|ratings| ratings[index]),
        milliseconds: (seats > 0).then(|| nanoseconds as f64 / 1e6 / seats as f64),
    };
    Ok(LadderResults { ladder, ratings: thinking.into_iter().enumerate().map(row).collect() })
}
