//! `train`: fits the planner to a set by self-play, and measures what that gained on fresh games.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::shared::{Bounds, Finding, JobContext, Lab, Meeting, Plan, Roster, Version, percent_range};
use crate::games::CheckedSet;
use crate::input::names::counted;
use crate::input::{Origin, Problems};
use crate::policy::{Algorithm, Bot, Lessons, Network, NetworkSource, PlannerSettings};
use crate::sim::{Batch, Course, Detail, read_network};
use crate::stats::Z95;

/// The name of the bot, and the stem of its file.
pub(crate) const TRAINED: &str = "trained";
/// With these, a set of any size has weights of under 200 kB, and plays nearly as fast.
const MOST_NAMES: usize = 192;
const SNAPSHOTS: u64 = 8;
/// Of the rate of learning from nothing, since it starts from weights that know much.
const RATE: f32 = 0.6;
/// Of the budget, one part in this many goes to each of the final figures, and as many to the whole curve.
const TESTING_PARTS: u64 = 32;
/// In the games that the greedy bot plays in a second.
const USUAL_BUDGET: u64 = 50;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct TrainSettings {
    pub budget: Option<u64>,
}

/// How the bot scores against the one that it started from, after some of its training.
#[derive(Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/reports.md explains each column")]
pub struct CurveRow {
    pub games_trained: u64,
    pub games: u64,
    pub score: Option<f64>,
    #[serde(flatten)]
    pub bounds: Bounds,
}

/// The trained bot against another.
#[derive(Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/reports.md explains each column")]
pub struct TrialRow {
    pub against: String,
    pub games: u64,
    pub score: Option<f64>,
    #[serde(flatten)]
    pub bounds: Bounds,
    pub unfinished: u64,
}

/// What [`App::train`](crate::App::train) finds. The bot is the report's file `trained.toml`.
#[derive(Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/reports.md explains each column")]
pub struct TrainResults {
    pub games_trained: u64,
    /// Whether the interval of its score against the bot that it started from is above even.
    pub is_better: bool,
    pub trials: Vec<TrialRow>,
    pub curve: Vec<CurveRow>,
    #[serde(skip)]
    pub(crate) bot: Arc<Bot>,
}

struct Shares {
    training: u64,
    /// For each matchup: of a final figure, and of a point of the curve.
    deals: [u64; 2],
    in_all: u64,
}

fn shares(lab: &Lab, settings: &TrainSettings) -> Shares {
    let budget = settings.budget.unwrap_or(USUAL_BUDGET * lab.set.facts().usual_games);
    let (games_in_a_deal, rivals) = (2 * lab.schedule().matchups.len() as u64, lab.scope.bots.len() as u64);
    let deals = [1, SNAPSHOTS - 1].map(|points| (budget / TESTING_PARTS / points / games_in_a_deal).max(1));
    let testing = games_in_a_deal * (rivals * deals[0] + (SNAPSHOTS - 1) * deals[1]);
    let training = budget.saturating_sub(testing);
    Shares { training, deals, in_all: training + testing }
}

pub(super) fn plan(lab: &Lab, settings: &TrainSettings, problems: &mut Problems) -> Plan {
    let Shares { training, in_all, .. } = shares(lab, settings);
    if !matches!(lab.scope.bots[0].algorithm, Algorithm::Planner(_)) {
        let message = format!("training starts from a planner, and `{}` is not one", lab.scope.bots[0].name);
        problems.error(&Origin::file("--bot"), message).advise("leave --bot out, or name an earlier trained.toml");
    }
    if lab.set.facts().inputs == 0 {
        let message = format!("{} does not describe its positions, so there is nothing to learn from", lab.set.game());
        problems.error(&Origin::default(), message).advise("implement `Evaluate::describe` for it");
    }
    if training < 128 * SNAPSHOTS.max(in_all / 256) {
        let least = 2 * (in_all - training).max(64 * SNAPSHOTS + 64).max(600);
        problems
            .error(&Origin::file("--budget"), "that is too few games to train on these decks and test the result")
            .advise(&format!("give it {least} or more, or name fewer decks"));
    }
    Plan::up_to(in_all)
}

/// The cards with the most copies in the decks that play.
fn names(lab: &Lab) -> Vec<String> {
    let decks: BTreeSet<&String> = lab.scope.decks.iter().chain(lab.scope.against.iter().flatten()).collect();
    let mut copies: Vec<&str> = decks
        .into_iter()
        .filter_map(|deck| lab.set.deck(deck))
        .flat_map(|deck| &deck.slots)
        .map(|card| &*card.name)
        .collect();
    copies.sort_unstable();
    let mut cards: Vec<&[&str]> = copies.chunk_by(|a, b| a == b).collect();
    cards.sort_by_key(|copies| std::cmp::Reverse(copies.len()));
    cards.into_iter().take(MOST_NAMES).map(|copies| copies[0].into()).collect()
}

