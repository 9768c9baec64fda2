//! The headlines and the findings, each with its games.

use crate::lab::{Answer, GateOutcome, Side, Summary, Version};
use crate::report::backdrop::{Backdrop, ExampleGame, first_difference, games_of};
use crate::report::document::{BRIEF_FINDINGS, Example, Remark};
use crate::report::suggested_commands::replay_command;

fn examples(backdrop: &Backdrop, games: Vec<ExampleGame>, turn: Option<u32>) -> Vec<Example> {
    let example = |(game, version): ExampleGame| {
        let page = backdrop.pages.iter().find(|page| page.game == game && page.version == version);
        let (anchor, place) =
            turn.map(|turn| (format!("#turn={turn}"), format!(" at turn {turn}"))).unwrap_or_default();
        let side = match &version {
            Some(Version::Side(Side::Old)) => " before the change",
            Some(Version::Side(Side::New)) => " after the change",
            Some(Version::Swapped(_)) => " without the card",
            _ => "",
        };
        Example {
            command: replay_command(backdrop.names, &game, version.as_ref()),
            address: page.map(|page| format!("{}{anchor}", page.file)),
            label: format!("Watch game {game}{side}{place}"),
        }
    };
    games.into_iter().map(example).collect()
}

pub(super) fn headlines(summary: &Summary, backdrop: &Backdrop) -> Vec<Remark> {
    let told = summary.headlines().iter().zip(&backdrop.next_commands).map(|(headline, next)| Remark {
        text: headline.finding.text.clone(),
        why: headline.why.clone(),
        next: next.clone(),
        examples: examples(backdrop, games_of(&headline.finding), headline.example_turn),
    });
    told.collect()
}

pub(super) fn cautions(summary: &Summary) -> Vec<String> {
    let cautions = summary.findings.iter().filter(|finding| matches!(finding.kind, "gate" | "mirror" | "players"));
    cautions.take(BRIEF_FINDINGS).map(|finding| finding.text.clone()).collect()
}

pub(super) fn findings(summary: &Summary, backdrop: &Backdrop) -> Vec<Remark> {
    let remark = |text: String, games| Remark { text, examples: examples(backdrop, games, None), ..Remark::default() };
    // Unread text has the place before the findings.
    let findings = summary.findings.iter().filter(|finding| finding.kind != "unread");
    let mut remarks: Vec<Remark> = findings.map(|finding| remark(finding.text.clone(), games_of(finding))).collect();
    if remarks.is_empty() && summary.headlines().is_empty() {
        let text = match (&summary.answer, summary.outcome) {
            (Answer::Compare(_), Some(GateOutcome::Passed)) => "Nothing moved by more than the tolerance.",
            _ => "Nothing stands out in these games. More games can show smaller effects.",
        };
        remarks.push(remark(text.into(), Vec::new()));
    }
    let sides = first_difference(summary);
    if let Some(text) = sides.first().map(|(id, _)| format!("The first game that goes differently is {id}.")) {
        remarks.insert(remarks.len().min(BRIEF_FINDINGS - 1), remark(text, sides));
    }
    remarks
}
