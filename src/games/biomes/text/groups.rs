//! Nouns with their adjectives and what follows them: "other lava aliens you control with 3 or less attack".

use super::memory::{Slot, Text, anchor};
use super::players::{player, possessive};
use super::qualifiers::{Phrase, at_least_one, history, in_pile, is_empty, own, possession};
use super::references::{it, named, whereabouts};
use super::vocabulary::{card_name, counter, keyword_name, measure, token_name, type_name, zone};
use crate::games::biomes::cards::{
    Amount, Counter, Group, Kind, Measure, Relation, Role, Stat, Status, Test, Things, Who, Within,
};

/// A word that may stand before a noun, or after "is".
pub(super) fn quality(p: &mut Text) -> Option<Test> {
    if p.took("non") {
        let kind = p.one_of(&[("alien", Kind::Alien), ("biome", Kind::Biome), ("event", Kind::Event)]);
        return Some(kind.map(Test::Kind).or_else(|| quality(p))?.not());
    } else if let Some(first) = type_name(p) {
        let mut types = vec![Test::Type(first)];
        while let Some(next) = p.after("or|and/or|,_or|,", type_name) {
            types.push(Test::Type(next));
        }
        return if types.len() == 1 { types.pop() } else { Some(Test::Any(types)) };
    }
    p.one_of(&[
        ("damaged|wounded|injured|hurt", at_least_one(Measure::Damage)),
        ("undamaged|unhurt|unharmed / at full health", at_least_one(Measure::Damage).not()),
        ("evolved|evolution", Test::Status(Status::Evolved)),
        ("unevolved|basic", Test::Status(Status::Evolved).not()),
        ("token", Test::Status(Status::Token)),
        ("nontoken", Test::Status(Status::Token).not()),
        ("starving", Test::Status(Status::Starving)),
        ("stunned|frozen|paralyzed|paralysed|asleep", Test::Status(Status::Stunned)),
        ("poisoned", at_least_one(Measure::Counters(Some(Counter::Poison)))),
        ("empty|unoccupied|vacant|uninhabited", is_empty()),
        ("occupied|inhabited", is_empty().not()),
        ("weakest", Test::Extreme(Measure::Stat(Stat::Attack), Relation::Less)),
        ("strongest", Test::Extreme(Measure::Stat(Stat::Attack), Relation::More)),
        ("most damaged", Test::Extreme(Measure::Damage, Relation::More)),
    ])
    .or_else(|| keyword_name(p).map(Test::Has))
}

/// Before the noun. The noun itself comes next, unless a word such as "enemies" was it.
fn adjective(p: &mut Text, phrase: &mut Phrase) -> Option<()> {
    let (start, group) = (p.at, &mut phrase.group);
    if p.took("other|another") {
        phrase.is_other = true;
    } else if let Some(owner) =
        p.attempt(possessive).or_else(|| p.one_of(&[("friendly|allied", Who::You), ("enemy", Who::Opponent)]))
    {
        own(p, start, group, owner)?;
    } else if let Some(within) = p.one_of(&[
        ("top or buried", Within::Stacks),
        ("top|active", Within::Table),
        ("buried|covered", Within::Buried),
    ]) {
        (group.within, phrase.is_located) = (within, true);
    } else if let Some(found) = zone(p) {
        group.zone = Some(found);
    } else {
        group.tests.push(quality(p)?);
    }
    Some(())
}

fn noun(p: &mut Text, phrase: &mut Phrase) -> Option<()> {
    let (start, group) = (p.at, &mut phrase.group);
    let either = |p: &mut Text| p.one_of(&[("alien~", Kind::Alien), ("biome~", Kind::Biome), ("event~", Kind::Event)]);
    if let Some(first) = either(p) {
        let is_plural = p.has_said(start, "aliens|biomes|events");
        let second = p.after(if is_plural { "and/or|or|and" } else { "and/or|or" }, |p| {
            either(p).filter(|&second| second != first)
        });
        group.kind = second.map_or(first, |_| Kind::Card);
        group.tests.extend(second.map(|second| Test::Any(vec![Test::Kind(first), Test::Kind(second)])));
        group.tests.extend(p.took("token~").then_some(Test::Status(Status::Token)));
        p.took("card~");
    } else if let Some(kind) =
        p.one_of(&[("stack~", Kind::Stack), ("card~|permanent~", Kind::Card), ("target~|character~", Kind::Anything)])
    {
        group.kind = kind;
    } else if p.took("tokens") {
        group.tests.push(Test::Status(Status::Token));
    } else if let Some(owner) = p.one_of(&[("enemies", Who::Opponent), ("allies|ally", Who::You)]) {
        own(p, start, group, owner)?;
    } else {
        let from_sheet = card_name(p).map(|(card, is_plural)| (card.name.clone(), card.kind.into(), is_plural));
        let (name, kind, is_plural) =
            from_sheet.or_else(|| token_name(p).map(|(name, is_plural)| (name, Kind::Alien, is_plural)))?;
        // A name alone is this card itself.
        let before = p.word_at(start.wrapping_sub(1));
        let is_any = is_plural
            || "a an other another each any target friendly enemy your one random 1"
                .split(' ')
                .any(|word| word == before);
        is_any.then_some(())?;
        (group.kind, phrase.is_plural) = (kind, is_plural);
        group.tests.push(Test::Named(name));
        p.took("card~|token~");
    }
    phrase.is_plural |=
        p.has_said(start, "aliens|biomes|events|cards|stacks|tokens|enemies|allies|targets|characters|permanents");
    Some(())
}

