//! Facts about the table and about the game so far, and the things that "for each" counts.

use super::memory::{Text, stem, tracked};
use super::nouns::{Noun, Quantity, figures, ground, modifiers, narrow, nearness, noun, place, predicates};
use super::nouns::{said_of_the_subject, started};
use super::triggers::{clause, deed};
use crate::games::skirmish::cards::{
    Amount, Condition, Ground, Group, Happening, Period, Place, Relation, Side, Status, Test,
};
use crate::games::skirmish::cards::{Tracker, Trigger, Who};
use crate::language::Limits;

pub(super) const ON_THEIR_TURN: &str =
    "on|during an|the|your|each|any? opponent|enemy|opponents|opponents'|another_player|other 's? turn~";
const MOST: i16 = 10_000;
const NOT_COUNTERS: &str =
    "combat roll card turn move extra figure enemy friend wall cover hazard flag base action step";
const ORDINALS: &str = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth \
    fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth";
const FRIENDS: Who = Who::All(Side::Friendly);
const ENEMIES: Who = Who::All(Side::Enemy);

/// "Third", "12th".
pub(super) fn ordinal(p: &mut Text) -> Option<i16> {
    let words = ORDINALS.split(' ');
    let in_digits = ["st", "nd", "rd", "th"].iter().find_map(|ending| p.word().strip_suffix(ending)?.parse().ok());
    let found = (1..).zip(words).find(|(_, word)| *word == p.word()).map(|(number, _)| number).or(in_digits);
    found.filter(|number| (1..=MOST).contains(number)).inspect(|_| p.at += 1)
}

pub(super) fn own_turn_number(number: i16) -> Condition {
    Condition::Compare(Amount::Turns, Relation::Exactly, Amount::Fixed(number - 1))
}

/// How many or how often, which may be more than a number elsewhere in text.
pub(super) fn count(p: &mut Text) -> Option<i16> {
    p.took("at least / a total of");
    let (start, word) = (p.at, p.word());
    let number = if let Some(number) = p.after("your|the|its", ordinal) {
        number
    } else if !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit()) {
        p.at += 1;
        word.parse().unwrap_or(i16::MAX)
    } else {
        p.number()?
    };
    p.took("or more");
    if (1..=MOST).contains(&number) {
        Some(number)
    } else {
        p.advise(start, format!("{word} is out of range"), format!("use a number from 1 to {MOST}"))
    }
}

pub(super) fn times(p: &mut Text) -> Option<i16> {
    p.one_of(&[("once", 1), ("twice", 2)])
        .or_else(|| p.before(count, "time~"))
        .or_else(|| p.after("for the|a", |p| p.before(ordinal, "time")))
}

/// "Candle counters", "points". It makes the card keep them.
pub(super) fn counters(p: &mut Text) -> Option<u8> {
    let (word, start) = (p.word(), p.at);
    let known = |it: &Tracker| if let Tracker::Counters(name) = it { Some(name.clone()) } else { None };
    let kept: Vec<String> = p.memory.trackers.iter().filter_map(known).collect();
    let is_earned =
        p.has_said(start.saturating_sub(2), "gain~|score~|collect~|earn~|take") || p.word_at(start + 1) == "on";
    let is_a_word = !word.is_empty() && word.chars().all(char::is_alphabetic);
    let singular = word.strip_suffix('s').unwrap_or(word);
    let name = if matches!(singular, "counter" | "token" | "marker") {
        kept.first().cloned().unwrap_or("plain".into())
    } else if is_a_word
        && matches!(p.word_at(start + 1).trim_end_matches('s'), "counter" | "token" | "marker" | "point")
    {
        p.at += 1;
        word.into()
    } else if let Some(name) = kept.iter().find(|name| stem(name) == stem(word)) {
        name.clone()
    } else if singular == "point" || (is_a_word && is_earned && !NOT_COUNTERS.split(' ').any(|other| other == singular))
    {
        singular.into()
    } else {
        p.expect(start, "counter~");
        return None;
    };
    p.at += 1;
    p.took("on|to|from this base|card|figure? / on|to|from it|her / here");
    tracked(p, Tracker::Counters(name))
}

fn period(p: &mut Text) -> Period {
    p.took("in total / this game");
    p.took(",? no matter whose / ,? yours or anyone_'s|an_opponent_'s|theirs / ,? friend or foe / ,? on either side");
    p.one_of(&[
        ("in a row without_losing_one|without_a_loss|without_losing?", Period::Row),
        ("in|during a_single|one|the_same turn / this turn / with|in a_single|one move", Period::Turn),
    ])
    .unwrap_or(Period::Game)
}

fn tally(p: &mut Text, trigger: Trigger) -> Option<Amount> {
    let period = period(p);
    tally_in(p, trigger, period)
}

/// "In a row that this wins a fight", after a number of times.
fn spelt_out_tally(p: &mut Text) -> Option<Amount> {
    let period = period(p);
    let trigger = p.after("that", |p| clause(p, false))?;
    tally_in(p, trigger, period)
}

