//! Single words and short phrases: other games' words for ours, numbers on cards, keywords and counters.

use super::memory::{Known, Text};
use crate::games::biomes::cards::{Counter, Keyword, Kind, Measure, Name, Pile, Power, Stat};
use crate::games::biomes::cards::{TypeId, Zone};
use crate::language::{A_TYPE, Token, words_of};

/// Each is read as the words after it, unless it is one of the set's types.
const SYNONYMS: [(&str, &str); 16] = [
    ("whenever", "when"),
    ("beginning", "start"),
    ("graveyard", "grave"),
    ("graveyards", "graves"),
    ("library", "deck"),
    ("creature|minion|pokémon|pokemon", "alien"),
    ("creatures|minions", "aliens"),
    ("spell", "event"),
    ("spells", "events"),
    ("toughness", "health"),
    ("dmg", "damage"),
    ("she|her|him", "it"),
    ("opposing", "enemy"),
    ("front-zone|front-row|frontline", "front zone"),
    ("back-zone|back-row|backline", "back zone"),
    ("six-sided|6-sided", "six-sided"),
];

pub(super) fn in_our_words(tokens: &[Token], types: &[String]) -> Vec<Token> {
    let mut words: Vec<Token> = Vec::new();
    for token in tokens {
        let found = SYNONYMS.iter().find(|(theirs, _)| theirs.split('|').any(|word| word == token.word));
        match (words.last_mut(), token.word.as_str()) {
            (Some(last), "pile" | "piles") if last.word == "discard" => {
                (last.word, last.span.end) = (token.word.replace("pile", "grave"), token.span.end);
            }
            (Some(last), "not") if last.word == "can" => (last.word, last.span.end) = ("can't".into(), token.span.end),
            (Some(last), "of") if last.word == "1" => {
                last.word = "one".into();
                words.push(token.clone());
            }
            (Some(last), "time") if last.word == "each" || last.word == "every" => last.word = "when".into(),
            _ => match found.filter(|_| !types.contains(&token.word)) {
                Some((_, ours)) => words.extend(ours.split(' ').map(|word| token.saying(word))),
                None => words.push(token.clone()),
            },
        }
    }
    words
}

/// The keywords that are powers, each with our own name for it first.
pub(super) const POWER_KEYWORDS: [(&str, Power); 14] = [
    ("haste|charge|swift|quick|hasty", Power::Haste),
    ("guard|taunt|guardian|provoke", Power::Guard),
    ("flying|flight|evasion|evasive|unblockable|ranged|reach|airborne", Power::Flying),
    ("trample|overrun|overwhelm", Power::Trample),
    ("lifelink|lifesteal|life_steal", Power::Lifelink),
    ("deathtouch|poisonous|venomous|deadly|lethal", Power::Deathtouch),
    ("shield|divine_shield|barrier|shielded", Power::Shield),
    ("stealth|camouflage", Power::Stealth),
    ("windfury|double_attack", Power::TwoAttacks),
    ("adaptable", Power::Adaptable),
    ("hexproof", Power::Hexproof),
    ("shroud|untargetable", Power::Shroud),
    ("elusive", Power::Eventproof),
    ("indestructible", Power::Indestructible),
];

/// The keywords that stand for text, as a set's own do.
pub(super) const DEFINED_KEYWORDS: [(&str, &str); 9] = [
    ("regenerate N", "At the start of your turn, heal N damage from this."),
    ("regenerate", "At the start of your turn, heal all damage from this."),
    ("regeneration N", "At the start of your turn, heal N damage from this."),
    ("regeneration", "At the start of your turn, heal all damage from this."),
    ("armor N", "This takes N less damage."),
    ("armour N", "This takes N less damage."),
    ("thorns N", "When this is attacked, deal N damage to the attacker."),
    ("reborn", "The first time this would die, set its health to 1 instead."),
    ("scry N", "Look at the top N cards of your deck. Put any number of them on the bottom of your deck."),
];

