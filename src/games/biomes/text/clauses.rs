//! Clauses, and the words that join them and steer them: "then", "if", "may", "unless", "for each", "choose one".

use super::amounts::{dice, for_each, lead};
use super::conditions::{condition, faces, luck};
use super::grantings::{said_of, unusual_granting};
use super::grants::duration;
use super::memory::{Luck, Text};
use super::piece_verbs::Effects;
use super::players::player;
use super::references::EITHER;
use super::selectors::{pieces, things};
use super::timed_grants::{for_a_time, giving, the_next};
use super::{card_verbs, delayed, piece_verbs, player_verbs};
use crate::games::biomes::cards::{Amount, Change, Condition, Effect, Kind, Node, Ref, Role, Things, Who};

/// In one sentence.
const MAX_CLAUSES: usize = 10;
pub(super) const MAX_MODES: usize = 8;
const JOINT: &str = ",? and then|also? / ,? then / ,? but / , / : / -";

fn chance(p: &mut Text) -> Effects {
    p.took("you");
    if p.took("flip|toss") {
        let coins = if p.took("coins|a_coin until you get|flip tails") {
            None
        } else {
            Some(p.before(lead, "coin~")?.finish(p)?)
        };
        p.memory.luck = Some(Luck::Coin);
        return Some(vec![Effect::Flip(coins)]);
    }
    p.need("roll")?;
    let count = p.attempt(Text::number).unwrap_or(1);
    let (dice, sides) = match dice(p.word()) {
        Some((dice, sides)) => Some((i16::from(dice) * count, sides)).inspect(|_| p.at += 1)?,
        None => p.need("six-sided? die|dice").map(|()| (count, 6))?,
    };
    let dice = u8::try_from(dice).ok().filter(|dice| (1..=20).contains(dice))?;
    (p.memory.luck, p.memory.that_much) = (Some(Luck::Die(i16::from(dice) * sides)), Some(Amount::Rolled));
    Some(vec![Effect::Roll { dice, sides }])
}

/// What `who` does, from the verb on.
fn by_player(p: &mut Text, who: Who) -> Effects {
    let (start, before) = (p.at, p.memory.clone());
    p.memory.actor = who;
    p.memory.they = if who == Who::Both {
        Some(Who::OwnerOf(Role::Each.of(Kind::Player)))
    } else {
        Some(who).filter(|&who| who != Who::You).or(p.memory.they)
    };
    p.took("also|then");
    let found = p.attempt(player_verbs::command);
    let is_for_both = |effect: &Effect| {
        matches!(effect, Effect::FromDeck { who: Who::Both, .. } | Effect::Affect(Things::Players(Who::Both), _))
    };
    let found = match found {
        Some(effects)
            if who != Who::Both
                || (p.memory.choices.len() == before.choices.len() && effects.iter().all(is_for_both)) =>
        {
            effects
        }
        // Each player makes their own choices, one after the other.
        _ if who == Who::Both => {
            (p.at, p.memory) = (start, before);
            let yours = p.attempt(|p| {
                p.memory.they = Some(Who::You);
                by_player(p, Who::You)
            })?;
            let yours = p.memory.with_choices(yours);
            p.at = start;
            let theirs = by_player(p, Who::Opponent)?;
            [yours, p.memory.with_choices(theirs)].concat()
        }
        _ => return None,
    };
    (p.memory.actor, p.memory.subject) = (Who::You, Some(who));
    Some(found)
}

/// A verb in the third person goes on with the last subject, as in "The opponent draws 1 card and loses 2 energy".
fn without_subject(p: &mut Text) -> Effects {
    let (start, last) = (p.at, p.memory.subject);
    let goes_on = p.word().ends_with('s') && !p.sees("this|its|aliens|biomes|toss");
    if p.sees("draw~|gain~|lose~|discard~")
        && !goes_on
        && last.is_some_and(|who| who != Who::You)
        && !p.memory.is_infinitive
        && !p.has_said(start.saturating_sub(2), "then")
    {
        p.attempt(player_verbs::command)?;
        return p.object(start, "say who does this: \"you\", \"the opponent\" or \"each player\"");
    }
    match last {
        Some(Who::Both) if goes_on => {
            let picks = p.memory.picks.len();
            let effects = by_player(p, Who::Both)?;
            let looks_back = |node: Node| match node {
                Node::Ref(Ref { role: Role::Picked(id), .. }) => usize::from(id) < picks,
                _ => matches!(node, Node::Amount(Amount::Result)),
            };
            if Node::all_in(&effects).any(looks_back) {
                return p.advise(start, "this differs for each player", "give each player a sentence of their own");
            }
            Some(effects)
        }
        Some(who) if goes_on || p.memory.is_infinitive => by_player(p, who),
        _ if goes_on => {
            // "Heals 1", "Deals 2 damage to the attacker": said of this card.
            let this = Things::The(p.memory.this());
            p.attempt(|p| said_of_a_card(p, start, &this))
        }
        _ => by_player(p, Who::You).inspect(|_| p.memory.subject = None),
    }
}

