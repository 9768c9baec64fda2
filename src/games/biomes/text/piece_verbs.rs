//! What text does to pieces in play: damage, healing, destruction, counters and changes of numbers.

use super::amounts::{Lead, expression, lead, some};
use super::grantings::said_of;
use super::grants::{NEXT_TURN, check, duration};
use super::groups::phrase;
use super::memory::{Slot, Text, anchor};
use super::references::{EITHER, it, named, whereabouts};
use super::selectors::{Usual, listed, pieces, settled, things, things_like};
use super::timed_grants::for_a_time;
use super::vocabulary::{counter, stat};
use crate::games::biomes::cards::{
    Amount, Change, Counter, Duration, Effect, Grant, Happening, Kind, Measure, Name, Power, Ref, Role, Stat, Things,
};

pub(super) type Effects = Option<Vec<Effect>>;

/// The same change to each of several things, or an objection if one of them can never be in play.
fn affect(p: &mut Text, start: usize, all: Vec<Things>, is_harm: bool, change: Change) -> Effects {
    let all: Vec<Things> = all.into_iter().map(|things| settled(p, things, is_harm)).collect();
    let is_dead = |things: &Things| matches!((things, p.memory.occasion), (Things::The(one), Some((Happening::Dies | Happening::Leaves, subject, _))) if one.role == subject.role);
    if all.iter().any(is_dead)
        && !p.has_said(0, "return|put")
        && !p.memory.picks.iter().any(|pick| pick.how == "returned")
    {
        return p.object(start, "that card is in the grave by then, so nothing can happen to it");
    }
    let takes_players = matches!(change, Change::Damage(..));
    let is_elsewhere = |things: &Things| match things {
        Things::Every(group) => !group.is_on_table() && !matches!(change, Change::AddCounters(..)),
        _ => things.kind() == Kind::Event || (things.kind() == Kind::Player && !takes_players),
    };
    if all.iter().any(is_elsewhere) {
        return p.object(start, "this works only on aliens and biomes in play");
    }
    Some(all.into_iter().map(|things| Effect::Affect(things, change.clone())).collect())
}

fn noted(p: &mut Text, effects: Effects) -> Effects {
    p.memory.has_result = true;
    effects
}

/// What follows "deal": "3 damage to X and 1 damage to Y", "damage to X equal to …", "2 damage back".
fn damage_to(p: &mut Text, source: Option<Ref>) -> Effects {
    let start = p.at;
    p.took("an additional|extra / another");
    let found = p
        .attempt(|p| some(p, "damage"))
        .or_else(|| p.before(lead, "more|extra|additional?").filter(|_| p.sees("to")))?
        .refine(p);
    if let Some(is_random) = p.one_of(&[
        ("randomly split|divided|spread among|between / split|divided|spread randomly|at_random among|between", true),
        (",? split|divided|spread as_you_choose|as_you_like|any_way_you_like? among|between", false),
    ]) {
        p.took("all|any_number_of_target|any_number_of|your_choice_of");
        return Some(vec![Effect::Spread {
            amount: found.unscaled()?,
            group: phrase(p).filter(|it| it.group.is_on_table())?.group,
            is_random,
        }]);
    }
    let victims = if p.took("back") && !p.sees("to") {
        vec![Things::The(p.memory.combatants()?[0])]
    } else {
        p.need("directly? to")?;
        // In "this deals 2 damage to it", the dealer is not what "it" means.
        if p.word() == "it" && start > 0 && matches!(p.word_at(start - 1), "deals" | "does") {
            let dealer = Things::The(source.unwrap_or(p.memory.this()));
            p.memory.mentions.retain(|mention| mention.things != dealer);
            (!p.memory.mentions.is_empty()).then_some(())?;
        }
        listed(p, pieces)?
    };
    p.took("as_well|too");
    let change = Change::Damage(found.finish(p)?, source);
    let mut effects = affect(p, start, victims, true, change)?;
    // A second target is chosen with the first, before any damage.
    effects.extend(p.after(",? and / ,", |p| damage_to(p, source)).unwrap_or_default());
    noted(p, Some(effects))
}