fn tally_in(p: &mut Text, trigger: Trigger, period: Period) -> Option<Amount> {
    if period == Period::Row && !matches!(trigger.happening, Happening::Wins | Happening::KnocksOut) {
        return p.object(0, "only fights that are won, and knock-outs, can be counted in a row");
    }
    tracked(p, Tracker::Deeds(trigger, period)).map(Amount::Tally)
}

fn victims(p: &mut Text) -> Option<Group> {
    let (group, _) = figures(p)?;
    Some(Group { who: if group.who == Who::All(Side::Any) { ENEMIES } else { group.who }, ..group })
}

/// What follows "for each".
pub(super) fn counted(p: &mut Text) -> Option<Amount> {
    let doer = |p: &mut Text| {
        p.one_of(&[
            ("that? you have?", Some(FRIENDS)),
            ("that? it|this_figure|this has?", p.memory.subject.filter(|&who| who == Who::This)),
        ])?
    };
    p.first(&[
        &|p| p.after("time", spelt_out_tally),
        &|p| {
            let foe = Some(victims(p)?);
            let subject = p.before(doer, "knocked out")?.group();
            tally(p, Trigger { happening: Happening::KnocksOut, subject, foe })
        },
        &|p| {
            let subject = p.after("fight|combat", |p| p.before(doer, "won"))?.group();
            tally(p, Trigger { happening: Happening::Wins, subject, foe: None })
        },
        &|p| {
            let (pieces, subject) = (ground(p)?, p.memory.subject);
            let (halves, has_object) =
                p.one_of(&[("that? it|this|this_figure touches|is_touching", (0, false))]).or_else(|| nearness(p))?;
            Some(Amount::Pieces(pieces, if has_object { noun(p)?.whichever()? } else { subject?.group() }, halves))
        },
        &|p| {
            let pieces = ground(p)?;
            p.need("that? you|your_figures|one_of_your_figures|a_friendly_figure touch~|are_touching|is_touching|have_a_figure_touching / that_is? touched by a_friendly_figure|your_figures|one_of_your_figures")?;
            Some(Amount::Pieces(pieces, FRIENDS.group(), 0))
        },
        &|p| figures(p).map(|(group, _)| Amount::Count(group)),
        &|p| counters(p).map(Amount::Tally),
    ])
}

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

/// "Each of your flags", "2 flags". The number is `None` for all.
fn some_pieces(p: &mut Text) -> Option<(Ground, Option<i16>)> {
    if p.took("each|all|every|both one_of|of?") {
        // A card that says how many there are speaks of its own.
        let is_own = p.attempt(Text::figure).is_some() || p.has_said(p.at - 1, "both");
        p.took("of");
        let pieces = p
            .attempt(ground)
            .or_else(|| p.memory.terrain.filter(|_| p.took("them") || p.rest().is_empty() || p.sees("at|,")))?;
        let side = if is_own && pieces.side == Side::Any { Side::Friendly } else { pieces.side };
        return Some((Ground { side, ..pieces }, None));
    }
    let least = p.attempt(|p| count(p).filter(|&least| least > 1 || p.sees("or")))?;
    p.took("different? of?");
    Some((ground(p)?, Some(least)))
}

fn pieces_reached(p: &mut Text) -> Option<Condition> {
    let (halves, _) = nearness(p)?;
    Some(match some_pieces(p)? {
        (pieces, None) => Condition::EveryPiece(pieces, halves),
        (pieces, Some(least)) => Condition::at_least(Amount::Pieces(pieces, FRIENDS.group(), halves), least),
    })
}

