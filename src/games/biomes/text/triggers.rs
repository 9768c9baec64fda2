//! What a script waits for: "When this attacks", "At the end of your turn", "Battlecry".

use super::conditions::proviso;
use super::groups::{phrase, position, put_in_order};
use super::memory::{Slot, Text};
use super::players::{player, possessive};
use super::references::{named, whereabouts};
use crate::games::biomes::cards::{
    Amount, Change, Condition, Duration, Effect, Grant, Group, Happening, Kind, Limit, Manner, Node, Role, Script,
    Start, Stat, Test, Things, Trigger, Who, Within,
};

pub(super) struct Occasion {
    pub triggers: Vec<Trigger>,
    pub limit: Limit,
    pub condition: Option<Condition>,
    /// It speaks of one time to come, as "your next turn" does.
    pub is_next: bool,
}

type Triggers = Option<Vec<Trigger>>;

/// Headings that are triggers, in other games and in shorthand.
pub(super) const HEADINGS: [(&str, Happening); 7] = [
    (
        "battlecry|fanfare|arrival|entry|deploy|landing|etb|play|summon / on|upon play|arrival|entry|summon|enter|entering_play|placement",
        Happening::Enters,
    ),
    ("deathrattle|death|demise / last words|breath|gasp / on|upon death|destruction|destroy", Happening::Dies),
    ("on|upon attack|attacking / attack", Happening::Attacks),
    ("on|upon defense|defence|defend|being_attacked", Happening::Attacked),
    ("on|upon evolve|evolution|evolving / evolve", Happening::Evolves),
    ("on|upon migrate|migration|migrating|move / migrate", Happening::Migrates),
    ("on|upon damage|being_damaged|taking_damage", Happening::Damaged),
];

fn anywhere(group: Group) -> Things {
    let kind = if group.kind == Kind::Stack { Kind::Biome } else { group.kind };
    Things::Every(Group { kind, within: Within::Anywhere, ..group })
}

fn any(kind: Kind) -> Things {
    anywhere(Group::all(kind))
}

/// A card that something happens to, and whether this card is meant too where the words could be about it.
fn subject(p: &mut Text) -> Option<(Things, bool)> {
    let includes_this = p.took("this alien|biome|card? or");
    if let Some(found) = p.attempt(|p| named(p).filter(|_| !includes_this)) {
        return Some(match found {
            Things::Beside(Kind::Alien, one) => (anywhere(Group { stack: Some(one), ..Group::all(Kind::Alien) }), true),
            Things::Beside(Kind::Stack, one) if one.kind == Kind::Biome => (Things::The(one), true),
            _ => (found, true),
        });
    }
    p.took("a|an|any / one|any of / one or more of?");
    let mut group = phrase(p)?.group;
    if includes_this {
        group.tests.retain(|test| *test != Test::Is(p.memory.this()).not());
    }
    Some((anywhere(group), includes_this))
}

/// The other side of an attack or of damage: a card, or a player.
fn party(p: &mut Text) -> Option<Things> {
    let who = p
        .before(possessive, "energy")
        .or_else(|| p.one_of(&[("energy", Who::Opponent), ("a player", Who::Both)]))
        .or_else(|| p.attempt(player));
    who.inspect(|_| _ = p.took("directly")).map(Things::Players).or_else(|| Some(subject(p)?.0))
}

/// Narrows the subject by where it is played or migrates to.
fn at_a_place(p: &mut Text, subject: &Things) -> Option<Things> {
    let mut group = match subject {
        Things::Every(group) => group.clone(),
        Things::The(one) => Group { within: Within::Anywhere, tests: vec![Test::Is(*one)], ..Group::all(one.kind) },
        _ => return None,
    };
    if let Some(zone) = p.after("to|into the|your", super::vocabulary::zone) {
        group.zone = Some(zone);
    } else if let Some(ground) = p.after("to|onto a|an", phrase) {
        group.tests.push(Test::With(Box::new(Group { kind: Kind::Biome, ..ground.group })));
    } else if let Some(one) = p
        .attempt(whereabouts)
        .filter(|_| !p.has_said(p.at.saturating_sub(3), "from|of") || p.has_said(p.at.saturating_sub(5), "top"))
    {
        group.stack = Some(one);
    } else {
        position(p, &mut group)?;
    }
    put_in_order(&mut group);
    Some(Things::Every(group))
}

