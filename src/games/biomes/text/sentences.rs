//! The grammar of sentences: guards and verbs.

use winnow::Parser;
use winnow::combinator::{alt, delimited, opt, preceded, separated, terminated};

use super::nouns::{bounds, cards, condition, exactly, for_each, grave, owner, player, selector, stat};
use super::tokens::{Input, Parsed, end, number, object, one_of, signed_number, took, w};
use super::triggers::{Occasion, occasion};
use crate::games::biomes::cards::{
    Amount, Bounds, Cards, Change, Grant, Group, Guard, Pick, Piece, Pile, Selector, Sentence, Slot, Stat, Trigger,
    Verb, Who,
};
use crate::language::Token;

const MAX_CLAUSES: usize = 10;

pub(crate) const ONE_SHOT_EXAMPLES: [&str; 17] = [
    "Draw 2 cards.",
    "Gain 3 energy.",
    "The opponent loses 2 energy.",
    "The opponent discards 1 card at random.",
    "Deal 3 damage to target enemy alien.",
    "Deal 1 damage to each enemy alien in the front zone.",
    "Deal 4 damage to target enemy biome.",
    "Destroy target enemy biome with 3 or fewer resources.",
    "Heal 2 damage from each of your aliens.",
    "Target friendly alien gets +2 attack this turn.",
    "Target enemy alien can't attack next turn.",
    "Return target enemy alien to its owner's hand.",
    "Return an alien from your grave to your hand.",
    "Search your deck for a biome.",
    "Mill 3 cards from the opponent's deck.",
    "If you have less material than the opponent, draw 2 cards.",
    "Roll a die: on 4 or more, deal 2 damage to target enemy alien.",
];

/// Sentences to suggest, beyond the one-shot ones.
pub(crate) fn examples(slot: Slot) -> &'static [&'static str] {
    match slot {
        Slot::Event => &["Gain 1 energy for each of your biomes.", "No effect."],
        Slot::Claw => &["Deal 1 damage to the biome under the defender."],
        Slot::Scales => &["Prevent 1 damage.", "Deal 2 damage to the attacker."],
        Slot::Wing => &[
            "Your other aliens have +1 attack.",
            "This can always attack the back zone.",
            "This has +1 attack for each biome in its stack.",
            "When this is played, draw 1 card.",
            "When this dies, the opponent loses 2 energy.",
            "At the start of your turn, heal 1 damage from this.",
        ],
        Slot::Biome => &[
            "The alien here has +2 health.",
            "This has +2 resources while an alien is here.",
            "When an alien migrates here, draw 1 card.",
            "At the end of your turn, gain 1 energy.",
        ],
    }
}

pub(crate) fn nearest_example(words: &[Token], slot: Slot) -> &'static str {
    let text = words.iter().take(40).map(|token| token.word.as_str()).collect::<Vec<_>>().join(" ");
    let one_shots = if matches!(slot, Slot::Wing | Slot::Biome) { &[][..] } else { &ONE_SHOT_EXAMPLES };
    let likeness = |example: &&&str| (strsim::sorensen_dice(&text, &example.to_lowercase()) * 1e6) as u32;
    examples(slot).iter().chain(one_shots).max_by_key(likeness).unwrap_or(&"")
}

/// `open` is when a sentence without a trigger of its own happens. With two triggers it counts as two sentences.
pub(crate) fn sentence(input: &mut Input, open: &mut Occasion) -> Parsed<Vec<Sentence>> {
    let (start, slot) = (input.len(), input.state.slot);
    if opt((w("no effect"), end)).parse_next(input)?.is_some() {
        return Ok(vec![Sentence::Nothing]);
    }
    if let Some(occasion) = occasion(input)? {
        *open = occasion;
    } else if let Some(lasting) = opt(terminated(lasting, end)).parse_next(input)? {
        return if matches!(slot, Slot::Wing | Slot::Biome) {
            Ok(vec![lasting])
        } else {
            object(input, start, "only a wing or a biome lasts; here, write \"gets +1 attack this turn\"")
        };
    }
    input.state.holder.set(None);
    let (guard, verbs) = delimited(w("then? ,?"), effect, end).parse_next(input)?;
    let is_on_itself = |verb: &Verb| matches!(verb, Verb::Affect(Selector { pick: Pick::This, .. }, _));
    if open.triggers.is_empty() {
        let advice = "say when this happens, as in \"When this is played, …\" or \"At the end of your turn, …\"";
        return object(input, start, advice);
    } else if open.triggers == [Trigger::Dies] && verbs.iter().any(is_on_itself) {
        return object(input, start, "this card is in the grave by then, so nothing can happen to it");
    }
    let guard = Guard { cause: open.cause, ..guard };
    Ok(open.triggers.iter().map(|&trigger| Sentence::Effect { trigger, guard, verbs: verbs.clone() }).collect())
}