fn said_of_a_card(p: &mut Text, start: usize, subject: &Things) -> Effects {
    let stated = p.memory.duration;
    let granting = |p: &mut Text| said_of(p, subject.clone()).and_then(|found| for_a_time(p, start, found, stated));
    // "Takes 1 less damage" and "deals 2 more" are grants, where "takes 1 damage" is not.
    p.attempt(|p| piece_verbs::predicate(p, start, subject))
        .or_else(|| p.attempt(|p| card_verbs::predicate(p, subject)))
        .or_else(|| p.attempt(granting))
}

fn about_a_card(p: &mut Text) -> Effects {
    let (start, mut subject) = (p.at, pieces(p)?);
    let others = p.after("and", |p| pieces(p).filter(|_| subject.kind() != Kind::Player));
    let verb = p.at;
    let mut effects = said_of_a_card(p, start, &subject)?;
    if let Some(other) = others {
        p.at = verb;
        effects.extend(said_of_a_card(p, start, &other)?);
    }
    if subject == EITHER {
        subject = p.memory.mentions.last()?.things.clone();
    }
    let is_a_command =
        |p: &mut Text| !p.memory.is_plural(&subject) && !p.word().ends_with('s') && !p.sees("can|can't|may");
    while let Some(more) = p.after(",? and then? / ,? then / ,? but / ,", |p| {
        (!is_a_command(p)).then(|| said_of_a_card(p, p.at, &subject))?
    }) {
        effects.extend(more);
    }
    Some(effects)
}

/// One clause, without the choices that it has named.
fn bare_clause(p: &mut Text) -> Effects {
    let granting = |p: &mut Text, rule: fn(&mut Text) -> Option<_>| {
        let (start, stated) = (p.at, p.memory.duration);
        p.attempt(|p| rule(p).and_then(|found| for_a_time(p, start, found, stated)))
    };
    // Of readings that start alike, the one that gets to the end of a clause is meant.
    let whole = |p: &mut Text, found: Effects| {
        found.filter(|_| {
            p.rest().is_empty()
                || p.sees(",|:|-|and|then|but|if|unless|or|to|instead|twice|for|at")
                || p.word_at(p.at + 1) == "times"
        })
    };
    let rules: [&dyn Fn(&mut Text) -> Effects; 7] = [
        &chance,
        &|p| {
            let who = player(p)?;
            by_player(p, who)
        },
        &without_subject,
        &|p| granting(p, giving),
        &the_next,
        &|p| granting(p, unusual_granting),
        &about_a_card,
    ];
    rules.iter().find_map(|rule| {
        p.attempt(|p| {
            let found = rule(p);
            whole(p, found)
        })
    })
}

pub(super) fn mentions_a_pick(node: Node, from: usize) -> bool {
    node.walk().any(|node| matches!(node, Node::Ref(Ref { role: Role::Picked(id), .. }) if usize::from(id) >= from))
}

/// A clause with what may follow it: "unless …", "twice", "for each …".
fn clause(p: &mut Text, is_first: bool) -> Effects {
    let picks = p.memory.picks.len();
    let effects = bare_clause(p)?;
    let times = p
        .one_of(&[("twice", Amount::Fixed(2))])
        .or_else(|| p.before(|p| lead(p)?.unscaled(), "times"))
        .or_else(|| p.attempt(for_each));
    if let Some(times) = times {
        (!p.memory.is_in_loop && !Node::all_in(&effects).any(|node| matches!(node, Node::Effect(Effect::ForEach(..)))))
            .then_some(())?;
        return Some(vec![Effect::Repeat(times, p.memory.with_choices(effects))]);
    }
    let choices = std::mem::take(&mut p.memory.choices);
    if let Some((who, price)) = p.after(",? unless", |p| {
        let who = player(p).filter(|&who| who != Who::Both)?;
        let price = by_player(p, who)?;
        Some((who, p.memory.with_choices(price)))
    }) {
        return Some([choices, vec![Effect::May(who, price, effects)]].concat());
    }
    let tail = p.at;
    let Some(found) = p.attempt(|p| {
        let is_denied = p.one_of(&[(",? only? if", false), (",? unless", true)])?;
        let found = condition(p).filter(|_| p.memory.choices.is_empty())?;
        // With a clause after it, it governs that one.
        (p.rest().is_empty() || p.sees("instead")).then(|| if is_denied { found.not() } else { found })
    }) else {
        return Some([choices, effects].concat());
    };
    if !is_first {
        let message = "this condition could govern the last effect or all of them";
        return p.advise(tail, message, "for all, write \"If …, A and B.\"; for the last, write \"A. If …, B.\"");
    }
    Some(match mentions_a_pick(Node::Condition(&found), picks) {
        true => [choices, vec![Effect::If(found, effects, Vec::new())]].concat(),
        false => vec![Effect::If(found, [choices, effects].concat(), Vec::new())],
    })
}

