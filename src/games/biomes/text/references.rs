//! Words for something that was named before: "this", "it", "the attacker", "the biome under it".

use super::memory::{Mention, Slot, Text, anchor};
use crate::games::biomes::cards::{Happening, Kind, Node, Ref, Role, Test, Things, Within};

/// Stands for "it" where that may be the friend or the foe that a trigger named. The verb tells which.
pub(super) const EITHER: Things = Things::The(Role::Picked(u8::MAX).of(Kind::Alien));

const NOUNS: [(&str, Kind); 6] = [
    ("alien~ card~?", Kind::Alien),
    ("biome~ card~?", Kind::Biome),
    ("stack~", Kind::Stack),
    ("event~ card~?", Kind::Event),
    ("card~", Kind::Card),
    ("token~", Kind::Alien),
];

fn things(p: &mut Text) -> Option<Things> {
    (p.memory.lexicon.wholes.things)(p)
}

/// A card of unknown kind counts for a piece only in the words "that card".
fn is_like(found: Kind, wanted: Option<Kind>) -> bool {
    match wanted {
        None | Some(Kind::Card) => true,
        Some(Kind::Anything) => !matches!(found, Kind::Card | Kind::Event),
        Some(Kind::Biome | Kind::Stack) => matches!(found, Kind::Biome | Kind::Stack),
        Some(wanted) => found == wanted,
    }
}

/// What "it" or "its" means. Before anything has been named, that is this card, but in an attack it could be either side.
pub(super) fn it(p: &mut Text, wanted: Option<Kind>) -> Option<Things> {
    let memory = &p.memory;
    let latest = memory.mentions.iter().rfind(|mention| is_like(mention.things.kind(), wanted));
    let is_the_cause = |mention: &Mention| matches!(mention.things, Things::The(Ref { role: Role::Cause, .. }));
    let word = p.word_at(p.at.saturating_sub(1));
    let has_newcomer = matches!(memory.occasion, Some((Happening::Enters, one, _)) if one.kind == memory.slot.kind())
        && memory.mentions.iter().any(is_the_cause);
    match latest {
        Some(mention) if word == "it" && has_newcomer && mention.things == Things::The(memory.this()) => {
            p.advise(p.at - 1, "this could mean either card", "write \"this\" or \"that alien\"")
        }
        Some(mention) if mention.is_plural && matches!(mention.things, Things::Every(_)) => {
            Some(memory.each_of(&mention.things))
        }
        Some(mention) => Some(mention.things.clone()),
        None if memory.mentions.iter().any(|mention| mention.things.kind() == Kind::Card) => it(p, None),
        None if matches!(memory.slot, Slot::Wing | Slot::Biome) || memory.rivals.is_some() => {
            Some(Things::The(memory.this()))
        }
        None => p.object(p.at.saturating_sub(1), "it is not clear which card this means; name it"),
    }
}

/// A group is looked for again, so it must be one that the text cannot have changed.
fn them(p: &mut Text, wanted: Option<Kind>) -> Option<Things> {
    let mentions = &p.memory.mentions;
    let found =
        mentions.iter().rfind(|mention| mention.is_plural && is_like(mention.things.kind(), wanted))?.things.clone();
    let may_change = Node::Things(&found).walk().any(|node| {
        matches!(node, Node::Test(Test::Measure(..) | Test::Extreme(..) | Test::Status(_) | Test::Has(_)))
            || matches!(node, Node::Group(group) if matches!(group.within, Within::Pile(_)))
    });
    if may_change {
        p.advise(p.at - 1, "these may no longer be the same ones", "name them again, or write \"For each …, …\"")
    } else {
        Some(found)
    }
}

fn noun(p: &mut Text) -> Option<Kind> {
    p.one_of(&NOUNS)
}

