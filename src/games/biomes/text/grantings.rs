//! The ways to say that things are granted something, before it is known for how long.

use super::amounts::expression;
use super::grants::{check, circumstances, duration, gifts, predicate};
use super::groups::phrase;
use super::memory::{Slot, Text, anchor};
use super::players::player;
use super::references::{it, named, whereabouts};
use super::selectors::{pieces, settled};
use super::vocabulary::stat;
use crate::games::biomes::cards::{Amount, Duration, Grant, Group, Kind, Limit};
use crate::games::biomes::cards::{Manner, Modifier, Pile, Power, Role, Scaling, Stat, Things, Who, Within};

/// What a sentence grants, to what, and for how long if it says.
pub(super) struct Granting {
    pub things: Things,
    pub grants: Vec<Grant>,
    pub duration: Option<Duration>,
}

fn granting(things: Things, grant: Grant) -> Option<Granting> {
    Some(Granting { things, grants: vec![grant], duration: None })
}

pub(super) fn is_harmful(grant: &Grant) -> bool {
    let is_negative = |amount: &Amount| matches!(amount, Amount::Fixed(..0) | Amount::Times(..0, _));
    match grant {
        Grant::Bonus(stat, amount) => is_negative(amount) != matches!(stat, Stat::Consumption | Stat::Cost),
        Grant::Power(power) => power.is_drawback(),
        Grant::Lose(_) | Grant::Set(..) => true,
        Grant::Harm(Modifier { is_dealt, scaling: Scaling::Add(amount), .. }) => is_negative(amount) == *is_dealt,
        Grant::Harm(Modifier { is_dealt, scaling, .. }) => (*scaling == Scaling::Double) != *is_dealt,
        _ => false,
    }
}

/// "X gets +1 attack and can't migrate". `subject` has been read.
pub(super) fn said_of(p: &mut Text, subject: Things) -> Option<Granting> {
    let (kind, mut duration) = (subject.kind(), None);
    let mut grants = predicate(p, kind, &mut duration)?;
    // One that says a time of its own is a clause of its own.
    while let Some(more) = p.after(",? and|but", |p| {
        let mut own = None;
        predicate(p, kind, &mut own).filter(|_| duration.is_none() || own == duration).inspect(|_| duration = own)
    }) {
        grants.extend(more);
    }
    Some(Granting { things: settled(p, subject, is_harmful(&grants[0])), grants, duration })
}

pub(super) fn with_subject(p: &mut Text) -> Option<Granting> {
    let subject = pieces(p)?;
    p.took("each");
    said_of(p, subject)
}

/// "Can attack twice", "+2 attack", "Flying, haste": said of this card or, on a biome, of what can have it.
pub(super) fn without_subject(p: &mut Text) -> Option<Granting> {
    let (this, start) = (Things::The(p.memory.this()), p.at);
    let bare = |p: &mut Text, things: Things| {
        let (kind, mut duration) = (things.kind(), None);
        let grants = gifts(p, kind, None, &mut duration)?;
        check(p, start, kind, &grants).map(|()| Granting { things, grants, duration })
    };
    let is_command = p.sees("gain|get|lose|deal|take|give|draw|do|ignore");
    p.attempt(|p| said_of(p, this.clone()).filter(|_| !is_command)).or_else(|| p.attempt(|p| bare(p, this))).or_else(
        || {
            let here = Things::Beside(Kind::Alien, p.memory.this());
            (p.memory.slot == Slot::Biome && p.sees("give~|grant~")).then_some(())?;
            p.at += 1;
            let receiver = p.attempt(pieces).unwrap_or(here);
            bare(p, receiver)
        },
    )
}

/// "Prevent all damage to X", "Reduce the damage that X takes by 1", "Damage dealt to X is reduced by 1".
fn about_damage(p: &mut Text) -> Option<Granting> {
    let verb = p.one_of(&[("prevent|ignore|negate", 0), ("reduce", -1), ("increase", 1)]);
    let mut modifier =
        Modifier { is_dealt: false, scaling: Scaling::Prevent, other: None, manner: None, limit: Limit::None };
    if p.took("the next|first") {
        modifier.limit = Limit::Once;
        modifier.scaling = p.attempt(Text::figure).map_or(Scaling::Prevent, Scaling::Absorb);
    } else if let Some(points) = p.attempt(Text::figure).filter(|_| verb == Some(0)) {
        modifier.scaling = Scaling::Add(Amount::Fixed(-points));
    }
    p.took("of? all|any|the?");
    modifier.manner = p.one_of(&[("attack|combat", Manner::Attack), ("starvation", Manner::Starvation)]);
    p.need("damage")?;
    let bearer = if p.took("that_would_be? dealt|done? to") {
        pieces(p)?
    } else if p.took("that_would_be? dealt|done by") {
        modifier.is_dealt = true;
        pieces(p)?
    } else if p.took("taken") {
        Things::The(p.memory.this())
    } else {
        p.took("that");
        let bearer = pieces(p)?;
        modifier.is_dealt = p.one_of(&[("would? take~|receive~", false), ("would? deal~", true)])?;
        bearer
    };
    circumstances(p, &mut modifier);
    let mut lasts = p.attempt(duration);
    if p.took("each|every turn") && modifier.limit == Limit::Once {
        modifier.limit = Limit::OncePerTurn;
    }
    match verb.or_else(|| {
        p.one_of(&[("is prevented|ignored", 0), ("is reduced", -1), ("is increased", 1), ("is doubled", 2)])
    })? {
        0 => {}
        2 => modifier.scaling = Scaling::Double,
        sign => modifier.scaling = Scaling::Add(Amount::Fixed(sign * p.after("by", Text::number)?)),
    }
    circumstances(p, &mut modifier);
    lasts = lasts.or_else(|| p.attempt(duration));
    let things = settled(p, bearer, modifier.is_dealt);
    Some(Granting { things, grants: vec![Grant::Harm(modifier)], duration: lasts })
}

