//! The text of a matchup's cards, compiled: abilities become numbered rules, and nested effects flat operations.

use std::ops::Range;

use super::ability::{Ability, Change, Choice, Chooser, Duration, Effect, Grant, Limit, Script, Start, Trigger};
use super::basic::has_own_row;
use super::keyword::{Counter, Keyword, Name, Power};
use super::shortcut::{Cue, Shortcut};
use super::things::{
    Amount, Condition, Kind, Measure, PickId, Piece, Ref, Role, Stat, Test, Things, TypeId, Who, Within,
};
use super::walk::Node;

/// How many named keywords one deck's text may ask about or take away. Each needs a bit beside the powers'.
pub(crate) const MAX_TRACKED_KEYWORDS: usize = (64 - Power::COUNT) / 2;

pub(crate) type Address = u32;

#[derive(Clone, Debug)]
pub(crate) struct Rule {
    /// Which of its card's texts it comes from.
    pub line: u8,
    pub body: Body,
}

#[derive(Clone, Debug)]
pub(crate) enum Body {
    Aura(Aura),
    Script(Routine),
    Requires(Condition),
    AlsoType(Option<TypeId>),
}

/// One thing that is granted while the rule is in force.
#[derive(Clone, Debug)]
pub(crate) struct Aura {
    pub things: Things,
    /// What [`Things::piece`] says of them.
    pub piece: Option<Piece>,
    pub condition: Option<Condition>,
    pub grant: Grant,
    /// The rules of a grant of abilities.
    pub granted: Range<Address>,
    /// Whether its amount differs from one of the things to the next.
    pub varies: bool,
}

impl Aura {
    pub fn is_about_this(&self) -> bool {
        matches!(self.things, Things::The(Ref { role: Role::This, .. }))
    }

