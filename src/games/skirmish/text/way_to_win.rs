//! A base's way to win: conditions, each with the time at which it must hold.

use super::conditions::{condition, holding};
use super::counts::{count, counters, ordinal, own_turn_number};
use super::memory::{Text, tracked};
use super::nouns::{modifiers, place};
use super::places::nearness;
use super::triggers::edge;
use crate::games::skirmish::cards::{Amount, Condition, Edge, Group, Halves, Place, Side, Test, Tracker, Who};

pub(super) const LEAD_IN: &str = "you? also? win the_game? immediately? if|when|as_soon_as|once|by|after|upon|the_moment ,? / you? win the game / you win / to win ,|:";

#[derive(Clone, Copy)]
struct Timing {
    edge: Edge,
    turns: i16,
    is_in_a_row: bool,
    /// "Your 15th turn", and not any 15.
    is_one_turn: bool,
}

/// "Your turn", "3 of your turns in a row".
fn turns(p: &mut Text, edge: Edge) -> Option<Timing> {
    if p.took("your turn / any|one of your turns / a turn") && !p.sees("in a row") {
        return Some(Timing { edge, turns: 1, is_in_a_row: false, is_one_turn: false });
    } else if let Some(turns) = p.after("your", |p| p.before(ordinal, "turn")).filter(|_| !p.sees("in a row")) {
        return Some(Timing { edge, turns, is_in_a_row: false, is_one_turn: true });
    }
    let turns = if p.sees("in a row") { 1 } else { count(p)? };
    let is_in_a_row = p.took("consecutive|straight|successive");
    p.took("of your own? / different|separate");
    let is_in_a_row = is_in_a_row | p.took("consecutive");
    (p.took("turn~|round~") || p.sees("in a row")).then_some(())?;
    p.took("of yours");
    Some(Timing { edge, turns, is_one_turn: false, is_in_a_row: is_in_a_row | p.took("in a row / running") })
}

fn timing(p: &mut Text) -> Option<Timing> {
    // To hold something "for" some turns is to hold it without a break.
    let unbroken = |p: &mut Text, edge| {
        let start = p.at;
        let found = p.after(",? for", |p| turns(p, edge))?;
        p.took("in total");
        Some(Timing { is_in_a_row: found.is_in_a_row || !p.has_said(start, "total|different|separate"), ..found })
    };
    let later = |p: &mut Text| p.after("after", |p| p.before(count, "of_your? turns"));
    if let Some(over) = p.attempt(later) {
        return Some(Timing { edge: Edge::Start, turns: over + 1, is_in_a_row: false, is_one_turn: true });
    }
    unbroken(p, Edge::Start).or_else(|| {
        let found = edge(p).and_then(|edge| turns(p, edge))?;
        Some(
            unbroken(p, found.edge)
                .or_else(|| p.after(",?", |p| turns(p, found.edge)))
                .filter(|_| found.turns == 1)
                .unwrap_or(found),
        )
    })
}

fn timed(
    p: &mut Text,
    Timing { edge, turns, is_in_a_row, is_one_turn }: Timing,
    condition: Condition,
) -> Option<Condition> {
    if is_one_turn {
        return Some(Condition::At(edge).and(own_turn_number(turns)).and(condition));
    } else if turns == 1 && !is_in_a_row {
        return Some(Condition::At(edge).and(condition));
    }
    Some(Condition::at_least(Amount::Tally(tracked(p, Tracker::Turns { edge, is_in_a_row, condition })?), turns))
}

fn stop(p: &mut Text) -> Option<(Place, Halves)> {
    let halves = if p.took("reach~|to") { 0 } else { nearness(p)?.0 };
    Some((place(p)?, halves))
}

/// "Touch an enemy base, then get that figure back to your base".
fn trip(p: &mut Text) -> Option<Condition> {
    p.took("you / one of your figures / a figure");
    p.took("get a figure? / gets / that");
    let there = stop(p)?;
    p.took("with a figure / with one of your figures");
    p.need(",? and? then|later / ,? and")?;
    (p.took("get~|bring~|return~|move~|make~_it|come~ that_figure|the_same_figure|that_same_figure|it? back?")
        || p.sees("touches"))
    .then_some(())?;
    p.attempt(|p| p.need("home? to").filter(|()| p.sees("touch")));
    let back = if p.took("home") { (Place::Base(Side::Friendly), 0) } else { stop(p)? };
    p.took(",? without being knocked out on_the_way|in_between|along_the_way?");
    let least = p.after(",?", super::counts::times).unwrap_or(1);
    Some(Condition::at_least(Amount::Tally(tracked(p, Tracker::Trips([there, back]))?), least))
}