/// "If heads,", "Tails:", "On a 5 or 6,", "1-3:".
pub(super) fn branch(p: &mut Text) -> Option<Condition> {
    p.memory.luck?;
    let found = p
        .after("if|on|for?", luck)
        .or_else(|| p.after("on", faces))
        .or_else(|| p.attempt(|p| faces(p).filter(|_| p.sees(",|:|-|="))))?;
    p.took(",|:|-|=");
    Some(found)
}

fn conditional(p: &mut Text) -> Effects {
    let on_luck = p.attempt(|p| branch(p).filter(|_| !p.sees("and|or")));
    let found = on_luck.clone().or_else(|| {
        let is_denied = p.one_of(&[("if", false), ("unless", true)])?;
        let found = if p.took("you|they|it do|does|did") && p.sees(",") {
            Condition::Did
        } else {
            p.at -= if p.has_said(p.at - 1, "do|does|did") { 2 } else { 0 };
            condition(p)?
        };
        p.took(", then? / : / then");
        Some(if is_denied { found.not() } else { found })
    })?;
    let choices = std::mem::take(&mut p.memory.choices);
    let was_in_branch = std::mem::replace(&mut p.memory.is_in_branch, on_luck.is_some());
    p.memory.subject = None;
    let then = if p.took("nothing happens?") { Vec::new() } else { sequence(p)? };
    p.memory.is_in_branch = was_in_branch;
    let other =
        p.after(",? and|or|but?", |p| on_luck.as_ref().and_then(|_| starts_a_branch(p).then(|| conditional(p))?));
    let effects = vec![Effect::If(found.clone(), then, other.clone().unwrap_or_default())];
    if other.is_some_and(|other| overlaps(&found, &other)) {
        return p.object(0, "these results overlap; give each its own sentence");
    }
    Some([choices, effects].concat())
}

fn starts_a_branch(p: &mut Text) -> bool {
    let (at, memory) = (p.at, p.memory.clone());
    let is_one = p.attempt(branch).is_some();
    (p.at, p.memory) = (at, memory);
    is_one
}

/// Whether a condition on the last coin or die holds for this result. `None` if it is about something else.
pub(super) fn holds_for(condition: &Condition, result: i32) -> Option<bool> {
    match condition {
        Condition::Compare(Amount::Rolled | Amount::Heads, relation, Amount::Fixed(number)) => {
            Some(relation.holds(result, (*number).into()))
        }
        Condition::All(all) => all.iter().try_fold(true, |holds, part| Some(holds & holds_for(part, result)?)),
        Condition::Any(any) => any.iter().try_fold(false, |holds, part| Some(holds | holds_for(part, result)?)),
        _ => None,
    }
}

pub(super) fn overlaps(condition: &Condition, others: &[Effect]) -> bool {
    let [Effect::If(other, _, rest)] = others else { return false };
    (0..=2000).any(|result| holds_for(condition, result) != Some(false) && holds_for(other, result) != Some(false))
        || overlaps(condition, rest)
}

fn offer(p: &mut Text) -> Effects {
    let who = p.attempt(player).or_else(|| p.sees("may").then_some(Who::You))?;
    p.need("may|can choose_to|also|then?")?;
    if who == Who::Both {
        return p.advise(
            0,
            "each player's offer needs a sentence of its own",
            "write \"You may …. The opponent may ….\"",
        );
    }
    let choices = std::mem::take(&mut p.memory.choices);
    p.memory.mention(Things::Players(who), false);
    let is_spelt_out = p.took("do this :");
    (p.memory.subject, p.memory.is_infinitive) = (Some(who).filter(|_| !is_spelt_out), !is_spelt_out);
    p.took("have");
    let offered = sequence(p)?;
    p.memory.is_infinitive = false;
    Some([choices, vec![Effect::May(who, offered, Vec::new())]].concat())
}

