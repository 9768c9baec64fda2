//! What text does with cards: moving them between piles, onto the table and about it, and making new ones.

use super::amounts::{Lead, lead};
use super::grants::gifts;
use super::groups::{phrase, put_in_order};
use super::memory::{Text, anchor};
use super::piece_verbs::Effects;
use super::players::{player, possessive};
use super::references::whereabouts;
use super::selectors::{Usual, listed, pieces, settled, things, things_like, top_cards};
use super::vocabulary::{card_name, pile, type_name, zone};
use crate::games::biomes::cards::{
    Amount, Arrival, Change, Choice, Chooser, DeckVerb, Destination, Duration, Effect, Ground, Group,
};
use crate::games::biomes::cards::{Kind, Made, Pile, Role, Site, Test, Things, Token, Who, Within};

const HAND: Destination = Destination::Pile(Pile::Hand);
const GRAVE: Destination = Destination::Pile(Pile::Grave);

/// A pile, and whose the words say that it is, unless they say its owner's.
fn destination(p: &mut Text) -> Option<(Destination, Option<Who>)> {
    p.took("back");
    let end = p.one_of(&[("on|onto|to the? top", Destination::Top), ("on|onto|at|to the bottom", Destination::Bottom)]);
    if end.is_some() && !p.sees("of") {
        return Some((end?, None));
    }
    p.need(if end.is_some() { "of" } else { "into|in|to" })?;
    let owner = if p.took("its|their owner|owners|controller 's") {
        None
    } else {
        p.attempt(possessive).or_else(|| {
            p.took("the|their");
            None
        })
    };
    let found = pile(p).filter(|&pile| end.is_none() || pile == Pile::Deck)?;
    Some((end.unwrap_or(Destination::Pile(found)), owner))
}

/// "On an empty stack", "here", "to the back zone", "into play".
pub(super) fn site(p: &mut Text) -> Option<Site> {
    let mut site = Site { stacks: Group::all(Kind::Stack), ground: Ground::Any, must_fit: false };
    let mut is_said = p.took("back? into|to|in play / onto|to the battlefield|board|table");
    p.took("under your control");
    if p.took("as|in|to_start|starting a new stack~ / as new stacks") {
        (site.ground, is_said) = (Ground::NewStack, true);
    } else if p.took("in its|their place") {
        (site.stacks.stack, is_said) = (Some(anchor(&super::references::it(p, None)?)?), true);
    } else if let Some(one) = p.attempt(whereabouts) {
        (site.stacks.stack, is_said) = (Some(one), true);
    } else if let Some(group) =
        p.after("on_top_of|on|onto|to|in a|an|any|another|a_different|one_of|any_of|each_of|each?", |p| {
            p.took("other");
            phrase(p)
                .map(|found| found.group)
                .filter(|group| matches!(group.kind, Kind::Stack | Kind::Biome) && group.within == Within::Table)
        })
    {
        let empty = Test::With(Box::new(Group::all(Kind::Alien))).not();
        site.stacks = Group {
            kind: Kind::Stack,
            owner: Who::Both,
            tests: group.tests.into_iter().filter(|test| *test != empty).collect(),
            ..group
        };
        p.took("of? its owner|controller 's / its owner|controller controls / on its|their|the_same side / of theirs|yours / they control / of your choice");
        (site.ground, is_said) = (Ground::OnStack, true);
    }
    if let Some(found) = p.after("in|to|into the|your|their|its|its_owner_'s? enemy?", zone) {
        (site.stacks.zone, is_said) = (Some(found), true);
    } else {
        p.took("in either|any zone");
    }
    site.must_fit = p.took("that|where|which? it fit~ / ,? if it fits|can_fit");
    p.took(",? even if it does not fit / ,? ignoring fit|type_and_consumption / ,? regardless of fit / ,? whether or not it fits");
    put_in_order(&mut site.stacks);
    is_said.then_some(site)
}

/// An alien has no ground to choose.
fn for_kind(site: Site, kind: Kind) -> Site {
    Site {
        ground: if kind == Kind::Alien || site.stacks.stack.is_some() { Ground::Any } else { site.ground },
        must_fit: site.must_fit && kind != Kind::Biome,
        ..site
    }
}