/// "In the front zone", "on a lava biome", "here".
pub(super) fn position(p: &mut Text, group: &mut Group) -> Option<()> {
    let start = p.at;
    if let Some((owner, found)) = p.after("in", |p| {
        let owner = p.attempt(possessive).or_else(|| p.one_of(&[("the|an? enemy", Who::Opponent)]));
        p.took("the|a|either|both");
        Some((owner, zone(p)?))
    }) {
        group.zone.replace(found).is_none_or(|earlier| earlier == found).then_some(())?;
        owner.map_or(Some(()), |owner| own(p, start, group, owner))
    } else if let Some(one) = p.attempt(|p| {
        let things = if p.took("in the same zone as") {
            named(p)?
        } else if p.took("in this zone") {
            Things::The(p.memory.this())
        } else {
            p.need("in its|that|the_same zone")?;
            it(p, None)?
        };
        anchor(&things)
    }) {
        own(
            p,
            start,
            group,
            if one == p.memory.this() && group.owner == Who::Both {
                Who::You
            } else if group.owner == Who::Both {
                Who::OwnerOf(one)
            } else {
                group.owner
            },
        )?;
        group.tests.push(Test::ZoneOf(one));
        Some(())
    } else if let Some(ground) = p.after("on|in|under|on_top_of a|an|another|one_of|any?", |p| {
        phrase(p).filter(|ground| !ground.is_other || group.kind == Kind::Biome)
    }) {
        let is_stacked = group.kind == Kind::Biome && ground.group.kind == Kind::Biome;
        let mut ground =
            Group { within: if is_stacked { Within::Buried } else { ground.group.within }, ..ground.group };
        ((ground.kind == Kind::Alien) != (group.kind == Kind::Alien) || is_stacked).then_some(())?;
        ground.is_on_table().then_some(())?;
        ground.kind = if ground.kind == Kind::Stack && ground.tests.iter().all(|test| matches!(test, Test::Type(_))) {
            Kind::Biome
        } else {
            ground.kind
        };
        group.tests.push(Test::With(Box::new(ground)));
        Some(())
    } else {
        // "Of", "from" and "to" belong to the verb.
        (!p.sees("of|from|to|onto")).then_some(())?;
        let is_beneath = p.took("under|beneath|below|underneath");
        let one = if is_beneath { anchor(&named(p)?)? } else { whereabouts(p)? };
        if is_beneath && one.kind == Kind::Biome {
            group.within = Within::Buried;
        }
        if one.role == Role::This && group.owner == Who::Opponent {
            return p.advise(
                start,
                "no enemy can ever be in this card's stack",
                "speak of a zone, as in \"enemy aliens in the front zone\"",
            );
        }
        group.stack.replace(one).is_none().then_some(())
    }
}

