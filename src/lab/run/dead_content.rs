//! What never happened in a run.

use std::sync::Arc;

use serde::Serialize;

use super::bot_games::BotGames;
use super::card_stats::{DeckGames, deck_games};
use crate::games::{CardMeasure, CheckedCard, CheckedSet};
use crate::sim::CardTally;

/// Something that never happened.
#[derive(Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/reports.md explains each column")]
pub struct DeadRow {
    /// `never_played`, `never_fired`, `never_fought`, `never_won` or `never_reached`.
    pub kind: &'static str,
    /// A card or an ending.
    pub subject: String,
    pub text: String,
    /// In which it could have happened.
    pub games: u64,
    pub bot: String,
    /// The words of `text` that follow the card and its deck.
    #[serde(skip)]
    pub(super) deed: String,
}

/// Each thing that the card never did: its code, and the words that follow the card's name.
fn never_done(set: &CheckedSet, card: &Arc<CheckedCard>, tally: &CardTally) -> Vec<(&'static str, String)> {
    let unused_texts = || {
        let (_, texts) = set.dyn_game().explain(card, set.types());
        let silent = (0..CardTally::PLAYED.ilog2()).zip(texts).filter(|(number, _)| tally.ever >> number & 1 == 0);
        silent.map(|(number, text)| (number, ("never_fired", format!("never uses its {}", text.trim_end_matches('.')))))
    };
    match set.facts().card_measure {
        CardMeasure::Counters(counters) => {
            let unused = counters.iter().zip(tally.counted.counters).filter(|(_, count)| *count == 0);
            let expected = unused.filter_map(|(counter, _)| counter.expected);
            let never = expected.filter(|it| it.card_kind == card.kind()).map(|it| (it.code, it.words.into()));
            let watched = set.dyn_game().watched_texts(card);
            never.chain(unused_texts().filter(|(number, _)| watched >> number & 1 == 1).map(|(_, row)| row)).collect()
        }
        CardMeasure::WhenDrawn if tally.ever & CardTally::PLAYED == 0 => {
            vec![("never_played", "is never played".into())]
        }
        CardMeasure::WhenDrawn => unused_texts().map(|(_, row)| row).collect(),
    }
}

pub(super) fn dead_content(played: BotGames) -> Vec<DeadRow> {
    let (set, mut rows) = (played.lab.set, Vec::new());
    let mut add = |kind: &'static str, subject: &str, start: String, deed: String, games: u64| {
        let text = format!("{start} {deed}");
        rows.push(DeadRow { kind, subject: subject.into(), text, games, bot: played.bot.into(), deed });
    };
    for DeckGames { subject, cards, sum } in deck_games(played) {
        for (&(card, _), tally) in cards.iter().zip(&sum.cards).filter(|((card, _), _)| !card.is_unread) {
            for (code, words) in never_done(set, card, tally) {
                add(
                    code,
                    &card.name,
                    format!("{} in {}", card.name, subject.deck),
                    words,
                    sum.finished + sum.unfinished,
                );
            }
        }
    }
    let games = played.labelled().map(|(_, arm)| arm.games()).sum();
    for (number, ending) in (0..).zip(set.facts().endings) {
        if games > 0 && played.labelled().all(|(_, arm)| arm.classes.count(|class| class.ending == Some(number)) == 0) {
            add("never_reached", ending, "no game".into(), format!("ends by {ending}"), games);
        }
    }
    rows
}
