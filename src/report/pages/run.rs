//! The report of `run`.

use std::collections::{BTreeMap, HashMap};

use super::gates::gates;
use super::words::distinct;
use super::{cards, feel};
use crate::input::names::key;
use crate::lab::run::{DeckRow, EndingRow, MatchupRow, Overall, RunResults, SeatRow, SecondOpinion};
use crate::lab::{Summary, decimal, percent_range, thousands};
use crate::report::chart::Chart;
use crate::report::document::Section;
use crate::report::table::{Cell, Table, Unit};
use crate::stats::{Estimate, Mean, Z95};

/// A matrix of more decks than this is wider than a terminal.
const BRIEF_DECKS: usize = 8;
/// A browser is slow to lay out more rows than this.
const MOST_MATCHUPS: usize = 1_000;

fn decks(mut rows: Vec<&DeckRow>, fair: f64) -> Section {
    rows.sort_by(|a, b| b.score.unwrap_or(-1.0).total_cmp(&a.score.unwrap_or(-1.0)));
    let table = Table::of(rows.iter().copied())
        .text("Deck", |row| &row.deck)
        .count("Games", |row| row.games)
        .estimate("Score", Unit::Percent, fair, |row| row.bounds.around(row.score))
        .number("Rating", Unit::Signed(0), |row| row.rating)
        .only_if(rows.iter().any(|row| row.rating.is_some()))
        .number("Metagame share", Unit::Percent, |row| row.equilibrium_share)
        .only_if(rows.iter().any(|row| row.equilibrium_share.is_some()));
    let guide = "A score is wins plus half the draws, and the upright line marks a fair one. The metagame share is how \
                 often players who knew these results would bring the deck; it swings widely when decks are close.";
    Section::new("Decks", guide).showing(table)
}

fn matrix(rows: &[&MatchupRow], subjects: &[&str], is_cooperative: bool) -> Section {
    let mut scores: HashMap<(&str, &str), Option<Estimate>> = HashMap::new();
    for row in rows {
        let score = row.bounds.around(row.score_a);
        let flip =
            |found: Estimate| Estimate { value: 1.0 - found.value, low: 1.0 - found.high, high: 1.0 - found.low };
        scores.insert((&row.deck_b, &row.deck_a), if is_cooperative { score } else { score.map(flip) });
        scores.insert((&row.deck_a, &row.deck_b), score);
    }
    let mut opponents = distinct(rows.iter().flat_map(|row| [row.deck_a.as_str(), &row.deck_b]));
    opponents.retain(|&opponent| subjects.iter().any(|&deck| scores.contains_key(&(deck, opponent))));
    opponents.sort_by_cached_key(|name| key(name));
    let mut table = Table::of(subjects.iter().copied()).text("Deck", |deck| *deck);
    for &opponent in &opponents {
        let cell = |&score| Cell::heated(score, Unit::Percent, 0.5, 0.25);
        table = table.cells(opponent, |&deck| scores.get(&(deck, opponent)).map(cell).unwrap_or_default());
    }
    let title = if is_cooperative { "Shared wins of each pair" } else { "Score of the row against the column" };
    Section::new(title, "Blue is above 50% and orange below. The small figures are the 95% interval.")
        .showing(table)
        .page_only_if(opponents.len() > BRIEF_DECKS)
}

fn matchups(mut rows: Vec<&MatchupRow>) -> Section {
    let tilt = |row: &MatchupRow| row.score_a.map_or(0.0, |score| (score - 0.5).abs());
    rows.sort_by(|a, b| tilt(b).total_cmp(&tilt(a)));
    let left_out = rows.len().checked_sub(MOST_MATCHUPS).filter(|&more| more > 0);
    let note = left_out.map(|more| format!("The other {} are in matchups.csv.", thousands(more as u64)));
    let table = Table::of(rows.into_iter().take(MOST_MATCHUPS))
        .text("Deck", |row| &row.deck_a)
        .text("Against", |row| &row.deck_b)
        .count("Games", |row| row.games)
        .estimate("Score", Unit::Percent, 0.5, |row| row.bounds.around(row.score_a))
        .count("Draws", |row| row.draws)
        .count("Unfinished", |row| row.unfinished)
        .number("Turns", Unit::Decimals(1), |row| row.mean_turns);
    Section::new("Matchups", "The most lopsided come first.").saying(note).showing(table.brief_rows(10))
}

fn seats(rows: &[&SeatRow], subjects: &[&str], players: usize) -> Section {
    let mut table = Table::of(subjects.iter().copied().filter(|_| !rows.is_empty())).text("Deck", |deck| *deck);
    for seat in 1..=players {
        let cell =
            |row: &&SeatRow| Cell::heated(row.bounds.around(row.score), Unit::Percent, 1.0 / players as f64, 0.2);
        let find = |deck: &str| rows.iter().find(|row| row.deck == deck && row.seat == seat);
        table = table.cells(&format!("Seat {seat}"), |deck| find(deck).map(cell).unwrap_or_default());
    }
    Section::new(
        "Score by seat",
        "Blue is above a fair score and orange below. The small figures are the 95% interval.",
    )
    .showing(table)
}

