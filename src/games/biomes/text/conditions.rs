//! What follows "if", "while" and "unless".

use super::amounts::{expression, lost, played_kinds};
use super::groups::{counted, counters_on, phrase, position, put_in_order, quality};
use super::memory::{Luck, Text};
use super::players::{player, possessive};
use super::qualifiers::{history, possession};
use super::references::{named, on_table};
use super::selectors::things;
use super::vocabulary::measure;
use crate::games::biomes::cards::{
    Amount, Condition, Deed, Group, Kind, Pile, Relation, Role, Test, Things, Who, Within,
};
use crate::language::Limits;

fn compared(amount: &Amount, limits: Limits) -> Condition {
    let each = limits
        .into_iter()
        .map(|(relation, number)| Condition::Compare(amount.clone(), relation, Amount::Fixed(number)));
    each.reduce(Condition::and).unwrap_or(Condition::All(Vec::new()))
}

/// "3 or more", "any", "only one", or nothing before a plural or "another".
fn how_many(p: &mut Text) -> Option<Limits> {
    if p.took("any") || p.sees("another") {
        return Some(vec![(Relation::AtLeast, 1)]);
    }
    let bare = if p.took("only|just") { Relation::Exactly } else { Relation::AtLeast };
    p.limits(bare)
}

/// Faces of the die: "4 or more", "a 5 or 6", "1-3", "an even number".
pub(super) fn faces(p: &mut Text) -> Option<Condition> {
    let (start, Some(Luck::Die(sides))) = (p.at, p.memory.luck) else { return None };
    if let Some(first) = p.one_of(&[("an? even number|result?", 2), ("an? odd number|result?", 1)]) {
        return Some(Condition::Any(
            (first..=sides).step_by(2).map(|face| compared(&Amount::Rolled, vec![(Relation::Exactly, face)])).collect(),
        ));
    }
    let mut all = Vec::new();
    loop {
        p.took("a|an roll_of|result_of?");
        let limits = p.limits(Relation::Exactly)?;
        if !(1..=sides)
            .any(|face| limits.iter().all(|(relation, number)| relation.holds(face.into(), (*number).into())))
        {
            return p.object(start, format!("the die shows 1 to {sides}"));
        }
        all.push(compared(&Amount::Rolled, limits));
        let is_face = |p: &mut Text| {
            p.took("a");
            p.figure().filter(|_| !p.sees("damage|energy|card~"))
        };
        let before = p.at;
        let Some(next) = p.attempt(|p| {
            p.need(",? or / ,")?;
            let next = p.at;
            is_face(p).map(|_| next)
        }) else {
            p.at = before;
            break;
        };
        p.at = next;
    }
    Some(if all.len() == 1 { all.remove(0) } else { Condition::Any(all) })
}

pub(super) fn luck(p: &mut Text) -> Option<Condition> {
    if p.memory.luck? != Luck::Coin {
        p.need("you roll|rolled|get / the die? result|roll|die|total is|was|shows / it is|shows|was")?;
        return faces(p);
    }
    let heads = |relation, number| compared(&Amount::Heads, vec![(relation, number)]);
    if let Some(limits) = p.before(
        |p| {
            p.took("you get|flip / there are");
            p.limits(Relation::AtLeast)
        },
        "of_them? are|is? heads",
    ) {
        return Some(compared(&Amount::Heads, limits));
    }
    p.one_of(&[
        ("both of_them|coins? are heads", heads(Relation::AtLeast, 2)),
        ("both|all of_them|coins? are tails", heads(Relation::Exactly, 0)),
        (
            "it_is|it_lands|it_comes_up|the_coin_is|the_result_is|you_get? on? heads / you win the flip",
            heads(Relation::AtLeast, 1),
        ),
        (
            "it_is|it_lands|it_comes_up|the_coin_is|the_result_is|you_get? on? tails / you lose the flip",
            heads(Relation::Exactly, 0),
        ),
    ])
}