    /// Whether it changes what cards cost, which no piece in play shows.
    pub fn is_about_playing(&self) -> bool {
        matches!(
            self.grant,
            Grant::Bonus(Stat::Cost, _) | Grant::Set(Stat::Cost, _) | Grant::Power(Power::CantBePlayed)
        )
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Routine {
    pub triggers: Vec<Trigger>,
    pub cue: Cue,
    /// For an activated ability, whether it takes the alien's action.
    pub activation: Option<bool>,
    pub limit: Limit,
    pub condition: Option<Condition>,
    pub has_cost: bool,
    /// Its cost and first sentence, which say whether it can be used.
    pub opening: Vec<Effect>,
    pub first_op: Address,
    /// The choice that is made as an event is played.
    pub aimed_op: Option<Address>,
    /// The first of its channels.
    pub rank: u8,
    /// Whether it speaks of what set it off, so that two such occasions cannot wait as one.
    pub recalls: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Op {
    pub code: Code,
    pub shortcut: Shortcut,
    pub line: u8,
    /// Whether a replay says the sentence here.
    pub announces: bool,
    /// Whether later text speaks of what this draws or makes.
    pub is_recalled: bool,
    pub uses_result: bool,
    /// Whether its amount differs from one thing that it affects to the next.
    pub varies: bool,
    /// What a grant leaves on a card, or what is left standing.
    pub rules: Range<Address>,
}

#[derive(Clone, Debug)]
pub(crate) enum Code {
    /// Any effect that holds no others.
    Do(Effect),
    JumpUnless(Condition, Address),
    Jump(Address),
    /// Goes on if the player accepts.
    Offer {
        who: Who,
        offer: Vec<Effect>,
        declined: Address,
    },
    /// Each mode ends with a jump back here.
    Modes {
        who: Who,
        count: u8,
        is_optional: bool,
        modes: Vec<(Vec<Effect>, Address)>,
        end: Address,
    },
    Accepted,
    StartRepeat(Amount),
    StartEach(Things),
    /// Leaves the loop if it is done. An item takes this pick.
    Next {
        item: Option<PickId>,
        end: Address,
    },
    EndSentence {
        is_last: bool,
    },
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Program {
    pub rules: Vec<Rule>,
    pub ops: Vec<Op>,
    /// The named keywords that have a bit, after those of the powers.
    pub keywords: Vec<Name>,
    pub counters: Vec<Counter>,
}

/// What the operations of one script share.
struct Scope {
    recalled: Vec<PickId>,
    line: u8,
    announces: bool,
}

fn mentions(node: Node, is_wanted: impl Fn(Role) -> bool) -> bool {
    node.walk().any(|node| matches!(node, Node::Ref(Ref { role, .. }) if is_wanted(role)))
}

/// The named keywords that the text asks about or takes away.
pub(crate) fn tracked_keywords(abilities: &[Ability]) -> impl Iterator<Item = &Name> {
    Node::all_of(abilities).filter_map(|node| match node {
        Node::Test(Test::Has(Keyword::Named(name))) | Node::Grant(Grant::Lose(Keyword::Named(name))) => Some(name),
        _ => None,
    })
}

/// The choice that is part of playing an event: its first target, unless that is optional or hangs on an earlier choice.
pub(crate) fn first_target(effects: &[Effect]) -> Option<&Choice> {
    effects.iter().find_map(|effect| match effect {
        Effect::Choose(choice) if choice.by == Chooser::Target && choice.group.within == Within::Table => {
            let is_free = !Node::Group(&choice.group).walk().any(|node| {
                matches!(node, Node::Amount(Amount::Rolled | Amount::Heads | Amount::Result))
                    || matches!(node, Node::Ref(Ref { role: Role::Picked(_), .. }))
            });
            (is_free && !choice.is_optional && choice.count == Amount::ONE).then_some(choice)
        }
        Effect::If(_, then, otherwise) if otherwise.is_empty() => first_target(then),
        _ => None,
    })
}

impl Program {
    #[inline]
    pub fn rule(&self, address: Address) -> &Rule {
        &self.rules[address as usize]
    }

    #[inline]
    pub fn op(&self, address: Address) -> &Op {
        &self.ops[address as usize]
    }

    /// Its bit among a piece's powers, or 0 if no text asks about it.
    pub fn bit_of(&self, keyword: &Keyword) -> u64 {
        match keyword {
            Keyword::Power(power) => power.bit(),
            Keyword::Named(name) => self.bit_of_name(name),
        }
    }

    pub fn bit_of_name(&self, name: &Name) -> u64 {
        self.keywords.iter().position(|known| known.hash == name.hash).map_or(0, |index| 1 << (Power::COUNT + index))
    }

    /// Compiles a card's text. An aura that `absorb` takes is left out.
    pub fn add_card(&mut self, abilities: &[Ability], mut absorb: impl FnMut(&Aura, u8) -> bool) -> Range<Address> {
        for name in tracked_keywords(abilities) {
            self.keywords.extend((!self.keywords.contains(name)).then(|| name.clone()));
        }
        for node in Node::all_of(abilities) {
            if let Node::Effect(Effect::Affect(_, Change::AddCounters(counter, _)))
            | Node::Measure(Measure::Counters(Some(counter))) = node
            {
                self.counters.extend((!self.counters.contains(counter)).then(|| counter.clone()));
            }
        }
        let (mut rules, mut line) = (Vec::new(), 0);
        for ability in abilities {
            rules.extend(self.rules_of(ability, line, true));
            line += ability.lines() as u8;
        }
        rules.retain(|rule| !matches!(&rule.body, Body::Aura(aura) if absorb(aura, rule.line)));
        self.add(rules)
    }

    fn add(&mut self, rules: Vec<Rule>) -> Range<Address> {
        let first = self.rules.len() as Address;
        self.rules.extend(rules);
        first..self.rules.len() as Address
    }

    /// A granted ability counts as the one line that grants it.
    fn add_granted(&mut self, abilities: &[Ability], line: u8) -> Range<Address> {
        let rules = abilities.iter().flat_map(|ability| self.rules_of(ability, line, false)).collect();
        self.add(rules)
    }

    fn rules_of(&mut self, ability: &Ability, line: u8, counts_lines: bool) -> Vec<Rule> {
        let bodies = match ability {
            Ability::Lasting { things, grants, condition } => {
                grants.iter().map(|grant| self.aura(things.clone(), condition.clone(), grant, line)).collect()
            }
            Ability::Script(script) => vec![Body::Script(self.routine(script, line, counts_lines))],
            Ability::Requires(condition) => vec![Body::Requires(condition.clone())],
            Ability::AlsoType(type_id) => vec![Body::AlsoType(*type_id)],
        };
        bodies.into_iter().map(|body| Rule { line, body }).collect()
    }

    fn aura(&mut self, things: Things, condition: Option<Condition>, grant: &Grant, line: u8) -> Body {
        let granted = if let Grant::Abilities(_, abilities) = grant { self.add_granted(abilities, line) } else { 0..0 };
        let is_about_each = |node| mentions(node, |role| role == Role::Each);
        let varies = is_about_each(Node::Grant(grant))
            || condition.as_ref().is_some_and(|it| is_about_each(Node::Condition(it)));
        Body::Aura(Aura { piece: things.piece(), things, condition, grant: grant.clone(), granted, varies })
    }

    pub fn routine(&mut self, script: &Script, line: u8, counts_lines: bool) -> Routine {
        let whole = Ability::Script(script.clone());
        let effects = [script.cost.clone(), script.sentences.concat()].concat();
        let recalled = Node::Ability(&whole).walk().filter_map(|node| match node {
            Node::Ref(Ref { role: Role::Picked(id), .. }) => Some(id),
            Node::Group(group) => {
                if let Within::Among(id) = group.within {
                    Some(id)
                } else {
                    None
                }
            }
            _ => None,
        });
        let mut scope = Scope { recalled: recalled.collect(), line, announces: false };
        let opening = [&script.cost[..], script.sentences.first().map_or(&[], |first| first)].concat();
        let sentences: Vec<&Vec<Effect>> = [&opening].into_iter().chain(script.sentences.iter().skip(1)).collect();
        // Nested abilities add operations of their own, so these are gathered first and placed afterwards.
        let mut ops = Vec::new();
        for (index, sentence) in sentences.iter().enumerate() {
            (scope.line, scope.announces) = (line + if counts_lines { index as u8 } else { 0 }, true);
            self.emit_all(sentence, &mut scope, &mut ops);
            scope.announces = false;
            push(Code::EndSentence { is_last: index + 1 == sentences.len() }, &mut scope, &mut ops);
        }
        let first_op = self.ops.len() as Address;
        let aim = first_target(&script.sentences.concat()).cloned().map(Effect::Choose);
        let aimed = ops.iter().position(|op| matches!(&op.code, Code::Do(effect) if Some(effect) == aim.as_ref()));
        self.ops.extend(ops.into_iter().map(|op| Op { code: op.code.moved_by(first_op), ..op }));
        let (triggers, activation) = match &script.start {
            Start::On(triggers) => (triggers.clone(), None),
            Start::Activated { uses_action } => (Vec::new(), Some(*uses_action)),
        };
        Routine {
            rank: triggers.iter().fold(0, |bits, trigger| bits | trigger.channels()).trailing_zeros() as u8,
            triggers,
            cue: Cue::of(script),
            activation,
            limit: script.limit,
            condition: script.condition.clone(),
            has_cost: !script.cost.is_empty(),
            opening,
            first_op,
            aimed_op: aimed.map(|index| first_op + index as Address),
            recalls: Node::all_in(&effects).any(|node| {
                matches!(node, Node::Ref(Ref { role: Role::Cause | Role::Other, .. }) | Node::Amount(Amount::Heard))
            }),
        }
    }

    fn emit_all(&mut self, effects: &[Effect], scope: &mut Scope, ops: &mut Vec<Op>) {
        effects.iter().for_each(|effect| self.emit(effect, scope, ops));
    }

    /// Addresses count from the start of `ops`. Each jump is written once the place that it leads to is known.
    fn emit(&mut self, effect: &Effect, scope: &mut Scope, ops: &mut Vec<Op>) {
        let here = |ops: &Vec<Op>| ops.len() as Address;
        match effect {
            Effect::If(condition, then, otherwise) => {
                // A sentence whose condition fails is not said.
                let announces = std::mem::replace(&mut scope.announces, false);
                let test = push(Code::Jump(0), scope, ops);
                scope.announces = announces;
                self.emit_all(then, scope, ops);
                scope.announces = false;
                let skip = (!otherwise.is_empty()).then(|| push(Code::Jump(0), scope, ops));
                ops[test].code = Code::JumpUnless(condition.clone(), here(ops));
                scope.announces = announces && skip.is_some();
                self.emit_all(otherwise, scope, ops);
                skip.into_iter().for_each(|skip| ops[skip].code = Code::Jump(here(ops)));
            }
            Effect::May(who, offer, otherwise) => {
                let question = push(Code::Jump(0), scope, ops);
                self.emit_all(offer, scope, ops);
                push(Code::Accepted, scope, ops);
                let skip = push(Code::Jump(0), scope, ops);
                ops[question].code = Code::Offer { who: *who, offer: offer.clone(), declined: here(ops) };
                self.emit_all(otherwise, scope, ops);
                ops[skip].code = Code::Jump(here(ops));
            }
            &Effect::Modes { who, count, is_optional, modes: ref bodies } => {
                // The sentence is said once, though the question may come again.
                push(Code::Jump(here(ops) + 1), scope, ops);
                let (question, mut modes) = (push(Code::Jump(0), scope, ops), Vec::new());
                for body in bodies {
                    modes.push((body.clone(), here(ops)));
                    self.emit_all(body, scope, ops);
                    push(Code::Jump(question as Address), scope, ops);
                }
                ops[question].code = Code::Modes { who, count, is_optional, modes, end: here(ops) };
            }
            Effect::Repeat(times, body) => self.emit_loop(Code::StartRepeat(times.clone()), None, body, scope, ops),
            Effect::ForEach(things, id, body) => {
                self.emit_loop(Code::StartEach(things.clone()), Some(*id), body, scope, ops);
            }
            _ => self.emit_plain(effect, scope, ops),
        }
    }

    fn emit_loop(&mut self, start: Code, item: Option<PickId>, body: &[Effect], scope: &mut Scope, ops: &mut Vec<Op>) {
        push(start, scope, ops);
        let next = push(Code::Jump(0), scope, ops);
        self.emit_all(body, scope, ops);
        push(Code::Jump(next as Address), scope, ops);
        ops[next].code = Code::Next { item, end: ops.len() as Address };
    }

    fn emit_plain(&mut self, effect: &Effect, scope: &mut Scope, ops: &mut Vec<Op>) {
        let rules = match effect {
            Effect::Affect(_, Change::Grant(grant, duration)) if needs_a_rule(grant, *duration) => {
                let body = self.aura(Things::The(Role::Kept.of(Kind::Anything)), None, grant, scope.line);
                self.add(vec![Rule { line: scope.line, body }])
            }
            Effect::Leave { ability, is_once: true, .. } if matches!(**ability, Ability::Lasting { .. }) => {
                let Ability::Lasting { things, grants, condition } = &**ability else { return };
                let for_one = || Things::The(Role::Kept.of(Kind::Anything));
                let mut rules = Vec::new();
                for grant in grants {
                    for (things, condition) in [(things.clone(), condition.clone()), (for_one(), None)] {
                        rules.push(Rule { line: scope.line, body: self.aura(things, condition, grant, scope.line) });
                    }
                }
                self.add(rules)
            }
            Effect::Leave { ability, .. } => self.add_granted(std::slice::from_ref(ability), scope.line),
            _ => 0..0,
        };
        let index = push(Code::Do(effect.clone()), scope, ops);
        let op = &mut ops[index];
        op.rules = rules;
        op.uses_result = Node::Effect(effect).walk().any(|node| matches!(node, Node::Amount(Amount::Result)));
        op.varies = mentions(Node::Effect(effect), |role| role == Role::Each);
        if let Effect::FromDeck { id, .. } | Effect::Make { id, .. } | Effect::Take(Choice { id, .. }, _) = effect {
            op.is_recalled = scope.recalled.contains(id);
        }
        op.shortcut = Shortcut::of(effect, !op.is_recalled && !op.varies);
    }
}

/// A change to a number is marked as that number, and needs none.
fn needs_a_rule(grant: &Grant, duration: Duration) -> bool {
    !matches!(grant, Grant::Bonus(..) | Grant::Set(..)) && !has_own_row(grant, duration)
}

fn push(code: Code, scope: &mut Scope, ops: &mut Vec<Op>) -> usize {
    let (line, announces) = (scope.line, std::mem::take(&mut scope.announces));
    ops.push(Op {
        code,
        shortcut: Shortcut::None,
        line,
        announces,
        is_recalled: false,
        uses_result: false,
        varies: false,
        rules: 0..0,
    });
    ops.len() - 1
}

impl Code {
    fn moved_by(mut self, offset: Address) -> Self {
        match &mut self {
            Self::JumpUnless(_, to)
            | Self::Jump(to)
            | Self::Offer { declined: to, .. }
            | Self::Next { end: to, .. } => {
                *to += offset;
            }
            Self::Modes { modes, end, .. } => {
                modes.iter_mut().map(|(_, start)| start).chain([end]).for_each(|to| *to += offset);
            }
            _ => {}
        }
        self
    }
}