fn course(overall: &Overall) -> Section {
    let first = overall.first_player.map(|score| format!("The first player scores {}.", percent_range(score)));
    let length = overall.mean_turns.zip(overall.turn_spread).map(|(mean, [least, short, _, long, most])| {
        let [value, low, high] = [mean.value, mean.low, mean.high].map(|turns| decimal(turns, 1));
        let at_least = if overall.unfinished * 100 > overall.games { "at least " } else { "" };
        format!("A game lasts {at_least}{value} turns ({low} to {high}). Four in five last {short} to {long}, and all {least} to {most}.")
    });
    let comebacks = overall
        .comebacks
        .map(|share| format!("The winner was behind at half time in {} of wins.", percent_range(share)));
    let unfinished = (overall.unfinished > 0).then(|| format!("Unfinished games: {}.", thousands(overall.unfinished)));
    Section::new("Course of a game", "")
        .saying([first, length, comebacks, unfinished].into_iter().flatten())
        .charting(Chart::histogram("Share of games by length".into(), "turns", &overall.lengths))
}

fn endings(rows: &[&EndingRow]) -> Section {
    let mut totals: BTreeMap<&str, u64> = BTreeMap::new();
    rows.iter().for_each(|row| *totals.entry(row.ending).or_default() += row.games);
    let all: u64 = totals.values().sum();
    let table = Table::of(totals).text("Ending", |(ending, _)| *ending).count("Games", |(_, games)| *games).estimate(
        "Share",
        Unit::Percent,
        0.0,
        |&(_, games)| Some(Mean::of([(1.0, games), (0.0, all - games)].into_iter())?.share_interval(Z95)),
    );
    Section::new("Endings", "").showing(table)
}

fn second_opinion(
    SecondOpinion { bot, games, holding, depending_on_bot, not_settled }: &SecondOpinion,
) -> Option<Section> {
    let counts = format!(
        "Findings that hold: {holding}. That depend on the bot: {depending_on_bot}. Not settled: {not_settled}."
    );
    let guide = "Act first on the findings that hold. One that depends on the bot may be gone when your players play \
                 otherwise. One that is not settled needs more games. The tables have none of these games.";
    let lines = [format!("The matchups were played again by {bot}, in {} fresh games.", thousands(*games)), counts];
    (holding + depending_on_bot + not_settled > 0).then(|| Section::new("Second opinion", guide).saying(lines))
}

pub(super) fn sections(summary: &Summary, results: &RunResults) -> Vec<Section> {
    let mut sections = Vec::new();
    for overall in &results.overall {
        let bot = &overall.bot;
        let deck_rows: Vec<_> = results.decks.iter().filter(|row| row.bot == *bot).collect();
        let subjects: Vec<&str> = deck_rows.iter().map(|row| row.deck.as_str()).collect();
        let pairs: Vec<_> = results.matchups.iter().filter(|row| row.bot == *bot).collect();
        let by_seat: Vec<_> = results.seats.iter().filter(|row| row.bot == *bot).collect();
        let standings = if pairs.is_empty() {
            seats(&by_seat, &subjects, summary.players)
        } else {
            matrix(&pairs, &subjects, summary.cooperative)
        };
        let is_on_screen = !standings.is_for_page_only;
        let dead = results.dead_content.iter().filter(|row| row.bot == *bot);
        let [feel, feel_by_matchup] =
            feel::sections(&results.feel.iter().filter(|row| row.bot == *bot).collect::<Vec<_>>());
        let own = [
            decks(deck_rows, 1.0 / summary.players as f64),
            standings,
            course(overall),
            endings(&results.endings.iter().filter(|row| row.bot == *bot).collect::<Vec<_>>()),
            feel,
            feel_by_matchup,
            cards::statistics(results.card_stats.iter().filter(|row| row.bot == *bot).collect()),
            cards::pairs(results.card_pairs.iter().filter(|row| row.bot == *bot).collect()),
            matchups(pairs).page_only_if(is_on_screen),
            Section::new("Dead content", "")
                .showing(Table::of(dead).text("What never happened", |row| &row.text))
                .page_only(),
        ];
        let suffix = if results.overall.len() > 1 { format!(" ({bot})") } else { String::new() };
        sections.extend(own.map(|section| Section { title: format!("{}{suffix}", section.title), ..section }));
    }
    sections.extend(results.second_opinion.as_ref().and_then(second_opinion));
    sections.push(gates(&results.gates));
    sections
}
