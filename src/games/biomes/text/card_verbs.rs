//! What text does with cards: moving them between piles, onto the table and about it.

use super::amounts::lead;
use super::groups::phrase;
use super::making::{making, transforming};
use super::memory::Text;
use super::piece_verbs::Effects;
use super::places::{destination, for_kind, site};
use super::players::possessive;
use super::selectors::{Usual, listed, pieces, settled, things, things_like, top_cards};
use super::vocabulary::pile;
use crate::games::biomes::cards::{Amount, Change, Choice, Chooser, DeckVerb, Destination, Effect, Ground, Group};
use crate::games::biomes::cards::{Kind, Pile, Role, Site, Things, Who, Within};

const HAND: Destination = Destination::Pile(Pile::Hand);

const GRAVE: Destination = Destination::Pile(Pile::Grave);

/// Whose the things are, if the words have settled that.
fn owner_of(p: &Text, things: &Things) -> Option<Who> {
    match things {
        Things::Every(group) => Some(group.owner),
        Things::The(one) | Things::Beside(_, one) | Things::Beneath(one) => match one.role {
            Role::This => Some(Who::You),
            Role::Picked(_) => p.memory.picks.iter().find(|pick| pick.one.role == one.role).map(|pick| pick.owner),
            Role::Cause => Some(p.memory.cause_owner),
            _ => None,
        },
        Things::Players(_) => None,
    }
}

/// Cards that are chosen off the table only to be moved are moved as they are chosen.
pub(super) fn moved(p: &mut Text, things: Things, to: Destination, how: &'static str) -> Vec<Effect> {
    p.memory.describe(&things, how);
    p.memory.has_result = true;
    let is_it = |choice: &Choice| {
        things == Things::The(Role::Picked(choice.id).of(choice.group.kind)) && !choice.group.is_on_table()
    };
    match p.memory.choices.pop_if(|last| matches!(last, Effect::Choose(choice) if is_it(choice))) {
        Some(Effect::Choose(choice)) => vec![Effect::Take(choice, to)],
        _ => vec![Effect::Move(things, to)],
    }
}

fn sent(p: &mut Text, start: usize, cards: Things) -> Effects {
    if cards.kind() == Kind::Player {
        return None;
    }
    if let Some((to, whose)) = p.attempt(destination) {
        let cards = settled(p, cards, to != HAND || whose != Some(Who::You));
        if whose.is_some_and(|whose| owner_of(p, &cards) != Some(whose) && !matches!(whose, Who::OwnerOf(_)))
            && !p.has_said(start, "their")
        {
            return p.advise(
                start,
                "a card goes only to its owner's piles, and this one may be the other player's",
                "write \"its owner's\", or say whose card it is",
            );
        }
        let is_ordered = p.took("in any order");
        p.took("in a random order / in the same order");
        if let (true, Destination::Top, Things::The(one)) = (is_ordered, to, &cards)
            && let Role::Picked(id) = one.role
        {
            let among = Group { within: Within::Among(id), ..Group::all(Kind::Card) };
            let cards = p.memory.choose(among, Amount::ALL, false, Chooser::Player(p.memory.actor))?;
            return Some(moved(p, cards, to, "chosen"));
        }
        return Some(moved(p, cards, to, "chosen|returned"));
    }
    let (cards, site) = (settled(p, cards, false), site(p)?);
    if cards.kind() == Kind::Event || (p.has_said(start, "under") && owner_of(p, &cards) != Some(Who::You)) {
        return p.object(start, "only an alien or a biome can be put in play, and only on its owner's side");
    }
    p.memory.describe(&cards, "chosen|target|returned|moved");
    let is_played = p.has_said(start, "play~|migrate~")
        && p.word_at(start).starts_with(['p', 'm'])
        && !p.word_at(start).starts_with("pu")
        && !p.word_at(start).starts_with("mo")
        && !p.word_at(start).starts_with("plac");
    let site =
        Site { must_fit: site.must_fit || (is_played && !p.has_said(start, "ignoring|regardless|even")), ..site };
    Some(vec![Effect::Place(cards.clone(), for_kind(site, cards.kind()))])
}

