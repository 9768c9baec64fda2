//! Distances, terrain and places.

use super::memory::Text;
use super::nouns::{figures, noun};
use crate::games::skirmish::cards::{Ground, Halves, Place, Side, Terrain, Test};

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

pub(super) fn place(p: &mut Text) -> Option<Place> {
    let base = |p: &mut Text| {
        let side = p.attempt(owner).or_else(|| {
            p.one_of(&[("the same enemy", Side::Enemy), ("this|home", Side::Friendly), ("any|a", Side::Any)])
        });
        let side = side.or_else(|| {
            p.need("its|her|their own?").and(p.memory.side.or(Some(Side::Friendly)).filter(|&it| it != Side::Any))
        });
        p.need("home? base")?;
        side
    };
    let named_base = |p: &mut Text| (p.memory.is_base && p.took("this") && !p.sees("figure")).then_some(Side::Friendly);
    p.first(&[
        &|p| p.need("the? table_'s|table? centre point|of_the_table?").map(|()| Place::Centre),
        &|p| p.attempt(base).or_else(|| p.attempt(named_base)).map(Place::Base),
        &|p| {
            p.attempt(ground)
                .or_else(|| p.after("one_of|any_of|at_least_one_of|at_least_one|a|an|any|the|that", ground))
                .map(Place::Terrain)
        },
        &|p| {
            p.memory
                .terrain
                .filter(|_| p.memory.subject.is_none() && p.took("it / any|one of them"))
                .map(Place::Terrain)
        },
        &|p| Some(Place::Figures(Box::new(noun(p)?.whichever()?))),
    ])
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

pub(super) fn near(p: &mut Text) -> Option<Test> {
    if let Some(halves) = p.after("more|further|farther than", |p| p.before(length, "away? from")) {
        return Some(Test::Near(place(p)?, halves).not());
    } else if let Some(found) = p.after("in|on|at", |p| place(p).filter(|it| !matches!(it, Place::Figures(_)))) {
        // The centre is a point, so to be at it is to be within a card.
        return Some(Test::Near(found.clone(), if found == Place::Centre { 2 } else { 0 }));
    }
    let (halves, has_object) = nearness(p)?;
    if !has_object {
        return Some(Test::Near(Place::Figures(Box::new(p.memory.subject?.group())), halves));
    } else if let (Some(Test::Near(found, _)), None) = (p.memory.whereabouts.clone(), p.memory.subject)
        && p.took("it")
    {
        return Some(Test::Near(found, halves));
    } else if let Some(found) =
        p.after("no", |p| p.attempt(place).or_else(|| Some(Place::Figures(Box::new(figures(p)?.0)))))
    {
        return Some(Test::Near(found, halves).not());
    }
    let mut tests = vec![Test::Near(place(p)?, halves)];
    let is_whole = |p: &mut Text, found: &Place| !matches!(found, Place::Figures(_)) && !p.sees("is|are|has|have");
    while let Some(other) = p.after("or", |p| place(p).filter(|found| is_whole(p, found))) {
        tests.push(Test::Near(other, halves));
    }
    if tests.len() == 1 { tests.pop() } else { Some(Test::Any(tests)) }
}
