//! Text that holds for as long as its figure stands: who has what, and while what is so.

use super::conditions::condition;
use super::counts::ON_THEIR_TURN;
use super::grants::grants;
use super::inversions::{foes_of, subject, turned_round};
use super::memory::{Text, is_personal};
use super::nouns::{modifiers, narrow, noun, number};
use super::predicates::{said_of_the_subject, started};
use super::triggers::clause;
use crate::games::skirmish::cards::{
    Ability, Amount, Condition, Grant, Happening, Side, Status, Terrain, Test, Trait, Who,
};
use crate::language::Token;

fn says_this_card(tokens: &[Token]) -> bool {
    tokens
        .windows(3)
        .any(|it| it[0].word == "this" && it[1].word == "card" && matches!(it[2].word.as_str(), "gets" | "has" | "'s"))
}

/// "While attacking", "if it is touching cover", "when this fights a squad", "on your turn".
pub(super) fn circumstance(p: &mut Text) -> Option<Option<Condition>> {
    let of_subject = |p: &mut Text, tests: Vec<Test>| {
        let mut group = p.memory.subject?.group();
        for test in tests {
            let test = said_of_the_subject(p, group.who, test)?;
            narrow(&mut group, test);
        }
        Some((!group.tests.is_empty()).then(|| Condition::some(group)))
    };
    p.first(&[
        &|p| {
            p.need("when|if it loses or_ties? that_fight|that_combat?").filter(|()| p.memory.has_range)?;
            of_subject(p, vec![Test::Status(Status::AtRange)])
        },
        &|p| p.after("while|when|if|as_long_as|so_long_as", condition).map(Some),
        &|p| p.after("unless", condition).map(|found| Some(found.not())),
        &|p| {
            p.one_of(&[
                ("on|during your turn", Some(Condition::YourTurn)),
                (ON_THEIR_TURN, Some(Condition::YourTurn.not())),
            ])
        },
        &|p| {
            // "When this fights, your opponent draws two cards" has said so already in its subject.
            p.need("when this figure? fights").filter(|()| p.sees(", your|the opponent|enemy")).map(|()| None)
        },
        &|p| {
            let found = p.after("when|if", |p| clause(p, false)).filter(|found| found.happening == Happening::Fights)?;
            (found.subject.who == Who::This && p.memory.subject == Some(Who::This)).then_some(())?;
            of_subject(
                p,
                found.subject.tests.into_iter().chain(found.foe.map(|foe| Test::Fighting(Box::new(foe)))).collect(),
            )
        },
        &|p| {
            p.after("in|during a|any? fight~|combat", started).and_then(|status| of_subject(p, vec![Test::Status(status)]))
        },
        &|p| {
            p.after("in|during", |p| {
                p.need("its|her|their|all? fights|combat / a|any|every|each fight|combat").filter(|()| !p.sees("with|against"))
            })
            .map(|()| None)
        },
        &|p| {
            p.need("when|if an enemy figure? attacks it|her|this figure?")
                .and_then(|()| of_subject(p, vec![Test::Status(Status::Defending)]))
        },
        &|p| {
            p.need("in|during|by that|such_a fight|combat / when|if it does|loses so? / this|that way")
                .filter(|()| p.memory.has_range)?;
            of_subject(p, vec![Test::Status(Status::AtRange)])
        },
        &|p| {
            p.need("when|while you_move|moving it|her|this|these|the_figures_from_this_squad? figure~? / when it|this|they figure? move~")
                .map(|()| None)
                .inspect(|_| p.memory.is_about_moving = true)
        },
        &|p| {
            let foe = p.after("by", subject).filter(|_| p.has_said(0, "knocked"))?;
            of_subject(p, vec![Test::Fighting(Box::new(foe))])
        },
        &|p| {
            p.after("against", |p| p.attempt(number))
                .and_then(|test| of_subject(p, vec![Test::Fighting(Box::new(Who::All(Side::Any).that(test)))]))
        },
        &|p| p.need("on the|a|any turn that? it|this|this_figure moves").and_then(|()| of_subject(p, vec![Test::Status(Status::Moved)])),
        &|p| p.need("when you play its|her|this card to_move? / each turn").filter(|()| p.tokens.iter().any(|it| it.word == "twice")).map(|()| None),
        &|p| p.sees("no").then(|| noun(p).map(|found| Some(Condition::none(found.group))))?,
        &|p| modifiers(p).and_then(|tests| of_subject(p, tests)),
    ])
}