/// "That alien", "those cards", "that stack".
fn that(p: &mut Text) -> Option<Things> {
    let (start, is_plural) = (p.at, p.one_of(&[("that|the same?", false), ("those|these", true)])?);
    let kind = noun(p)?;
    if is_plural {
        return them(p, Some(kind));
    } else if p.word_at(start) == "the"
        && (p.has_said(start, "aliens|biomes|cards|stacks|events|tokens")
            || p.sees("on|in|under|here|with|you|that|beneath|below|directly"))
    {
        return None;
    }
    let this = Things::The(p.memory.this());
    let others = || p.memory.mentions.iter().rev().filter(|mention| mention.things != this);
    let exact = others()
        .find(|mention| is_like(mention.things.kind(), Some(kind)))
        .map(|mention| p.memory.each_of(&mention.things));
    let found = exact.or_else(|| match kind {
        Kind::Stack | Kind::Biome => {
            others().find_map(|mention| anchor(&mention.things)).map(|one| Things::Beside(kind, one))
        }
        _ => others().find_map(|mention| match mention.things {
            Things::The(Ref { role, kind: Kind::Card | Kind::Anything }) => Some(Things::The(role.of(kind))),
            _ => None,
        }),
    });
    let on_this = (kind == Kind::Alien && p.memory.slot == Slot::Biome).then(|| Things::Beside(kind, p.memory.this()));
    match found.or(on_this).or_else(|| {
        p.memory
            .combatants()
            .and_then(|both| both.into_iter().find(|one| one.role == Role::Other && one.kind == kind))
            .map(Things::The)
    }) {
        Some(Things::The(one)) if kind != one.kind && matches!(kind, Kind::Stack | Kind::Biome) => {
            Some(Things::Beside(kind, one))
        }
        Some(found) => Some(found),
        None if kind == Kind::Stack && p.memory.slot != Slot::Event => Some(Things::Beside(kind, p.memory.this())),
        None => p.object(start, "it is not clear which card this means; name it"),
    }
}

/// "The chosen alien", "the second drawn card", "the sacrificed alien".
fn recalled(p: &mut Text) -> Option<Things> {
    p.need("the")?;
    let ordinals = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"];
    let ordinal = ordinals.iter().position(|word| p.word() == *word).inspect(|_| p.at += 1);
    let how = if ordinal.is_some() && p.sees("alien|biome|stack|card") { "chosen" } else { p.word() };
    let mut picks = p.memory.picks.clone();
    picks.retain(|pick| pick.how.split('|').any(|word| word == how));
    (!picks.is_empty()).then_some(())?;
    p.at += usize::from(p.word() == how);
    let kind = noun(p).or_else(|| p.one_of(&[("player", Kind::Player), ("target~", Kind::Anything)]));
    let exact: Vec<Ref> = picks.iter().map(|pick| pick.one).filter(|one| Some(one.kind) == kind).collect();
    let loose = picks.iter().filter(|pick| {
        kind.is_none_or(|kind| kind == Kind::Card || matches!(pick.one.kind, Kind::Card | Kind::Anything))
    });
    let narrowed = loose.map(|pick| pick.one.role.of(kind.filter(|&kind| kind != Kind::Card).unwrap_or(pick.one.kind)));
    let found = if exact.is_empty() { narrowed.collect() } else { exact };
    (kind.is_some() || how == "target").then_some(())?;
    ordinal.map_or(found.last(), |index| found.get(index)).copied().map(Things::The)
}

/// The two sides of an attack, and the parties to any other trigger.
fn party(p: &mut Text) -> Option<Things> {
    let start = p.at;
    if p.took("the attached|equipped|enchanted|host|marked alien|biome|stack|card|event|target|aliens|cards / attached|equipped|enchanted alien|biome") {
        return p.memory.kept.clone();
    } else if p.took("the triggering") {
        let kind = noun(p).or_else(|| p.one_of(&[("player", Kind::Player), ("target", Kind::Anything)]))?;
        p.memory.occasion?;
        return Some(Things::The(Role::Cause.of(kind)));
    } else if p.took("the other party") {
        return Some(Things::The(Role::Other.of(p.after("as", |p| noun(p).or_else(|| p.one_of(&[("player", Kind::Player)]))).unwrap_or(Kind::Anything))));
    }
    let (side, kind) = p.one_of(&[
        ("the|its attacker|killer / the attacking alien / the alien that attacked|killed|destroyed|damaged it|this|this_alien|this_biome", (0, Some(Kind::Alien))),
        ("the source", (0, None)),
        ("the defending|attacked|target biome", (1, Some(Kind::Biome))),
        ("the defending|attacked|target stack", (1, Some(Kind::Stack))),
        ("the defender / the defending|attacked alien / the alien it|this attacked|attacks|hit|hits", (1, Some(Kind::Alien))),
        ("the|its target / the target of this|the attack", (1, None)),
        ("the dead|dying|destroyed|killed|damaged alien", (1, Some(Kind::Alien))),
        ("the destroyed biome", (1, Some(Kind::Biome))),
    ])?;
    let Some(one) = p.memory.combatants().map(|both| both[side]) else {
        return p.object(start, "only text about an attack has an attacker and a defender");
    };
    let was_stated = p.memory.occasion.is_some_and(|(.., other)| other.is_some());
    let fallback = if one.role == Role::Other && !was_stated { Kind::Anything } else { one.kind };
    Some(Things::The(one.role.of(kind.unwrap_or(fallback))))
}