fn healing(p: &mut Text, patient: Option<Things>) -> Effects {
    let start = p.at;
    let is_full = p.took("fully|completely");
    let verb = p.one_of(&[("heal~", 0), ("restore~|regain~|recover~|regenerate~|repair~", 1), ("remove~", 2)])?;
    let points = |p: &mut Text| {
        if p.took("all of? its|the? damage counters? / to full health? / fully|completely") {
            return Some(Lead::Known(Amount::ALL));
        }
        p.took("for|by|up_to");
        p.attempt(|p| some(p, if verb == 2 { "damage counter~?" } else { "damage|health" })).or_else(|| {
            lead(p).filter(|_| {
                verb != 2
                    && p.word_at(p.at - 1) != "a"
                    && p.word_at(p.at - 1) != "an"
                    && !p.sees("of|target|friendly|enemy|other|random|alien~")
            })
        })
    };
    let early = p.attempt(points).map(|found| found.refine(p));
    let is_linked = p.took("from|to|on|of");
    let own = || {
        Some(vec![Things::The(p.memory.this())])
            .filter(|_| matches!(p.memory.slot, Slot::Wing | Slot::Claw | Slot::Scales))
    };
    let fallback = patient
        .clone()
        .map(|patient| vec![patient])
        .or_else(own)
        .filter(|_| !is_linked && (early.is_some() || is_full));
    let patients = match patient.filter(|_| !is_linked) {
        Some(patient) => vec![patient],
        None => p.attempt(|p| listed(p, pieces)).or(fallback)?,
    };
    let amount = early.or_else(|| p.attempt(points)).or(is_full.then_some(Lead::Known(Amount::ALL)))?.finish(p)?;
    if let [player @ Things::Players(_)] = &patients[..] {
        return (amount != Amount::ALL).then(|| vec![Effect::Affect(player.clone(), Change::Gain(amount))]);
    }
    let effects = affect(p, start, patients, false, Change::Heal(amount));
    noted(p, effects)
}

fn destroying(p: &mut Text) -> Effects {
    let start = p.at;
    p.need("destroy~|kill~|knock_out")?;
    let victims = listed(p, pieces)?;
    victims.iter().for_each(|victim| p.memory.describe(victim, "chosen|target|destroyed|killed"));
    let effects = affect(p, start, victims, true, Change::Destroy);
    noted(p, effects)
}

pub(super) fn sacrificing(p: &mut Text) -> Effects {
    let start = p.at;
    p.need("sacrifice~")?;
    let victims = listed(p, |p| things_like(p, Usual { is_own: true, kind: Some(Kind::Anything), pile: None }))?;
    victims.iter().for_each(|victim| p.memory.describe(victim, "chosen|sacrificed"));
    let effects = affect(p, start, victims, false, Change::Sacrifice);
    noted(p, effects)
}

/// "2 spore counters", "a +1/+1 counter", "that many counters".
fn counters(p: &mut Text) -> Option<(Lead, Option<Counter>)> {
    let found = if p.took("all of? the|its?") {
        Lead::Known(Amount::ALL)
    } else if p.took("another") {
        Lead::Known(Amount::ONE)
    } else {
        p.took("a number of");
        p.attempt(lead).unwrap_or(Lead::Open(1))
    };
    p.took("more|additional|extra");
    let kind = counter(p)?;
    Some((found.refine(p), kind))
}

fn adding(p: &mut Text, start: usize, holders: Vec<Things>, (found, kind): (Lead, Option<Counter>)) -> Effects {
    let kind = kind.unwrap_or_else(|| Counter::Named(Name::new("plain")));
    let is_for_aliens = !matches!(kind, Counter::Named(_));
    if is_for_aliens && holders.iter().any(|holder| matches!(holder.kind(), Kind::Biome | Kind::Stack)) {
        return p.object(start, "such a counter does something only on an alien");
    }
    let is_harm = match kind {
        Counter::Stats(0.., 0..) => false,
        Counter::Named(_) => p.memory.occasion.is_none_or(|it| it.0 == Happening::Damaged),
        _ => true,
    };
    let change = Change::AddCounters(kind, found.finish(p)?);
    affect(p, start, holders, is_harm, change)
}

fn putting_counters(p: &mut Text) -> Effects {
    let start = p.at;
    p.need("put~|place~|add~|give~")?;
    if let Some(found) = p.attempt(|p| some(p, "damage counter~")) {
        let victims = p.after("on", |p| listed(p, pieces))?;
        let change = Change::Damage(found.finish(p)?, None);
        return affect(p, start, victims, true, change);
    } else if p.has_said(start, "give~")
        && let Some((holder, found)) = p.attempt(|p| Some((pieces(p)?, counters(p)?)))
    {
        return adding(p, start, vec![holder], found);
    }
    let found = counters(p)?;
    let holders =
        if p.sees("here") { vec![Things::The(whereabouts(p)?)] } else { p.after("on|onto|to", |p| listed(p, pieces))? };
    adding(p, start, holders, found)
}

