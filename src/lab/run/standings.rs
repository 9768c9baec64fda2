//! The plain tables of a run: decks, matchups, seats, endings and lengths.

use serde::Serialize;

use super::bot_games::BotGames;
use super::metagame;
use crate::engine::WIN;
use crate::lab::shared::{Bounds, FIELD, GameId, Metric, MetricKind, Subject, game_id};
use crate::sim::{ArmTally, Class};
use crate::stats::{Estimate, Mean, Z95};

/// All the games of one bot.
#[derive(Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/reports.md explains each column")]
pub struct Overall {
    pub bot: String,
    pub games: u64,
    pub unfinished: u64,
    pub first_player: Option<Estimate>,
    pub mean_turns: Option<Estimate>,
    /// The shortest, the 10th, 50th and 90th percentiles, and the longest.
    pub turn_spread: Option<[usize; 5]>,
    /// Games by their number of turns.
    pub lengths: Vec<u64>,
    /// Of the games with one winner, the share in which the winner was behind halfway through.
    pub comebacks: Option<Estimate>,
    pub comeback_example: Option<GameId>,
}

/// A deck's score: wins plus its share of draws, over finished games.
#[derive(Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/reports.md explains each column")]
pub struct DeckRow {
    pub deck: String,
    pub games: u64,
    pub score: Option<f64>,
    #[serde(flatten)]
    pub bounds: Bounds,
    pub rating: Option<f64>,
    pub equilibrium_share: Option<f64>,
    pub bot: String,
}

/// One deck against another.
#[derive(Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/reports.md explains each column")]
pub struct MatchupRow {
    pub deck_a: String,
    pub deck_b: String,
    pub games: u64,
    pub wins_a: u64,
    pub wins_b: u64,
    pub draws: u64,
    pub unfinished: u64,
    pub score_a: Option<f64>,
    #[serde(flatten)]
    pub bounds: Bounds,
    pub first_player_wins: u64,
    pub mean_turns: Option<f64>,
    pub mean_decisions: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shared_wins: Option<u64>,
    pub bot: String,
}

/// A deck's score from one seat, with three or four players.
#[derive(Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/reports.md explains each column")]
pub struct SeatRow {
    pub deck: String,
    /// From 1.
    pub seat: usize,
    pub games: u64,
    pub score: Option<f64>,
    #[serde(flatten)]
    pub bounds: Bounds,
    pub bot: String,
}

/// The games of a matchup that ended in one way.
#[derive(Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/reports.md explains each column")]
pub struct EndingRow {
    pub deck_a: String,
    pub deck_b: String,
    pub ending: &'static str,
    /// A deck, `field`, `both`, or empty if no one won.
    pub winner: String,
    pub games: u64,
    pub example_game: Option<GameId>,
    /// `a`, `b`, `draw`, `shared_win`, `shared_loss` or `unfinished`, which tells the sides of a mirror apart.
    pub result: &'static str,
    pub bot: String,
}

const FULL: u8 = WIN as u8;
const RESULTS: [&str; 6] = ["a", "b", "draw", "shared_win", "shared_loss", "unfinished"];

fn result(class: Class) -> &'static str {
    match (class.ending, class.payoff, class.rival) {
        (None, ..) => "unfinished",
        (_, FULL, FULL) => "shared_win",
        (_, 0, 0) => "shared_loss",
        (_, FULL, _) => "a",
        (_, _, FULL) => "b",
        _ => "draw",
    }
}

fn count(arm: &ArmTally, wanted: &str) -> u64 {
    arm.classes.count(|class| result(class) == wanted)
}

fn has_one_winner(class: Class) -> bool {
    matches!(result(class), "a" | "b")
}

pub(super) fn overall(played: BotGames) -> Overall {
    let mut sum = ArmTally::default();
    played.labelled().for_each(|(_, arm)| sum.merge(&ArmTally { comebacks: arm.comebacks, ..arm.outcomes() }));
    let (games, decided) = (sum.games(), sum.classes.count(has_one_winner));
    let percentile = |share: u64| {
        let mut below = 0;
        sum.lengths.iter().position(|count| {
            below += count;
            below > 0 && below * 100 >= games * share
        })
    };
    let level = |kind: MetricKind| Metric::of_all_games(kind, played.schedule).level(played.arms(), Z95);
    let comebacks = Mean::of([(1.0, sum.comebacks.games), (0.0, decided - sum.comebacks.games)].into_iter());
    Overall {
        bot: played.bot.into(),
        games,
        unfinished: count(&sum, "unfinished"),
        first_player: level(MetricKind::FirstPlayer).filter(|_| !played.lab.is_cooperative()),
        mean_turns: level(MetricKind::MeanTurns),
        turn_spread: (games > 0).then(|| [0, 10, 50, 90, 100].map(|share| percentile(share).unwrap_or(0))),
        comebacks: comebacks.filter(|_| played.lab.set.facts().notes_who_trails).map(|share| share.share_interval(Z95)),
        comeback_example: played.labelled().find_map(|(label, arm)| game_id(label, arm.comebacks.example)),
        lengths: sum.lengths,
    }
}

