//! Facts about the table, and how facts are joined.

use super::counts::{ENEMIES, FRIENDS, count, counters, ordinal, own_turn_number, some_pieces, tally};
use super::memory::Text;
use super::nouns::{Noun, Quantity, figures, modifiers, narrow, noun, place, predicates};
use super::places::{ground, nearness};
use super::predicates::said_of_the_subject;
use super::records::{about_deeds, about_visits};
use super::triggers::clause;
use crate::games::skirmish::cards::{Amount, Condition, Ground, Group, Place, Relation, Side, Status, Test, Who};
use crate::language::Limits;

fn within(amount: &Amount, limits: &Limits) -> Option<Condition> {
    let each =
        limits.iter().map(|&(relation, number)| Condition::Compare(amount.clone(), relation, Amount::Fixed(number)));
    each.reduce(Condition::and)
}

fn all_are(Noun { group, quantity }: Noun, tests: Vec<Test>) -> Option<Condition> {
    let mut those = group.clone();
    tests
        .iter()
        .filter(|test| group.who.is_one() || **test != Test::Status(Status::Out).not())
        .for_each(|test| narrow(&mut those, test.clone()));
    match quantity {
        Quantity::The | Quantity::Any => Some(Condition::some(those)),
        Quantity::Some(limits) => within(&Amount::Count(those), &limits),
        Quantity::Each => {
            let none_fails = |test: &Test| {
                let mut others = group.clone();
                narrow(&mut others, test.clone().not());
                others.tests.retain(|test| *test != Test::Status(Status::Out).not());
                Condition::none(others)
            };
            (!tests.is_empty()).then(|| tests.iter().map(none_fails).fold(Condition::some(those), Condition::and))
        }
    }
}

fn pieces_reached(p: &mut Text) -> Option<Condition> {
    let (halves, _) = nearness(p)?;
    Some(match some_pieces(p)? {
        (pieces, None) => Condition::EveryPiece(pieces, halves),
        (pieces, Some(least)) => Condition::at_least(Amount::Pieces(pieces, FRIENDS.group(), halves), least),
    })
}

fn no_enemy_at(pieces: Ground) -> Condition {
    Condition::none(ENEMIES.that(Test::Near(Place::Terrain(pieces), 0)))
}

/// "Figures from two of your cards are touching an enemy base."
fn about_cards(p: &mut Text) -> Option<Condition> {
    p.need("you_have? figures|a_figure|at_least_one_figure|one_figure from|of")?;
    let limits = match p.took("each|all three|3?") {
        true => vec![(Relation::AtLeast, 3)],
        false => p.limits(Relation::AtLeast)?,
    };
    p.need("different? of_your? three|3? different? figure? cards")?;
    let (mut group, tests) = (FRIENDS.group(), p.attempt(predicates).or_else(|| modifiers(p))?);
    tests.into_iter().filter(|test| *test != Test::Status(Status::Out).not()).for_each(|test| narrow(&mut group, test));
    within(&Amount::Cards(group), &limits)
}

/// "Three of your figures are touching the same enemy figure."
fn about_a_crowd(p: &mut Text) -> Option<Condition> {
    let from_the_enemy = p.after("an|one|any|a_single enemy figure? is?", nearness);
    p.took("you have");
    let limits = p.limits(Relation::AtLeast)?;
    p.need("of_your|friendly? figures")?;
    let (halves, _) = from_the_enemy
        .or_else(|| p.after("are|all|are_all?", |p| p.before(nearness, "the_same|a_single|one enemy figure?")))?;
    (!p.sees("base")).then(|| within(&Amount::Crowd(halves), &limits))?
}

fn about_terrain(p: &mut Text) -> Option<Condition> {
    let passive = |p: &mut Text| {
        let pieces = p.after("each|all|both one_of|of?", ground)?;
        p.need("is|are touched by at_least_one_of|one_of? your figures / is|are touched by a friendly figure / has|have one_of_your_figures|a_friendly_figure|a_figure_of_yours touching it|them")?;
        let all = Condition::EveryPiece(pieces, 0);
        Some(if p.took("and by no enemy figure?") { all.and(no_enemy_at(pieces)) } else { all })
    };
    p.attempt(passive).or_else(|| {
        p.took("your|friendly figures are? / you? have|get a? friendly? figure~ / you are?");
        pieces_reached(p)
    })
}

