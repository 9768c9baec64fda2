//! `run`: how does every deck do against every other, and which cards stand out?

mod bot_games;
mod card_stats;
mod dead_content;
mod feel_rows;
mod findings;
mod headlines;
mod metagame;
mod pairs;
mod second_opinion;
mod standings;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use self::bot_games::BotGames;
pub use self::card_stats::{CardCount, CardRow, CardVerdict, Rates};
pub(crate) use self::card_stats::{IMPACT_THAT_MATTERS, pooled_impact};
pub use self::dead_content::DeadRow;
pub use self::feel_rows::FeelRow;
pub use self::headlines::Headline;
pub(crate) use self::headlines::NextStep;
pub use self::pairs::PairRow;
pub use self::second_opinion::SecondOpinion;
pub use self::standings::{DeckRow, EndingRow, MatchupRow, Overall, SeatRow};
use self::standings::{add_endings, decks, matchup_row, overall, seat_row};
use super::shared::{
    Effort, Gate, GateRow, JobContext, Lab, Length, Matchup, Metric, Plan, Roster, Schedule, StoredCounts, arm, checks,
};
use crate::input::Problems;
use crate::policy::Bot;
use crate::sim::{Batch, Detail, Tally};
use crate::stats::{Z95, critical_z};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct RunSettings {
    #[serde(flatten)]
    pub length: Length,
    pub gates: Vec<Gate>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub second_opinion: Option<Arc<Bot>>,
    /// A stored job without this called such cards weak.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub tells_seldom_played: bool,
    /// A stored job without this tallied neither the feel nor pairs of cards.
    #[serde(default, skip_serializing_if = "Effort::is_none")]
    pub feel: Effort,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub per_game: bool,
}

/// What [`App::run`](crate::App::run) finds. Every row names its bot.
#[derive(Debug, Default, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/reports.md explains each column")]
pub struct RunResults {
    /// At most ten, the gravest first.
    pub headlines: Vec<Headline>,
    pub overall: Vec<Overall>,
    pub decks: Vec<DeckRow>,
    pub matchups: Vec<MatchupRow>,
    pub seats: Vec<SeatRow>,
    pub endings: Vec<EndingRow>,
    pub card_stats: Vec<CardRow>,
    pub card_pairs: Vec<PairRow>,
    pub feel: Vec<FeelRow>,
    pub dead_content: Vec<DeadRow>,
    pub gates: Vec<GateRow>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub second_opinion: Option<SecondOpinion>,
    /// What a later `compare` needs, to take this report as its baseline.
    pub(crate) counts: Vec<StoredCounts>,
}

/// A run is the first thing that anyone tries, so it should answer in seconds.
fn first_look(lab: &Lab) -> u64 {
    lab.usual_games() / 2
}

pub(super) fn plan(lab: &Lab, settings: &RunSettings, problems: &mut Problems) -> Plan {
    let schedule = lab.schedule();
    checks(&settings.gates, lab, &schedule, problems);
    let plan = settings.length.plan(first_look(lab), schedule.matchups.len() * lab.scope.bots.len());
    let matchups = schedule.matchups.len().max(1) as u64;
    let again = |bot: &Arc<Bot>| second_opinion::games(lab, bot, plan.games / matchups).saturating_mul(matchups);
    Plan { second_opinion: settings.second_opinion.as_ref().map_or(0, again), ..plan }
}

/// By bot and then by matchup, with the games that each was to have. A shard plays only some of those.
fn play(
    lab: &Lab,
    schedule: &Schedule,
    &RunSettings { length, feel, per_game: lists_games, .. }: &RunSettings,
    context: &mut JobContext,
) -> Result<(Vec<Tally>, Vec<u64>), String> {
    let roster = Roster::new(lab.set);
    let matchups = || schedule.matchups.iter();
    let arms = lab
        .scope
        .bots
        .iter()
        .flat_map(|bot| matchups().map(|matchup| (matchup, vec![arm(roster.setup(matchup), bot)])));
    let sample = feel.sample(schedule.matchups.len());
    let batches = arms.map(|(matchup, arms)| Batch::new(&matchup.label, arms, lab.scope.seed, 0..0, Detail::Cards));
    let mut batches: Vec<Batch> = batches.map(|batch| Batch { sample, lists_games, ..batch }).collect();
    let mut tallies = vec![Tally::empty(1); batches.len()];
    let score = Metric::of_matchup(schedule, 0);
    // Rounds are sized by Wilson's width, as they were for the checkpoints of format 1.
    let half_width = |tally: &Tally| {
        let mean = score.mean(|_| &tally.arms[0], None)?;
        let wilson = Some(mean.wilson_interval(Z95).half_width()).filter(|width| Some(*width) > length.precision);
        wilson.or(Some(mean.share_interval(Z95).half_width()))
    };
    while !context.interrupted {
        for (batch, tally) in batches.iter_mut().zip(&tallies) {
            batch.games = batch.games.end..length.next(first_look(lab), batch.games.end, half_width(tally));
        }
        if batches.iter().all(|batch| batch.games.is_empty()) {
            context.warnings.extend(length.shortfall(tallies.iter().map(half_width)));
            break;
        }
        context.play_into(&batches, &mut tallies)?;
    }
    Ok((tallies, batches.iter().map(|batch| batch.games.end).collect()))
}