pub(super) fn decks(played: BotGames) -> Vec<DeckRow> {
    let (ratings, shares) = (metagame::deck_ratings(played), metagame::shares(played));
    let row = |(index, subject): (usize, &Subject)| {
        let (score, bounds) =
            Bounds::split(Metric::new(MetricKind::DeckScore, "", &subject.parts).level(played.arms(), Z95));
        DeckRow {
            deck: subject.deck.clone(),
            games: subject.parts.iter().map(|part| played.arm(part.matchup).games()).sum(),
            score,
            bounds,
            rating: ratings.as_ref().map(|ratings| ratings[index]),
            equilibrium_share: shares.as_ref().map(|shares| shares[index]),
            bot: played.bot.into(),
        }
    };
    played.schedule.subjects.iter().enumerate().map(row).collect()
}

pub(super) fn matchup_row(played: BotGames, matchup: usize) -> MatchupRow {
    let (arm, decks) = (played.arm(matchup), &played.schedule.matchups[matchup].decks);
    let (score_a, bounds) = Bounds::split(Metric::of_matchup(played.schedule, matchup).level(played.arms(), Z95));
    MatchupRow {
        deck_a: decks[0].clone(),
        deck_b: decks[1].clone(),
        games: arm.games(),
        wins_a: count(arm, "a"),
        wins_b: count(arm, "b"),
        draws: count(arm, "draw"),
        unfinished: count(arm, "unfinished"),
        score_a,
        bounds,
        first_player_wins: arm.classes.count(|class| has_one_winner(class) && class.first_player_payoff == FULL),
        mean_turns: Mean::of(arm.turns()).map(|turns| turns.value),
        mean_decisions: (arm.games() > 0).then(|| arm.decisions as f64 / arm.games() as f64),
        shared_wins: played.lab.is_cooperative().then(|| count(arm, "shared_win")),
        bot: played.bot.into(),
    }
}

pub(super) fn seat_row(played: BotGames, matchup: usize, seat: usize) -> SeatRow {
    let classes = played.arm(matchup).classes.iter().filter(|(class, _)| usize::from(class.seat) == seat);
    let mean = Mean::of(classes.clone().filter_map(|(class, games)| Some((class.score()?, games))));
    let (score, bounds) = Bounds::split(mean.map(|mean| mean.share_interval(Z95)));
    let (deck, games) = (played.schedule.matchups[matchup].decks[0].clone(), classes.map(|(_, games)| games).sum());
    SeatRow { deck, seat: seat + 1, games, score, bounds, bot: played.bot.into() }
}

pub(super) fn add_endings(played: BotGames, index: usize, rows: &mut Vec<EndingRow>) {
    let matchup = &played.schedule.matchups[index];
    let (deck_a, deck_b) =
        (matchup.decks[0].as_str(), if played.schedule.is_pooled { FIELD } else { &matchup.decks[1] });
    let names = played.lab.set.facts().endings;
    let unnamed =
        played.arm(index).classes.seen(|class| class.ending.is_some_and(|number| usize::from(number) >= names.len()));
    assert_eq!(unnamed.games, 0, "a game had an ending that ENDINGS does not name");
    let endings = (0..).map(Some).zip(names.iter().copied()).chain([(None, "unfinished")]);
    for (number, ending) in endings {
        for (wanted, winner) in RESULTS.into_iter().zip([deck_a, deck_b, "", "both", "", ""]) {
            let seen = played.arm(index).classes.seen(|class| class.ending == number && result(class) == wanted);
            rows.extend((seen.games > 0).then(|| EndingRow {
                deck_a: deck_a.into(),
                deck_b: deck_b.into(),
                ending,
                winner: winner.into(),
                games: seen.games,
                example_game: game_id(&matchup.label, seen.example),
                result: wanted,
                bot: played.bot.into(),
            }));
        }
    }
}
