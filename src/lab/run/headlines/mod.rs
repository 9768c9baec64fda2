//! The few faults that matter most, each with why it is so and what to try.
//!
//! A headline makes no test of its own. It tells of a finding, a pair or dead content, and so adds no false alarms.

mod examples;
mod faults;
mod next_step;
mod ranking;
mod telling;

use serde::Serialize;

use self::faults::{Evidence, Fault};
pub(crate) use self::next_step::NextStep;
use super::bot_games::BotGames;
use super::card_stats::CardRow;
use super::dead_content::DeadRow;
use super::pairs::PairRow;
use crate::lab::shared::Finding;

const MOST_HEADLINES: usize = 10;

/// One subject's fault, with all that the run found of it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/reports.md explains each column")]
pub struct Headline {
    /// What is wrong. A card's subject is its name, and its size is pooled over its decks.
    #[serde(flatten)]
    pub finding: Finding,
    pub why: String,
    /// A command, which runs in the report's folder.
    pub next: String,
    /// The turn of the example game that shows it.
    pub example_turn: Option<u32>,
    #[serde(skip)]
    pub(crate) step: NextStep,
}

/// The rows of a run, of all its bots.
#[derive(Clone, Copy)]
pub(super) struct Tables<'a> {
    pub findings: &'a [Finding],
    pub cards: &'a [CardRow],
    pub pairs: &'a [PairRow],
    pub dead: &'a [DeadRow],
}

/// The gravest first. Under several bots, a subject is told as the bot that finds it gravest does.
pub(super) fn headlines(by_bot: &[BotGames], tables: Tables) -> Vec<Headline> {
    let evidence =
        by_bot.iter().map(|&played| Evidence::new(played, tables.findings, tables.cards, tables.pairs, tables.dead));
    let evidence: Vec<Evidence> = evidence.collect();
    let mut faults: Vec<(&Evidence, Fault, f64)> = Vec::new();
    for evidence in &evidence {
        let weighed = ranking::weighed(evidence, MOST_HEADLINES);
        faults.extend(weighed.into_iter().map(|(fault, weight)| (evidence, fault, weight)));
    }
    faults.sort_by(|a, b| b.2.total_cmp(&a.2));
    let mut told = std::collections::HashSet::new();
    faults.retain(|(_, fault, _)| told.insert(fault.subject()));
    let headline = |(evidence, fault, _): &(&Evidence, Fault, f64)| {
        let (mut finding, example) = (telling::finding(evidence, fault), examples::example(evidence, fault));
        let example_turn = example.as_ref().map(|(_, turn)| *turn);
        finding.example_game = example.map(|(game, _)| game).or(finding.example_game);
        let (why, step) = (telling::why(evidence, fault), next_step::next_step(evidence, fault));
        Headline {
            finding: finding.in_version(evidence.played.version()),
            why,
            next: String::new(),
            example_turn,
            step,
        }
    };
    faults.iter().take(MOST_HEADLINES).map(headline).collect()
}