pub(super) fn answer(lab: &Lab, settings: &RunSettings, context: &mut JobContext) -> Result<RunResults, String> {
    let schedule = lab.schedule();
    let (tallies, lengths) = play(lab, &schedule, settings, context)?;
    let by_bot = lab.scope.bots.iter().zip(tallies.chunks(schedule.matchups.len()));
    let by_bot: Vec<BotGames> =
        by_bot.map(|(bot, tallies)| BotGames { lab, schedule: &schedule, bot: &bot.name, tallies }).collect();

    let metrics = Metric::every(lab, &schedule);
    let checks = checks(&settings.gates, lab, &schedule, &mut Problems::default());
    let z = critical_z(by_bot.len() * findings::tests(lab, &schedule));
    let gate_z = critical_z(by_bot.len() * checks.len());
    let (mut results, mut tests) = (RunResults::default(), Vec::new());
    for &played in &by_bot {
        add_standings(played, &mut results);
        let cards = card_stats::rows(played, z, settings.tells_seldom_played);
        tests.push(findings::run_tests(played, &metrics, &cards, z));
        results.card_stats.extend(cards);
        if !settings.feel.is_none() {
            results.card_pairs.extend(pairs::rows(played));
            results.feel.extend(feel_rows::rows(played, settings.feel.sample(schedule.matchups.len())));
        }
        results.dead_content.extend(dead_content::dead_content(played));
        results
            .gates
            .extend(checks.iter().map(|check| check.judge(check.metric.sure_level(played.arms(), gate_z), played.bot)));
        context.watch_unfinished(played.labelled(), played.version());
    }
    let mut found = findings::merge(&by_bot, &tests);
    if let Some(second) = settings.second_opinion.as_ref().filter(|_| !context.interrupted) {
        let (opinion, reviewed) = second_opinion::ask(by_bot[0], second, &lengths, &tests[0], context)?;
        (results.second_opinion, found) = (Some(opinion), reviewed);
    }
    context.findings.extend(found);
    let (cards, pairs, dead) = (&results.card_stats, &results.card_pairs, &results.dead_content);
    results.headlines =
        headlines::headlines(&by_bot, headlines::Tables { findings: &context.findings, cards, pairs, dead });
    context.close_gates(&results.gates);
    // Each tally goes as its counts are made, so that a large run never holds both.
    let names = lab.scope.bots.iter().flat_map(|bot| schedule.matchups.iter().map(move |matchup| (matchup, bot)));
    let counts = |((matchup, bot), tally): ((&Matchup, &Arc<Bot>), Tally)| {
        StoredCounts::new(&matchup.label, &bot.name, &tally.arms[0])
    };
    results.counts = names.zip(tallies).map(counts).collect();
    Ok(results)
}

/// Each deck's share of the equilibrium metagame, from one tally for each matchup.
pub(super) fn equilibrium_shares(lab: &Lab, schedule: &Schedule, tallies: &[Tally]) -> Option<Vec<f64>> {
    metagame::shares(BotGames { lab, schedule, bot: "", tallies })
}

fn add_standings(played: BotGames, results: &mut RunResults) {
    results.overall.push(overall(played));
    results.decks.extend(decks(played));
    for matchup in 0..played.schedule.matchups.len() {
        if played.schedule.is_pooled {
            results.seats.extend((0..played.lab.seats()).map(|seat| seat_row(played, matchup, seat)));
        } else {
            results.matchups.push(matchup_row(played, matchup));
        }
        add_endings(played, matchup, &mut results.endings);
    }
}