/// Words for what Biomes lacks.
pub(super) const MISSING: [(&str, &str); 9] = [
    (
        "adjacent|neighbouring|neighboring|neighbor|neighbour|neighbors|neighbours|opposite",
        "stacks have no neighbours; speak of a zone",
    ),
    ("block|blocks|blocked|blocker|blocking", "nothing blocks in Biomes; `guard` and `flying` come nearest"),
    ("mana", "there is no mana; cards may have an `energy_cost`, and `[words]` can give energy another name"),
    ("secret|trap|face-down|facedown", "no card is played face down"),
    ("discover", "write \"Look at the top 3 cards of your deck. Put one into your hand and the rest on the bottom.\""),
    (
        "respond|response|reaction|interrupt|countered|negate",
        "no card is played on the opponent's turn or answers another",
    ),
    ("countdown", "text cannot change the countdown die"),
    ("redirect|redirected", "an attack cannot be turned to another target; `guard` draws attacks"),
    ("devolve|devolves", "an evolution cannot be undone; an alien can be returned to its owner's hand"),
];

/// A keyword that text asks about or takes away. Its number does not matter there.
pub(super) fn keyword_name(p: &mut Text) -> Option<Keyword> {
    let lexicon = p.memory.lexicon;
    let defined = |p: &mut Text, range: std::ops::Range<usize>| {
        let found = lexicon.keywords[range].iter().find(|keyword| p.took_words(&keyword.words))?;
        Some(Keyword::Named(Name::new(&found.name())))
    };
    defined(p, 0..lexicon.own_keywords)
        .or_else(|| p.one_of(&POWER_KEYWORDS).map(Keyword::Power))
        .or_else(|| defined(p, lexicon.own_keywords..lexicon.keywords.len()))
}

/// One of the set's types. The longest wins, since a type may have several words.
pub(super) fn type_name(p: &mut Text) -> Option<TypeId> {
    let (lexicon, start) = (p.memory.lexicon, p.at);
    let is_next = |words: &[String]| words.iter().enumerate().all(|(offset, word)| p.word_at(start + offset) == word);
    let found =
        lexicon.type_words.iter().enumerate().filter(|(_, words)| is_next(words)).max_by_key(|(_, words)| words.len());
    let Some((id, words)) = found else {
        let suffixed =
            p.word().strip_suffix("-type").and_then(|name| lexicon.types.iter().position(|known| known == name));
        p.expect(start, A_TYPE);
        p.at += usize::from(suffixed.is_some());
        return suffixed.map(|id| id as TypeId);
    };
    p.at += words.len();
    if p.word() == "type" && matches!(p.word_at(p.at + 1).trim_end_matches('s'), "alien" | "biome" | "card") {
        p.at += 1;
    }
    Some(id as TypeId)
}

/// The length of a name that comes next, and whether it is in the plural.
fn name_length(p: &Text, words: &[String]) -> Option<(usize, bool)> {
    let (last, earlier) = words.split_last()?;
    earlier.iter().enumerate().all(|(offset, word)| p.word_at(p.at + offset) == word).then_some(())?;
    let found = p.word_at(p.at + earlier.len());
    let is_plural = matches!(found.strip_prefix(last.as_str()), Some("s" | "es" | "e"))
        || last.strip_suffix('y').is_some_and(|stem| found.strip_prefix(stem) == Some("ies"));
    (found == last || is_plural).then_some((words.len(), is_plural))
}

/// A card of the sheet, and whether its name is in the plural.
pub(super) fn card_name<'a>(p: &mut Text<'_, 'a>) -> Option<(&'a Known, bool)> {
    let found = p.memory.lexicon.cards.iter().filter_map(|card| Some((card, name_length(p, &card.words)?)));
    let (card, (length, is_plural)) = found.max_by_key(|(_, (length, is_plural))| (*length, !is_plural))?;
    p.at += length;
    Some((card, is_plural))
}

/// A token that the text has described already.
pub(super) fn token_name(p: &mut Text) -> Option<(String, bool)> {
    let found = p.memory.tokens.iter().find_map(|name| Some((name.clone(), name_length(p, &words_of(name))?)));
    let (name, (length, is_plural)) = found?;
    p.at += length;
    Some((name, is_plural))
}

pub(super) fn pile(p: &mut Text) -> Option<Pile> {
    p.one_of(&[("hand~", Pile::Hand), ("deck~", Pile::Deck), ("grave~|discard", Pile::Grave), ("exile", Pile::Exile)])
}