fn manner_of_damage(p: &mut Text) -> Option<Manner> {
    p.one_of(&[
        ("from|by|with|in an|its? attack~", Manner::Attack),
        ("from|by text|an_effect|effects", Manner::Text),
        ("from|by starvation", Manner::Starvation),
    ])
}

/// What is said of a card. `is_early` is for "before".
fn card_predicate(p: &mut Text, subject: &Things, is_early: bool) -> Triggers {
    use Happening::*;
    let mut trigger = Trigger::new(Enters, subject.clone());
    let is_of_others = |trigger: &mut Trigger, happening, victim: Things| {
        (trigger.happening, trigger.other, trigger.subject) = (happening, Some(subject.clone()), victim);
    };
    let is_enemy = matches!(subject, Things::Every(group) if group.owner == Who::Opponent);
    if p.took("is|are? played|placed|cast")
        || p.sees("enter~|come~_into|is_summoned|is_put|arrive~|summoned|is_created")
    {
        let was_played = p.has_said(p.at - 1, "played|placed|cast");
        (was_played
            || p.took(
                "enter~ the_battlefield|play? / come~ into play / is? summoned|created / is put into play / arrive~",
            ))
        .then_some(())?;
        trigger.manner = Some(Manner::Played).filter(|_| was_played);
        if let (Some(owner), Things::Every(group)) =
            (p.after("under", |p| p.before(possessive, "control")), &mut trigger.subject)
        {
            group.owner = owner;
        }
        trigger.subject = p.attempt(|p| at_a_place(p, &trigger.subject)).unwrap_or(trigger.subject);
    } else if p.took("would die|be_destroyed|be_killed|be_knocked_out") {
        trigger.happening = WouldDie;
    } else if p.took(
        "die~ / is|are? destroyed|killed|ko'd|defeated|sacrificed|knocked_out / is put into your|a|the grave from play",
    ) {
        (trigger.happening, trigger.other) = (Dies, p.after("by", party));
        trigger.subject = p.attempt(|p| at_a_place(p, subject)).unwrap_or(trigger.subject);
    } else if p.took("is|are? attacked / becomes the target of an attack / defend~|defending") {
        (trigger.happening, trigger.other) = (Attacked, p.after("by", party));
    } else if p.took("attack~|attacking") {
        let other = p.attempt(party);
        if other == Some(Things::The(p.memory.this())) && *subject != Things::The(p.memory.this()) {
            is_of_others(&mut trigger, Attacked, Things::The(p.memory.this()));
        } else {
            let is_late = p.has_said(0, "after");
            (trigger.happening, trigger.other) =
                (if is_early || (is_enemy && !is_late) { Declares } else { Attacks }, other);
        }
    } else if p.took("take~|is_dealt|would_take|survive~") && p.sees("combat|attack|starvation? damage")
        || p.took("is|are? damaged|hit|hurt")
    {
        let survives = p.has_said(p.at - 1, "survive~");
        (!p.has_said(p.at.saturating_sub(2), "would") && !survives).then_some(())?;
        trigger.manner = p.one_of(&[("combat|attack", Manner::Attack), ("starvation", Manner::Starvation)]);
        p.took("damage");
        trigger.manner = trigger.manner.or_else(|| manner_of_damage(p));
        (trigger.happening, trigger.other) = (Damaged, p.after("by|from", party));
    } else if p.took("deal~ combat|attack? damage / damage~|hit~") {
        trigger.manner = p.has_said(p.at.saturating_sub(2), "combat|attack|hit~").then_some(Manner::Attack);
        let victim = p.after("to?", party).unwrap_or(any(Kind::Anything));
        trigger.manner = trigger.manner.or_else(|| manner_of_damage(p));
        is_of_others(&mut trigger, Damaged, victim);
    } else if p.took("kill~|destroy~|defeat~|knock~_out / 's attack kill~|destroy~") {
        let victim = p.attempt(self::subject).map_or(any(Kind::Alien), |(victim, _)| victim);
        is_of_others(&mut trigger, Dies, victim);
    } else if p.took("migrate~|move~") {
        trigger.happening = Migrates;
        if p.took("away from here|this_biome|this_stack|this / off of? this biome|stack? / from here|this_biome|this_stack / away") && p.memory.slot == Slot::Biome {
            trigger.other = Some(Things::The(p.memory.this()));
            if let Things::Every(group) = &mut trigger.subject {
                group.stack = None;
            }
        } else {
            trigger.subject = p.attempt(|p| at_a_place(p, subject)).unwrap_or(trigger.subject);
        }
    } else if p.took("evolve~ into this") {
        (trigger.happening, trigger.subject) = (Evolves, Things::The(p.memory.this()));
    } else if p.took("has just evolved") {
        trigger.happening = Evolves;
    } else if p.took("evolve~ / is evolved") {
        let is_this = *subject == Things::The(p.memory.this());
        let goes_on = p.took("further / into another alien|form / into something");
        trigger.happening = if goes_on || (is_this && !p.memory.lexicon.is_evolution) { Outgrown } else { Evolves };
        trigger.subject = p.attempt(|p| at_a_place(p, subject)).unwrap_or(trigger.subject);
    } else if p.took("is|are|becomes covered") {
        (trigger.happening, trigger.other) = (Covered, p.after("by", party));
    } else if p.took("is|are|becomes targeted|the_target") {
        (trigger.happening, trigger.other) = (Targeted, p.after("by|of", party));
    } else {
        trigger.happening = p.one_of(&[
            ("leave~ play|the_battlefield|the_table", Leaves),
            ("is|are healed / heal~", Healed),
            ("starve~", Starves),
            ("is|are discarded", Discarded),
            ("is|are drawn", Drawn),
        ])?;
    }
    Some(vec![trigger])
}

