//! The figures that words name.

use super::memory::Text;
use super::places::owner;
use super::predicates::{modifiers, predicates};
use crate::games::skirmish::cards::{Group, Place, Relation, Side, Status, Test, Who};
use crate::language::Limits;

pub(super) const INFINITY: &str = "the|an|your|its|their? infinity|∞ card~?";
pub(super) const A_FIGHT: &str = "a|the|its|any? fight|combat";

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Quantity {
    /// One that has been named.
    The,
    Each,
    Any,
    Some(Limits),
}

#[derive(Clone, Debug)]
pub(super) struct Noun {
    pub group: Group,
    pub quantity: Quantity,
}

impl Noun {
    pub fn is_a_single_one(&self) -> bool {
        matches!(&self.quantity, Quantity::Some(limits) if limits[..] == [(Relation::AtLeast, 1)])
    }

    /// Where "an enemy", "any enemy" and "enemies" all mean the same.
    pub fn whichever(self) -> Option<Group> {
        (!matches!(self.quantity, Quantity::Some(_)) || self.is_a_single_one()).then_some(self.group)
    }
}

/// Adds a test. Those that name other figures come last, so that what follows one is never taken for theirs.
pub(super) fn narrow(group: &mut Group, test: Test) {
    fn is_open(test: &Test) -> bool {
        match test {
            Test::Near(Place::Figures(group), _) | Test::Fighting(group) => !group.who.is_one(),
            Test::Not(inner) => is_open(inner),
            Test::Any(_) => true,
            _ => false,
        }
    }
    group.tests.extend((!group.tests.contains(&test)).then_some(test));
    group.tests.sort_by_key(is_open);
}

const THE_FOE: &str = "its|her|their foe|opponent|attacker|enemy figure? / the foe|opponent|enemy figure? / any|the figure|enemy that? this figure? fights \
    / this figure? 's opponent|foe / the|that other figure / that enemy figure?";
const THAT_FOUGHT: &str = "that|which|who? it|they|this figure? fought|fights|is_fighting|was_fighting|beat|lost_to|attacked|attacks \
    / that|which|who beat|fought|attacked|knocked it|her|this figure? out?";

/// "The winner", "the attacker": whichever of the two the trigger has made that.
fn by_its_part(p: &mut Text) -> Option<Who> {
    let (has_won, is_attacker) = (p.memory.has_won, p.memory.is_attacker);
    let parts = [
        ("the winner / the winning figure", has_won),
        ("the loser / the losing figure", has_won.map(|it| !it)),
        ("the attacker / the attacking figure", is_attacker),
        ("the defender / the defending figure", is_attacker.map(|it| !it)),
    ];
    let start = p.at;
    match p.one_of(&parts)? {
        Some(true) => p.memory.subject,
        Some(false) => Some(Who::Foe),
        None => p.advise(start, "this could mean either figure", "write \"this figure\" or \"its foe\""),
    }
}

/// One figure that the words point at.
pub(super) fn named(p: &mut Text) -> Option<Who> {
    let start = p.at;
    (!p.sees("the other figure from this squad")).then_some(())?;
    if let Some(who) = p.attempt(by_its_part) {
        return Some(who);
    }
    let is_foe = p.after("the figure|enemy_figure|enemy|one / whoever|whatever", |p| p.need(THAT_FOUGHT)).is_some()
        || p.attempt(|p| p.need(THE_FOE).filter(|()| !p.sees("base|'s_base|figures"))).is_some();
    if is_foe {
        return if p.memory.has_foe {
            Some(Who::Foe)
        } else {
            p.object(start, "no fight has been named, so there is no such figure")
        };
    } else if p.took("the chosen figure") {
        return p.memory.has_chosen.then_some(Who::Chosen);
    } else if p.took("that figure / those figures / the redeployed figure~ / one_of? the figures you just placed / that card 's figures") {
        let other = p.memory.has_chosen.then_some(Who::Chosen).or(p.memory.subject.filter(|&who| who != Who::This));
        return other.or(p.memory.has_foe.then_some(Who::Foe));
    } else if p.took("it|her|they|them / one|any of them") {
        let found = p.memory.it;
        return found.or_else(|| {
            p.advise(
                start,
                "this could mean either figure, or none",
                "write \"this figure\", \"that figure\" or \"its foe\"",
            )
        });
    }
    (!p.memory.is_base).then_some(())?;
    p.need(
        "these figures? / this figure|squad|card|one? / each figure in|of this squad|card / each|one|any|either of these figures?",
    )?;
    (!p.sees("base|turn|fight|combat|game")).then_some(Who::This)
}

/// "Marked", or the card's own word for that.
pub(super) fn is_marked(p: &mut Text) -> bool {
    p.memory.mark.clone().is_some_and(|name| p.took("marked") || p.took_words(&[name]))
}

