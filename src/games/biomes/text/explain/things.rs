//! Players, cards, amounts and conditions in words.

use super::words::{Words, measure_name, noun, pile_name, with_article, zone_name};
use crate::games::biomes::cards::{
    Amount, CardKind, Choice, Chooser, Condition, Deed, Group, Happening, Keyword, Kind, Measure,
};
use crate::games::biomes::cards::{Piece, Ref, Relation, Role, Status, Test, Things, Who, Within};
use crate::games::biomes::text::vocabulary::POWER_KEYWORDS;

const ORDINALS: [&str; 8] = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"];

pub(super) fn keyword_name(keyword: &Keyword) -> Option<String> {
    match keyword {
        Keyword::Named(name) => Some(name.text.clone()),
        Keyword::Power(power) => {
            POWER_KEYWORDS.iter().find(|(_, known)| known == power)?.0.split('|').next().map(String::from)
        }
    }
}

impl Words<'_> {
    pub(super) fn one(&self, Ref { role, kind }: Ref) -> String {
        use Happening::*;
        let name = noun(kind, false);
        match (role, self.happening, kind) {
            (Role::This, ..) => format!("this {name}"),
            (Role::Each, _, Kind::Player) => "that player".into(),
            (Role::Each, ..) => "it".into(),
            (Role::Kept, ..) => format!("the marked {name}"),
            (Role::Cause, ..) => format!("the triggering {name}"),
            (Role::Other, Some(Declares | Attacks), Kind::Alien) => "the defender".into(),
            (Role::Other, Some(Declares | Attacks), Kind::Biome) => "the defending biome".into(),
            (Role::Other, Some(Attacked | Damaged), Kind::Alien) => "the attacker".into(),
            (Role::Other, Some(Dies | WouldDie), Kind::Alien) => "its killer".into(),
            (Role::Other, _, Kind::Anything) => "the other party".into(),
            (Role::Other, ..) => format!("the other party as {name}"),
            (Role::Picked(id), ..) => {
                let Some(&(_, how, picked, is_plural)) = self.picks.iter().find(|pick| pick.0 == id) else {
                    return "it".into();
                };
                let alike: Vec<_> = self.picks.iter().filter(|pick| (pick.1, pick.2) == (how, picked)).collect();
                let place = alike.iter().position(|pick| pick.0 == id).filter(|&place| place + 1 < alike.len());
                let ordinal =
                    place.and_then(|place| ORDINALS.get(place)).map_or(String::new(), |ordinal| format!("{ordinal} "));
                format!("the {ordinal}{how} {}", noun(kind, is_plural))
            }
        }
    }

    fn of_one(&self, one: Ref) -> String {
        if one.role == Role::Each { "its".into() } else { format!("{}'s", self.one(one)).replace("s's", "s'") }
    }

    pub(super) fn player(&self, who: Who) -> String {
        match who {
            Who::You => "you".into(),
            Who::Opponent => "the opponent".into(),
            Who::Both => "each player".into(),
            Who::Active => "the active player".into(),
            Who::OwnerOf(one) if one.kind == Kind::Player => self.one(one),
            Who::OwnerOf(one) => format!("{} owner", self.of_one(one)),
        }
    }

    pub(super) fn whose(&self, who: Who) -> String {
        if who == Who::You { "your".into() } else { format!("{}'s", self.player(who)) }
    }

    /// As it stands before a noun, if it can.
    fn adjective(&self, test: &Test) -> Option<String> {
        Some(match test {
            Test::Type(id) => self.type_name(*id).into(),
            Test::Any(tests) if tests.iter().all(|test| matches!(test, Test::Type(_))) => {
                tests.iter().filter_map(|test| self.adjective(test)).collect::<Vec<_>>().join(" or ")
            }
            Test::Kind(kind) => noun(*kind, false),
            Test::Status(Status::Token) => "token".into(),
            Test::Status(Status::Evolved) => "evolved".into(),
            Test::Status(Status::Starving) => "starving".into(),
            Test::Status(Status::Stunned) => "stunned".into(),
            Test::Measure(Measure::Damage, Relation::AtLeast, Amount::ONE) => "damaged".into(),
            Test::With(company) if **company == Group::all(Kind::Alien) => "occupied".into(),
            Test::Not(inner) => match self.adjective(inner)?.as_str() {
                "occupied" => "empty".into(),
                "damaged" => "undamaged".into(),
                word => format!("non-{word}"),
            },
            _ => return None,
        })
    }

    /// What follows "with" or "has".
    fn possession(&self, test: &Test) -> Option<String> {
        Some(match test {
            Test::Measure(
                measure,
                relation @ (Relation::AtMost | Relation::Exactly | Relation::AtLeast),
                Amount::Fixed(number),
            ) => {
                format!("{} {}", relation.to_number(*number), measure_name(measure))
            }
            Test::Measure(measure, relation, amount) => {
                format!("{} {} {}", measure_name(measure), relation.words(), self.expression(amount))
            }
            Test::Extreme(measure, relation) => {
                format!("the {} {}", if *relation == Relation::More { "most" } else { "least" }, measure_name(measure))
            }
            Test::Has(keyword) => keyword_name(keyword)?,
            Test::TypeOf(one) => format!("the same type as {}", self.one(*one)),
            _ => return None,
        })
    }

    fn history(test: &Test) -> Option<String> {
        let verb = |test: &Test| match test {
            Test::Status(Status::Attacked) => Some("attacked"),
            Test::Status(Status::Migrated) => Some("migrated"),
            Test::Status(Status::Arrived) => Some("entered play"),
            Test::Any(tests) if tests.contains(&Test::Status(Status::Attacked)) => Some("attacked or migrated"),
            _ => None,
        };
        Some(match test {
            Test::Not(inner) => format!("has not {} this turn", verb(inner)?),
            _ => format!("has {} this turn", verb(test)?),
        })
    }

    /// As it stands after a noun.
    fn qualifier(&self, test: &Test, kind: Kind) -> String {
        let simple = self
            .possession(test)
            .map(|what| format!("with {what}"))
            .or_else(|| Some(format!("that {}", Self::history(test)?)));
        simple.unwrap_or_else(|| match test {
            Test::ZoneOf(one) => format!("in the same zone as {}", self.one(*one)),
            Test::Named(name) => format!("named {name}"),
            Test::EvolvesFrom(one) => format!("that evolves from {}", self.one(*one)),
            Test::Is(one) => format!("that is {}", self.one(*one)),
            Test::With(company) => {
                let preposition = if company.kind == Kind::Alien { "under" } else { "on" };
                let usual =
                    if kind == Kind::Biome && company.kind == Kind::Biome { Within::Buried } else { Within::Table };
                format!("{preposition} {}", with_article(&self.group(company, false, usual)))
            }
            Test::Not(inner) => match &**inner {
                Test::Is(one) => format!("other than {}", self.one(*one)),
                Test::InStackOf(one) => format!("other than {}", self.things(&Things::Beside(kind, *one))),
                _ => format!("without {}", self.possession(inner).unwrap_or_default()),
            },
            _ => String::new(),
        })
    }

    /// `usual` is where such a group is taken to be, so that it need not be said.
    pub(super) fn group(&self, group: &Group, is_plural: bool, usual: Within) -> String {
        let (mut before, mut after, mut name) = (Vec::new(), Vec::new(), noun(group.kind, is_plural));
        match (group.owner, group.within) {
            (_, Within::Pile(_)) | (Who::Both, _) => {}
            (Who::You, _) => before.push("friendly".into()),
            (Who::Opponent, _) => before.push("enemy".into()),
            (who, _) => after.push(format!("that {} controls", self.player(who))),
        }
        match group.within {
            Within::Pile(pile) if group.owner == Who::Both => after.push(format!("in either {}", pile_name(pile))),
            Within::Pile(pile) => after.push(format!("in {} {}", self.whose(group.owner), pile_name(pile))),
            Within::Among(id) => {
                let kind = self.picks.iter().find(|pick| pick.0 == id).map_or(Kind::Card, |pick| pick.2);
                after.push(format!("among {}", self.one(Role::Picked(id).of(kind))));
            }
            Within::Table if group.kind == Kind::Biome => before.push("top".into()),
            Within::Table
                if matches!(group.kind, Kind::Card | Kind::Alien)
                    && (group.kind == Kind::Card || usual != Within::Table && usual != Within::Stacks) =>
            {
                after.push("in play".into())
            }
            within if within == usual => {}
            Within::Stacks => before.push("top or buried".into()),
            Within::Buried => before.push("buried".into()),
            Within::Table | Within::Anywhere => {}
        }
        for test in &group.tests {
            match (test, self.adjective(test)) {
                (Test::Any(kinds), None) if matches!(kinds[..], [Test::Kind(_), _]) => {
                    let names = kinds
                        .iter()
                        .map(|kind| if let Test::Kind(kind) = kind { noun(*kind, is_plural) } else { String::new() });
                    name = names.collect::<Vec<_>>().join(" or ");
                }
                (_, Some(word)) => before.push(word),
                _ => after.push(self.qualifier(test, group.kind)),
            }
        }
        // A group within a group would take any qualifier after it for its own.
        after.sort_by_key(|words| {
            words.starts_with("on a")
                || words.starts_with("under a")
                || words.contains(" than ") && words.starts_with("with")
        });
        let stack = group.stack.map(|one| format!("in {}", self.things(&Things::Beside(Kind::Stack, one))));
        let place = group.zone.map(|zone| format!("in the {}", zone_name(zone))).into_iter().chain(stack);
        before.into_iter().chain([name]).chain(place).chain(after).collect::<Vec<_>>().join(" ")
    }

    pub(super) fn things(&self, things: &Things) -> String {
        match things {
            Things::The(one) => self.one(*one),
            Things::Beside(Kind::Alien, Ref { role: Role::This, .. }) => "the alien here".into(),
            Things::Beside(Kind::Stack, Ref { role: Role::This, .. }) => "this stack".into(),
            Things::Beside(Kind::Stack, one) if one.kind == Kind::Stack && one.role != Role::Each => self.one(*one),
            Things::Beside(Kind::Stack, one) => format!("{} stack", self.of_one(*one)),
            Things::Beside(Kind::Alien, one) => {
                format!("the alien in {}", self.things(&Things::Beside(Kind::Stack, *one)))
            }
            Things::Beside(_, one) if one.kind == Kind::Alien => format!("the biome under {}", self.one(*one)),
            Things::Beside(_, one) => format!("the top biome of {}", self.things(&Things::Beside(Kind::Stack, *one))),
            Things::Beneath(one) => format!("the biome under {}", self.one(*one)),
            Things::Every(group) => format!("each {}", self.group(group, false, Within::Table)),
            Things::Players(who) => self.player(*who),
        }
    }

    pub(super) fn choice(&self, Choice { group, count, is_optional, by, .. }: &Choice) -> String {
        let is_plural = *count != Amount::ONE;
        if group.kind == Kind::Player
            || *group == Group::all(Kind::Anything) && !is_plural && *by == Chooser::Target && !is_optional
        {
            return if group.kind == Kind::Player { "target player" } else { "any target" }.into();
        }
        let (number, later) = match count {
            _ if *count == Amount::ALL => ("any number of ".into(), String::new()),
            Amount::Fixed(number) => (format!("{}{number} ", if *is_optional { "up to " } else { "" }), String::new()),
            _ => (
                format!("{}X ", if *is_optional { "up to " } else { "" }),
                format!(", where X is {}", self.expression(count)),
            ),
        };
        let number = if *count == Amount::ALL && !is_optional { "one by one all ".into() } else { number };
        let name = self.group(group, is_plural, Within::Table);
        match by {
            Chooser::Target if !is_plural && !is_optional => format!("target {name}"),
            Chooser::Target => format!("{number}target {name}{later}"),
            Chooser::Chance if !is_plural => format!("a random {name}"),
            Chooser::Chance => format!("{number}random {name}{later}"),
            Chooser::Player(who) => format!("{number}{name} of {} choice{later}", self.whose(*who)),
        }
    }

    fn tally(&self, amount: &Amount, is_plural: bool) -> Option<String> {
        Some(match amount {
            Amount::Count(group) => self.group(group, is_plural, Within::Stacks),
            Amount::Types(group) => {
                format!("type{} among {}", if is_plural { "s" } else { "" }, self.group(group, true, Within::Stacks))
            }
            Amount::Heads => "heads".into(),
            Amount::Deeds(who, deeds) => {
                let kind = match deeds[..] {
                    [Deed::Played(kind)] => kind.into(),
                    [Deed::Lost(piece)] => {
                        Kind::from(if piece == Piece::Alien { CardKind::Alien } else { CardKind::Biome })
                    }
                    _ => Kind::Card,
                };
                match deeds[0] {
                    Deed::Played(_) => format!("{} {} played this turn", noun(kind, is_plural), self.player(*who)),
                    Deed::Lost(_) => {
                        let owner = if *who == Who::Both {
                            ""
                        } else if *who == Who::You {
                            "friendly "
                        } else {
                            "enemy "
                        };
                        format!("{owner}{} that died this turn", noun(kind, is_plural))
                    }
                }
            }
            _ => return None,
        })
    }

    pub(super) fn expression(&self, amount: &Amount) -> String {
        match amount {
            Amount::Fixed(number) => number.to_string(),
            Amount::Of(Things::Players(who), measure) => format!("{} {}", self.whose(*who), measure_name(measure)),
            Amount::Of(Things::The(one), measure) => format!("{} {}", self.of_one(*one), measure_name(measure)),
            Amount::Of(Things::Every(group), measure) => {
                format!("the total {} of all {}", measure_name(measure), self.group(group, true, Within::Stacks))
            }
            Amount::Of(things, measure) => format!("the {} of {}", measure_name(measure), self.things(things)),
            Amount::Greatest(group, measure) => {
                format!("the greatest {} among {}", measure_name(measure), self.group(group, true, Within::Stacks))
            }
            Amount::Rolled => "the result".into(),
            Amount::Heard => "the triggering amount".into(),
            Amount::Result => "the size of the last effect".into(),
            Amount::Times(factor, of) => format!("{factor} times {}", self.grouped(of)),
            Amount::Sum(both) => match &both[1] {
                less @ (Amount::Fixed(..0) | Amount::Times(..0, _)) => {
                    format!("{} minus {}", self.expression(&both[0]), self.grouped(&less.clone().times(-1)))
                }
                more => format!("{} plus {}", self.expression(&both[0]), self.grouped(more)),
            },
            Amount::Share { of, parts, rounds_up } => {
                format!("{} divided by {parts}, rounded {}", self.grouped(of), if *rounds_up { "up" } else { "down" })
            }
            Amount::AtMost(of, most) => format!("{}, up to {most}", self.expression(of)),
            _ => format!("the number of {}", self.tally(amount, true).unwrap_or_default()),
        }
    }

    /// An amount that is part of another.
    fn grouped(&self, amount: &Amount) -> String {
        match amount {
            Amount::Sum(_) | Amount::AtMost(..) => format!("the whole of {}, all told", self.expression(amount)),
            _ => self.expression(amount),
        }
    }

    /// The words before a noun and those after its phrase: "2" and "for each biome", or "X" and ", where X is …".
    pub(super) fn counted(&self, amount: &Amount) -> (String, String) {
        let (factor, each) = if let Amount::Times(factor, of) = amount { (*factor, &**of) } else { (1, amount) };
        match (amount, self.tally(each, false)) {
            (Amount::Fixed(number), _) => (number.to_string(), String::new()),
            (_, Some(each)) => (factor.to_string(), format!(" for each {each}")),
            _ if factor < 0 => ("-X".into(), format!(", where X is {}", self.expression(&amount.clone().times(-1)))),
            _ => ("X".into(), format!(", where X is {}", self.expression(amount))),
        }
    }

    fn limits(parts: &[Condition]) -> Option<(&Amount, String)> {
        match parts {
            [Condition::Compare(amount, relation, Amount::Fixed(number))] => {
                Some((amount, relation.to_number(*number)))
            }
            [
                Condition::Compare(amount, Relation::AtLeast, Amount::Fixed(low)),
                Condition::Compare(same, Relation::AtMost, Amount::Fixed(high)),
            ] if amount == same => Some((amount, format!("{low} to {high}"))),
            _ => None,
        }
    }

    fn within_limits(&self, amount: &Amount, limits: &str) -> String {
        let has = |who: Who| if who == Who::You { "you have".into() } else { format!("{} has", self.player(who)) };
        match (amount, limits) {
            (Amount::Heads, "1 or more") => "heads".into(),
            (Amount::Heads, "exactly 0") => "tails".into(),
            (Amount::Heads, _) => format!("{limits} are heads"),
            (Amount::Rolled, _) => format!("the result is {limits}"),
            (Amount::Of(Things::Players(who), measure), _) if *who != Who::Both => {
                format!("{} {limits} {}", has(*who), measure_name(measure))
            }
            (Amount::Count(group), _) => format!("there are {limits} {}", self.group(group, true, Within::Stacks)),
            _ => format!("{} is {limits}", self.expression(amount)),
        }
    }

    fn description(&self, subject: &Things, group: &Group) -> String {
        let is_bare =
            group.owner == Who::Both && group.zone.is_none() && group.stack.is_none() && group.kind == subject.kind();
        let said = match (&group.tests[..], group.within) {
            ([], Within::Stacks) if is_bare => Some("is still in play".into()),
            ([], Within::Anywhere)
                if group.owner == Who::Both && group.stack.is_none() && group.kind == subject.kind() =>
            {
                group.zone.map(|zone| format!("is in the {}", zone_name(zone)))
            }
            ([ground @ Test::With(_)], Within::Anywhere) if is_bare && self.adjective(ground).is_none() => {
                Some(format!("is {}", self.qualifier(ground, group.kind)))
            }
            ([test], Within::Anywhere) if is_bare => Self::history(test)
                .or_else(|| Some(format!("is {}", self.adjective(test)?)))
                .or_else(|| Some(format!("has {}", self.possession(test)?))),
            _ => None,
        };
        let said = said.unwrap_or_else(|| format!("is {}", with_article(&self.group(group, false, Within::Anywhere))));
        format!("{} {said}", self.things(subject))
    }

    pub(super) fn condition(&self, condition: &Condition) -> String {
        let joined = |parts: &[Condition], joint: &str| {
            parts.iter().map(|part| self.condition(part)).collect::<Vec<_>>().join(joint)
        };
        let parts = if let Condition::All(parts) = condition { &parts[..] } else { std::slice::from_ref(condition) };
        match (condition, Self::limits(parts)) {
            (_, Some((amount, limits))) => self.within_limits(amount, &limits),
            (
                Condition::Compare(
                    Amount::Of(Things::Players(Who::You), own),
                    relation @ (Relation::Less | Relation::More),
                    Amount::Of(Things::Players(Who::Opponent), same),
                ),
                _,
            ) if own == same => {
                format!(
                    "you have {} {} than the opponent",
                    if *relation == Relation::Less { "less" } else { "more" },
                    measure_name(own)
                )
            }
            (Condition::Compare(a, relation, b), _) => {
                format!("{} is {} {}", self.expression(a), relation.words(), self.expression(b))
            }
            (Condition::Is(subject, group), _) => self.description(subject, group),
            (Condition::Did, _) => "you do".into(),
            (Condition::TurnOf(who), _) => format!("it is {} turn", self.whose(*who)),
            (Condition::Not(inner), _) if **inner == Condition::Did => "you don't".into(),
            (Condition::Not(inner), _) if matches!(**inner, Condition::All(_) | Condition::Any(_)) => {
                format!("it is not all true that {}", self.condition(inner))
            }
            (Condition::Not(inner), _) => format!("it is not true that {}", self.condition(inner)),
            (Condition::All(all), _) => joined(all, " and "),
            (Condition::Any(any), _) => joined(any, " or "),
        }
    }
}
