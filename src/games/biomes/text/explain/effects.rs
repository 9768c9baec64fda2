//! Effects in words.

use super::words::{Words, noun, pile_name, stat_name, with_article, zone_name};
use crate::games::biomes::cards::{
    Amount, Arrival, Change, Choice, Chooser, Condition, DeckVerb, Destination, Effect, Grant, Ground,
};
use crate::games::biomes::cards::{Group, Kind, Made, Node, Pile, Role, Site, Things, Token, Who, Within};

fn plural(number: &str) -> &'static str {
    if number == "1" { "" } else { "s" }
}

fn destination(to: Destination) -> String {
    match to {
        Destination::Pile(Pile::Deck) => "into its owner's deck".into(),
        Destination::Pile(pile) => format!("into its owner's {}", pile_name(pile)),
        Destination::Top => "on top of its owner's deck".into(),
        Destination::Bottom => "on the bottom of its owner's deck".into(),
    }
}

fn moving(what: &str, to: Destination) -> String {
    match to {
        Destination::Pile(Pile::Hand) => format!("return {what} to its owner's hand"),
        Destination::Pile(Pile::Exile) => format!("exile {what}"),
        Destination::Pile(Pile::Deck) => format!("shuffle {what} {}", destination(to)),
        _ => format!("put {what} {}", destination(to)),
    }
}

fn first_pick(effects: &[Effect]) -> Option<u8> {
    Node::all_in(effects).find_map(|node| match node {
        Node::Effect(Effect::Choose(choice) | Effect::Take(choice, _)) => Some(choice.id),
        Node::Effect(Effect::FromDeck { id, .. } | Effect::Make { id, .. } | Effect::ForEach(_, id, _)) => Some(*id),
        _ => None,
    })
}

/// Some effects as a sentence, apart from the text that they are in. `kind` is that of their card.
pub(crate) fn effects_text(effects: &[Effect], kind: Kind, types: &[String]) -> String {
    super::words::as_a_sentence(&Words::new(types, kind).sequence(effects))
}

