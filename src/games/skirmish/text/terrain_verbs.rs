//! What a script does to terrain.

use super::memory::Text;
use super::nouns::named;
use super::places::{ground, length, nearness, terrain_kind};
use crate::games::skirmish::cards::{Effect, Ground, Halves, Place, Test};

/// "A wall or hazard within 1 card", with the distance from the figure that acts if one is given.
fn piece(p: &mut Text) -> Option<(Vec<Ground>, Option<Halves>)> {
    p.need("one|1 of / a|an|one|1|that|any")?;
    let is_named =
        p.word_at(p.at - 1) == "that" && matches!(p.memory.whereabouts, Some(Test::Near(Place::Terrain(_), 0)));
    let (is_touching, mut kinds) = (is_named || p.took("touching"), vec![ground(p)?]);
    while let Some(more) = p.after(",? or / ,", ground) {
        kinds.push(more);
    }
    let within = |p: &mut Text| {
        let (halves, has_object) = nearness(p)?;
        (!has_object || named(p) == p.memory.subject).then_some(halves)
    };
    let is_touching = is_touching || p.took("that? it|this|this_figure touches|is_touching / that is touched");
    let near = if is_touching { Some(0) } else { p.attempt(|p| (!p.sees("up to")).then(|| within(p))?) };
    (near.is_none() || p.memory.subject.is_some()).then_some((kinds, near))
}

pub(super) fn with_terrain(p: &mut Text) -> Option<Vec<Effect>> {
    let effect = if let Some(kind) = p.after("place|put|leave|drop a|an|one new?", terrain_kind).flatten() {
        p.memory.subject?;
        p.need("centred|centered? where it|this|this_figure stood|was|fell|stands|was_standing / in its|her place / on|at the|that spot / at its position / there / under|beneath it / touching|next_to it|her|this figure?")?;
        p.took(", if it|one fits / , if there is room / and no other piece|terrain");
        Effect::Drop(kind)
    } else if let Some((pieces, near)) = p.after("move|push|slide|shift|drag|roll", piece) {
        let by = p.after("up_to|by?", length)?;
        p.took("away? in_any_direction?");
        Effect::Shift { pieces, near, by }
    } else {
        let (pieces, near) = p.after("remove|destroy|smash|clear|take", piece)?;
        p.took("from the game|table / from play");
        Effect::Clear(pieces, near?)
    };
    Some(vec![effect])
}
