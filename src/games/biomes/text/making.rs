//! Text that makes new cards, or turns one into another.

use super::amounts::{Lead, lead};
use super::grants::gifts;
use super::memory::Text;
use super::piece_verbs::Effects;
use super::places::{destination, for_kind, site};
use super::players::player;
use super::selectors::{pieces, settled, things};
use super::vocabulary::{card_name, type_name};
use crate::games::biomes::cards::{Amount, Arrival, Destination, Duration, Effect, Ground, Group};
use crate::games::biomes::cards::{Kind, Made, Pile, Role, Site, Things, Token, Who};

/// "1/1 lava Larva token with haste", "Rubble biome with 1 resource".
fn described_token(p: &mut Text) -> Option<(Made, Kind)> {
    let number =
        |part: &str| part.parse::<i16>().ok().filter(|number| (0..=999).contains(number) && !part.starts_with('+'));
    let body = p
        .word()
        .split_once('/')
        .and_then(|(attack, health)| Some([number(attack)?, number(health).filter(|&health| health > 0)?]));
    p.at += usize::from(body.is_some());
    let (type_id, start) = (type_name(p), p.at);
    let ends = "alien~|biome~|token~|card~|on|onto|in|into|to|with|here|for|and|then|if|unless|that|at|as|named|under|instead|,|:|\"";
    while p.at < start + 3
        && p.word().chars().all(|c| c.is_alphabetic() || c == '-')
        && !p.rest().is_empty()
        && !p.sees(ends)
    {
        (body.is_some() || p.tokens[p.at].is_capitalised).then_some(())?;
        p.at += 1;
    }
    let mut words: Vec<String> = p.tokens[start..p.at].iter().map(|token| token.word.clone()).collect();
    let is_biome = p.took("biome~");
    p.took("alien~");
    p.took("token~");
    if let (Some(last), true) =
        (words.last_mut(), p.memory.count_is_plural && !p.has_said(start, "alien~|token~|biome~"))
    {
        *last = last
            .strip_suffix("ae")
            .map(|stem| format!("{stem}a"))
            .or(last.strip_suffix('s').map(String::from))
            .unwrap_or(last.clone());
    }
    let capitalised = |word: &String| {
        word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect::<String>()
    };
    let name =
        if words.is_empty() { "Token".into() } else { words.iter().map(capitalised).collect::<Vec<_>>().join(" ") };
    let mut token = Token { name, type_id, body, supply: 0, grants: Vec::new() };
    let (mut stats, kind) = ([None; 2], if is_biome { Kind::Biome } else { Kind::Alien });
    let mut joint = "with";
    while p
        .after(joint, |p| {
            let numbered = p.attempt(|p| {
                let column = |p: &mut Text| {
                    p.one_of(&[("attack", 0), ("health", 1), (if is_biome { "resource~" } else { "consumption" }, 2)])
                };
                match p.attempt(Text::figure).or_else(|| p.took("no").then_some(0)) {
                    Some(number) => Some((column(p)?, number)),
                    None => Some((column(p)?, p.figure()?)),
                }
            });
            match numbered {
                Some((2, number)) => token.supply = number.min(200),
                Some((column, number)) => stats[column] = Some(number),
                None => token.grants.extend(gifts(p, kind, None, &mut Some(Duration::Always))?),
            }
            Some(())
        })
        .is_some()
    {
        joint = ",? and / ,";
    }
    token.body = token.body.or(stats[0].zip(stats[1].filter(|&health| health > 0)).map(<[i16; 2]>::from));
    (token.body.is_some() != is_biome && (!is_biome || (token.supply > 0 && type_id.is_some()))).then_some(())?;
    if !p.memory.tokens.contains(&token.name) {
        p.memory.tokens.push(token.name.clone());
    }
    Some((Made::Token(token), kind))
}