fn effect(input: &mut Input) -> Parsed<(Guard, Vec<Verb>)> {
    let start = input.len();
    let when = || opt(delimited(w("if"), condition, w(",?")));
    let mut guard = Guard { condition: when().parse_next(input)?, ..Guard::default() };
    guard.roll = opt(delimited(w("roll a die|d6 :|,? on"), roll, w(",?"))).parse_next(input)?;
    if guard.condition.is_none() {
        guard.condition = when().parse_next(input)?;
    }
    let joint = alt((w(",? and then?"), w(",? then"), w(",")));
    let clauses: Vec<Vec<Verb>> = separated(1..=MAX_CLAUSES, clause, joint).parse_next(input)?;
    // After two clauses, a closing "if" could govern the last or both.
    if guard.condition.is_none() && clauses.len() == 1 {
        guard.condition = opt(preceded(w(",? if"), condition)).parse_next(input)?;
    }
    let verbs = clauses.concat();
    if verbs.len() > MAX_CLAUSES {
        return object(input, start, format!("a sentence is limited to {MAX_CLAUSES} effects and choices"));
    }
    Ok((guard, verbs))
}

fn roll(input: &mut Input) -> Parsed<Bounds> {
    let start = input.len();
    let faces = |input: &mut Input| bounds(input, exactly);
    let adjacent =
        || (number, w("or"), number).verify_map(|(low, _, high)| (high == low + 1).then_some(Bounds(low, high)));
    let rolled = alt((preceded(w("a"), adjacent()), preceded(w("a"), faces), adjacent(), faces)).parse_next(input)?;
    if rolled.0 > 6 || rolled.1 < 1 { object(input, start, "the die shows 1 to 6") } else { Ok(rolled) }
}

fn clause(input: &mut Input) -> Parsed<Vec<Verb>> {
    let verbs =
        alt((player_clause.map(|verb| vec![verb]), choice_clause, piece_clause.map(|verb| vec![verb]), boost_clause))
            .parse_next(input)?;
    if let Some(Verb::Affect(Selector { pick: Pick::Target | Pick::Random, group }, _)) = verbs.first() {
        input.state.it.set(Some((Pick::Chosen, group.piece)));
    } else if let Some(Verb::Affect(Selector { pick, group }, _)) = verbs.first() {
        input.state.it.set((*pick != Pick::Each).then_some((*pick, group.piece)));
    }
    Ok(verbs)
}

fn scaled(base: i16, input: &mut Input) -> Parsed<Amount> {
    Ok(Amount { base, per: opt(for_each).parse_next(input)? })
}

/// "2 cards", and perhaps "for each …".
fn amount_of(input: &mut Input, noun: &'static str) -> Parsed<Amount> {
    scaled(terminated(number, w(noun)).parse_next(input)?, input)
}

/// A verb in the third person goes on with the last subject, as in "The opponent draws 1 card and loses 2 energy".
fn player_clause(input: &mut Input) -> Parsed<Verb> {
    let (start, last) = (input.len(), input.state.subject.get());
    let stated = opt(player).parse_next(input)?;
    let verb = input.first().map_or("", |token| token.word.as_str());
    let goes_on = matches!(verb, "draws" | "gains" | "loses" | "discards" | "mills");
    let is_command = matches!(verb, "draw" | "gain" | "lose" | "discard");
    let named = stated.or(last.filter(|_| goes_on));
    let verb = player_verb(input, named, start)?;
    if named.is_none() && (goes_on || (is_command && last.is_some_and(|who| who != Who::You))) {
        return object(input, start, "say who does this: \"you\", \"the opponent\" or \"each player\"");
    }
    input.state.subject.set(named);
    Ok(verb)
}

