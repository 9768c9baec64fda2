//! Which things an effect is about: one that was named, all of a group, or some that are chosen.

use super::amounts::{Lead, lead};
use super::groups::phrase;
use super::memory::Text;
use super::players::{player, possessive};
use super::qualifiers::Phrase;
use super::references::{EITHER, it, named};
use super::vocabulary::pile;
use crate::games::biomes::cards::{
    Amount, Chooser, DeckVerb, Effect, Group, Kind, Pile, Role, Test, Things, Who, Within,
};

/// What a verb assumes of its object where the words leave it open.
#[derive(Clone, Copy, Default)]
pub(super) struct Usual {
    /// The pile of the actor's that they are in.
    pub pile: Option<Pile>,
    /// They are the actor's, and are chosen without being targeted.
    pub is_own: bool,
    /// What "it" must be.
    pub kind: Option<Kind>,
}

fn located(p: &mut Text, start: usize, phrase: Phrase, usual: Usual) -> Option<Group> {
    let (mut group, actor) = (phrase.group, p.memory.actor);
    let looked_at = p.memory.picks.iter().rfind(|pick| pick.how.starts_with("seen")).map(|pick| pick.one.role);
    let is_placed =
        phrase.is_located || group.zone.is_some() || group.stack.is_some() || p.has_said(start, "target|play|control~");
    if let (Some(pile), false) = (usual.pile, phrase.is_located) {
        (group.within, group.owner) = (Within::Pile(pile), if group.owner == Who::Both { actor } else { group.owner });
    } else if let (Some(Role::Picked(id)), false, Who::Both) =
        (looked_at, is_placed || usual.kind.is_some(), group.owner)
    {
        group.within = Within::Among(id);
    } else if !is_placed && p.memory.has_seen_hand && (p.has_said(start, "card~") || group.kind == Kind::Event) {
        (group.within, group.owner) = (Within::Pile(Pile::Hand), Who::Opponent);
    } else if group.is_on_table()
        && (group.kind == Kind::Event || (group.kind == Kind::Card && !is_placed && group.tests.is_empty()))
    {
        return p.object(start, "say where this card is, as in \"from your grave\"");
    } else if group.kind == Kind::Biome && group.stack.is_some() && !phrase.is_located {
        group.within = Within::Stacks;
    }
    if usual.is_own && ![Who::Both, actor].contains(&group.owner) {
        return p.object(start, "a player can do this only with their own cards");
    }
    group.owner = if usual.is_own { actor } else { group.owner };
    Some(group)
}

fn all_of(p: &mut Text, usual: Usual) -> Option<Things> {
    let (start, is_said) = (p.at, p.took("each|every|all of? the? / both"));
    let is_definite = !is_said && p.took("the");
    let found = phrase(p)?;
    let is_one = found.group.stack.is_some() && found.group.kind == Kind::Alien;
    if !(is_said || found.is_plural || (is_one && is_definite)) {
        return p.advise(start, "this does not say which is meant", "write \"target …\", \"each …\" or \"a random …\"");
    }
    let things = Things::Every(located(p, start, found, usual)?);
    p.memory.mention(things.clone(), true);
    Some(things)
}

/// "Your hand", "the rest", "the top 3 cards of your deck".
fn cards(p: &mut Text) -> Option<Things> {
    if p.took("the rest|others|other_cards|other_card|other|remaining_cards")
        && !p.sees("alien~|biome~|stack~|player|zone")
    {
        let pick =
            p.memory.picks.iter().rfind(|pick| pick.how.starts_with("seen") || pick.how.starts_with("milled"))?;
        return Some(Things::The(pick.one));
    } else if p.sees("the top") {
        let (who, count) = top_cards(p)?;
        let id = p.memory.new_pick_of(who, Kind::Card, count != Amount::ONE || who == Who::Both, "counted")?;
        p.memory.choices.push(Effect::FromDeck { who, verb: DeckVerb::Touch, count, id });
        return Some(Things::The(Role::Picked(id).of(Kind::Card)));
    }
    let owner = possessive(p)?;
    p.took("entire|whole");
    Some(Things::Every(Group::in_pile(owner, pile(p).filter(|&pile| pile != Pile::Deck)?)))
}

