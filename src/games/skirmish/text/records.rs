//! Facts about what a player has done so far.

use super::counts::{ENEMIES, FRIENDS, ON_THEIR_TURN, count, some_pieces, spelt_out_tally, tally, times, victims};
use super::memory::{Text, tracked};
use super::nouns::{figures, modifiers, narrow, noun};
use super::predicates::started;
use super::triggers::deed;
use crate::games::skirmish::cards::{Amount, Condition, Group, Happening, Status, Test, Tracker, Trigger, Who};

/// "Your figures have touched each of your flags, in any order."
pub(super) fn about_visits(p: &mut Text) -> Option<Condition> {
    const AT_ANY_TIME: &str = ",? at least once / ,? in any order / ,? not necessarily at the same time / ,? at some point|time / ,? during|over the game / one at a time / this game";
    let is_past = p.took("you|your_figures|friendly_figures have touched|visited|reached / you|your_figures? visit");
    let (pieces, least) = p.attempt(|p| some_pieces(p).filter(|_| is_past)).or_else(|| {
        p.after("you|your_figures? touch", |p| some_pieces(p).filter(|_| p.sees(AT_ANY_TIME))).or_else(|| {
            p.before(some_pieces, "has|have been touched|visited by your_figures|a_friendly_figure|one_of_your_figures")
        })
    })?;
    while p.took(AT_ANY_TIME) {}
    (p.memory.is_base && !p.sees("at once / at the same time / simultaneously")).then_some(())?;
    let index = tracked(p, Tracker::Visits(pieces))?;
    Some(least.map_or(Condition::EveryVisited(index), |least| Condition::at_least(Amount::Tally(index), least)))
}

/// What the player has done so far.
pub(super) fn about_deeds(p: &mut Text) -> Option<Condition> {
    let is_marked = |p: &mut Text| noun(p).filter(|it| it.group.tests == [Test::Marked] && p.sees("has? wins|won"));
    if p.before(is_marked, "has?").is_some() {
        let (least, mut trigger) = fights(p)?;
        narrow(&mut trigger.subject, Test::Marked);
        return Some(Condition::at_least(tally(p, trigger)?, least));
    }
    p.took("you have? / your figures have? / have");
    let of_friends = |happening, foe| Trigger { happening, subject: FRIENDS.group(), foe };
    let (least, trigger) = if p.took("survive~|survived|surviving for?") {
        return Some(Condition::at_least(Amount::Turns, p.before(count, "of_your? turn~")?));
    } else if p.took("win|won|winning a|one fight~|combat with each|all of? your three|3? figure? card~ / a_figure_from? each of your three|3? figure? cards has won a|one|at_least_one fight|combat") {
        return Some(Condition::at_least(Amount::Winners, 3));
    } else if p.took("knock~|knocked|knocking out a|one|at_least_one figure from|of") {
        let is_each = p.took("each|all of?");
        let least = p.attempt(|p| count(p).filter(|&least| least > 1 || !is_each)).or(is_each.then_some(3)).filter(|&least| least <= 3)?;
        p.took("different");
        p.need("of? one|an|the|your|the_same|a_single|any_one? enemy|opponent 's? three|3? different? figure? card~")?;
        return Some(Condition::at_least(Amount::Victims, least));
    } else if let Some(found) = p.after("knock~|knocked out", |p| Some((noun(p)?.whichever()?, times(p)?))) {
        (found.1, of_friends(Happening::KnocksOut, Some(Group { who: ENEMIES, ..found.0 })))
    } else if p.took("knock~|knocked|knocking out") {
        let least = count(p)?;
        p.took("of");
        (least, of_friends(Happening::KnocksOut, Some(victims(p)?)))
    } else if let Some(found) = p.after("lose|lost", |p| p.before(count, "of_your? figure~")) {
        (found, of_friends(Happening::Falls, None))
    } else if let Some(found) = p.after("it has happened", times) {
        return Some(Condition::at_least(spelt_out_tally(p)?, found));
    } else if let Some(found) = p.attempt(fights) {
        found
    } else if let Some(found) = p.after("redeploy~|redeployed|redeploying", |p| p.attempt(times).or_else(|| p.after("on", |p| p.before(count, "different|separate? turns")))).or_else(|| p.after("spend|spent|used|use", |p| p.before(count, "turns redeploying|to_redeploy"))) {
        (found, of_friends(Happening::Redeploys, None))
    } else if let Some(found) = p.after("draw|drawn|drew", |p| p.after(super::nouns::INFINITY, |p| p.attempt(times).or_else(|| p.after("in", |p| p.before(count, "different? fights"))))) {
        (found, Trigger { subject: FRIENDS.that(Test::Status(Status::DrewInfinity)), ..of_friends(Happening::Draws, None) })
    } else if let Some(found) = p.attempt(|p| Some((deed(p, FRIENDS.group(), false)?, times(p)?))) {
        (found.1, found.0)
    } else {
        let least = p.before(count, "of?")?;
        let (mut subject, _) = p.before(figures, "has|have been knocked out")?;
        p.after("while?", modifiers).unwrap_or_default().into_iter().for_each(|test| narrow(&mut subject, test));
        (least, Trigger { happening: Happening::Falls, subject, foe: None })
    };
    Some(Condition::at_least(tally(p, trigger)?, least))
}

/// "Win 3 fights while attacking".
fn fights(p: &mut Text) -> Option<(i16, Trigger)> {
    let verbs =
        [("win~|won|winning", Happening::Wins), ("lose|lost|losing", Happening::Loses), ("tie|tied", Happening::Ties)];
    let (happening, least) = (p.one_of(&verbs)?, p.before(count, "fight~|combat")?);
    // What the foe is compared with.
    let outer = p.memory.subject.replace(Who::It);
    let (mut subject, foe) = (FRIENDS.group(), p.after("against", |p| noun(p)?.whichever()));
    p.memory.subject = outer;
    let on_their_turn = |p: &mut Text| p.need(ON_THEIR_TURN).map(|()| Status::Defending);
    p.attempt(started)
        .or_else(|| p.attempt(on_their_turn))
        .into_iter()
        .for_each(|part| narrow(&mut subject, Test::Status(part)));
    let with_infinity =
        |p: &mut Text| p.need(super::nouns::INFINITY).map(|()| vec![Test::Status(Status::DrewInfinity)]);
    let tests = p.after("with|by_drawing", with_infinity).or_else(|| p.after("while|as|when?", modifiers));
    tests.unwrap_or_default().into_iter().for_each(|test| narrow(&mut subject, test));
    Some((least, Trigger { happening, subject, foe }))
}
