//! Chooses what each command's report shows.

mod cards;
mod changes;
mod gates;
mod ladder;
mod run;
mod searches;
mod train;
mod words;

use self::words::capitalised;
use super::document::{BRIEF_FINDINGS, Document, Remark, Section};
use super::suggested_commands::{CommandNames, replay_command};
use super::table::{Table, Unit};
use crate::input::names::and_list;
use crate::lab::{Answer, Finding, GateOutcome, Side, Summary, Unread, Version, thousands};

fn unread(unread: &Unread) -> [Section; 2] {
    let decks = Table::of(&unread.decks)
        .text("Deck", |row| &row.deck)
        .count("Unread copies", |row| row.copies as u64)
        .count("Cards", |row| row.deck_size as u64)
        .number("Share", Unit::Percent, |row| row.share);
    let guide = "The command `check SET --skip-unread` says what is not understood in each.";
    let cards = Some(and_list(&unread.cards)).filter(|names| !names.is_empty());
    [
        Section::new("Unread text by deck", "").showing(decks).page_only(),
        Section::new("Cards played without their text", guide).saying(cards).page_only(),
    ]
}

fn remarks(summary: &Summary, names: CommandNames) -> Vec<Remark> {
    let remark = |finding: &Finding| {
        // A card's worth shows in one deal played with it and without it.
        let plain = matches!(finding.version, Some(Version::Swapped(_))).then_some(None);
        let versions = plain.into_iter().chain([finding.version.as_ref()]);
        let commands =
            versions.filter_map(|version| Some(replay_command(names, finding.example_game.as_ref()?, version)));
        Remark { text: finding.text.clone(), commands: commands.collect() }
    };
    // Unread text has the place before the findings.
    let mut remarks: Vec<Remark> =
        summary.findings.iter().filter(|finding| finding.kind != "unread").map(remark).collect();
    let comparison = if let Answer::Compare(results) = &summary.answer { Some(results) } else { None };
    if remarks.is_empty() {
        let text = match comparison {
            Some(_) if summary.outcome == Some(GateOutcome::Passed) => "Nothing moved by more than the tolerance.",
            _ => "Nothing stands out in these games. More games can show smaller effects.",
        };
        remarks.push(Remark { text: text.into(), commands: Vec::new() });
    }
    if let Some(id) = comparison.and_then(|results| results.first_different_game.as_ref()) {
        let commands = [Side::Old, Side::New].map(|side| replay_command(names, id, Some(&Version::Side(side)))).into();
        let place = remarks.len().min(BRIEF_FINDINGS - 1);
        remarks.insert(place, Remark { text: format!("The first game that goes differently is {id}."), commands });
    }
    remarks
}

pub(super) fn document(summary: &Summary, names: CommandNames) -> Document {
    let (topic, mut sections) = match &summary.answer {
        Answer::Run(results) => ("balance of the decks", run::sections(summary, results)),
        Answer::Cards(results) => ("what each card is worth", vec![cards::values(results)]),
        Answer::Odds(results) => ("the odds of every fight", cards::odds(results)),
        Answer::Ladder(results) => ("strength of the bots", ladder::sections(summary, results)),
        Answer::Compare(results) => ("what the change moved", changes::compare(summary, results)),
        Answer::Sweep(results) => ("how the balance moves", changes::sweep(summary, results)),
        Answer::Rulings(results) => ("the rulings that matter", changes::rulings(results)),
        Answer::Tune(results) => ("a tuned deck", searches::tune(summary, results)),
        Answer::Balance(results) => ("a balance patch", searches::balance(results)),
        Answer::Train(results) => ("a trained bot", train::sections(summary, results, names)),
    };
    sections.extend(summary.unread.iter().flat_map(unread));
    sections.retain(|section| !section.is_empty());
    let kind = match (summary.cooperative, summary.players) {
        (true, _) => "co-operative ".into(),
        (_, 2) => String::new(),
        (_, players) => format!("{players}-player "),
    };
    let subtitle = if matches!(summary.answer, Answer::Odds(_)) {
        "Counted exactly, without terrain.".into()
    } else if matches!(summary.answer, Answer::Train(_)) {
        format!("{} {kind}games, starting from {}, seed {}.", thousands(summary.games), summary.bots[0], summary.seed)
    } else {
        format!(
            "{} {kind}games played by {}, seed {}.",
            thousands(summary.games),
            and_list(&summary.bots),
            summary.seed
        )
    };
    let title = format!("{}: {topic}", capitalised(summary.game));
    let has_wider_findings = matches!(summary.answer, Answer::Run(_) | Answer::Cards(_))
        && summary.findings.iter().any(|finding| finding.bounds.low.is_some());
    Document {
        title,
        subtitle,
        notice: summary.unread.as_ref().map(Unread::notice),
        is_partial: summary.partial,
        has_wider_findings,
        findings: remarks(summary, names),
        sections,
    }
}
