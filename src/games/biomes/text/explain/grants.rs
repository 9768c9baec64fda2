//! Grants and how long they last, in words.

use strum::IntoEnumIterator;

use super::things::keyword_name;
use super::words::{Words, stat_name};
use crate::games::biomes::cards::{
    Amount, Duration, Grant, Group, Keyword, Kind, Limit, Manner, Modifier, Power, Role, Scaling, Test,
};
use crate::games::biomes::cards::{Who, Within};

/// The powers of a mask, each as its keyword or in a phrase.
pub(crate) fn power_names(powers: u64) -> impl Iterator<Item = String> {
    let held = Power::iter().filter(move |power| powers & power.bit() != 0);
    held.map(|power| keyword_name(&Keyword::Power(power)).unwrap_or_else(|| power_phrase(power).into()))
}

/// The keywords for which `is_wanted` holds, each with its meaning.
pub(crate) fn keyword_meanings(is_wanted: impl Fn(Power) -> bool) -> impl Iterator<Item = (String, &'static str)> {
    let wanted = Power::iter().filter(move |&power| is_wanted(power));
    wanted.filter_map(|power| Some((keyword_name(&Keyword::Power(power))?, power_phrase(power))))
}

/// What follows the subject of a power or, for a keyword, what that means.
fn power_phrase(power: Power) -> &'static str {
    use Power::*;
    match power {
        EnemyEventproof => "can't be targeted by enemy events",
        ReachBack => "can always attack the back zone",
        ReachEnergy => "can always attack energy",
        IgnoresGuard => "ignores guard",
        IgnoresResistance => "ignores resistance",
        NoWeakness => "has no weakness",
        NoStarvation => "can't starve",
        NoEnergyLoss => "costs no energy when it dies",
        FreeMigration => "can attack and migrate in the same turn",
        EarlyEvolution => "can evolve on the turn it is played",
        FitsAnyType => "fits any type of biome",
        CantAttack => "can't attack",
        CantAttackAliens => "can't attack aliens",
        CantAttackBiomes => "can't attack biomes",
        CantAttackEnergy => "can't attack energy",
        CantBeAttacked => "can't be attacked",
        CantMigrate => "can't migrate",
        CantEvolve => "can't evolve",
        CantBeHealed => "can't be healed",
        CantBeCovered => "can't be covered",
        CantBeSettled => "can't hold an alien",
        Silenced => "loses all abilities",
        CantBePlayed => "can't be played",
        CantDraw => "can't draw cards",
        CantGainEnergy => "can't gain energy",
        Haste => "can attack on the turn it is played",
        Guard => "enemies that can reach it must attack it",
        Flying => "it can always attack the back zone",
        Trample => "its attack's excess damage goes to energy",
        Lifelink => "its owner gains as much energy as it deals damage",
        Deathtouch => "any alien that it damages dies",
        Shield => "the first damage to it is prevented",
        Stealth => "enemies can't attack or target it until it attacks",
        TwoAttacks => "it can attack twice each turn",
        Adaptable => "its type may be buried",
        Hexproof => "the opponent's text can't target it",
        Shroud => "no text can target it",
        Eventproof => "no event can target it",
        Indestructible => "text can't destroy it",
    }
}

