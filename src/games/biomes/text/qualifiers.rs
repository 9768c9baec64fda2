//! What may follow a noun: what it has, what it did, and where it is.

use super::memory::{Text, anchor};
use super::players::possessive;
use super::references::named;
use super::vocabulary::{check_measure, keyword_name, measure, pile};
use crate::games::biomes::cards::{
    Amount, Group, Kind, Measure, Pile, Relation, Role, Status, Test, Things, Who, Within,
};

pub(super) struct Phrase {
    pub group: Group,
    pub is_plural: bool,
    /// Whether it says where they are. If not, the verb does.
    pub is_located: bool,
    pub is_other: bool,
}

pub(super) fn at_least_one(measure: Measure) -> Test {
    Test::Measure(measure, Relation::AtLeast, Amount::ONE)
}

pub(super) fn is_empty() -> Test {
    Test::With(Box::new(Group::all(Kind::Alien))).not()
}

/// Refuses a second owner who is not the first.
pub(super) fn own(p: &mut Text, start: usize, group: &mut Group, owner: Who) -> Option<()> {
    if ![Who::Both, owner].contains(&group.owner) {
        return p.object(start, "this names two different owners");
    }
    group.owner = owner;
    Some(())
}

/// What comes after "with" or "has": "3 or less attack", "no counters", "flying", "the most health".
pub(super) fn possession(p: &mut Text, kind: Kind) -> Option<Vec<Test>> {
    let start = p.at;
    let checked = |p: &mut Text| measure(p, kind).filter(|measure| check_measure(p, start, kind, measure).is_some());
    let limited = |measure: Measure, limits: crate::language::Limits| {
        limits
            .into_iter()
            .map(|(relation, number)| Test::Measure(measure.clone(), relation, Amount::Fixed(number)))
            .collect()
    };
    if matches!(kind, Kind::Biome | Kind::Stack)
        && let Some(has_one) = p.one_of(&[("an alien on_it|here?", true), ("no alien~ on_it|here?", false)])
    {
        return Some(vec![if has_one { is_empty().not() } else { is_empty() }]);
    } else if let Some(relation) =
        p.one_of(&[("the most|highest|greatest", Relation::More), ("the least|lowest|fewest", Relation::Less)])
    {
        return Some(vec![Test::Extreme(checked(p)?, relation)]);
    } else if let Some(one) = p.after("the same type as", named) {
        return Some(vec![Test::TypeOf(anchor(&one)?)]);
    } else if let Some(relation) = p
        .one_of(&[("more|higher|greater", Relation::More), ("less|lower|fewer", Relation::Less)])
        .filter(|_| !p.sees("than"))
    {
        let measure = checked(p)?;
        let rival = p.after("than", named)?;
        return Some(vec![Test::Measure(measure.clone(), relation, Amount::Of(rival, measure))]);
    }
    p.at = start;
    let is_vague = p.sees("a|an|any");
    if let Some(tests) = p.attempt(|p| {
        let limits = if p.took("any") {
            vec![(Relation::AtLeast, 1)]
        } else {
            p.limits(if is_vague { Relation::AtLeast } else { Relation::Exactly })?
        };
        let measure = checked(p)?;
        // "Has 3 counters" is true of 4 as well, but "with 3 attack" is not.
        let counted = matches!(measure, Measure::Counters(_)) && !p.has_said(start, "exactly");
        match (&limits[..], p.open_end()) {
            ([(Relation::Exactly, number)], Some(relation)) => Some(limited(measure, vec![(relation, *number)])),
            ([(Relation::Exactly, number @ 1..)], None) if counted => {
                Some(limited(measure, vec![(Relation::AtLeast, *number)]))
            }
            (_, None) => Some(limited(measure, limits)),
            _ => None,
        }
    }) {
        return Some(tests);
    } else if let Some(keyword) = keyword_name(p) {
        return Some(vec![Test::Has(keyword)]);
    }
    p.took("a|an");
    let measure = checked(p)?;
    if let Some(limits) = p.attempt(|p| {
        p.took("of");
        p.limits(Relation::Exactly).filter(|_| !p.sees("times|plus|minus"))
    }) {
        return Some(limited(measure, limits));
    } else if let Some(test) =
        p.attempt(|p| Some(Test::Measure(measure.clone(), p.relation()?, (p.memory.lexicon.wholes.expression)(p)?)))
    {
        return Some(vec![test]);
    }
    matches!(measure, Measure::Damage | Measure::Counters(_)).then(|| vec![at_least_one(measure)])
}

/// "Attacked this turn", "hasn't migrated".
pub(super) fn history(p: &mut Text) -> Option<Test> {
    let is_denied = p.took("did|has|have|was|were not / not");
    p.took("has|have already?");
    let statuses = p.one_of(&[
        ("attack|attacked or migrate|migrated|move|moved / act|acted", &[Status::Attacked, Status::Migrated][..]),
        ("attack|attacked", &[Status::Attacked]),
        ("migrate|migrated|move|moved", &[Status::Migrated]),
        ("was|were? just? played|summoned / entered|enter play / came|come into play", &[Status::Arrived]),
    ])?;
    p.need("this turn")?;
    let test = if let [only] = statuses {
        Test::Status(*only)
    } else {
        Test::Any(statuses.iter().copied().map(Test::Status).collect())
    };
    Some(if is_denied { test.not() } else { test })
}

/// "In your hand", "from any grave", "from among them".
pub(super) fn in_pile(p: &mut Text, phrase: &mut Phrase) -> Option<()> {
    let start = p.at;
    if let Some(Things::The(one)) = p.after("from? among", named).filter(|_| !p.has_said(start, "them|those")) {
        let Role::Picked(id) = one.role else { return None };
        phrase.group.within = Within::Among(id);
    } else if p.back_to(start).took("from? among them|those_cards / of them / from them") {
        let pick = p.memory.picks.iter().rfind(|pick| pick.is_plural)?;
        let Role::Picked(id) = pick.one.role else { return None };
        phrase.group.within = Within::Among(id);
    } else {
        p.need("in|from")?;
        if p.took("it") && p.memory.has_seen_hand {
            (phrase.group.within, phrase.group.owner) = (Within::Pile(Pile::Hand), Who::Opponent);
        } else {
            let owner = p
                .attempt(possessive)
                .or_else(|| p.one_of(&[("the? enemy", Who::Opponent), ("a|any|all|both|either|each", Who::Both)]));
            p.took("the");
            let pile = pile(p)?;
            let usual = if phrase.group.owner == Who::Both && pile != Pile::Exile {
                p.memory.actor
            } else {
                phrase.group.owner
            };
            own(p, start, &mut phrase.group, owner.unwrap_or(usual))?;
            phrase.group.within = Within::Pile(pile);
        }
    }
    phrase.is_located = true;
    Some(())
}
