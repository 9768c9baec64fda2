//! Numbers of times and turns, counters, and the things that "for each" counts.

use super::memory::{Text, stem, tracked};
use super::nouns::{figures, noun};
use super::places::{ground, nearness};
use super::triggers::clause;
use crate::games::skirmish::cards::{
    Amount, Condition, Ground, Group, Happening, Period, Relation, Side, Tracker, Trigger, Who,
};

pub(super) const ON_THEIR_TURN: &str =
    "on|during an|the|your|each|any? opponent|enemy|opponents|opponents'|another_player|other 's? turn~";
pub(super) const ENEMIES: Who = Who::All(Side::Enemy);
pub(super) const FRIENDS: Who = Who::All(Side::Friendly);
const MOST: i16 = 10_000;

const NOT_COUNTERS: &str =
    "combat roll card turn move extra figure enemy friend wall cover hazard flag base action step";

const ORDINALS: &str = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth \
    fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth";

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
    p.took(",? no matter whose / ,? yours or an_opponent_'s|theirs / ,? counting both? yours and enemies|theirs / ,? friend or foe / ,? on either side");
    p.one_of(&[
        ("in a row without_losing_one|without_a_loss|without_losing?", Period::Row),
        ("in|during a_single|one|the_same turn / this turn / with|in a_single|one move", Period::Turn),
    ])
    .unwrap_or(Period::Game)
}

pub(super) fn tally(p: &mut Text, trigger: Trigger) -> Option<Amount> {
    let period = period(p);
    tally_in(p, trigger, period)
}

/// "In a row that this wins a fight", after a number of times.
pub(super) fn spelt_out_tally(p: &mut Text) -> Option<Amount> {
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

pub(super) fn victims(p: &mut Text) -> Option<Group> {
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

/// "Each of your flags", "2 flags". The number is `None` for all.
pub(super) fn some_pieces(p: &mut Text) -> Option<(Ground, Option<i16>)> {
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
