//! Sentences that hold for as long as their card is active.

use super::conditions::{condition, proviso};
use super::grantings::{Granting, unusual_granting, with_subject, without_subject};
use super::grants::keyword;
use super::groups::phrase;
use super::memory::{Slot, Text};
use super::timed_grants::damaged;
use super::vocabulary::type_name;
use crate::games::biomes::cards::{Ability, Amount, Condition, Kind};
use crate::games::biomes::cards::{Node, Pile, Things, Within};

fn counts_as(p: &mut Text) -> Option<Ability> {
    p.took("this alien|biome|card? / it");
    p.need("also? count~ as / is also / is / has")?;
    let type_id = if p.took("every|any|all biome|alien? type~ / a|an biome|alien of every|any type") {
        None
    } else {
        p.took("a|an");
        let found = type_name(p)?;
        p.took("biome|alien? too|as_well|in_addition_to_its_other_types|in_addition_to_its_own_type?");
        Some(found)
    };
    p.took("for fitting|fit aliens? / for alien placement");
    Some(Ability::AlsoType(type_id))
}

pub(super) fn requirement(p: &mut Text) -> Option<Ability> {
    let this = "this alien|biome|event|card? / it";
    let is_denied = if p.took("play|cast only / only play")
        || p.attempt(|p| {
            p.need("you_may|you_can? only? play|cast")?;
            p.need(this)?;
            p.took("only");
            p.has_said(0, "only").then_some(())
        })
        .is_some()
        || p.attempt(|p| {
            p.took(this);
            p.need("can|may only be played / can|may be played only")
        })
        .is_some()
    {
        false
    } else {
        p.attempt(|p| {
            p.took(this);
            p.need("can't be played")
        })
        .or_else(|| p.after("you can't play", |p| p.need(this)))?;
        true
    };
    if let Some(ground) = p.after("on top_of? a|an", phrase).filter(|_| !is_denied && p.memory.slot != Slot::Event) {
        return p.advise(
            0,
            format!("text cannot say where a card may be played{}", if ground.is_plural { "" } else { ", only when" }),
            "write \"Play this only if you have …\"",
        );
    }
    let is_unless = p.one_of(&[("if|while|when", false), ("unless", true)])?;
    let found = condition(p)?;
    Some(Ability::Requires(if is_denied != is_unless { found.not() } else { found }))
}

/// Hands and decks are secret, and what a piece shows would give their cards away.
fn looks_into_secrets(ability: &Ability) -> bool {
    Node::Ability(ability).walk().any(|node| {
        matches!(node, Node::Amount(Amount::Count(group) | Amount::Types(group) | Amount::Greatest(group, _) | Amount::Of(Things::Every(group), _))
            if matches!(group.within, Within::Pile(Pile::Hand | Pile::Deck)) && (group.kind != Kind::Card || !group.tests.is_empty()))
    })
}

/// A sentence that holds while its card is active.
pub(super) fn lasting(p: &mut Text) -> Option<Ability> {
    if let Some(ability) = p.attempt(|p| counts_as(p).filter(|_| p.end().is_some())) {
        return Some(ability);
    }
    let start = p.at;
    let early = p.attempt(|p| {
        let found = if p.took("enrage|enraged") {
            p.need(":|-").map(|()| damaged(p))?
        } else {
            proviso(p).filter(|_| p.word_at(start) != "when")?
        };
        p.took(",|:");
        Some(found)
    });
    let ends = |p: &mut Text, rule: fn(&mut Text) -> Option<Granting>| {
        p.attempt(|p| {
            let found = rule(p).filter(|found| found.duration.is_none() && p.memory.choices.is_empty())?;
            let late = p.attempt(|p| {
                p.took(",");
                proviso(p).filter(|_| !is_a_trigger(p))
            });
            p.end().map(|()| (found, late))
        })
    };
    let (Granting { things, grants, .. }, late) =
        ends(p, unusual_granting).or_else(|| ends(p, with_subject)).or_else(|| ends(p, without_subject))?;
    let condition = [early, late].into_iter().flatten().reduce(Condition::and);
    let ability = Ability::Lasting { things, grants, condition };
    if looks_into_secrets(&ability) {
        return p.object(start, "hands and decks are hidden, so lasting text can count only their cards, of any kind");
    }
    Some(ability)
}

/// "When it dies" reads as a condition too, but is not one.
fn is_a_trigger(p: &Text) -> bool {
    let when = p.tokens[..p.at].iter().rposition(|token| token.word == "when");
    when.is_some_and(|when| p.has_said(when, "dies|survives|destroyed|killed|kills|destroys|damaged|played"))
}

pub(super) fn is_keyword_list(p: &mut Text) -> bool {
    keyword(p).is_some() && {
        while p.after(",? and / ,", keyword).is_some() {}
        p.end().is_some()
    }
}
