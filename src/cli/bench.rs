//! `bench`: how fast this machine plays the built-in sets.

use std::time::Duration;

use super::args::Bench;
use super::console;
use super::console::Exit;
use crate::app::{App, Context, DONE, Speed};
use crate::lab::thousands;
use crate::report::{Cell, Table, table_text};

const BOTS: [&str; 7] = ["random", "greedy", "mcts", "planner", "expert", "mcts-quick", "mcts-strong"];

/// One and all. The default bot gets the powers of two between them too.
fn thread_counts(bot: &str, all: usize) -> impl Iterator<Item = usize> {
    let powers = (0..usize::BITS).map(|power| 1 << power).take_while(move |threads| *threads < all);
    powers.take(if bot == "planner" { usize::MAX } else { 1 }).chain([all])
}

/// A search can take seconds over one game, and its rate must not show as 0.
fn rate_cell(rate: f64) -> Cell {
    let text = if rate < 10.0 { format!("{rate:.1}") } else { thousands(rate.round() as u64) };
    Cell { sort: Some(rate), ..Cell::text(text) }
}

pub(super) fn bench(app: &App, args: &Bench) -> Exit {
    let all = args.threads.map(usize::from).or(std::thread::available_parallelism().ok().map(usize::from));
    let all = all.unwrap_or(1).max(1);
    let count = app.built_in_sets().count() * BOTS.iter().flat_map(|bot| thread_counts(bot, all)).count();
    console::note(&format!("Measuring for about {:.0} s.", (count as f64 * args.seconds).ceil()));

    let (mut rows, time) = (Vec::new(), Duration::from_secs_f64(args.seconds));
    for game in app.built_in_sets() {
        let set = app.open_built_in(game)?;
        for bot in BOTS {
            for threads in thread_counts(bot, all) {
                rows.push(app.bench(&set, bot, time, &Context::default().threads(threads))?);
            }
        }
    }
    let scaling = |row: &Speed| {
        let alone = rows.iter().find(|first| (first.game, &first.bot) == (row.game, &row.bot)).unwrap_or(row);
        Cell::text(format!("{:.2}", row.games_per_second / alone.games_per_second))
    };
    let table = Table::of(&rows)
        .text("Game", |row| row.game)
        .text("Bot", |row| &row.bot)
        .count("Threads", |row| row.threads as u64)
        .cells("Games/s", |row| rate_cell(row.games_per_second))
        .count("Decisions/s", |row| row.decisions_per_second as u64)
        .count("Simulations/s", |row| row.simulations_per_second as u64)
        .cells("Times one thread", |row| scaling(row));
    let data = serde_json::json!({ "version": env!("CARGO_PKG_VERSION"), "results": rows });
    console::print(&if args.json { format!("{data:#}\n") } else { table_text(&table.into()) }).map(|()| DONE)
}
