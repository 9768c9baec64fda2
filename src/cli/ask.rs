//! The commands that write a report.

use super::args::{Ask, Merge};
use super::busy::{READING, while_busy};
use super::console;
use super::console::Exit;
use super::order::Order;
use super::progress::{ProgressDisplay, catch_interrupts};
use super::requests::output_context;
use super::results::{salvage, show_plan, show_report, show_shard};
use crate::app::App;
use crate::sim::CancelToken;

pub(super) fn ask(app: &App, ask: &Ask) -> Exit {
    let Order { set, doubts: mut problems, request, context, shard, is_dry_run } =
        while_busy(READING, || Order::new(app, ask))?;
    let output = &ask.study().output;
    let prepared = while_busy("Planning the games", || app.prepare(&set, request, &context)).map_err(|error| {
        problems.extend(error.into_problems());
        problems.clone()
    })?;
    problems.extend(prepared.warnings().clone());
    console::problems(&problems);
    if shard.is_some() {
        prepared.check_shardable()?;
    }
    if let Some(unread) = prepared.unread() {
        console::warn(&unread.notice());
    }
    if is_dry_run {
        return show_plan(prepared.plan(), shard, output);
    }

    let (token, display) = (CancelToken::default(), ProgressDisplay::new(shard));
    catch_interrupts(token.clone());
    let listener = display.clone();
    let context = context.cancelled_by(token).on_progress(move |progress| listener.show(progress));
    let exit = match shard {
        Some(shard) => prepared.play_shard(shard, &context).map(|played| Ok(show_shard(&played))),
        None => prepared.play(&context).map(|report| show_report(&report, output)),
    };
    display.clear();
    exit.unwrap_or_else(|error| salvage(error, output))
}

pub(super) fn merge(app: &App, Merge { shards, output }: &Merge) -> Exit {
    let display = ProgressDisplay::new(None);
    let context = output_context(output).on_progress(move |progress| display.show(progress));
    match while_busy("Merging the shards", || app.merge(shards, &context)) {
        Ok(report) => show_report(&report, output),
        Err(error) => salvage(error, output),
    }
}
