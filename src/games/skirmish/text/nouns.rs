//! Figures, places and what can be true of a figure. Each of the three may hold the others.

use super::memory::{Text, is_personal};
use super::places::{ground, length, nearness, owner};
use super::predicates::{company, drawn_roll, margin};
use crate::games::skirmish::cards::{Group, Place, Relation, Side, Stat, Status, Test, Who, Yardstick};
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
        return other.or((p.memory.has_foe && !p.has_said(0, "friend~|friendly|another")).then_some(Who::Foe));
    } else if !p.memory.is_base && p.took("this squad") {
        return Some(Who::Squad);
    } else if p.took("it|her|they|them / one|any of them") {
        let is_the_whole_squad = p.word_at(start) == "they" && p.memory.happening.is_some() && p.has_said(0, "one");
        let found = match p.memory.it {
            _ if is_personal(p, start) => Some(if p.memory.is_of_the_squad { Who::It } else { Who::This }),
            Some(Who::This) if is_the_whole_squad => Some(Who::Squad),
            found => found,
        };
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
        "these figures? / this figure|card|one? / each figure in|of this squad|card / each|one|any|either of these figures?",
    )?;
    (!p.sees("base|turn|fight|combat|game")).then_some(Who::This)
}

/// "Marked", or the card's own word for that.
fn is_marked(p: &mut Text) -> bool {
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
    let outer =
        std::mem::replace(&mut p.memory.described, side.map(|side| (side, if is_plural { "their" } else { "its" })));
    while let Some(more) =
        p.attempt(|p| (!p.sees("touch~")).then(|| modifiers(p))?).or_else(|| p.after("that|which|who", predicates))
    {
        tests.extend(more);
    }
    p.memory.described = outer;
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

pub(super) fn place(p: &mut Text) -> Option<Place> {
    let base = |p: &mut Text| {
        let side = p.attempt(owner).or_else(|| {
            p.one_of(&[("the same enemy", Side::Enemy), ("this|home", Side::Friendly), ("any|a", Side::Any)])
        });
        let side = side.or_else(|| {
            let described = p.memory.described.filter(|(_, word)| *word == p.word()).map(|(side, _)| side);
            let side = if is_personal(p, p.at) { None } else { described.or(p.memory.side) };
            p.need("its|her|their own?").and(side.or(Some(Side::Friendly)).filter(|&it| it != Side::Any))
        });
        p.need("home? base")?;
        side
    };
    let named_base = |p: &mut Text| (p.memory.is_base && p.took("this") && !p.sees("figure")).then_some(Side::Friendly);
    p.first(&[
        &|p| p.need("the? table_'s|table? centre point|of_the_table?").map(|()| Place::Centre),
        &|p| p.attempt(base).or_else(|| p.attempt(named_base)).map(Place::Base),
        &|p| {
            p.attempt(ground)
                .or_else(|| p.after("one_of|any_of|at_least_one_of|at_least_one|a|an|any|the|that", ground))
                .map(Place::Terrain)
        },
        &|p| {
            p.memory
                .terrain
                .filter(|_| p.memory.subject.is_none() && p.took("it / any|one of them"))
                .map(Place::Terrain)
        },
        &|p| Some(Place::Figures(Box::new(noun(p)?.whichever()?))),
    ])
}

fn near(p: &mut Text) -> Option<Test> {
    if let Some(halves) = p.after("more|further|farther than", |p| p.before(length, "away? from")) {
        return Some(Test::Near(place(p)?, halves).not());
    } else if let Some(found) = p.after("in|on|at", |p| place(p).filter(|it| !matches!(it, Place::Figures(_)))) {
        // The centre is a point, so to be at it is to be within a card.
        return Some(Test::Near(found.clone(), if found == Place::Centre { 2 } else { 0 }));
    }
    let (halves, has_object) = nearness(p)?;
    if !has_object {
        return Some(Test::Near(Place::Figures(Box::new(p.memory.subject?.group())), halves));
    } else if let (Some(Test::Near(found, _)), None) = (p.memory.whereabouts.clone(), p.memory.subject)
        && p.took("it")
    {
        return Some(Test::Near(found, halves));
    } else if let Some(found) =
        p.after("no", |p| p.attempt(place).or_else(|| Some(Place::Figures(Box::new(figures(p)?.0)))))
    {
        return Some(Test::Near(found, halves).not());
    }
    let mut tests = vec![Test::Near(place(p)?, halves)];
    let is_whole = |p: &mut Text, found: &Place| !matches!(found, Place::Figures(_)) && !p.sees("is|are|has|have");
    while let Some(other) = p.after("or", |p| place(p).filter(|found| is_whole(p, found))) {
        tests.push(Test::Near(other, halves));
    }
    if tests.len() == 1 { tests.pop() } else { Some(Test::Any(tests)) }
}

/// "Combat 4 or more", "a higher roll than this".
pub(super) fn number(p: &mut Text) -> Option<Test> {
    let stat =
        |p: &mut Text| p.one_of(&[("printed|base? combat value?", Stat::Combat), ("printed? roll value?", Stat::Roll)]);
    let limited = |stat, limits: Limits| match limits[..] {
        [(relation, number)] => Some(Test::Number(stat, relation, Yardstick::Fixed(number))),
        _ => None,
    };
    p.first(&[
        &|p| {
            p.took("a");
            let found = stat(p)?;
            p.took("of|is");
            limited(found, p.limits(Relation::Exactly)?)
        },
        &|p| {
            let limits = p.limits(Relation::Exactly)?;
            let found = stat(p)?;
            limited(found, p.open_end().map_or(limits.clone(), |relation| vec![(relation, limits[0].1)]))
        },
        &|p| {
            let relation =
                p.one_of(&[("a? higher|greater|more", Relation::More), ("a? lower|less", Relation::Less)])?;
            let found = stat(p)?;
            let other = p.after("than", |p| {
                p.one_of(&[("its|her|their own? / it has / theirs|hers", p.memory.subject)]).or_else(|| Some(named(p)))
            });
            Some(Test::Number(found, relation, Yardstick::Of(other.unwrap_or(p.memory.subject)?)))
        },
    ])
}

fn fighting(p: &mut Text) -> Option<Test> {
    Some(Test::Fighting(Box::new(noun(p)?.whichever()?)))
}

/// What may follow a noun, "is" or "while": "touching cover", "attacking a squad".
pub(super) fn modifiers(p: &mut Text) -> Option<Vec<Test>> {
    if let Some(tests) = p.after("not", modifiers) {
        return if let [only] = &tests[..] { Some(vec![only.clone().not()]) } else { None };
    }
    let role = p.one_of(&[
        ("attacking from a distance|range / attacking at|from range", Status::AtRange),
        ("attacking / the attacker / charging", Status::Attacking),
        ("defending against? / the defender / being? attacked by?", Status::Defending),
    ]);
    let follows_as = p.at > 0 && p.word_at(p.at - 1) == "as";
    let bare = [("attacker", Status::Attacking), ("defender", Status::Defending)];
    if let Some(role) = role.or_else(|| follows_as.then(|| p.one_of(&bare))?) {
        return Some([Test::Status(role)].into_iter().chain(p.attempt(fighting)).collect());
    }
    let statuses = [
        ("currently? knocked out / off the table", Test::Status(Status::Out)),
        ("still? on the table / in play", Test::Status(Status::Out).not()),
        ("in|part_of a squad", Test::Status(Status::InSquad)),
        (
            "in|on your own? half|side of_the_table? / closer|nearer to your|this base than to an|any|the? enemy base",
            Test::Status(Status::InOwnHalf),
        ),
        (
            "in|on the|an|your? enemy|opponent 's? half|side of_the_table? / closer|nearer to an|the enemy base than to your|this|yours own? base|one?",
            Test::Status(Status::InOwnHalf).not(),
        ),
        ("of|from another|a_different of_your? card~", Test::OfCard(p.memory.subject.unwrap_or(Who::This)).not()),
        ("beaten", Test::Status(Status::Beaten)),
        ("tied / in|on a tie", Test::Status(Status::Tied)),
    ];
    let found = p.first(&[
        &|p| p.one_of(&statuses),
        &|p| near(p).inspect(|found| p.memory.whereabouts = Some(found.clone())),
        &|p| p.need("there / that close").filter(|()| !p.sees("is|are")).and_then(|()| p.memory.whereabouts.clone()),
        &|p| p.after("fighting against? / in a? fight|combat with|against / against / versus|vs", fighting),
        &|p| p.need("fighting / in a? fight|combat").map(|()| Test::Fighting(Box::new(Who::All(Side::Any).group()))),
        &|p| p.after("with|whose", number),
        &|p| p.after("with", company),
        &|p| p.need("without fighting|starting_a_fight").map(|()| Test::Status(Status::Fought).not()),
        &|p| is_marked(p).then_some(Test::Marked),
        &|p| p.after("other than", named).map(Test::OtherThan),
        &|p| p.after("on the card of", named).map(Test::OfCard),
    ])?;
    Some(vec![found])
}

/// A verb phrase: "is touching cover", "did not move this turn".
fn predicate(p: &mut Text) -> Option<Vec<Test>> {
    if let Some(tests) = p.after(
        "is|are|was|were|ends_its_move|ends_a_move|ends|stands|starts_the_turn also|still|each|all|both?",
        modifiers,
    ) {
        return Some(tests);
    }
    // "A friend is touching it and no enemy is."
    if p.attempt(|p| p.need("is|are|does").filter(|()| p.rest().is_empty() || p.sees(",|at"))).is_some() {
        return Some(vec![p.memory.whereabouts.clone()?]);
    }
    let is_denied = p.took("did|does|do|has|have not / didn't|doesn't|don't|hasn't|haven't");
    p.took("has|have");
    let status = |p: &mut Text| {
        let found = p.one_of(&[
            ("moved|move~ into combat|contact|the_fight this_turn? / started|start~ the fight / attacked|charged this_turn?", Status::Attacking),
            ("moved|move this_turn?", Status::Moved),
            ("fought|fight this_turn?", Status::Fought),
            ("lost|loses the_fight|the_combat|that_fight?", Status::Beaten),
            ("won|wins the_fight|the_combat|that_fight?", Status::Victorious),
        ]);
        let is_a_result = matches!(found, Some(Status::Beaten | Status::Victorious));
        (!is_a_result || (p.memory.has_result && !p.sees("a|ties|the|fights"))).then_some(())?;
        found
            .or_else(|| p.after("drew|draw~|drawn", |p| p.need(INFINITY)).map(|()| Status::DrewInfinity))
            .map(Test::Status)
    };
    let found = p.first(&[
        &status,
        &number,
        &|p| p.has_said(p.at.saturating_sub(1), "has|have").then(|| company(p))?,
        &|p| p.after("fight~", fighting),
        &|p| p.after("a margin of", margin),
        &|p| p.after("drew|draw~|drawn", |p| p.before(drawn_roll, "for this|it figure?")),
        &|p| p.after("drew|draw~|drawn", drawn_roll),
        &|p| p.sees("touch~").then(|| modifiers(p)?.pop())?,
        &|p| p.need("survive~|survived").filter(|()| p.memory.has_result).map(|()| Test::Status(Status::Out).not()),
    ])?;
    let by = p.after("by", margin).filter(|_| !is_denied);
    Some([if is_denied { found.not() } else { found }].into_iter().chain(by).collect())
}

/// Several of them, joined by "and" or by "or".
pub(super) fn predicates(p: &mut Text) -> Option<Vec<Test>> {
    let mut tests = p.attempt(predicate)?;
    let next = |p: &mut Text| p.attempt(predicate).or_else(|| p.attempt(modifiers));
    while let Some(more) = p.after("and", next) {
        tests.extend(more);
    }
    while let Some(more) = p.after("or", |p| next(p).filter(|more| more.len() == 1 && tests.len() == 1)) {
        let earlier = if let [Test::Any(any)] = &tests[..] { any.clone() } else { tests };
        tests = vec![Test::Any([earlier, more].concat())];
    }
    Some(tests)
}
