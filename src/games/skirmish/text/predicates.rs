//! What can be true of a figure.

use super::memory::Text;
use super::nouns::{INFINITY, is_marked, named, noun};
use super::places::{near, nearness};
use crate::games::skirmish::cards::{Place, Relation, Side, Stat, Status, Test, Who, Yardstick};
use crate::language::Limits;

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

/// "Combat 4 or more", "a higher roll than this".
pub(super) fn number(p: &mut Text) -> Option<Test> {
    let stat =
        |p: &mut Text| p.one_of(&[("printed|base? combat value?", Stat::Combat), ("printed? roll value?", Stat::Roll)]);
    let limited = |stat, limits: Limits| match limits[..] {
        [(relation, number)] => Some(Test::Number(stat, relation, Yardstick::Fixed(number))),
        _ => None,
    };
    p.first(&[
        &|p| {
            p.took("a");
            let found = stat(p)?;
            p.took("of|is");
            limited(found, p.limits(Relation::Exactly)?)
        },
        &|p| {
            let limits = p.limits(Relation::Exactly)?;
            let found = stat(p)?;
            limited(found, p.open_end().map_or(limits.clone(), |relation| vec![(relation, limits[0].1)]))
        },
        &|p| {
            let relation =
                p.one_of(&[("a? higher|greater|more", Relation::More), ("a? lower|less", Relation::Less)])?;
            let found = stat(p)?;
            let other = p.after("than", |p| {
                p.one_of(&[("its|her|their own? / it has / theirs|hers", p.memory.subject)]).or_else(|| Some(named(p)))
            });
            Some(Test::Number(found, relation, Yardstick::Of(other.unwrap_or(p.memory.subject)?)))
        },
    ])
}

