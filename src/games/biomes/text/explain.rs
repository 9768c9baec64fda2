//! Says a parsed sentence back in English, with nothing left implied.

use super::triggers::TRIGGERS;
use crate::games::biomes::cards::{
    Amount, Bounds, CardKind, Cards, Change, Condition, Grant, Group, Pick, Piece, Pile, Quantity, Selector, Sentence,
    Slot, Stat, Traits, Trigger, Verb, Who, Zone,
};

/// What is needed to put names to a sentence.
pub struct Words<'a> {
    pub types: &'a [String],
    pub slot: Slot,
}

impl Words<'_> {
    pub fn sentence(&self, sentence: &Sentence) -> String {
        let text = match sentence {
            Sentence::Nothing => "no effect".into(),
            Sentence::Effect { trigger, guard, verbs } => {
                let stands = matches!(self.slot, Slot::Wing | Slot::Biome);
                let when = if stands { trigger_phrase(*trigger) + ", " } else { String::new() };
                let when = guard.cause.map_or(when.clone(), |id| {
                    let typed = |piece: &str| format!(" {} {piece}", self.types[usize::from(id)]);
                    when.replace(" an ", " a ").replacen(" alien", &typed("alien"), 1).replacen(
                        " biome",
                        &typed("biome"),
                        1,
                    )
                });
                let condition =
                    guard.condition.map_or(String::new(), |condition| format!("if {}, ", self.condition(condition)));
                let roll = guard.roll.map_or(String::new(), |roll| format!("roll a die: on {}, ", bounds(roll)));
                let verbs: Vec<String> = verbs.iter().map(|&verb| self.verb(verb)).collect();
                format!("{when}{condition}{roll}{}", verbs.join(", then "))
            }
            Sentence::Lasting { selector, grants, condition } => {
                let condition =
                    condition.map_or(String::new(), |condition| format!(" while {}", self.condition(condition)));
                format!("{} {}{condition}", self.selector(*selector), self.grants(grants))
            }
        };
        format!("{}{}.", text[..1].to_uppercase(), &text[1..])
    }

    fn grants(&self, grants: &[Grant]) -> String {
        let (mut bonuses, mut per) = (Vec::new(), String::new());
        for grant in grants {
            match *grant {
                Grant::ReachBack => return "can always attack the back zone".into(),
                Grant::CannotAttack => return "can't attack".into(),
                Grant::Bonus(stat, amount) => {
                    bonuses.push(format!("{:+} {}", amount.base, stat_name(stat)));
                    per = self.per(amount);
                }
            }
        }
        format!("has {}{per}", bonuses.join(" and "))
    }

    fn verb(&self, verb: Verb) -> String {
        let does = |who: Who, verb: &str, amount: Amount, noun: &str, after: &str| {
            let plural = if noun == "card" && amount.base != 1 { "s" } else { "" };
            let ending = if who == Who::You { "" } else { "s" };
            format!("{} {verb}{ending} {} {noun}{plural}{after}{}", player(who), amount.base, self.per(amount))
        };
        match verb {
            Verb::Draw(who, amount) => does(who, "draw", amount, "card", ""),
            Verb::Gain(who, amount) => does(who, "gain", amount, "energy", ""),
            Verb::Lose(who, amount) => does(who, "lose", amount, "energy", ""),
            Verb::Mill(who, amount) => does(who, "mill", amount, "card", ""),
            Verb::DiscardAtRandom(who, amount) => does(who, "discard", amount, "card", " at random"),
            Verb::Prevent(amount) => format!("prevent {} damage{}", base(amount), self.per(amount)),
            Verb::Choose(Pile::Hand, _) => "you discard 1 card".into(),
            Verb::Choose(Pile::Deck, cards) => format!("search your deck for 1 {}", self.cards(cards, "")),
            Verb::Choose(Pile::Grave, cards) => {
                format!("return 1 {} from your grave to your hand", self.cards(cards, ""))
            }
            Verb::Affect(selector, change) => self.change(&self.selector(selector), change),
        }
    }

    fn change(&self, piece: &str, change: Change) -> String {
        match change {
            Change::Damage(amount) => format!("deal {} damage to {piece}{}", amount.base, self.per(amount)),
            Change::Heal(amount) => format!("heal {} damage from {piece}{}", base(amount), self.per(amount)),
            Change::Boost(stat, amount) => {
                format!("{piece} gets {:+} {} this turn{}", amount.base, stat_name(stat), self.per(amount))
            }
            Change::Stun { next_turn } => {
                format!("{piece} can't attack {} turn", if next_turn { "next" } else { "this" })
            }
            Change::Destroy => format!("destroy {piece}"),
            Change::Return => format!("return {piece} to its owner's hand"),
        }
    }

    fn selector(&self, Selector { pick, group }: Selector) -> String {
        let piece = piece_name(group.piece);
        let other = match self.slot {
            Slot::Claw => "the defender",
            Slot::Scales => "the attacker",
            _ => "that alien",
        };
        match pick {
            Pick::This => format!("this {piece}"),
            Pick::Here => format!("the {piece} here"),
            Pick::Other if group.piece == Piece::Biome => format!("the biome under {other}"),
            Pick::Other => other.into(),
            Pick::Chosen => format!("that {piece}"),
            Pick::Target => format!("target {}", self.group(group, "")),
            Pick::Random => format!("a random {}", self.group(group, "")),
            Pick::Each => format!("each {}", self.group(group, "")),
        }
    }

    fn with_traits(&self, traits: Traits, noun: &str) -> String {
        let type_name = traits.type_id.map_or(String::new(), |id| format!("{} ", self.types[usize::from(id)]));
        let limit =
            traits.limit.map_or(String::new(), |(stat, range)| format!(" with {} {}", bounds(range), stat_name(stat)));
        format!("{type_name}{noun}{limit}")
    }

    fn group(&self, group: Group, plural: &str) -> String {
        let owner = match group.owner {
            Who::You => "friendly ",
            Who::Opponent => "enemy ",
            Who::Both => "",
        };
        let noun = self.with_traits(group.traits, &format!("{}{plural}", piece_name(group.piece)));
        let zone = group.zone.map_or(String::new(), |zone| format!(" in the {} zone", zone_name(zone)));
        format!(
            "{}{owner}{noun}{zone}{}",
            if group.other.is_some() { "other " } else { "" },
            if group.here { " in this stack" } else { "" }
        )
    }

    fn cards(&self, cards: Cards, plural: &str) -> String {
        let noun = match cards.kind {
            Some(CardKind::Alien) => "alien",
            Some(CardKind::Biome) => "biome",
            Some(CardKind::Event) => "event",
            None => "card",
        };
        self.with_traits(cards.traits, &format!("{noun}{plural}"))
    }

    fn per(&self, amount: Amount) -> String {
        match amount.per {
            Some(Quantity::InPile(who, pile, cards)) => {
                let owner = if who == Who::You { "your" } else { "the opponent's" };
                format!(" for each {} in {owner} {}", self.cards(cards, ""), pile_name(pile))
            }
            Some(Quantity::InPlay(group)) => format!(" for each {}", self.group(group, "")),
            _ => String::new(),
        }
    }

    /// Whose it is, and what.
    fn holding(&self, quantity: Quantity) -> (Who, String) {
        match quantity {
            Quantity::Energy(who) => (who, "energy".into()),
            Quantity::Material(who) => (who, "material".into()),
            Quantity::InPlay(group) => (group.owner, self.group(Group { owner: Who::Both, ..group }, "s")),
            Quantity::InPile(who, pile, cards) => (who, format!("{} in {}", self.cards(cards, "s"), pile_name(pile))),
        }
    }

    fn condition(&self, condition: Condition) -> String {
        let has = |who: Who| match who {
            Who::You => "you have",
            Who::Opponent => "the opponent has",
            Who::Both => "there are",
        };
        match condition {
            Condition::InZone(zone) => format!("this is in the {} zone", zone_name(zone)),
            Condition::Within(quantity, range) => {
                let (who, what) = self.holding(quantity);
                format!("{} {} {what}", has(who), bounds(range))
            }
            Condition::Leads(who, quantity) => {
                let rival = if who == Who::You { Who::Opponent } else { Who::You };
                format!("{} more {} than {}", has(who), self.holding(quantity).1, player(rival))
            }
        }
    }
}

