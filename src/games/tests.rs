//! What the tests of both games share.

use super::checking::{CheckedSet, MatchSetup, dyn_game_of};
use super::lab_game::{CheckedDeck, LabGame};
use crate::input::{Deck, Folder, Origin, Problems, load_set};

/// The set with these options and this sheet, whose cells are parted by `|`.
pub(crate) fn set_of<G: LabGame>(options: &str, sheet: &str) -> CheckedSet {
    let rules = format!("game = '{}'\n{}", G::SCHEMA.game, options.replace(", ", "\n"));
    let files = [("rules.toml".into(), rules.into_bytes()), ("cards.tsv".into(), sheet.replace('|', "\t").into())];
    let (folder, mut problems) = (Folder::Memory { label: "test".into(), files: files.into() }, Problems::default());
    let set = load_set(&folder, &[G::SCHEMA], &mut problems);
    set.and_then(|set| CheckedSet::check(dyn_game_of::<G>(), set, &mut problems))
        .unwrap_or_else(|| panic!("{problems}"))
}

/// These cards in this order, whether or not that is a legal deck.
pub(crate) fn deck_of<'a>(set: &CheckedSet, name: &str, cards: impl IntoIterator<Item = &'a str>) -> CheckedDeck {
    let slots = cards.into_iter().map(|card| set.card(card).unwrap().clone()).collect();
    Deck { name: name.into(), slots, origin: Origin::default() }
}

pub(crate) fn game_of<G: LabGame>(set: &CheckedSet, decks: impl IntoIterator<Item = CheckedDeck>) -> G {
    MatchSetup::of(set).with_decks(decks.into_iter().map(Into::into)).compile()
}

/// Each line of a page's code blocks, with the kind of card that its block is marked as.
pub(crate) fn examples_in(page: &str) -> Vec<(&str, &str)> {
    let blocks = page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    blocks.flat_map(|(kind, lines)| lines.lines().map(move |line| (kind, line))).collect()
}
