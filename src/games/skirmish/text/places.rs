//! Distances and terrain.

use super::memory::Text;
use crate::games::skirmish::cards::{Ground, Halves, Side, Terrain};

/// No table is wider than this many cards.
const MOST_CARDS: i16 = 120;

/// "1 card", "half a card".
pub(super) fn length(p: &mut Text) -> Option<Halves> {
    let start = p.at;
    let halves = if p.took("half a|of_a? / a half / ½") { 1 } else { 2 * p.number()? };
    p.need("card~ length~|'s_length? / card-length~")?;
    if !(1..=2 * MOST_CARDS).contains(&halves) {
        return p.object(start, format!("a distance is from half a card to {MOST_CARDS} cards"));
    }
    Some(halves as Halves)
}

pub(super) fn terrain_kind(p: &mut Text) -> Option<Option<Terrain>> {
    p.took("piece~ of");
    let kinds =
        [("wall~", Terrain::Wall), ("cover~", Terrain::Cover), ("hazard~", Terrain::Hazard), ("flag~", Terrain::Flag)];
    let kind = p.one_of(&kinds).map(Some).or_else(|| p.took("terrain").then_some(None))?;
    p.took("terrain? piece~?");
    Some(kind)
}

pub(super) fn owner(p: &mut Text) -> Option<Side> {
    p.one_of(&[
        (
            "your|an|the|any? opponent|enemy 's / your? opponents'|enemies' / an|the|any? enemy / another player 's",
            Side::Enemy,
        ),
        ("your own? / a|any? friendly", Side::Friendly),
    ])
}

/// "Your flags", "piece of terrain you placed".
pub(super) fn ground(p: &mut Text) -> Option<Ground> {
    let side = p.attempt(owner);
    // How many there are is on the card already.
    p.attempt(|p| p.figure().filter(|_| side.is_some()));
    let kind = terrain_kind(p)?;
    let is_own = p.took("that? you placed|own|control");
    p.memory.terrain = Some(Ground { kind, side: if is_own { Side::Friendly } else { side.unwrap_or(Side::Any) } });
    p.memory.terrain
}

/// "Touching", "within 2 cards of". What the distance is from may be left out.
pub(super) fn nearness(p: &mut Text) -> Option<(Halves, bool)> {
    if p.took("touching / touch~ / in base? contact with / adjacent|next to / beside") {
        return Some((0, true));
    }
    let halves = p.after("within|up_to|no_more_than", length)?;
    p.took("away");
    Some((halves, p.took("of|from")))
}