fn moving(p: &mut Text) -> Effects {
    let start = p.at;
    let is_bare = p.sees("migrate~|move~|play~|resurrect~|revive~|summon~");
    let pile = p.one_of(&[
        ("return~|put~|place~|move~|shuffle~|send~|add~|migrate~|bring~|take|summon~", None),
        ("play~", Some(Pile::Hand)),
        ("resurrect~|revive~", Some(Pile::Grave)),
    ])?;
    p.memory.awaits_place = true;
    let cards = things_like(p, Usual { pile, ..Usual::default() })?;
    p.memory.awaits_place = false;
    // "From your grave" after "it" or "this" only says where that is.
    if matches!(cards, Things::The(_)) && p.memory.choices.is_empty() {
        p.took("from your|the grave|exile");
    }
    if p.has_said(start, "take") {
        p.need("and put it|them")?;
    }
    let mut effects = p.attempt(|p| sent(p, start, cards.clone())).or_else(|| {
        let site = Site {
            stacks: Group::all(Kind::Stack),
            ground: Ground::Any,
            must_fit: p.has_said(start, "migrate~|play~"),
        };
        (is_bare && matches!(cards.kind(), Kind::Alien | Kind::Biome))
            .then(|| vec![Effect::Place(cards.clone(), for_kind(site, cards.kind()))])
    })?;
    p.took("for free");
    while let Some(more) = p.after(",? and / ,", |p| {
        let earlier = p.memory.with_choices(effects.clone());
        let cards = things(p)?;
        let next = sent(p, start, cards)?;
        Some([earlier, p.memory.with_choices(next)].concat())
    }) {
        effects = more;
    }
    Some(effects)
}

fn removing(p: &mut Text) -> Effects {
    let is_spelt_out = p.sees("remove");
    p.need("exile~|banish~|remove~")?;
    let all = listed(p, things).filter(|all| all.iter().all(|cards| cards.kind() != Kind::Player))?;
    (p.took("from the game|play") || !is_spelt_out).then_some(())?;
    Some(
        all.into_iter()
            .flat_map(|cards| {
                let cards = settled(p, cards, true);
                moved(p, cards, Destination::Pile(Pile::Exile), "chosen|target|exiled")
            })
            .collect(),
    )
}

pub(super) fn discarding(p: &mut Text) -> Effects {
    p.need("discard~")?;
    let own_hand = Group::in_pile(p.memory.actor, Pile::Hand);
    // A number alone is of cards in hand, whatever has been looked at.
    let is_bare = p.word_at(p.at + 1) != "of"
        && p.attempt(|p| lead(p).filter(|_| p.rest().is_empty() || p.sees(",|and|then|at")))
            .inspect(|_| p.at -= 1)
            .is_some();
    let usual = Usual { pile: Some(Pile::Hand), ..Usual::default() };
    let cards = p.attempt(|p| things_like(p, usual).filter(|cards| cards.kind() != Kind::Player && !is_bare));
    let cards = cards.or_else(|| {
        let count = if p.took("down to") {
            Amount::Count(own_hand.clone()).plus(Amount::Fixed(-p.number()?))
        } else {
            super::amounts::some(p, "card~?")?.finish(p)?
        };
        p.took("card~");
        let by = if p.took("at random") { Chooser::Chance } else { Chooser::Player(p.memory.actor) };
        p.memory.choose(own_hand, count, false, by)
    })?;
    let cards = settled(p, cards, true);
    Some(moved(p, cards, GRAVE, "chosen|discarded"))
}

fn searching(p: &mut Text) -> Effects {
    let (start, actor) = (p.at, p.memory.actor);
    let (owner, pile) = p.after("search~|look~_through", |p| Some((possessive(p)?, p.before(pile, "for")?)))?;
    if owner != actor && pile == Pile::Deck {
        return p.object(start, "searching the other player's deck would give their hand away");
    }
    p.memory.actor = owner;
    let cards = things_like(p, Usual { pile: Some(pile), ..Usual::default() })?;
    (p.memory.actor, p.memory.has_searched) = (actor, true);
    p.took(",? and? reveal~|show~ it|them to_your_opponent?");
    p.took(",? and? then? shuffle~ your|their? deck? ,? and put it|that_card on top")
        .then_some(())
        .map(|()| Some(moved(p, cards.clone(), Destination::Top, "chosen|found")))
        .unwrap_or_else(|| {
            let then = p.after(",? and? then? put~|add~|place~|return~|play~ it|them|that_card", |p| {
                let verb = p.tokens[..p.at]
                    .iter()
                    .rposition(|token| token.word.starts_with("pla") || token.word.starts_with("put"))
                    .unwrap_or(start);
                p.attempt(|p| sent(p, verb, cards.clone())).or_else(|| {
                    let site = Site { stacks: Group::all(Kind::Stack), ground: Ground::Any, must_fit: true };
                    p.has_said(verb, "play~").then(|| vec![Effect::Place(cards.clone(), for_kind(site, cards.kind()))])
                })
            });
            p.took("immediately");
            then.or_else(|| Some(moved(p, cards, HAND, "chosen|found")))
        })
}