fn about_a_card(p: &mut Text) -> Triggers {
    let is_early = p.word_at(p.at - 1) == "before";
    let (subject, includes_this) = p.attempt(subject).unwrap_or((Things::The(p.memory.this()), true));
    let mut triggers = card_predicate(p, &subject, is_early)?;
    while let Some(more) = p.after("or|and / , or", |p| card_predicate(p, &subject, is_early)) {
        triggers.extend(more);
    }
    // "When an alien is played on or migrates to this biome" says the place once.
    if let [first, .., Trigger { subject: placed @ Things::Every(Group { stack: Some(_), .. }), .. }] =
        &mut triggers[..]
        && first.subject == subject
    {
        first.subject = placed.clone();
    }
    triggers.iter_mut().filter(|_| !includes_this).for_each(|trigger| without_this(p, trigger));
    Some(triggers)
}

/// "When an alien is played" and "when an alien dies" are about the others.
fn without_this(p: &Text, trigger: &mut Trigger) {
    let this = p.memory.this();
    if let (Things::Every(group), Happening::Enters | Happening::Dies, None) =
        (&mut trigger.subject, trigger.happening, &trigger.other)
        && [this.kind, Kind::Card].contains(&group.kind)
        && group.owner != Who::Opponent
        && !group.tests.contains(&Test::Is(this))
    {
        group.tests.push(Test::Is(this).not());
        put_in_order(group);
    }
}

fn about_a_player(p: &mut Text) -> Triggers {
    use Happening::*;
    let who = p.one_of(&[("a|any player", Who::Both)]).or_else(|| p.attempt(player))?;
    if let Some(happening) = p.one_of(&[
        ("gain~ energy", Gains),
        ("lose~|pay~ energy", Loses),
        ("take~ damage / are|is dealt damage / are|is damaged", Damaged),
        ("are|is attacked", Attacked),
    ]) {
        return Some(vec![Trigger::new(happening, Things::Players(who))]);
    }
    let (happening, manner) = p.one_of(&[
        ("play~|cast~|place~", (Enters, Some(Manner::Played))),
        ("summon~|create~", (Enters, None)),
        ("draw~", (Drawn, None)),
        ("discard~", (Discarded, None)),
        ("attack~ with", (Attacks, None)),
        ("evolve~", (Evolves, None)),
        ("migrate~|move~", (Migrates, None)),
        ("heal~", (Healed, None)),
        ("lose~", (Dies, None)),
    ])?;
    p.took("your|their first");
    let (mut found, includes_this) = subject(p)?;
    let is_this = found == Things::The(p.memory.this());
    let happening =
        if happening == Evolves && is_this && !p.memory.lexicon.is_evolution { Outgrown } else { happening };
    p.took("from your|their hand");
    let happening = if is_this && p.took("to evolve 1|one_of? your|an alien~") { Evolves } else { happening };
    found = p.attempt(|p| at_a_place(p, &found)).unwrap_or(found);
    if let Things::Every(group) = &mut found {
        [Who::Both, who].contains(&group.owner).then_some(())?;
        // What is played in this card's own stack is its owner's anyway.
        group.owner = if group.stack.is_some() { Who::Both } else { who };
    }
    let mut trigger = Trigger { manner: manner.filter(|_| happening == Enters), ..Trigger::new(happening, found) };
    if !includes_this {
        without_this(p, &mut trigger);
    }
    Some(vec![trigger])
}