pub(super) fn zone(p: &mut Text) -> Option<Zone> {
    p.one_of(&[("front zone~|row|line?", Zone::Front), ("back|rear zone~|row|line?", Zone::Back)])
}

/// "Cost" is consumption, in a set whose cards cost no energy.
pub(super) fn cost_of(p: &Text, kind: Kind) -> Stat {
    if p.memory.lexicon.has_costs || kind == Kind::Event { Stat::Cost } else { Stat::Consumption }
}

pub(super) fn stat(p: &mut Text, kind: Kind) -> Option<Stat> {
    let cost = cost_of(p, kind);
    p.one_of(&[
        ("resource~", Stat::Resources),
        ("attack power|damage|value? / power", Stat::Attack),
        ("max|maximum? health|hit_points", Stat::Health),
        ("consumption", Stat::Consumption),
        ("energy cost", Stat::Cost),
        ("cost", cost),
    ])
}

/// `None` within for any kind.
pub(super) fn counter(p: &mut Text) -> Option<Option<Counter>> {
    if p.took("counter~") {
        return Some(None);
    }
    let (word, sign) = (p.word(), |part: &str| part.parse::<i8>().ok().filter(|_| part.starts_with(['+', '-'])));
    let stats = word.split_once('/').and_then(|(attack, health)| Some(Counter::Stats(sign(attack)?, sign(health)?)));
    let one_stat = |p: &mut Text| {
        let bonus = i8::try_from(p.signed_number()?).ok()?;
        p.one_of(&[("attack counter~", Counter::Stats(bonus, 0)), ("health counter~", Counter::Stats(0, bonus))])
    };
    if let Some(counter) = p.attempt(one_stat) {
        return Some(Some(counter));
    }
    let is_a_name = word.chars().all(|c| c.is_alphabetic() || c == '-')
        && !"a an no the all any more or those these that of".split(' ').any(|small| small == word);
    let found = stats.or_else(|| (word == "poison").then_some(Counter::Poison));
    let found = found.or_else(|| {
        (is_a_name && !matches!(word, "" | "damage" | "shield")).then(|| Counter::Named(Name::new(word)))
    })?;
    p.attempt(|p| {
        p.at += 1;
        p.need("counter~|marker~").map(|()| Some(found))
    })
}

/// A number that a card or a player has.
pub(super) fn measure(p: &mut Text, kind: Kind) -> Option<Measure> {
    if matches!(kind, Kind::Player) {
        return p.one_of(&[("energy", Measure::Energy), ("material", Measure::Material)]);
    }
    let special = p.one_of(&[
        ("max|maximum|full|printed|total health", Measure::FullHealth),
        ("remaining|current health / health remaining|left", Measure::Stat(Stat::Health)),
        ("damage counter~? on_it|on_them? / missing health", Measure::Damage),
        ("total resources / stack resources", Measure::StackResources),
        ("height / biome~ in_it?", Measure::Height),
    ]);
    special.or_else(|| p.attempt(counter).inspect(|_| _ = p.took("on it|them")).map(Measure::Counters)).or_else(|| {
        Some(
            match p.attempt(|p| {
                p.took("current");
                stat(p, kind)
            })? {
                Stat::Resources if kind == Kind::Stack => Measure::StackResources,
                stat => Measure::Stat(stat),
            },
        )
    })
}

/// Refuses a number that such a thing does not have.
pub(super) fn check_measure(p: &mut Text, start: usize, kind: Kind, measure: &Measure) -> Option<()> {
    let is_fitting = match (measure, kind) {
        (_, Kind::Card | Kind::Anything | Kind::Player) | (Measure::Stat(Stat::Cost), _) => true,
        (_, Kind::Event) => false,
        (Measure::Stat(Stat::Resources), _) => kind != Kind::Alien,
        (Measure::Stat(_) | Measure::FullHealth, _) => kind == Kind::Alien,
        _ => true,
    };
    if is_fitting {
        Some(())
    } else {
        p.object(start, "only a biome has resources, and only an alien has attack, health and consumption")
    }
}
