//! `replay`: plays one game of a report again, or opens a saved one.

use std::path::Path;

use super::args::{Format, ReplayFlags, SideFlag};
use super::busy::while_busy;
use super::console;
use super::console::Exit;
use super::progress::ProgressDisplay;
use super::requests::Given;
use crate::app::{App, Context, DONE, Error, ReplayFormat, is_part_of};
use crate::input::refusal;
use crate::lab::{GameId, Side, Version};
use crate::sim::Replay;

fn play_again(app: &App, flags: &ReplayFlags, context: &Context) -> Result<Replay, Error> {
    let Some(game) = flags.game.as_deref().and_then(GameId::parse) else {
        let help = format!("such as --game {}", app.first_game(&flags.report)?);
        return Err(refusal("--game needs the id of a game", &help).into());
    };
    let mut versions = vec![Version::Bots(flags.bots.clone()), Version::Changed(flags.with.clone())];
    versions.extend(flags.side.map(|side| Version::Side(if side == SideFlag::Old { Side::Old } else { Side::New })));
    versions.extend(flags.swap.clone().map(Version::Swapped));
    app.replay(&flags.report, &game, &versions, context)
}

fn format(flags: &ReplayFlags) -> ReplayFormat {
    let extension = flags.out.as_deref().and_then(Path::extension).and_then(|extension| extension.to_str());
    match (flags.format.or(flags.json.then_some(Format::Jsonl)), extension) {
        (Some(Format::Html), _) | (None, Some("html" | "htm")) => ReplayFormat::Html,
        (Some(Format::Jsonl), _) | (None, Some("jsonl" | "json")) => ReplayFormat::JsonLines,
        _ => ReplayFormat::Text,
    }
}

pub(super) fn replay(app: &App, flags: &ReplayFlags) -> Exit {
    let display = ProgressDisplay::new(None);
    let context = Context::default()
        .when(flags.force, Context::replace)
        .when(flags.run_stored_bots, Context::run_stored_bots)
        .on_progress(move |progress| display.show(progress));
    if let Some(out) = flags.out.as_ref().filter(|out| is_part_of(out, &flags.report)) {
        return Err(refusal(format!("{} is what the replay is read from", out.display()), "give another --out").into());
    }
    let replay = while_busy("Playing the game again", || {
        if flags.report.is_dir() { play_again(app, flags, &context) } else { app.open_replay(&flags.report) }
    })?;
    match &flags.out {
        None => console::print(&app.render_replay(&replay, format(flags))?)?,
        Some(path) => {
            app.save_replay(&replay, format(flags), path, &context)?;
            console::note(&format!("Replay: {}", path.display()));
        }
    }
    Ok(DONE)
}