/// Whose the things are, if the words have settled that.
fn owner_of(p: &Text, things: &Things) -> Option<Who> {
    match things {
        Things::Every(group) => Some(group.owner),
        Things::The(one) | Things::Beside(_, one) | Things::Beneath(one) => match one.role {
            Role::This => Some(Who::You),
            Role::Picked(_) => p.memory.picks.iter().find(|pick| pick.one.role == one.role).map(|pick| pick.owner),
            Role::Cause => Some(p.memory.cause_owner),
            _ => None,
        },
        Things::Players(_) => None,
    }
}

/// Cards that are chosen off the table only to be moved are moved as they are chosen.
pub(super) fn moved(p: &mut Text, things: Things, to: Destination, how: &'static str) -> Vec<Effect> {
    p.memory.describe(&things, how);
    p.memory.has_result = true;
    let is_it = |choice: &Choice| {
        things == Things::The(Role::Picked(choice.id).of(choice.group.kind)) && !choice.group.is_on_table()
    };
    match p.memory.choices.pop_if(|last| matches!(last, Effect::Choose(choice) if is_it(choice))) {
        Some(Effect::Choose(choice)) => vec![Effect::Take(choice, to)],
        _ => vec![Effect::Move(things, to)],
    }
}

fn sent(p: &mut Text, start: usize, cards: Things) -> Effects {
    if cards.kind() == Kind::Player {
        return None;
    }
    if let Some((to, whose)) = p.attempt(destination) {
        let cards = settled(p, cards, to != HAND || whose != Some(Who::You));
        if whose.is_some_and(|whose| owner_of(p, &cards) != Some(whose) && !matches!(whose, Who::OwnerOf(_)))
            && !p.has_said(start, "their")
        {
            return p.advise(
                start,
                "a card goes only to its owner's piles, and this one may be the other player's",
                "write \"its owner's\", or say whose card it is",
            );
        }
        let is_ordered = p.took("in any order");
        p.took("in a random order / in the same order");
        if let (true, Destination::Top, Things::The(one)) = (is_ordered, to, &cards)
            && let Role::Picked(id) = one.role
        {
            let among = Group { within: Within::Among(id), ..Group::all(Kind::Card) };
            let cards = p.memory.choose(among, Amount::ALL, false, Chooser::Player(p.memory.actor))?;
            return Some(moved(p, cards, to, "chosen"));
        }
        return Some(moved(p, cards, to, "chosen|returned"));
    }
    let (cards, site) = (settled(p, cards, false), site(p)?);
    if cards.kind() == Kind::Event || (p.has_said(start, "under") && owner_of(p, &cards) != Some(Who::You)) {
        return p.object(start, "only an alien or a biome can be put in play, and only on its owner's side");
    }
    p.memory.describe(&cards, "chosen|target|returned|moved");
    let is_played = p.has_said(start, "play~|migrate~")
        && p.word_at(start).starts_with(['p', 'm'])
        && !p.word_at(start).starts_with("pu")
        && !p.word_at(start).starts_with("mo")
        && !p.word_at(start).starts_with("plac");
    let site =
        Site { must_fit: site.must_fit || (is_played && !p.has_said(start, "ignoring|regardless|even")), ..site };
    Some(vec![Effect::Place(cards.clone(), for_kind(site, cards.kind()))])
}

fn moving(p: &mut Text) -> Effects {
    let start = p.at;
    let is_bare = p.sees("migrate~|move~|play~|resurrect~|revive~|summon~");
    let pile = p.one_of(&[
        ("return~|put~|place~|move~|shuffle~|send~|add~|migrate~|bring~|take|summon~", None),
        ("play~", Some(Pile::Hand)),
        ("resurrect~|revive~", Some(Pile::Grave)),
    ])?;
    p.memory.awaits_place = true;
    let cards = things_like(p, Usual { pile, ..Usual::default() })?;
    p.memory.awaits_place = false;
    // "From your grave" after "it" or "this" only says where that is.
    if matches!(cards, Things::The(_)) && p.memory.choices.is_empty() {
        p.took("from your|the grave|exile");
    }
    if p.has_said(start, "take") {
        p.need("and put it|them")?;
    }
    let mut effects = p.attempt(|p| sent(p, start, cards.clone())).or_else(|| {
        let site = Site {
            stacks: Group::all(Kind::Stack),
            ground: Ground::Any,
            must_fit: p.has_said(start, "migrate~|play~"),
        };
        (is_bare && matches!(cards.kind(), Kind::Alien | Kind::Biome))
            .then(|| vec![Effect::Place(cards.clone(), for_kind(site, cards.kind()))])
    })?;
    p.took("for free");
    while let Some(more) = p.after(",? and / ,", |p| {
        let earlier = p.memory.with_choices(effects.clone());
        let cards = things(p)?;
        let next = sent(p, start, cards)?;
        Some([earlier, p.memory.with_choices(next)].concat())
    }) {
        effects = more;
    }
    Some(effects)
}