/// "… and a figure at the centre", "… and no enemy touching it".
fn more_figures(p: &mut Text) -> Option<Condition> {
    (!p.sees("another / no figure~")).then_some(())?;
    p.attempt(|p| holding(p, Who::All(Side::Friendly))).or_else(|| holding(p, Who::All(Side::Enemy)))
}

fn part(p: &mut Text) -> Option<Condition> {
    let starting_with = |p: &mut Text| {
        let edge = p.one_of(&[("you? start~|begin|starting", Edge::Start), ("you? end|ending|finish", Edge::End)])?;
        let found = turns(p, edge)?;
        let held = p.after("with", |p| p.attempt(|p| holding(p, Who::All(Side::Friendly))).or_else(|| condition(p)));
        let alone = |p: &mut Text| p.after("as the only player|one", modifiers)?.pop();
        let there = |p: &mut Text| match p.attempt(alone) {
            Some(Test::Near(place, halves)) => Some(Condition::alone_at(place, halves)),
            _ => modifiers(p).map(|tests| Condition::some(Group { who: Who::All(Side::Friendly), tests })),
        };
        let mut held = held.or_else(|| condition(p)).or_else(|| there(p))?;
        while let Some(more) = p.after("and", |p| condition(p).or_else(|| more_figures(p))) {
            held = held.and(more);
        }
        let turns = p.after(",?", super::counts::times).filter(|_| found.turns == 1);
        p.took("this game");
        let is_in_a_row = found.is_in_a_row || (turns.is_some() && p.took("in a row / running"));
        timed(p, Timing { turns: turns.unwrap_or(found.turns), is_in_a_row, ..found }, held)
    };
    let with_counters = |p: &mut Text| {
        let least = p.after(
            "at|with|on|reach|reaching|collect|collecting|score|scoring / you? reach|collect|score|get_to",
            count,
        )?;
        Some(Condition::at_least(Amount::Tally(counters(p)?), least))
    };
    let on_a_certain_turn = |p: &mut Text| {
        let when = p.one_of(&[("the_game_reaches|you_reach the_start_of?", Edge::Start)]).or_else(|| edge(p))?;
        let number = p.after("your", |p| p.before(ordinal, "turn"))?;
        let now = Condition::At(when).and(own_turn_number(number));
        Some(p.after(",? if", condition).map_or(now.clone(), |more| now.and(more)))
    };
    let with_counters = |p: &mut Text| {
        let found = with_counters(p)?;
        Some(p.after(",? if|provided", condition).map_or(found.clone(), |more| found.and(more)))
    };
    // A time that a comma sets off is that of all the parts before it.
    let timed_together = |p: &mut Text| {
        let all = p.before(condition, ", and")?.and(condition(p)?);
        let when = p.after(",", timing)?;
        timed(p, when, all)
    };
    p.attempt(trip)
        .or_else(|| p.attempt(timed_together))
        .or_else(|| p.attempt(with_counters))
        .or_else(|| p.attempt(on_a_certain_turn))
        .or_else(|| p.attempt(starting_with))
        .or_else(|| {
            let early = p.before(timing, ",? you_win_if|if?");
            let (start, found) = (p.at, condition(p)?);
            match early.or_else(|| p.after(",?", timing)) {
                Some(_) if early.is_none() && matches!(found, Condition::Any(_)) => p.advise(
                    start,
                    "this time could be that of the last way or of all",
                    "for all, put the time first; for the last, put a comma before \"or\"",
                ),
                Some(when) => timed(p, when, found),
                None => Some(found),
            }
        })
}

pub(super) fn way_to_win(p: &mut Text) -> Option<Condition> {
    let all = |p: &mut Text| {
        let mut found = part(p)?;
        while let Some(more) = p.after(",? and if? / , provided that?", part) {
            found = found.and(more);
        }
        if let Condition::All(parts) = &mut found {
            // The time comes first, and the counts, which may have times of their own, come last.
            parts.sort_by_key(|part| {
                (
                    !matches!(part, Condition::At(_)),
                    matches!(part, Condition::Compare(Amount::Tally(_), ..) | Condition::EveryVisited(_)),
                )
            });
            parts.dedup_by(|a, b| a == b && matches!(a, Condition::At(_)));
            if matches!(parts[..], [Condition::At(_), Condition::At(_), ..]) {
                return p.object(0, "it is never both the start and the end of a turn");
            }
        }
        Some(found)
    };
    let mut found = all(p)?;
    while let Some(other) = p.after(",? or if|when?", all) {
        found = found.or(other);
    }
    Some(found)
}