/// "If this would take damage, reduce it by 1", "If an attack would deal damage to this stack, prevent 2 of it".
fn if_it_would(p: &mut Text) -> Option<Granting> {
    let mut modifier =
        Modifier { is_dealt: false, scaling: Scaling::Prevent, other: None, manner: None, limit: Limit::None };
    let is_first = p.one_of(&[("if|when", false), ("the first time", true)])?;
    let mut is_each_turn = p.took("each turn");
    let bearer = if let Some(manner) =
        p.one_of(&[("an attack would deal damage to", Some(Manner::Attack)), ("damage would be dealt to", None)])
    {
        modifier.manner = manner;
        pieces(p)?
    } else {
        let bearer = p.attempt(named).or_else(|| {
            p.need("a|an|one_of")?;
            phrase(p).map(|found| Things::Every(found.group))
        })?;
        modifier.is_dealt = p.one_of(&[
            ("would? take~|be_dealt|is_dealt damage / would be damaged / is damaged", false),
            ("would deal damage", true),
        ])?;
        bearer
    };
    circumstances(p, &mut modifier);
    is_each_turn |= p.took("each|in_a turn");
    modifier.limit = if is_each_turn {
        Limit::OncePerTurn
    } else if is_first {
        Limit::Once
    } else {
        Limit::None
    };
    p.need(",")?;
    let less = p
        .after("reduce it|that|that_damage|the_damage by / it deals|takes that much damage? minus", Text::number)
        .or_else(|| p.after("prevent|ignore", |p| p.before(Text::figure, "of it|that_damage|the_damage / damage")))
        .or_else(|| p.after("it takes|deals", |p| p.before(Text::figure, "less damage?")));
    modifier.scaling =
        match less.map(|less| -less).or_else(|| p.after("it deals|takes that much damage? plus", Text::number)) {
            Some(change) => Scaling::Add(Amount::Fixed(change)),
            None => p.one_of(&[
                ("prevent|ignore it|that_damage|the_damage|all_of_it / it takes none|no_damage", Scaling::Prevent),
                ("double it / it deals|takes double|twice that? much? damage", Scaling::Double),
            ])?,
        };
    p.took("instead");
    (is_first == (modifier.limit != Limit::None)).then_some(())?;
    granting(bearer, Grant::Harm(modifier))
}

/// "This alien's attacks ignore resistance", "Attacks against this deal 1 less damage".
fn about_attacks(p: &mut Text) -> Option<Granting> {
    let is_against = p.took("enemy? attacks against|on");
    let bearer = if is_against || p.took("attacks by|from / damage from|dealt_by") {
        pieces(p)?
    } else if p.took("its attack~") {
        it(p, Some(Kind::Alien))?
    } else {
        p.before(named, "'s attack~ damage?")?
    };
    let mut found = said_of(p, if is_against { Things::The(Role::This.of(Kind::Alien)) } else { bearer.clone() })?;
    for grant in &mut found.grants {
        match grant {
            Grant::Harm(modifier) if modifier.is_dealt => {
                (modifier.is_dealt, modifier.manner) = (!is_against, Some(Manner::Attack))
            }
            Grant::Power(Power::IgnoresResistance | Power::IgnoresGuard | Power::ReachBack) if !is_against => {}
            _ => return None,
        }
    }
    Some(Granting { things: bearer, ..found })
}

/// "This alien's attack is equal to …", "Its consumption is reduced by 1".
fn about_a_number(p: &mut Text) -> Option<Granting> {
    let holder = if p.took("its") { it(p, None)? } else { p.before(named, "'s")? };
    let (start, stat) = (p.at, stat(p, holder.kind())?);
    let grant = match p.one_of(&[("is|are reduced|lowered|decreased by", -1), ("is|are increased|raised by", 1)]) {
        Some(sign) => Grant::Bonus(stat, super::amounts::lead(p)?.finish(p)?.times(sign)),
        None => Grant::Set(stat, p.after("is|are always? equal_to? / equal~ / become~ equal_to?", expression)?),
    };
    check(p, start, holder.kind(), std::slice::from_ref(&grant))?;
    Some(Granting { things: holder, grants: vec![grant], duration: p.attempt(duration) })
}

