//! The facts about a figure that name no other noun.

use super::memory::Text;
use super::places::nearness;
use crate::games::skirmish::cards::{Place, Relation, Side, Status, Test, Who};

/// No figure fights or is near itself, so where that is said of the subject, the card's own figure is meant.
pub(super) fn said_of_the_subject(p: &mut Text, subject: Who, test: Test) -> Option<Test> {
    let own = |p: &mut Text| (!p.memory.is_base && subject != Who::This).then(|| Box::new(Who::This.group()));
    Some(match test {
        Test::Fighting(group) if *group == subject.group() && subject.is_one() => Test::Fighting(own(p)?),
        Test::Near(Place::Figures(group), halves) if *group == subject.group() && subject.is_one() => {
            Test::Near(Place::Figures(own(p)?), halves)
        }
        Test::Not(inner) => said_of_the_subject(p, subject, *inner)?.not(),
        _ => test,
    })
}

/// "No friend within 1 card of it", after "has" or "with". A friend of an enemy is an enemy.
pub(super) fn company(p: &mut Text) -> Option<Test> {
    let is_of_a_foe = p.has_said(0, "against|enemy|enemies|fighting");
    let is_none = p.one_of(&[("no other?", true), ("a|an|another|at_least_one other?", false)])?;
    let side = p.one_of(&[("friend~ / friendly figure~", Side::Friendly), ("enemy|enemies figure~?", Side::Enemy)])?;
    let (halves, has_object) = nearness(p)?;
    (!has_object || p.took("it|them|her")).then_some(())?;
    let side = if is_of_a_foe { [Side::Enemy, Side::Friendly][side as usize] } else { side };
    let near = Test::Near(Place::Figures(Box::new(Who::All(side).group())), halves);
    Some(if is_none { near.not() } else { near })
}

/// "That it started", after "a fight": the subject's part in it.
pub(super) fn started(p: &mut Text) -> Option<Status> {
    p.one_of(&[
        ("that? it|they|this|this_figure|you|your_figure|your_figures start~|started / started by its|her|their|your own? move", Status::Attacking),
        ("that? an|the|your? enemy|enemies|opponent~ start~|started / started by an|the enemy 's_move|figure? / that? it|they did_not|didn't start", Status::Defending),
    ])
}

/// "A roll of 3 or more", "a 1 or 2", after "draws".
pub(super) fn drawn_roll(p: &mut Text) -> Option<Test> {
    p.need("a roll_of?")?;
    let [(relation, number)] = p.limits(Relation::Exactly)?[..] else { return None };
    let is_one_or_two = (relation, number) == (Relation::Exactly, 1) && p.took("or a? 2");
    Some(if is_one_or_two { Test::Drew(Relation::AtMost, 2) } else { Test::Drew(relation, number) })
        .filter(|_| !p.sees("card"))
}

pub(super) fn margin(p: &mut Text) -> Option<Test> {
    let [(relation, number)] = p.limits(Relation::Exactly)?[..] else { return None };
    Some(Test::Margin(relation, number))
}