/// "No friend within 1 card of it", after "has" or "with". A friend of an enemy is an enemy.
fn company(p: &mut Text) -> Option<Test> {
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

fn fighting(p: &mut Text) -> Option<Test> {
    Some(Test::Fighting(Box::new(noun(p)?.whichever()?)))
}

/// What may follow a noun, "is" or "while": "touching cover", "attacking a squad".
pub(super) fn modifiers(p: &mut Text) -> Option<Vec<Test>> {
    if let Some(tests) = p.after("not", modifiers) {
        return if let [only] = &tests[..] { Some(vec![only.clone().not()]) } else { None };
    }
    let role = p.one_of(&[
        ("attacking from a distance|range / attacking at|from range", Status::AtRange),
        ("attacking / the attacker / charging", Status::Attacking),
        ("defending against? / the defender / being? attacked by?", Status::Defending),
    ]);
    let follows_as = p.at > 0 && p.word_at(p.at - 1) == "as";
    let bare = [("attacker", Status::Attacking), ("defender", Status::Defending)];
    if let Some(role) = role.or_else(|| follows_as.then(|| p.one_of(&bare))?) {
        return Some([Test::Status(role)].into_iter().chain(p.attempt(fighting)).collect());
    }
    let statuses = [
        ("currently? knocked out / off the table", Test::Status(Status::Out)),
        ("still? on the table / in play", Test::Status(Status::Out).not()),
        ("in|part_of a squad", Test::Status(Status::InSquad)),
        (
            "in|on your own? half|side of_the_table? / closer|nearer to your|this base than to an|any|the? enemy base",
            Test::Status(Status::InOwnHalf),
        ),
        (
            "in|on the|an|your? enemy|opponent 's? half|side of_the_table? / closer|nearer to an|the enemy base than to your|this|yours own? base|one?",
            Test::Status(Status::InOwnHalf).not(),
        ),
        ("of|from another|a_different of_your? card~", Test::OfCard(p.memory.subject.unwrap_or(Who::This)).not()),
        ("beaten", Test::Status(Status::Beaten)),
        ("tied / in|on a tie", Test::Status(Status::Tied)),
    ];
    let found = p.first(&[
        &|p| p.one_of(&statuses),
        &|p| near(p).inspect(|found| p.memory.whereabouts = Some(found.clone())),
        &|p| p.need("there / that close").filter(|()| !p.sees("is|are")).and_then(|()| p.memory.whereabouts.clone()),
        &|p| p.after("fighting against? / in a? fight|combat with|against / against / versus|vs", fighting),
        &|p| p.need("fighting / in a? fight|combat").map(|()| Test::Fighting(Box::new(Who::All(Side::Any).group()))),
        &|p| p.after("with|whose", number),
        &|p| p.after("with", company),
        &|p| p.need("without fighting|starting_a_fight").map(|()| Test::Status(Status::Fought).not()),
        &|p| is_marked(p).then_some(Test::Marked),
        &|p| p.after("other than", named).map(Test::OtherThan),
        &|p| p.after("on the card of", named).map(Test::OfCard),
    ])?;
    Some(vec![found])
}

/// A verb phrase: "is touching cover", "did not move this turn".
pub(super) fn predicate(p: &mut Text) -> Option<Vec<Test>> {
    if let Some(tests) = p.after(
        "is|are|was|were|ends_its_move|ends_a_move|ends|stands|starts_the_turn also|still|each|all|both?",
        modifiers,
    ) {
        return Some(tests);
    }
    // "A friend is touching it and no enemy is."
    if p.attempt(|p| p.need("is|are|does").filter(|()| p.rest().is_empty() || p.sees(",|at"))).is_some() {
        return Some(vec![p.memory.whereabouts.clone()?]);
    }
    let is_denied = p.took("did|does|do|has|have not / didn't|doesn't|don't|hasn't|haven't");
    p.took("has|have");
    let status = |p: &mut Text| {
        let found = p.one_of(&[
            ("moved|move~ into combat|contact|the_fight this_turn? / started|start~ the fight / attacked|charged this_turn?", Status::Attacking),
            ("moved|move this_turn?", Status::Moved),
            ("fought|fight this_turn?", Status::Fought),
            ("lost|loses the_fight|the_combat|that_fight?", Status::Beaten),
            ("won|wins the_fight|the_combat|that_fight?", Status::Victorious),
        ]);
        let is_a_result = matches!(found, Some(Status::Beaten | Status::Victorious));
        (!is_a_result || (p.memory.has_result && !p.sees("a|ties|the|fights"))).then_some(())?;
        found
            .or_else(|| p.after("drew|draw~|drawn", |p| p.need(INFINITY)).map(|()| Status::DrewInfinity))
            .map(Test::Status)
    };
    let found = p.first(&[
        &status,
        &number,
        &|p| p.has_said(p.at.saturating_sub(1), "has|have").then(|| company(p))?,
        &|p| p.after("fight~", fighting),
        &|p| p.after("a margin of", margin),
        &|p| p.after("drew|draw~|drawn", |p| p.before(drawn_roll, "for this|it figure?")),
        &|p| p.after("drew|draw~|drawn", drawn_roll),
        &|p| p.sees("touch~").then(|| modifiers(p)?.pop())?,
        &|p| p.need("survive~|survived").filter(|()| p.memory.has_result).map(|()| Test::Status(Status::Out).not()),
    ])?;
    let by = p.after("by", margin).filter(|_| !is_denied);
    Some([if is_denied { found.not() } else { found }].into_iter().chain(by).collect())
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

/// Several of them, joined by "and" or by "or".
pub(super) fn predicates(p: &mut Text) -> Option<Vec<Test>> {
    let mut tests = p.attempt(predicate)?;
    let next = |p: &mut Text| p.attempt(predicate).or_else(|| p.attempt(modifiers));
    while let Some(more) = p.after("and", next) {
        tests.extend(more);
    }
    while let Some(more) = p.after("or", |p| next(p).filter(|more| more.len() == 1 && tests.len() == 1)) {
        let earlier = if let [Test::Any(any)] = &tests[..] { any.clone() } else { tests };
        tests = vec![Test::Any([earlier, more].concat())];
    }
    Some(tests)
}