fn repetition(p: &mut Text) -> Effects {
    (!std::mem::replace(&mut p.memory.is_in_loop, true)).then_some(())?;
    let over_things = |p: &mut Text| {
        p.need("for")?;
        let all = p
            .attempt(|p| {
                p.sees("each|every").then_some(())?;
                things(p)
            })
            .or_else(|| p.after("each of", things))?;
        p.need(",|:").filter(|()| p.memory.choices.is_empty())?;
        let id = p.memory.new_pick(all.kind(), false, "current")?;
        let body = sequence(p)?;
        // Where the things are only counted, buried biomes count too.
        let is_about_each = body.iter().any(|effect| matches!(effect, Effect::Flip(_) | Effect::Roll { .. }))
            || Node::all_in(&body).any(|node| matches!(node, Node::Ref(one) if one.role == Role::Picked(id)));
        is_about_each.then_some(Effect::ForEach(all, id, body))
    };
    let found = p.attempt(over_things).or_else(|| {
        let times = p
            .attempt(for_each)
            .or_else(|| p.after("a number of times equal to", super::amounts::expression))
            .or_else(|| {
            p.took("repeat|do_this");
            p.before(|p| lead(p)?.unscaled(), "times")
        })?;
        p.need(",|:")?;
        Some(Effect::Repeat(times, sequence(p)?))
    })?;
    p.memory.is_in_loop = false;
    Some(vec![found])
}

fn modes(p: &mut Text) -> Effects {
    let who = p.attempt(player).filter(|&who| who != Who::Both).unwrap_or(Who::You);
    p.need("choose~|pick~")?;
    let (count, is_optional) = p
        .one_of(&[("one|1 or both", (2, true)), ("one|1 or more", (MAX_MODES as u8, true))])
        .or_else(|| {
            Some((u8::try_from(p.figure()?).ok().filter(|&count| (1..=MAX_MODES as u8).contains(&count))?, false))
        })
        .or_else(|| p.sees(":|-").then_some((1, false)))?;
    p.took("of the following|these / option~");
    (p.took(":|-|--") || p.rest().is_empty()).then_some(())?;
    (!std::mem::replace(&mut p.memory.is_in_mode, true)).then_some(())?;
    let (choices, mut modes) = (std::mem::take(&mut p.memory.choices), Vec::new());
    while !p.rest().is_empty() && (modes.is_empty() || p.took(",? or")) {
        modes.push(mode(p)?);
    }
    (p.memory.is_in_mode, p.memory.has_open_modes) = (false, true);
    Some([choices, vec![Effect::Modes { who, count, is_optional, modes }]].concat())
}

/// What one mode names means nothing to the next.
pub(super) fn mode(p: &mut Text) -> Effects {
    let (was_in_mode, before) = (std::mem::replace(&mut p.memory.is_in_mode, true), p.memory.mentions.clone());
    (p.memory.subject, p.memory.is_infinitive) = (None, false);
    let effects = sequence(p)?;
    p.memory.is_in_mode = was_in_mode;
    p.memory.mode_mentions = std::mem::replace(&mut p.memory.mentions, before);
    Some(effects)
}

fn timed(p: &mut Text) -> Effects {
    p.memory.duration = Some(p.before(duration, ",")?);
    let effects = sequence(p)?;
    p.memory.duration = None;
    let is_timed = |node| {
        matches!(node, Node::Effect(Effect::Affect(_, Change::Grant(..) | Change::SwapStats(_)) | Effect::Leave { .. }))
    };
    let is_used = Node::all_in(&effects).any(is_timed);
    is_used.then_some(effects)
}

/// The rest of a sentence. Whatever steers governs all that follows it.
pub(super) fn sequence(p: &mut Text) -> Effects {
    let (start, mut effects) = (p.at, Vec::new());
    let is_either = p.took("either");
    for count in 0..MAX_CLAUSES {
        p.took("then|also|next|afterwards|afterward|finally ,?");
        if let Some(rest) = p.first(&[&conditional, &offer, &modes, &delayed::delayed, &timed, &repetition]) {
            effects.extend(rest);
            return Some(effects);
        }
        let mut found = p.attempt(|p| delayed::marking(p).map(|()| Vec::new())).or_else(|| clause(p, count == 0))?;
        if count == 0 && !p.memory.is_in_mode && p.sees(",? or") {
            let (who, mut modes) = (p.memory.subject.filter(|&who| who != Who::Both).unwrap_or(Who::You), vec![found]);
            while modes.len() < MAX_MODES && p.took(",? or") {
                modes.push(clause(p, false)?);
            }
            return Some(vec![Effect::Modes { who, count: 1, is_optional: false, modes }]);
        }
        let is_closed = matches!(found.last(), Some(Effect::If(..)));
        effects.append(&mut found);
        let before = p.at;
        let is_a_price = p.memory.is_infinitive && p.took("to / ,? and? ,? if you|they do ,");
        if is_a_price {
            (p.memory.subject, p.memory.is_infinitive) = (None, false);
            p.took("have");
        } else if is_closed || p.sees(", or") || !p.took(JOINT) || (p.memory.is_in_branch && starts_a_branch(p)) {
            p.at = before;
            return Some(effects).filter(|_| !is_either);
        }
    }
    p.object(start, format!("a sentence is limited to {MAX_CLAUSES} effects"))
}
