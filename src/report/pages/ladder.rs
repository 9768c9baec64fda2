//! The report of `ladder`.

use crate::lab::Summary;
use crate::lab::ladder::LadderResults;
use crate::report::document::Section;
use crate::report::table::{Table, Unit};

pub(super) fn caveat(summary: &Summary) -> Option<String> {
    (summary.cooperative || summary.players > 2).then(|| {
        "The bots do not meet one against one here, so each figure is 50% plus half the gap between their scores."
            .into()
    })
}

pub(super) fn sections(summary: &Summary, results: &LadderResults) -> Vec<Section> {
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
        .saying(caveat(summary))
        .showing(pairs),
        Section::new("Bots", "A lead of 100 in rating is a score of about 64%. The times depend on the machine.")
            .showing(bots),
    ]
}
