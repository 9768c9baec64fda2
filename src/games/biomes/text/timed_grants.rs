//! What a script grants for a time.

use super::grantings::{Granting, is_harmful, said_of};
use super::grants::{check, duration, gifts};
use super::groups::{phrase, put_in_order};
use super::memory::{Slot, Text};
use super::players::player;
use super::selectors::{pieces, settled, things};
use crate::games::biomes::cards::{
    Ability, Amount, Change, Condition, Duration, Effect, Grant, Group, Happening, Kind, Limit, Measure, Test,
};
use crate::games::biomes::cards::{Node, Pile, Power, Relation, Role, Scaling, Stat, Things, Who, Within};

pub(super) fn damaged(p: &Text) -> Condition {
    let hurt = Test::Measure(Measure::Damage, Relation::AtLeast, Amount::ONE);
    let mut group = Group { within: Within::Anywhere, tests: vec![hurt], ..Group::all(p.memory.slot.kind()) };
    put_in_order(&mut group);
    Condition::Is(Things::The(p.memory.this()), group)
}

/// In an attack, "it deals 2 more damage" and "it takes 1 less" are about that attack alone.
fn for_this_attack(p: &mut Text, things: &Things, grant: &Grant) -> Option<Effect> {
    let (Grant::Harm(modifier), Some([attacker, defender])) = (grant, p.memory.combatants()) else { return None };
    p.memory.occasion.filter(|it| matches!(it.0, Happening::Declares | Happening::Attacks | Happening::Attacked))?;
    let (own, other) = if modifier.is_dealt { (attacker, defender) } else { (defender, attacker) };
    let is_here = matches!(things, Things::Beside(..)) && own.role == Role::Cause;
    (is_here || matches!(things, Things::The(one) if one.role == own.role)).then_some(())?;
    let attack = Amount::Of(Things::The(attacker), Measure::Stat(Stat::Attack));
    let effect = match modifier.scaling.clone() {
        Scaling::Add(less @ (Amount::Fixed(..0) | Amount::Times(..0, _))) => Effect::Prevent(less.times(-1)),
        Scaling::Add(more) => Effect::Strengthen(more),
        Scaling::Double => Effect::Strengthen(attack),
        Scaling::Halve => Effect::Prevent(Amount::Share { of: Box::new(attack), parts: 2, rounds_up: true }),
        Scaling::Prevent => Effect::Prevent(Amount::ALL),
        Scaling::AtMost(_) | Scaling::Absorb(_) => return None,
    };
    Some(match modifier.other.clone() {
        Some(group) => {
            Effect::If(Condition::Is(Things::The(other.role.of(Kind::Anything)), group), vec![effect], Vec::new())
        }
        None => effect,
    })
}

/// The effects of a granting in a script. `start` is where its words began.
pub(super) fn for_a_time(
    p: &mut Text,
    start: usize,
    Granting { things, mut grants, duration }: Granting,
    stated: Option<Duration>,
) -> Option<Vec<Effect>> {
    let duration = duration.or(stated);
    if let (None, [grant]) = (duration, &grants[..])
        && let Some(effect) = for_this_attack(p, &things, grant)
    {
        return Some(vec![effect]);
    }
    let is_given = p.has_said(start, "get~|gain~|give|lose~|become~|grant") || p.memory.kept.as_ref() == Some(&things);
    let is_of_one = !matches!(things, Things::Every(_) | Things::Players(_));
    let lasts_by_nature = |grant: &Grant| match grant {
        Grant::Power(power) => {
            is_of_one && (!power.is_drawback() || *power == Power::Silenced) && *power != Power::CantBeAttacked
        }
        Grant::Harm(modifier) => modifier.limit == Limit::Once,
        _ => is_of_one && things != Things::The(p.memory.this()),
    };
    let Some(duration) = duration.or((is_given || grants.iter().all(lasts_by_nature)).then_some(Duration::Always))
    else {
        return p.advise(
            start,
            "only a wing or a biome lasts; here, say for how long",
            "end it with \"this turn\", \"until your next turn\" or \"permanently\"",
        );
    };
    // What is said of cards that are not in play holds for those that come later too.
    if matches!(&things, Things::Every(group) if group.within == Within::Anywhere || (group.within == Within::Pile(Pile::Hand) && duration != Duration::Always))
    {
        let ability = Box::new(Ability::Lasting { things, grants, condition: None });
        return Some(vec![Effect::Leave { ability, about: None, duration, is_once: false }]);
    }
    // Each grant looks for its things afresh, so one that could change which they are goes last.
    let is_tested = |stat: Stat| {
        Node::Things(&things).walk().any(|node| matches!(node, Node::Measure(Measure::Stat(tested)) if *tested == stat))
    };
    grants.sort_by_key(|grant| matches!(grant, Grant::Bonus(stat, _) if is_tested(*stat)));
    let for_that_player = |duration| match (duration, &things) {
        (super::grants::NEXT_TURN, Things::Players(who)) if *who != Who::Both => Duration::During(*who),
        _ => duration,
    };
    Some(
        grants
            .into_iter()
            .map(|grant| Effect::Affect(things.clone(), Change::Grant(grant, for_that_player(duration))))
            .collect(),
    )
}

/// "Give X +1/+1", "Give +2 attack to X", and "Gain +1/+1" for this card.
pub(super) fn giving(p: &mut Text) -> Option<Granting> {
    let (start, mut duration) = (p.at, None);
    let sign = p.one_of(&[("give~|grant~", 0), ("gain|get", 1), ("lose", -1)])?;
    let (receiver, grants) = if sign != 0 {
        let own = if p.memory.slot == Slot::Event { None } else { Some(Things::The(p.memory.this())) }?;
        let grants = gifts(p, own.kind(), Some(sign), &mut duration)?;
        (own, grants)
    } else if let Some(found) = p.attempt(|p| {
        let receiver = pieces(p)?;
        let grants = gifts(p, receiver.kind(), None, &mut duration)?;
        Some((receiver, grants))
    }) {
        found
    } else {
        let grants = gifts(p, Kind::Alien, None, &mut duration)?;
        (p.after("to", things)?, grants)
    };
    check(p, start, receiver.kind(), &grants)?;
    let duration = duration.or_else(|| p.attempt(self::duration));
    Some(Granting { things: settled(p, receiver, is_harmful(&grants[0])), grants, duration })
}

/// "The next alien you play this turn needs 2 less".
pub(super) fn the_next(p: &mut Text) -> Option<Vec<Effect>> {
    p.need("the|your next")?;
    let mut group = phrase(p)?.group;
    group.owner = p
        .before(
            |p| {
                p.took("that");
                player(p)
            },
            "play~",
        )
        .or((p.word_at(0) == "your").then_some(Who::You))?;
    group.within = Within::Anywhere;
    let early = p.attempt(duration);
    let Granting { things, grants, duration } = said_of(p, Things::Every(group))?;
    let ability = Box::new(Ability::Lasting { things, grants, condition: None });
    Some(vec![Effect::Leave {
        ability,
        about: None,
        duration: early.or(duration).unwrap_or(Duration::Always),
        is_once: true,
    }])
}