/// Rules that are put the other way round: "Enemy aliens must attack this", "Any alien may be played here".
fn turned_round(p: &mut Text) -> Option<Granting> {
    let (power, this) = (Grant::Power, p.memory.this());
    if p.took("enemy_aliens|enemies|your_opponent|the_opponent|opponents|your_opponent_'s_aliens must attack") {
        let guard = named(p)?;
        p.took("first? ,? if_able|if_possible|if_they_can|before_anything_else|before_other_aliens?");
        return granting(guard, power(Power::Guard));
    } else if p.took("enemy_aliens|enemies|your_opponent|the_opponent|opponents|your_opponent_'s_aliens can't attack") {
        let safe = p.attempt(pieces).filter(|safe| !matches!(safe, Things::Every(group) if group.owner != Who::You))?;
        return Some(Granting {
            things: safe,
            grants: vec![power(Power::CantBeAttacked)],
            duration: p.attempt(duration),
        });
    } else if p.took(
        "any alien can|may be played / aliens of any type can|may be played / any alien fits / aliens of any type fit",
    ) {
        p.took("on? or migrate|move");
        let place = p.attempt(whereabouts).or_else(|| anchor(&named(p)?))?;
        p.took(",? regardless of its|their? type / as though|if its top biome were of? their|its type");
        return granting(Things::Beside(Kind::Alien, place), power(Power::FitsAnyType));
    } else if p.took("no alien~ can|may be played / aliens can't be played") {
        p.took("or migrate");
        return granting(Things::Beside(Kind::Stack, whereabouts(p)?), power(Power::CantBeSettled));
    } else if p.took("no other? biome~ can|may be played / other? biomes can't be played") {
        return granting(Things::The(whereabouts(p)?), power(Power::CantBeCovered));
    } else if p.took("any? excess|extra|leftover damage") {
        p.took("from this|its alien? 's? attack~? / it|this deals / dealt by this");
        p.need("is dealt|done to|hits|goes_to|carries_over_to? / hits|goes_to|carries_over_to|carries_to")?;
        p.took("to");
        return p
            .need("the|your defending|enemy? player|opponent 's_energy? / energy")
            .and_then(|()| granting(Things::The(this), power(Power::Trample)));
    }
    let free = "you do not lose any? energy / you lose no energy / its owner loses no energy";
    let dying = if p.took(free) {
        p.after("when|if", |p| p.before(named, "dies"))?
    } else {
        let dying = p.after("when|if", |p| p.before(named, "dies ,?"))?;
        p.need(free)?;
        p.took("for it|its_death|its_consumption / from its death / equal to its consumption");
        dying
    };
    (dying.kind() == Kind::Alien).then_some(())?;
    granting(dying, power(Power::NoEnergyLoss))
}

/// "The opponent can't play events".
fn ban_on_playing(p: &mut Text) -> Option<Granting> {
    let owner = if p.took("players") { Who::Both } else { player(p)? };
    p.memory.mention(Things::Players(owner), false);
    p.need("can't play any?")?;
    let group = Group { owner, within: Within::Pile(Pile::Hand), ..phrase(p)?.group };
    let whose_turn = |lasts| if lasts == super::grants::NEXT_TURN { Duration::During(owner) } else { lasts };
    Some(Granting {
        things: Things::Every(group),
        grants: vec![Grant::Power(Power::CantBePlayed)],
        duration: p.attempt(duration).map(whose_turn),
    })
}

/// What cards cost is said of them in the hand, and what damage events deal is said of them anywhere.
fn about_cards(p: &mut Text) -> Option<Granting> {
    p.took("all|each");
    let mut group = phrase(p).filter(|found| found.is_plural || p.has_said(0, "each"))?.group;
    if let Some(who) = p.before(player, "play~") {
        group.owner = who;
    }
    let mut found = said_of(p, Things::Every(group.clone()))?;
    let is_about_playing = |grant: &Grant| {
        matches!(grant, Grant::Bonus(Stat::Cost, _) | Grant::Set(Stat::Cost, _) | Grant::Power(Power::CantBePlayed))
    };
    if found.grants.iter().all(is_about_playing) && group.within == Within::Table {
        group.within = Within::Pile(Pile::Hand);
    } else if group.kind == Kind::Event && group.within == Within::Table {
        group.within = Within::Anywhere;
    } else if !p.has_said(0, "play~")
        || found.grants.iter().any(|grant| !matches!(grant, Grant::Bonus(Stat::Consumption, _)))
    {
        return None;
    }
    found.things = Things::Every(group);
    Some(found)
}

/// Any way of granting but one with a plain subject, which a script reads among its other clauses.
pub(super) fn unusual_granting(p: &mut Text) -> Option<Granting> {
    p.first(&[
        &if_it_would,
        &about_damage,
        &about_attacks,
        &about_a_number,
        &turned_round,
        &ban_on_playing,
        &about_cards,
    ])
}