pub(super) fn top_cards(p: &mut Text) -> Option<(Who, Amount)> {
    p.need("the top")?;
    let found = if p.sees("card") { Lead::Known(Amount::ONE) } else { lead(p)? };
    p.need("card~ of|from")?;
    let who = p.before(
        |p| possessive(p).or_else(|| p.one_of(&[("the enemy", Who::Opponent), ("each", Who::Both)])),
        "deck~",
    )?;
    Some((who, found.finish(p)?))
}

fn chosen(p: &mut Text, usual: Usual) -> Option<Things> {
    let start = p.at;
    if p.took("any target") && !p.sees("alien|biome|stack|enemy|friendly") {
        return p.memory.choose(Group::all(Kind::Anything), Amount::ONE, false, Chooser::Target);
    }
    p.at = start;
    let is_unlimited = p.took("any number of / one by one all");
    let is_optional = if is_unlimited { p.word_at(start) == "any" } else { p.took("up to") };
    let is_superlative = p.took("the");
    let count = match is_unlimited {
        true => Some(Lead::Known(Amount::ALL)),
        false => p.one_of(&[("any one?", Lead::Known(Amount::ONE))]).or_else(|| p.attempt(lead)),
    };
    let is_other = p.took(if count.is_some() { "other|different" } else { "another" });
    let is_target = !p.sees("target 's") && p.attempt(|p| p.need("target").filter(|()| phrase_follows(p))).is_some();
    let mut is_random = p.took("random|randomly_chosen");
    (count.is_some() || is_target || is_other || is_superlative || (is_random && p.has_said(start, "random")))
        .then_some(())?;
    let among = p.memory.picks.iter().rfind(|pick| pick.is_plural).map(|pick| pick.one);
    let mut found = match among {
        Some(one)
            if count.is_some()
                && (p.took("of them|those_cards|those|these")
                    || p.sees("into|in|on|onto|and|back")
                    || p.rest().is_empty()) =>
        {
            let Role::Picked(id) = one.role else { return None };
            let group = Group { within: Within::Among(id), ..Group::all(one.kind) };
            Phrase { group, is_plural: false, is_located: true, is_other: false }
        }
        _ => {
            p.took("of");
            if is_other { other_phrase(p)? } else { phrase(p)? }
        }
    };
    let is_extreme = found.group.tests.iter().any(|test| matches!(test, Test::Extreme(..)));
    (!is_superlative || (is_extreme && !found.is_plural)).then_some(())?;
    is_random |= p.took(",? chosen? at random / randomly");
    let named_chooser = p.after("of", |p| p.before(possessive, "choice|choosing"));
    found.is_plural = false;
    let group = located(p, start, found, usual)?;
    let count = count.map_or(Some(Amount::ONE), |count| {
        if matches!(count, Lead::Known(Amount::Fixed(_))) && usual.pile.is_none() {
            count.unscaled()
        } else {
            count.finish(p)
        }
    })?;
    let is_secret = matches!(group.within, Within::Pile(Pile::Hand | Pile::Deck));
    let by = match named_chooser.unwrap_or(p.memory.actor) {
        _ if is_random => Chooser::Chance,
        Who::You if group.within == Within::Table && !usual.is_own && (is_target || !is_extreme) => Chooser::Target,
        who if is_secret
            && group.owner != who
            && !(who == Who::You && p.memory.has_seen_hand && group.within == Within::Pile(Pile::Hand)) =>
        {
            return p.advise(
                start,
                "no one can choose among cards that they cannot see",
                "add \"at random\", or begin with \"Look at the opponent's hand.\"",
            );
        }
        who => Chooser::Player(who),
    };
    (count != Amount::Fixed(0) && !(is_optional && is_random)).then_some(())?;
    p.memory.choose(group, count, is_optional, by)
}