fn description(set: &CheckedSet, decks: &[String], games: u64) -> String {
    let named = if decks.len() <= 8 { format!("the decks {}", decks.join(", ")) } else { counted(decks.len(), "deck") };
    format!("{games} games of {} with {named}", set.game())
}

fn with_network(lab: &Lab, settings: &PlannerSettings, network: &Network, games: u64) -> Arc<Bot> {
    let algorithm = Algorithm::Planner(PlannerSettings {
        reach: settings.reach,
        trained_on: Some(description(lab.set, &lab.scope.decks, games)),
        trained_on_sha256: Some(super::shared::set_digest(lab.set)),
        network: NetworkSource::Trained(network.to_text()),
    });
    Arc::new(Bot { name: TRAINED.into(), algorithm, weights: lab.scope.bots[0].weights.clone() })
}

fn verdict(lab: &Lab, meeting: &Meeting) -> (bool, Option<Finding>) {
    let (start, Some(score)) = (&lab.scope.bots[0].name, meeting.sure_score(Z95)) else { return (false, None) };
    let (is_better, range) = (score.low > 0.5, percent_range(score));
    let (kind, text) = if is_better {
        ("trained_bot", format!("The trained bot is stronger than {start}: it scores {range} on fresh games."))
    } else {
        let advice = format!("Keep to {start}, or train with a larger --budget.");
        ("no_gain", format!("The trained bot is no better than {start} in these games: it scores {range}. {advice}"))
    };
    let (example, bots) = meeting.example(is_better);
    (
        is_better,
        Some(
            Finding::new(kind, TRAINED, text, 1.0).sized(Some(score)).seen_in(example).in_version(Version::Bots(bots)),
        ),
    )
}

pub(super) fn answer(lab: &Lab, settings: &TrainSettings, context: &mut JobContext) -> Result<TrainResults, String> {
    let (schedule, roster, facts, start) = (lab.schedule(), Roster::new(lab.set), lab.set.facts(), &lab.scope.bots[0]);
    let (planner, shares) = (start.planner().ok_or("only a planner can be trained")?, shares(lab, settings));
    let table = |matchup: &super::shared::Matchup| {
        Batch::new(&matchup.label, vec![lab.arm(roster.setup(matchup))], lab.search_seed(), 0..0, Detail::Outcomes)
    };
    let mut lessons = Lessons::for_a_game(facts.usual_games);
    lessons.rate *= RATE;
    let course = Course {
        tables: schedule.matchups.iter().map(table).collect(),
        start: read_network(&planner.network, facts.networks, facts.inputs)?,
        names: names(lab),
        games: shares.training,
        seed: lab.search_seed(),
        lessons,
        snapshots: SNAPSHOTS,
    };
    let trained = context.train(&course)?;
    let bot = with_network(lab, planner, &trained.network(), trained.games);

    let earlier = trained.snapshots.iter().filter(|(games, _)| *games < trained.games);
    let on_the_way =
        earlier.map(|(games, network)| (*games, [with_network(lab, planner, network, *games), start.clone()], 1));
    let at_the_end = lab.scope.bots.iter().map(|rival| (trained.games, [bot.clone(), rival.clone()], 0));
    let pairs: Vec<(u64, [Arc<Bot>; 2], usize)> = on_the_way.chain(at_the_end).collect();
    let batches = pairs
        .iter()
        .flat_map(|(_, bots, kind)| Meeting::batches(lab, &schedule, bots, shares.deals[*kind], Detail::Outcomes));
    let tallies = context.play(&batches.collect::<Vec<_>>())?;

    let mut results =
        TrainResults { games_trained: trained.games, is_better: false, trials: Vec::new(), curve: Vec::new(), bot };
    for ((games_trained, bots, _), tallies) in pairs.iter().zip(tallies.chunks(schedule.matchups.len())) {
        let meeting = Meeting { lab, schedule: &schedule, bots, tallies };
        let (games, (score, bounds)) = (meeting.games(), Bounds::split(meeting.score(Z95)));
        if Arc::ptr_eq(&bots[1], start) && games > 0 {
            results.curve.push(CurveRow { games_trained: *games_trained, games, score, bounds });
        }
        if *games_trained == trained.games && games > 0 {
            if results.trials.is_empty() {
                let finding;
                (results.is_better, finding) = verdict(lab, &meeting);
                context.findings.extend(finding);
            }
            meeting.watch_unfinished(context);
            results.trials.push(TrialRow {
                against: bots[1].name.clone(),
                games,
                score,
                bounds,
                unfinished: meeting.unfinished(),
            });
        }
    }
    Ok(results)
}
