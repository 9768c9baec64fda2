//! How many: "3", "that much", "1 for each biome", "equal to half its attack".

use super::groups::{counted, counters_on};
use super::memory::{Luck, Text};
use super::players::{player, possessive};
use super::references::{it, named};
use super::vocabulary::{check_measure, measure};
use crate::games::biomes::cards::{
    Amount, CardKind, Deed, Effect, Group, Kind, Measure, Piece, Pile, Stat, Things, Who, Within,
};

/// What stands before a noun such as "damage". The rest of the amount may come after the whole phrase.
#[derive(Clone)]
pub(super) enum Lead {
    Known(Amount),
    /// To be said by "equal to", or by "where X is". It is then multiplied by this.
    Open(i16),
}

impl Lead {
    pub fn unscaled(self) -> Option<Amount> {
        if let Self::Known(amount) = self { Some(amount) } else { None }
    }

    /// Reads "equal to …" or "for each …", if the lead allows it and it comes next.
    pub fn refine(self, p: &mut Text) -> Self {
        let found = match &self {
            Self::Open(factor) => {
                p.after("equal to / ,? where x is|equals", expression).map(|amount| amount.times(*factor))
            }
            Self::Known(Amount::Fixed(base)) if *base != i16::MAX => p.attempt(|p| scaled(p, *base)),
            Self::Known(_) => None,
        };
        found.map_or(self, Self::Known)
    }

    pub fn finish(self, p: &mut Text) -> Option<Amount> {
        self.refine(p).unscaled()
    }
}

/// "For each …", "times the number of …", or "plus 1 for each …".
fn scaled(p: &mut Text, base: i16) -> Option<Amount> {
    let amount = if p.took(",? plus an_additional|an_extra?") {
        let more = p.figure()?;
        p.took("more|extra|additional? damage|energy|card~?");
        Amount::Fixed(base).plus(for_each(p)?.times(more))
    } else {
        p.after("times", term).or_else(|| for_each(p))?.times(base)
    };
    let cap = p.after(",? up to a? maximum|max? of? / ,? to a maximum|max of / ,? max|maximum|at_most", |p| {
        p.attempt(Text::signed_number)
            .or_else(|| p.figure())
            .inspect(|_| _ = p.took("damage|energy|card~|attack|health|resources"))
    });
    Some(match cap {
        Some(cap) if base < 0 => Amount::AtMost(Box::new(amount.times(-1)), cap.abs()).times(-1),
        Some(cap) => Amount::AtMost(Box::new(amount), cap),
        None => amount,
    })
}

fn that_much(p: &mut Text) -> Option<Amount> {
    let start = p.at;
    p.need("that much|many|amount_of|number_of / the same amount|number of / an equal amount|number of / as much")?;
    let counts_cards = p.has_said(start, "many|number") && p.memory.that_much != Some(Amount::Rolled);
    let result = p.memory.has_result.then_some(Amount::Result);
    let found =
        if counts_cards { result.or(p.memory.that_much.clone()) } else { p.memory.that_much.clone().or(result) };
    found.or_else(|| p.object(start, "no number has come before this"))
}

/// A number, "that much", "X", "all" or "d6".
pub(super) fn lead(p: &mut Text) -> Option<Lead> {
    if p.took("x") {
        return Some(Lead::Open(1));
    } else if let Some(amount) =
        p.attempt(that_much).or_else(|| p.after("twice|double", that_much).map(|amount| amount.times(2)))
    {
        return Some(Lead::Known(amount));
    } else if let Some(amount) = p.after("half", that_much) {
        return Some(Lead::Known(Amount::Share { of: Box::new(amount), parts: 2, rounds_up: false }));
    } else if let Some((dice, sides)) = dice(p.word()) {
        p.at += 1;
        p.memory.choices.push(Effect::Roll { dice, sides });
        p.memory.luck = Some(Luck::Die(sides));
        return Some(Lead::Known(Amount::Rolled));
    }
    p.number().map(|number| Lead::Known(Amount::Fixed(number)))
}

/// `d6` or `2d4`.
pub(super) fn dice(word: &str) -> Option<(u8, i16)> {
    let (dice, sides) = word.split_once('d')?;
    let dice = if dice.is_empty() { 1 } else { dice.parse().ok().filter(|dice| (1..=20).contains(dice))? };
    Some((dice, sides.parse().ok().filter(|sides| (2..=100).contains(sides))?))
}