fn player_verb(input: &mut Input, named: Option<Who>, start: usize) -> Parsed<Verb> {
    let who = named.unwrap_or(Who::You);
    if took(input, "draw|draws") {
        Ok(Verb::Draw(who, amount_of(input, "card|cards")?))
    } else if took(input, "gain|gains") {
        Ok(Verb::Gain(who, amount_of(input, "energy")?))
    } else if took(input, "lose|loses") {
        Ok(Verb::Lose(who, amount_of(input, "energy")?))
    } else if took(input, "discard|discards") {
        let count = number(input)?;
        if !took(input, "random card|cards") && !took(input, "card|cards at random") {
            w("card|cards").verify(|()| who != Who::You).parse_next(input)?;
            return object(input, start, "add \"at random\": a card's choices are all made by its owner");
        }
        Ok(Verb::DiscardAtRandom(who, scaled(count, input)?))
    } else if took(input, "mill|mills") {
        let count = terminated(number, w("card|cards")).parse_next(input)?;
        let decks = alt((owner, w("each player's?").value(Who::Both)));
        let whose = if named.is_some() { who } else { delimited(w("from"), decks, w("deck")).parse_next(input)? };
        Ok(Verb::Mill(whose, scaled(count, input)?))
    } else if named.is_none() && took(input, "prevent") {
        let amount = if took(input, "all damage") { Amount::ALL } else { amount_of(input, "damage")? };
        if input.state.slot == Slot::Scales {
            Ok(Verb::Prevent(amount))
        } else {
            object(input, start, "only scales can prevent damage")
        }
    } else {
        let (count, who) =
            (delimited(w("deal"), number, w("damage to")).verify(|_| named.is_none()), player).parse_next(input)?;
        Ok(Verb::Lose(who, scaled(count, input)?))
    }
}

fn choice_clause(input: &mut Input) -> Parsed<Vec<Verb>> {
    let from = |pile| {
        move |(count, cards): (i16, Cards)| vec![Verb::Choose(pile, cards); count.min(MAX_CLAUSES as i16 + 1) as usize]
    };
    let some = || (alt((number.verify(|&count| count > 0), w("target").value(1))), cards);
    let as_usual = (opt(w(",? and? put it|them into|in your hand")), opt(w(",? and? then? shuffle it|your? deck?")));
    alt((
        delimited(w("search your deck|library for"), some(), as_usual).map(from(Pile::Deck)),
        delimited(w("return"), some(), (w("from your"), grave, w("to your hand"))).map(from(Pile::Grave)),
        preceded(w("you? discard"), (number.verify(|&count| count > 0), w("card|cards").value(Cards::default())))
            .map(from(Pile::Hand)),
    ))
    .parse_next(input)
}

/// A selector that must name aliens.
fn aliens(input: &mut Input) -> Parsed<Selector> {
    let start = input.len();
    let selector = selector(input)?;
    if selector.group.piece == Piece::Alien { Ok(selector) } else { object(input, start, "this works only on aliens") }
}

