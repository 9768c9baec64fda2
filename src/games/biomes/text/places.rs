//! Where text sends a card: a pile, or a site on the table.

use super::groups::{phrase, put_in_order};
use super::memory::{Text, anchor};
use super::players::possessive;
use super::references::whereabouts;
use super::vocabulary::{pile, zone};
use crate::games::biomes::cards::{Destination, Ground, Group, Kind, Pile, Site, Test, Who, Within};

/// A pile, and whose the words say that it is, unless they say its owner's.
pub(super) fn destination(p: &mut Text) -> Option<(Destination, Option<Who>)> {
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
pub(super) fn for_kind(site: Site, kind: Kind) -> Site {
    Site {
        ground: if kind == Kind::Alien || site.stacks.stack.is_some() { Ground::Any } else { site.ground },
        must_fit: site.must_fit && kind != Kind::Biome,
        ..site
    }
}