fn phrase_follows(p: &mut Text) -> bool {
    !(p.rest().is_empty() || p.sees("opponent|player|,|and|for|equal|if|unless"))
}

/// The phrase after "another", read with that word in front of it.
fn other_phrase(p: &mut Text) -> Option<Phrase> {
    let start = p.at;
    let mut found = phrase(p)?;
    super::groups::leave_others_out(p, start, &mut found.group)?;
    super::groups::put_in_order(&mut found.group);
    Some(found)
}

pub(super) fn things_like(p: &mut Text, usual: Usual) -> Option<Things> {
    if p.sees("it") && p.memory.rivals.is_some() && !p.sees("it 's") {
        p.at += 1;
        return Some(EITHER);
    } else if p.took("it") {
        let found = it(p, usual.kind)?;
        p.memory.mention(found.clone(), false);
        return Some(found);
    }
    let is_whole = |p: &mut Text| !p.sees("'s");
    if let Some(found) = p.attempt(|p| named(p).filter(|_| is_whole(p))) {
        let is_plural = p.memory.is_plural(&found);
        p.memory.mention(found.clone(), is_plural);
        return Some(found);
    }
    if let Some(found) = p.attempt(|p| chosen(p, usual)) {
        let part = p.one_of(&[("'s stack", Kind::Stack), ("'s top? biome", Kind::Biome)]);
        return part.map_or(Some(found.clone()), |kind| Some(Things::Beside(kind, super::memory::anchor(&found)?)));
    }
    p.attempt(|p| all_of(p, usual)).or_else(|| p.first(&[&top_of_stacks, &cards])).or_else(|| {
        let who = p.before(possessive, "energy directly?").or_else(|| p.attempt(player))?;
        p.took("directly");
        p.memory.mention(Things::Players(who), false);
        Some(Things::Players(who))
    })
}

/// "The top biome of each enemy stack", "the top biome of a random stack".
fn top_of_stacks(p: &mut Text) -> Option<Things> {
    let kind = p.one_of(&[("the top biome~|card~ of|on|from|in", Kind::Biome), ("the alien~ on|in", Kind::Alien)])?;
    match things(p)? {
        Things::The(one) if matches!(one.kind, Kind::Stack | Kind::Biome) => {
            p.memory.mention(Things::Beside(kind, one), false);
            Some(Things::Beside(kind, one))
        }
        Things::Every(stacks) if stacks.kind == Kind::Stack && kind == Kind::Biome => {
            Some(Things::Every(Group { kind, ..stacks }))
        }
        _ => None,
    }
}

pub(super) fn things(p: &mut Text) -> Option<Things> {
    things_like(p, Usual::default())
}

/// Aliens or biomes, where a pronoun passes over cards of unknown kind.
pub(super) fn pieces(p: &mut Text) -> Option<Things> {
    things_like(p, Usual { kind: Some(Kind::Anything), ..Usual::default() })
}

/// Tells which of a trigger's two aliens "it" is, by whether the effect does it good or harm.
pub(super) fn settled(p: &mut Text, things: Things, is_harmed: bool) -> Things {
    match p.memory.rivals.clone() {
        Some(rivals) if things == EITHER => {
            let meant = rivals[usize::from(is_harmed)].clone();
            p.memory.mention(meant.clone(), false);
            meant
        }
        _ if things == EITHER => Things::The(p.memory.this()),
        _ => things,
    }
}

/// "A and B", where B is not the subject of another clause.
pub(super) fn listed(p: &mut Text, rule: fn(&mut Text) -> Option<Things>) -> Option<Vec<Things>> {
    let mut all = vec![rule(p)?];
    let ends_here =
        |p: &mut Text| p.rest().is_empty() || p.sees(",|and|then|if|unless|for|equal|instead|to|+1|this_turn|until|\"");
    while let Some(more) = p.after(",? and to|on|from?", |p| rule(p).filter(|_| ends_here(p))) {
        all.push(more);
    }
    Some(all)
}