fn about_a_turn(p: &mut Text) -> Triggers {
    p.took("at|on the?");
    let happening = p
        .one_of(&[("start of", Happening::TurnStarts), ("end of", Happening::TurnEnds)])
        .or_else(|| p.sees("each|every of_your? turn~").then_some(Happening::TurnStarts))?;
    let start = p.at;
    let who = if p.took("each|every of? your turn~ / your next? turn~") {
        Who::You
    } else if p.took("each|every turn / each|every|any player 's turn") {
        if p.has_said(start.saturating_sub(1), "of") { Who::Both } else { Who::You }
    } else if p.took("the|this? turn") {
        if p.memory.is_delayed { Who::Both } else { Who::You }
    } else if p.took("the next turn") {
        Who::Both
    } else {
        p.took("each of?");
        p.before(|p| possessive(p).or_else(|| p.one_of(&[("the? enemy", Who::Opponent)])), "next? turn~")?
    };
    Some(vec![Trigger::new(happening, Things::Players(who))])
}

fn happenings(p: &mut Text) -> Triggers {
    let this = Things::The(p.memory.this());
    if let Some(happening) =
        p.attempt(|p| p.one_of(&HEADINGS).filter(|_| p.sees(":|-|--") || (p.has_said(0, "on|upon") && p.sees(","))))
    {
        let happening = if happening == Happening::Evolves && !p.memory.lexicon.is_evolution {
            Happening::Outgrown
        } else {
            happening
        };
        return Some(vec![Trigger {
            manner: Some(Manner::Played).filter(|_| happening == Happening::Enters),
            ..Trigger::new(happening, this)
        }]);
    } else if p.took("on kill") {
        return Some(vec![Trigger { other: Some(this), ..Trigger::new(Happening::Dies, any(Kind::Alien)) }]);
    } else if let Some(found) = p.attempt(about_a_turn) {
        return Some(found);
    }
    let is_if = p.word() == "if";
    p.need("when|after|before|if|as / the first time each_turn|in_a_turn? / the next time")?;
    let found = p.first(&[&about_a_player, &about_a_card])?;
    // "If this is attacked, …" is a trigger in Pokémon, but "if this is damaged, …" never is.
    let is_an_event = |trigger: &Trigger| {
        matches!(trigger.happening, Happening::WouldDie | Happening::Attacked | Happening::Dies)
            || (trigger.happening == Happening::Damaged && (trigger.manner.is_some() || trigger.other.is_some()))
    };
    (!is_if || found.iter().all(is_an_event)).then_some(found)
}

/// What could never be heard.
fn check(p: &mut Text, start: usize, trigger: &Trigger) -> Option<()> {
    use Happening::*;
    let fault = match (trigger.subject.kind(), trigger.happening) {
        (Kind::Biome | Kind::Stack, Migrates) => "a biome never moves",
        (Kind::Biome | Kind::Stack, Declares | Attacks | Evolves | Outgrown | Starves | WouldDie) => {
            "that happens only to an alien"
        }
        (Kind::Alien, Covered) => "only a biome is covered",
        (Kind::Event, happening) if !matches!(happening, Enters | Drawn | Discarded) => {
            "an event is never on the table"
        }
        (Kind::Alien, Enters | Migrates)
            if p.memory.slot == Slot::Wing
                && matches!(&trigger.subject, Things::Every(group) if group.stack == Some(p.memory.this())) =>
        {
            "this trigger belongs on a biome"
        }
        _ => return Some(()),
    };
    p.object(start, fault)
}