pub(super) fn removing_counters(p: &mut Text) -> Effects {
    let start = p.at;
    p.need("remove~|spend~")?;
    let (found, kind) = p
        .attempt(counters)
        .or_else(|| p.need("them|them_all|those_counters").map(|()| (Lead::Known(Amount::ALL), None)))?;
    let holder =
        p.after("from|on", pieces).or_else(|| (p.memory.slot != Slot::Event).then(|| Things::The(p.memory.this())))?;
    let change = Change::RemoveCounters(kind, found.finish(p)?);
    let effects = affect(p, start, vec![holder], true, change);
    noted(p, effects)
}

/// What "freeze", "frozen" and their like do.
fn affliction(p: &mut Text, is_participle: bool) -> Option<Vec<Change>> {
    let ban = |power| Change::Grant(Grant::Power(power), NEXT_TURN);
    let [stun, freeze, poison, silence] = [
        vec![ban(Power::CantAttack)],
        vec![ban(Power::CantAttack), ban(Power::CantMigrate)],
        vec![Change::AddCounters(Counter::Poison, Amount::ONE)],
        vec![Change::Reset, Change::Grant(Grant::Power(Power::Silenced), Duration::Always)],
    ];
    match is_participle {
        true => p.one_of(&[
            ("stunned", stun),
            ("frozen|paralyzed|paralysed|asleep", freeze),
            ("poisoned", poison),
            ("silenced", silence),
        ]),
        false => p.one_of(&[
            ("stun~", stun),
            ("freeze~|paralyze~|paralyse~", freeze),
            ("poison~", poison),
            ("silence~", silence),
        ]),
    }
}

fn afflict(p: &mut Text, start: usize, victims: Vec<Things>, changes: Vec<Change>) -> Effects {
    if victims.iter().any(|victim| matches!(victim.kind(), Kind::Biome | Kind::Stack))
        && !changes.contains(&Change::Reset)
    {
        return p.object(start, "this works only on aliens");
    }
    let victims: Vec<Things> = victims.into_iter().map(|victim| settled(p, victim, true)).collect();
    let lasts = p.attempt(duration);
    let timed = changes.into_iter().filter(|change| lasts.is_none() || *change != Change::Reset).map(|change| {
        match (change, lasts) {
            (Change::Grant(grant, _), Some(lasts)) => Some(Change::Grant(grant, lasts)),
            (change, None) => Some(change),
            _ => None,
        }
    });
    let each: Option<Vec<_>> = timed.map(|change| affect(p, start, victims.clone(), true, change?)).collect();
    Some(each?.concat())
}

fn afflicting(p: &mut Text) -> Effects {
    let (start, changes) = (p.at, affliction(p, false)?);
    let victims = listed(p, pieces)?;
    afflict(p, start, victims, changes)
}

/// "Its attack", "target alien's health", "the attack of each friendly alien".
fn number_of(p: &mut Text) -> Option<(Things, Vec<Stat>)> {
    let stats = |p: &mut Text| {
        let first = stat(p, Kind::Alien)?;
        Some([first].into_iter().chain(p.after("and", |p| stat(p, Kind::Alien))).collect::<Vec<_>>())
    };
    if p.took("its|their") {
        let found = stats(p)?;
        let wanted = Some(if found[0] == Stat::Resources { Kind::Biome } else { Kind::Alien });
        return Some((
            if p.memory.rivals.is_some() { EITHER } else { it(p, wanted).map(|things| whole(p, things))? },
            found,
        ));
    } else if let Some(found) = p.after("the", |p| p.before(stats, "of")) {
        return Some((pieces(p)?, found));
    }
    let holder = p.before(named, "'s").or_else(|| p.before(things, "'s"))?;
    p.memory.mention(holder.clone(), p.memory.is_plural(&holder));
    Some((holder, stats(p)?))
}

/// "Their" has come back as each one of a group, and the verb wants the group.
fn whole(p: &Text, things: Things) -> Things {
    let is_each = matches!(things, Things::The(one) if one.role == Role::Each);
    p.memory
        .mentions
        .iter()
        .rfind(|mention| is_each && mention.is_plural)
        .map_or(things, |mention| mention.things.clone())
}