/// Something that `who` has: energy, material, pieces or cards.
fn holding(p: &mut Text, who: Who) -> Option<Amount> {
    if let Some(measure) = measure(p, Kind::Player) {
        p.took("left|remaining");
        return Some(Amount::Of(Things::Players(who), measure));
    }
    let (start, actor) = (p.at, std::mem::replace(&mut p.memory.actor, who));
    let group = counted(p)?;
    p.memory.actor = actor;
    if ![Who::Both, who].contains(&group.owner) {
        return p.object(start, "this names two different owners");
    }
    Some(Amount::Count(Group { owner: who, ..group }))
}

fn with_owner(amount: &Amount, owner: Who) -> Amount {
    match amount {
        Amount::Count(group) => Amount::Count(Group { owner, ..group.clone() }),
        Amount::Of(_, measure) => Amount::Of(Things::Players(owner), measure.clone()),
        _ => amount.clone(),
    }
}

fn about_a_player(p: &mut Text) -> Option<Condition> {
    let who = player(p).filter(|&who| who != Who::Both)?;
    p.memory.mention(Things::Players(who), false);
    let is_denied = p.took("do|does|did|have|has not");
    let found = if p.took("have|has? already? played|play") {
        let is_other = p.took("another");
        let limits = if is_other { vec![(Relation::AtLeast, 2)] } else { how_many(p)? };
        let deeds = played_kinds(p)?.iter().copied().map(Deed::Played).collect();
        p.need("this turn")?;
        compared(&Amount::Deeds(who, deeds), limits)
    } else if p.took("are|is holding") {
        let (limits, group) = (how_many(p)?, phrase(p)?.group);
        compared(&Amount::Count(Group { owner: who, within: Within::Pile(Pile::Hand), ..group }), limits)
    } else {
        p.need("have|has|control~")?;
        if let Some(found) = p.attempt(|p| {
            let relation = p.one_of(&[
                ("more", Relation::More),
                ("less|fewer", Relation::Less),
                ("at_least? as much|many", Relation::AtLeast),
            ])?;
            let own = holding(p, who)?;
            let rival = p.after("than|as", player).filter(|&rival| rival != who && rival != Who::Both)?;
            p.took("do|does|have|has");
            Some(Condition::Compare(own.clone(), relation, with_owner(&own, rival)))
        }) {
            found
        } else {
            let (limits, amount) = (how_many(p)?, holding(p, who)?);
            let reopened = p.open_end().zip(limits.first()).map(|(relation, (_, number))| vec![(relation, *number)]);
            compared(&amount, reopened.unwrap_or(limits))
        }
    };
    Some(if is_denied { found.not() } else { found })
}

fn about_a_pile(p: &mut Text) -> Option<Condition> {
    let (who, pile) = (possessive(p)?, p.attempt(super::vocabulary::pile));
    let group = match pile {
        Some(pile) => Group::in_pile(who, pile),
        None => Group { owner: who, zone: Some(super::vocabulary::zone(p)?), ..Group::all(Kind::Alien) },
    };
    p.need(if pile.is_some() { "is empty" } else { "is empty / has no alien~" })?;
    Some(compared(&Amount::Count(group), vec![(Relation::Exactly, 0)]))
}

fn existence(p: &mut Text) -> Option<Condition> {
    let is_leading = p.took("there is|are");
    let limits = how_many(p)?;
    if let Some(counters) = p.attempt(counters_on).filter(|_| is_leading) {
        return Some(compared(&counters, limits));
    } else if let Some(deeds) = p.attempt(|p| {
        let owner = p.one_of(&[("friendly|of_your", Who::You), ("enemy", Who::Opponent)]).unwrap_or(Who::Both);
        let deed = lost(played_kinds(p)?)?;
        let owner = if p.took("you control|controlled") { Who::You } else { owner };
        p.need("has|have? died this turn / was|were destroyed|killed this turn")
            .map(|()| Amount::Deeds(owner, vec![deed]))
    }) {
        return Some(compared(&deeds, limits));
    }
    p.took("of");
    let mut group = counted(p)?;
    if !is_leading && !p.took("is|are in play") {
        p.took("is|are").then_some(()).or_else(|| p.sees("occupies").then_some(()))?;
        let place = p.after("occupies", named).and_then(|stack| super::memory::anchor(&stack));
        if place.is_some() {
            group.stack = place
        } else {
            position(p, &mut group)?
        }
        put_in_order(&mut group);
    }
    if let (Some(one), Kind::Alien) = (group.stack, group.kind) {
        p.memory.mention(Things::Beside(Kind::Alien, one), false);
    }
    Some(compared(&Amount::Count(group), limits))
}