fn lead(p: &mut Text) -> Option<(Relation, i16)> {
    let by = |p: &mut Text| {
        p.took("at least");
        p.before(Text::figure, "more").filter(|&lead| lead > 0)
    };
    let plain = [
        ("more", (Relation::AtLeast, 1)),
        ("fewer|less", (Relation::AtMost, -1)),
        ("at_least? as many", (Relation::AtLeast, 0)),
    ];
    p.attempt(by).map(|lead| (Relation::AtLeast, lead)).or_else(|| p.one_of(&plain))
}

/// The figures that follow "you have" or "start your turn with".
pub(super) fn holding(p: &mut Text, who: Who) -> Option<Condition> {
    if let Some(found) = p.after("a|a_different? figure~", pieces_reached).filter(|_| who == FRIENDS) {
        return Some(found);
    } else if p.took("at_least? one on the table") {
        return Some(Condition::some(who.group()));
    } else if let Some(Test::Near(place, halves)) = p.after("the only figure~", |p| modifiers(p)?.pop()) {
        return Some(Condition::alone_at(place, halves));
    } else if let Some((relation, lead)) = p.attempt(lead).filter(|_| who == FRIENDS) {
        let (mut group, _) = figures(p)?;
        p.need("than|as the|your|any|each|every|an? opponent|enemy|other_player does|has?")?;
        p.attempt(modifiers).unwrap_or_default().into_iter().for_each(|test| narrow(&mut group, test));
        group.tests.retain(|test| *test != Test::Status(Status::Out).not());
        return Some(Condition::Compare(Amount::Lead(group.tests), relation, Amount::Fixed(lead)));
    } else if let Some(found) = p.attempt(|p| Some((p.limits(Relation::AtLeast)?, counters(p)?))) {
        return within(&Amount::Tally(found.1), &found.0);
    }
    let mut found = noun(p).filter(|found| found.group.who == who || found.group.who == Who::All(Side::Any))?;
    found.group.who = who;
    if found.quantity == Quantity::Each && p.has_said(p.at.saturating_sub(1), "table") {
        let more = p.after("and", modifiers).unwrap_or_default();
        let stand = Condition::none(who.that(Test::Status(Status::Out)));
        return Some(if more.is_empty() { stand } else { stand.and(all_are(found, more)?) });
    }
    let tests = if found.quantity == Quantity::Each { vec![found.group.tests.pop()?] } else { Vec::new() };
    all_are(found, tests)
}

fn about_luck(p: &mut Text) -> Option<Condition> {
    let limits = match p.memory.luck? {
        1 => vec![(
            Relation::Exactly,
            p.one_of(&[("it_is|you_get|you_flip? heads", 1), ("it_is|you_get|you_flip? tails", 0)])?,
        )],
        _ => {
            p.took("you roll|get / the result is / it is");
            p.attempt(|p| p.need("a").filter(|()| !p.sees("figure|friendly|fight")));
            let mut limits = p.limits(Relation::Exactly)?;
            if let ([(Relation::Exactly, low)], Some(high)) = (&limits[..], p.after("or a?", Text::figure)) {
                limits = (high == low + 1).then(|| vec![(Relation::AtLeast, *low), (Relation::AtMost, high)])?;
            }
            limits
        }
    };
    within(&Amount::Luck, &limits).filter(|_| p.sees(",|:|-|and|it|this"))
}