fn changing_numbers(p: &mut Text) -> Effects {
    let start = p.at;
    let verb = p.one_of(&[
        ("set~|change~", 0),
        ("double~", 1),
        ("halve~", 2),
        ("reduce~|lower~|decrease~", 3),
        ("increase~|raise~", 4),
        ("swap~|switch~", 5),
    ]);
    let (holder, stats) = number_of(p)?;
    let verb = verb.or_else(|| p.one_of(&[("is|are doubled", 1), ("is|are halved", 2)]))?;
    let holder = settled(p, holder, matches!(verb, 0 | 2 | 3));
    let given = match verb {
        0 => Some(p.after("to", expression)?),
        3 if p.sees("to") => Some(p.after("to", expression)?),
        3 | 4 => Some(p.after("by", lead)?.finish(p)?),
        _ => None,
    };
    let (is_set, each) =
        (verb == 0 || p.has_said(start, "to") && verb == 3 && !p.has_said(start, "by"), p.memory.each_of(&holder));
    let lasts = p.attempt(duration).or(p.memory.duration).unwrap_or(Duration::Always);
    if verb == 5 {
        return affect(p, start, vec![holder], true, Change::SwapStats(lasts))
            .filter(|_| matches!(stats[..], [Stat::Attack, Stat::Health] | [Stat::Health, Stat::Attack]));
    }
    let grant = |&stat: &Stat| {
        let own = Amount::Of(each.clone(), Measure::Stat(stat));
        match given.clone() {
            Some(amount) if is_set => Grant::Set(stat, amount),
            Some(amount) => Grant::Bonus(stat, amount.times(if verb == 3 { -1 } else { 1 })),
            None if verb == 1 => Grant::Bonus(stat, own),
            None => Grant::Bonus(stat, Amount::Share { of: Box::new(own), parts: 2, rounds_up: true }.times(-1)),
        }
    };
    let grants: Vec<Grant> = stats.iter().map(grant).collect();
    check(p, start, holder.kind(), &grants)?;
    Some(grants.into_iter().map(|grant| Effect::Affect(holder.clone(), Change::Grant(grant, lasts))).collect())
}

/// "Prevent 2 damage", "this attack does 3 more damage": in the attack that is under way.
fn about_this_attack(p: &mut Text) -> Effects {
    let start = p.at;
    let effects = if p.took("prevent|ignore|negate that|the|all|all_that|all_the|this damage / the|this|that attack misses|fails|does_nothing / negate|cancel the|that attack") {
        p.took("from that|the|this attack");
        vec![Effect::Prevent(Amount::ALL)]
    } else if p.took("prevent|block") {
        let found = p.attempt(|p| some(p, "of_that|of_the? damage"))?;
        p.took("from that|the|this attack");
        vec![Effect::Prevent(found.finish(p)?)]
    } else if p.took("reduce that|the|incoming damage taken|dealt|it_takes? by / reduce damage taken? by") {
        vec![Effect::Prevent(lead(p)?.finish(p)?)]
    } else {
        let attacker = Things::The(p.memory.combatants()?[0]);
        let victim = Things::The(p.memory.combatants()?[1]);
        let subject = if p.took("this|that|the attack") || p.sees("deal|do") { attacker } else { p.sees("take").then_some(victim)? };
        let found = said_of(p, subject)?;
        let is_one_hit = matches!(found.grants[..], [Grant::Harm(_)]) && found.duration.is_none();
        (is_one_hit || found.grants.iter().all(|grant| matches!(grant, Grant::Power(_)))).then_some(())?;
        return for_a_time(p, start, found, (!is_one_hit).then_some(Duration::ThisTurn));
    };
    if !matches!(p.memory.occasion, Some((Happening::Attacked | Happening::Declares, ..)))
        && (p.memory.slot == Slot::Claw || !matches!(p.memory.occasion, Some((Happening::Attacks, ..))))
    {
        return p.advise(
            start,
            "only scales, and other text about an attack, can prevent its damage",
            "for all damage, write \"This takes 1 less damage.\"",
        );
    }
    noted(p, Some(effects))
}

fn attaching(p: &mut Text) -> Effects {
    let start = p.at;
    p.need("attach this|it? event|card? to / equip|enchant / play this event|card? on")?;
    let bearer = pieces(p).filter(|bearer| matches!(bearer, Things::The(_)) && !p.memory.is_plural(bearer))?;
    if p.memory.slot != Slot::Event {
        return p.object(start, "only an event can be attached");
    }
    p.memory.kept = Some(bearer.clone());
    Some(vec![Effect::Affect(bearer, Change::Attach)])
}