/// "Other friendly figures within 1 card", without any number or article.
pub(super) fn figures(p: &mut Text) -> Option<(Group, bool)> {
    let (mut side, mut tests) = (None, Vec::new());
    p.attempt(|p| p.need("figures from|in").filter(|()| p.sees("your|enemy|friendly squads")));
    loop {
        if let Some(found) = p.attempt(|p| {
            p.one_of(&[("allied", Side::Friendly)])
                .or_else(|| owner(p))
                .filter(|_| p.sees("figure~|other|knocked|squad~|friendly|attacking|defending"))
        }) {
            side = Some(found);
        } else if is_marked(p) {
            tests.push(Test::Marked);
        } else if p.took("its? other") {
            let is_an_enemy = p.memory.has_foe && (side == Some(Side::Enemy) || p.sees("enemy|enemies"));
            tests.extend((if is_an_enemy { Some(Who::Foe) } else { p.memory.subject }).map(Test::OtherThan));
        } else if p.attempt(|p| p.need("single|solo").filter(|()| p.sees("enemy? figures|enemies"))).is_some() {
            tests.push(Test::Status(Status::InSquad).not());
        } else if let Some(status) = p.one_of(&[
            ("knocked out", Status::Out),
            ("attacking", Status::Attacking),
            ("defending", Status::Defending),
        ]) {
            tests.push(Test::Status(status));
        } else {
            break;
        }
    }
    let sides = [
        ("figure~|squad~", None),
        ("enemy|enemies|foe~", Some(Side::Enemy)),
        ("friend~|ally|allies|teammate~|yours", Some(Side::Friendly)),
    ];
    let side = p.one_of(&sides)?.or(side);
    let (is_plural, is_squad) = (p.word_at(p.at - 1).ends_with('s'), p.has_said(p.at - 1, "squad~"));
    (!p.sees("base|card~|'s_base")).then_some(())?;
    tests.extend(is_squad.then_some(Test::Status(Status::InSquad)));
    let whose = p.one_of(&[
        ("of|in|from this|its|the_same squad|card", Who::Squad),
        ("that? you control|own|have / of yours", Who::All(Side::Friendly)),
    ]);
    let mut group = whose
        .filter(|&who| who != Who::Squad || !p.memory.is_base)
        .unwrap_or(Who::All(side.unwrap_or(Side::Any)))
        .group();
    while let Some(more) =
        p.attempt(|p| (!p.sees("touch~")).then(|| modifiers(p))?).or_else(|| p.after("that|which|who", predicates))
    {
        tests.extend(more);
    }
    if group.who == Who::All(Side::Any) {
        p.took(",? friend|friendly or foe|enemy / , yours too|included / , even yours|your_own / ,? including yours|your_own");
    }
    // Only those on the table count in any case.
    tests.into_iter().filter(|test| *test != Test::Status(Status::Out).not()).for_each(|test| narrow(&mut group, test));
    Some((group, is_plural))
}

pub(super) fn noun(p: &mut Text) -> Option<Noun> {
    let the_others = |p: &mut Text| {
        p.need("the other~ one|two?")
            .filter(|()| !p.memory.is_base && !p.sees("figure~|player~|friend~|friendly|enemy|enemies|card~|side"))?;
        Some(Noun { group: Who::Squad.that(Test::OtherThan(p.memory.subject?)), quantity: Quantity::Each })
    };
    let one_that_is_out = |p: &mut Text| {
        p.need("one of them|these|these_figures|its_figures|this_card_'s_figures that is knocked out / one|a knocked out figure from|of this card|squad").filter(|()| !p.memory.is_base)?;
        Some(Noun {
            group: Who::Squad.that(Test::Status(Status::Out)),
            quantity: Quantity::Some(vec![(Relation::AtLeast, 1)]),
        })
    };
    if let Some(found) = p.attempt(the_others).or_else(|| p.attempt(one_that_is_out)) {
        return Some(found);
    }
    let the_mark = |p: &mut Text| {
        let is_it = p.memory.mark.is_some()
            && p.memory.subject != Some(Who::This)
            && p.has_said(p.at.saturating_sub(1), "against|fighting")
            && p.took("it / its figures");
        (is_it || (p.took("the|your") && is_marked(p))).then(|| p.took("figure~"))
    };
    if p.attempt(the_mark).is_some() {
        return Some(Noun { group: Who::All(Side::Any).that(Test::Marked), quantity: Quantity::Any });
    } else if let Some(who) = p.attempt(named) {
        return Some(Noun { group: who.group(), quantity: Quantity::The });
    }
    if p.attempt(|p| p.need("the").filter(|()| p.sees("other? figures from this squad / other figure from this squad")))
        .is_some()
    {
        return Some(Noun { group: figures(p)?.0, quantity: Quantity::Each });
    }
    if p.took("a|any member|figure of|from|in a|any squad") {
        let group = Who::All(Side::Any).that(Test::Status(Status::InSquad));
        return Some(Noun { group, quantity: Quantity::Any });
    }
    let (start, is_another) = (p.at, p.took("another of?"));
    let one = Quantity::Some(vec![(Relation::AtLeast, 1)]);
    let stated = p
        .one_of(&[
            ("each|all|every|both one_of|of? the?", Quantity::Each),
            ("any one of? / either of? the? / one of the", one.clone()),
            ("any of?", Quantity::Any),
        ])
        .or_else(|| p.one_of(&[("none of", Quantity::Some(vec![(Relation::Exactly, 0)]))]))
        .or_else(|| {
            p.after("only|just", Text::number)
                .inspect(|_| _ = p.took("of"))
                .map(|count| Quantity::Some(vec![(Relation::Exactly, count)]))
        })
        .or_else(|| p.limits(Relation::AtLeast).inspect(|_| _ = p.took("of")).map(Quantity::Some))
        .or(is_another.then_some(one));
    let (mut group, is_plural) = figures(p)?;
    let other = if group.who == Who::All(Side::Enemy) && p.memory.has_foe { Some(Who::Foe) } else { p.memory.subject };
    other.filter(|_| is_another).into_iter().for_each(|who| narrow(&mut group, Test::OtherThan(who)));
    let is_yours = p.word_at(start) == "your" && p.word_at(start + 1) == "figure";
    Some(Noun {
        group,
        quantity: stated.or(is_plural.then_some(Quantity::Each)).or(is_yours.then_some(Quantity::Any))?,
    })
}
