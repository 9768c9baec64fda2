//! What a report shows beside its summary.

use super::suggested_commands::CommandNames;
use crate::lab::{Answer, Finding, GameId, Lab, Side, Summary, Version};

pub(crate) struct Backdrop<'a> {
    pub names: CommandNames<'a>,
    pub lab: Lab<'a>,
    /// For each headline, as it runs where the report was asked for.
    pub next_commands: Vec<String>,
    pub pages: Vec<ExamplePage>,
}

/// A replay page in the report's folder.
pub(crate) struct ExamplePage {
    pub game: GameId,
    pub version: Option<Version>,
    pub file: String,
}

pub(super) type ExampleGame = (GameId, Option<Version>);

/// A card's worth shows in one deal played with it and without it.
pub(super) fn games_of(finding: &Finding) -> Vec<ExampleGame> {
    let plain = matches!(finding.version, Some(Version::Swapped(_))).then_some(None);
    let versions = plain.into_iter().chain([finding.version.clone()]);
    versions.filter_map(|version| Some((finding.example_game.clone()?, version))).collect()
}

/// In a comparison, both sides of the first game that goes differently.
pub(super) fn first_difference(summary: &Summary) -> Vec<ExampleGame> {
    let Answer::Compare(results) = &summary.answer else { return Vec::new() };
    let sides = |game: &GameId| [Side::Old, Side::New].map(|side| (game.clone(), Some(Version::Side(side))));
    results.first_different_game.iter().flat_map(sides).collect()
}

/// Each game that the report points to, once, and the most wanted first.
pub(crate) fn example_games(summary: &Summary) -> Vec<ExampleGame> {
    let findings = summary.headlines().iter().map(|headline| &headline.finding).chain(&summary.findings);
    let mut seen = std::collections::HashSet::new();
    first_difference(summary)
        .into_iter()
        .chain(findings.flat_map(games_of))
        .filter(|game| seen.insert(game.clone()))
        .collect()
}
