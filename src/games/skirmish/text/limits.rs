//! How often a script may run.

use super::counts::times;
use super::memory::Text;
use crate::games::skirmish::cards::Limit;

const LIMITS: [(&str, Limit); 4] = [
    ("only? once per|each|a|in_each fight|combat / once in each of its|her|this_'s|this_figure_'s fights", Limit::None),
    (
        "only|limit|max|at_most? once per|each|a|every turn / no more than once per|each|a turn / the first time each turn / once on|during|in each_of_your_turns|your_turn",
        Limit::OncePerTurn,
    ),
    (
        "only|limit|max? once per|each|a|in_the|in_a game|match / once only / only once / one use only|per_game / the first time each_game|in_the_game|in_a_game?",
        Limit::OncePerGame,
    ),
    (
        "at_most|only|once? every other|second turn / but? not|never on? two turns in_a_row|running / but? not on consecutive turns",
        Limit::EveryOtherTurn,
    ),
];
pub(super) const IN_A_ROW: &str =
    "on|for? two|2 of_your? turns in_a_row|running / on? two? consecutive turns / twice in a row";

pub(super) fn limit_said(p: &mut Text) -> Option<Limit> {
    p.one_of(&LIMITS).or_else(|| {
        let most = p.after("only|up_to|at_most?", |p| p.before(times, "per|each|a game"))?;
        u8::try_from(most).ok().map(|most| if most == 1 { Limit::OncePerGame } else { Limit::PerGame(most) })
    })
}

/// A sentence of its own, after the script.
pub(super) fn later_limit(p: &mut Text) -> Option<Limit> {
    let found = p.first(&[
        &|p| p.after("you_may|you_can|it_may|it_can? only? use|do this|it power|ability?", limit_said),
        &|p| p.after("this power|ability? works|happens|triggers|can_be_used|may_be_used|can_only_be_used / usable / limit :?", limit_said),
        &|p| p.after("you|it|this figure? can't do|use this|it|so power|ability?", |p| p.need(IN_A_ROW)).map(|()| Limit::EveryOtherTurn),
        &|p| p.before(limit_said, "only?"),
    ]);
    found.filter(|_| p.end().is_some())
}

pub(super) fn closing(p: &mut Text, limit: Option<Limit>) -> Option<Limit> {
    p.took(",? instead of_being_knocked_out|of_knocking_it_out? / in its|her place");
    p.took(",? if there_is_room|possible|able|it_fits");
    let limit = limit.or_else(|| p.after(",?", limit_said));
    p.end().map(|()| limit.unwrap_or(Limit::None))
}
