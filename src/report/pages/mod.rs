//! Chooses what each command's report shows.

mod cards;
mod changes;
mod run;
mod searches;

use serde::Serialize;

use super::Table;
use super::document::{Document, Remark, Section, shell_word};
use super::table::{Cell, Unit};
use crate::input::names::and_list;
use crate::lab::words::thousands;
use crate::lab::{Answer, Finding, GateRow, MetricKind, Summary, Unread, ladder};

/// The word that the files use for a verdict or an outcome.
fn word(value: impl Serialize) -> String {
    serde_json::json!(value).as_str().unwrap_or_default().replace('_', " ")
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The units of a metric's level, and of a change in it.
fn units(metric: MetricKind) -> (Unit, Unit) {
    if metric == MetricKind::MeanTurns { (Unit::Decimals(2), Unit::Signed(2)) } else { (Unit::Percent, Unit::Points) }
}

fn metric_label(metric: MetricKind, subject: &str) -> String {
    match metric {
        MetricKind::DeckScore => subject.into(),
        MetricKind::MatchupScore => subject.replacen(':', " against ", 1),
        MetricKind::FirstPlayer => "first player".into(),
        MetricKind::MeanTurns => "turns".into(),
        MetricKind::EndingShare => format!("ending: {subject}"),
    }
}

/// In the order of first sight.
fn distinct<T: Copy + Eq + std::hash::Hash>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut seen = std::collections::HashSet::new();
    items.into_iter().filter(|item| seen.insert(*item)).collect()
}

fn gates(rows: &[GateRow]) -> Section {
    let table = Table::of(rows)
        .text("Figure", |row| metric_label(row.metric, &row.subject))
        .text("Bot", |row| &row.bot)
        .only_if(rows.iter().any(|row| row.bot != rows[0].bot))
        .cells("Found", |row| Cell::number(row.value, units(row.metric).0))
        .cells("95% interval", |row| Cell::range(row.bounds.around(row.value), units(row.metric).0))
        .text("Required", |row| row.required())
        .text("Gate", |row| word(row.outcome));
    Section::new(
        "Gates",
        "A gate passes when its whole interval is in the range, and fails when none of it is. The intervals are \
         widened for the number of gates.",
    )
    .showing(table)
}

fn ladder(summary: &Summary, results: &ladder::Results) -> Vec<Section> {
    let caveat = (summary.cooperative || summary.players > 2).then(|| {
        "The bots do not meet one against one here, so each figure is 50% plus half the gap between their scores."
            .into()
    });
    let pairs = Table::of(&results.ladder)
        .text("Bot", |row| &row.bot_a)
        .text("Against", |row| &row.bot_b)
        .count("Games", |row| row.games)
        .estimate("Score", Unit::Percent, 0.5, |row| row.bounds.around(row.score_a));
    let bots = Table::of(&results.ratings)
        .text("Bot", |row| &row.bot)
        .number("Rating", Unit::Signed(0), |row| row.rating)
        .number("Thinking (ms a game)", Unit::Decimals(3), |row| row.milliseconds);
    vec![
        Section::new(
            "Bot against bot",
            "Each deal is played twice, with the bots changing places, so the luck of the deal cancels.",
        )
        .saying(caveat)
        .showing(pairs),
        Section::new("Bots", "A lead of 100 in rating is a score of about 64%. The times depend on the machine.")
            .showing(bots),
    ]
}

fn unread(unread: &Unread) -> [Section; 2] {
    let decks = Table::of(&unread.decks)
        .text("Deck", |row| &row.deck)
        .count("Unread copies", |row| row.copies as u64)
        .count("Cards", |row| row.deck_size as u64)
        .number("Share", Unit::Percent, |row| row.share);
    let guide = "`tiltlab check SET --skip-unread` says what is not understood in each.";
    let cards = Some(and_list(&unread.cards)).filter(|names| !names.is_empty());
    [
        Section::new("Unread text by deck", "").showing(decks).page_only(),
        Section::new("Cards played without their text", guide).saying(cards).page_only(),
    ]
}

fn replay_command(folder: &str, id: &str, flags: &[String]) -> String {
    let words = ["tiltlab", "replay", folder, "--game", id].into_iter().chain(flags.iter().map(String::as_str));
    words.map(shell_word).collect::<Vec<_>>().join(" ")
}

fn remarks(summary: &Summary, folder: &str) -> Vec<Remark> {
    let remark = |finding: &Finding| {
        // A card's worth shows in one deal played with it and without it.
        let is_swap = finding.replay_flags.first().is_some_and(|flag| flag == "--swap");
        let versions = [&[][..], &finding.replay_flags].into_iter().skip(usize::from(!is_swap));
        let commands = versions.filter_map(|flags| Some(replay_command(folder, finding.example_game.as_ref()?, flags)));
        Remark { text: finding.text.clone(), commands: commands.collect() }
    };
    // Unread text has the place before the findings.
    let mut remarks: Vec<Remark> =
        summary.findings.iter().filter(|finding| finding.kind != "unread").map(remark).collect();
    let comparison = if let Answer::Compare(results) = &summary.answer { Some(results) } else { None };
    if remarks.is_empty() {
        let text = match comparison {
            Some(_) if summary.outcome == Some(crate::lab::Outcome::Passed) => {
                "Nothing moved by more than the tolerance."
            }
            _ => "Nothing stands out in these games. More games can show smaller effects.",
        };
        remarks.push(Remark { text: text.into(), commands: Vec::new() });
    }
    if let Some(id) = comparison.and_then(|results| results.first_different_game.as_ref()) {
        let commands = ["old", "new"].map(|side| replay_command(folder, id, &["--side".into(), side.into()])).into();
        let place = remarks.len().min(super::document::BRIEF_FINDINGS - 1);
        remarks.insert(place, Remark { text: format!("The first game that goes differently is {id}."), commands });
    }
    remarks
}

pub(super) fn document(summary: &Summary, folder: &str) -> Document {
    let (topic, mut sections) = match &summary.answer {
        Answer::Run(results) => ("balance of the decks", run::sections(summary, results)),
        Answer::Cards(results) => ("what each card is worth", vec![cards::values(results)]),
        Answer::Odds(results) => ("the odds of every fight", cards::odds(results)),
        Answer::Ladder(results) => ("strength of the bots", ladder(summary, results)),
        Answer::Compare(results) => ("what the change moved", changes::compare(summary, results)),
        Answer::Sweep(results) => ("how the balance moves", changes::sweep(summary, results)),
        Answer::Rulings(results) => ("the rulings that matter", changes::rulings(results)),
        Answer::Tune(results) => ("a tuned deck", searches::tune(summary, results)),
        Answer::Balance(results) => ("a balance patch", searches::balance(results)),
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
        findings: remarks(summary, folder),
        sections,
    }
}