/// Lets the script speak of what set it off.
pub(super) fn remember(p: &mut Text, triggers: &[Trigger]) {
    let (memory, first) = (&mut p.memory, &triggers[0]);
    let named = |things: &Things, role: Role| match things {
        Things::The(one) => *one,
        _ => role.of(things.kind()),
    };
    let (subject, other) =
        (named(&first.subject, Role::Cause), first.other.as_ref().map(|other| named(other, Role::Other)));
    memory.occasion = Some((first.happening, subject, other));
    memory.cause_owner = if let Things::Every(group) = &first.subject {
        if group.stack.is_some() { Who::You } else { group.owner }
    } else {
        Who::Both
    };
    let has_amount = matches!(
        first.happening,
        Happening::Damaged
            | Happening::Attacks
            | Happening::Healed
            | Happening::Starves
            | Happening::Gains
            | Happening::Loses
    );
    memory.that_much = has_amount.then_some(Amount::Heard);
    match first.subject {
        Things::Players(Who::Both) if matches!(first.happening, Happening::TurnStarts | Happening::TurnEnds) => {
            memory.they = Some(Who::Active)
        }
        Things::Players(Who::Both) => memory.they = Some(Who::OwnerOf(subject)),
        Things::Players(who) => memory.mention(Things::Players(who), false),
        _ if memory.cause_owner != Who::You && subject.role != Role::This => {
            memory.they = Some(if memory.cause_owner == Who::Opponent { Who::Opponent } else { Who::OwnerOf(subject) })
        }
        _ => {}
    }
    // The friend is the one that is this card, or on it. The foe is named last, as "that alien" would have it.
    let is_friend = |things: &Things| {
        matches!(things, Things::The(_) | Things::Beside(..))
            || matches!(things, Things::Every(group) if group.stack.is_some() || group.owner == Who::You)
    };
    let mut parties = vec![subject];
    parties.extend(other.filter(|other| other.kind != Kind::Anything));
    if first.other.as_ref().is_some_and(is_friend) && !is_friend(&first.subject) {
        parties.reverse();
    }
    parties.retain(|one| one.kind != Kind::Anything && (one.kind != Kind::Player || one.role != Role::Cause));
    parties.iter().for_each(|&one| memory.mention(Things::The(one), false));
    if let [friend, foe] = parties[..]
        && foe.kind != Kind::Player
    {
        memory.rivals = Some([friend, foe].map(Things::The));
    }
}

pub(super) fn occasion(p: &mut Text) -> Option<Occasion> {
    let start = p.at;
    let mut triggers = happenings(p)?;
    while let Some(more) = p.after(",? and|or", happenings) {
        triggers.extend(more);
    }
    triggers.iter().try_for_each(|trigger| check(p, start, trigger))?;
    let is_first = p.has_said(start, "first") || p.took("for the first time");
    let is_said_first = p.word_at(start + 1) == "first" && matches!(p.word_at(start + 3), "each" | "in");
    let is_each_turn = is_said_first || is_first && p.took("each|every|per|in_a turn / during|on each turn");
    let limit = if is_each_turn {
        Limit::OncePerTurn
    } else if is_first {
        Limit::Once
    } else {
        Limit::None
    };
    p.took(if limit == Limit::Once { "each|this|in_a game" } else { "each_and_every_time" });
    let is_next = p.has_said(start, "next") || (p.memory.is_delayed && !p.has_said(start, "each|every|when|after"));
    remember(p, &triggers);
    let condition = p.attempt(|p| (!p.sees("if|when")).then(|| proviso(p))?);
    Some(Occasion { triggers, limit, condition, is_next })
}

/// Text that changes an attack's damage must come before it.
pub(super) fn retimed(mut script: Script, by_bonuses_too: bool) -> Script {
    let changes_the_attack =
        script.sentences.iter().flat_map(|sentence| Node::all_in(sentence)).any(|node| match node {
            Node::Effect(Effect::Strengthen(_) | Effect::Prevent(_)) => true,
            Node::Effect(Effect::Affect(Things::The(one), Change::Grant(grant, Duration::ThisTurn)))
                if by_bonuses_too || !matches!(grant, Grant::Bonus(..)) =>
            {
                matches!(one.role, Role::This | Role::Cause)
                    && !matches!(grant, Grant::Extra(_) | Grant::Bonus(Stat::Health, _))
                    && !matches!(grant, Grant::Power(power) if power.is_drawback())
            }
            _ => false,
        });
    if let Start::On(triggers) = &mut script.start {
        let attacks =
            triggers.iter_mut().filter(|trigger| changes_the_attack && trigger.happening == Happening::Attacks);
        attacks.for_each(|trigger| trigger.happening = Happening::Declares);
    }
    script
}