fn made(p: &mut Text) -> Option<(Made, Kind)> {
    let start = p.at;
    if p.took("token? copy|copies of") {
        if let Some((card, _)) = card_name(p) {
            return Some((Made::Card(card.name.clone(), card.kind), card.kind.into()));
        }
        p.memory.awaits_place = true;
        let original = things(p).filter(|original| original.kind() != Kind::Player && !p.memory.is_plural(original))?;
        p.memory.awaits_place = false;
        let original = settled(p, original, true);
        return Some((Made::CopyOf(original.clone()), original.kind()));
    } else if let Some((card, _)) = p.attempt(|p| card_name(p).filter(|_| !p.sees("with"))) {
        p.took("alien|biome|event? token~|card~?");
        return (!p.sees("from")).then(|| (Made::Card(card.name.clone(), card.kind), card.kind.into()));
    }
    p.attempt(described_token).or_else(|| {
        let is_a_name = p.tokens.get(start).is_some_and(|token| token.is_capitalised)
            && type_name(p).is_none()
            && p.has_said(0, "create~|summon~|spawn~");
        p.at = start + 1;
        is_a_name.then(|| {
            p.advise(
                start,
                "no card of the sheet has this name",
                "add a row of the kind `token` for it, or give its numbers, as in \"a 1/1 Larva\"",
            )
        })?
    })
}

pub(super) fn making(p: &mut Text) -> Effects {
    let start = p.at;
    let is_creation =
        p.one_of(&[("create~|summon~|spawn~|make~|hatch~|generate~", true), ("put~|add~|shuffle~|place~", false)])?;
    let count = if p.took("another") {
        Lead::Known(Amount::ONE)
    } else {
        p.took("a number of").then_some(Lead::Open(1)).or_else(|| lead(p))?
    };
    p.memory.count_is_plural = !matches!(count, Lead::Known(Amount::ONE));
    let (what, kind) = made(p)?;
    let count = count.refine(p);
    let (to, mut owner) = match p.attempt(destination) {
        Some((to, whose)) => (Arrival::In(to), whose.unwrap_or(p.memory.actor)),
        None => {
            let words = p.at;
            let found = p.attempt(site).or(is_creation.then(|| Site {
                stacks: Group::all(Kind::Stack),
                ground: Ground::Any,
                must_fit: false,
            }))?;
            let is_theirs = p.has_said(words, "enemy|opponent");
            let beside = found.stacks.stack.filter(|one| one.role != Role::This).map(Who::OwnerOf);
            (
                Arrival::On(Site { must_fit: false, ..for_kind(found, kind) }),
                beside.unwrap_or(if is_theirs { Who::Opponent } else { p.memory.actor }),
            )
        }
    };
    if !p.sees("for each|every") {
        owner = p.after("for", player).unwrap_or(owner);
    }
    p.took(",? if possible|able|you_have_one|there_is_one|you_can / ,? if it is empty");
    if owner == Who::Both
        || matches!(to, Arrival::In(Destination::Pile(Pile::Grave | Pile::Exile)))
        || (kind == Kind::Event && matches!(to, Arrival::On(_)))
    {
        return p
            .object(start, "a card is made for one player, in a hand, in a deck or, unless it is an event, in play");
    }
    let count = if p.has_said(start, "each") && !p.has_said(start, "for") && matches!(count, Lead::Known(Amount::ONE)) {
        Amount::Fixed(16)
    } else {
        count.finish(p)?
    };
    let id = p.memory.new_pick_of(owner, kind, count != Amount::ONE, "created|made|new|summoned")?;
    Some(vec![Effect::Make { what, count, owner, to, id }])
}

/// It leaves play without dying, and the new card takes its place.
pub(super) fn transforming(p: &mut Text) -> Effects {
    p.need("transform~|turn~")?;
    let Things::The(old) = pieces(p)
        .map(|old| settled(p, old, true))
        .filter(|old| old.kind() == Kind::Alien && !p.memory.is_plural(old))?
    else {
        return None;
    };
    p.need("into a|an")?;
    p.memory.count_is_plural = false;
    let (what, kind) = made(p).filter(|(_, kind)| *kind == Kind::Alien)?;
    let to = Arrival::On(Site {
        stacks: Group { stack: Some(old), ..Group::all(Kind::Stack) },
        ground: Ground::Any,
        must_fit: false,
    });
    let id = p.memory.new_pick_of(Who::OwnerOf(old), kind, false, "created|made|new|summoned")?;
    let make = Effect::Make { what, count: Amount::ONE, owner: Who::OwnerOf(old), to, id };
    Some(vec![Effect::Move(Things::The(old), Destination::Pile(Pile::Exile)), make])
}