/// "2 cards", "an extra card", "cards equal to …". The amount may still be open.
pub(super) fn some(p: &mut Text, noun: &'static str) -> Option<Lead> {
    let found = if p.took("another") {
        Lead::Known(Amount::ONE)
    } else if p.took("a number of / an amount of") {
        Lead::Open(1)
    } else {
        p.attempt(lead).unwrap_or(Lead::Open(1))
    };
    if matches!(found, Lead::Known(_)) {
        p.took("more|extra|additional|bonus");
    }
    p.need(noun)?;
    Some(if matches!(found, Lead::Open(_)) { found.refine(p) } else { found })
}

/// What has happened in this turn: "aliens that died", "events you've played".
fn deeds(p: &mut Text) -> Option<Amount> {
    let is_other = p.took("other");
    let owner = p.one_of(&[("friendly|your", Who::You), ("enemy", Who::Opponent)]);
    let kinds = played_kinds(p)?;
    let (who, deeds) = if let Some(who) = p.before(
        |p| {
            p.took("that");
            player(p)
        },
        "have|has? played",
    ) {
        (who, kinds.iter().copied().map(Deed::Played).collect())
    } else {
        p.need("that? has|have? died / that? was|were? destroyed|killed")?;
        (owner.unwrap_or(Who::Both), vec![lost(kinds)?])
    };
    p.need("this turn")?;
    Some(if is_other { Amount::Deeds(who, deeds).plus(Amount::Fixed(-1)) } else { Amount::Deeds(who, deeds) })
}

pub(super) fn played_kinds(p: &mut Text) -> Option<&'static [CardKind]> {
    use CardKind::*;
    p.one_of(&[("alien~", &[Alien][..]), ("biome~", &[Biome]), ("event~", &[Event]), ("card~", &[Alien, Biome, Event])])
}

pub(super) fn lost(kinds: &[CardKind]) -> Option<Deed> {
    match kinds {
        [CardKind::Alien] => Some(Deed::Lost(Piece::Alien)),
        [CardKind::Biome] => Some(Deed::Lost(Piece::Biome)),
        _ => None,
    }
}

/// What the last effect did: "card discarded this way", "damage dealt".
fn result(p: &mut Text) -> Option<Amount> {
    let start = p.at;
    p.need("card~|alien~|biome~|counter~|damage|energy|amount|one / points|point of damage|energy")
        .or_else(|| super::vocabulary::counter(p).map(drop))?;
    let verbs = "discarded|drawn|milled|destroyed|sacrificed|removed|returned|exiled|killed|dealt|healed|lost|gained|paid|prevented|taken|shuffled";
    p.took("you|it|they|this? that? was|were?");
    p.need(verbs).or_else(|| p.need("took|drew"))?;
    p.took("by|in this|the attack");
    let is_heard = !p.took("this way")
        && p.memory.that_much == Some(Amount::Heard)
        && p.has_said(start, "dealt|taken|took|healed|lost|gained");
    if is_heard { Some(Amount::Heard) } else { p.memory.has_result.then_some(Amount::Result) }
}

/// What "for each" and "the number of" count.
fn tally(p: &mut Text) -> Option<Amount> {
    if p.memory.luck == Some(Luck::Coin) && p.took("heads|head flipped|you_flip|you_flipped?") {
        return Some(Amount::Heads);
    } else if let Some(group) = p.attempt(|p| {
        let kind = p.one_of(&[
            ("different|distinct? biome type~", Kind::Biome),
            ("different|distinct? alien type~", Kind::Alien),
            ("different|distinct? type~", Kind::Card),
        ])?;
        if kind == Kind::Card || p.sees("among") {
            return p.after("of|among", counted);
        }
        let all = Group {
            within: if kind == Kind::Biome { Within::Stacks } else { Group::all(kind).within },
            ..Group::all(kind)
        };
        match p.before(player, "control~|have|has in_play?") {
            Some(owner) => Some(Group { owner, ..all }),
            None => Some(Group { stack: Some(super::references::whereabouts(p)?), ..all }),
        }
    }) {
        return Some(Amount::Types(group));
    } else if let Some(amount) = p.attempt(|p| {
        let measure =
            p.one_of(&[("point~_of? energy", Measure::Energy), ("point~_of? material", Measure::Material)])?;
        Some(Amount::Of(Things::Players(p.before(player, "have|has")?), measure))
    }) {
        return Some(amount);
    }
    p.first(&[&deeds, &counters_on, &result, &|p| counted(p).map(Amount::Count), &|p| {
        let measure = p.before(|p| measure(p, Kind::Stack), "in|of|on")?;
        Some(Amount::Of(named(p)?, measure))
    }])
}