fn piece_clause(input: &mut Input) -> Parsed<Verb> {
    let start = input.len();
    if took(input, "deal") {
        let (count, selector) = (terminated(number, w("damage to")), selector).parse_next(input)?;
        Ok(Verb::Affect(selector, Change::Damage(scaled(count, input)?)))
    } else if took(input, "heal") {
        let (count, selector) =
            (terminated(alt((w("all").value(None), number.map(Some))), w("damage from|on")), aliens)
                .parse_next(input)?;
        Ok(Verb::Affect(selector, Change::Heal(count.map_or(Ok(Amount::ALL), |count| scaled(count, input))?)))
    } else if took(input, "destroy") {
        Ok(Verb::Affect(selector(input)?, Change::Destroy))
    } else if took(input, "return") {
        let selector = terminated(selector, w("to")).parse_next(input)?;
        let is_yours = selector.group.owner == Who::You || matches!(selector.pick, Pick::This | Pick::Here);
        alt((w("its|their owner's|owners' hand|hands"), w("your hand").verify(|()| is_yours))).parse_next(input)?;
        Ok(Verb::Affect(selector, Change::Return))
    } else {
        let (selector, _, next_turn) =
            (selector, w("can't|cannot attack"), one_of(&[("next turn", true), ("this turn", false)]))
                .parse_next(input)?;
        if selector.group.piece == Piece::Alien {
            Ok(Verb::Affect(selector, Change::Stun { next_turn }))
        } else {
            object(input, start, "only aliens attack")
        }
    }
}

/// "+1 attack and +2 health".
fn bonuses(input: &mut Input, piece: Piece) -> Parsed<Vec<(i16, Stat)>> {
    let start = input.len();
    let bonuses: Vec<(i16, Stat)> = separated(1..=2, (signed_number, stat), w("and")).parse_next(input)?;
    let fits = |&(_, stat): &(i16, Stat)| {
        matches!((piece, stat), (Piece::Biome, Stat::Resources) | (Piece::Alien, Stat::Attack | Stat::Health))
    };
    if bonuses.iter().all(fits) {
        Ok(bonuses)
    } else {
        object(input, start, "a bonus goes to a biome's resources, or to an alien's attack or health")
    }
}

fn boost_clause(input: &mut Input) -> Parsed<Vec<Verb>> {
    let this_turn = || alt((w("this turn"), w("until the? end of the|this? turn")));
    let said_how_long = opt((this_turn(), w(","))).parse_next(input)?.is_some();
    let receiver = terminated(selector, w("get|gets|gain|gains|has|have"));
    let mut selector = alt((preceded(w("give"), selector), receiver)).parse_next(input)?;
    let mut bonuses = bonuses(input, selector.group.piece)?;
    // Each bonus selects afresh, so the one that could change who is selected goes last.
    bonuses.sort_by_key(|(_, stat)| selector.group.traits.limit.is_some_and(|(limited, _)| limited == *stat));
    let per = if said_how_long {
        opt(for_each).parse_next(input)?
    } else {
        alt((preceded(this_turn(), opt(for_each)), terminated(for_each.map(Some), this_turn()))).parse_next(input)?
    };
    let boost = |(base, stat)| {
        let verb = Verb::Affect(selector, Change::Boost(stat, Amount { base, per }));
        // A second bonus goes to the same pieces as the first.
        if matches!(selector.pick, Pick::Target | Pick::Random) {
            selector = Selector { pick: Pick::Chosen, group: Group::all(selector.group.piece) };
        }
        verb
    };
    Ok(bonuses.into_iter().map(boost).collect())
}

fn lasting(input: &mut Input) -> Parsed<Sentence> {
    let provided = || preceded(alt((w("while|if"), w("as long as"))), condition);
    let first = opt(terminated(provided(), w(","))).parse_next(input)?;
    let selector =
        selector.verify(|selector| matches!(selector.pick, Pick::This | Pick::Here | Pick::Each)).parse_next(input)?;
    let grants = if took(input, "has|have|gets|get") {
        let (bonuses, per) = (bonuses(input, selector.group.piece)?, opt(for_each).parse_next(input)?);
        bonuses.into_iter().map(|(base, stat)| Grant::Bonus(stat, Amount { base, per })).collect()
    } else {
        let grants = &[
            ("can always attack the enemy? back zone", Grant::ReachBack),
            ("can't|cannot attack", Grant::CannotAttack),
        ];
        vec![one_of(grants).verify(|_| selector.group.piece == Piece::Alien).parse_next(input)?]
    };
    let condition = if first.is_some() { first } else { opt(provided()).parse_next(input)? };
    Ok(Sentence::Lasting { selector, grants, condition })
}
