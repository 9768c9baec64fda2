//! What a player does: drawing, milling, gaining and paying, and any other verb with a player for its subject.

use super::amounts::{Lead, expression, lead, some};
use super::memory::Text;
use super::piece_verbs::{Effects, sacrificing};
use super::players::{player, possessive};
use super::selectors::{Usual, things_like, top_cards};
use super::{card_verbs, piece_verbs};
use crate::games::biomes::cards::{
    Amount, Change, Chooser, DeckVerb, Destination, Effect, Group, Kind, Measure, Pile, Things, Who,
};

fn from_deck(p: &mut Text, who: Who, verb: DeckVerb, count: Amount) -> Effects {
    let how = if verb == DeckVerb::Draw { "drawn" } else { "milled" };
    let id = p.memory.new_pick_of(who, Kind::Card, count != Amount::ONE || who == Who::Both, how)?;
    p.memory.has_result = true;
    Some(vec![Effect::FromDeck { who, verb, count, id }])
}

/// The player in an amount that is worked out for each of both.
fn each_one(p: &Text) -> Who {
    if p.memory.actor == Who::Both { p.memory.they.unwrap_or(Who::Both) } else { p.memory.actor }
}

fn drawing(p: &mut Text) -> Effects {
    let (start, who) = (p.at, p.memory.actor);
    p.need("draw~")?;
    if let Some(size) = p.after("cards? until you|they have|hold / back? up to", |p| {
        p.before(Text::figure, "cards? in your|their? hand / cards").filter(|_| p.has_said(0, "until|hand"))
    }) {
        let missing = Amount::Fixed(size).plus(Amount::Count(Group::in_pile(each_one(p), Pile::Hand)).times(-1));
        return from_deck(p, who, DeckVerb::Draw, missing);
    }
    let is_bare = |p: &mut Text| p.rest().is_empty() || p.sees(",|and|then|instead|if|for|more");
    // "Draw one", of cards that have just been looked at, means one of those.
    if p.memory.picks.iter().any(|pick| pick.how.starts_with("seen") && pick.is_plural)
        && let Some(cards) = p.attempt(|p| things_like(p, Usual::default()).filter(|_| !p.has_said(start, "card~")))
    {
        return Some(card_verbs::moved(p, cards, Destination::Pile(Pile::Hand), "chosen|drawn"));
    }
    let count = p
        .attempt(|p| some(p, "new? card~"))
        .or_else(|| p.attempt(|p| lead(p).filter(|_| is_bare(p)).inspect(|_| _ = p.took("more"))))
        .or_else(|| p.took("another").then_some(Lead::Known(Amount::ONE)).filter(|_| is_bare(p)));
    if let Some(count) = count {
        let count = count.finish(p)?;
        return from_deck(p, who, DeckVerb::Draw, count).filter(|_| !p.sees("each|every|per turn"));
    }
    // "Draw an alien" takes one from the deck at random.
    let cards = things_like(p, Usual { pile: Some(Pile::Deck), ..Usual::default() })?;
    let Some(Effect::Choose(choice)) = p.memory.choices.last_mut() else { return None };
    choice.by = Chooser::Chance;
    Some(card_verbs::moved(p, cards, Destination::Pile(Pile::Hand), "chosen|drawn"))
}

fn milling(p: &mut Text) -> Effects {
    let actor = p.memory.actor;
    if let Some((who, count)) = p
        .after("discard~|mill~", top_cards)
        .or_else(|| p.after("put~|send~", |p| p.before(top_cards, "into|in|to your|their|the grave")))
    {
        return from_deck(p, who, DeckVerb::Mill, count);
    }
    p.need("mill~")?;
    let victim = p.attempt(player);
    let count = some(p, "card~?")?.refine(p);
    let whose = p.after("from the_top_of?", |p| {
        p.before(|p| possessive(p).or_else(|| p.one_of(&[("the enemy", Who::Opponent)])), "deck")
    });
    let count = count.finish(p)?;
    from_deck(p, whose.or(victim).unwrap_or(actor), DeckVerb::Mill, count)
}

fn energy(p: &mut Text) -> Effects {
    let (start, who) = (p.at, p.memory.actor);
    let verb = p.one_of(&[
        ("gain~|regain~|recover~|get~|restore~", 0),
        ("lose~", 1),
        ("pay~|spend~", 2),
        ("take~", 3),
        ("steal~|drain~", 4),
    ])?;
    let found = if p.took("half of? your|their energy") {
        let rounds_up = p.one_of(&[(",? rounded up", true), (",? rounded down", false)]).unwrap_or(false);
        Lead::Known(Amount::Share {
            of: Box::new(Amount::Of(Things::Players(each_one(p)), Measure::Energy)),
            parts: 2,
            rounds_up,
        })
    } else {
        p.took("an additional|extra");
        let signed = p
            .before(Text::signed_number, "energy")
            .filter(|&number| number > 0 && verb == 0)
            .map(|number| Lead::Known(Amount::Fixed(number)));
        signed.or_else(|| p.attempt(|p| some(p, if verb == 3 { "damage" } else { "energy|life" }))).or_else(|| {
            lead(p)
                .filter(|_| (verb == 2 || p.has_said(0, "energy")) && !p.has_said(start, "a|an"))
                .inspect(|_| _ = p.took("more"))
        })?
    };
    if verb == 4 {
        p.took("from the|your opponent");
    }
    let amount = found.finish(p)?;
    if verb == 2 && amount == Amount::Fixed(0) {
        return p.object(start, "there is nothing to pay");
    }
    p.memory.has_result = true;
    let change = |who, change| Effect::Affect(Things::Players(who), change);
    Some(match verb {
        0 => vec![change(who, Change::Gain(amount))],
        1 => vec![change(who, Change::Lose(amount))],
        2 => vec![change(who, Change::Pay(amount))],
        3 => vec![change(who, Change::Damage(amount, None))],
        _ => vec![
            change(Who::Opponent, Change::Lose(amount)),
            change(Some(who).filter(|&who| who == Who::You)?, Change::Gain(Amount::Result)),
        ],
    })
}

fn choosing(p: &mut Text) -> Effects {
    let before = p.memory.choices.len();
    p.need("choose~|pick~|select~")?;
    super::selectors::listed(p, super::selectors::things)?;
    (p.memory.choices.len() > before).then(Vec::new)
}

fn winning(p: &mut Text) -> Effects {
    let rival = |who| match who {
        Who::You => Some(Who::Opponent),
        Who::Opponent => Some(Who::You),
        _ => None,
    };
    let (actor, has_won) = (p.memory.actor, p.one_of(&[("win~ the game", true), ("lose~ the game", false)])?);
    rival(actor)?;
    Some(vec![Effect::Affect(Things::Players(if has_won { actor } else { rival(actor)? }), Change::Win)])
}

fn setting_energy(p: &mut Text) -> Effects {
    let who = p.after("set", |p| p.before(possessive, "energy to")).filter(|&who| who != Who::Both)?;
    let gap = expression(p)?.plus(Amount::Of(Things::Players(who), Measure::Energy).times(-1));
    Some(vec![
        Effect::Affect(Things::Players(who), Change::Gain(gap.clone())),
        Effect::Affect(Things::Players(who), Change::Lose(gap.times(-1))),
    ])
}

/// What the actor does.
pub(super) fn command(p: &mut Text) -> Effects {
    p.first(&[
        &winning,
        &energy,
        &drawing,
        &milling,
        &sacrificing,
        &choosing,
        &setting_energy,
        &piece_verbs::command,
        &card_verbs::command,
    ])
}
