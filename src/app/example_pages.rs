//! The replay pages that a report keeps of its example games, so that they open by a click.

use super::context::Context;
use super::registry::App;
use super::replay::{Made, Records};
use super::store::{Inputs, Manifest};
use crate::input::Files;
use crate::lab::{Answer, Summary};
use crate::policy::Algorithm;
use crate::report::{ExamplePage, example_games, replay};

/// Enough for every headline.
const LEAST_PAGES: usize = 10;
const MOST_PAGES: usize = 60;
/// One more page for each so many of the greedy bot's games, so that the pages take a small part of the time.
const GAMES_FOR_A_PAGE: f64 = 5_000.0;

fn made(inputs: &Inputs, answer: &Answer) -> Made {
    match answer {
        Answer::Balance(results) => Made { patched: Some(inputs.set.source().with(&results.changes)), trained: None },
        Answer::Train(results) => Made { patched: None, trained: Some((*results.bot).clone()) },
        _ => Made::default(),
    }
}

impl App {
    /// There are none after an interruption, nor if they would take running a user's program again.
    pub(super) fn example_pages(
        &self,
        inputs: &Inputs,
        manifest: &Manifest,
        summary: &Summary,
    ) -> (Vec<ExamplePage>, Files) {
        let (bots, facts, mut pages, mut files) =
            (&inputs.job.scope.bots, inputs.set.facts(), Vec::new(), Files::new());
        if summary.partial || bots.iter().any(|bot| matches!(bot.algorithm, Algorithm::External(_))) {
            return (pages, files);
        }
        let cost = summary.games as f64 * bots.first().map_or(1.0, |bot| bot.cost(facts.planner_cost as f64));
        let most = (LEAST_PAGES + (cost / GAMES_FOR_A_PAGE) as usize).min(MOST_PAGES);
        let records = Records { inputs, manifest, made: made(inputs, &summary.answer) };
        for (game, version) in example_games(summary).into_iter().take(most) {
            // A stored report's side of a comparison cannot be played, and its command says why.
            let Ok(played) = self.play_again(&records, &game, version.as_slice(), &Context::default()) else {
                continue;
            };
            let file = format!("games/{}.html", pages.len() + 1);
            files.insert(file.clone(), replay::page(played, facts.painter).into_bytes());
            pages.push(ExamplePage { game, version, file });
        }
        (pages, files)
    }
}