/// What a piece or a card is, has or did.
pub(super) fn predicate(p: &mut Text, subject: Things) -> Option<Condition> {
    let (start, kind) = (p.at, subject.kind());
    let mut group = Group { within: Within::Anywhere, ..Group::all(kind) };
    let is_there = Condition::Is(subject.clone(), Group { within: Within::Stacks, ..Group::all(kind) });
    if let Some(survives) = p.one_of(&[
        ("dies|died|is_destroyed|is_killed|is_knocked_out|was_destroyed|is_dead this_way?", false),
        ("survive~|survived|is_still_alive|is_still_in_play|is_in_play|is_alive|does_not_die", true),
    ]) {
        return Some(if survives { is_there } else { is_there.not() });
    } else if let Some(test) = p.attempt(history) {
        group.tests.push(test);
        return Some(Condition::Is(subject, group));
    }
    let has = p.one_of(&[("does|do not have", true), ("has|have|contains", false)]);
    let is_denied = match has {
        Some(is_denied) => {
            if let Some(company) = p.attempt(|p| {
                let limits = how_many(p)?;
                Some((limits, counted(p).filter(|_| kind == Kind::Stack)?))
            }) {
                p.took("in|on it");
                let count = Amount::Count(Group { stack: super::memory::anchor(&subject), ..company.1 });
                return Some(if is_denied { compared(&count, company.0).not() } else { compared(&count, company.0) });
            }
            group.tests = possession(p, kind)?;
            is_denied
        }
        None => {
            p.took("is|are|was|were already|still?").then_some(())?;
            let is_denied = p.took("not");
            description(p, start, &mut group)?;
            is_denied
        }
    };
    put_in_order(&mut group);
    // What is denied of a piece is still said of it, so it must be there.
    if is_denied
        && group.tests.len() == 1
        && group.zone.is_none()
        && group.kind == kind
        && group.stack.is_none()
        && group.owner == Who::Both
    {
        group.tests = group.tests.into_iter().map(Test::not).collect();
        return Some(Condition::Is(subject, group));
    }
    Some(if is_denied { Condition::Is(subject, group).not() } else { Condition::Is(subject, group) })
}

fn description(p: &mut Text, start: usize, group: &mut Group) -> Option<()> {
    if p.took("your only alien / alone") {
        return p.advise(start, "say this by counting the others", "write \"you have no other aliens\"");
    } else if let Some(found) = p.after("a|an", |p| phrase(p).filter(|found| !found.is_plural)) {
        *group = Group { within: if found.is_located { found.group.within } else { Within::Anywhere }, ..found.group };
    } else if let Some(owner) = p.one_of(&[("yours|friendly", Who::You), ("an? enemy", Who::Opponent)]) {
        group.owner = owner;
    } else if let Some(test) = p.attempt(quality) {
        group.tests.push(test);
    } else {
        position(p, group)?;
    }
    Some(())
}

