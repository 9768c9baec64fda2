//! Visits every part of a syntax tree, for the questions that are asked of a text as a whole.

use super::ability::{Ability, Arrival, Change, Choice, Chooser, DeckVerb, Duration, Effect, Grant, Made, Scaling};
use super::ability::{Start, Trigger};
use super::things::{Amount, Condition, Group, Measure, Ref, Test, Things, Who};

#[derive(Clone, Copy)]
pub(crate) enum Node<'a> {
    Ability(&'a Ability),
    Trigger(&'a Trigger),
    Effect(&'a Effect),
    Grant(&'a Grant),
    Condition(&'a Condition),
    Amount(&'a Amount),
    Measure(&'a Measure),
    Things(&'a Things),
    Group(&'a Group),
    Test(&'a Test),
    Who(Who),
    Ref(Ref),
}

impl<'a> Node<'a> {
    /// This node and all beneath it, in the order of the text.
    pub fn walk(self) -> impl Iterator<Item = Node<'a>> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let node = pending.pop()?;
            pending.extend(node.children().into_iter().rev());
            Some(node)
        })
    }

    pub fn all_of(abilities: &'a [Ability]) -> impl Iterator<Item = Node<'a>> {
        abilities.iter().flat_map(|ability| Node::Ability(ability).walk())
    }

    pub fn all_in(effects: &'a [Effect]) -> impl Iterator<Item = Node<'a>> {
        effects.iter().flat_map(|effect| Node::Effect(effect).walk())
    }

    fn children(self) -> Vec<Node<'a>> {
        match self {
            Self::Ability(ability) => in_ability(ability),
            Self::Trigger(trigger) => [&trigger.subject].into_iter().chain(&trigger.other).map(Self::Things).collect(),
            Self::Effect(effect) => in_effect(effect),
            Self::Grant(Grant::Bonus(_, amount) | Grant::Set(_, amount)) => vec![Self::Amount(amount)],
            Self::Grant(Grant::Harm(modifier)) => {
                let added =
                    if let Scaling::Add(amount) = &modifier.scaling { Some(Self::Amount(amount)) } else { None };
                modifier.other.iter().map(Self::Group).chain(added).collect()
            }
            Self::Grant(Grant::Abilities(_, abilities)) => abilities.iter().map(Self::Ability).collect(),
            Self::Condition(Condition::Compare(a, _, b)) => vec![Self::Amount(a), Self::Amount(b)],
            Self::Condition(Condition::Is(things, group)) => vec![Self::Things(things), Self::Group(group)],
            Self::Condition(Condition::Not(inner)) => vec![Self::Condition(inner)],
            Self::Condition(Condition::All(all) | Condition::Any(all)) => all.iter().map(Self::Condition).collect(),
            Self::Condition(Condition::TurnOf(who)) | Self::Things(Things::Players(who)) => vec![Self::Who(*who)],
            Self::Amount(amount) => in_amount(amount),
            Self::Things(Things::The(one) | Things::Beside(_, one) | Things::Beneath(one)) => vec![Self::Ref(*one)],
            Self::Things(Things::Every(group)) => vec![Self::Group(group)],
            Self::Group(group) => {
                let place = [Self::Who(group.owner)].into_iter().chain(group.stack.map(Self::Ref));
                place.chain(group.tests.iter().map(Self::Test)).collect()
            }
            Self::Test(test) => in_test(test),
            Self::Who(Who::OwnerOf(one)) => vec![Self::Ref(one)],
            Self::Grant(_) | Self::Condition(_) | Self::Measure(_) | Self::Who(_) | Self::Ref(_) => Vec::new(),
        }
    }
}

fn effects(effects: &[Effect]) -> Vec<Node<'_>> {
    effects.iter().map(Node::Effect).collect()
}

fn in_ability(ability: &Ability) -> Vec<Node<'_>> {
    match ability {
        Ability::Lasting { things, grants, condition } => {
            let parts = [Node::Things(things)].into_iter().chain(grants.iter().map(Node::Grant));
            parts.chain(condition.iter().map(Node::Condition)).collect()
        }
        Ability::Script(script) => {
            let triggers = if let Start::On(triggers) = &script.start { &triggers[..] } else { &[] };
            let opening = triggers.iter().map(Node::Trigger).chain(script.condition.iter().map(Node::Condition));
            opening.chain(script.cost.iter().chain(script.sentences.iter().flatten()).map(Node::Effect)).collect()
        }
        Ability::Requires(condition) => vec![Node::Condition(condition)],
        Ability::AlsoType(_) => Vec::new(),
    }
}

fn in_choice(choice: &Choice) -> Vec<Node<'_>> {
    let chooser = if let Chooser::Player(who) = choice.by { Some(Node::Who(who)) } else { None };
    [Node::Group(&choice.group), Node::Amount(&choice.count)].into_iter().chain(chooser).collect()
}

fn in_duration<'a>(duration: Duration) -> Vec<Node<'a>> {
    match duration {
        Duration::During(who) | Duration::Until(who) | Duration::Through(who) => vec![Node::Who(who)],
        _ => Vec::new(),
    }
}

fn in_change(change: &Change) -> Vec<Node<'_>> {
    use Change::*;
    match change {
        Damage(amount, source) => [Node::Amount(amount)].into_iter().chain(source.map(Node::Ref)).collect(),
        Heal(amount) | AddCounters(_, amount) | RemoveCounters(_, amount) => vec![Node::Amount(amount)],
        Gain(amount) | Lose(amount) | Pay(amount) => vec![Node::Amount(amount)],
        Grant(grant, duration) => [vec![Node::Grant(grant)], in_duration(*duration)].concat(),
        SwapStats(duration) => in_duration(*duration),
        Destroy | Sacrifice | Reset | Attach | Reveal | Shuffle | Win => Vec::new(),
    }
}

fn in_effect(effect: &Effect) -> Vec<Node<'_>> {
    match effect {
        Effect::Choose(choice) | Effect::Take(choice, _) => in_choice(choice),
        Effect::FromDeck { who, verb, count, .. } => {
            let sought = if let DeckVerb::RevealUntil(group) = verb { Some(Node::Group(group)) } else { None };
            [Node::Who(*who), Node::Amount(count)].into_iter().chain(sought).collect()
        }
        Effect::Affect(things, change) => [vec![Node::Things(things)], in_change(change)].concat(),
        Effect::Move(things, _) => vec![Node::Things(things)],
        Effect::Place(things, site) => vec![Node::Things(things), Node::Group(&site.stacks)],
        Effect::Make { what, count, owner, to, .. } => {
            let mut parts = vec![Node::Amount(count), Node::Who(*owner)];
            match what {
                Made::Card(..) => {}
                Made::Token(token) => parts.extend(token.grants.iter().map(Node::Grant)),
                Made::CopyOf(things) => parts.push(Node::Things(things)),
            }
            parts.extend(if let Arrival::On(site) = to { Some(Node::Group(&site.stacks)) } else { None });
            parts
        }
        Effect::Swap(a, b) => vec![Node::Things(a), Node::Things(b)],
        Effect::Spread { amount, group, .. } => vec![Node::Amount(amount), Node::Group(group)],
        Effect::Prevent(amount) | Effect::Strengthen(amount) | Effect::Flip(Some(amount)) => vec![Node::Amount(amount)],
        Effect::Roll { .. } | Effect::Flip(None) => Vec::new(),
        Effect::Leave { ability, about, duration, .. } => {
            about.iter().map(Node::Things).chain([Node::Ability(ability)]).chain(in_duration(*duration)).collect()
        }
        Effect::If(condition, then, otherwise) => {
            [vec![Node::Condition(condition)], effects(then), effects(otherwise)].concat()
        }
        Effect::May(who, offer, otherwise) => [vec![Node::Who(*who)], effects(offer), effects(otherwise)].concat(),
        Effect::Modes { who, modes, .. } => {
            [Node::Who(*who)].into_iter().chain(modes.iter().flatten().map(Node::Effect)).collect()
        }
        Effect::Repeat(times, body) => [vec![Node::Amount(times)], effects(body)].concat(),
        Effect::ForEach(things, _, body) => [vec![Node::Things(things)], effects(body)].concat(),
    }
}

fn in_amount(amount: &Amount) -> Vec<Node<'_>> {
    match amount {
        Amount::Count(group) | Amount::Types(group) => vec![Node::Group(group)],
        Amount::Of(things, measure) => vec![Node::Things(things), Node::Measure(measure)],
        Amount::Greatest(group, measure) => vec![Node::Group(group), Node::Measure(measure)],
        Amount::Deeds(who, _) => vec![Node::Who(*who)],
        Amount::Times(_, of) | Amount::Share { of, .. } | Amount::AtMost(of, _) => vec![Node::Amount(of)],
        Amount::Sum(both) => both.iter().map(Node::Amount).collect(),
        Amount::Fixed(_) | Amount::Rolled | Amount::Heads | Amount::Heard | Amount::Result => Vec::new(),
    }
}

fn in_test(test: &Test) -> Vec<Node<'_>> {
    match test {
        Test::Is(one) | Test::TypeOf(one) | Test::ZoneOf(one) | Test::InStackOf(one) | Test::EvolvesFrom(one) => {
            vec![Node::Ref(*one)]
        }
        Test::Measure(measure, _, amount) => vec![Node::Measure(measure), Node::Amount(amount)],
        Test::Extreme(measure, _) => vec![Node::Measure(measure)],
        Test::With(group) => vec![Node::Group(group)],
        Test::Not(inner) => vec![Node::Test(inner)],
        Test::Any(tests) => tests.iter().map(Node::Test).collect(),
        Test::Kind(_) | Test::Type(_) | Test::Named(_) | Test::Status(_) | Test::Has(_) => Vec::new(),
    }
}