/// "This", with or without its noun. On a biome, "this alien" is the one that stands on it.
fn this(p: &mut Text) -> Option<Things> {
    let (start, this) = (p.at, p.memory.this());
    p.need("this")?;
    if p.sees("turn|way|attack|game|damage|zone|effect|ability") {
        return None;
    }
    match p.attempt(|p| noun(p).filter(|_| !p.word_at(p.at - 1).ends_with('s'))) {
        Some(Kind::Stack) => on_table(p, start).map(|()| Things::Beside(Kind::Stack, this)),
        Some(kind) if kind != this.kind && kind != Kind::Card => p.object(start, "this card is not of that kind"),
        _ => Some(Things::The(this)),
    }
}

pub(super) fn on_table(p: &mut Text, start: usize) -> Option<()> {
    match p.memory.slot {
        Slot::Event => p.object(start, "an event is never on the table, so it has no \"here\" and no stack"),
        _ => Some(()),
    }
}

/// What says which stack is meant: "here", "on this biome", "in its stack", "under the defender".
pub(super) fn whereabouts(p: &mut Text) -> Option<Ref> {
    let start = p.at;
    if p.took("here") {
        return on_table(p, start).map(|()| p.memory.this());
    } else if p.took("there") {
        return anchor(&it(p, None)?);
    }
    p.need("on_top_of|on|onto|in|at|occupying|living_on|standing_on|of|from|to")?;
    let is_named = !p.sees("target|a_target");
    let place = if is_named { place_named(p)? } else { things(p)? };
    (place.kind() != Kind::Alien && place.kind() != Kind::Card).then_some(())?;
    let one = anchor(&place)?;
    if one == p.memory.this() { on_table(p, start).map(|()| one) } else { Some(one) }
}

fn place_named(p: &mut Text) -> Option<Things> {
    if p.took("it") { it(p, Some(Kind::Biome)) } else { named(p) }
}

/// "The alien on this biome", "the top biome of its stack", "the biome under the defender".
fn neighbour(p: &mut Text) -> Option<Things> {
    if let Some(kind) = p.after("its|their", |p| {
        p.one_of(&[("own? stack~ / place", Kind::Stack), ("top? biome", Kind::Biome), ("alien", Kind::Alien)])
    }) {
        return Some(Things::Beside(kind, anchor(&it(p, None)?)?));
    } else if p.took("the same stack as") {
        return Some(Things::Beside(Kind::Stack, anchor(&named(p)?)?));
    } else if p.took("the stack|biome it|this left|came_from|migrated_from") {
        return p
            .memory
            .occasion
            .filter(|it| it.0 == Happening::Migrates)
            .map(|_| Things::Beside(Kind::Stack, Role::Other.of(Kind::Biome)));
    }
    let kind = p.one_of(&[
        ("the|any alien / your alien", Kind::Alien),
        ("the top biome|card / the biome", Kind::Biome),
        ("the stack", Kind::Stack),
    ])?;
    if kind != Kind::Alien && p.took("directly? under|beneath|below|underneath") {
        let above = p.attempt(named).or_else(|| p.attempt(things))?;
        return match above {
            Things::The(one) if one.kind == Kind::Biome && kind == Kind::Biome => Some(Things::Beneath(one)),
            Things::Beside(Kind::Biome, _) => None,
            _ => Some(Things::Beside(kind, anchor(&above)?)),
        };
    } else if kind != Kind::Alien
        && let Some(alien) = p.before(named, "is on|standing_on / occupies")
    {
        return Some(Things::Beside(kind, anchor(&alien)?));
    }
    Some(Things::Beside(kind, p.attempt(whereabouts)?))
}

/// Something that needs no choosing, since the text or its trigger has named it.
pub(super) fn named(p: &mut Text) -> Option<Things> {
    let found = if p.took("it|itself") {
        it(p, None)?
    } else if p.took("them|they|each_of_them|both_of_them") {
        them(p, None)?
    } else {
        p.first(&[&this, &recalled, &party, &neighbour, &that])?
    };
    let part = p.one_of(&[("'s stack", Kind::Stack), ("'s top? biome", Kind::Biome), ("'s alien", Kind::Alien)]);
    part.map_or(Some(found.clone()), |kind| Some(Things::Beside(kind, anchor(&found)?)))
}
