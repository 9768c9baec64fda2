//! What the lab may ask about a game's cards and decks, without naming the game.

use std::sync::Arc;

use crate::engine::BotRng;
use crate::input::{Card, Deck, Options, Problems, Schema, Set};

/// The exact chances of a fight between two figures.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct FightOdds {
    pub figure_a: String,
    pub figure_b: String,
    /// How many equally likely draws `figure_a` wins, ties and loses.
    pub ways: [u32; 3],
}

pub(crate) trait Kit: Sync {
    fn schema(&self) -> &'static Schema;

    /// By their numbers in an outcome.
    fn endings(&self) -> &'static [&'static str];

    fn seats(&self, options: &Options) -> usize;

    /// A script for replay pages that defines `paint(state, players)`, which draws a state.
    fn painter(&self) -> &'static str;

    fn is_cooperative(&self, _options: &Options) -> bool {
        false
    }

    /// Whether decks are shuffled, so that the deal is an experiment on their cards.
    fn shuffles(&self) -> bool;

    /// Games for each matchup that the greedy bot plays in about a second.
    fn usual_games(&self) -> u64;

    /// Checks the options and every card.
    fn check_cards(&self, set: &Set, problems: &mut Problems);

    /// Checks what can be said of one card by itself, its text included.
    fn check_card(&self, card: &Card, types: &[String], problems: &mut Problems);

    /// Reports an error for each rule of deck building that the deck breaks.
    fn check_deck(&self, options: &Options, deck: &Deck, problems: &mut Problems);

    /// The cards that this deck can never play, each with the reason.
    fn unplayable(&self, _slots: &[Arc<Card>]) -> Vec<(String, String)> {
        Vec::new()
    }

    /// The card's numbers in a line, and each of its texts as it was understood.
    fn explain(&self, card: &Card, types: &[String]) -> (String, Vec<String>);

    /// The card that does nothing, in a game that has one. Elsewhere a card is measured against the others of its kind.
    fn blank(&self) -> Option<Card> {
        None
    }

    /// The columns that `balance` may change, each with +1 if more is stronger and -1 if less is.
    fn dials(&self, card: &Card) -> &'static [(&'static str, i64)];

    /// A random deck from `pool` that holds `core`. It is likely to be legal and playable, which the caller checks.
    fn draft(&self, options: &Options, pool: &[Arc<Card>], core: &[Arc<Card>], rng: &mut BotRng) -> Vec<Arc<Card>>;

    /// Every deck that `pool` allows, if there are at most `limit`.
    fn every_deck(&self, _options: &Options, _pool: &[Arc<Card>], _limit: usize) -> Option<Vec<Vec<Arc<Card>>>> {
        None
    }

    /// The odds of every fight between two decks, in a game that has fights.
    fn odds(&self, _options: &Options, _a: &Deck, _b: &Deck) -> Option<Vec<FightOdds>> {
        None
    }

    /// Legal, and able to play all its cards.
    fn is_sound(&self, options: &Options, deck: &Deck) -> bool {
        let mut problems = Problems::default();
        self.check_deck(options, deck, &mut problems);
        problems.errors() == 0 && self.unplayable(&deck.slots).is_empty()
    }
}

/// A kind that was there but refused has been reported already.
pub(super) fn missing_kind<T>(card: &Card, kinds: &str, problems: &mut Problems) -> Option<T> {
    if !card.cells.contains_key("kind") {
        problems.error(&card.origin, "its `kind` is empty").about(&card.name).help(format!("write {kinds}"));
    }
    None
}

/// Reports each needed cell that is empty, and each filled cell that this kind of card would never read.
pub(super) fn check_columns(
    card: &Card,
    schema: &Schema,
    advice: impl Fn(&str) -> Option<&'static str>,
    problems: &mut Problems,
) {
    let Some(kind) = schema.kind(card.kind()) else { return };
    for column in schema.missing(kind, |column| card.cells.contains_key(column)) {
        let message = format!("every {} needs `{column}`, and this has none", kind.name);
        problems.error(&card.origin, message).about(&card.name).help(advice(column).map(String::from));
    }
    for (column, cell) in &card.cells {
        if !kind.has(column) && !matches!(cell.text.as_str(), "" | "0") {
            problems
                .error(&cell.origin, format!("no {} has `{column}`", kind.name))
                .about(&card.name)
                .advise("empty the cell");
        }
    }
}