fn qualifier(p: &mut Text, phrase: &mut Phrase) -> Option<()> {
    let (start, kind) = (p.at, phrase.group.kind);
    let group = &mut phrase.group;
    if p.took("in play / on the battlefield|board|table|field") {
        phrase.is_located |= kind == Kind::Card;
    } else if let Some(owner) = p.before(|p| { p.took("that"); player(p) }, "control~|own~|have_in_play|has_in_play") {
        own(p, start, group, owner)?;
    } else if let Some(owner) = p.before(player, "have|has").filter(|_| !p.sees("played|lost|no|more|less|fewer")) {
        own(p, start, group, owner)?;
    } else if p.took("you do not control") {
        own(p, start, group, Who::Opponent)?;
    } else if let Some(left_out) = p.after("other than / except / besides", named) {
        group.tests.push(other_than(&left_out)?);
    } else if let Some(one) = p.after("of the same type as / that shares|share a type with", named) {
        group.tests.push(Test::TypeOf(anchor(&one)?));
    } else if p.took("of the same type / of that type") {
        group.tests.push(Test::TypeOf(anchor(&it(p, None)?)?));
    } else if let Some(one) = p.after("that evolve~ from", p.memory.lexicon.wholes.things) {
        group.tests.push(Test::EvolvesFrom(anchor(&one)?));
    } else if let Some(name) = p.after("named|called", |p| card_name(p).map(|(card, _)| card.name.clone()).or_else(|| Some(token_name(p)?.0))) {
        group.tests.push(Test::Named(name));
    } else if p.took("whose consumption is greater|higher|more than its stack 's resources / whose consumption exceeds its stack 's resources") {
        group.tests.push(Test::Status(Status::Starving));
    } else if let Some(test) = p.after("whose", |p| {
        let measure = p.before(|p| measure(p, kind), "is")?;
        let fixed = p.attempt(|p| p.limits(Relation::Exactly).filter(|limits| limits.len() == 1)).map(|limits| (limits[0].0, Amount::Fixed(limits[0].1)));
        let (relation, amount) = fixed.or_else(|| Some((p.relation()?, (p.memory.lexicon.wholes.expression)(p)?)))?;
        Some(Test::Measure(measure, relation, amount))
    }) {
        group.tests.push(test);
    } else if let Some(tests) = p.after("with / that has|have|contains", |p| possession(p, kind)) {
        group.tests.extend(tests);
    } else if let Some(mut tests) = p.after("without / with no / that does|do not have", |p| possession(p, kind).filter(|tests| tests.len() == 1)) {
        group.tests.extend(tests.pop().map(Test::not));
    } else if let Some(test) = p.after("that is|are not a|an?", quality).map(Test::not).or_else(|| p.after("that is|are", quality)).or_else(|| p.after("that", history)) {
        group.tests.push(test);
    } else if let Some(limits) = p.after("that cost~ / costing", |p| p.limits(Relation::Exactly)) {
        let cost = Measure::Stat(super::vocabulary::cost_of(p, kind));
        group.tests.extend(limits.into_iter().map(|(relation, number)| Test::Measure(cost.clone(), relation, Amount::Fixed(number))));
    } else if p.attempt(|p| in_pile(p, phrase)).is_none() {
        let mut placed = phrase.group.clone();
        let awaits_place = std::mem::take(&mut p.memory.awaits_place);
        position(p, &mut placed)?;
        p.memory.awaits_place = awaits_place;
        (!awaits_place || p.rest().iter().any(|token| matches!(token.word.as_str(), "to" | "into" | "onto" | "on" | "as"))).then_some(())?;
        phrase.is_located |= placed.within != phrase.group.within;
        phrase.group = placed;
    }
    Some(())
}

fn other_than(things: &Things) -> Option<Test> {
    Some(if let Things::The(one) = things { Test::Is(*one) } else { Test::InStackOf(anchor(things)?) }.not())
}

/// "Other" leaves out this card, and the last of their kind that the text has named.
pub(super) fn leave_others_out(p: &mut Text, start: usize, group: &mut Group) -> Option<()> {
    let (memory, before) = (&p.memory, group.tests.len());
    let (this, is_ground) = (memory.this(), |kind| matches!(kind, Kind::Biome | Kind::Stack));
    let is_alike = |kind: Kind| {
        kind == group.kind
            || (is_ground(kind) && is_ground(group.kind))
            || matches!(group.kind, Kind::Card | Kind::Anything)
    };
    let foe =
        memory.combatants().and_then(|both| both.into_iter().find(|one| one.role == Role::Other)).map(Things::The);
    let named = memory
        .mentions
        .iter()
        .rev()
        .map(|mention| mention.things.clone())
        .find(|things| is_alike(things.kind()) && anchor(things).is_some() && *things != Things::The(this));
    let named = named.or(foe.filter(|foe| group.owner == Who::Opponent && is_alike(foe.kind())));
    let beside = memory
        .mentions
        .iter()
        .rev()
        .find_map(|mention| anchor(&mention.things))
        .filter(|_| group.kind == Kind::Stack && named.is_none());
    if memory.slot != Slot::Event && group.owner != Who::Opponent && beside.is_none_or(|one| one == this) {
        let stands_here = !is_alike(this.kind) && named.is_none();
        group.tests.extend(if is_alike(this.kind) {
            other_than(&Things::The(this))
        } else {
            other_than(&Things::Beside(group.kind, this)).filter(|_| stands_here)
        });
    } else if let Some(one) = beside {
        group.tests.push(Test::InStackOf(one).not());
    } else if is_alike(this.kind) && named.is_none() {
        group.tests.push(Test::Is(this).not());
    }
    group.tests.extend(named.as_ref().and_then(other_than));
    if group.tests.len() > before { Some(()) } else { p.object(start, "it is not clear what these are other than") }
}