fn trigger_phrase(trigger: Trigger) -> String {
    let phrase = TRIGGERS.iter().find(|(_, known)| *known == trigger).map_or("", |(phrase, _)| phrase);
    phrase.split(' ').filter_map(|choices| choices.split('|').next()).collect::<Vec<_>>().join(" ")
}

fn base(amount: Amount) -> String {
    if amount == Amount::ALL { "all".into() } else { amount.base.to_string() }
}

fn bounds(bounds: Bounds) -> String {
    match bounds {
        Bounds(low, high) if low == high => format!("exactly {low}"),
        Bounds(low, i16::MAX) => format!("{low} or more"),
        Bounds(0, high) => format!("{high} or less"),
        Bounds(low, high) => format!("{low} to {high}"),
    }
}

fn player(who: Who) -> &'static str {
    ["you", "the opponent", "each player"][who as usize]
}

fn piece_name(piece: Piece) -> &'static str {
    ["alien", "biome"][piece as usize]
}

fn zone_name(zone: Zone) -> &'static str {
    ["front", "back"][zone as usize]
}

fn pile_name(pile: Pile) -> &'static str {
    ["hand", "deck", "grave"][pile as usize]
}

fn stat_name(stat: Stat) -> &'static str {
    ["resources", "attack", "health", "consumption"][stat as usize]
}