/// "Your figures have touched each of your flags, in any order."
fn about_visits(p: &mut Text) -> Option<Condition> {
    const AT_ANY_TIME: &str = ",? at least once / ,? in any order / ,? not necessarily at the same time / ,? at some point|time / ,? during|over the game / one at a time / this game";
    let is_past = p.took("you|your_figures|friendly_figures have touched|visited|reached / you|your_figures? visit");
    let (pieces, least) = p.attempt(|p| some_pieces(p).filter(|_| is_past)).or_else(|| {
        p.after("you|your_figures? touch", |p| some_pieces(p).filter(|_| p.sees(AT_ANY_TIME))).or_else(|| {
            p.before(some_pieces, "has|have been touched|visited by your_figures|a_friendly_figure|one_of_your_figures")
        })
    })?;
    while p.took(AT_ANY_TIME) {}
    (p.memory.is_base && !p.sees("at once / at the same time / simultaneously")).then_some(())?;
    let index = tracked(p, Tracker::Visits(pieces))?;
    Some(least.map_or(Condition::EveryVisited(index), |least| Condition::at_least(Amount::Tally(index), least)))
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

/// What the player has done so far.
fn about_deeds(p: &mut Text) -> Option<Condition> {
    let is_marked = |p: &mut Text| noun(p).filter(|it| it.group.tests == [Test::Marked] && p.sees("has? wins|won"));
    if p.before(is_marked, "has?").is_some() {
        let (least, mut trigger) = fights(p)?;
        narrow(&mut trigger.subject, Test::Marked);
        return Some(Condition::at_least(tally(p, trigger)?, least));
    }
    p.took("you have? / your figures have? / have");
    let of_friends = |happening, foe| Trigger { happening, subject: FRIENDS.group(), foe };
    let (least, trigger) = if p.took("survive~|survived|surviving for?") {
        return Some(Condition::at_least(Amount::Turns, p.before(count, "of_your? turn~")?));
    } else if p.took("win|won|winning a|one fight~|combat with each|all of? your three|3? figure? card~ / a_figure_from? each of your three|3? figure? cards has won a|one|at_least_one fight|combat") {
        return Some(Condition::at_least(Amount::Winners, 3));
    } else if p.took("knock~|knocked|knocking out a|one|at_least_one figure from|of") {
        let is_each = p.took("each|all of?");
        let least = p.attempt(|p| count(p).filter(|&least| least > 1 || !is_each)).or(is_each.then_some(3)).filter(|&least| least <= 3)?;
        p.took("different");
        p.need("of? one|an|the|your|the_same|a_single|any_one? enemy|opponent 's? three|3? different? figure? card~")?;
        return Some(Condition::at_least(Amount::Victims, least));
    } else if let Some(found) = p.after("knock~|knocked out", |p| Some((noun(p)?.whichever()?, times(p)?))) {
        (found.1, of_friends(Happening::KnocksOut, Some(Group { who: ENEMIES, ..found.0 })))
    } else if p.took("knock~|knocked|knocking out") {
        let least = count(p)?;
        p.took("of");
        (least, of_friends(Happening::KnocksOut, Some(victims(p)?)))
    } else if let Some(found) = p.after("lose|lost", |p| p.before(count, "of_your? figure~")) {
        (found, of_friends(Happening::Falls, None))
    } else if let Some(found) = p.after("it has happened", times) {
        return Some(Condition::at_least(spelt_out_tally(p)?, found));
    } else if let Some(found) = p.attempt(fights) {
        found
    } else if let Some(found) = p.after("redeploy~|redeployed|redeploying", |p| p.attempt(times).or_else(|| p.after("on", |p| p.before(count, "different|separate? turns")))).or_else(|| p.after("spend|spent|used|use", |p| p.before(count, "turns redeploying|to_redeploy"))) {
        (found, of_friends(Happening::Redeploys, None))
    } else if let Some(found) = p.after("draw|drawn|drew", |p| p.after(super::nouns::INFINITY, |p| p.attempt(times).or_else(|| p.after("in", |p| p.before(count, "different? fights"))))) {
        (found, Trigger { subject: FRIENDS.that(Test::Status(Status::DrewInfinity)), ..of_friends(Happening::Draws, None) })
    } else if let Some(found) = p.attempt(|p| Some((deed(p, FRIENDS.group(), false)?, times(p)?))) {
        (found.1, found.0)
    } else {
        let least = p.before(count, "of?")?;
        let (mut subject, _) = p.before(figures, "has|have been knocked out")?;
        p.after("while?", modifiers).unwrap_or_default().into_iter().for_each(|test| narrow(&mut subject, test));
        (least, Trigger { happening: Happening::Falls, subject, foe: None })
    };
    Some(Condition::at_least(tally(p, trigger)?, least))
}

/// "Win 3 fights while attacking".
fn fights(p: &mut Text) -> Option<(i16, Trigger)> {
    let verbs =
        [("win~|won|winning", Happening::Wins), ("lose|lost|losing", Happening::Loses), ("tie|tied", Happening::Ties)];
    let (happening, least) = (p.one_of(&verbs)?, p.before(count, "fight~|combat")?);
    // What the foe is compared with.
    let outer = p.memory.subject.replace(Who::It);
    let (mut subject, foe) = (FRIENDS.group(), p.after("against", |p| noun(p)?.whichever()));
    p.memory.subject = outer;
    let on_their_turn = |p: &mut Text| p.need(ON_THEIR_TURN).map(|()| Status::Defending);
    p.attempt(started)
        .or_else(|| p.attempt(on_their_turn))
        .into_iter()
        .for_each(|part| narrow(&mut subject, Test::Status(part)));
    let with_infinity =
        |p: &mut Text| p.need(super::nouns::INFINITY).map(|()| vec![Test::Status(Status::DrewInfinity)]);
    let tests = p.after("with|by_drawing", with_infinity).or_else(|| p.after("while|as|when?", modifiers));
    tests.unwrap_or_default().into_iter().for_each(|test| narrow(&mut subject, test));
    Some((least, Trigger { happening, subject, foe }))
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
        .or_else(|| p.after("one|another", modifiers).map(|tests| Condition::some(Group { who: FRIENDS, tests })))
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
