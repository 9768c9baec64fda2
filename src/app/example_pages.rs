//! The replay pages that a report keeps of its example games, so that they open by a click.

use indexmap::IndexSet;
use serde_json::Value;

use super::context::Context;
use super::registry::App;
use super::replay::{Made, Records};
use super::store::{Inputs, Manifest, RECORDINGS};
use crate::input::Files;
use crate::lab::{Answer, GameId, Summary, Version};
use crate::report::{ExamplePage, example_games, replay};
use crate::sim::Programs;

/// Enough for every headline.
const LEAST_PAGES: usize = 10;
const MOST_PAGES: usize = 60;
const MOST_RECORDINGS: usize = 500;
/// One more page for each so many of the greedy bot's games, so that the pages take a small part of the time.
const GAMES_FOR_A_PAGE: f64 = 5_000.0;

fn made(inputs: &Inputs, answer: &Answer) -> Made {
    match answer {
        Answer::Balance(results) => Made { patched: Some(inputs.set.source().with(&results.changes)), trained: None },
        Answer::Train(results) => Made { patched: None, trained: Some((*results.bot).clone()) },
        _ => Made::default(),
    }
}

/// Those of a run's tables, in each bot's version.
fn tabled_games(summary: &Summary) -> Vec<(GameId, Option<Version>)> {
    let Answer::Run(results) = &summary.answer else { return Vec::new() };
    let tables = serde_json::json!([results.endings, results.matchups, results.card_stats]);
    let games_of = |row: &Value| {
        let version = row["bot"].as_str().map(|bot| Version::Bot(bot.into()));
        let ids = ["example_game", "comeback_example"].map(|column| row[column].as_str().and_then(GameId::parse));
        ids.into_iter().flatten().map(move |id| (id, version.clone()))
    };
    let rows = tables.as_array().into_iter().flatten().flat_map(Value::as_array).flatten();
    rows.flat_map(games_of).collect::<IndexSet<_>>().into_iter().collect()
}

impl App {
    /// There are none after an interruption. The choices of external bots are kept for more games than have a page.
    pub(super) fn example_pages(
        &self,
        inputs: &Inputs,
        manifest: &Manifest,
        summary: &Summary,
        programs: &mut Programs,
    ) -> (Vec<ExamplePage>, Files) {
        let (bots, facts, mut pages, mut files) =
            (&inputs.job.scope.bots, inputs.set.facts(), Vec::new(), Files::new());
        if summary.partial {
            return (pages, files);
        }
        let cost = summary.games as f64 * bots.first().map_or(1.0, |bot| bot.cost(facts.planner_cost as f64));
        let (most, mut games) =
            ((LEAST_PAGES + (cost / GAMES_FOR_A_PAGE) as usize).min(MOST_PAGES), example_games(summary));
        let with_pages = most.min(games.len());
        if bots.iter().any(|bot| bot.program().is_some()) {
            games.extend(tabled_games(summary));
            games.truncate(MOST_RECORDINGS);
        } else {
            games.truncate(with_pages);
        }
        let records = Records { inputs, manifest, made: made(inputs, &summary.answer) };
        for (number, (game, version)) in games.into_iter().enumerate() {
            if programs.is_cancelled() {
                break;
            }
            // A stored report's side of a comparison cannot be played, and its command says why.
            let played = self.play_again(&records, (&game, version.as_slice()), programs, &Context::default());
            let Some(played) = played.ok().filter(|_| number < with_pages) else { continue };
            let file = format!("games/{}.html", pages.len() + 1);
            files.insert(file.clone(), replay::page(played, facts.painter).into_bytes());
            pages.push(ExamplePage { game, version, file });
        }
        if !programs.recordings.0.is_empty() {
            files.insert(RECORDINGS.into(), serde_json::json!(programs.recordings).to_string().into_bytes());
        }
        (pages, files)
    }
}
