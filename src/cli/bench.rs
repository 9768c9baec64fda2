//! `bench`: how fast this machine plays the built-in sets.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::Serialize;

use super::args::Bench;
use super::{DONE, Exit, console, refusal, settle};
use crate::catalog;
use crate::input::{Problems, Set};
use crate::lab::words::thousands;
use crate::lab::{Matchup, Roster};
use crate::policy::Bot;
use crate::report::{Cell, Table, table_text};
use crate::sim::{Arm, ArmTally, Batch, Detail, Executor, Ledger, Threads};

const BOTS: [&str; 3] = ["random", "greedy", "mcts"];

#[derive(Serialize)]
struct Row {
    game: &'static str,
    bot: String,
    threads: usize,
    games_per_second: f64,
    decisions_per_second: f64,
    /// 0 for a bot that does not search.
    simulations_per_second: f64,
}

/// Every matchup as `run` plays it, without end.
fn batches(set: &Set, bot: &Arc<Bot>) -> Vec<Batch> {
    let (roster, names) = (Roster::new(set), set.deck_names().collect::<Vec<_>>());
    let matchups =
        names.iter().enumerate().flat_map(|(place, a)| names[place + 1..].iter().map(|b| Matchup::pair(a, b)));
    let batch = |matchup: Matchup| {
        let arms = vec![Arm { table: roster.table(&matchup), bots: [bot.clone(), bot.clone()] }];
        Batch { label: matchup.label, arms, seed: 1, games: 0..1 << 40, detail: Detail::Cards }
    };
    matchups.map(batch).collect()
}

fn measure(set: &Set, bot: &Arc<Bot>, pool: &mut Threads, time: Duration) -> Result<Row, String> {
    let batches = batches(set, bot);
    let (ledger, started) = (Ledger::fresh(&batches), Instant::now());
    pool.execute(&batches, &ledger, &mut || {
        if started.elapsed() >= time {
            ledger.close();
        }
    })?;
    let (seconds, accounts) = (started.elapsed().as_secs_f64(), ledger.into_accounts());
    let rate = |count: fn(&ArmTally) -> u64| {
        accounts.iter().map(|account| count(&account.tally.arms[0])).sum::<u64>() as f64 / seconds
    };
    Ok(Row {
        game: set.schema.game,
        bot: bot.name.clone(),
        threads: pool.count(),
        games_per_second: rate(ArmTally::games),
        decisions_per_second: rate(|arm| arm.decisions),
        simulations_per_second: rate(|arm| arm.simulations),
    })
}

/// A search can take seconds over one game, and its rate must not show as 0.
fn rate_cell(rate: f64) -> Cell {
    let text = if rate < 10.0 { format!("{rate:.1}") } else { thousands(rate.round() as u64) };
    Cell { sort: Some(rate), ..Cell::text(text) }
}

pub(super) fn bench(args: &Bench) -> Exit {
    let fail = |message: String| refusal(message, "");
    let mut pools = vec![Threads::new(1, catalog::compile).map_err(fail)?];
    pools.extend(
        Some(Threads::new(args.threads.map_or(0, usize::from), catalog::compile).map_err(fail)?)
            .filter(|all| all.count() > 1),
    );
    let count = catalog::KITS.len() * BOTS.len() * pools.len();
    console::note(&format!("Measuring for about {:.0} s.", (count as f64 * args.seconds).ceil()));

    let mut rows = Vec::new();
    for (game, bot) in catalog::games().flat_map(|game| BOTS.map(|bot| (game, bot))) {
        let mut problems = Problems::default();
        let found =
            catalog::built_in_set(game).zip(catalog::read_bot(bot, game, Path::new(""), &mut problems).map(Arc::new));
        let (set, bot) = settle(found, problems)?;
        for pool in &mut pools {
            rows.push(measure(&set, &bot, pool, Duration::from_secs_f64(args.seconds)).map_err(fail)?);
        }
    }
    let table = Table::of(&rows)
        .text("Game", |row| row.game)
        .text("Bot", |row| &row.bot)
        .count("Threads", |row| row.threads as u64)
        .cells("Games/s", |row| rate_cell(row.games_per_second))
        .count("Decisions/s", |row| row.decisions_per_second as u64)
        .count("Simulations/s", |row| row.simulations_per_second as u64);
    let data = serde_json::json!({ "version": env!("CARGO_PKG_VERSION"), "results": rows });
    console::print(&if args.json { format!("{data:#}\n") } else { table_text(&table.into()) }).map(|()| DONE)
}
