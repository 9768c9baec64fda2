//! What the matchups say together: ratings, the equilibrium, and decks that another outdoes everywhere.

use super::bot_games::BotGames;
use crate::lab::shared::{Lab, Metric, MetricKind, Schedule, Subject};
use crate::stats::{Estimate, Pairing, equilibrium, points_of_odds, ratings};

/// Whether two or more decks all meet one another, one against one.
pub(super) fn is_round_robin(lab: &Lab, schedule: &Schedule) -> bool {
    let decks = schedule.subjects.len();
    let is_subject = |deck: &String| lab.scope.decks.contains(deck);
    !schedule.is_pooled
        && !lab.is_cooperative()
        && schedule.subjects.iter().all(|subject| subject.parts.len() + 1 == decks)
        && lab.scope.against.iter().flatten().all(is_subject)
}

/// In a round robin, what each deck scores against each other, by a measure of its part in that matchup.
fn matrix<T: Clone>(played: BotGames, own: T, measure: impl Fn(Metric) -> Option<T>) -> Option<Vec<Vec<T>>> {
    let row = |(index, subject): (usize, &Subject)| {
        let scores = subject.parts.iter().map(|&part| measure(Metric::new(MetricKind::MatchupScore, "", &[part])));
        let mut row: Vec<T> = scores.collect::<Option<_>>()?;
        row.insert(index, own.clone());
        Some(row)
    };
    is_round_robin(played.lab, played.schedule)
        .then(|| played.schedule.subjects.iter().enumerate().map(row).collect())?
}

pub(super) fn shares(played: BotGames) -> Option<Vec<f64>> {
    equilibrium(&matrix(played, 0.5, |metric| Some(metric.mean(played.arms(), None)?.value))?)
}

/// For each of the job's decks.
pub(super) fn deck_ratings(played: BotGames) -> Option<Vec<f64>> {
    let schedule = played.schedule;
    let result = |matchup: usize| {
        let score = Metric::of_matchup(schedule, matchup).mean(played.arms(), None)?.value;
        Some((score, played.arm(matchup).classes.count(|class| class.ending.is_some()) as f64))
    };
    if played.lab.is_cooperative() {
        return None;
    }
    if schedule.is_pooled {
        // The odds of the deck against one of the others at its table.
        let fair = played.lab.fair_score();
        let rating = |(score, games): (f64, f64)| {
            points_of_odds((score * games + fair) / (games - score * games + 1.0 - fair) * (1.0 - fair) / fair)
        };
        return (0..schedule.matchups.len()).map(|matchup| result(matchup).map(rating)).collect();
    }
    let mut names: Vec<&String> = played.lab.scope.decks.iter().collect();
    names.extend(played.lab.scope.against.iter().flatten().filter(|deck| !played.lab.scope.decks.contains(deck)));
    let pairing = |matchup: usize| {
        let [a, b] = [0, 1].map(|side| names.iter().position(|name| **name == schedule.matchups[matchup].decks[side]));
        result(matchup).zip(a.zip(b)).map(|((score, games), (a, b))| Pairing { a, b, score, games })
    };
    ratings(names.len(), &(0..schedule.matchups.len()).filter_map(pairing).collect::<Vec<_>>())
}

/// For each deck, the deck that is surest to do better against every opponent, itself and that deck included, with
/// the smallest of its leads.
pub(super) fn betters(played: BotGames, z: f64) -> Option<Vec<(usize, Estimate)>> {
    let scores = matrix(played, Estimate::around(0.5, 0.0), |metric| metric.sure_level(played.arms(), z))?;
    let smallest_lead = |better: &[Estimate], worse: &[Estimate]| {
        better.iter().zip(worse).map(|(better, worse)| better.minus(*worse)).reduce(|least, lead| Estimate {
            value: least.value.min(lead.value),
            low: least.low.min(lead.low),
            high: least.high.min(lead.high),
        })
    };
    let better_than = |deck: usize| {
        let leads = (0..scores.len())
            .filter(|&other| other != deck)
            .filter_map(|other| Some((other, smallest_lead(&scores[other], &scores[deck])?)));
        leads.max_by(|a, b| a.1.low.total_cmp(&b.1.low))
    };
    (0..scores.len()).map(better_than).collect()
}