fn readying(p: &mut Text) -> Effects {
    let start = p.at;
    let change = p.one_of(&[
        ("ready|untap", Change::Grant(Grant::Extra(1), Duration::ThisTurn)),
        ("reset / remove all bonuses and counters from", Change::Reset),
    ])?;
    let pieces = listed(p, pieces)?;
    affect(p, start, pieces, false, change)
}

/// A clause that starts with its verb.
pub(super) fn command(p: &mut Text) -> Effects {
    let dealing = |p: &mut Text| p.after("deal~|do", |p| damage_to(p, None));
    p.first(&[
        &dealing,
        &about_this_attack,
        &destroying,
        &putting_counters,
        &removing_counters,
        &|p| healing(p, None),
        &afflicting,
        &changing_numbers,
        &attaching,
        &readying,
    ])
}

/// What a piece does or suffers. `subject` has been read.
pub(super) fn predicate(p: &mut Text, start: usize, subject: &Things) -> Effects {
    let this = Things::The(p.memory.this());
    p.took("also|each|then");
    if let Some(effects) = p.after("deal~|do~", |p| {
        let source = settled(p, subject.clone(), false);
        if let Things::The(one) = source
            && !p.memory.is_plural(&source)
        {
            return damage_to(p, Some(one).filter(|_| source != this));
        }
        // Several pieces, or one that only its place names, each deal it in turn.
        (!std::mem::replace(&mut p.memory.is_in_loop, true) && source.kind() != Kind::Player).then_some(())?;
        let id = p.memory.new_pick(source.kind(), false, "current")?;
        let outer = std::mem::take(&mut p.memory.choices);
        let body = damage_to(p, Some(Role::Picked(id).of(source.kind())))?;
        let body = p.memory.with_choices(body);
        (p.memory.choices, p.memory.is_in_loop) = (outer, false);
        Some(vec![Effect::ForEach(source, id, body)])
    }) {
        return Some(effects);
    } else if let Some(found) = p
        .after("take~|is_dealt|suffer~|receive~", |p| {
            some(p, "damage")
                .filter(|_| !p.has_said(start, "more|extra|additional|bonus") || p.memory.combatants().is_none())
        })
        .or_else(|| p.after("lose~", |p| some(p, "health").filter(|_| !p.sees("this|until|permanently"))))
    {
        let change = Change::Damage(found.finish(p)?, None);
        let effects = affect(p, start, vec![subject.clone()], true, change);
        return noted(p, effects);
    } else if let Some(effects) = p.attempt(|p| healing(p, Some(subject.clone()))).or_else(|| {
        p.after("is|are fully healed", |p| affect(p, start, vec![subject.clone()], false, Change::Heal(Amount::ALL)))
    }) {
        return Some(effects);
    } else if let Some(found) = p.after("get~|gain~|enter~_play_with|enter~_with", counters) {
        p.took("on it");
        return adding(p, start, vec![subject.clone()], found);
    } else if let Some(changes) = p.after("is|are|become~|get~ now?", |p| affliction(p, true)) {
        return afflict(p, start, vec![subject.clone()], changes);
    } else if p.took("die~ / is|are destroyed|killed|knocked_out") {
        p.took("too|as_well");
        return affect(p, start, vec![subject.clone()], true, Change::Destroy);
    } else if let Some(left) =
        p.after("survive~ with / is left with / stay~ at", |p| p.before(Text::number, "health left|remaining?"))
    {
        p.memory.occasion.filter(|it| it.0 == Happening::WouldDie)?;
        let subject = settled(p, subject.clone(), false);
        // It has been left with 1, or with more if text would have destroyed it.
        let spare = Amount::Of(subject.clone(), Measure::Stat(Stat::Health)).plus(Amount::Fixed(-left));
        return Some(vec![
            Effect::Affect(subject.clone(), Change::Heal(Amount::Fixed(left - 1))),
            Effect::Affect(subject, Change::Damage(spare, None)),
        ]);
    } else if p.took("fight~") {
        let (first, second) = (anchor(&settled(p, subject.clone(), false))?, pieces(p)?);
        let (Things::The(second), Things::The(_)) = (second, subject) else { return None };
        // The second blow is that of what it was as it left play, if the first has killed it.
        let blow = |from: Ref, to| {
            Effect::Affect(
                Things::The(to),
                Change::Damage(
                    Amount::Of(Things::The(from), Measure::Stat(Stat::Attack)),
                    Some(from).filter(|&from| Things::The(from) != this),
                ),
            )
        };
        return Some(vec![blow(first, second), blow(second, first)]);
    }
    None
}