/// "Otherwise, -1 combat", after lasting text with a condition.
pub(super) fn otherwise(p: &mut Text, earlier: &Ability) -> Option<Ability> {
    let Ability::Lasting { figures, condition: Some(condition), .. } = earlier else { return None };
    p.need("otherwise ,|:? it|they|this|this_figure?")?;
    p.memory.speak_of(figures.who);
    let grants = grants(p).filter(|_| p.end().is_some())?;
    Some(Ability::Lasting { figures: figures.clone(), grants, condition: Some(condition.clone().not()) })
}

pub(super) fn lasting(p: &mut Text) -> Option<Ability> {
    let is_plainly_one = p.sees("while|as|unless|during|in|against");
    p.attempt(|p| with_opening(p, None)).or_else(|| {
        let comma = p.rest().iter().position(|token| token.word == "," || token.word == ":")?;
        let rule = |p: &mut Text| with_opening(p, Some(comma));
        if is_plainly_one { p.attempt(rule) } else { p.quietly(rule) }
    })
}

/// `opening` is the length of a condition that comes first.
fn with_opening(p: &mut Text, opening: Option<usize>) -> Option<Ability> {
    p.memory.has_foe = true;
    opening.is_none().then(|| p.took("during|in combat|a_fight :"));
    // A condition that comes first may be about the subject, so it is read once that is known.
    let start = p.at;
    p.at += opening.map_or(0, |length| length + 1);
    let (mut figures, found) = p.attempt(turned_round).or_else(|| {
        let figures = p.before(subject, ":?").or_else(|| p.memory.subject.map(Who::group))?;
        p.memory.speak_of(figures.who);
        Some((figures, grants(p)?))
    })?;
    if figures != foes_of(p.memory.you().group()) || !matches!(found[..], [Grant::Infinity(_)]) {
        p.memory.speak_of(figures.who);
    }
    let mut conditions = Vec::new();
    while let Some(more) = p.after(",? but? only?", circumstance) {
        conditions.extend(more);
        let has_named_a_foe = p.has_said(start, "against|fighting") && figures.who == Who::This;
        if has_named_a_foe && p.sees("if|while|when|unless it") && !is_personal(p, p.at + 1) {
            p.at += 2;
            return p.advise(p.at - 1, "this could mean either figure", "write \"this figure\" or \"its foe\"");
        }
    }
    if figures.tests.iter().any(|test| matches!(test, Test::Fighting(_))) {
        p.took("until the end of the|that fight|combat / for|during the|that fight|combat");
    }
    p.end()?;
    if let Some(length) = opening {
        let end = std::mem::replace(&mut p.at, start);
        conditions.splice(0..0, circumstance(p).filter(|_| p.at == start + length)?);
        let names_another = (start..start + length).any(|index| matches!(p.word_at(index), "a" | "an" | "another"))
            && p.has_said(start, "enemy|friend|friendly|figure");
        let is_harm = found
            .iter()
            .any(|grant| matches!(grant, Grant::Combat(Amount::Fixed(..0)) | Grant::Roll(Amount::Fixed(..0))));
        let is_its_subject = matches!(p.word_at(start + 1), "a" | "an" | "another") && figures.who == Who::This;
        if (is_its_subject || (is_harm && p.has_said(start, "attacks|fights|fighting|attacking")))
            && names_another
            && p.word_at(p.at + 1) == "it"
            && !is_personal(p, p.at + 1)
        {
            return p.back_to(end).advise(
                start + length + 1,
                "this could mean either figure",
                "write \"this figure\" or \"its foe\"",
            );
        }
        p.at = end;
    }
    (!found.contains(&Grant::Trait(Trait::Held)) || (!p.memory.is_base && !figures.who.is_one())).then_some(())?;
    if found.iter().any(|grant| matches!(grant, Grant::Roll(_))) && says_this_card(p.tokens) {
        let help = "write \"this figure gets +1 to its roll\" for the first; the second is missing";
        return p.advise(start, "this could mean the roll that is drawn for it, or the one that its card has", help);
    }
    let is_about_moving = |grant: &Grant| {
        matches!(grant, Grant::Trait(Trait::Ignores(Terrain::Wall) | Trait::IgnoresFigures | Trait::IgnoresFriends))
    };
    (!p.memory.is_about_moving || found.iter().all(is_about_moving)).then_some(())?;
    if figures.is_out()
        && !found.iter().all(|grant| {
            matches!(grant, Grant::RedeploysAt(_) | Grant::Trait(Trait::CantRedeploy | Trait::IgnoresBlockades))
        })
    {
        return p.object(start, "a figure that is knocked out neither moves nor fights, so this can never take effect");
    }
    if figures.who == Who::This && !figures.tests.is_empty() {
        conditions.insert(0, Condition::some(std::mem::replace(&mut figures, Who::This.group())));
    }
    Some(Ability::Lasting { figures, grants: found, condition: conditions.into_iter().reduce(Condition::and) })
}