fn about_a_card(p: &mut Text) -> Option<Condition> {
    let start = p.at;
    if let Some(kind) =
        p.after("this|it|this_alien attacked|attacks|is_attacking|hit|hits / the defender|target is|was", |p| {
            p.one_of(&[
                ("an enemy? alien", Kind::Alien),
                ("a|an enemy? biome|stack", Kind::Biome),
                ("energy / the|your opponent 's_energy? directly?", Kind::Player),
            ])
        })
    {
        let defender = p.memory.combatants()?[1].role.of(Kind::Anything);
        return Some(Condition::Is(Things::The(defender), Group { within: Within::Anywhere, ..Group::all(kind) }));
    } else if p
        .took("this|that|it|this_damage|this_attack|the_attack|this_alien kill~|destroy~|knocks_out|killed|destroyed")
    {
        let foe = p.memory.combatants().map(|[_, defender]| Things::The(defender)).filter(|_| p.sees("an|a"));
        let victim = match foe {
            Some(Things::The(one)) => {
                Things::The(one.role.of(p.one_of(&[("an enemy? alien", Kind::Alien), ("a biome", Kind::Biome)])?))
            }
            _ => p
                .memory
                .mentions
                .iter()
                .rfind(|it| it.things != Things::The(p.memory.this()))
                .map(|it| it.things.clone())
                .filter(|_| p.took("it|the_alien|that_alien"))
                .or_else(|| named(p))?,
        };
        p.memory.mention(victim.clone(), false);
        let anywhere = |within| Condition::Is(victim.clone(), Group { within, ..Group::all(victim.kind()) });
        return Some(anywhere(Within::Anywhere).and(anywhere(Within::Stacks).not()));
    }
    let subject = if p.sees("target") { things(p)? } else { named(p)? };
    if subject == Things::The(Role::This.of(Kind::Event)) {
        on_table(p, start)?;
    }
    if !p.memory.is_plural(&subject) && !matches!(subject, Things::The(one) if one.role == Role::Each) {
        p.memory.mention(subject.clone(), false);
    }
    predicate(p, subject)
}

fn comparison(p: &mut Text) -> Option<Condition> {
    let amount = expression(p)?;
    p.need("is|are|was")?;
    if let Some(limits) = p.attempt(|p| p.limits(Relation::Exactly).filter(|_| !p.sees("times|plus|minus"))) {
        return Some(compared(&amount, limits));
    }
    let relation = p.relation()?;
    let rival = p.attempt(|p| {
        p.one_of(&[("yours", Who::You), ("theirs / your|the opponent 's", Who::Opponent)])
            .filter(|_| !p.sees("energy|material|hand"))
    });
    Some(Condition::Compare(
        amount.clone(),
        relation,
        rival.map_or_else(|| expression(p), |rival| Some(with_owner(&amount, rival)))?,
    ))
}

fn simple(p: &mut Text) -> Option<Condition> {
    if p.took("it is not all true that") {
        return condition(p).map(Condition::not);
    } else if p.took("it is not true that") {
        return simple(p).map(Condition::not);
    } else if let Some(who) = p.after("it is", |p| p.before(possessive, "turn")) {
        return Some(Condition::TurnOf(who));
    }
    p.first(&[&luck, &about_a_player, &about_a_pile, &about_a_card, &existence, &comparison])
}

/// Several are joined by "and" or by "or", but not by both.
pub(super) fn condition(p: &mut Text) -> Option<Condition> {
    let first = simple(p)?;
    if let Some(second) = p.after("or", simple) {
        let mut any = vec![first, second];
        any.extend(std::iter::from_fn(|| p.after("or", simple)));
        return Some(Condition::Any(any));
    }
    Some(std::iter::from_fn(|| p.after("and", simple)).fold(first, Condition::and))
}

/// "While …", "unless …" or "during your turn", on lasting text or a trigger.
pub(super) fn proviso(p: &mut Text) -> Option<Condition> {
    if let Some(who) = p.after("only? during|on", |p| p.before(possessive, "turn~")) {
        return Some(Condition::TurnOf(who));
    } else if p.took("unless") {
        return condition(p).map(Condition::not);
    }
    p.need("only? while|if|when|as_long_as|so_long_as|for_as_long_as")?;
    // "While damaged", with no verb, is said of what was named last.
    p.attempt(condition).or_else(|| {
        let subject = super::references::it(p, None)?;
        let mut group = Group { within: Within::Anywhere, ..Group::all(subject.kind()) };
        description(p, p.at, &mut group)?;
        Some(Condition::Is(subject, group))
    })
}
