//! The grammar of things: players, pieces, cards, amounts and conditions.

use winnow::Parser;
use winnow::combinator::{alt, delimited, opt, preceded, terminated};
use winnow::error::EmptyError;

use super::tokens::{Input, Parsed, number, object, one_of, took, type_name, w};
use crate::games::biomes::cards::{
    Bounds, CardKind, Cards, Condition, Group, Pick, Piece, Pile, Quantity, Selector, Slot, Stat, Traits, Who, Zone,
};

pub(crate) fn player(input: &mut Input) -> Parsed<Who> {
    one_of(&[("you", Who::You), ("the|your? opponent", Who::Opponent), ("each|both player|players", Who::Both)])
        .parse_next(input)
}

pub(crate) fn owner(input: &mut Input) -> Parsed<Who> {
    one_of(&[("the|your? opponent's", Who::Opponent), ("the? enemy", Who::Opponent), ("your|friendly own?", Who::You)])
        .parse_next(input)
}

pub(crate) fn stat(input: &mut Input) -> Parsed<Stat> {
    use Stat::*;
    one_of(&[("resources|resource", Resources), ("attack", Attack), ("health", Health), ("consumption", Consumption)])
        .parse_next(input)
}

fn zone(input: &mut Input) -> Parsed<Zone> {
    one_of(&[("front zone", Zone::Front), ("back zone", Zone::Back)]).parse_next(input)
}

fn pile(input: &mut Input) -> Parsed<Pile> {
    alt((w("hand").value(Pile::Hand), w("deck|library").value(Pile::Deck), grave.value(Pile::Grave))).parse_next(input)
}

pub(crate) fn grave(input: &mut Input) -> Parsed<()> {
    alt((w("grave|graveyard"), w("discard pile"))).parse_next(input)
}

/// "3 or more", "at most 3", "2 to 4", "exactly 3". `bare` is what a number alone means.
pub(crate) fn bounds(input: &mut Input, bare: fn(i16) -> Bounds) -> Parsed<Bounds> {
    alt((
        terminated(number, w("or more|higher|greater")).map(|low| Bounds(low, i16::MAX)),
        terminated(number, w("or less|fewer|lower")).map(|high| Bounds(0, high)),
        (number, w("to"), number).verify_map(|(low, _, high)| (low <= high).then_some(Bounds(low, high))),
        preceded(w("at least"), number).map(|low| Bounds(low, i16::MAX)),
        preceded(w("at most"), number).map(|high| Bounds(0, high)),
        preceded(w("more than"), number).map(|low| Bounds(low + 1, i16::MAX)),
        preceded(w("less|fewer than"), number).verify_map(|high| (high > 0).then_some(Bounds(0, high - 1))),
        preceded(w("exactly"), number).map(exactly),
        alt((w("no").value(Bounds(0, 0)), number.map(bare))),
    ))
    .parse_next(input)
}

pub(crate) fn exactly(number: i16) -> Bounds {
    Bounds(number, number)
}

/// In a condition, "3 aliens" means 3 or more, but "0 aliens" means none.
fn at_least(number: i16) -> Bounds {
    Bounds(number, if number == 0 { 0 } else { i16::MAX })
}

fn limit(input: &mut Input, kind: Option<CardKind>) -> Parsed<(Stat, Bounds)> {
    let start = input.len();
    let exact = |input: &mut Input| bounds(input, exactly);
    let (stat, bounds) = preceded(w("with"), alt(((exact, stat).map(|(bounds, stat)| (stat, bounds)), (stat, exact))))
        .parse_next(input)?;
    match (kind, stat) {
        (Some(CardKind::Biome), Stat::Resources) => Ok((stat, bounds)),
        (Some(CardKind::Alien), Stat::Attack | Stat::Health | Stat::Consumption) => Ok((stat, bounds)),
        _ => object(input, start, "only a biome has resources, and only an alien has attack, health and consumption"),
    }
}

fn on_the_table(input: &Input, start: usize) -> Parsed<()> {
    match input.state.slot {
        Slot::Event => object(input, start, "an event is never on the table, so it has no \"this\" or \"here\""),
        _ => Ok(()),
    }
}

