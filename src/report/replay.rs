//! One game as text, as JSON lines and as a page.

use askama::Template;
use serde_json::{Value, json};

use super::html::script_data;
use super::replay_data::page_data;
use crate::input::names::{and_list, printable};
use crate::sim::{Replay, Step};

pub(crate) fn text(replay: &Replay) -> String {
    let mut text = format!(
        "Game {} of {}: {}\n",
        printable(&replay.id),
        printable(&replay.game),
        printable(&and_list(&replay.players))
    );
    for event in replay.steps.iter().flat_map(|step| &step.events) {
        let lead = if event.starts_with("Turn ") { "\n" } else { "  " };
        text += &format!("{lead}{}\n", printable(event));
    }
    text + "\n" + &printable(&replay.result) + "\n"
}

/// The heading, then a line for each step.
pub(crate) fn json_lines(replay: &Replay) -> String {
    json_lines_of(&Replay { steps: Vec::new(), ..replay.clone() }, [], &replay.steps)
}

/// With `more` in the heading, which a reader of replays passes over.
pub(crate) fn json_lines_of<const N: usize>(heading: &Replay, more: [(&str, Value); N], steps: &[Step]) -> String {
    let mut heading = json!(heading);
    heading["step_count"] = steps.len().into();
    more.into_iter().for_each(|(key, value)| heading[key] = value);
    let steps = steps.iter().map(|step| serde_json::to_string(step).unwrap_or_default());
    std::iter::once(heading.to_string()).chain(steps).map(|line| line + "\n").collect()
}

pub(crate) fn read_json_lines(text: &str) -> Result<Replay, String> {
    let mut lines = (1..).zip(text.trim_start_matches('\u{feff}').lines()).filter(|(_, line)| !line.trim().is_empty());
    let heading: Value = lines.next().and_then(|(_, line)| serde_json::from_str(line).ok()).unwrap_or_default();
    if heading["format"].as_u64() > Some(Replay::FORMAT.into()) {
        return Err("it was saved by a later version of tiltlab".into());
    }
    let count = heading["step_count"].as_u64();
    let mut replay: Replay = serde_json::from_value(heading).map_err(|_| "it is not a saved replay")?;
    for (number, line) in lines {
        replay.steps.push(serde_json::from_str(line).map_err(|_| format!("line {number} is damaged"))?);
    }
    if count != Some(replay.steps.len() as u64) {
        return Err("some of its steps are missing".into());
    }
    Ok(replay)
}

#[derive(Template)]
#[template(path = "replay.html")]
struct Page<'a> {
    replay: &'a Replay,
    data: String,
    painter: &'a str,
}

/// `painter` is a script that defines `paint(state, players)` for the game.
pub(crate) fn page(mut replay: Replay, painter: &str) -> String {
    let data = script_data(&page_data(&mut replay));
    Page { replay: &replay, data, painter }.to_string() + "\n"
}
