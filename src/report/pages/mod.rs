//! Chooses what each command's report shows.

mod cards;
mod catalogue;
mod changes;
mod feel;
mod gates;
mod ladder;
mod remarks;
mod run;
mod searches;
mod train;
mod words;

use self::words::capitalised;
use super::backdrop::Backdrop;
use super::document::{Document, Section};
use super::table::{Table, Unit};
use crate::input::names::and_list;
use crate::lab::{Answer, Summary, Unread, thousands};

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

pub(super) fn document(summary: &Summary, backdrop: &Backdrop) -> Document {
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
        Answer::Train(results) => ("a trained bot", train::sections(summary, results, backdrop.names)),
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
        headlines: remarks::headlines(summary, backdrop),
        cautions: remarks::cautions(summary),
        findings: remarks::findings(summary, backdrop),
        cards: catalogue::cards(&backdrop.lab),
        decks: catalogue::decks(&backdrop.lab),
        sections,
    }
}
