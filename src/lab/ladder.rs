//! `ladder`: which bot is stronger? Each deal is played twice, with the bots changing places.

use serde::{Deserialize, Serialize};

use super::shared::{Bounds, Finding, JobContext, Lab, Meeting, Plan, Version, percent_range, points_range};
use crate::sim::Detail;
use crate::stats::{Estimate, Pairing, Z95, critical_z, ratings};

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

fn finding(meeting: &Meeting, z: f64) -> Option<Finding> {
    let (lab, [a, b], sure) = (meeting.lab, meeting.bots.each_ref().map(|bot| &bot.name), meeting.sure_score(z)?);
    let is_ahead = sure.departs_from(0.5, LEAD_THAT_MATTERS).then_some(sure.value > 0.5)?;
    let reversed = Estimate { value: 1.0 - sure.value, low: 1.0 - sure.high, high: 1.0 - sure.low };
    let (winner, loser, lead) = if is_ahead { (a, b, sure) } else { (b, a, reversed) };
    let text = if lab.is_cooperative() || lab.seats() > 2 {
        let gap = points_range(lead.map(|score| 2.0 * score - 1.0));
        format!("{winner} is stronger than {loser}: with the bots exchanged, its score is ahead by {gap}.")
    } else {
        format!("{winner} is stronger than {loser}: it scores {}.", percent_range(lead))
    };
    let (example, bots) = meeting.example(is_ahead);
    let finding = Finding::new("stronger_bot", winner, text, lead.value).sized(Some(lead)).seen_in(example);
    Some(finding.in_version(Version::Bots(bots)))
}

/// One bot's time, and the seats that it has played in all its games.
#[derive(Clone, Copy, Default)]
struct Thinking {
    nanoseconds: u64,
    seats: u64,
}

fn row(meeting: &Meeting) -> LadderRow {
    let [bot_a, bot_b] = meeting.bots.each_ref().map(|bot| bot.name.clone());
    let (score_a, bounds) = Bounds::split(meeting.score(Z95));
    LadderRow { bot_a, bot_b, games: meeting.games(), score_a, bounds, unfinished: meeting.unfinished() }
}

/// `pair` has the places of the meeting's bots among all.
fn add_thinking(meeting: &Meeting, pair: [usize; 2], by_bot: &mut [Thinking]) {
    let seats_of_each = [1, meeting.lab.seats() as u64 - 1];
    for tally in meeting.tallies {
        for (arm, seating) in tally.arms.iter().zip(Meeting::seatings(meeting.lab)) {
            for (place, nanoseconds) in arm.thinking.iter().enumerate() {
                by_bot[pair[seating[place]]].nanoseconds += nanoseconds;
                by_bot[pair[seating[place]]].seats += seats_of_each[place] * arm.games();
            }
        }
    }
}

pub(super) fn answer(lab: &Lab, settings: &LadderSettings, context: &mut JobContext) -> Result<LadderResults, String> {
    let (schedule, pairs, bots) = (lab.schedule(), pairs(lab), &lab.scope.bots);
    let of_pair = |pair: [usize; 2]| pair.map(|bot| bots[bot].clone());
    let batches = |&pair| Meeting::batches(lab, &schedule, &of_pair(pair), deals(lab, settings), Detail::Thinking);
    let tallies = context.play(&pairs.iter().flat_map(batches).collect::<Vec<_>>())?;

    let (mut ladder, mut pairings, mut thinking) = (Vec::new(), Vec::new(), vec![Thinking::default(); bots.len()]);
    for (&[a, b], tallies) in pairs.iter().zip(tallies.chunks(schedule.matchups.len())) {
        let meeting = Meeting { lab, schedule: &schedule, bots: &of_pair([a, b]), tallies };
        let row = row(&meeting);
        add_thinking(&meeting, [a, b], &mut thinking);
        pairings.extend(row.score_a.map(|score| Pairing { a, b, score, games: row.games as f64 }));
        context.findings.extend(finding(&meeting, critical_z(pairs.len())));
        meeting.watch_unfinished(context);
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