fn looking(p: &mut Text) -> Effects {
    let is_plain = p.sees("turn over");
    let verb = p.one_of(&[
        ("look~|peek~ at", DeckVerb::Look),
        ("reveal~|show~|turn_over", DeckVerb::Reveal),
        ("count off", DeckVerb::Touch),
    ])?;
    let how = if verb == DeckVerb::Touch { "counted" } else { "seen|revealed" };
    let from_top = |p: &mut Text, who, verb, count: Amount| {
        let id = p.memory.new_pick_of(who, Kind::Card, count != Amount::ONE || who == Who::Both, how)?;
        Some(vec![Effect::FromDeck { who, verb, count, id }])
    };
    if let Some((who, count)) = p.attempt(top_cards) {
        return (verb != DeckVerb::Look || p.memory.actor == Who::You).then(|| from_top(p, who, verb, count))?;
    } else if let Some(who) =
        p.after("cards from the_top_of?", |p| p.before(possessive, "deck until you|they reveal|find a|an"))
    {
        let sought = Group { within: Within::Anywhere, ..phrase(p)?.group };
        let effects = from_top(p, who, DeckVerb::RevealUntil(sought.clone()), Amount::ALL)?;
        if is_plain {
            return Some(effects);
        }
        let Role::Picked(id) = p.memory.picks.last()?.one.role else { return None };
        p.memory.choices.extend(effects);
        p.memory.choose(Group { within: Within::Among(id), ..sought }, Amount::ONE, false, Chooser::Chance)?;
        return Some(Vec::new());
    }
    let cards = things_like(p, Usual { pile: Some(Pile::Hand), ..Usual::default() })
        .filter(|cards| cards.kind() != Kind::Player)?;
    p.memory.has_seen_hand |=
        matches!(&cards, Things::Every(group) if *group == Group::in_pile(Who::Opponent, Pile::Hand));
    p.memory.describe(&cards, "chosen|revealed");
    Some(vec![Effect::Affect(cards, Change::Reveal)])
}

fn swapping(p: &mut Text) -> Effects {
    p.need("swap~|switch~|exchange~ the_positions_of|the_places_of|the_stacks_of|places_of|places_with?")?;
    let first = pieces(p)?;
    let is_with_this = p.has_said(0, "with") && !p.memory.is_plural(&first) && !p.sees("with|and");
    let second = if is_with_this {
        Things::The(p.memory.this())
    } else {
        p.after("with|and", pieces).or_else(|| p.memory.is_plural(&first).then(|| first.clone()))?
    };
    (first.kind() == Kind::Alien && second.kind() == Kind::Alien).then(|| vec![Effect::Swap(first, second)])
}

fn shuffling(p: &mut Text) -> Effects {
    p.need("shuffle~")?;
    let who = p
        .before(possessive, "deck")
        .or_else(|| {
            p.took("it|the_deck");
            None
        })
        .unwrap_or(p.memory.actor);
    p.took("afterward|afterwards");
    // A search has shuffled already.
    Some(if p.memory.has_searched && who == p.memory.actor {
        Vec::new()
    } else {
        vec![Effect::Affect(Things::Players(who), Change::Shuffle)]
    })
}

fn stealing(p: &mut Text) -> Effects {
    let start = p.at;
    p.need("gain|take control of")?;
    things(p);
    p.advise(
        start,
        "a card cannot change sides",
        "\"Create a copy of target enemy alien, then exile the chosen alien.\" comes nearest",
    )
}

pub(super) fn command(p: &mut Text) -> Effects {
    p.first(&[
        &making,
        &moving,
        &searching,
        &looking,
        &discarding,
        &removing,
        &swapping,
        &transforming,
        &shuffling,
        &stealing,
    ])
}

/// "It returns to your hand", "it may migrate". `subject` has been read.
pub(super) fn predicate(p: &mut Text, subject: &Things) -> Effects {
    let start = p.at;
    if p.took("return~|go~|move~|is_returned|is_put|is_shuffled|is_moved|are_returned") {
        return sent(p, start, subject.clone());
    } else if p.took("is|are exiled|banished|removed_from_the_game") {
        let subject = settled(p, subject.clone(), true);
        return Some(moved(p, subject, Destination::Pile(Pile::Exile), "chosen|target|exiled"));
    }
    let is_optional = p.took("may immediately?");
    p.need("immediately? migrate~")?;
    let subject = settled(p, subject.clone(), false);
    let site = p.attempt(site).unwrap_or(Site { stacks: Group::all(Kind::Stack), ground: Ground::Any, must_fit: true });
    p.took("immediately|for_free|right_away");
    let migrates = vec![Effect::Place(subject.clone(), Site { must_fit: true, ..for_kind(site, Kind::Alien) })];
    (subject.kind() == Kind::Alien)
        .then(|| if is_optional { vec![Effect::May(Who::You, migrates, Vec::new())] } else { migrates })
}
