//! Text that is understood, but may not do what its writer or its reader expects.

use std::collections::BTreeSet;

use super::ability::{Ability, Change, Effect, Happening, Trigger};
use super::definition::Definition;
use super::keyword::Counter;
use super::things::{Measure, Pile, Role, Stat, Test, Things, Within};
use super::walk::Node;
use crate::games::lab_game::GameCard;
use crate::input::Problems;

type Card = GameCard<Definition>;

/// Whether the node puts counters on, or else asks about them, and which. `None` within stands for every kind.
fn use_of_counters(node: Node<'_>) -> Option<(bool, Option<&str>)> {
    let (is_put, kind) = match node {
        Node::Effect(Effect::Affect(_, Change::AddCounters(kind, _))) => (true, Some(kind)),
        Node::Effect(Effect::Affect(_, Change::RemoveCounters(kind, _))) | Node::Measure(Measure::Counters(kind)) => {
            (false, kind.as_ref())
        }
        _ => return None,
    };
    match kind {
        Some(Counter::Named(name)) => Some((is_put, Some(&name.text))),
        None => Some((is_put, None)),
        Some(_) => None,
    }
}

/// A set's own counters do nothing unless some card puts them on and some card asks about them.
pub(crate) fn warn_of_idle_counters(cards: &[Card], problems: &mut Problems) {
    fn uses(card: &Card) -> BTreeSet<(bool, Option<&str>)> {
        Node::all_of(&card.abilities).filter_map(use_of_counters).collect()
    }
    let all: BTreeSet<_> = cards.iter().flat_map(uses).collect();
    for card in cards {
        for (is_put, name) in uses(card).into_iter().filter_map(|(is_put, name)| Some((is_put, name?))) {
            let fault = match is_put {
                true if !all.contains(&(false, Some(name))) && !all.contains(&(false, None)) => "asks about",
                false if !all.contains(&(true, Some(name))) => "puts on",
                _ => continue,
            };
            let message = format!("{}: no card {fault} {name} counters, so they never have an effect", card.name());
            problems.warn(card.row().origin_of("text"), message).help(None);
        }
    }
}

/// Whether the text is of a kind that format 1 may have played otherwise than it reads.
pub(crate) fn was_misread(card: &Card) -> bool {
    let says = |word: &str| card.row().cells.values().any(|cell| cell.text.split(' ').any(|said| said == word));
    let has_a_script = card.abilities.iter().any(|ability| matches!(ability, Ability::Script(_)));
    Node::all_of(&card.abilities).any(|node| match node {
        Node::Test(Test::Measure(Measure::Stat(Stat::Health), ..)) | Node::Things(Things::Beneath(_)) => true,
        Node::Ability(Ability::Lasting { things: Things::Every(group), .. }) => {
            has_a_script && group.tests.contains(&Test::Is(Role::This.of(card.kind.into())).not())
        }
        Node::Trigger(Trigger { happening, subject: Things::Every(group), .. }) => {
            *happening == Happening::Dies || group.tests.iter().any(|test| matches!(test, Test::Type(_)))
        }
        Node::Group(group) if group.within == Within::Pile(Pile::Deck) => says("it"),
        Node::Group(group) => group.zone.is_some() && says("their"),
        _ => false,
    })
}
