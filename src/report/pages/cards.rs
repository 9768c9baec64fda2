//! The tables of cards.

use serde_json::json;

use super::words::{distinct, word};
use crate::lab::cards::CardsResults;
use crate::lab::odds::OddsResults;
use crate::lab::run::{CardRow, PairRow, Rates};
use crate::report::document::Section;
use crate::report::table::{Cell, Table, Unit};

const OF_HANDS: [(&str, &str, Unit); 7] = [
    ("Opening hand", "opening_hand_win_rate", Unit::Percent),
    ("Drawn", "drawn_win_rate", Unit::Percent),
    ("In hand", "in_hand_win_rate", Unit::Percent),
    ("Never seen", "never_seen_win_rate", Unit::Percent),
    ("IIH", "iih", Unit::Points),
    ("Played", "play_rate", Unit::Percent),
    ("On turn", "mean_turn_played", Unit::Decimals(1)),
];

pub(super) fn statistics(mut rows: Vec<&CardRow>) -> Section {
    rows.sort_by(|a, b| a.unread.cmp(&b.unread).then(b.impact.unwrap_or(0.0).total_cmp(&a.impact.unwrap_or(0.0))));
    let first_rates = rows.first().map(|row| &row.rates);
    let has_unread = rows.iter().any(|row| row.unread);
    let mut table = Table::of(rows.into_iter().map(|row| (row, json!(row.rates))))
        .text("Card", |(row, _)| &row.card)
        .text("Deck", |(row, _)| &row.deck);
    if let Some(Rates::OfCounters { counts, .. }) = first_rates {
        table = table.text("Text", |(row, _)| if row.unread { "unread" } else { "" }).only_if(has_unread);
        let columns = counts.iter().map(|count| (count.heading, count.column));
        for (heading, field) in std::iter::once(("Games", "games")).chain(columns) {
            table = table.count(heading, |(_, rates)| rates[field].as_u64().unwrap_or(0));
        }
        let guide = "Counts of what happened. For what a card is worth to its team, use `tiltlab cards`.";
        return Section::new("Cards", guide).showing(table).page_only();
    }
    table = table
        .estimate("Impact", Unit::Points, 0.0, |(row, _)| row.bounds.around(row.impact))
        .text("Verdict", |(row, _)| if row.unread { "text unread".into() } else { word(row.verdict) })
        .count("Copies", |(row, _)| row.copies as u64);
    for (heading, field, unit) in OF_HANDS {
        table = table.number(heading, unit, |(_, rates)| rates[field].as_f64());
    }
    let guide = "Impact is the points of score that a copy in the opening hand adds, against the average card of its deck. \
                 The win rates to its right follow 17Lands. Long games show more cards, which skews those rates, so no \
                 verdict rests on them.";
    Section::new("Cards", guide).showing(table).page_only()
}

pub(super) fn pairs(rows: Vec<&PairRow>) -> Section {
    let table = Table::of(rows)
        .text("Card", |row| &row.card_a)
        .text("With", |row| &row.card_b)
        .text("Deck", |row| &row.deck)
        .estimate("Synergy", Unit::Points, 0.0, |row| row.bounds.around(Some(row.synergy)));
    let guide = "Synergy is the points of score that a copy of each in the opening hand adds, beyond their two impacts \
                 and beyond other pairs of their kinds. Only the pairs that surely differ from 0 are here.";
    Section::new("Pairs of cards", guide).showing(table).page_only()
}

pub(super) fn values(results: &CardsResults) -> Section {
    let mut rows: Vec<_> = results.card_values.iter().collect();
    rows.sort_by(|a, b| b.value.unwrap_or(0.0).total_cmp(&a.value.unwrap_or(0.0)));
    let table = Table::of(rows)
        .text("Card", |row| &row.card)
        .text("Deck", |row| &row.deck)
        .estimate("Value", Unit::Points, 0.0, |row| row.bounds.around(row.value))
        .number("Copies", Unit::Decimals(1), |row| row.copies)
        .number("A copy", Unit::Points, |row| row.value_per_copy);
    let guide = "A value is the points of score that a deck loses, on the same deals, when blanks take the place of all \
                 the card's copies. In a game without blanks, the other cards of its kind take its place.";
    Section::new("Card values, in points of score", guide).showing(table.brief_rows(120))
}

pub(super) fn odds(results: &OddsResults) -> Vec<Section> {
    let rows = &results.odds;
    let fights = Table::of(rows)
        .text("Figure", |row| &row.figure_a)
        .text("Team", |row| &row.deck_a)
        .text("Against", |row| &row.figure_b)
        .text("Team", |row| &row.deck_b)
        .number("Wins", Unit::Percent, |row| row.win)
        .number("Both out", Unit::Percent, |row| row.both_out)
        .number("Loses", Unit::Percent, |row| row.lose);
    let has_text = rows.iter().any(|row| !row.text_left_out.is_empty());
    let fights = if has_text { fights.text("Text left out", |row| &row.text_left_out) } else { fights };
    let sides = || {
        rows.iter().flat_map(|row| {
            [((&row.deck_a, &row.figure_a), [row.win, row.lose]), ((&row.deck_b, &row.figure_b), [row.lose, row.win])]
        })
    };
    let mean = |figure, result: usize| {
        let odds: Vec<f64> = sides().filter(|(own, _)| *own == figure).map(|(_, odds)| odds[result]).collect();
        Cell::number(Some(odds.iter().sum::<f64>() / odds.len() as f64), Unit::Percent)
    };
    let figures = Table::of(distinct(sides().map(|(figure, _)| figure)))
        .text("Figure", |(_, figure)| *figure)
        .text("Team", |(deck, _)| *deck)
        .cells("Wins", |&figure| mean(figure, 0))
        .cells("Loses", |&figure| mean(figure, 1));
    vec![
        Section::new("Mean odds of each figure", "").showing(figures),
        Section::new("Fights", "").showing(fights.brief_rows(27)),
    ]
}