impl Words<'_> {
    pub(super) fn party(&self, group: &Group) -> String {
        match &group.tests[..] {
            _ if group.kind == Kind::Player => self.player(group.owner),
            [Test::Is(one)] if group.zone.is_none() && group.stack.is_none() => self.one(*one),
            _ => self.group(group, true, Within::Anywhere),
        }
    }

    fn modifier(&self, Modifier { is_dealt, scaling, other, manner, limit }: &Modifier) -> String {
        let verb = if *is_dealt { "deals" } else { "takes" };
        let (what, later) = match scaling {
            Scaling::Add(amount) => {
                let (number, later) = self.counted(amount);
                let size = number.strip_prefix('-').map_or(format!("{number} more"), |less| format!("{less} less"));
                (format!("{verb} {size} damage"), later)
            }
            Scaling::Double => (format!("{verb} double damage"), String::new()),
            Scaling::Halve => (format!("{verb} half damage"), String::new()),
            Scaling::AtMost(most) => (format!("{verb} at most {most} damage"), String::new()),
            Scaling::Prevent => (format!("{verb} no damage"), String::new()),
            Scaling::Absorb(points) => (format!("ignores the next {points} damage"), String::new()),
        };
        let manner = match manner {
            Some(Manner::Attack) => {
                if *is_dealt {
                    " with attacks"
                } else {
                    " from attacks"
                }
            }
            Some(Manner::Text) => " by text",
            Some(Manner::Starvation) => " from starvation",
            _ => "",
        };
        let limit = match limit {
            Limit::OncePerTurn => " the first time each turn",
            Limit::Once if !matches!(scaling, Scaling::Absorb(_)) => " the first time",
            _ => "",
        };
        let other = other
            .as_ref()
            .map_or(String::new(), |group| format!(" {} {}", if *is_dealt { "to" } else { "by" }, self.party(group)));
        format!("{what}{limit}{manner}{other}{later}")
    }

    /// What follows a subject in the singular. `verb` is "has" or "gets".
    pub(super) fn grant(&self, grant: &Grant, kind: Kind, verb: &str) -> String {
        match grant {
            Grant::Bonus(stat, amount) => {
                let (number, later) = self.counted(amount);
                format!("{verb} {}{number} {}{later}", if number.starts_with('-') { "" } else { "+" }, stat_name(*stat))
            }
            Grant::Set(stat, amount) => format!("has {} equal to {}", stat_name(*stat), self.expression(amount)),
            Grant::Power(Power::TwoAttacks) => "can attack twice each turn".into(),
            Grant::Power(Power::Eventproof) => "can't be targeted by events".into(),
            Grant::Power(power) => match keyword_name(&Keyword::Power(*power)) {
                Some(name) => format!("{verb} {name}"),
                None => power_phrase(*power).into(),
            },
            Grant::Lose(keyword) => format!("loses {}", keyword_name(keyword).unwrap_or_default()),
            Grant::Harm(modifier) => self.modifier(modifier),
            Grant::Abilities(Some((name, number)), _) => {
                format!("{verb} {}{}", name.text, number.map_or(String::new(), |number| format!(" {number}")))
            }
            Grant::Abilities(None, abilities) => format!("{verb} \"{}\"", self.in_quotes(abilities, kind)),
            Grant::Extra(more) if kind == Kind::Player => format!("draws {more} more cards each turn"),
            Grant::Extra(more) => format!("can attack {more} more times each turn"),
        }
    }

    /// What the keywords among these grants mean.
    pub(super) fn reminder<'g>(&self, grants: impl Iterator<Item = &'g Grant>) -> Option<String> {
        let meanings: Vec<String> = grants
            .filter_map(|grant| match grant {
                Grant::Power(Power::TwoAttacks | Power::Eventproof) => None,
                Grant::Power(Power::Haste) => Some(format!("haste: it {}", power_phrase(Power::Haste))),
                Grant::Power(power) => {
                    Some(format!("{}: {}", keyword_name(&Keyword::Power(*power))?, power_phrase(*power)))
                }
                Grant::Abilities(Some((name, _)), abilities) => {
                    Some(format!("{}: {}", name.text, self.in_quotes(abilities, Kind::Alien).trim_end_matches('.')))
                }
                _ => None,
            })
            .collect();
        (!meanings.is_empty()).then(|| meanings.join("; "))
    }

    pub(super) fn duration(&self, duration: Duration) -> String {
        let whose = |who| {
            if matches!(who, Who::OwnerOf(one) if one.role == Role::Each) {
                "its owner's".into()
            } else {
                self.whose(who)
            }
        };
        match duration {
            Duration::Always => "permanently".into(),
            Duration::ThisTurn => "this turn".into(),
            Duration::During(who) => format!("during {} next turn", whose(who)),
            Duration::Until(who) => format!("until {} next turn", whose(who)),
            Duration::Through(who) => format!("until the end of {} next turn", whose(who)),
            Duration::Rounds(rounds) => format!("for {rounds} rounds"),
        }
    }

    pub(super) fn all_or_counted(&self, amount: &Amount) -> (String, String) {
        if *amount == Amount::ALL { ("all".into(), String::new()) } else { self.counted(amount) }
    }
}