impl Words<'_> {
    fn note(&mut self, id: u8, how: &'static str, kind: Kind, count: &Amount) {
        self.picks.push((id, how, kind, *count != Amount::ONE));
    }

    fn choose(&mut self, choice: &Choice) -> String {
        let words = self.choice(choice);
        self.note(choice.id, "chosen", choice.group.kind, &choice.count);
        words
    }

    /// The object of a verb, which is where a choice is said if it has not been.
    fn object(&mut self, things: &Things) -> String {
        match self.unsaid.pop_front_if(|choice| *things == Things::The(Role::Picked(choice.id).of(choice.group.kind))) {
            Some(choice) => self.choose(&choice),
            None => self.things(things),
        }
    }

    /// "You draw", "the opponent draws".
    fn does(&self, who: Who, verb: &str) -> String {
        format!("{} {verb}{}", self.player(who), if who == Who::You { "" } else { "s" })
    }

    fn site(&self, Site { stacks, ground, must_fit }: &Site, kind: Kind) -> String {
        let zone = stacks.zone.map_or(String::new(), |zone| format!(" in the {}", zone_name(zone)));
        let empty = if kind == Kind::Alien { "empty " } else { "" };
        let place = match (stacks.stack, ground) {
            (Some(one), _) => format!("on {}{zone}", self.things(&Things::Beside(Kind::Stack, one))),
            (None, Ground::NewStack) => format!("as a new stack{zone}"),
            (None, Ground::Any) if kind != Kind::Alien => format!("into play{zone}"),
            _ => format!(
                "on {}",
                with_article(&format!(
                    "{empty}{}",
                    self.group(&Group { owner: Who::Both, ..stacks.clone() }, false, Within::Table)
                ))
            ),
        };
        format!("{place}{}", if *must_fit { " that it fits" } else { "" })
    }

    fn token(&self, token: &Token) -> String {
        let (kind, supply) =
            if token.body.is_some() { (Kind::Alien, "consumption") } else { (Kind::Biome, "resources") };
        let body = token.body.map_or(String::new(), |[attack, health]| format!("{attack}/{health} "));
        let type_name = token.type_id.map_or(String::new(), |id| format!("{} ", self.type_name(id)));
        let gifts = token.grants.iter().map(|grant| self.grant(grant, kind, "").trim_start().to_owned());
        let with: Vec<String> =
            (token.supply > 0).then(|| format!("{} {supply}", token.supply)).into_iter().chain(gifts).collect();
        let name = if token.name == "Token" { String::new() } else { format!("{} ", token.name) };
        format!(
            "{body}{type_name}{name}{} token{}{}",
            noun(kind, false),
            if with.is_empty() { "" } else { " with " },
            with.join(" and ")
        )
    }

    fn make(&mut self, effect: &Effect) -> String {
        let Effect::Make { what, count, owner, to, id } = effect else { return String::new() };
        let (number, later) = self.counted(count);
        let (name, kind) = match what {
            Made::Card(name, kind) => (name.clone(), Kind::from(*kind)),
            Made::Token(token) => (self.token(token), if token.body.is_some() { Kind::Alien } else { Kind::Biome }),
            Made::CopyOf(things) => {
                (format!("{} of {}", if number == "1" { "copy" } else { "copies" }, self.object(things)), things.kind())
            }
        };
        // After the thing that is copied, "in your hand" would say where that is.
        let into = if matches!(what, Made::CopyOf(_)) { "into" } else { "in" };
        let place = match to {
            Arrival::In(to) => destination(*to).replace("its owner's", &self.whose(*owner)).replace("into", into),
            Arrival::On(site) => format!("{} for {}", self.site(site, kind), self.player(*owner)),
        };
        self.note(*id, "created", kind, count);
        format!("create {number} {name} {place}{later}")
    }

    fn change(&mut self, things: &Things, change: &Change) -> String {
        let by_player = |words: &Self, verb: &str, amount: &Amount| {
            let ((number, later), who) =
                (words.counted(amount), if let Things::Players(who) = things { *who } else { Who::You });
            format!("{} {number} energy{later}", words.does(who, verb))
        };
        let source =
            if let Change::Damage(_, Some(one)) = change { Some(self.object(&Things::The(*one))) } else { None };
        let owner = self.unsaid.front().map(|choice| choice.by);
        let it = self.object(things);
        let counted = |amount: &Amount| self.all_or_counted(amount);
        match change {
            Change::Damage(amount, _) => {
                let ((number, later), verb) =
                    (counted(amount), source.map_or("deal".into(), |source| format!("{source} deals")));
                format!("{verb} {number} damage to {it}{later}")
            }
            Change::Heal(amount) => format!("heal {} damage from {it}{}", counted(amount).0, counted(amount).1),
            Change::Destroy => format!("destroy {it}"),
            Change::Sacrifice => match (owner, things) {
                (Some(Chooser::Player(who)), _) | (_, &Things::Every(Group { owner: who, .. })) => {
                    format!("{} {it}", self.does(who, "sacrifice"))
                }
                _ => format!("sacrifice {it}"),
            },
            Change::Grant(Grant::Set(stat, amount), lasts) => {
                format!("set the {} of {it} to {} {}", stat_name(*stat), self.expression(amount), self.duration(*lasts))
            }
            Change::Grant(grant, lasts) => {
                format!("{it} {} {}", self.grant(grant, things.kind(), "gets"), self.duration(*lasts))
            }
            Change::SwapStats(lasts) => format!("swap the attack and health of {it} {}", self.duration(*lasts)),
            Change::AddCounters(kind, amount) => {
                let (number, later) = counted(amount);
                format!("put {number} {kind} counter{} on {it}{later}", plural(&number))
            }
            Change::RemoveCounters(kind, amount) => {
                let ((number, later), kind) =
                    (counted(amount), kind.as_ref().map_or(String::new(), |kind| format!("{kind} ")));
                format!("remove {number} {kind}counter{} from {it}{later}", plural(&number))
            }
            Change::Reset => format!("remove all bonuses and counters from {it}"),
            Change::Attach => format!("attach this to {it}"),
            Change::Reveal => format!("reveal {it}"),
            Change::Gain(amount) => by_player(self, "gain", amount),
            Change::Lose(amount) => by_player(self, "lose", amount),
            Change::Pay(amount) => by_player(self, "pay", amount),
            Change::Shuffle => format!("shuffle {}'s deck", it).replace("you's", "your"),
            Change::Win => format!("{it} win{} the game", if it == "you" { "" } else { "s" }),
        }
    }

    fn with_deck(&mut self, who: Who, verb: &DeckVerb, count: &Amount, id: u8) -> String {
        let (number, later) = self.counted(count);
        let (cards, deck) = (format!("{number} card{}", plural(&number)), format!("{} deck", self.whose(who)));
        let (words, how) = match verb {
            DeckVerb::Draw => (format!("{} {cards}{later}", self.does(who, "draw")), "drawn"),
            DeckVerb::Mill => (format!("{} {cards}{later}", self.does(who, "mill")), "milled"),
            DeckVerb::Look => (format!("look at the top {cards} of {deck}{later}"), "seen"),
            DeckVerb::Reveal => (format!("reveal the top {cards} of {deck}{later}"), "seen"),
            DeckVerb::Touch => (format!("count off the top {cards} of {deck}{later}"), "counted"),
            DeckVerb::RevealUntil(sought) => (
                format!(
                    "turn over cards from {deck} until you find {}",
                    with_article(&self.group(sought, false, Within::Anywhere))
                ),
                "seen",
            ),
        };
        self.note(id, how, Kind::Card, if who == Who::Both { &Amount::ALL } else { count });
        words
    }

    fn take(&mut self, choice: &Choice, to: Destination) -> String {
        let (Choice { group, count, by, .. }, what) = (choice, self.choose(choice));
        let is_by_owner = *by == Chooser::Player(group.owner) && !choice.is_optional;
        let (Amount::Fixed(number), Within::Pile(from), Destination::Pile(pile)) = (count, group.within, to) else {
            return moving(&what, to);
        };
        let cards = format!(
            "{number} {}",
            self.group(
                &Group { owner: Who::Both, within: Within::Anywhere, ..group.clone() },
                *number != 1,
                Within::Anywhere
            )
        );
        match (from, pile) {
            (Pile::Hand, Pile::Grave) if is_by_owner => format!("{} {cards}", self.does(group.owner, "discard")),
            (Pile::Hand, Pile::Grave) if *by == Chooser::Chance && group.owner != Who::Both => {
                format!("{} {cards} at random", self.does(group.owner, "discard"))
            }
            (Pile::Hand, Pile::Grave) => format!("discard {what}"),
            (Pile::Deck, Pile::Hand) if is_by_owner && group.owner == Who::You => {
                format!("search your deck for {cards}")
            }
            (Pile::Grave, Pile::Hand) if is_by_owner && group.owner == Who::You => {
                format!("return {cards} from your grave to your hand")
            }
            _ => moving(&what, to),
        }
    }

    fn plain(&mut self, effect: &Effect) -> String {
        match effect {
            Effect::Choose(choice) => format!("choose {}", self.choose(choice)),
            Effect::Take(choice, to) => self.take(choice, *to),
            Effect::FromDeck { who, verb, count, id } => self.with_deck(*who, verb, count, *id),
            Effect::Affect(things, change) => self.change(things, change),
            Effect::Move(things, to) => moving(&self.object(things), *to),
            Effect::Place(things, site) => format!("put {} {}", self.object(things), self.site(site, things.kind())),
            Effect::Make { .. } => self.make(effect),
            Effect::Swap(a, b) => format!("swap {} with {}", self.object(a), self.object(b)),
            Effect::Spread { amount, group, is_random } => {
                let ((number, later), how) =
                    (self.counted(amount), if *is_random { "randomly split" } else { "divided as you choose" });
                format!("deal {number} damage{later} {how} among {}", self.group(group, true, Within::Table))
            }
            Effect::Prevent(amount) => {
                format!("prevent {} damage{}", self.all_or_counted(amount).0, self.all_or_counted(amount).1)
            }
            Effect::Strengthen(amount) => {
                format!("this attack deals {} more damage{}", self.counted(amount).0, self.counted(amount).1)
            }
            Effect::Roll { dice: 1, sides: 6 } => "roll a die".into(),
            Effect::Roll { dice, sides } => format!("roll {dice}d{sides}"),
            Effect::Flip(None) => "flip coins until you get tails".into(),
            Effect::Flip(Some(Amount::ONE)) => "flip a coin".into(),
            Effect::Flip(Some(coins)) => format!(
                "flip {} coin{}{}",
                self.counted(coins).0,
                plural(&self.counted(coins).0),
                self.counted(coins).1
            ),
            _ => self.steering(effect),
        }
    }

    fn steering(&mut self, effect: &Effect) -> String {
        match effect {
            Effect::If(condition, then, otherwise) => {
                let is_on_luck = |condition: &Condition| {
                    self.condition(condition).starts_with("the result")
                        || self.condition(condition).ends_with("heads")
                        || self.condition(condition) == "tails"
                };
                let goes_on =
                    is_on_luck(condition) && matches!(&otherwise[..], [Effect::If(next, ..)] if is_on_luck(next));
                let first = format!("if {}, {}", self.condition(condition), self.sequence(then));
                match otherwise.is_empty() {
                    true => first,
                    false => {
                        format!("{first}{} {}", if goes_on { "," } else { "; otherwise," }, self.sequence(otherwise))
                    }
                }
            }
            // Picks are numbered in the order of the words, so that order is kept.
            Effect::May(_, price, threat) if first_pick(threat).zip(first_pick(price)).is_some_and(|(a, b)| a < b) => {
                format!("{} unless {}", self.sequence(threat), self.sequence(price))
            }
            Effect::May(who, offer, otherwise) => {
                let first = format!("{} may do this: {}", self.player(*who), self.sequence(offer));
                if otherwise.is_empty() {
                    first
                } else {
                    format!("{first}; if they don't, {}", self.sequence(otherwise))
                }
            }
            Effect::Modes { who, count, is_optional, modes } => {
                let how_many = if *is_optional {
                    if *count == 2 { "one or both".into() } else { "one or more".into() }
                } else if *count == 1 {
                    "one".into()
                } else {
                    count.to_string()
                };
                let modes: Vec<String> = modes.iter().map(|mode| self.sequence(mode)).collect();
                format!("{} {how_many}: {}", self.does(*who, "choose"), modes.join("; or "))
            }
            Effect::Repeat(Amount::Fixed(times), body) => format!("{times} times, {}", self.sequence(body)),
            Effect::Repeat(times, body) if self.counted(times).0 == "1" => {
                format!("{}, {}", self.counted(times).1.trim_start(), self.sequence(body))
            }
            Effect::Repeat(times, body) => {
                format!("a number of times equal to {}: {}", self.expression(times), self.sequence(body))
            }
            Effect::ForEach(things, id, body) => {
                let all = if let Things::Every(_) = things {
                    self.things(things)
                } else {
                    format!("each of {}", self.things(things))
                };
                self.note(*id, "current", things.kind(), &Amount::ONE);
                format!("for {all}, {}", self.sequence(body))
            }
            Effect::Leave { ability, about, duration, is_once } => {
                self.left(ability, about.as_ref(), *duration, *is_once)
            }
            _ => String::new(),
        }
    }

    /// Each choice is said in the clause that uses it, if that comes next and can take it.
    pub(super) fn sequence(&mut self, effects: &[Effect]) -> String {
        let mut clauses = Vec::new();
        for run in effects.split_inclusive(|effect| !matches!(effect, Effect::Choose(_))) {
            let (picks, Some((last, choices))) = (self.picks.clone(), run.split_last()) else { continue };
            let is_plain = |choice: &Choice| matches!(choice.count, Amount::Fixed(_));
            self.unsaid = choices
                .iter()
                .filter_map(|effect| if let Effect::Choose(choice) = effect { Some(choice.clone()) } else { None })
                .collect();
            let can_fold = self.unsaid.iter().all(is_plain)
                && !matches!(
                    last,
                    Effect::Choose(_)
                        | Effect::If(..)
                        | Effect::May(..)
                        | Effect::Modes { .. }
                        | Effect::Repeat(..)
                        | Effect::ForEach(..)
                        | Effect::Leave { .. }
                );
            let folded = can_fold.then(|| self.plain(last)).filter(|_| self.unsaid.is_empty());
            match folded {
                Some(clause) => clauses.push(clause),
                None => {
                    (self.picks, self.unsaid) = (picks, Default::default());
                    clauses.extend(run.iter().map(|effect| self.plain(effect)));
                }
            }
        }
        if clauses.is_empty() { "nothing happens".into() } else { clauses.join(", then ") }
    }
}