/// "your other lava aliens in the front zone with 3 or less attack".
pub(crate) fn group(input: &mut Input) -> Parsed<Group> {
    let start = input.len();
    let pieces =
        |input: &mut Input| one_of(&[("alien|aliens", Piece::Alien), ("biome|biomes", Piece::Biome)]).parse_next(input);
    let other_first = took(input, "other");
    let whose = opt(owner).parse_next(input)?;
    let other = other_first || took(input, "other");
    let (type_id, piece) = alt(((type_name.map(Some), pieces), pieces.map(|piece| (None, piece)))).parse_next(input)?;
    let mut group = Group { owner: whose.unwrap_or(Who::Both), ..Group::all(piece) };
    group.traits.type_id = type_id;
    let kind = Some(if piece == Piece::Alien { CardKind::Alien } else { CardKind::Biome });
    loop {
        let (known, unowned) = (group.owner, group.owner == Who::Both);
        let whose_zone = alt((owner.verify(move |&whose| unowned || whose == known), w("the|their").value(known)));
        if group.zone.is_none()
            && let Some((whose, zone)) = opt(preceded(w("in"), (whose_zone, zone))).parse_next(input)?
        {
            (group.owner, group.zone) = (whose, Some(zone));
        } else if group.traits.limit.is_none()
            && let Some(limit) = opt(|input: &mut Input| limit(input, kind)).parse_next(input)?
        {
            group.traits.limit = Some(limit);
        } else if unowned && let Some(whose) = opt(terminated(player, w("control|controls"))).parse_next(input)? {
            group.owner = whose;
        } else if took(input, "in its stack") {
            let meant = input.state.holder.get().or(input.state.it.get().map(|(pick, _)| pick));
            if !matches!(meant, None | Some(Pick::This | Pick::Here)) {
                return object(input, start, "text can look only into this card's own stack");
            }
            group.here = true;
        } else if took(input, "in this stack") || took(input, "here") {
            group.here = true;
        } else if !took(input, "in play") {
            break;
        }
    }
    if group.here {
        on_the_table(input, start)?;
    }
    if other { others(input, start, group) } else { Ok(group) }
}

/// The group without the piece that "other" is set against: the last target, the other side of an attack, the cause of
/// the trigger, or else this card or the piece in its stack.
fn others(input: &Input, start: usize, group: Group) -> Parsed<Group> {
    let (slot, is_enemy) = (input.state.slot, group.owner == Who::Opponent);
    let left_out = match input.state.it.get() {
        Some((pick @ (Pick::Chosen | Pick::Other), piece)) if piece == group.piece => pick,
        _ if is_enemy && matches!(slot, Slot::Claw | Slot::Scales) && group.piece == Piece::Alien => Pick::Other,
        _ if is_enemy || slot == Slot::Event => {
            return object(input, start, "it is not clear what these are other than");
        }
        _ if (slot == Slot::Biome) == (group.piece == Piece::Biome) => Pick::This,
        _ => Pick::Here,
    };
    Ok(Group { other: Some(left_out), ..group })
}

/// "lava alien with 3 or less consumption", "card".
pub(crate) fn cards(input: &mut Input) -> Parsed<Cards> {
    let kinds = |input: &mut Input| {
        let kinds = &[
            ("alien|aliens card|cards?", Some(CardKind::Alien)),
            ("biome|biomes card|cards?", Some(CardKind::Biome)),
            ("event|events card|cards?", Some(CardKind::Event)),
            ("card|cards", None),
        ];
        one_of(kinds).parse_next(input)
    };
    let (type_id, kind) = alt(((type_name.map(Some), kinds), kinds.map(|kind| (None, kind)))).parse_next(input)?;
    let limit = opt(|input: &mut Input| limit(input, kind)).parse_next(input)?;
    Ok(Cards { kind, traits: Traits { type_id, limit } })
}

/// "this", "it", "the attacker" and the like.
fn named_piece(input: &mut Input) -> Parsed<(Pick, Piece)> {
    let (start, slot) = (input.len(), input.state.slot);
    let this = (Pick::This, if slot == Slot::Biome { Piece::Biome } else { Piece::Alien });
    if took(input, if slot == Slot::Biome { "this biome|card?" } else { "this alien|card?" }) {
        on_the_table(input, start).map(|()| this)
    } else if let Ok(piece) = one_of(&[
        ("the alien here", Piece::Alien),
        ("the alien on this biome|stack?", Piece::Alien),
        ("the biome here", Piece::Biome),
    ])
    .parse_next(input)
    {
        on_the_table(input, start).map(|()| (Pick::Here, piece))
    } else if let Ok(own_slot) =
        one_of(&[("the attacker", Slot::Claw), ("the defender", Slot::Scales)]).parse_next(input)
    {
        match slot {
            _ if slot == own_slot => Ok(this),
            Slot::Claw | Slot::Scales => Ok((Pick::Other, Piece::Alien)),
            _ => object(input, start, "only claw and scales text has an attacker and a defender"),
        }
    } else {
        let piece = one_of(&[("it", None), ("that alien", Some(Piece::Alien)), ("that biome", Some(Piece::Biome))])
            .parse_next(input)?;
        match input.state.it.get().filter(|it| piece.is_none_or(|piece| piece == it.1)) {
            Some(it) => Ok(it),
            None => object(input, start, "it is not clear which piece this means; name it"),
        }
    }
}

pub(crate) fn selector(input: &mut Input) -> Parsed<Selector> {
    input.state.holder.set(None);
    pieces(input).inspect(|selector| input.state.holder.set(Some(selector.pick)))
}