fn removing(p: &mut Text) -> Effects {
    let is_spelt_out = p.sees("remove");
    p.need("exile~|banish~|remove~")?;
    let all = listed(p, things).filter(|all| all.iter().all(|cards| cards.kind() != Kind::Player))?;
    (p.took("from the game|play") || !is_spelt_out).then_some(())?;
    Some(
        all.into_iter()
            .flat_map(|cards| {
                let cards = settled(p, cards, true);
                moved(p, cards, Destination::Pile(Pile::Exile), "chosen|target|exiled")
            })
            .collect(),
    )
}

pub(super) fn discarding(p: &mut Text) -> Effects {
    p.need("discard~")?;
    let own_hand = Group::in_pile(p.memory.actor, Pile::Hand);
    // A number alone is of cards in hand, whatever has been looked at.
    let is_bare = p.word_at(p.at + 1) != "of"
        && p.attempt(|p| lead(p).filter(|_| p.rest().is_empty() || p.sees(",|and|then|at")))
            .inspect(|_| p.at -= 1)
            .is_some();
    let usual = Usual { pile: Some(Pile::Hand), ..Usual::default() };
    let cards = p.attempt(|p| things_like(p, usual).filter(|cards| cards.kind() != Kind::Player && !is_bare));
    let cards = cards.or_else(|| {
        let count = if p.took("down to") {
            Amount::Count(own_hand.clone()).plus(Amount::Fixed(-p.number()?))
        } else {
            super::amounts::some(p, "card~?")?.finish(p)?
        };
        p.took("card~");
        let by = if p.took("at random") { Chooser::Chance } else { Chooser::Player(p.memory.actor) };
        p.memory.choose(own_hand, count, false, by)
    })?;
    let cards = settled(p, cards, true);
    Some(moved(p, cards, GRAVE, "chosen|discarded"))
}

fn searching(p: &mut Text) -> Effects {
    let (start, actor) = (p.at, p.memory.actor);
    let (owner, pile) = p.after("search~|look~_through", |p| Some((possessive(p)?, p.before(pile, "for")?)))?;
    if owner != actor && pile == Pile::Deck {
        return p.object(start, "searching the other player's deck would give their hand away");
    }
    p.memory.actor = owner;
    let cards = things_like(p, Usual { pile: Some(pile), ..Usual::default() })?;
    (p.memory.actor, p.memory.has_searched) = (actor, true);
    p.took(",? and? reveal~|show~ it|them to_your_opponent?");
    p.took(",? and? then? shuffle~ your|their? deck? ,? and put it|that_card on top")
        .then_some(())
        .map(|()| Some(moved(p, cards.clone(), Destination::Top, "chosen|found")))
        .unwrap_or_else(|| {
            let then = p.after(",? and? then? put~|add~|place~|return~|play~ it|them|that_card", |p| {
                let verb = p.tokens[..p.at]
                    .iter()
                    .rposition(|token| token.word.starts_with("pla") || token.word.starts_with("put"))
                    .unwrap_or(start);
                p.attempt(|p| sent(p, verb, cards.clone())).or_else(|| {
                    let site = Site { stacks: Group::all(Kind::Stack), ground: Ground::Any, must_fit: true };
                    p.has_said(verb, "play~").then(|| vec![Effect::Place(cards.clone(), for_kind(site, cards.kind()))])
                })
            });
            p.took("immediately");
            then.or_else(|| Some(moved(p, cards, HAND, "chosen|found")))
        })
}

