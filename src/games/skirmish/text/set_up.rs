//! Text about the start of the game: a figure's size, who goes first, and where terrain goes.

use super::memory::Text;
use super::nouns::place;
use super::places::{ground, length, nearness};
use crate::games::skirmish::cards::{Ability, Ground, Place, Side};

/// "This figure is 40 mm across."
fn size(p: &mut Text) -> Option<Ability> {
    let is_labelled = p.took("size|diameter :?");
    p.need("this|it|they|these|each? figure~? is|are?")?;
    let joined = p.word().strip_suffix("mm").and_then(|digits| digits.parse().ok()).inspect(|_| p.at += 1);
    let size = joined.or_else(|| p.before(Text::figure, "mm"))?;
    (p.took("across|wide|in_diameter|figure|base") || is_labelled).then_some(())?;
    if (10..=100).contains(&size) {
        Some(Ability::Size(size))
    } else {
        p.object(0, "a figure is from 10 to 100 mm across")
    }
}

/// "Place your flags at least 2 cards from this base."
fn placement(p: &mut Text) -> Option<Ability> {
    p.took("during|at set-up|setup ,|:");
    let is_command = p.took("you_must? place|put each|all? of?");
    let Ground { kind, side } = ground(p).filter(|found| found.side != Side::Enemy)?;
    (is_command || p.took("must be placed / are|is placed")).then_some(())?;
    let (halves, is_within) = match p.after("at least / more than", |p| p.before(length, "away? from")) {
        Some(halves) => (halves, false),
        None if p.took("at|on|in / as close|near as_you_can|as_possible? to?") => (0, true),
        None => (nearness(p)?.0, true),
    };
    let place = place(p).filter(|found| matches!(found, Place::Centre | Place::Base(_)))?;
    p.took("as you can / as possible");
    p.memory.terrain = Some(Ground { kind, side: if side == Side::Any { Side::Friendly } else { side } });
    Some(Ability::Placement { kind, place, halves, is_within })
}

pub(super) fn about_the_set_up(p: &mut Text) -> Option<Ability> {
    let goes_first = |p: &mut Text| {
        p.need("you? always? go first / you? always? take the first turn of_the_game?").map(|()| Ability::GoesFirst)
    };
    let found = if p.memory.is_base { p.first(&[&goes_first, &placement]) } else { size(p) };
    found.filter(|_| p.end().is_some())
}