fn pieces(input: &mut Input) -> Parsed<Selector> {
    let single = |(pick, piece)| Selector { pick, group: Group::all(piece) };
    let beside = |piece| move |(pick, _)| single((if pick == Pick::This { Pick::Here } else { pick }, piece));
    let picks = &[
        ("target", Pick::Target),
        ("a random", Pick::Random),
        ("each|every|all of?", Pick::Each),
        ("a|an", Pick::Target),
        ("one of", Pick::Target),
    ];
    let start = input.len();
    if took(input, "another target?") {
        let group = group(input)?;
        return Ok(Selector { pick: Pick::Target, group: others(input, start, group)? });
    }
    alt((
        preceded(w("the biome under"), named_piece).map(beside(Piece::Biome)),
        named_piece.map(single),
        preceded(w("the alien on"), named_piece).map(beside(Piece::Alien)),
        (one_of(picks), group).map(|(pick, group)| Selector { pick, group }),
        preceded(w("the"), group.verify(|group| group.here && group.piece == Piece::Alien))
            .map(|group| Selector { pick: Pick::Each, group }),
        plural_group.map(|group| Selector { pick: Pick::Each, group }),
    ))
    .parse_next(input)
}

/// Without "each" or "target", only a plural says which pieces are meant.
fn plural_group(input: &mut Input) -> Parsed<Group> {
    let (start, words) = (input.len(), input.input);
    let group = group(input)?;
    match words[..start - input.len()].iter().any(|token| matches!(token.word.as_str(), "aliens" | "biomes")) {
        true => Ok(group),
        false => object(input, start, "say which: \"target …\", \"each …\" or \"a random …\""),
    }
}

/// Counting kinds of card in a hidden pile would tell the other player what is there.
fn in_pile(input: &Input, start: usize, whose: Who, pile: Pile, cards: Cards) -> Parsed<Quantity> {
    match pile == Pile::Grave || cards == Cards::default() {
        true => Ok(Quantity::InPile(whose, pile, cards)),
        false => object(input, start, "hands and decks are hidden, so text can count only their cards, of any kind"),
    }
}

/// "for each of your ocean biomes", "for each alien in your grave".
pub(crate) fn for_each(input: &mut Input) -> Parsed<Quantity> {
    w("for each|every of?").parse_next(input)?;
    let start = input.len();
    match opt((cards, w("in"), owner, pile)).parse_next(input)? {
        Some((cards, _, whose, pile)) => in_pile(input, start, whose, pile, cards),
        None => group.map(Quantity::InPlay).parse_next(input),
    }
}

/// Something that `who` has.
fn holding(input: &mut Input, who: Who) -> Parsed<Quantity> {
    let start = input.len();
    if let Some((cards, _, pile)) = opt((cards, w("in your|their?"), pile)).parse_next(input)? {
        return in_pile(input, start, who, pile, cards);
    }
    let pieces =
        group.verify(|group| [Who::Both, who].contains(&group.owner)).map(|group| Quantity::InPlay(group).of(who));
    alt((w("energy").value(Quantity::Energy(who)), w("material").value(Quantity::Material(who)), pieces))
        .parse_next(input)
}

pub(crate) fn condition(input: &mut Input) -> Parsed<Condition> {
    let start = input.len();
    let some = |input: &mut Input| bounds(input, at_least);
    let alien_here = Quantity::InPlay(Group { here: true, ..Group::all(Piece::Alien) });
    let here = (some, group, w("is|are here"))
        .map(|(bounds, group, _)| Condition::Within(Quantity::InPlay(Group { here: true, ..group }), bounds));
    let is_about_this = input.state.holder.get() == Some(Pick::This);
    let placed = alt((
        preceded(w("it is in the"), zone).verify(|_| is_about_this).map(Condition::InZone),
        preceded(w("this is in the"), zone).map(Condition::InZone),
        here,
        w("this stack? is empty").value(Condition::Within(alien_here, Bounds(0, 0))),
    ));
    if let Some(condition) = opt(placed).parse_next(input)? {
        return on_the_table(input, start).map(|()| condition);
    }
    if let Some((bounds, group)) =
        opt(alt((preceded(w("there is|are"), (some, group)), terminated((some, group), w("is|are in play")))))
            .parse_next(input)?
    {
        return Ok(Condition::Within(Quantity::InPlay(group), bounds));
    }
    let one_player = || player.verify(|&who| who != Who::Both);
    let who = terminated(one_player(), w("have|has|control|controls")).parse_next(input)?;
    let held = |input: &mut Input| holding(input, who);
    if let Some((more, quantity)) = opt((one_of(&[("more", true), ("less|fewer", false)]), held)).parse_next(input)? {
        let rival =
            delimited(w("than"), one_player().verify(|&rival| rival != who), w("do|does?")).parse_next(input)?;
        return Ok(Condition::Leads(if more { who } else { rival }, quantity.of(Who::You)));
    }
    if took(input, "another") {
        let Quantity::InPlay(group) = held(input)? else { return Err(EmptyError) };
        return Ok(Condition::Within(Quantity::InPlay(others(input, start, group)?), at_least(1)));
    }
    (some, held).map(|(bounds, quantity)| Condition::Within(quantity, bounds)).parse_next(input)
}