fn looking(p: &mut Text) -> Effects {
    let is_plain = p.sees("turn over");
    let verb = p.one_of(&[
        ("look~|peek~ at", DeckVerb::Look),
        ("reveal~|show~|turn_over", DeckVerb::Reveal),
        ("count off", DeckVerb::Touch),
    ])?;
    let how = if verb == DeckVerb::Touch { "counted" } else { "seen|revealed" };
    let from_top = |p: &mut Text, who, verb, count: Amount| {
        let id = p.memory.new_pick_of(who, Kind::Card, count != Amount::ONE || who == Who::Both, how)?;
        Some(vec![Effect::FromDeck { who, verb, count, id }])
    };
    if let Some((who, count)) = p.attempt(top_cards) {
        return (verb != DeckVerb::Look || p.memory.actor == Who::You).then(|| from_top(p, who, verb, count))?;
    } else if let Some(who) =
        p.after("cards from the_top_of?", |p| p.before(possessive, "deck until you|they reveal|find a|an"))
    {
        let sought = Group { within: Within::Anywhere, ..phrase(p)?.group };
        let effects = from_top(p, who, DeckVerb::RevealUntil(sought.clone()), Amount::ALL)?;
        if is_plain {
            return Some(effects);
        }
        let Role::Picked(id) = p.memory.picks.last()?.one.role else { return None };
        p.memory.choices.extend(effects);
        p.memory.choose(Group { within: Within::Among(id), ..sought }, Amount::ONE, false, Chooser::Chance)?;
        return Some(Vec::new());
    }
    let cards = things_like(p, Usual { pile: Some(Pile::Hand), ..Usual::default() })
        .filter(|cards| cards.kind() != Kind::Player)?;
    p.memory.has_seen_hand |=
        matches!(&cards, Things::Every(group) if *group == Group::in_pile(Who::Opponent, Pile::Hand));
    p.memory.describe(&cards, "chosen|revealed");
    Some(vec![Effect::Affect(cards, Change::Reveal)])
}

fn swapping(p: &mut Text) -> Effects {
    p.need("swap~|switch~|exchange~ the_positions_of|the_places_of|the_stacks_of|places_of|places_with?")?;
    let first = pieces(p)?;
    let is_with_this = p.has_said(0, "with") && !p.memory.is_plural(&first) && !p.sees("with|and");
    let second = if is_with_this {
        Things::The(p.memory.this())
    } else {
        p.after("with|and", pieces).or_else(|| p.memory.is_plural(&first).then(|| first.clone()))?
    };
    (first.kind() == Kind::Alien && second.kind() == Kind::Alien).then(|| vec![Effect::Swap(first, second)])
}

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

fn making(p: &mut Text) -> Effects {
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
fn transforming(p: &mut Text) -> Effects {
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

fn shuffling(p: &mut Text) -> Effects {
    p.need("shuffle~")?;
    let who = p
        .before(possessive, "deck")
        .or_else(|| {
            p.took("it|the_deck");
            None
        })
        .unwrap_or(p.memory.actor);
    p.took("afterward|afterwards");
    // A search has shuffled already.
    Some(if p.memory.has_searched && who == p.memory.actor {
        Vec::new()
    } else {
        vec![Effect::Affect(Things::Players(who), Change::Shuffle)]
    })
}

fn stealing(p: &mut Text) -> Effects {
    let start = p.at;
    p.need("gain|take control of")?;
    things(p);
    p.advise(
        start,
        "a card cannot change sides",
        "\"Create a copy of target enemy alien, then exile the chosen alien.\" comes nearest",
    )
}

pub(super) fn command(p: &mut Text) -> Effects {
    p.first(&[
        &making,
        &moving,
        &searching,
        &looking,
        &discarding,
        &removing,
        &swapping,
        &transforming,
        &shuffling,
        &stealing,
    ])
}

/// "It returns to your hand", "it may migrate". `subject` has been read.
pub(super) fn predicate(p: &mut Text, subject: &Things) -> Effects {
    let start = p.at;
    if p.took("return~|go~|move~|is_returned|is_put|is_shuffled|is_moved|are_returned") {
        return sent(p, start, subject.clone());
    } else if p.took("is|are exiled|banished|removed_from_the_game") {
        let subject = settled(p, subject.clone(), true);
        return Some(moved(p, subject, Destination::Pile(Pile::Exile), "chosen|target|exiled"));
    }
    let is_optional = p.took("may immediately?");
    p.need("immediately? migrate~")?;
    let subject = settled(p, subject.clone(), false);
    let site = p.attempt(site).unwrap_or(Site { stacks: Group::all(Kind::Stack), ground: Ground::Any, must_fit: true });
    p.took("immediately|for_free|right_away");
    let migrates = vec![Effect::Place(subject.clone(), Site { must_fit: true, ..for_kind(site, Kind::Alien) })];
    (subject.kind() == Kind::Alien)
        .then(|| if is_optional { vec![Effect::May(Who::You, migrates, Vec::new())] } else { migrates })
}