fn fact(p: &mut Text) -> Option<Condition> {
    let found = p.first(&[
        &about_luck,
        &|p| p.after("it is your turn number", count).map(own_turn_number),
        &|p| {
            let least = p.after("the", |p| p.before(ordinal, "time that?"))?;
            let trigger = clause(p, false)?;
            Some(Condition::at_least(tally(p, trigger)?, least))
        },
        &|p| {
            let subject = p.memory.subject?;
            p.took("it|this|this_figure|they is|are");
            let (halves, _) = nearness(p)?;
            let Noun { mut group, quantity: Quantity::Some(limits) } =
                noun(p).filter(|found| found.clone().whichever().is_none())?
            else {
                return None;
            };
            narrow(&mut group, Test::Near(Place::Figures(Box::new(subject.group())), halves));
            within(&Amount::Count(group), &limits)
        },
        &|p| p.after("it is not so that", condition).map(Condition::not),
        &|p| {
            p.one_of(&[
                ("it is your turn", Condition::YourTurn),
                ("it is not your turn / it is an|the|your opponent 's turn", Condition::YourTurn.not()),
            ])
        },
        &about_visits,
&about_terrain,
&about_cards,
&about_a_crowd,
&|p| p.need("no enemy figure? is_touching|touching|touches it|them|either|any_of_them|either_of_them").and(p.memory.terrain).map(no_enemy_at),
        &|p| p.after("you are the only player with a|any? figure~", |p| modifiers(p)?.pop()).and_then(|test| {
            let Test::Near(place, halves) = test else { return None };
            Some(Condition::alone_at(place, halves))
        }),
        &|p| p.need("you").filter(|()| p.sees("drew|draw")).and_then(|()| all_are(Noun { group: p.memory.subject?.group(), quantity: Quantity::The }, predicates(p)?)),
        &|p| {
            p.need("you? have figures touching")?;
            let both = [place(p)?, p.after("and", place)?];
            both.map(|found| Condition::some(FRIENDS.that(Test::Near(found, 0)))).into_iter().reduce(Condition::and)
        },
        &|p| {
            p.need("one of your figures / a single? figure of_yours? / any one? figure of_yours? / the same figure")?;
            let least = p.after("wins|has_won", |p| p.before(count, "fight~ in_a_row? without being knocked out in_between?"))?;
            (least <= u8::MAX.into()).then(|| Condition::at_least(Amount::LongestRun, least))
        },
        &about_deeds,
        &|p| {
            p.after("you? control~|hold~|controlling|holding", place)
                .map(|found| Condition::alone_at(found.clone(), if found == Place::Centre { 2 } else { 0 }))
        },
        &|p| {
            p.after("you? still? have|control|get|having|getting|keep / this base? has / it has", |p| {
                holding(p, FRIENDS)
            })
        },
        &|p| {
            if p.took("no opponent|other_player does") {
                return Some(Condition::none(ENEMIES.that(p.memory.whereabouts.clone()?)));
            }
            p.need("no_opponent|no_enemy|no_other_player|nobody_else|no_one_else has any|one|a_figure|any_figures / the|your opponent has none")?;
            Some(Condition::none(Group { who: ENEMIES, tests: modifiers(p)? }))
        },
        &|p| p.after("an|the|your|any opponent has|controls", |p| holding(p, ENEMIES)),
        &|p| {
            p.after("there is|are", |p| {
                p.attempt(|p| noun(p).and_then(|found| all_are(found, Vec::new()))).or_else(|| holding(p, FRIENDS))
            })
        },
        &|p| {
            p.need("it|this|this_figure is your only|last figure on_the_table|left|standing?")?;
            Some(Condition::none(FRIENDS.that(Test::OtherThan(p.memory.subject?))))
        },
        &|p| p.need("you are still in_the_game|playing|standing|alive").map(|()| Condition::some(FRIENDS.group())),
        &|p| {
            p.need("it|this|this_figure is the only|last figure|one of|from|in its|this squad on_the_table|left|standing?")?;
            Some(Condition::none(Who::Squad.that(Test::OtherThan(p.memory.subject?))))
        },
        &|p| {
            let found = noun(p)?;
            let tests = predicates(p)?.into_iter().map(|test| said_of_the_subject(p, found.group.who, test));
            let tests = tests.collect::<Option<_>>()?;
            all_are(found, tests)
        },
        &|p| {
            let found = Noun { group: p.memory.subject?.group(), quantity: Quantity::The };
            p.took("you are");
            let tests = modifiers(p)?.into_iter().map(|test| said_of_the_subject(p, found.group.who, test));
            let tests = tests.collect::<Option<_>>()?;
            all_are(found, tests)
        },
    ])?;
    p.took("at once / at the same time / simultaneously");
    Some(found)
}

/// "… and a figure touching this base", after "you have".
fn more_held(p: &mut Text, start: usize) -> Option<Condition> {
    (p.word_at(start) == "you" && p.word_at(start + 1) == "have").then_some(())?;
    p.attempt(|p| p.sees("a|one|two|2 figure~").then(|| holding(p, FRIENDS))?)
        .or_else(|| p.after("one", modifiers).map(|tests| Condition::some(Group { who: FRIENDS, tests })))
}

/// Facts joined by "and", or by "or".
pub(super) fn condition(p: &mut Text) -> Option<Condition> {
    let (start, mut found) = (p.at, p.attempt(fact)?);
    let mut is_all = None;
    while let Some((is_and, next)) = p.attempt(|p| {
        Some((
            p.one_of(&[("and|but|while / ,? as|so long as / ,? provided that? / , if", true), ("or", false)])?,
            p.attempt(fact).or_else(|| p.attempt(|p| more_held(p, start)))?,
        ))
    }) {
        if *is_all.get_or_insert(is_and) != is_and {
            return p.advise(
                start,
                "this could mean \"(A and B) or C\" or \"A and (B or C)\"",
                "put a comma before the word that joins the larger parts",
            );
        }
        found = if is_and { found.and(next) } else { found.or(next) };
    }
    Some(found)
}