/// Where it does not say, aliens and biomes are on the table.
pub(super) fn phrase(p: &mut Text) -> Option<Phrase> {
    let (start, mut phrase) =
        (p.at, Phrase { group: Group::all(Kind::Alien), is_plural: false, is_located: false, is_other: false });
    loop {
        // A type may also be a card's name, so a noun that is a name gives way to a noun after it.
        let is_named = !p.sees("alien~|biome~|event~|card~|stack~");
        let mut longer = Phrase { group: phrase.group.clone(), ..phrase };
        let goes_on = is_named
            && p.attempt(|p| adjective(p, &mut longer).filter(|()| !p.rest().is_empty() && has_noun_ahead(p)))
                .is_some();
        if goes_on {
            phrase = longer;
        } else if p.attempt(|p| noun(p, &mut phrase)).is_some() {
            break;
        } else {
            // "Each enemy", with no noun.
            p.attempt(|p| {
                p.need("enemy")?;
                own(p, start, &mut phrase.group, Who::Opponent)
            })
            .or_else(|| {
                _ = p.attempt(|p| adjective(p, &mut longer).and_then(|()| noun(p, &mut longer)).and(None::<()>));
                None
            })?;
            break;
        }
    }
    loop {
        let mut longer = Phrase { group: phrase.group.clone(), ..phrase };
        let Some(()) = p.attempt(|p| qualifier(p, &mut longer)) else { break };
        phrase = longer;
    }
    if phrase.is_other {
        leave_others_out(p, start, &mut phrase.group)?;
    }
    put_in_order(&mut phrase.group);
    Some(phrase)
}

/// So that the same words in another order are the same group.
pub(super) fn put_in_order(group: &mut Group) {
    if group.tests.len() > 1 {
        group.tests.sort_by_cached_key(|test| format!("{test:?}"));
        group.tests.dedup();
    }
}

/// Whether adjectives and then a noun come next.
fn has_noun_ahead(p: &mut Text) -> bool {
    let (at, memory) = (p.at, p.memory.clone());
    let mut scratch = Phrase { group: Group::all(Kind::Alien), is_plural: false, is_located: false, is_other: false };
    let is_there = loop {
        if p.sees("enemy") || p.attempt(|p| noun(p, &mut scratch)).is_some() {
            break true;
        } else if p.attempt(|p| adjective(p, &mut scratch)).is_none() {
            break false;
        }
    };
    (p.at, p.memory) = (at, memory);
    is_there
}

/// Those that are counted: buried biomes too, unless the words say otherwise.
pub(super) fn counted(p: &mut Text) -> Option<Group> {
    let (start, Phrase { mut group, is_located, .. }) = (p.at, phrase(p)?);
    if !is_located && group.kind == Kind::Biome {
        group.within = Within::Stacks;
    } else if group.is_on_table()
        && (group.kind == Kind::Event || (group.kind == Kind::Card && !is_located && group.stack.is_none()))
    {
        return p.object(start, "say where these are, as in \"in your grave\"");
    } else if group.kind == Kind::Card && group.stack.is_some() {
        (group.kind, group.within) = (Kind::Biome, if is_located { group.within } else { Within::Stacks });
    }
    Some(group)
}

/// "Spore counter on this", for an amount.
pub(super) fn counters_on(p: &mut Text) -> Option<Amount> {
    let measure =
        if p.took("damage counter~? / point~ of damage") { Measure::Damage } else { Measure::Counters(counter(p)?) };
    let holder = if p.took("here") {
        Things::The(p.memory.this())
    } else {
        p.need("on")?;
        p.attempt(named).or_else(|| {
            p.took("all|each");
            phrase(p).map(|phrase| Things::Every(phrase.group))
        })?
    };
    Some(Amount::Of(holder, measure))
}