pub(super) fn for_each(p: &mut Text) -> Option<Amount> {
    p.need("for each|every of? / per")?;
    let parts = p.attempt(|p| p.figure().filter(|&parts| parts > 1));
    let amount = tally(p)?;
    let amount = if p.took("beyond|after the first") { amount.plus(Amount::Fixed(-1)) } else { amount };
    Some(parts.map_or(amount.clone(), |parts| Amount::Share { of: Box::new(amount), parts, rounds_up: false }))
}

/// "Its attack", "your energy", "the consumption of the chosen alien".
fn number_of_one(p: &mut Text) -> Option<Amount> {
    let start = p.at;
    let (holder, found) = if let Some(found) =
        p.attempt(|p| Some((Things::Players(possessive(p)?), measure(p, Kind::Player)?)))
    {
        found
    } else if let Some(who) = p.before(possessive, "hand size") {
        return Some(Amount::Count(Group::in_pile(who, Pile::Hand)));
    } else if let Some(holder) = p.before(named, "'s") {
        (holder.clone(), measure(p, holder.kind())?)
    } else if p.took("its|their") {
        let (word, found) = (p.at - 1, measure(p, Kind::Card)?);
        if p.word_at(word) == "their" && p.memory.picks.iter().filter(|pick| !pick.is_plural).count() > 1 {
            return p.advise(word, "this speaks of several targets as one", "give each target a sentence of its own");
        }
        let wanted = match found {
            Measure::Stat(Stat::Resources) => Some(Kind::Biome),
            Measure::Stat(Stat::Attack | Stat::Health) | Measure::FullHealth => Some(Kind::Alien),
            _ => None,
        };
        let holder = it(p, wanted)?;
        let is_whole = holder.kind() == Kind::Stack && found == Measure::Stat(Stat::Resources);
        (holder, if is_whole { Measure::StackResources } else { found })
    } else {
        p.took("the? total|combined?");
        let found = p.before(|p| measure(p, Kind::Card), "of|in|on")?;
        let holder = p.attempt(named).or_else(|| {
            p.took("all");
            counted(p).map(Things::Every)
        })?;
        let is_whole = holder.kind() == Kind::Stack && found == Measure::Stat(Stat::Resources);
        (holder, if is_whole { Measure::StackResources } else { found })
    };
    check_measure(p, start, holder.kind(), &found)?;
    Some(Amount::Of(holder, found))
}

fn factor(p: &mut Text) -> Option<Amount> {
    if matches!(p.memory.luck, Some(Luck::Die(_)))
        && p.took("the number|amount|total rolled / the die? result|roll|total / the roll")
    {
        return Some(Amount::Rolled);
    } else if p.took("the whole of") {
        return p.before(expression, ", all told");
    } else if p.took("the triggering amount") {
        return p.memory.occasion.map(|_| Amount::Heard);
    } else if p.took("the size of the last effect") {
        return Some(Amount::Result);
    } else if p.took("that much|many|amount|number|damage") {
        return p.memory.that_much.clone().or(p.memory.has_result.then_some(Amount::Result));
    } else if let Some(amount) = p.after("the number|amount of / how many", tally).or_else(|| p.after("the", result)) {
        return Some(amount);
    } else if let Some(found) = p.after("the greatest|highest", |p| p.before(|p| measure(p, Kind::Card), "among|of")) {
        return Some(Amount::Greatest(counted(p)?, found));
    }
    p.attempt(number_of_one).or_else(|| p.figure().map(Amount::Fixed))
}

fn term(p: &mut Text) -> Option<Amount> {
    let times = p
        .one_of(&[("twice|double", 2), ("triple", 3)])
        .or_else(|| p.before(|p| p.attempt(Text::signed_number).or_else(|| p.figure()), "times"));
    let parts = p.one_of(&[("half of?", 2), ("a|one third of", 3), ("a|one quarter of", 4)]);
    let mut amount = factor(p)?;
    if let Some(parts) = parts.or_else(|| p.after("divided by", |p| p.figure().filter(|&parts| parts > 1))) {
        let rounds_up = p
            .one_of(&[(",? rounded|rounding|round up", true), (",? rounded|rounding|round down", false)])
            .unwrap_or(false);
        amount = Amount::Share { of: Box::new(amount), parts, rounds_up };
    }
    Some(amount.times(times.unwrap_or(1)))
}

/// What follows "equal to".
pub(super) fn expression(p: &mut Text) -> Option<Amount> {
    let mut amount = term(p)?;
    while let Some(more) = p.after("plus|+", term).or_else(|| p.after("minus", term).map(|less| less.times(-1))) {
        amount = amount.plus(more);
    }
    let cap = p.after(",? up to a? maximum|max? of? / ,? to a maximum of / ,? max|maximum", Text::figure);
    Some(cap.map_or(amount.clone(), |cap| Amount::AtMost(Box::new(amount), cap)))
}
